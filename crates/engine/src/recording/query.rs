//! Plain facts about a recording at a cursor. Views, analyses and pictures are built from these.

use std::collections::BTreeSet;
use std::ops::Bound;

use serde::Serialize;
use tickscope_format::context::Context;
use tickscope_format::event::{Event, Header, Hold, Value};
use tickscope_format::message::{LifeName, Quote};

use super::history::Recording;
use super::store::About;
use crate::evidence::{Evidence, LEAD_UP, MOST_DECISIONS};
use crate::judge::{FindingKind, Judge, Subject};
use crate::program::{Caller, Program};
use crate::switches::SwitchReads;
use crate::table::{
    ContainerId, FieldId, FrameId, HoldId, LifeId, RowId, SlotId, SpaceId, Step, ValueId, up_to,
};

/// A source place, from an event's `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Place<'a> {
    pub file: &'a str,
    /// From 1; 0 when the place has no line.
    pub line: u32,
}

impl<'a> Place<'a> {
    /// Reads `file:line`, also with a drive letter before it or a column after it.
    pub fn parse(text: &'a str) -> Self {
        let split = |text: &'a str| {
            let (file, line) = text.rsplit_once(':')?;
            Some(Self { file, line: line.trim().parse().ok()? })
        };
        split(text).map_or(Self { file: text, line: 0 }, |place| split(place.file).unwrap_or(place))
    }

    /// The file's name without its folders.
    pub fn file_name(&self) -> &'a str {
        self.file.rsplit(['/', '\\']).next().unwrap_or(self.file)
    }

    /// `name:line`, for where room is short.
    pub fn short(&self) -> String {
        match self.line {
            0 => self.file_name().to_owned(),
            line => format!("{}:{line}", self.file_name()),
        }
    }
}

/// Events.
impl Recording {
    pub fn len(&self) -> usize {
        self.store.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn last_step(&self) -> Step {
        self.len().saturating_sub(1) as Step
    }

    pub fn event(&self, step: Step) -> Event<'_> {
        self.store.event(step)
    }

    pub fn about(&self, step: Step) -> About {
        self.store.about(step)
    }

    /// The event's `at`, as it was recorded.
    pub fn at(&self, step: Step) -> Option<&str> {
        self.store.place(step)
    }

    pub fn context(&self, step: Step) -> Context<'_> {
        self.contexts.get(step, self.at(step))
    }

    pub fn place(&self, step: Step) -> Option<Place<'_>> {
        self.at(step).map(Place::parse)
    }

    /// Every distinct source place.
    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.store.places().map(Place::parse)
    }

    /// A quick test for whether a step was made at one of the places that pass `wanted`.
    pub fn place_test(&self, wanted: impl Fn(Place<'_>) -> bool) -> impl Fn(Step) -> bool {
        let passes: Vec<bool> = self.places().map(wanted).collect();
        move |step| self.store.place_symbol(step).is_some_and(|place| passes[place.index()])
    }

    /// The line of the scenario or trace file that the event came from.
    pub fn input_line(&self, step: Step) -> u32 {
        self.store.line(step)
    }

    pub fn log_text(&self, step: Step) -> Option<&str> {
        match self.event(step) {
            Event::Log { text } => Some(text),
            _ => None,
        }
    }

    pub fn tick_at(&self, step: Step) -> i64 {
        self.clock.at(step).number
    }

    pub fn header(&self) -> Header<'_> {
        match (!self.is_empty()).then(|| self.event(0)) {
            Some(Event::Header(header)) => header,
            _ => Header::default(),
        }
    }

    /// Whether uses of the living are left out, so that nothing may be said to have had none.
    pub fn has_only_dead_uses(&self) -> bool {
        self.judge.only_dead_uses
    }

    /// The value that a switch had in the run.
    pub fn switch(&self, name: &str) -> Option<&str> {
        self.header().switches.iter().find(|(switch, _)| *switch == name).map(|(_, value)| *value)
    }
}

/// Slots and lives.
impl Recording {
    /// The default space is named `""`.
    pub fn find_space(&self, name: &str) -> Option<SpaceId> {
        self.judge.lives.find_space(name)
    }

    pub fn find_slot(&self, space: SpaceId, name: &str) -> Option<SlotId> {
        self.judge.lives.find_slot(space, name)
    }

    /// The slot as the program names it, without its space's prefix.
    pub fn slot_name(&self, slot: SlotId) -> &str {
        self.judge.lives.slot_name(slot)
    }

    /// The slot as people read it: `E0`.
    pub fn slot_label(&self, slot: SlotId) -> String {
        self.judge.lives.slot_label(slot)
    }

