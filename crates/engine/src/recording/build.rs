//! Appends an event: looks up its names and updates every index.

use smallvec::SmallVec;
use tickscope_format::event::{Declare, Despawn, Event, Hold, Id, Outcome, Release, Spawn, Use};
use tickscope_format::{Error, limits};

use super::Recording;
use super::findings::{Finding, FindingKind};
use super::holds::{Held, LaneOf};
use super::judge::Access;
use super::store::About;
use super::table::{ContainerId, HoldId, LaneId, LifeId, NEVER, SpaceId, Step};

impl Recording {
    /// Appends `event`, made at source place `place` and read from input line `line`.
    pub fn push(&mut self, event: &Event<'_>, place: Option<&str>, line: u32) -> Result<(), Error> {
        self.push_unsettled(event, place, line)?;
        self.settle();
        Ok(())
    }

    /// Brings the indexes of lives, field writes and lanes up to date. Each entry goes to a far place in memory,
    /// and many in a row take much less time than as many one by one, since their cache misses overlap.
    pub(super) fn settle(&mut self) {
        self.lives.settle();
        self.holds.settle();
    }

    /// As [`Self::push`], for a caller that will [`Self::settle`] before any query.
    pub(super) fn push_unsettled(
        &mut self,
        event: &Event<'_>,
        place: Option<&str>,
        line: u32,
    ) -> Result<(), Error> {
        limits::EVENTS.check(self.store.len() as u64 + 1, line)?;
        if !self.store.has_room() {
            return Err(limits::TRACE_BYTES.error(line));
        }
        if let Event::Call { .. } = event {
            limits::CALL_DEPTH.check(self.calls.depth() as u64 + 1, line)?;
        }
        let step = self.next_step();
        for value in event.values() {
            self.calls.mention(value, step);
        }
        let about = self.index(event, step);
        if let (Some(life), fields @ [_, ..]) = (about.life, event.writes()) {
            self.lives.write(life, fields, step);
        }
        self.store.push(event, place, line, about);
        self.file_faults(event);
        Ok(())
    }

    pub(super) fn next_step(&self) -> Step {
        self.store.len() as Step
    }

    fn index(&mut self, event: &Event<'_>, step: Step) -> About {
        let mut about = About { frame: self.calls.current(), ..About::default() };
        match event {
            Event::Header(_) | Event::Value(_) => {}
            Event::Declare(declare) => self.declare(declare),
            Event::Tick(number) => {
                self.clock.advance(step, *number);
                self.judge_ages();
            }
            Event::Spawn(spawn) => about.life = Some(self.spawn(spawn)),
            Event::Despawn(despawn) => (about.hold, about.life) = self.despawn(despawn),
            Event::Hold(hold) => {
                (about.hold, about.life) = self.with_life(|this| Some(this.store_reference(hold)))
            }
            Event::Take { name } => (about.hold, about.life) = self.with_life(|this| this.take(name)),
            Event::Use(used) => (about.hold, about.life) = self.follow(used),
            Event::Release(release) => {
                (about.hold, about.life) = self.with_life(|this| this.release(release))
            }
            Event::Check(check) => {
                about.life = self.mentioned(check.space, check.ids.first().copied());
                self.counts.checks += 1;
                if !check.ok {
                    self.flag(FindingKind::FailedCheck, None, about.life);
                }
            }
            Event::Call { function, .. } => about.frame = Some(self.calls.enter(function, step)),
            Event::Return { function, .. } => match self.calls.leave(*function, step) {
                Some(frame) => about.frame = Some(frame),
                None => self.counts.stray_returns += 1,
            },
            Event::State(state) if state.write => self.states.write(state.path, step),
            Event::State(state) if state.is_switch() => self.states.switches.add(state.path, step),
            Event::State(_) => {}
            Event::List(change) => self.states.change_list(change, step),
            Event::Branch(branch) => about.life = self.mentioned(branch.space, branch.id),
            Event::Command { line, .. } => self.script.start(*line, step),
            Event::Refused { line, expected, .. } => {
                self.script.refusals.push(step);
                if !expected {
                    self.script.fail(*line, step);
                }
            }
            Event::Expect { line, ok, .. } => {
                self.script.start(*line, step);
                self.script.expectations.push(step);
                if !ok {
                    self.script.fail(*line, step);
                }
            }
            Event::Log { .. } => self.logs.push(step),
        }
        about
    }

    /// Pairs the reference that `find` gives with the life it is bound to.
    fn with_life(
        &mut self,
        find: impl FnOnce(&mut Self) -> Option<HoldId>,
    ) -> (Option<HoldId>, Option<LifeId>) {
        let hold = find(self);
        (hold, hold.and_then(|hold| self.holds.holds[hold].life))
    }

