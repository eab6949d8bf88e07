//! Rollback: puts lives, fields, entries and rules back as they were just after a tick.

use rustc_hash::FxHashSet;

use super::clock::Now;
use super::finding::FindingKind;
use super::journal::Mark;
use super::state::{Change, EarlierRules, Judge};
use super::undo::Undo;
use crate::table::{HoldId, LifeId, NEVER};

impl Judge {
    pub(super) fn rewind(&mut self, to: i64, line: u32) {
        let Some((mark, undone)) = self.journal.rewind(to, self.step) else {
            return self.ignored_rewinds.add(line);
        };
        self.now = Now { rewinds: self.now.rewinds, ..mark.now };
        self.changes.push(Change::Ticked);
        let lives = self.put_lives_back(&mark, &undone);
        undone.iter().rev().for_each(|&undo| self.undo(undo, &mark));
        self.put_rules_back(&mark);
        lives.into_iter().for_each(|life| self.watch_holders(life));
        for undo in undone {
            if let Undo::Released(hold) | Undo::Due(hold) | Undo::Reported(hold, _) | Undo::Early(hold, _) =
                undo
                && self.references.all.get(hold).is_some()
            {
                self.watch(hold);
            }
        }
    }

    /// A life's first change after the mark tells how it stood there. Gives each life that had one.
    fn put_lives_back(&mut self, mark: &Mark, undone: &[Undo]) -> Vec<LifeId> {
        let mut seen = FxHashSet::default();
        let mut firsts = Vec::new();
        for &undo in undone {
            if let Undo::Began(life) | Undo::Resumed(life) | Undo::Ended(life) = undo
                && seen.insert(self.lives.stays.first(life))
            {
                firsts.push((life, undo));
            }
        }
        // All leave before any returns, since they may share slots.
        for &(life, _) in &firsts {
            let stay = self.lives.stays.current(life);
            if self.lives.lives[stay].began != NEVER && !self.lives.has_ended(stay) {
                self.lives.end(stay, self.step);
                self.changes.push(Change::Ended(stay));
            }
        }
        for &(life, undo) in &firsts {
            match undo {
                Undo::Ended(_) => self.bring_back(life, mark),
                Undo::Resumed(_) => self.lives.undo_resumption(life, self.step),
                _ => self.lives.undo_beginning(life, mark.knows(self.lives.stays.first(life)), self.step),
            }
        }
        firsts.into_iter().map(|(life, _)| life).collect()
    }

    fn bring_back(&mut self, life: LifeId, mark: &Mark) {
        let stay = self.lives.go_on(life, self.lives.was_occupant(life), self.step);
        if let Some(&request) = self.requests.get(&life).filter(|&&request| request < mark.step) {
            self.requests.insert(stay, request);
        }
        self.changes.push(Change::Began(stay));
    }

    /// A long check may have forgotten what a change was made to.
    fn undo(&mut self, undo: Undo, mark: &Mark) {
        let references = &mut self.references;
        let is_known = |hold| references.all.get(hold).is_some();
        match undo {
            Undo::Requested(life) => {
                let stay = self.lives.stays.current(life);
                if self.lives.lives.get(stay).is_some_and(|stay| stay.ended == NEVER)
                    && self.requests.get(&stay).is_some_and(|&request| request > mark.step)
                {
                    self.requests.remove(&stay);
                }
            }
            Undo::Fields(life, word, bits) if self.lives.lives.get(life).is_some() => {
                *self.lives.fields_mut(life, word) = bits;
            }
            Undo::Marks(slot, word, marks) if self.lives.slots.get(slot).is_some() => {
                *self.lives.marks_mut(slot, word) = marks;
            }
            Undo::Stored(hold, earlier) => {
                if let Some(earlier) = earlier.filter(|&earlier| self.has_stood(earlier, mark)) {
                    self.references.give_name_back(earlier);
                }
                self.take_out(hold);
            }
            Undo::Released(hold) if references.all[hold].step < mark.step => self.put_back(hold),
            Undo::FirstUse(hold) if is_known(hold) => references.all[hold].used = false,
            Undo::FirstSuccess(hold) if is_known(hold) => references.all[hold].first_success = NEVER,
            Undo::Reported(hold, kind) if is_known(hold) => references.all[hold].set_reported(kind, false),
            Undo::ReportedOf(id, kind) if references.containers.get(id).is_some() => {
                if kind == FindingKind::NotDrained {
                    references.containers[id].undrained_at = None;
                    self.set_alarm(id);
                } else {
                    references.containers[id].stale_at = None;
                }
            }
            Undo::Turn(hold, step) if is_known(hold) => _ = self.watched.turns.insert(hold, step),
            Undo::Early(hold, NEVER) => _ = self.watched.early.remove(&hold),
            Undo::Early(hold, step) if references.name_of(hold).is_some() => {
                self.watched.early.insert(hold, step);
            }
            _ => {}
        }
    }

    fn has_stood(&self, hold: HoldId, mark: &Mark) -> bool {
        let is_whole = |life: Option<LifeId>| life.is_none_or(|life| self.lives.lives.get(life).is_some());
        self.references.all.get(hold).is_some_and(|reference| {
            reference.step < mark.step
                && !self.journal.is_undone(reference.step, NEVER)
                && reference.released >= self.journal.horizon
                && is_whole(reference.life)
        })
    }

    /// An entry that was never stored is not lost.
    fn take_out(&mut self, hold: HoldId) {
        if self.references.all[hold].released == NEVER {
            self.references.release(hold, self.step);
            self.changes.push(Change::Released(hold));
            self.unwatch(hold);
            self.watched.turns.remove(&hold);
        }
    }

    fn put_back(&mut self, hold: HoldId) {
        let reference = &self.references.all[hold];
        let container = reference.container;
        let owner = reference.owner.map(|owner| self.lives.stays.first(owner));
        self.references.restore(hold, owner, self.journal.age_at(reference.step), self.step);
        self.changes.push(Change::Restored(hold));
        self.set_alarm(container);
    }

    fn put_rules_back(&mut self, mark: &Mark) {
        while let Some((_, earlier)) = self.earlier_rules.pop_if(|(step, _)| *step > mark.step) {
            match earlier {
                EarlierRules::Container(id, rules) if self.references.containers.get(id).is_some() => {
                    self.set_container_rules(id, rules);
                }
                EarlierRules::Container(..) => {}
                EarlierRules::Space(id, rules) => self.set_space_rules(id, rules),
            }
        }
    }
}
