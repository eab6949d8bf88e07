//! Value flow, why, breakpoints and compare.

use expect_test::{Expect, expect};
use tickscope_engine::analysis::align::carry_over;
use tickscope_engine::analysis::breakpoints::{Breakpoint, next_stop};
use tickscope_engine::analysis::compare::Comparison;
use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::find::find_lives;
use tickscope_engine::analysis::flow::{NodeKind, Subject, flow};
use tickscope_engine::analysis::narrate;
use tickscope_engine::analysis::why::{Question, explain};
use tickscope_engine::recording::{HoldId, LifeId, Recording, RowId, Step};
use tickscope_systems::scenario::Scenario;
use tickscope_tests::{files, gallery, read, run, run_mended, run_with};

fn goblin(target: &str) -> Recording {
    run_with(&gallery("arena/goblin"), &[("target", target)])
}

fn item(index: usize) -> HoldId {
    HoldId::from_index(index)
}

fn life(index: usize) -> LifeId {
    LifeId::from_index(index)
}

fn drawn(recording: &Recording, subject: Subject) -> String {
    let nodes = flow(recording, subject, recording.last_step()).nodes;
    nodes.iter().map(|node| format!("T{} {}{node}\n", node.tick, "  ".repeat(node.depth))).collect()
}

fn check_why(recording: &Recording, questions: &[(Question, Step)], expected: Expect) {
    let mut said = String::new();
    for (question, cursor) in questions {
        let explanation = explain(recording, question, (*cursor).min(recording.last_step()));
        said += &format!("{}\n", explanation.answer.message);
        said.extend(
            explanation.because.iter().map(|clause| format!("  line {}: {}\n", clause.line, clause.message)),
        );
    }
    expected.assert_eq(&said);
}

const END: Step = Step::MAX;

