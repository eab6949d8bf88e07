use tickscope_engine::analysis::compare::Comparison;
use tickscope_engine::analysis::flow::{NodeKind, Subject};
use tickscope_engine::analysis::{flow, report};
use tickscope_engine::recording::Recording;
use tickscope_format::event::Event;
use tickscope_systems::random::Random;
use tickscope_tests::{assert_passes, gallery, kinds, run, run_mended, run_with};

fn scenario(lines: &str) -> String {
    format!("system reconnect\n{}\n", lines.replace("; ", "\n"))
}

#[track_caller]
fn check(lines: &str) {
    assert_passes(&run(&scenario(lines)));
}

/// The rule that the first finding breaks, or else its kind.
fn first_finding(recording: &Recording) -> &str {
    let fault = &recording.findings().all[0];
    match recording.event(fault.step) {
        Event::Check(check) => check.name,
        _ => fault.kind.name(),
    }
}

#[test]
fn each_bug_gives_its_finding_and_its_symptom() {
    let cases: [(_, _, &[_]); 8] = [
        ("late-input", "wrong-occupant", &["-1"]),
        ("late-close", "wrong-occupant", &["disconnected"]),
        ("lost-seat", "a player outlives a connection", &["1", "no-session", "Ana is not in the world"]),
        ("ghosts", "a snapshot makes both views agree", &["100", "true", "false"]),
        ("early-input", "input acts only in an active session", &["1"]),
        ("replayed-grant", "a grant opens only the next connection", &["accepted", "false"]),
        ("slow-clock", "grace ends by the server's clock", &["accepted"]),
        ("forgotten", "a restart keeps every session", &["no-session", "none"]),
    ];
    for (name, finding, symptoms) in cases {
        let text = gallery(&format!("reconnect/{name}"));
        let recording = run(&text);
        assert_eq!((first_finding(&recording), kinds(&recording).len()), (finding, 1), "{name}");
        let failed = report::expectations(&recording).filter(|expectation| !expectation.ok);
        assert_eq!(failed.map(|failed| failed.actual).collect::<Vec<_>>(), symptoms, "{name}");
        assert_passes(&run_mended(&text));
    }
}

#[test]
fn grants_deadlines_and_a_good_resume_behave_under_each_rule_for_expiry() {
    for name in ["grant-checks", "last-tick", "good-resume"] {
        for rule in ["ai", "forfeit"] {
            assert_passes(&run_with(&gallery(&format!("reconnect/{name}")), &[("on-expiry", rule)]));
        }
    }
}

#[test]
fn a_grant_is_good_on_its_last_tick_and_outlasts_the_grace() {
    check("join a; grant g to a lasts 2; resume a with g after 2; tick 2; expect a.verdict = accepted");
    check("join a; grant g to a; tick 29; resume a with g; tick; expect a.verdict = accepted");
    check("join a; grant g to a; tick 30; resume a with g; tick; expect a.verdict = expired");
}

#[test]
fn the_games_rule_applies_only_after_the_deadline() {
    let away = "set grace 2; join a; input a right; input a right; drop a; tick 3; \
                expect a.state = disconnected; expect a.x = 2; tick";
    check(&format!("set on-expiry ai; {away}; expect a.state = expired; tick 5; expect a.x = 0"));
    check(&format!("set on-expiry forfeit; {away}; expect a.alive = false; join b; expect b.seat = 2"));
    check(&format!("set on-expiry free-seat; {away}; expect a.state = none; join b; expect b.seat = 1"));
}

#[test]
fn queued_input_waits_for_the_ack_and_ends_with_its_connection() {
    let early = "set handshake-input queue; join a; resume a; tick; input a right; tick; expect a.x = 0";
    check(&format!("{early}; tick; expect a.state = active; expect a.x = 1"));
    check(&format!("{early}; restart; tick; resume a; tick 3; expect a.state = active; expect a.x = 0"));
    check(
        "set handshake-input queue; join a; input a right after 2; drop a; tick 2; resume a; tick 3; expect a.x = 0",
    );
}

#[test]
fn an_outage_is_not_charged_and_a_fast_clock_is_caught_too() {
    check("join a; drop a; tick 4; restart for 50; tick 50; expect a.deadline = 61");
    check("join a; restart for 3; resume a; tick 3; expect a.verdict = none; expect a.deadline = 13");
    let fast = run(&scenario("set deadline-clock client; join a; clock a 200 percent; drop a; tick 8"));
    assert_eq!(first_finding(&fast), "grace ends by the server's clock");
}

#[test]
fn packets_out_of_order_leave_the_right_state() {
    check("join a; input a left after 3; input a right; tick 4; expect a.x = 1; expect a.last-input = 2");
    check("join a; lag a 5; hit a 1; tick; lag a 1; hit a 1; tick 6; expect a.sees.a.hp = 98");
    // The event arrives, its ack is too late, and so the snapshot brings it again.
    check(
        "join a; notify a \"hi\"; lag a 9; tick; lag a 1; resume a; tick 3; expect a.events = 1; expect a.unacked = 0",
    );
}

