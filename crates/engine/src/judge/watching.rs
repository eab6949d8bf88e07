//! The rules that are about an entry's whole stay: its turns, its twins, and how long its target is missing.

use tickscope_format::event::Follows;

use super::declared::{ContainerRules, SpaceRules};
use super::finding::{Cause, FindingKind};
use super::state::Judge;
use super::undo::Undo;
use super::watch::GRACE_TICKS;
use crate::table::{ContainerId, HoldId, LifeId, NEVER, RowId, SlotId, SpaceId, Step};

/// Keeping track.
impl Judge {
    pub(super) fn set_container_rules(&mut self, id: ContainerId, rules: ContainerRules) {
        let container = &mut self.references.containers[id];
        let earlier = std::mem::replace(&mut container.rules, rules);
        if rules.every_tick && !earlier.every_tick {
            container.turns_from = self.step;
        }
        if rules.of_watching() != earlier.of_watching() {
            self.watch_entries(id);
        }
        self.set_alarm(id);
    }

    pub(super) fn set_space_rules(&mut self, id: SpaceId, rules: SpaceRules) {
        let earlier = std::mem::replace(&mut self.lives.spaces[id].rules, rules);
        self.watched.is_in_use |= rules.hold_live;
        if rules.max_dead != earlier.max_dead {
            let containers: Vec<_> = self.references.containers.iter().map(|(id, _)| id).collect();
            containers.into_iter().for_each(|container| self.watch_entries(container));
            self.watched.is_in_use = true;
        }
    }

    fn watch_entries(&mut self, id: ContainerId) {
        self.watched.is_in_use = true;
        for place in 0..self.references.containers[id].entries.len() {
            self.watch(self.references.containers[id].entries[place].0);
        }
    }

    /// Files the reference under each rule that applies to it as things stand.
    pub(super) fn watch(&mut self, hold: HoldId) {
        let reference = &self.references.all[hold];
        let rules = self.references.containers[reference.container].rules;
        let is_stored = reference.released == NEVER;
        if is_stored && rules.every_tick && !reference.is_reported(FindingKind::MissedTurn) {
            self.watched.takers.insert(hold);
        }
        if is_stored
            && rules.unique
            && let Some(key) = self.label_key(hold)
        {
            self.watched.labels.insert((key, hold));
        }
        if let Some(life) = reference.life
            && (self.dead_limit(hold).is_some() || self.watched.early.contains_key(&hold))
        {
            self.watched.targets.insert((self.lives.stays.first(life), hold));
            let deadlines = [self.dead_deadline(hold), self.early_deadline(hold)];
            self.watched.deadlines.extend(deadlines.into_iter().flatten().map(|age| (age, hold)));
        }
    }

    /// For an entry that has left its container.
    pub(super) fn unwatch(&mut self, hold: HoldId) {
        self.watched.takers.remove(&hold);
        if let Some(key) = self.label_key(hold) {
            self.watched.labels.remove(&(key, hold));
        }
        if let Some(life) = self.references.all[hold].life.filter(|_| !self.watched.early.contains_key(&hold))
        {
            self.watched.targets.remove(&(self.lives.stays.first(life), hold));
        }
    }

    /// For a life that has just begun or ended.
    pub(super) fn watch_holders(&mut self, life: LifeId) {
        let first = self.lives.stays.first(life);
        let from = self.watched.targets.range((first, HoldId::from_index(0))..);
        let holders: Vec<_> =
            from.take_while(|(target, _)| *target == first).map(|&(_, hold)| hold).collect();
        holders.into_iter().for_each(|hold| self.watch(hold));
    }

    pub(super) fn note_turn(&mut self, hold: HoldId) {
        if self.watched.takers.contains(&hold) {
            let earlier = self.watched.turns.insert(hold, self.step);
            self.journal.add(Undo::Turn(hold, earlier.unwrap_or(NEVER)));
        }
    }

    /// For a reference that is skipped while its target has not been seen.
    pub(super) fn note_early_skip(&mut self, hold: HoldId) {
        let is_reported = self.references.all[hold].is_reported(FindingKind::UseBeforeSpawn);
        if !self.only_dead_uses && !is_reported && !self.watched.early.contains_key(&hold) {
            self.watched.is_in_use = true;
            self.watched.early.insert(hold, self.step);
            self.journal.add(Undo::Early(hold, NEVER));
            self.watch(hold);
        }
    }

    fn label_key(&self, hold: HoldId) -> Option<(ContainerId, SlotId, u32)> {
        let reference = &self.references.all[hold];
        Some((reference.container, self.lives.lives[reference.life?].slot, reference.label))
    }

    /// For how many ticks a stored entry's target may be dead, and the finding after that.
    fn dead_limit(&self, hold: HoldId) -> Option<(u64, FindingKind)> {
        let reference = &self.references.all[hold];
        if reference.released != NEVER || reference.follows == Follows::Slot {
            return None;
        }
        let own = self.references.containers[reference.container].rules.max_dead;
        let of_space = self.lives.spaces[reference.space].rules.max_dead;
        own.map(|most| (most, FindingKind::DeadEntry))
            .or(of_space.map(|most| (most, FindingKind::StaleReference)))
    }

    fn dead_deadline(&self, hold: HoldId) -> Option<u64> {
        let (most, _) = self.dead_limit(hold)?;
        let ended = Some(self.lives.lives[self.meant_life(hold)?].ended).filter(|&ended| ended != NEVER)?;
        Some(self.journal.age_at(ended).saturating_add(most))
    }