    /// The slots of a space that had been mentioned by `cursor`.
    pub fn slots_seen(&self, space: SpaceId, cursor: Step) -> &[SlotId] {
        let slots = &self.spaces()[space].slots;
        &slots[..slots.partition_point(|&slot| self.slots()[slot].first_seen <= cursor)]
    }

    /// The slot's occupants up to `cursor`, oldest first.
    pub fn lives_of(&self, slot: SlotId, cursor: Step) -> &[LifeId] {
        self.judge.lives.occupants(slot, cursor)
    }

    /// Every life of the named space that had begun by `cursor`, ended ones included.
    pub fn lives_in(&self, space: &str, cursor: Step) -> impl Iterator<Item = LifeId> {
        let slots = self.find_space(space).map_or(&[][..], |space| self.slots_seen(space, cursor));
        slots.iter().flat_map(move |&slot| self.lives_of(slot, cursor)).copied()
    }

    pub fn occupant(&self, slot: SlotId, cursor: Step) -> Option<LifeId> {
        self.lives_of(slot, cursor).last().copied().filter(|&life| self.lives()[life].ended > cursor)
    }

    /// Whether any slot has had two lives. If none has, there is no need to speak of slots and occupants.
    pub fn has_reuse(&self) -> bool {
        self.judge.lives.has_reuse
    }

    /// Whether any slot has had two lives, or this space declares its slots.
    pub fn speaks_of_slots(&self, space: SpaceId) -> bool {
        // Under rollback, a reference can reach a newcomer in the place of a life that was undone.
        let is_astray =
            |group: &Vec<u32>| self.findings.all[group[0] as usize].kind == FindingKind::WrongOccupant;
        let has_strayed = !self.rewinds().is_empty() && self.findings.groups.iter().any(is_astray);
        self.has_reuse() || has_strayed || self.spaces()[space].declares_slots()
    }

    pub fn has_ended(&self, life: LifeId, cursor: Step) -> bool {
        self.lives()[self.stay(life, cursor)].ended <= cursor
    }

    /// The life that took the slot after `life`, if it had by `cursor`.
    pub fn successor(&self, life: LifeId, cursor: Step) -> Option<LifeId> {
        self.judge.lives.successor(life).filter(|&next| self.lives()[next].began <= cursor)
    }

    pub fn generation(&self, life: LifeId) -> Option<&str> {
        self.judge.lives.generation(life)
    }

    /// The label from its spawn, or else its slot.
    pub fn label(&self, life: LifeId) -> String {
        self.evidence().label(life)
    }

    pub fn life_name(&self, life: LifeId) -> LifeName {
        self.evidence().life_name(life)
    }
}

/// Fields.
impl Recording {
    /// The fields that had been written in a space by `cursor`, in order of first write.
    pub fn field_names(&self, space: SpaceId, cursor: Step) -> impl Iterator<Item = &str> {
        let known = self.spaces()[space].fields.iter().take_while(move |(_, first)| *first <= cursor);
        known.map(|&(name, _)| self.judge.lives.field_names.text(name))
    }

    /// The steps up to `cursor` that wrote this life's field, oldest first.
    pub fn field_writes(
        &self,
        life: LifeId,
        field: &str,
        cursor: Step,
    ) -> impl DoubleEndedIterator<Item = Step> {
        self.evidence().field_writes(life, field, cursor)
    }

    /// How many steps [`Self::field_writes`] gives, in most cases without a look at each.
    pub fn field_write_count(&self, life: LifeId, field: &str, cursor: Step) -> usize {
        let entry = &self.lives()[life];
        let writes = self.field_writes(life, field, cursor);
        let goes_back = !self.judge.lives.stays.is_empty() || !self.rewinds().is_empty();
        if goes_back
            || self.writes.strayed.contains(entry.slot)
            || self.occupant(entry.slot, entry.began) != Some(life)
        {
            return writes.count();
        }
        // While it was alive, every write in its slot was to it.
        let all = up_to(self.evidence().writes_in_slot(life, field), cursor);
        let before = |limit| all.partition_point(|&step| step < limit);
        before(entry.ended) - before(entry.began)
            + writes.rev().take_while(|&step| step > entry.ended).count()
    }

    pub fn field(&self, life: LifeId, field: &str, cursor: Step) -> Option<&str> {
        self.written(self.field_writes(life, field, cursor).next_back()?, field)
    }

    /// The value that the event at `step` gave to `field`.
    pub fn written(&self, step: Step, field: &str) -> Option<&str> {
        self.evidence().written(step, field)
    }
}

