//! What the Code view shows of a line trace.

use std::collections::BTreeMap;

use expect_test::expect;
use serde_json::json;
use tickscope_engine::analysis::breakpoints::{Breakpoint, next_stop};
use tickscope_engine::analysis::findings;
use tickscope_engine::recording::{self, Recording, Step, WriteId};
use tickscope_engine::view::code::{self, Diagram, Ending, LineMotion, Lineage, RowKind};
use tickscope_engine::view::source::Listing;
use tickscope_tests::{files, read};

fn open(path: &str) -> Recording {
    recording::read(read(path).as_bytes()).unwrap()
}

fn bag() -> Recording {
    open("tests/compat/v2-lines.jsonl")
}

fn line_of(recording: &Recording, step: Step) -> u32 {
    recording.place(step).unwrap().line
}

/// The last step at which a line with this text is about to run.
fn before(recording: &Recording, text: &str) -> Step {
    let source = recording.program().source(recording.program().source_paths().next().unwrap()).unwrap();
    let line = source.lines().position(|line| line.contains(text)).unwrap() as u32 + 1;
    recording.execution().line_steps().filter(|&step| line_of(recording, step) == line).last().unwrap()
}

fn drawn(recording: &Recording, cursor: Step) -> Diagram {
    Diagram::at(recording, cursor, &BTreeMap::new(), None, 620.0)
}

fn cell(recording: &Recording, cursor: Step, name: &str) -> WriteId {
    let diagram = drawn(recording, cursor);
    diagram.cards.iter().flat_map(|card| &card.rows).find(|row| row.name == name).unwrap().write.unwrap()
}

fn flow(recording: &Recording, text: &str, name: &str) -> String {
    let lineage = Lineage::of(recording, cell(recording, before(recording, text), name));
    let told = lineage.hops.iter().map(|hop| {
        let wait: String = hop.wait.iter().map(|said| format!("    {said}\n")).collect();
        let parts: String = hop.parts.iter().map(|(_, part)| format!(" <{part}>")).collect();
        format!("{wait}{:?} {} in {}{parts}\n", hop.kind, hop.code, hop.function)
    });
    told.collect()
}

#[test]
fn a_line_trace_is_read_whole_and_saved_whole() {
    let pinned = ["tests/compat/v2-lines.jsonl".into()];
    for path in files("scenarios/programs", "jsonl").into_iter().chain(pinned) {
        let recording = recording::read(read(&path).as_bytes()).unwrap();
        assert_eq!(findings::notices(&recording), [], "{}", path.display());
        let again = recording::read(recording.to_jsonl().as_bytes()).unwrap();
        assert!((0..recording.len() as Step).all(|step| recording.event(step) == again.event(step)));
    }
    assert_eq!(bag().execution().line_steps().len(), 22);
}

#[test]
fn the_example_in_the_docs_has_its_variables() {
    let page = read("docs/line-traces.md");
    let example = page.split("```jsonl\n").nth(1).unwrap().split("```").next().unwrap();
    let recording = recording::read(example.as_bytes()).unwrap();
    assert_eq!(
        code::variables(&recording, recording.last_step()),
        [("gold", "3".into()), ("bag", "[3]".into())]
    );
}