#[test]
fn limits_are_named() {
    let full = (0..9).map(|seat| format!("join p{seat}")).collect::<Vec<_>>().join("; ");
    let flood = "join a; repeat 10001; input a left; end";
    for lines in [&full, flood, "join a; drop a after 9223372036854775807"] {
        let recording = run(&scenario(lines));
        let reasons: Vec<_> = report::refusals(&recording).map(|refusal| refusal.reason).collect();
        assert!(matches!(&reasons[..], [reason] if reason.contains("limit")), "{reasons:?}");
    }
}

/// The calls and forks in the flow of the latest item with this label.
fn stations(recording: &Recording, label: &str) -> Vec<String> {
    let holds = (0..=recording.last_step()).rev().filter_map(|step| recording.about(step).hold);
    let hold = holds.into_iter().find(|&hold| recording.hold_label(hold) == label).unwrap();
    let nodes = flow::flow(recording, Subject::Item(hold), recording.last_step()).nodes;
    let station = |node: flow::Node| match node.kind {
        NodeKind::Fork { test, taken, .. } => Some(format!("{test} {taken}")),
        _ => node.frame.map(|frame| recording.function(frame).to_owned()),
    };
    nodes.into_iter().filter_map(station).collect()
}

#[test]
fn value_flow_follows_a_packet_and_a_grant_to_their_checks() {
    let packet = stations(&run_mended(&gallery("reconnect/late-input")), "input 1, left");
    assert_eq!(packet, ["Network::send", "Game::tick", "Server::receive", "same generation? drop"]);
    let grant = stations(&run(&scenario("join a; grant g to a; resume a with g; tick")), "grant g");
    assert_eq!(grant[0], "Game::issue_grant");
    assert!(grant.contains(&"Network::send".to_owned()), "{grant:?}");
    assert_eq!(grant[grant.len() - 2..], ["Server::check_grant", "is the grant for this generation? accept"]);
}

#[test]
fn compare_follows_the_faulty_packet_in_both_runs() {
    let text = gallery("reconnect/late-input");
    let runs = [&run(&text), &run_mended(&text)];
    let comparison = Comparison::new(runs);
    for (recording, subject) in runs.iter().zip(comparison.subjects(runs, comparison.first_state.unwrap())) {
        assert_eq!(subject.unwrap().title(recording).to_string(), "input 1, left for Ana's connection 1");
    }
}

fn wild_line(random: &mut Random) -> String {
    const LINES: &[&str] = &[
        "join @",
        "input @ left after #",
        "input @ right",
        "drop @",
        "drop @ after #",
        "resume @",
        "resume @ with @ after #",
        "grant @ to @",
        "grant @ to @ match # lasts #",
        "replay @",
        "lag @ #",
        "clock @ # percent",
        "notify @ \"\"",
        "spawn @ hp # at #",
        "hit @ #",
        "despawn @",
        "restart for #",
        "expect @.sees.@.hp = #",
        "expect @.deadline = #",
        "tick",
        "tick",
        "tick 2",
        "tick 4",
    ];
    const NUMBERS: &[i64] = &[i64::MIN, -1, 0, 1, 1, 1, 2, 2, 3, 3, 7, 300, i64::MAX];
    let fill = |character, random: &mut Random| match character {
        '@' => random.pick(&["a", "a", "b", "g"]).unwrap().to_string(),
        '#' => random.pick(NUMBERS).unwrap().to_string(),
        _ => character.to_string(),
    };
    random.pick(LINES).unwrap().chars().map(|character| fill(character, random)).collect()
}

#[test]
fn wild_commands_never_panic_and_give_no_finding_with_correct_values() {
    let switches = tickscope_systems::systems::find("reconnect").unwrap().switches;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let lines: Vec<_> = (0..90).map(|_| wild_line(&mut random)).collect();
        let text = scenario(&format!("join a; grant g to a; spawn b hp 1; despawn b; {}", lines.join("; ")));
        let with_bugs = seed % 2 == 1;
        let mut chosen = vec![("grace", *random.pick(&["0", "1", "4", "1000000000"]).unwrap())];
        for switch in switches.iter().filter(|switch| switch.range.is_none()) {
            let values = switch.values.iter().filter(|value| with_bugs || !switch.bugs.contains(value));
            chosen.push((switch.name, **random.pick(&values.collect::<Vec<_>>()).unwrap()));
        }
        let recording = run_with(&text, &chosen);
        assert_eq!(recording.counts().unknown_references, 0, "{chosen:?}\n{text}");
        assert!(with_bugs || kinds(&recording).is_empty(), "{chosen:?}\n{text}");
    }
}
