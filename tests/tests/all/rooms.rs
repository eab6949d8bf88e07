use std::collections::BTreeMap;

use tickscope_engine::analysis::flow::{NodeKind, Subject};
use tickscope_engine::analysis::{flow, report};
use tickscope_engine::recording::Recording;
use tickscope_format::event::Event;
use tickscope_systems::random::Random;
use tickscope_systems::scenario::Scenario;
use tickscope_tests::{assert_passes, gallery, kinds, run, run_with};

/// Each switch with its correct value and its bug, in the order that `five-bugs` mends them.
const SWITCHES: [(&str, [&str; 2]); 5] = [
    ("directions", ["shared", "mismatched"]),
    ("opposite", ["parenthesised", "precedence"]),
    ("share-with", ["facing", "opposite"]),
    ("store-at", ["opposite", "same"]),
    ("neighbours", ["by-position", "by-tree"]),
];
const OFFSETS: [(i64, i64); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A bug for each bit that is set.
fn mix(bits: u64) -> Vec<(&'static str, &'static str)> {
    (0..).zip(SWITCHES).map(|(bit, (switch, values))| (switch, values[(bits >> bit & 1) as usize])).collect()
}

fn whole_map(seed: u64, rooms: u64) -> String {
    format!("system rooms\nseed {seed}\ngenerate {rooms}\ntick {}\n", 5 * rooms)
}

fn actuals(recording: &Recording) -> Vec<&str> {
    report::expectations(recording).map(|expectation| expectation.actual).collect()
}

/// The last value of a field, for each life of a space.
fn column<'a>(recording: &'a Recording, space: &str, field: &str) -> Vec<&'a str> {
    let end = recording.last_step();
    recording.lives_in(space, end).map(|life| recording.field(life, field, end).unwrap()).collect()
}

/// Twice each position, so that the midpoint of a side is whole.
fn positions(recording: &Recording, space: &str) -> Vec<(i64, i64)> {
    let twice = |text: &str| (text.parse::<f64>().unwrap() * 2.0) as i64;
    let pairs = column(recording, space, "at").into_iter().map(|at| at[1..at.len() - 1].split_once(','));
    pairs.map(|pair| pair.map(|(x, y)| (twice(x), twice(y))).unwrap()).collect()
}

/// For each room, the number in each entry of `[B0 - - B3]`.
fn sides(recording: &Recording, field: &str) -> Vec<Vec<Option<usize>>> {
    let numbers = |list: &str| list[1..list.len() - 1].split(' ').map(|id| id[1..].parse().ok()).collect();
    column(recording, "rooms", field).into_iter().map(numbers).collect()
}

fn borders_by_place(recording: &Recording) -> BTreeMap<(i64, i64), Vec<usize>> {
    let mut standing = BTreeMap::<_, Vec<_>>::new();
    for (border, at) in positions(recording, "borders").into_iter().enumerate() {
        standing.entry(at).or_default().push(border);
    }
    standing
}

#[test]
fn any_seed_gives_symmetric_links_and_one_border_a_side() {
    let mut went_back = false;
    for seed in 0..100 {
        let count = 1 + seed % 50;
        let recording = run(&whole_map(seed, count));
        assert_passes(&recording);
        let cells = positions(&recording, "rooms");
        let standing = borders_by_place(&recording);
        let links = sides(&recording, "neighbours");
        let held = sides(&recording, "borders");
        let kind = column(&recording, "borders", "kind");
        assert_eq!(cells.len() as u64, count);
        for (room, &(x, y)) in cells.iter().enumerate() {
            assert_eq!(cells.iter().position(|&cell| cell == (x, y)), Some(room), "seed {seed}");
            for (d, (dx, dy)) in OFFSETS.into_iter().enumerate() {
                let beside = cells.iter().position(|&cell| cell == (x + 2 * dx, y + 2 * dy));
                let border = held[room][d].unwrap();
                assert_eq!(links[room][d], beside, "seed {seed}");
                assert_eq!(standing[&(x + dx, y + dy)], [border], "seed {seed}");
                assert_eq!(kind[border], if beside.is_some() { "entrance" } else { "wall" }, "seed {seed}");
            }
            assert!(room == 0 || links[room].iter().flatten().any(|&other| other < room), "seed {seed}");
            went_back |= room > 0 && !links[room].contains(&Some(room - 1));
        }
    }
    assert!(went_back, "no walk was ever shut in");
}