/// References and containers.
impl Recording {
    pub fn hold_event(&self, hold: HoldId) -> Hold<'_> {
        match self.event(self.holds()[hold].step) {
            Event::Hold(event) => event,
            _ => unreachable!("a hold's step is its hold event"),
        }
    }

    /// Its label, or else its name.
    pub fn hold_label(&self, hold: HoldId) -> &str {
        self.evidence().hold_label(hold)
    }

    /// An item's label, for a message.
    pub fn item(&self, hold: HoldId) -> Quote {
        self.quote(self.hold_label(hold))
    }

    /// Some of this recording's own text, for a message.
    pub fn quote(&self, text: &str) -> Quote {
        self.glossary.quote(text)
    }

    /// How many references stand for the life at `cursor`.
    pub fn holder_count(&self, life: LifeId, cursor: Step) -> usize {
        let lane = self.lane_of(self.lives()[life].slot);
        let Some(crowd) = lane.and_then(|lane| self.lanes()[lane].crowd.as_deref()) else {
            return self.holders(life, cursor).count();
        };
        let stays: BTreeSet<_> = self.judge.lives.stays.all(life).collect();
        stays.into_iter().map(|stay| crowd.count_at(stay, cursor)).sum()
    }

    pub fn find_container(&self, name: &str) -> Option<ContainerId> {
        self.judge.references.find_container(name)
    }

    /// What is in the named container at `cursor`, oldest first.
    pub fn entries(&self, container: &str, cursor: Step) -> impl DoubleEndedIterator<Item = HoldId> {
        self.find_container(container)
            .into_iter()
            .flat_map(move |id| self.oldest_first(self.containers()[id].entries.at(cursor)))
    }

    pub fn entry_count(&self, container: &str, cursor: Step) -> usize {
        self.find_container(container).map_or(0, |id| self.containers()[id].entries.count_at(cursor))
    }
}

/// State and lists.
impl Recording {
    pub fn state_writes(&self, path: &str) -> &[Step] {
        self.states.writes.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn state(&self, path: &str, cursor: Step) -> Option<&str> {
        match self.event(*up_to(self.state_writes(path), cursor).last()?) {
            Event::State(state) => Some(state.value),
            _ => None,
        }
    }

    /// Each path that starts with `prefix` and has a value at `cursor`, with that value, sorted by path.
    pub fn states_under<'a>(
        &'a self,
        prefix: &str,
        cursor: Step,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let paths = self.states.writes.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        paths
            .take_while(move |(path, _)| path.starts_with(prefix))
            .filter_map(move |(path, _)| Some((path.as_str(), self.state(path, cursor)?)))
    }

    pub fn switch_reads(&self) -> &SwitchReads {
        &self.states.switches
    }

    pub fn watched_paths(&self) -> &[String] {
        &self.states.watched
    }

    /// The lists that had been used by `cursor`.
    pub fn list_names(&self, cursor: Step) -> impl Iterator<Item = &str> {
        let used = self.states.lists.iter().filter(move |(_, list)| list.stays.started_by(cursor) > 0);
        used.map(|(name, _)| name.as_str())
    }

    pub fn list_len(&self, name: &str, cursor: Step) -> usize {
        self.states.lists.get(name).map_or(0, |list| list.stays.count_at(cursor))
    }

    /// The first `most` items of a list, in order.
    pub fn list(&self, name: &str, cursor: Step, most: usize) -> Vec<&str> {
        let Some(list) = self.states.lists.get(name) else { return Vec::new() };
        let item = |(_, step)| match self.event(step) {
            Event::List(change) => Some(change.item),
            _ => None,
        };
        list.stays.least_at(cursor, most).into_iter().filter_map(item).collect()
    }
}

/// Calls and values.
impl Recording {
    pub fn function(&self, frame: FrameId) -> &str {
        self.judge.stack.functions.text(self.frames()[frame].function)
    }

