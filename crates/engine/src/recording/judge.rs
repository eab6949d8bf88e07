//! The rules that turn events into findings. They know no system, only lives, references and containers.

use std::cmp::Reverse;

use tickscope_format::event::{Event, Outcome};

use super::Recording;
use super::findings::{Finding, FindingKind};
use super::table::{ContainerId, HoldId, LifeId, NEVER, SpaceId, Step, up_to};

/// A `use` or a `despawn`, with its names looked up.
pub(super) struct Access<'a> {
    pub space: SpaceId,
    pub hold: Option<HoldId>,
    /// What it reached; if it did not succeed, what it was aimed at.
    pub life: Option<LifeId>,
    pub outcome: Outcome,
    pub get: &'a [&'a str],
    pub despawns: bool,
}

impl Recording {
    pub(super) fn flag(&mut self, kind: FindingKind, hold: Option<HoldId>, life: Option<LifeId>) {
        let step = self.next_step();
        if let Some(hold) = hold {
            self.holds.holds[hold].finding.get_or_insert((step, kind));
        }
        self.flagged.push(Finding { kind, step, hold, life });
    }

    pub(super) fn judge_access(&mut self, access: &Access<'_>) {
        if !access.get.is_empty() && self.lives.spaces[access.space].pooled {
            self.lives.settle();
        }
        let Some(kind) = self.fault_in(access) else { return };
        if let (FindingKind::UsedTwice, Some(hold)) = (kind, access.hold) {
            self.holds.holds[hold].reported_twice = true;
        }
        self.flag(kind, access.hold, access.life);
    }

    fn fault_in(&self, access: &Access<'_>) -> Option<FindingKind> {
        if access.outcome == Outcome::Skipped {
            return None;
        }
        let succeeded = access.outcome == Outcome::Ok;
        let meant = access.hold.and_then(|hold| self.meant_life(hold));
        let other_space = access.hold.is_some_and(|hold| self.holds.holds[hold].space != access.space);
        if meant.is_some() && other_space {
            Some(FindingKind::WrongSpace)
        } else if succeeded && meant.is_some() && meant != access.life {
            Some(FindingKind::WrongOccupant)
        } else if access.life.is_some_and(|life| self.lives.has_ended(life)) {
            Some(if access.despawns { FindingKind::DoubleDespawn } else { FindingKind::UseAfterDespawn })
        } else if succeeded && access.hold.is_some_and(|hold| self.is_second_use(hold)) {
            Some(FindingKind::UsedTwice)
        } else if succeeded && self.inherits_a_field(access) {
            Some(FindingKind::InheritedState)
        } else {
            None
        }
    }

    fn is_second_use(&self, hold: HoldId) -> bool {
        let held = &self.holds.holds[hold];
        self.holds.containers[held.container].once
            && !held.reported_twice
            && held.first_success != NEVER
            && held.first_success < self.clock.now().step
    }

    fn inherits_a_field(&self, access: &Access<'_>) -> bool {
        let inherited = |life, field| self.inherited_write(life, field, self.next_step()).is_some();
        // A life from before the recording that never held the slot here has no earlier life to inherit from.
        let heir = |&life: &LifeId| self.lives.occupant_in(access.space, life) == Some(life);
        self.lives.spaces[access.space].pooled
            && access
                .life
                .filter(heir)
                .is_some_and(|life| access.get.iter().any(|field| inherited(life, field)))
    }

    /// The write that `life` sees in `field` just before `step`, if an earlier life left it there.
    pub fn inherited_write(&self, life: LifeId, field: &str, step: Step) -> Option<Step> {
        let writes = self.lives.writes(self.lives.lives[life].slot, field);
        let write = *up_to(writes, step.checked_sub(1)?).last()?;
        let by_another = self.store.about(write).life != Some(life);
        (by_another && !matches!(self.store.event(write), Event::Despawn(_))).then_some(write)
    }

    pub(super) fn judge_release(&mut self, hold: HoldId) {
        let step = self.next_step();
        let held = &mut self.holds.holds[hold];
        let (container, owner) = (&mut self.holds.containers[held.container], held.owner);
        if container.deliver && held.uses.is_empty() {
            // One finding stands for all the entries that a container loses at once.
            held.finding.get_or_insert((step, FindingKind::LostEntry));
            if container.lost_at.replace(step) != Some(step) {
                self.flag(FindingKind::LostEntry, Some(hold), owner);
            }
        }
    }

    pub(super) fn judge_ages(&mut self) {
        let (now, mut overdue) = (self.clock.now().age, Vec::new());
        while let Some(&Reverse((alarm, id))) = self.holds.alarms.peek()
            && alarm < now
        {
            self.holds.alarms.pop();
            if self.holds.containers[id].alarm.take_if(|latest| *latest == alarm).is_none() {
                continue;
            }
            match self.deadline(id) {
                Some((deadline, oldest)) if deadline < now => overdue.push((id, oldest)),
                _ => self.set_alarm(id),
            }
        }
        overdue.sort_unstable();
        for (id, oldest) in overdue {
            self.holds.containers[id].reported_undrained = true;
            self.flag(FindingKind::NotDrained, Some(oldest), None);
        }
    }

    /// Makes sure that a tick looks at the container once its oldest entry could be too old.
    pub(super) fn set_alarm(&mut self, id: ContainerId) {
        let Some((deadline, _)) = self.deadline(id) else { return };
        let alarm = &mut self.holds.containers[id].alarm;
        if alarm.is_none_or(|alarm| deadline < alarm) {
            *alarm = Some(deadline);
            self.holds.alarms.push(Reverse((deadline, id)));
        }
    }

    /// The container's oldest entry, and the last clock age at which it may still be there.
    fn deadline(&self, id: ContainerId) -> Option<(u64, HoldId)> {
        let container = &self.holds.containers[id];
        let most = container.max_age.filter(|_| !container.reported_undrained)?;
        let oldest = container.entries.oldest_open()?;
        Some((self.clock.at(self.holds.holds[oldest].step).age.saturating_add(most), oldest))
    }
}