#[test]
fn the_seed_decides_the_layout_and_no_switch_does() {
    let layout = |seed, bits| positions(&run_with(&whole_map(seed, 12), &mix(bits)), "rooms");
    assert_ne!(layout(1, 0), layout(2, 0));
    assert!((1..32).all(|bits| layout(1, bits) == layout(1, 0)));
}

#[test]
fn a_tick_is_one_room_or_one_side() {
    assert_passes(&run("system rooms\ntick\nexpect done = false\ngenerate 3\nexpect rooms = 0\n\
        tick 2\nexpect rooms = 2\nplace up\nexpect rooms = 3\nexpect R2.neighbours.down = R1\n\
        expect R0.borders.up = none\ntick\nexpect R0.borders.up = B0\nexpect R0.borders.left = none\n\
        tick 10\nexpect done = false\ntick\nexpect done = true\nexpect tick = 16\n\
        tick 5\nexpect walls = 8\nexpect entrances = 2"));
}

#[test]
fn each_bug_first_breaks_the_rule_that_the_docs_name() {
    let shared = "both rooms hold the border between them";
    for (name, rule, found) in [
        ("wrong-side", "a side's border stands on that side", &["7", "1"][..]),
        ("by-accident", shared, &["B0", "B5", "B13", "1"]),
        ("room-behind", shared, &["1", "1", "1"]),
        ("same-index", shared, &["none", "1", "1"]),
        ("tree-neighbours", "rooms that touch are linked both ways", &["none", "1", "3"]),
    ] {
        let recording = run(&gallery(&format!("rooms/{name}")));
        let first = recording.event(recording.findings().all[0].step);
        assert!(matches!(&first, Event::Check(check) if check.name == rule), "{name}: {first:?}");
        assert_eq!(actuals(&recording), found, "{name}");
    }
}

#[test]
fn precedence_works_by_accident_going_up_or_left() {
    // Down and right each skip one index while linking and one while sharing.
    for (way, found) in
        [("up", ["0", "0"]), ("left", ["0", "0"]), ("down", ["1", "2"]), ("right", ["1", "2"])]
    {
        let recording = run(&format!(
            "system rooms\nset opposite precedence\ngenerate 2\ntick\nplace {way}\ntick 8\n\
             expect doubled = 0\nexpect skipped = 0"
        ));
        assert_eq!(actuals(&recording), found, "{way}");
        assert_eq!(kinds(&recording).is_empty(), found[0] == "0", "{way}");
    }
}

#[test]
fn five_bugs_shows_what_remains_after_each_fix() {
    // misplaced, skipped, strays, missing, blocked, doubled
    let stages =
        ["22 14 5 2 6 7", "0 14 5 0 2 5", "0 0 9 0 2 3", "0 0 0 3 2 6", "0 0 0 0 2 2", "0 0 0 0 0 0"];
    let text = gallery("rooms/five-bugs");
    assert_eq!(Scenario::parse(&text).unwrap().settings.bugs().count(), 5);
    for (fixed, remains) in stages.into_iter().enumerate() {
        let recording = run_with(&text, &mix(0)[..fixed]);
        assert_eq!(actuals(&recording).join(" "), remains, "{fixed} fixed");
        assert_eq!(kinds(&recording).is_empty(), fixed == 5, "{fixed} fixed");
    }
    for bits in 1..32 {
        assert!(!kinds(&run_with(&text, &mix(bits))).is_empty(), "{:?} goes unseen", mix(bits));
    }
}