    fn declare(&mut self, declare: &Declare<'_>) {
        if let Some(name) = declare.container {
            let id = self.holds.container(name);
            let container = &mut self.holds.containers[id];
            container.once = declare.once.unwrap_or(container.once);
            container.deliver = declare.deliver.unwrap_or(container.deliver);
            container.max_age = declare.max_age.or(container.max_age);
            self.set_alarm(id);
        }
        if declare.pooled.is_some() || declare.capacity.is_some() || declare.prefix.is_some() {
            let id = self.lives.space(declare.space.unwrap_or_default());
            let space = &mut self.lives.spaces[id];
            space.pooled = declare.pooled.unwrap_or(space.pooled);
            // Listing empty slots is of no use past this, and a table of billions of rows cannot be drawn.
            let listable = |&capacity: &u32| u64::from(capacity) <= limits::SLOTS.most;
            space.capacity = declare.capacity.filter(listable).or(space.capacity);
            if let Some(prefix) = declare.prefix {
                prefix.clone_into(&mut space.prefix);
            }
        }
        if let Some(path) = declare.watch {
            self.states.watch(path);
        }
    }

    fn spawn(&mut self, spawn: &Spawn<'_>) -> LifeId {
        let space = self.space_of(spawn.space, None);
        let (life, displaced) = self.lives.spawn(space, spawn.id, self.next_step());
        if let Some(displaced) = displaced {
            self.flag(FindingKind::IdCollision, None, Some(displaced));
            self.end_life(displaced);
        }
        self.lane_of_life(life);
        life
    }

    fn despawn(&mut self, despawn: &Despawn<'_>) -> (Option<HoldId>, Option<LifeId>) {
        let hold = despawn.via.and_then(|name| self.known_reference(name));
        let space = self.space_of(despawn.space, hold);
        if despawn.all {
            for life in self.lives.take_unended(space) {
                self.prove(life);
                self.end_life(life);
            }
            return (None, None);
        }
        let life = self.reached(space, hold, despawn.id);
        self.access(Access { space, hold, life, outcome: Outcome::Ok, get: &[], despawns: true });
        if let Some(life) = life.filter(|&life| !self.lives.has_ended(life)) {
            self.end_life(life);
        }
        (hold, life)
    }

    fn store_reference(&mut self, hold: &Hold<'_>) -> HoldId {
        let step = self.next_step();
        let source = hold.from.and_then(|name| self.known_reference(name));
        let (name, earlier) = self.holds.name(hold.name);
        let space = self.space_of(hold.space, source.or(earlier));
        let copied = source.map(|source| &self.holds.holds[source]);
        let follows_slot = hold.follows_slot || copied.is_some_and(|held| held.follows_slot);
        let original = copied.and_then(|held| held.original).or(source);
        let (held_in, life) = match copied {
            Some(held) => (held.space, held.life),
            None => (space, hold.id.map(|id| self.lives.named(space, id, step))),
        };
        let owner = hold.owner.map(|id| self.lives.named(space, id, step));
        if let Some(earlier) = earlier {
            self.release_one(earlier);
        }
        let container = self.holds.container(hold.container.unwrap_or_default());
        let lane = match life.or(owner) {
            Some(life) => self.lane_of_life(life),
            None => self.lane_of_container(container),
        };
        self.counts.references += u32::from(life.is_some());
        let held = Held {
            step,
            released: NEVER,
            space: held_in,
            life,
            owner,
            follows_slot,
            source,
            original,
            container,
            lane,
            value: hold.value.as_ref().and_then(|value| self.calls.find_value(value)),
            uses: SmallVec::new(),
            first_success: NEVER,
            finding: None,
            reported_twice: false,
            container_ticket: 0,
            lane_ticket: 0,
        };
        let id = self.holds.add(name, held);
        self.set_alarm(container);
        id
    }

    fn take(&mut self, name: &str) -> Option<HoldId> {
        let hold = self.known_reference(name)?;
        if let Some(value) = self.holds.holds[hold].value {
            self.calls.mention_again(value, self.next_step());
        }
        Some(hold)
    }

    fn follow(&mut self, used: &Use<'_>) -> (Option<HoldId>, Option<LifeId>) {
        let hold = used.name.and_then(|name| self.known_reference(name));
        let space = self.space_of(used.space, hold);
        let life = match used.outcome {
            Outcome::Ok => self.reached(space, hold, used.id),
            _ => hold.and_then(|hold| self.meant_life(hold)).or_else(|| self.named(space, used.id)),
        };
        self.access(Access { space, hold, life, outcome: used.outcome, get: &used.get, despawns: false });
        (hold, life)
    }

