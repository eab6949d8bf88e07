//! Takes an event: looks up its names, and brings the present state up to date.

use tickscope_format::event::{Check, Declare, Despawn, Event, Hold, Id, Outcome, Release, Spawn, Use};
use tickscope_format::{Error, limits};

use super::finding::FindingKind;
use super::references::Reference;
use super::rules::Access;
use super::state::{Change, Judge, Subject};
use crate::table::{ContainerId, HoldId, LifeId, NEVER, SpaceId};

impl Judge {
    /// Judges the next event, read from input line `line`. See `changes`, `findings` and `written` afterwards.
    pub fn apply(&mut self, event: &Event<'_>, line: u32) -> Result<Subject, Error> {
        if let Event::Call { .. } = event {
            limits::CALL_DEPTH.check(self.stack.calls.len() as u64 + 1, line)?;
        }
        self.changes.clear();
        self.findings.clear();
        self.written.clear();
        let subject = self.dispatch(event, line);
        if let Some(life) = subject.life {
            let is_despawn = matches!(event, Event::Despawn(_));
            for (name, _) in event.writes() {
                self.written.push(self.lives.write(life, name, is_despawn, self.step));
            }
        }
        self.step += 1;
        Ok(subject)
    }

    fn dispatch(&mut self, event: &Event<'_>, line: u32) -> Subject {
        let of_life = |life| Subject { life, hold: None };
        match event {
            Event::Spawn(spawn) => of_life(Some(self.spawn(spawn))),
            Event::Despawn(despawn) => self.despawn(despawn),
            Event::Use(used) => self.follow(used),
            Event::Hold(hold) => self.with_life(|judge| Some(judge.store(hold, line))),
            Event::Take { name } => self.with_life(|judge| judge.known_reference(name)),
            Event::Release(release) => self.with_life(|judge| judge.release(release)),
            Event::Branch(branch) => of_life(self.mentioned(branch.space, branch.id)),
            Event::Check(check) => of_life(self.check(check)),
            _ => {
                self.apply_impersonal(event, line);
                Subject::default()
            }
        }
    }

    /// The events that are about no life and no reference.
    fn apply_impersonal(&mut self, event: &Event<'_>, line: u32) {
        match event {
            Event::Tick(number) => {
                if self.now.advance(self.step, *number) {
                    self.changes.push(Change::Ticked);
                }
                self.judge_ages();
            }
            Event::Call { function, .. } => self.stack.enter(function, self.step),
            Event::Return { function, .. } => {
                self.counts.stray_returns += u32::from(self.stack.leave(*function).is_none());
            }
            Event::Declare(declare) => self.declare(declare),
            Event::Header(_) if !self.lives.lives.is_empty() => self.later_headers.add(line),
            _ => {}
        }
    }

    fn check(&mut self, check: &Check<'_>) -> Option<LifeId> {
        let life = self.mentioned(check.space, check.ids.first().copied());
        self.counts.checks += 1;
        if !check.ok {
            self.flag(FindingKind::FailedCheck, None, life);
        }
        life
    }

    /// Pairs the reference that `find` gives with the life it is bound to.
    fn with_life(&mut self, find: impl FnOnce(&mut Self) -> Option<HoldId>) -> Subject {
        let hold = find(self);
        Subject { hold, life: hold.and_then(|hold| self.references.all[hold].life) }
    }