#[test]
fn each_stop_says_what_has_just_happened() {
    let recording = bag();
    let said =
        |&stop: &Step| format!("{}: {}\n", line_of(&recording, stop), code::narration(&recording, stop));
    expect![[r#"
        1: Line 1 is next.
        6: Line 6 is next.
        13: Line 13 is next.
        14: `first` is now `0`.
        15: `second` is now `0`.
        16: `bag` is now `[0, 5]`.
        17: `same` is now `[0, 5]`.
        7: `total(coins=generator)` is called.
        8: `gold` is now `0`.
        2: `draw(bag=[0, 5])` is called.
        3: The test is true.
        9: An element is removed from `bag`. `draw` yields `0`. `coin` is now `0`.
        8: `gold` is now `0`.
        2: `draw()` is called.
        3: The test is true.
        9: An element is removed from `bag`. `draw` yields `5`. `coin` goes from `0` to `5`.
        8: `gold` goes from `0` to `5`.
        2: `draw()` is called.
        10: The test is false. `draw` returns.
        18: `total` returns `5`. It prints `gold 5`.
        19: `prices` is now `{'sword': 0}`.
        20: `prices['sword']` is removed.
        20: `KeyError: 'shield'` is raised.
        20: The program ends with `KeyError: 'shield'`.
    "#]]
    .assert_eq(&recording.execution().stops().iter().map(said).collect::<String>());
}

#[test]
fn a_note_is_what_its_line_did_last() {
    let recording = bag();
    let mut notes = code::notes(&recording, "bag.py", |_| true, recording.last_step());
    notes.sort_by_key(|note| note.line);
    let told =
        notes.iter().flat_map(|note| note.changes.iter().map(|change| format!("{}: {change}\n", note.line)));
    expect![[r#"
        2: false
        3: removes from `bag`
        3: yields `5`
        7: `gold` = `0`
        9: `gold`: `0` → `5`
        10: returns `5`
        13: `first` = `0`
        14: `second` = `0`
        15: `bag` = `[0, 5]`
        16: `same` = `[0, 5]`
        17: prints `gold 5`
        18: `prices` = `{'sword': 0}`
        19: removes `prices['sword']`
        20: `KeyError: 'shield'`
    "#]]
    .assert_eq(&told.collect::<String>());
}

#[test]
fn over_and_out_go_both_ways() {
    let recording = bag();
    let lands = |text, motion, forward| {
        line_of(&recording, code::moved(&recording, before(&recording, text), motion, forward))
    };
    assert_eq!(lands("print(", LineMotion::Into, true), 7);
    assert_eq!(lands("print(", LineMotion::Over, true), 18);
    assert_eq!(lands("prices = ", LineMotion::Into, false), 10);
    assert_eq!(lands("prices = ", LineMotion::Over, false), 17);
    assert_eq!(lands("yield", LineMotion::Out, true), 9);
    assert_eq!(lands("gold += coin", LineMotion::Out, true), 18);
    assert_eq!(lands("gold += coin", LineMotion::Out, false), 17);
}

#[test]
fn a_breakpoint_stops_once_before_each_run_of_its_line() {
    let recording = bag();
    let stop = [Breakpoint::Source { file: "bag.py".into(), line: 3 }];
    let stops = std::iter::successors(Some(0), |&from| next_stop(&recording, &stop, from, true)).skip(1);
    let bags: Vec<_> = stops.map(|step| code::variables(&recording, step)[0].1.clone()).collect();
    assert_eq!(bags, ["[0, 5]", "[5]"]);
}

#[test]
fn two_zeros_are_two_values() {
    let recording = bag();
    expect![[r#"
        Made first = 0 in <module>
        Stored prices['sword'] in <module>

        Made second = 0 in <module>
        Stored bag[0] in <module>
        Taken coin in total
    "#]]
    .assert_eq(&(flow(&recording, "print(", "first") + "\n" + &flow(&recording, "print(", "second")));
}

#[test]
fn a_shifted_element_was_last_written_where_it_was_put() {
    let recording = bag();
    let cursor = before(&recording, "yield");
    let (said, line) = code::last_write(&recording, cell(&recording, cursor, "0"), cursor);
    assert_eq!(said.to_string(), "`bag[0]` was last written at bag.py:15, by `bag = [second, 5]`");
    assert_eq!(line, Some(before(&recording, "bag = [")));
}

#[test]
fn the_hits_target_goes_from_the_id_through_capture_to_resolve() {
    let python = flow(&open("scenarios/programs/python-goblin-fixed.jsonl"), "resolve(hit.target)", "target");
    let csharp = flow(&open("scenarios/programs/csharp-goblin-fixed.jsonl"), "Resolve(hit.Target)", "Target");
    expect![[r#"
        Made return EntityId(slot) in spawn <slot = 0>
        Returned a in <module>
        Passed schedule_damage(target) in <module>
        Passed capture(id) in schedule_damage
        Made return Handle(id, self.generations[id.slot]) in capture <id = EntityId #2> <registry.generations[0] = 0>
        Stored pending[0].target in schedule_damage
            It waits there for 3 ticks.
            Goblin-A ends.
            Goblin-B begins.
        Passed resolve(handle) in land

        Made id = new EntityId(free.Pop()) in Add <registry.free[1] = 0>
        Returned first in Main
        Passed ScheduleDamage(id) in Main
        Passed Capture(id) in ScheduleDamage
        Made return new(id, generations[id.Slot]) in Capture <id = EntityId(Slot=0)> <registry.generations[0] = 0>
        Returned target in ScheduleDamage
        Stored pending[0].Target in ScheduleDamage
            It waits there for 3 ticks.
            Goblin-A ends.
            Goblin-B begins.
        Passed Resolve(handle) in Tick
    "#]].assert_eq(&format!("{python}\n{csharp}"));
}

#[test]
fn output_grows_with_the_cursor_and_the_error_is_the_ending() {
    let recording = bag();
    assert_eq!(code::output(&recording, before(&recording, "print(")), (String::new(), false));
    assert_eq!(code::output(&recording, recording.last_step()), ("gold 5\n".into(), false));
    assert_eq!(
        code::ending(&recording),
        Some((recording.last_step(), Ending::Failed("KeyError: 'shield'".into())))
    );
}

#[test]
fn aliases_have_arrows_to_one_box_and_a_struct_has_none() {
    let recording = bag();
    let diagram = drawn(&recording, before(&recording, "print("));
    assert_eq!((diagram.cards.len(), diagram.arrows.len()), (2, 2));
    assert_eq!(diagram.arrows[0].points[3], diagram.arrows[1].points[3]);
    let recording = open("scenarios/programs/csharp-goblin-fixed.jsonl");
    let main = drawn(&recording, before(&recording, "world.Despawn(first)")).cards.remove(0);
    let first = main.rows.iter().position(|row| row.name == "first").unwrap();
    assert_eq!((main.rows[first].kind, main.rows[first + 1].depth), (RowKind::Struct, 1));
}

#[test]
fn no_boxes_overlap_at_any_step() {
    for path in files("scenarios/programs", "jsonl") {
        let recording = recording::read(read(path).as_bytes()).unwrap();
        for cards in recording.execution().stops().iter().map(|&stop| drawn(&recording, stop).cards) {
            for (index, card) in cards.iter().enumerate() {
                let meets = |other: &code::Card| {
                    let across = card.x < other.x + other.width && other.x < card.x + card.width;
                    across && card.y < other.y + other.height() && other.y < card.y + card.height()
                };
                assert!(!cards[..index].iter().any(meets), "{}", card.title);
            }
        }
    }
}

#[test]
fn two_hundred_objects_are_folded_but_a_changed_one_shows() {
    let new = (3..203)
        .map(|id| json!({"id": id, "type": "Bat"}))
        .chain([json!({"id": 2, "type": "list", "shape": "list"})]);
    let writes = (0..200).map(|index| json!({"in": 2, "name": index.to_string(), "to": index + 3}));
    let writes: Vec<_> = writes.chain([json!({"in": 1, "name": "bats", "to": 2})]).collect();
    let events = [
        json!({"ev": "step", "kind": "call", "frame": 1, "fn": "main"}),
        json!({"ev": "step", "kind": "line", "new": new.collect::<Vec<_>>(), "writes": writes}),
        json!({"ev": "step", "kind": "line", "writes": [{"in": 2, "name": "150", "text": "None"}]}),
    ];
    let recording = recording::read(events.map(|event| format!("{event}\n")).concat().as_bytes()).unwrap();
    let diagram = drawn(&recording, 2);
    let list = &diagram.cards[1];
    assert_eq!(diagram.cards.len(), 10);
    assert_eq!(
        (&*list.rows[8].name, list.rows[8].is_changed, list.rows[9].kind),
        ("150", true, RowKind::Folded(191))
    );
    let unfolded = BTreeMap::from([(list.object.unwrap(), 5)]);
    assert_eq!(Diagram::at(&recording, 2, &unfolded, None, 620.0).cards.len(), 201);
}

#[test]
fn a_use_is_a_whole_word_outside_comments() {
    let listing = Listing::new("a.py", "hp = 1\nmax_hp = 2  # hp\nhero.hp += hp\n");
    assert_eq!(code::uses_in(&listing, "hp"), [1, 3]);
}

#[test]
fn line_events_that_a_game_writes_give_variables_too() {
    let trace =
        r#"{"ev":"line","at":"a.lua:1","set":{"n":1}} {"ev":"line","at":"a.lua:2","set":{"n":2,"m":0}}"#;
    let recording = recording::read(trace.as_bytes()).unwrap();
    assert_eq!(code::variables(&recording, 1), [("n", "2".into()), ("m", "0".into())]);
}