    /// Judges a use or a despawn, then notes it on the reference it came through.
    fn access(&mut self, access: Access<'_>) {
        let step = self.next_step();
        self.judge_access(&access);
        self.counts.uses += u32::from(!access.despawns || access.hold.is_some());
        self.counts.skipped_uses += u32::from(access.outcome == Outcome::Skipped);
        if let Some(hold) = access.hold {
            self.counts.followed += 1;
            let held = &mut self.holds.holds[hold];
            held.uses.push(step);
            if access.outcome == Outcome::Ok {
                held.first_success = held.first_success.min(step);
            }
        }
    }

    fn release(&mut self, release: &Release<'_>) -> Option<HoldId> {
        if let Some(name) = release.name {
            let hold = self.known_reference(name)?;
            self.release_one(hold);
            return Some(hold);
        }
        let container = self.holds.find_container(release.container?)?;
        match self.mentioned(release.space, release.owner) {
            Some(owner) => self.release_owned(owner, Some(container)),
            None => {
                while let Some(hold) = self.holds.containers[container].entries.oldest_open() {
                    self.release_one(hold);
                }
            }
        }
        None
    }

    fn release_one(&mut self, hold: HoldId) {
        if self.holds.release(hold, self.next_step()) {
            self.judge_release(hold);
        }
    }

    fn release_owned(&mut self, owner: LifeId, container: Option<ContainerId>) {
        for hold in self.holds.take_owned(owner, container) {
            self.release_one(hold);
        }
    }

    fn end_life(&mut self, life: LifeId) {
        self.counts.despawns += 1;
        self.lives.end(life, self.next_step());
        self.release_owned(life, None);
    }

    /// The life that a successful use or a despawn arrives at, which proves that it exists.
    fn reached(&mut self, space: SpaceId, hold: Option<HoldId>, id: Option<Id<'_>>) -> Option<LifeId> {
        let life = self.named(space, id).or_else(|| {
            let meant = self.meant_life(hold?)?;
            Some(self.lives.occupant_in(space, meant).unwrap_or(meant))
        })?;
        self.prove(life);
        Some(life)
    }

    /// The life that a reference stands for now.
    pub(super) fn meant_life(&self, hold: HoldId) -> Option<LifeId> {
        let held = &self.holds.holds[hold];
        held.life.map(|life| if held.follows_slot { self.lives.last_in_slot_of(life) } else { life })
    }

    fn prove(&mut self, life: LifeId) {
        self.lives.prove(life, self.next_step());
        self.lane_of_life(life);
    }

    fn named(&mut self, space: SpaceId, id: Option<Id<'_>>) -> Option<LifeId> {
        Some(self.lives.named(space, id?, self.next_step()))
    }

    fn mentioned(&mut self, space: Option<&str>, id: Option<Id<'_>>) -> Option<LifeId> {
        let space = id.map(|_| self.space_of(space, None))?;
        self.named(space, id)
    }

    fn known_reference(&mut self, name: &str) -> Option<HoldId> {
        let hold = self.holds.named(name);
        self.counts.unknown_references += u32::from(hold.is_none());
        hold
    }

    fn space_of(&mut self, name: Option<&str>, hold: Option<HoldId>) -> SpaceId {
        match (name, hold) {
            (None, Some(hold)) => self.holds.holds[hold].space,
            _ => self.lives.space(name.unwrap_or_default()),
        }
    }

    fn lane_of_life(&mut self, life: LifeId) -> LaneId {
        let (slot, step) = (self.lives.lives[life].slot, self.next_step());
        *self.lives.slots[slot].lane.get_or_insert_with(|| self.holds.add_lane(LaneOf::Slot(slot), step))
    }

    fn lane_of_container(&mut self, container: ContainerId) -> LaneId {
        self.holds.containers[container].lane.unwrap_or_else(|| {
            let lane = self.holds.add_lane(LaneOf::Container(container), self.next_step());
            self.holds.containers[container].lane = Some(lane);
            lane
        })
    }

    /// Files the findings of the event just stored, now that its place is known.
    fn file_faults(&mut self, event: &Event<'_>) {
        for finding in self.flagged.drain(..) {
            let rule = match (event, finding) {
                (Event::Check(check), _) => check.name,
                (
                    _,
                    Finding {
                        kind: FindingKind::LostEntry | FindingKind::NotDrained, hold: Some(hold), ..
                    },
                ) => &self.holds.containers[self.holds.holds[hold].container].name,
                _ => "",
            };
            self.findings.add(finding, self.store.place_symbol(finding.step), rule);
        }
    }
}