#[test]
fn the_running_counts_agree_with_a_count_of_the_finished_map() {
    for bits in 0..32 {
        let text = whole_map(bits, 15) + "expect doubled = 0\nexpect missing = 0\nexpect blocked = 0";
        let recording = run_with(&text, &mix(bits));
        let standing = borders_by_place(&recording);
        let kind = column(&recording, "borders", "kind");
        let mut rooms_at = BTreeMap::<_, u32>::new();
        for (x, y) in positions(&recording, "rooms") {
            OFFSETS.iter().for_each(|(dx, dy)| *rooms_at.entry((x + dx, y + dy)).or_default() += 1);
        }
        let has_wall = |borders: &[usize]| borders.iter().any(|&border| kind[border] == "wall");
        let counts = [
            standing.values().filter(|borders| borders.len() > 1).count(),
            rooms_at.keys().filter(|at| !standing.contains_key(at)).count(),
            standing.iter().filter(|(at, borders)| rooms_at[at] == 2 && has_wall(borders)).count(),
        ];
        assert_eq!(actuals(&recording), counts.map(|count| count.to_string()), "{:?}", mix(bits));
    }
}

#[test]
fn value_flow_follows_the_index_to_the_skipped_write() {
    let recording = run(&gallery("rooms/by-accident"));
    let step = recording.findings().all[0].step;
    let nodes = flow::flow(&recording, Subject::near(&recording, step).unwrap(), step).nodes;
    let stations = nodes.iter().map(|node| match (&node.kind, &node.incoming) {
        (NodeKind::Call { function, .. }, Some(value)) => format!("{function} {}", value.text),
        (NodeKind::Call { function, facts }, None) => format!("{function} {}", facts[0].text),
        (NodeKind::Fork { taken, .. }, _) => taken.clone(),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        stations.collect::<Vec<_>>(),
        [
            "Dungeon::visit_side makes `Direction 2 (down)`",
            "Dungeon::spawn_border 2 (down)",
            "Dungeon::border_offset 2 (down)",
            "Dungeon::share 2 (down)",
            "Dungeon::opposite 2 (down)",
            "Dungeon::in_range 4 (no direction)",
            "skip it",
        ]
    );
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    for (before, command, reason) in [
        ("", "generate 0", "at least 1"),
        ("", "generate -4", "at least 1"),
        ("", "generate 200001", "limit"),
        ("", "place up", "no map yet"),
        ("generate 3", "generate 3", "one map"),
        ("generate 3", "place up", "places the first"),
        ("generate 1\ntick", "place up", "every room"),
        ("generate 9\ntick\nplace up", "place down", "leads to R0"),
    ] {
        let [with, without] =
            [command, ""].map(|line| run(&format!("system rooms\n{before}\n{line}\ntick 45")));
        let refusals: Vec<_> = report::refusals(&with).map(|refusal| refusal.reason).collect();
        assert!(matches!(refusals[..], [only] if only.contains(reason)), "{command}: {refusals:?}");
        assert_eq!(with.len(), without.len() + 2, "{command}");
        assert_eq!(positions(&with, "rooms"), positions(&without, "rooms"), "{command}");
    }
}

#[test]
fn wild_commands_never_panic_and_with_correct_values_find_nothing() {
    let numbers = ["-9223372036854775808", "-1", "0", "1", "2", "5", "9", "200000", "9223372036854775807"];
    let paths = ["R0.x", "r3.y", "R7.borders.left", "R18446744073709551615.neighbours.up", "strays"];
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut text = format!("system rooms\nseed {seed}\n");
        for _ in 0..40 {
            text += &match random.below(5) {
                0 => format!("generate {}\n", random.pick(&numbers).unwrap()),
                1 => format!("tick {}\n", random.below(6)),
                2 => format!("expect {} = 0\n", random.pick(&paths).unwrap()),
                _ => format!("place {}\n", random.pick(&["up", "LEFT", "down", "right"]).unwrap()),
            };
        }
        assert_eq!(kinds(&run(&text)), [""; 0], "{text}");
        assert!(kinds(&run_with(&text, &mix(seed))).iter().all(|kind| *kind == "failed-check"), "{text}");
    }
}
