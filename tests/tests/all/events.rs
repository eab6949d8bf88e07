use std::collections::BTreeSet;

use tickscope_engine::analysis::flow::{NodeKind, Subject};
use tickscope_engine::analysis::{flow, report};
use tickscope_engine::recording::Recording;
use tickscope_format::event::Event;
use tickscope_systems::random::Random;
use tickscope_systems::search::random_scenario;
use tickscope_systems::systems;
use tickscope_tests::{assert_passes, gallery, kinds, run, run_with, settings};

const DUEL: &str = "system events\nplayer hero hp 100\nspawn orc hp 30 at -5 0\n";

/// What each `expect` found.
fn found(recording: &Recording) -> Vec<String> {
    report::expectations(recording).map(|expectation| expectation.actual.to_string()).collect()
}

/// The kind of the first finding or, for a broken rule, its name.
fn first_finding(recording: &Recording) -> &str {
    let fault = recording.findings().all.first().expect("a finding");
    match recording.event(fault.step) {
        Event::Check(check) => check.name,
        _ => fault.kind.name(),
    }
}

#[test]
fn each_bug_gives_its_finding_first_and_its_symptom() {
    for (name, finding, symptom) in [
        ("ghost-damage", "used-twice", &["88", "64", "1"][..]),
        ("lost-death", "lost-entry", &["false", "0"]),
        ("growing-queue", "not-drained", &["3", "0"]),
        ("effect-at-origin", "use-after-despawn", &["0", "0"]),
        ("dead-archer", "use-after-despawn", &["88", "0"]),
        ("late-effect", "an effect starts in the frame of its death", &["1", "1", "3"]),
        ("unfinished-writers", "every writer finishes before the read", &["80", "2"]),
        ("order-of-pushes", "only the strongest hit pushes", &["11", "2", "-11", "0"]),
    ] {
        let recording = run(&gallery(&format!("events/{name}")));
        assert_eq!(first_finding(&recording), finding, "{name}");
        assert_eq!(found(&recording), symptom, "{name}");
    }
}

#[test]
fn seven_deaths_raise_the_counter_by_seven_and_idle_frames_leave_it() {
    let recording = run(&gallery("events/seven-deaths"));
    assert_passes(&recording);
    assert_eq!(found(&recording), ["20280", "0", "17", "20280", "20280", "20280"]);
}

