//! The indexes against a plain replay, and the ways of moving the cursor.

use std::collections::BTreeMap;

use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion::{Motion, after_line, moved};
use tickscope_format::event::{Event, Hold, Id, List, Outcome};
use tickscope_systems::random::Random;
use tickscope_systems::search::random_scenario;
use tickscope_systems::systems::SYSTEMS;
use tickscope_tests::{bugs, gallery, run, run_with, settings};

/// Its generation and its fields.
type Occupant = (Option<String>, BTreeMap<String, String>);

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    tick: i64,
    /// By space and slot.
    slots: BTreeMap<(String, String), Occupant>,
    /// The names of the entries of each container that has any, oldest first.
    containers: BTreeMap<String, Vec<String>>,
    lists: BTreeMap<String, Vec<String>>,
    paths: BTreeMap<String, String>,
    stack: Vec<String>,
}

/// Applies one event at a time, with no index and no numbering of lives.
#[derive(Default)]
struct Replay<'a> {
    state: State,
    /// Every `hold` that has not been released, with its space.
    entries: Vec<(Hold<'a>, &'a str)>,
    /// The space and slot of each name, which outlast its release.
    targets: BTreeMap<&'a str, (&'a str, Option<&'a str>)>,
    items: Vec<List<'a>>,
}

impl<'a> Replay<'a> {
    fn apply(&mut self, event: Event<'a>) {
        match event {
            Event::Tick(number) => self.state.tick = number.unwrap(),
            Event::Spawn(spawn) => {
                let address = (spawn.space.unwrap_or_default().to_owned(), spawn.id.slot.to_owned());
                self.end(&address);
                let fields = spawn.set.iter().map(|&(name, value)| (name.into(), value.into()));
                self.state.slots.insert(address, (spawn.id.generation.map(Into::into), fields.collect()));
            }
            Event::Despawn(despawn) if despawn.all => {
                let occupied =
                    self.state.slots.keys().filter(|(space, _)| space == despawn.space.unwrap_or_default());
                occupied.cloned().collect::<Vec<_>>().iter().for_each(|address| self.end(address));
            }
            Event::Despawn(despawn)
                if let Some(address) = self.reached(despawn.space, despawn.via, despawn.id) =>
            {
                self.end(&address);
            }
            Event::Use(used) if let Some(address) = self.reached(used.space, used.name, used.id) => {
                let fields = &mut self.state.slots.get_mut(&address).unwrap().1;
                let written = used.set.iter().filter(|_| used.outcome == Outcome::Ok);
                fields.extend(written.map(|&(name, value)| (name.into(), value.into())));
            }
            Event::Hold(hold) => self.hold(hold),
            Event::Release(release) => self.entries.retain(|(hold, _)| match release.name {
                Some(name) => hold.name != name,
                None => {
                    hold.container != release.container
                        || release.owner.is_some_and(|_| hold.owner != release.owner)
                }
            }),
            Event::List(change) if change.remove => {
                let is_it = |item: &List<'_>| item.name == change.name && item.item == change.item;
                if let Some(place) = self.items.iter().position(is_it) {
                    self.items.remove(place);
                }
            }
            Event::List(change) => self.items.push(change),
            Event::State(state) if state.write => {
                _ = self.state.paths.insert(state.path.into(), state.value.into())
            }
            Event::Call { function, .. } => self.state.stack.insert(0, function.into()),
            _ => {}
        }
    }

    fn hold(&mut self, hold: Hold<'a>) {
        let source = hold.from.map(|name| self.targets[name]);
        let earlier = source.or(self.targets.get(hold.name).copied());
        let space = hold.space.or(earlier.map(|(space, _)| space)).unwrap_or_default();
        self.targets.insert(hold.name, source.unwrap_or((space, hold.id.map(|id| id.slot))));
        self.entries.retain(|(other, _)| other.name != hold.name);
        self.entries.push((hold, space));
    }

