//! The indexes against a plain replay, and the ways of moving the cursor.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion::{Motion, after_line, moved};
use tickscope_format::event::Event;
use tickscope_systems::search::random_scenario;
use tickscope_systems::systems;
use tickscope_tests::{gallery, run, run_with, settings};

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    tick: i64,
    /// Slot to label and HP.
    slots: BTreeMap<String, (String, String)>,
    pending: Vec<String>,
    free: Vec<String>,
    stack: Vec<String>,
}

/// The state after each step, made by applying one event at a time with no index.
fn stepped(recording: &Recording) -> Vec<State> {
    let (mut state, mut free, mut states) = (State::default(), Vec::new(), Vec::new());
    for step in 0..recording.len() as Step {
        let event = recording.event(step);
        match &event {
            Event::Tick(number) => state.tick = number.unwrap(),
            Event::Spawn(spawn) => drop(
                state
                    .slots
                    .insert(spawn.id.slot.into(), (spawn.label.unwrap().into(), spawn.set[0].1.into())),
            ),
            Event::Despawn(despawn) => drop(state.slots.remove(despawn.id.unwrap().slot)),
            Event::Use(used) if let Some(id) = used.id => {
                state.slots.get_mut(id.slot).unwrap().1 = used.set[0].1.into()
            }
            Event::Hold(hold) => state.pending.push(hold.name.into()),
            Event::Release(release) => state.pending.retain(|name| Some(name.as_str()) != release.name),
            Event::List(list) if list.remove => free.retain(|(_, item)| *item != list.item),
            Event::List(list) => free.push((list.rank, list.item)),
            Event::Call { function, .. } => state.stack.insert(0, (*function).into()),
            _ => {}
        }
        free.sort_by_key(|(rank, _)| *rank);
        state.free = free.iter().map(|(_, item)| (*item).into()).collect();
        states.push(state.clone());
        if let Event::Return { .. } = event {
            state.stack.remove(0);
        }
    }
    states
}

fn sought(recording: &Recording, step: Step) -> State {
    let occupied = |slot| {
        let life = recording.occupant(slot, step)?;
        Some((
            recording.slot_name(slot).into(),
            (recording.label(life), recording.field(life, "hp", step)?.into()),
        ))
    };
    State {
        tick: recording.tick_at(step),
        slots: recording.slots().ids().filter_map(occupied).collect(),
        pending: recording
            .entries("pending", step)
            .map(|hold| recording.hold_event(hold).name.into())
            .collect(),
        free: recording.list("free list", step, usize::MAX).into_iter().map(Into::into).collect(),
        stack: recording.stack(step).map(|frame| recording.function(frame).into()).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_state_after_any_seek_is_the_state_from_stepping_forward(
        seed in any::<u64>(),
        target in prop::sample::select(&["handle", "slot", "sweep"][..]),
        reuse in prop::sample::select(&["lifo", "fifo", "lowest"][..]),
        seeks in prop::collection::vec(any::<prop::sample::Index>(), 100),
    ) {
        let settings = settings(systems::find("arena").unwrap(), &[("target", target), ("reuse", reuse)], 0);
        let recording = run(&random_scenario(&settings, seed));
        let states = stepped(&recording);
        for step in seeks.iter().map(|seek| seek.index(states.len())) {
            prop_assert_eq!(&sought(&recording, step as Step), &states[step]);
            prop_assert_eq!(recording.entry_count("pending", step as Step), states[step].pending.len());
        }
    }
}

#[test]
fn seeking_holds_across_the_edges_of_pages_and_blocks() {
    let recording = run("system arena
        spawn keep hp 9999
        damage keep 1 after 900
        repeat 700
        spawn a hp 5
        damage a 1 after 3
        damage keep 1 after 200
        tick
        despawn a
        end");
    assert!(recording.len() > 20_000);
    for (step, state) in stepped(&recording).iter().enumerate().step_by(37) {
        assert_eq!(&sought(&recording, step as Step), state);
    }
}

#[test]
fn the_recorded_free_list_is_the_order_in_which_spawns_take_slots() {
    for reuse in ["lifo", "fifo", "lowest"] {
        let text = "system arena
        repeat 4
        spawn a hp 1
        end
        despawn E2
        despawn E0
        spawn a hp 1
        despawn E3
        despawn E1
        tick
        repeat 3
        spawn a hp 1
        end";
        let recording = run_with(text, &[("reuse", reuse)]);
        let tick = recording.clock().ticks()[1].step;
        let later = recording.lives().ids().filter(|&life| recording.lives()[life].began > tick);
        let taken: Vec<_> = later.map(|life| recording.slot_label(recording.lives()[life].slot)).collect();
        assert_eq!(recording.list("free list", tick, 9), taken, "{reuse}");
    }
}

#[test]
fn tick_steps_stop_at_the_end_of_each_tick_both_ways() {
    let recording = run(&gallery("arena/goblin"));
    let walk = |from, motion| {
        let stops = std::iter::successors(Some(from), |&step| {
            Some(moved(&recording, step, motion)).filter(|&next| next != step)
        });
        stops.skip(1).map(|step| (recording.tick_at(step), recording.input_line(step))).collect::<Vec<_>>()
    };
    assert_eq!(walk(0, Motion::NextTick), [(0, 6), (1, 9), (2, 10), (3, 11)]);
    assert_eq!(walk(recording.last_step(), Motion::PreviousTick), [(2, 10), (1, 9), (0, 6), (0, 0)]);
}

#[test]
fn calls_are_stepped_over_and_out_of() {
    let recording = run(&gallery("arena/goblin"));
    let [outer, inner] = [0, 1].map(|index| &recording.frames()[recording.frames().id(index).unwrap()]);
    assert_eq!(moved(&recording, outer.call - 1, Motion::Over), outer.end);
    assert_eq!(moved(&recording, outer.end, Motion::BackOver), outer.call - 1);
    assert_eq!(moved(&recording, inner.call, Motion::Out), inner.end);
    assert_eq!(moved(&recording, inner.end, Motion::Out), outer.end);
}

#[test]
fn a_line_in_a_repeat_is_run_to_round_by_round() {
    let recording = run("system arena\nrepeat 3\ntick\nend\nspawn a hp 1");
    let rounds = std::iter::successors(Some(0), |&cursor| after_line(&recording, 3, cursor));
    assert_eq!(rounds.skip(1).take(4).map(|step| recording.tick_at(step)).collect::<Vec<_>>(), [1, 2, 3, 1]);
    assert_eq!(after_line(&recording, 1, 0), None);
}