#[test]
fn six_orders_give_one_position_only_under_strongest() {
    let positions = |knockback| {
        let ends = found(&run_with(&gallery("events/six-orders"), &[("knockback", knockback)]));
        assert_eq!(ends.len(), 12);
        ends.chunks(2).map(<[String]>::to_vec).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(positions("strongest"), 1);
    assert!(positions("each") > 1);
}

#[test]
fn the_seed_orders_the_players_buffer_but_only_each_shows_it() {
    let ends = |knockback| {
        let fight = "player hero hp 100\nspawn a hp 1 at -4 0\nspawn b hp 1 at 0 -3\nspawn c hp 1 at 3 2\n\
            attack a hero 9 push 4\nattack b hero 9 push 4\nattack c hero 9 push 4\n\
            tick\nexpect hero.x = 0\nexpect hero.y = 0\nexpect hero.hp = 73";
        let end =
            |seed| found(&run(&format!("system events\nset knockback {knockback}\nseed {seed}\n{fight}")));
        (0..20).map(end).collect::<BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(ends("strongest")), [["-3", "-2", "73"]]);
    assert!(ends("each").len() > 1 && ends("each").iter().all(|end| end[2] == "73"));
}

#[test]
fn each_of_ten_thousand_hits_is_used_once_and_costs_few_events() {
    let recording = run(&gallery("events/ten-thousand"));
    assert_passes(&recording);
    let buffer = recording.find_container("hit buffer").unwrap();
    let holds = recording.holds().ids().filter(|&hold| recording.holds()[hold].container == buffer);
    let uses: Vec<_> = holds.map(|hold| recording.past(hold).uses.len()).collect();
    assert_eq!(uses, [1; 10_000]);
    assert!(recording.len() < 30_200, "{}", recording.len());
}

#[test]
fn a_hit_keeps_the_position_of_its_launch() {
    let text =
        format!("{DUEL}attack orc hero 5 push 3 after 2\nmove orc to 5 0\ntick\nexpect flying = 1\ntick\n");
    assert_passes(&run(&format!("{text}expect hero.x = 3\nexpect flying = 0")));
}

#[test]
fn a_fatal_hit_pushes_before_the_snapshot_and_a_later_one_is_dropped() {
    let recording = run(&format!(
        "{DUEL}attack hero orc 99 push 2\nattack hero orc 1 after 2\ntick 2\n\
        expect orc.alive = false\nexpect deaths = 1\nexpect effect.x = -7\nexpect effect.tick = 1"
    ));
    assert_passes(&recording);
    assert_eq!(recording.counts().skipped_uses, 1);
}

#[test]
fn value_flow_follows_a_death_from_its_snapshot_to_the_bridge() {
    let recording = run(&format!("{DUEL}kill orc\ntick"));
    let death = recording.holds().ids().next().unwrap();
    let nodes = flow::flow(&recording, Subject::Item(death), recording.last_step()).nodes;
    let stations = nodes.iter().map(|node| match &node.kind {
        NodeKind::Store { field, .. } => field.as_str(),
        NodeKind::Fork { taken, .. } => taken,
        _ => node.frame.map_or("end", |frame| recording.function(frame)),
    });
    let path = "World::snapshot, World::publish, World.death_queue, Bridge::update, Bridge::start_effect, \
        start it there, end";
    assert_eq!(stations.collect::<Vec<_>>().join(", "), path);
}

#[test]
fn a_refused_command_gives_its_reason_and_changes_nothing() {
    let long_label = format!("spawn x \"{}\" hp 1", "x".repeat(101));
    for (line, reason) in [
        ("player second hp 1", "player already"),
        ("spawn x hp 0", "hp must be at least 1"),
        ("spawn x hp 1 at 1000001 0", "limit"),
        (&long_label, "limit"),
        ("crowd x count 10001 hp 1", "limit"),
        ("attack orc bats 1", "is a crowd"),
        ("attack E99 hero 1", "never spawned"),
        ("attack orc hero 1 push -1", "at least 0"),
        ("attack orc hero 1 after 0", "at least 1"),
        ("kill bats 4", "limit of 3"),
        ("counter -1", "at least 0"),
    ] {
        let recording = run(&format!("{DUEL}crowd bats count 3 hp 1\n{line}\nexpect refused"));
        assert!(found(&recording)[0].contains(reason), "{line}: {:?}", found(&recording));
        assert!(matches!(recording.event(recording.last_step() - 2), Event::Command { .. }), "{line}");
    }
}

#[test]
fn hits_in_flight_have_a_limit() {
    let volleys = "crowd bats count 10000 hp 1\nrepeat 100\nattack bats hero 1\nend\n";
    let recording = run(&format!("{DUEL}{volleys}attack orc hero 1\nexpect refused"));
    assert!(found(&recording)[0].contains("limit"));
}

#[test]
fn every_offered_command_is_accepted() {
    let system = systems::find("events").unwrap();
    (0..20).for_each(|seed| assert_passes(&run(&random_scenario(&settings(system, &[], seed), seed))));
}

fn wild_line(random: &mut Random) -> String {
    const LINES: [&str; 11] = [
        "player hero hp # at # #",
        "spawn orc hp # at # #",
        "crowd bats count # hp # at # #",
        "attack @ @ #",
        "attack @ @ # push # after #",
        "kill @",
        "kill @ #",
        "move @ to # #",
        "counter #",
        "expect @.hits = #",
        "tick",
    ];
    const NAMES: [&str; 7] = ["hero", "hero", "orc", "bats", "E3", "E4294967295", "E99999999999"];
    const NUMBERS: [i64; 12] = [1, 1, 2, 2, 3, 9, 0, -1, 1_000_000, -1_000_000, i64::MAX, i64::MIN];
    let line = *random.pick(&LINES).unwrap();
    let fill = |character| match character {
        '@' => (*random.pick(&NAMES).unwrap()).to_owned(),
        '#' => random.pick(&NUMBERS).unwrap().to_string(),
        _ => String::from(character),
    };
    line.chars().map(fill).collect::<String>() + "\n"
}

#[test]
fn wild_commands_never_panic_and_give_no_finding_with_correct_values() {
    let switches = systems::find("events").unwrap().switches;
    for seed in 0..80 {
        let mut random = Random::new(seed);
        let lines: String = (0..120).map(|_| wild_line(&mut random)).collect();
        let cast = "tick\nspawn orc hp 9\ncrowd bats count 3 hp 9\nplayer hero hp 50";
        let text = format!("system events\nseed {seed}\n{cast}\n{lines}");
        assert_eq!(kinds(&run(&text)), [""; 0], "{text}");
        let bugs = switches.iter().filter(|_| random.one_in(2)).map(|switch| (switch.name, switch.bugs[0]));
        assert_eq!(run_with(&text, &bugs.collect::<Vec<_>>()).counts().unknown_references, 0, "{text}");
    }
}