    /// The occupied slot that an event arrives at.
    fn reached(
        &self,
        space: Option<&str>,
        name: Option<&str>,
        id: Option<Id<'_>>,
    ) -> Option<(String, String)> {
        let (home, target) = name.map_or(("", None), |name| self.targets[name]);
        let address = (space.unwrap_or(home).to_owned(), id.map(|id| id.slot).or(target)?.to_owned());
        let (own, _) = self.state.slots.get(&address)?;
        let generations = own.as_deref().zip(id.and_then(|id| id.generation));
        generations.is_none_or(|(own, named)| own == named).then_some(address)
    }

    fn end(&mut self, address: &(String, String)) {
        if self.state.slots.remove(address).is_some() {
            self.entries.retain(|(hold, space)| {
                *space != address.0 || hold.owner.is_none_or(|id| id.slot != address.1)
            });
        }
    }

    fn state(&self) -> State {
        let mut state = self.state.clone();
        for (hold, _) in &self.entries {
            state
                .containers
                .entry(hold.container.unwrap_or_default().into())
                .or_default()
                .push(hold.name.into());
        }
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by_key(|item| item.rank);
        for item in items {
            state.lists.entry(item.name.into()).or_default().push(item.item.into());
        }
        state
    }
}

/// Replays the recording, and at each step that is `wanted` seeks there too.
#[track_caller]
fn assert_seeks_as_it_steps(recording: &Recording, mut wanted: impl FnMut(Step) -> bool) {
    let mut replay = Replay::default();
    for step in 0..recording.len() as Step {
        replay.apply(recording.event(step));
        if wanted(step) {
            assert_eq!(
                sought(recording, step),
                replay.state(),
                "step {step} of {:?}",
                recording.header().scenario
            );
        }
        if let Event::Return { .. } = recording.event(step) {
            replay.state.stack.remove(0);
        }
    }
}

fn sought(recording: &Recording, step: Step) -> State {
    let occupied = |slot| {
        let life = recording.occupant(slot, step)?;
        let space = recording.slots()[slot].space;
        let field = |name: &str| Some((name.into(), recording.field(life, name, step)?.into()));
        let fields = recording.field_names(space, step).filter_map(field).collect();
        let address = (recording.spaces()[space].name.clone(), recording.slot_name(slot).into());
        Some((address, (recording.generation(life).map(Into::into), fields)))
    };
    let entries = |id| {
        let name = &recording.containers()[id].name;
        let names: Vec<_> =
            recording.entries(name, step).map(|hold| recording.hold_event(hold).name.into()).collect();
        assert_eq!(recording.entry_count(name, step), names.len());
        (name.clone(), names)
    };
    let items = |name: &str| {
        (name.into(), recording.list(name, step, usize::MAX).into_iter().map(Into::into).collect())
    };
    let is_filled = |(_, items): &(String, Vec<String>)| !items.is_empty();
    State {
        tick: recording.tick_at(step),
        slots: recording.slots().ids().filter_map(occupied).collect(),
        containers: recording.containers().ids().map(entries).filter(is_filled).collect(),
        lists: recording.list_names(step).map(items).filter(is_filled).collect(),
        paths: recording.states_under("", step).map(|(path, value)| (path.into(), value.into())).collect(),
        stack: recording.stack(step).map(|frame| recording.function(frame).into()).collect(),
    }
}

#[test]
fn the_state_after_any_seek_is_the_state_from_stepping_forward() {
    let sound = SYSTEMS.iter().map(|&system| (system, Vec::new()));
    let faulty = bugs().into_iter().map(|(system, switch, value)| (system, vec![(switch, value)]));
    for ((system, switches), seed) in sound.chain(faulty).zip(0..) {
        let mut random = Random::new(seed);
        for _ in 0..3 {
            let recording = run(&random_scenario(&settings(system, &switches, 0), random.below(u64::MAX)));
            assert_seeks_as_it_steps(&recording, |_| random.below(recording.len() as u64) < 60);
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
    assert_seeks_as_it_steps(&recording, |step| step % 37 == 0);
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