    fn declare(&mut self, declare: &Declare<'_>) {
        if let Some(name) = declare.container {
            let id = self.references.container(name);
            let container = &mut self.references.containers[id];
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
    }

    fn spawn(&mut self, spawn: &Spawn<'_>) -> LifeId {
        let space = self.space_of(spawn.space, None);
        let (life, displaced) = self.lives.spawn(space, spawn.id, self.step);
        if let Some(displaced) = displaced {
            self.judge_collision(displaced);
            self.end_life(displaced);
        }
        self.changes.push(Change::Began(life));
        life
    }

    fn despawn(&mut self, despawn: &Despawn<'_>) -> Subject {
        let hold = despawn.via.and_then(|name| self.known_reference(name));
        let space = self.space_of(despawn.space, hold);
        if despawn.all {
            for life in self.lives.take_unended(space) {
                self.prove(life);
                self.end_life(life);
            }
            return Subject::default();
        }
        let life = self.reached(space, hold, despawn.id);
        self.access(&Access { space, hold, life, outcome: Outcome::Ok, get: &[], despawns: true });
        if let Some(life) = life.filter(|&life| !self.lives.has_ended(life)) {
            self.end_life(life);
        }
        Subject { life, hold }
    }

    fn store(&mut self, hold: &Hold<'_>, line: u32) -> HoldId {
        let source = hold.from.and_then(|name| self.known_reference(name));
        let (name, earlier) = self.references.name(hold.name);
        let space = self.space_of(hold.space, source.or(earlier));
        if source.is_none() && earlier.is_some() {
            self.note_inherited_space(hold, space, line);
        }
        let copied = source.map(|source| self.references.all[source].clone());
        let life = match &copied {
            Some(copied) => copied.life,
            None => self.named(space, hold.id),
        };
        let owner = self.named(space, hold.owner);
        if let Some(earlier) = earlier {
            self.release_one(earlier);
        }
        let container = self.references.container(hold.container.unwrap_or_default());
        let reference = Reference {
            step: self.step,
            released: NEVER,
            space: copied.as_ref().map_or(space, |copied| copied.space),
            name,
            life,
            owner,
            container,
            first_success: NEVER,
            follows_slot: hold.follows_slot || copied.is_some_and(|copied| copied.follows_slot),
            used: false,
            skipped: false,
            reported_twice: false,
        };
        let id = self.references.add(reference, self.now.age);
        if let Some(source) = source {
            self.references.set_source(id, source);
        }
        self.counts.references += u32::from(life.is_some());
        self.changes.push(Change::Stored(id));
        self.set_alarm(container);
        id
    }

    /// A name that is held again keeps its space, which is easily taken for a return to the default one.
    fn note_inherited_space(&mut self, hold: &Hold<'_>, space: SpaceId, line: u32) {
        let space = &self.lives.spaces[space].name;
        if hold.space.is_none() && !space.is_empty() && hold.id.or(hold.owner).is_some() {
            self.inherited_spaces.add(line);
            self.first_inherited_space.get_or_insert_with(|| (hold.name.to_owned(), space.clone()));
        }
    }

    fn follow(&mut self, used: &Use<'_>) -> Subject {
        let hold = used.name.and_then(|name| self.known_reference(name));
        let space = self.space_of(used.space, hold);
        let life = match used.outcome {
            Outcome::Ok => self.reached(space, hold, used.id),
            _ => hold.and_then(|hold| self.meant_life(hold)).or_else(|| self.named(space, used.id)),
        };
        self.access(&Access { space, hold, life, outcome: used.outcome, get: &used.get, despawns: false });
        Subject { life, hold }
    }

    /// Judges a use or a despawn, then notes it on the reference it came through.
    fn access(&mut self, access: &Access<'_>) {
        self.judge_access(access);
        self.counts.uses += u32::from(!access.despawns || access.hold.is_some());
        if access.outcome == Outcome::Skipped {
            self.count_skip(access);
        }
        if let Some(hold) = access.hold {
            self.counts.followed += 1;
            self.changes.push(Change::Followed(hold));
            let reference = &mut self.references.all[hold];
            reference.used = true;
            if access.outcome == Outcome::Ok {
                reference.first_success = reference.first_success.min(self.step);
            }
        }
    }

    fn count_skip(&mut self, access: &Access<'_>) {
        self.counts.skipped_uses += 1;
        let skipped = match (access.hold, access.life) {
            (Some(hold), _) => &mut self.references.all[hold].skipped,
            (None, Some(life)) => &mut self.lives.lives[life].skipped,
            (None, None) => return,
        };
        self.counts.skipped_items += u32::from(!*skipped);
        *skipped = true;
    }

    fn release(&mut self, release: &Release<'_>) -> Option<HoldId> {
        if let Some(name) = release.name {
            let hold = self.known_reference(name)?;
            self.release_one(hold);
            return Some(hold);
        }
        let container = self.references.find_container(release.container?)?;
        match self.mentioned(release.space, release.owner) {
            Some(owner) => self.release_owned(owner, Some(container)),
            None => {
                while let Some(&(hold, _)) = self.references.containers[container].entries.front() {
                    self.release_one(hold);
                }
            }
        }
        None
    }

    fn release_one(&mut self, hold: HoldId) {
        if self.references.all[hold].released == NEVER {
            self.references.release(hold, self.step);
            self.changes.push(Change::Released(hold));
            self.judge_release(hold);
        }
    }

    fn release_owned(&mut self, owner: LifeId, container: Option<ContainerId>) {
        for hold in self.references.take_owned(owner, container) {
            self.release_one(hold);
        }
    }

    fn end_life(&mut self, life: LifeId) {
        self.counts.despawns += 1;
        self.lives.end(life, self.step);
        self.changes.push(Change::Ended(life));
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

    fn prove(&mut self, life: LifeId) {
        if self.lives.prove(life, self.step) {
            self.changes.push(Change::Began(life));
        }
    }

    fn named(&mut self, space: SpaceId, id: Option<Id<'_>>) -> Option<LifeId> {
        Some(self.lives.named(space, id?, self.step))
    }

    fn mentioned(&mut self, space: Option<&str>, id: Option<Id<'_>>) -> Option<LifeId> {
        let space = id.map(|_| self.space_of(space, None))?;
        self.named(space, id)
    }

    fn known_reference(&mut self, name: &str) -> Option<HoldId> {
        let hold = self.references.named(name);
        self.counts.unknown_references += u32::from(hold.is_none());
        hold
    }

    fn space_of(&mut self, name: Option<&str>, hold: Option<HoldId>) -> SpaceId {
        match (name, hold) {
            (None, Some(hold)) => self.references.all[hold].space,
            _ => self.lives.space(name.unwrap_or_default()),
        }
    }
}