    fn early_deadline(&self, hold: HoldId) -> Option<u64> {
        let skip = *self.watched.early.get(&hold)?;
        let stay = self.lives.stays.current(self.references.all[hold].life?);
        let life = &self.lives.lives[self.lives.stays.origin(stay)];
        let is_spawned_later =
            life.spawned && life.began > skip && !self.journal.is_undone(life.began, NEVER);
        is_spawned_later.then(|| self.journal.age_at(life.began).saturating_add(GRACE_TICKS))
    }
}

/// Findings.
impl Judge {
    pub(super) fn judge_hold(&mut self, hold: HoldId) {
        let reference = &self.references.all[hold];
        let space = reference.space;
        if self.references.containers[reference.container].rules.unique
            && let Some(twin) = self.twin_of(hold)
        {
            self.flag_for(FindingKind::HeldTwice, Some(hold), self.reach(space, hold), Cause::Entry(twin));
        }
        let dead = self.meant_life(hold).filter(|&life| self.lives.has_ended(life));
        let rules = self.lives.spaces[space].rules;
        let is_pools_own = rules.touches && self.references.all[hold].follows == Follows::Slot;
        if dead.is_some() && rules.hold_live && !is_pools_own {
            self.flag(FindingKind::StoredDead, Some(hold), dead);
        }
        self.watch(hold);
    }

    /// The latest entry with the same label that reaches the same life.
    fn twin_of(&self, hold: HoldId) -> Option<HoldId> {
        // Only references to objects that had the slot long ago can be in the way.
        const LOOK_BACK: usize = 256;
        let key = self.label_key(hold)?;
        let reach = |hold| self.reach(self.references.all[hold].space, hold);
        let alike = self.watched.labels.range((key, HoldId::from_index(0))..(key, hold));
        alike.rev().take(LOOK_BACK).map(|&(_, other)| other).find(|&other| reach(other) == reach(hold))
    }

    /// For the tick that began at step `began`, and has just ended.
    pub(super) fn judge_turns(&mut self, began: Step) {
        if self.only_dead_uses {
            return;
        }
        let mut missed = Vec::new();
        self.watched.takers.retain(|&hold| {
            let reference = &self.references.all[hold];
            let container = &self.references.containers[reference.container];
            let turn = self.watched.turns.get(&hold).copied().filter(|&turn| turn != NEVER);
            let has_missed = reference.step.max(container.turns_from).max(turn.unwrap_or(0)) < began;
            missed.extend((has_missed && container.rules.every_tick).then_some((hold, turn)));
            !has_missed && container.rules.every_tick
        });
        for (hold, turn) in missed {
            self.report_once(hold, FindingKind::MissedTurn);
            let cause = turn.map_or(Cause::None, Cause::Step);
            self.flag_for(FindingKind::MissedTurn, Some(hold), self.meant_life(hold), cause);
        }
    }

    pub(super) fn judge_deadlines(&mut self) {
        let mut due = Vec::new();
        while let Some(&(deadline, hold)) = self.watched.deadlines.first()
            && deadline < self.now.age
        {
            self.watched.deadlines.pop_first();
            due.push(hold);
        }
        due.sort_unstable();
        due.dedup();
        for hold in due {
            self.journal.add(Undo::Due(hold));
            if self.is_past(self.dead_deadline(hold), hold) {
                self.judge_dead_target(hold);
            }
            if self.is_past(self.early_deadline(hold), hold) {
                self.judge_early_skip(hold);
            }
        }
    }

    /// A deadline that is still to come is filed again.
    fn is_past(&mut self, deadline: Option<u64>, hold: HoldId) -> bool {
        self.watched.deadlines.extend(deadline.filter(|&age| age >= self.now.age).map(|age| (age, hold)));
        deadline.is_some_and(|age| age < self.now.age)
    }

    fn judge_dead_target(&mut self, hold: HoldId) {
        let Some((most, kind)) = self.dead_limit(hold) else { return };
        let reference = &self.references.all[hold];
        let id = reference.container;
        if kind == FindingKind::DeadEntry && !reference.is_reported(kind) {
            self.report_once(hold, kind);
        } else if kind == FindingKind::StaleReference && self.references.containers[id].stale_at.is_none() {
            self.references.containers[id].stale_at = Some(self.step);
            self.journal.add(Undo::ReportedOf(id, kind));
        } else {
            return;
        }
        let limit = Cause::Limit(most.try_into().unwrap_or(u32::MAX));
        self.flag_for(kind, Some(hold), self.meant_life(hold), limit);
    }

    fn judge_early_skip(&mut self, hold: HoldId) {
        let Some(skip) = self.watched.early.remove(&hold) else { return };
        self.journal.add(Undo::Early(hold, skip));
        let life = self.references.all[hold].life.map(|life| self.lives.stays.current(life));
        // A program may try again by holding the same name anew.
        let retry = self.references.name_of(hold).and_then(|name| self.references.named(name));
        let has_succeeded = |hold: HoldId| {
            let reference = &self.references.all[hold];
            reference.first_success != NEVER
                && reference.life.map(|life| self.lives.stays.current(life)) == life
        };
        if !has_succeeded(hold) && !retry.is_some_and(has_succeeded) {
            self.report_once(hold, FindingKind::UseBeforeSpawn);
            self.flag_for(FindingKind::UseBeforeSpawn, Some(hold), life, Cause::Step(skip));
        }
    }
}
