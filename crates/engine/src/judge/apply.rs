//! Takes an event: looks up its names, and brings the present state up to date.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tickscope_format::event::{
    Check, Declare, Despawn, End, Event, Follows, Hold, Id, Outcome, Release, Spawn, Use,
};
use tickscope_format::{Error, limits};

use super::declared::SpaceRules;
use super::finding::{Cause, FindingKind};
use super::references::Reference;
use super::state::{Access, Change, EarlierRules, Judge, Subject};
use super::undo::Undo;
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
        self.excuse = None;
        let subject = self.dispatch(event, line);
        if let Some(life) = subject.life {
            let is_despawn = matches!(event, Event::Despawn(_));
            for (name, _) in event.writes() {
                self.written.push(self.lives.write(life, name, is_despawn, self.step, &mut self.journal));
            }
            if matches!(event, Event::Spawn(spawn) if spawn.resumes) && !self.written.is_empty() {
                self.judge_resumed_fields(life);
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
            Event::Tick(number) => self.tick(*number),
            Event::Rewind { to } => self.rewind(*to, line),
            Event::Call { function, .. } => self.stack.enter(function, self.step),
            Event::Return { function, .. } => {
                self.counts.stray_returns += u32::from(self.stack.leave(*function).is_none());
            }
            Event::Declare(declare) => self.declare(declare, line),
            Event::Header(_) if !self.lives.lives.is_empty() => self.later_headers.add(line),
            Event::Header(header) => self.only_dead_uses |= header.only_dead_uses,
            _ => {}
        }
    }

    fn tick(&mut self, number: Option<i64>) {
        let began = self.now.step;
        let is_new = self.now.advance(self.step, number);
        if is_new {
            self.changes.push(Change::Ticked);
        }
        self.judge_ages();
        if self.watched.is_in_use {
            if is_new {
                self.judge_turns(began);
            }
            self.judge_deadlines();
            self.findings.sort_by_key(|finding| finding.kind as u8);
        }
        self.journal.mark(self.step, self.now, self.lives.lives.len());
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

    fn declare(&mut self, declare: &Declare<'_>, line: u32) {
        if let Some((rule, _)) = declare.unknown.first() {
            self.unknown_rules.add(line);
            self.first_unknown_rule.get_or_insert_with(|| (*rule).to_owned());
        }
        if let Some(name) = declare.container {
            let id = self.references.container(name);
            let earlier = self.references.containers[id].rules;
            if earlier.after(declare) != earlier {
                self.earlier_rules.push((self.step, EarlierRules::Container(id, earlier)));
                self.set_container_rules(id, earlier.after(declare));
            }
        }
        let has_rule = SpaceRules::default().after(declare) != SpaceRules::default();
        let has_flag = declare.pooled.or(declare.hold_live).or(declare.touches).is_some();
        if has_rule || has_flag || declare.capacity.is_some() || declare.prefix.is_some() {
            let id = self.lives.space(declare.space.unwrap_or_default());
            let earlier = self.lives.spaces[id].rules;
            if earlier.after(declare) != earlier {
                self.earlier_rules.push((self.step, EarlierRules::Space(id, earlier)));
                self.set_space_rules(id, earlier.after(declare));
            }
            let space = &mut self.lives.spaces[id];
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
        if spawn.resumes
            && let Some(previous) = self.lives.resumable(space, spawn.id, self.step)
        {
            return self.resume(previous, spawn.replaces);
        }
        let (life, displaced) = self.lives.spawn(space, spawn.id, self.step);
        self.displace(displaced, spawn.replaces);
        self.begin_life(life, Undo::Began(life));
        life
    }

    fn resume(&mut self, previous: LifeId, replaces: bool) -> LifeId {
        if !self.lives.has_ended(previous) {
            return previous;
        }
        self.displace(self.lives.slots[self.lives.lives[previous].slot].occupant, replaces);
        let stay = self.lives.go_on(previous, true, self.step);
        self.begin_life(stay, Undo::Resumed(previous));
        stay
    }

    fn displace(&mut self, occupant: Option<LifeId>, is_meant: bool) {
        if let Some(occupant) = occupant {
            if !is_meant {
                self.judge_collision(occupant);
            }
            self.end_life(occupant);
        }
    }

    fn judge_resumed_fields(&mut self, life: LifeId) {
        let lost = self.lives.keep_fields(life, &self.written, &mut self.journal);
        let collides = self.findings.iter().any(|finding| finding.kind == FindingKind::IdCollision);
        if let Some(field) = lost.filter(|_| !collides) {
            self.flag_for(FindingKind::LostField, None, Some(life), Cause::Field(field));
        }
    }

    fn despawn(&mut self, despawn: &Despawn<'_>) -> Subject {
        let hold = despawn.via.and_then(|name| self.known_reference(name));
        let space = self.space_of(despawn.space, hold);
        if despawn.all {
            self.despawn_all(despawn, space);
            return Subject::default();
        }
        let &Despawn { outcome, pending, checked, .. } = despawn;
        let life = self.aimed_at(space, hold, despawn.id, outcome);
        self.access(&Access {
            space,
            hold,
            life,
            outcome,
            get: &[],
            despawns: true,
            pending,
            checked,
            tested: false,
        });
        match life.filter(|&life| outcome == Outcome::Ok && !self.lives.has_ended(life)) {
            Some(life) if !pending => {
                self.end_life(life);
                self.counts.despawns -= u32::from(despawn.end == End::Collected);
            }
            Some(life) if !self.requests.contains_key(&life) => {
                self.requests.insert(life, self.step);
                self.journal.add(Undo::Requested(life));
            }
            _ => {}
        }
        Subject { life, hold }
    }

    fn despawn_all(&mut self, despawn: &Despawn<'_>, space: SpaceId) {
        if despawn.outcome == Outcome::Failed {
            self.flag(FindingKind::FailedUse, None, None);
        } else if despawn.ends() {
            for life in self.lives.take_unended(space) {
                self.prove(life);
                self.end_life(life);
            }
        }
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
            label: hold
                .label
                .filter(|label| !label.is_empty())
                .map_or(0, |label| FxBuildHasher.hash_one(label) as u32),
            follows: copied
                .filter(|_| hold.follows == Follows::Life)
                .map_or(hold.follows, |copied| copied.follows),
            used: false,
            skipped: false,
            reported: 0,
        };
        let owner = owner.map(|owner| self.lives.stays.first(owner));
        let id = self.references.add(reference, owner, hold.due, self.now.age);
        self.journal.add(Undo::Stored(id, earlier));
        if let Some(source) = source {
            self.references.set_source(id, source);
        }
        self.counts.references += u32::from(life.is_some());
        self.changes.push(Change::Stored(id));
        self.set_alarm(container);
        if self.watched.is_in_use {
            self.judge_hold(id);
        }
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
        let &Use { outcome, checked, tested, .. } = used;
        let life = self.aimed_at(space, hold, used.id, outcome);
        self.access(&Access {
            space,
            hold,
            life,
            outcome,
            get: &used.get,
            despawns: false,
            pending: false,
            checked,
            tested,
        });
        Subject { life, hold }
    }

    /// The life that a use or a despawn reached, or else was meant for.
    #[inline]
    fn aimed_at(
        &mut self,
        space: SpaceId,
        hold: Option<HoldId>,
        id: Option<Id<'_>>,
        outcome: Outcome,
    ) -> Option<LifeId> {
        match outcome {
            Outcome::Ok => self.reached(space, hold, id),
            _ => hold.and_then(|hold| self.meant_life(hold)).or_else(|| self.named(space, id)),
        }
    }

    /// Judges a use or a despawn, then notes it on the reference it came through.
    fn access(&mut self, access: &Access<'_>) {
        self.judge_access(access);
        self.counts.uses +=
            u32::from(!access.despawns || access.hold.is_some() || access.outcome != Outcome::Ok);
        if access.outcome == Outcome::Skipped {
            self.count_skip(access);
            let is_unseen = |life| self.lives.lives[life].began == NEVER;
            if let Some(hold) = access.hold.filter(|_| !access.despawns && access.life.is_some_and(is_unseen))
            {
                self.note_early_skip(hold);
            }
        }
        if let Some(hold) = access.hold {
            self.counts.followed += 1;
            self.changes.push(Change::Followed(hold));
            let reference = &mut self.references.all[hold];
            if !std::mem::replace(&mut reference.used, true) {
                self.journal.add(Undo::FirstUse(hold));
            }
            if access.outcome == Outcome::Ok && reference.first_success == NEVER {
                reference.first_success = self.step;
                self.journal.add(Undo::FirstSuccess(hold));
            }
            if self.watched.is_in_use {
                self.note_turn(hold);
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
            self.journal.add(Undo::Released(hold));
            if self.watched.is_in_use {
                self.unwatch(hold);
                if let Some(turn) = self.watched.turns.remove(&hold) {
                    self.journal.add(Undo::Turn(hold, turn));
                }
            }
            self.judge_release(hold);
        }
    }

    fn release_owned(&mut self, owner: LifeId, container: Option<ContainerId>) {
        for hold in self.references.take_owned(self.lives.stays.first(owner), container) {
            self.release_one(hold);
        }
    }

    fn begin_life(&mut self, life: LifeId, undo: Undo) {
        self.changes.push(Change::Began(life));
        self.journal.add(undo);
        if self.watched.is_in_use {
            self.watch_holders(life);
        }
    }

    fn end_life(&mut self, life: LifeId) {
        self.counts.despawns += 1;
        self.lives.end(life, self.step);
        self.changes.push(Change::Ended(life));
        self.journal.add(Undo::Ended(life));
        self.release_owned(life, None);
        if self.watched.is_in_use {
            self.watch_holders(life);
        }
    }

    /// The life that a successful use or a despawn arrives at, which proves that it exists.
    fn reached(&mut self, space: SpaceId, hold: Option<HoldId>, id: Option<Id<'_>>) -> Option<LifeId> {
        // An object keeps its number, so an id that fits it says nothing of who has that number now.
        let object = hold.filter(|&hold| self.references.all[hold].follows == Follows::Object);
        let own = object.and_then(|hold| self.meant_life(hold));
        let own = own.filter(|&life| id.is_none_or(|id| self.lives.fits(life, space, id)));
        let life = own.or_else(|| self.named(space, id)).or_else(|| self.reach(space, hold?))?;
        self.prove(life);
        Some(life)
    }

    fn prove(&mut self, life: LifeId) {
        if self.lives.prove(life, self.step) {
            self.begin_life(life, Undo::Began(life));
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