    /// Every function that was called.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.judge.stack.functions.all()
    }

    /// The calls under way at `step`, innermost first.
    pub fn stack(&self, step: Step) -> impl Iterator<Item = FrameId> {
        std::iter::successors(self.about(step).frame, |&frame| self.frames()[frame].parent)
    }

    /// The stack that the event at `step` names, or else its calls under way. Innermost first.
    pub fn callers(&self, step: Step) -> impl Iterator<Item = Caller<'_>> {
        let named = self.context(step).stack;
        let memory = self.execution.memory();
        let mut reached = Some(step);
        let activations =
            self.execution.stack(step).filter(move |_| named.is_none() && self.execution.has_every_line());
        let traced = activations.map(move |call| Caller {
            function: memory.text(memory.objects[call.frame].kind),
            at: std::mem::replace(&mut reached, call.called_at).and_then(|line| self.at(line)),
        });
        let calls = self.stack(step).filter(move |_| named.is_none());
        let caller =
            |frame| Caller { function: self.function(frame), at: self.at(self.frames()[frame].call) };
        self.program.stack(named).chain(calls.map(caller)).chain(traced)
    }

    /// The steps of a call from `from` on, leaving out the insides of the calls it makes.
    pub fn own_steps(&self, frame: FrameId, from: Step) -> impl Iterator<Item = Step> {
        let end = self.frames()[frame].end.min(self.last_step());
        let next = move |&step: &Step| match self.about(step).frame {
            Some(inner) if inner != frame => self.frames()[inner].end.checked_add(1),
            _ => Some(step + 1),
        };
        std::iter::successors(Some(from).filter(|&from| from <= end), move |step| {
            next(step).filter(|&next| next <= end)
        })
    }

    /// The steps before `step` that belong to the same piece of work, newest first: back to the start of the
    /// outermost call, or to where a loop took up this item.
    pub(crate) fn lead_up(&self, step: Step) -> impl Iterator<Item = Step> {
        let start = self.stack(step).last().map_or(step.saturating_sub(1), |frame| self.frames()[frame].call);
        let mut reached_take = false;
        (start..step).rev().take(LEAD_UP as usize).take_while(move |&earlier| {
            !std::mem::replace(&mut reached_take, matches!(self.event(earlier), Event::Take { .. }))
        })
    }

    pub fn find_value(&self, value: &Value<'_>) -> Option<ValueId> {
        self.calls.find_value(value)
    }

    /// The value as it was first recorded.
    pub fn value(&self, id: ValueId) -> Value<'_> {
        let event = self.event(self.values()[id].mentions[0]);
        event.values().iter().find(|value| self.find_value(value) == Some(id)).cloned().unwrap_or_default()
    }
}

impl Recording {
    pub(crate) fn evidence(&self) -> &dyn Evidence {
        self
    }
}

impl Evidence for Recording {
    fn judge(&self) -> &Judge {
        &self.judge
    }

    fn event(&self, step: Step) -> Event<'_> {
        self.event(step)
    }

    fn subject(&self, step: Step) -> Subject {
        let About { life, hold, .. } = self.about(step);
        Subject { life, hold }
    }

    fn at(&self, step: Step) -> Option<&str> {
        self.at(step)
    }

    fn context(&self, step: Step) -> Context<'_> {
        self.context(step)
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn input_line(&self, step: Step) -> u32 {
        self.input_line(step)
    }

    fn tick_at(&self, step: Step) -> i64 {
        self.tick_at(step)
    }

    fn quote(&self, text: &str) -> Quote {
        self.quote(text)
    }

    fn slot_writes(&self, slot: SlotId, field: FieldId) -> &[Step] {
        self.writes.of(slot, field)
    }

    fn uses(&self, hold: HoldId) -> &[Step] {
        &self.past(hold).uses
    }

    fn holders(&self, life: LifeId, cursor: Step) -> Box<dyn Iterator<Item = HoldId> + '_> {
        let lane = self.lane_of(self.lives()[life].slot);
        let stored = lane
            .into_iter()
            .flat_map(move |lane| self.oldest_first(self.lanes()[lane].holds.at(cursor)).rev());
        let is_target = move |target| self.evidence().is_same_life(target, life);
        Box::new(stored.filter(move |&hold| self.holds()[hold].life.is_some_and(is_target)))
    }

    fn decisions(&self, step: Step) -> Vec<Step> {
        let callers: Vec<_> = self.stack(step).collect();
        let entered = callers.first().map_or(0, |&frame| self.frames()[frame].call);
        let on_the_way = |&earlier: &Step| {
            earlier > entered || self.about(earlier).frame.is_some_and(|frame| callers.contains(&frame))
        };
        let branches = self.lead_up(step).filter(|&earlier| matches!(self.event(earlier), Event::Branch(_)));
        let mut steps: Vec<_> = branches.filter(on_the_way).take(MOST_DECISIONS).collect();
        steps.reverse();
        steps
    }

    fn entry_count(&self, container: ContainerId, step: Step) -> usize {
        self.containers()[container].entries.count_at(step)
    }

    fn switch_reads(&self) -> &SwitchReads {
        self.switch_reads()
    }

    fn hides_verdicts(&self) -> bool {
        self.hides_verdicts
    }
}