#[test]
fn a_hit_flows_through_the_calls_that_ran() {
    expect![[r#"
        T0 CombatWorld::schedule_damage(EntityId E0)
        T0   EntityRegistry::capture(EntityId E0); reads `generations[0]` = `1`
        T0 ScheduledDamage.target = EntityHandle E0 · gen 1, stored in `pending` for Goblin-A, due T3
        T1 meanwhile: Goblin-A was despawned at T1. Goblin-B took slot E0 at T1: generation 1 → 2.
        T3 CombatWorld::tick()
        T3   EntityRegistry::resolve(EntityHandle E0 · gen 1); reads `generations[0]` = `2`; same generation? `1 ≠ 2` → return None
        T3 found a victim? None → drop (not apply)
        T3 “35 damage” was checked and dropped at T3.
    "#]].assert_eq(&drawn(&goblin("handle"), Subject::Item(item(0))));
    expect![[r#"
        T0 CombatWorld::schedule_damage(EntityId E0)
        T0 ScheduledDamage.target = EntityId E0, stored in `pending` for Goblin-A, due T3
        T1 meanwhile: Goblin-A was despawned at T1. Goblin-B took slot E0 at T1: generation 1 → 2.
        T3 CombatWorld::tick()
        T3   EntityRegistry::find(EntityId E0); reads `slots[0]` = `Goblin-B`
        T3 found a victim? Goblin-B → apply (not drop)
        T3 “35 damage” was meant for Goblin-A, but reached Goblin-B, a later occupant of slot E0.
    "#]]
    .assert_eq(&drawn(&goblin("slot"), Subject::Item(item(0))));
    expect![[r#"
        T0 CombatWorld::schedule_damage(EntityId E0)
        T0 ScheduledDamage.target = EntityId E0, stored in `pending` for Goblin-A, due T3
        T1 meanwhile: Goblin-A was despawned at T1.
        T1 CombatWorld::sweep()
        T1 “35 damage” was checked and dropped at T1.
    "#]]
    .assert_eq(&drawn(&goblin("sweep"), Subject::Item(item(0))));
}

#[test]
fn spawn_and_despawn_have_graphs_of_their_own() {
    let recording = goblin("handle");
    expect![[r#"
        T1 CombatWorld::spawn(); returns `EntityId E0`
        T1   EntityRegistry::spawn(); sets `generations[0]` = `2`; stores Goblin-B; returns `EntityId E0`
        T1     EntityRegistry::take_free_slot(); takes `E0` from the free list; returns `EntityId E0`
    "#]]
    .assert_eq(&drawn(&recording, Subject::Event(recording.lives()[life(1)].began)));
    expect![[r#"
        T1 CombatWorld::despawn(EntityId E0)
        T1   EntityRegistry::despawn(EntityId E0); clears Goblin-A; adds `E0` to the free list
    "#]]
    .assert_eq(&drawn(&recording, Subject::Event(recording.lives()[life(0)].ended)));
}

#[test]
fn equal_values_have_separate_flows() {
    let recording = run("system arena\nspawn a hp 100\ndamage a 5 after 1\ndamage a 5 after 1\ntick");
    let [first, second] =
        [0, 1].map(|index| flow(&recording, Subject::Item(item(index)), recording.last_step()).nodes);
    assert_eq!((first.len(), second.len()), (7, 7));
    assert!(first.iter().all(|node| second.iter().all(|other| other.step != node.step)));
    assert!(
        matches!(&second[6].kind, NodeKind::Outcome { text, .. } if text.to_string().contains("95 → 90"))
    );
}

#[test]
fn an_item_passes_through_its_fates() {
    for (target, last) in [("handle", "dropped"), ("slot", "faulty")] {
        let recording = goblin(target);
        let steps = recording.holds()[item(0)].step..=recording.last_step();
        let mut fates: Vec<_> = steps.map(|step| Fate::of(&recording, item(0), step).name()).collect();
        fates.dedup();
        assert_eq!(fates, ["pending", "doomed", last]);
    }
}

#[test]
fn why_goes_from_a_value_to_its_cause() {
    let recording = goblin("slot");
    let stored = recording.holds()[item(0)].step;
    let despawned = recording.lives()[life(0)].ended;
    let log = *recording.logs().last().unwrap();
    let questions = [
        (Question::Field(life(1), "hp".into()), END),
        (Question::History(life(1), "hp".into()), END),
        (Question::Holders(life(0)), despawned),
        (Question::Holders(life(0)), END),
        (Question::Item(item(0)), stored),
        (Question::Item(item(0)), despawned),
        (Question::Event(log), END),
        (Question::Life(life(1)), stored),
    ];
    check_why(
        &recording,
        &questions,
        expect![[r#"
        Goblin-B has `hp = 65` because “35 damage” reached it at T3.
          line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
          line 8: Goblin-A was despawned at T1.
          line 9: Goblin-B took slot E0 at T1: generation 1 → 2.
        `hp` of Goblin-B has been written 2 times so far.
          line 9: T1: `100`, at its spawn.
          line 10: T3: `65`, by “35 damage”.
        Goblin-A has ended, but 1 reference to it is still stored.
          line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
        Goblin-A has ended, and nothing refers to it any more.
        “35 damage” has not landed, because it is not due until T3.
          line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
        “35 damage” can no longer reach Goblin-A, which is gone.
          line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
          line 8: Goblin-A was despawned at T1.
        “T3 APPLY DAMAGE 35 (fireball) to E0 Goblin-B, hp 100 → 65” was printed by `CombatWorld::tick`, at `world.rs:125`.
          line 10: The code asked “found a victim?” and saw `Goblin-B`, so: apply.
          line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
          line 8: Goblin-A was despawned at T1.
          line 9: Goblin-B took slot E0 at T1: generation 1 → 2.
          line 10: “35 damage” reached Goblin-B at T3: `hp 100 → 65`.
        That has not happened yet at this step.
    "#]],
    );
    check_why(
        &goblin("handle"),
        &[(Question::Item(item(0)), END), (Question::Field(life(1), "hp".into()), END)],
        expect![[r#"
            “35 damage” did not land, because Goblin-A was gone by then.
              line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
              line 8: Goblin-A was despawned at T1.
              line 9: Goblin-B took slot E0 at T1: generation 1 → 2.
              line 10: “35 damage” was checked and dropped at T3.
            Goblin-B has `hp = 100` because it was spawned so at T1, and nothing has written it since.
              line 6: “35 damage” was stored at T0 for Goblin-A, in `pending`.
              line 8: Goblin-A was despawned at T1.
              line 9: Goblin-B took slot E0 at T1: generation 1 → 2.
              line 10: “35 damage” was checked and dropped at T3.
        "#]],
    );
}

#[test]
fn breakpoints_stop_at_the_same_steps_both_ways() {
    let recording = goblin("slot");
    let lines_hit = |stop: Breakpoint| {
        let stops = [stop];
        let walk = |from, forward| {
            std::iter::successors(Some(from), |&step| next_stop(&recording, &stops, step, forward))
                .skip(1)
                .collect::<Vec<_>>()
        };
        let on = walk(0, true);
        let mut back = walk(recording.last_step(), false);
        back.reverse();
        assert_eq!(on, back);
        on.into_iter().map(|step| recording.input_line(step)).collect::<Vec<_>>()
    };
    let spawned_at = recording.place(recording.lives()[life(0)].began).unwrap().line;
    assert_eq!(lines_hit(Breakpoint::Source { file: "registry.rs".into(), line: spawned_at }), [5, 9]);
    assert_eq!(lines_hit(Breakpoint::Source { file: "istry.rs".into(), line: spawned_at }), [0; 0]);
    assert_eq!(lines_hit(Breakpoint::Function("tick".into())), [7, 10, 10]);
    assert_eq!(lines_hit(Breakpoint::Function("EntityRegistry::despawn".into())), [8]);
    assert_eq!(lines_hit(Breakpoint::Field { life: None, name: "hp".into() }), [5, 9, 10]);
    assert_eq!(lines_hit(Breakpoint::Field { life: Some(life(0)), name: "hp".into() }), [5]);
    assert_eq!(lines_hit(Breakpoint::Life(life(1))), [9, 10]);
    assert_eq!(lines_hit(Breakpoint::Slot(recording.lives()[life(0)].slot)), [5, 6, 8, 9, 10, 10, 10]);
    assert_eq!(lines_hit(Breakpoint::Finding), [10]);
}

#[test]
fn a_life_is_found_by_label_or_by_any_spelling_of_its_id() {
    let recording = goblin("slot");
    let found = |query| find_lives(&recording, query, 9).into_iter().map(RowId::index).collect::<Vec<_>>();
    for query in ["lin-a", "0v1", "0:1", "Entity(0:1)", "e0v1", " E0 · gen 1 "] {
        assert_eq!(found(query), [0], "{query}");
    }
    assert_eq!((found("E0"), found("goblin"), found("0v3")), (vec![0, 1], vec![0, 1], vec![]));
}

#[test]
fn compare_marks_where_the_path_and_then_the_state_part() {
    let runs = [&goblin("slot"), &goblin("handle")];
    let comparison = Comparison::new(runs);
    let lines = |steps: Option<[Step; 2]>| [0, 1].map(|side| runs[side].input_line(steps.unwrap()[side]));
    assert_eq!((lines(comparison.first_path), lines(comparison.first_state)), ([6, 6], [10, 10]));
    let cells = comparison.differences(runs, comparison.first_state.unwrap(), 9);
    assert_eq!(
        serde_json::to_string(&cells).unwrap(),
        r#"[{"what":"Goblin-B: `hp`","values":["65","100"],"field":"hp"}]"#
    );
    assert_eq!(comparison.subjects(runs, comparison.first_state.unwrap()), [Some(Subject::Item(item(0))); 2]);
    assert!(!Comparison::new([runs[0], runs[0]]).differs());
}

#[test]
fn compare_matches_lives_by_command_when_their_slots_differ() {
    let text = "system arena\nspawn a hp 1\nspawn b hp 2\ndespawn a\ndespawn b\nspawn c hp 3\nspawn d hp 4";
    let runs = [&run(text), &run_with(text, &[("reuse", "fifo")])];
    let cells = Comparison::new(runs).differences(runs, runs.map(Recording::last_step), 9);
    assert_eq!(cells.iter().map(|cell| cell.what.to_string()).collect::<Vec<_>>(), ["c: slot", "d: slot"]);
}

#[test]
fn one_cursor_visits_every_step_of_both_runs_and_keeps_them_on_one_command() {
    for text in files("scenarios", "tick")
        .iter()
        .map(read)
        .filter(|text| Scenario::parse(text).unwrap().settings.bugs().count() > 0)
    {
        let runs = [&run(&text), &run_mended(&text)];
        let comparison = Comparison::new(runs);
        let positions = &comparison.positions;
        assert!(comparison.differs() || runs[0].findings().all.is_empty(), "{text}");
        assert_eq!(
            (positions[0], positions[positions.len() - 1]),
            ([0, 0], runs.map(Recording::last_step)),
            "{text}"
        );
        assert!(
            positions
                .windows(2)
                .all(|pair| pair[0] != pair[1] && (0..2).all(|side| pair[1][side] - pair[0][side] <= 1)),
            "{text}"
        );
        assert!(positions.iter().all(|at| runs[0].input_line(at[0]) == runs[1].input_line(at[1])), "{text}");
    }
}

#[test]
fn flipping_a_switch_keeps_the_cursor_at_the_same_moment() {
    let slot = goblin("slot");
    let handle = goblin("handle");
    let step = carry_over(&slot, &handle, slot.findings().all[0].step);
    assert!(narrate(&handle, step).to_string().contains("so it is dropped"));
    assert_eq!(carry_over(&slot, &handle, slot.last_step()), handle.last_step());
}

#[test]
fn an_item_stays_faulty_once_a_finding_has_named_it() {
    for (name, kind) in [("buffer-not-cleared", "used-twice"), ("queue-not-drained", "not-drained")] {
        let trace = read(format!("tests/traces/{name}.jsonl"));
        let recording = tickscope_engine::recording::read(trace.as_bytes()).unwrap();
        let fate = Fate::of(&recording, item(0), recording.last_step());
        assert!(matches!(fate, Fate::Faulty(found) if found.name() == kind), "{name}: {fate:?}");
    }
}
