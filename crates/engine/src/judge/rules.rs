//! The rules that turn events into findings. They know no system, only lives, references and containers.

use std::cmp::Reverse;

use tickscope_format::event::{Event, Outcome};

use super::finding::{Cause, Finding, FindingKind};
use super::state::{Access, Change, Judge};
use super::undo::Undo;
use crate::table::{ContainerId, HoldId, LifeId};

impl Judge {
    /// The check or the container that a finding of `event` is about. Findings of one kind at one source place
    /// are repeats of each other, unless they differ in this.
    pub fn rule_of<'a>(&'a self, finding: &Finding, event: &Event<'a>) -> &'a str {
        match (event, finding.kind, finding.hold) {
            (Event::Check(check), ..) => check.name,
            // An engine's report names nobody, so its words are all that sets it apart.
            (Event::Use(used), FindingKind::FailedUse, None) if finding.life.is_none() => {
                used.detail.unwrap_or_default()
            }
            (Event::Tick(_), _, Some(hold)) | (_, FindingKind::LostEntry, Some(hold)) => {
                self.references.container_name(self.references.all[hold].container)
            }
            _ => "",
        }
    }

    pub(super) fn flag(&mut self, kind: FindingKind, hold: Option<HoldId>, life: Option<LifeId>) {
        self.flag_for(kind, hold, life, Cause::None);
    }

    pub(super) fn flag_for(
        &mut self,
        kind: FindingKind,
        hold: Option<HoldId>,
        life: Option<LifeId>,
        cause: Cause,
    ) {
        self.findings.push(Finding { kind, step: self.step, hold, life, cause });
    }

    /// Keeps the entry from getting this finding again.
    pub(super) fn report_once(&mut self, hold: HoldId, kind: FindingKind) {
        self.references.all[hold].set_reported(kind, true);
        self.journal.add(Undo::Reported(hold, kind));
    }

    pub(super) fn judge_access(&mut self, access: &Access<'_>) {
        let Some(kind) = self.finding_in(access) else { return };
        self.excuse = self.excuse_for(access, kind);
        if self.excuse.is_some() {
            self.counts.excused += 1;
            return;
        }
        let cause = match (kind, access.hold, access.life) {
            (FindingKind::UsedTwice, Some(hold), _) => {
                self.report_once(hold, kind);
                Cause::Step(self.references.all[hold].first_success)
            }
            (FindingKind::RequestedTwice, _, Some(life)) => Cause::Step(self.requests[&life]),
            _ => Cause::None,
        };
        self.flag_for(kind, access.hold, access.life, cause);
    }

    fn finding_in(&self, access: &Access<'_>) -> Option<FindingKind> {
        if access.outcome == Outcome::Skipped {
            return None;
        }
        let succeeded = access.outcome == Outcome::Ok;
        let meant = access.hold.and_then(|hold| self.meant_life(hold));
        let other_space = access.hold.is_some_and(|hold| self.references.all[hold].space != access.space);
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
        } else if !succeeded {
            Some(FindingKind::FailedUse)
        } else if access.hold.is_some_and(|hold| self.is_early(hold)) {
            Some(FindingKind::FiredEarly)
        } else if access.pending && access.life.is_some_and(|life| self.requests.contains_key(&life)) {
            Some(FindingKind::RequestedTwice)
        } else {
            None
        }
    }

    fn is_second_use(&self, hold: HoldId) -> bool {
        let reference = &self.references.all[hold];
        reference.first_success < self.now.step
            && !reference.is_reported(FindingKind::UsedTwice)
            && self.references.containers[reference.container].rules.once
    }

    fn is_early(&self, hold: HoldId) -> bool {
        self.references.containers[self.references.all[hold].container].rules.on_time
            && self.references.due(hold).is_some_and(|due| self.now.number < due)
    }

    fn inherits_a_field(&self, access: &Access<'_>) -> bool {
        // A life from before the recording that never held the slot here has no earlier life to inherit from.
        let is_heir = |&life: &LifeId| self.lives.occupant_in(access.space, life) == Some(life);
        let inherits = |life| access.get.iter().any(|field| self.lives.inherits(life, field));
        self.lives.spaces[access.space].rules.pooled && access.life.filter(is_heir).is_some_and(inherits)
    }

    pub(super) fn judge_collision(&mut self, displaced: LifeId) {
        let life = &self.lives.lives[displaced];
        // What looks like a life from before the recording may then be one that had ended, and was forgotten.
        let may_have_ended = !life.spawned && self.forgot_at.is_some_and(|step| step <= life.began);
        if !may_have_ended {
            self.flag(FindingKind::IdCollision, None, Some(displaced));
        }
    }

    pub(super) fn judge_release(&mut self, hold: HoldId) {
        let reference = &self.references.all[hold];
        let container = &mut self.references.containers[reference.container];
        if container.rules.deliver && !reference.used && !self.only_dead_uses {
            self.changes.push(Change::Lost(hold));
            if container.lost_at.replace(self.step) != Some(self.step) {
                let owner = reference.owner.map(|owner| self.lives.stays.current(owner));
                self.flag(FindingKind::LostEntry, Some(hold), owner);
            }
        }
    }

    pub(super) fn judge_ages(&mut self) {
        let now = self.now.age;
        let mut overdue = Vec::new();
        while let Some(&Reverse((alarm, id))) = self.references.alarms.peek()
            && alarm < now
        {
            self.references.alarms.pop();
            if self.references.containers[id].alarm.take_if(|latest| *latest == alarm).is_none() {
                continue;
            }
            match self.deadline(id) {
                Some((deadline, oldest)) if deadline < now => overdue.push((id, oldest)),
                _ => self.set_alarm(id),
            }
        }
        overdue.sort_unstable();
        for (id, oldest) in overdue {
            self.references.containers[id].undrained_at = Some(self.step);
            self.journal.add(Undo::ReportedOf(id, FindingKind::NotDrained));
            self.flag(FindingKind::NotDrained, Some(oldest), None);
        }
    }

    /// Makes sure that a tick looks at the container once its oldest entry could be too old.
    pub(super) fn set_alarm(&mut self, id: ContainerId) {
        let Some((deadline, _)) = self.deadline(id) else { return };
        let alarm = &mut self.references.containers[id].alarm;
        if alarm.is_none_or(|alarm| deadline < alarm) {
            *alarm = Some(deadline);
            self.references.alarms.push(Reverse((deadline, id)));
        }
    }

    /// The last clock age at which the container's oldest entry may still be there, and that entry.
    fn deadline(&self, id: ContainerId) -> Option<(u64, HoldId)> {
        let container = &self.references.containers[id];
        let most = container.rules.max_age.filter(|_| container.undrained_at.is_none())?;
        let &(oldest, age) = container.entries.front()?;
        Some((age.saturating_add(most), oldest))
    }
}
