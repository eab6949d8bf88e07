//! Makes room in a notebook: by dropping needless notes, which changes no story, or by forgetting.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::Numbered;
use super::notebook::Notebook;
use super::notes::{Kind, Note};
use crate::judge::{FindingKind, Judge, Kept};
use crate::table::{FieldId, HoldId, IdSet, LifeId, NEVER, SlotId, Step};

impl Notebook {
    /// Keeps the notes that the stories of `untold`, or of any finding to come, could tell of.
    pub(super) fn drop_needless_notes(&mut self, untold: &[Numbered]) {
        let mut needed = self.landmarks();
        needed.extend(untold.iter().filter_map(|numbered| numbered.finding.cited_step()));
        // Where there is rollback, any write or use that a rewind can reach may come to be the latest again.
        let journal = &self.judge.journal;
        let whole_from = if journal.rewinds.is_empty() { self.judge.step } else { journal.horizon };
        self.tidied_to = self.tidied_to.max(whole_from);
        let mut sieve = Sieve {
            judge: &self.judge,
            untold,
            runs: FxHashMap::default(),
            next_uses: FxHashMap::default(),
            next_checks: FxHashMap::default(),
        };
        self.notes.for_each_backwards(|note| {
            let is_whole = note.step >= whole_from;
            let is_void = !is_whole && journal.is_undone(note.step, NEVER);
            if sieve.needs(note, is_void) || is_whole {
                needed.insert(note.step);
            }
        });
        self.notes.retain(|note| needed.contains(note.step));
        self.contexts.retain(|step| needed.contains(step));
        self.passing_bytes = 0;
    }

    /// Forgets the lives that ended and the references that were released before `horizon`, unless something later
    /// refers to them. No finding may be waiting for its story.
    pub(super) fn forget_before(&mut self, horizon: Step) {
        let mut kept = self.judge.current_since(horizon);
        self.keep_lives_that_were_reached(&mut kept);
        self.judge.forget(&mut kept, horizon);
        self.decisions = FxHashMap::default();
        self.entry_counts = FxHashMap::default();
        self.switch_reads.forget_before(horizon);
        self.drop_needless_notes(&[]);
    }

    /// Those that a kept reference was followed to, and those whose fields a pooled life could yet inherit.
    fn keep_lives_that_were_reached(&self, kept: &mut Kept) {
        let lives = &self.judge.lives;
        let has_pools = lives.spaces.iter().any(|(_, space)| space.rules.pooled);
        let mut written = FxHashSet::default();
        self.notes.for_each_backwards(|note| {
            let Some(life) = note.subject.life else { return };
            if note.followed().is_some_and(|hold| kept.holds.contains(hold)) {
                kept.lives.insert(life);
            }
            if has_pools
                && note.has_writes()
                && let Some(entry) =
                    lives.lives.get(life).filter(|entry| lives.space_of(entry.slot).rules.pooled)
            {
                let last_writes = note.fields().filter(|&field| written.insert((entry.slot, field))).count();
                kept.lives.extend((last_writes > 0).then_some(life));
            }
        });
    }

    /// The steps at which lives began and ended and references were stored, and those of branches and switches.
    fn landmarks(&self) -> IdSet<Step> {
        let mut steps = IdSet::default();
        let lives = self.judge.lives.lives.iter();
        steps.extend(lives.flat_map(|(_, life)| [life.began, life.ended]).filter(|&step| step != NEVER));
        steps.extend(self.judge.references.all.iter().map(|(_, reference)| reference.step));
        steps.extend(self.judge.journal.rewinds.iter().map(|rewind| rewind.step));
        steps.extend(self.judge.requests.values().chain(self.judge.watched.early.values()).copied());
        steps.extend(self.branches.iter().map(|branch| branch.step));
        steps.extend(self.decisions.values().flatten().copied());
        steps.extend(self.switch_reads.steps.iter().copied());
        steps
    }
}

/// Sees the notes newest first, and picks the uses that can be told and the writes that they replace.
struct Sieve<'a> {
    judge: &'a Judge,
    /// Those at or before the present note.
    untold: &'a [Numbered],
    runs: FxHashMap<SlotId, Run>,
    /// For each reference, the use that follows the present note.
    next_uses: FxHashMap<HoldId, Step>,
    /// For each life, the failed check that follows the present note.
    next_checks: FxHashMap<LifeId, Step>,
}

/// Notes in a row about one life of a slot, in one phase. Of their writes to a field, only the last matters.
struct Run {
    life: LifeId,
    phase: Phase,
    written: IdSet<FieldId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Alive,
    Ended,
    /// Another life has taken its slot.
    Replaced,
}

impl Sieve<'_> {
    /// A write that `is_void` was undone, and so replaces none.
    fn needs(&mut self, note: &Note<'_>, is_void: bool) -> bool {
        // Each of these must see every note.
        let has_finding = self.has_finding(note);
        let is_told = self.is_told_use(note) || has_finding;
        (!is_void && self.is_last_write(note, is_told)) || is_told
    }

    fn has_finding(&mut self, note: &Note<'_>) -> bool {
        let count = self.untold.len();
        while let [earlier @ .., Numbered { finding, .. }] = self.untold
            && finding.step == note.step
        {
            if let (FindingKind::FailedCheck, Some(life)) = (finding.kind, finding.life) {
                self.next_checks.insert(self.judge.lives.stays.first(life), note.step);
            }
            self.untold = earlier;
        }
        self.untold.len() < count
    }

    /// Whether it is a reference's first success, its last use, or its last before a failed check of its life.
    fn is_told_use(&mut self, note: &Note<'_>) -> bool {
        let Some(hold) = note.subject.hold else { return false };
        let Some(reference) = self.judge.references.all.get(hold) else { return false };
        if note.kind == Kind::Hold {
            self.next_uses.remove(&hold);
        }
        if note.followed().is_none() {
            return false;
        }
        let Some(next_use) = self.next_uses.insert(hold, note.step) else { return true };
        let next_check =
            reference.life.and_then(|life| self.next_checks.get(&self.judge.lives.stays.first(life)));
        note.step == reference.first_success || next_check.is_some_and(|&check| check < next_use)
    }

    /// A use that `is_told` is told with the values that it replaced, so it ends a run.
    fn is_last_write(&mut self, note: &Note<'_>, is_told: bool) -> bool {
        let lives = &self.judge.lives;
        let Some(life) = note.subject.life else { return false };
        let Some(entry) = lives.lives.get(life) else { return false };
        let phase = match note.step {
            step if step < entry.ended => Phase::Alive,
            step if step == entry.ended || step <= lives.last_own_write(life) => Phase::Ended,
            _ => Phase::Replaced,
        };
        let is_same = |run: &&mut Run| run.life == life && run.phase == phase;
        let is_last = match self.runs.get_mut(&entry.slot).filter(is_same) {
            Some(run) => note.fields().filter(|&field| run.written.insert(field)).count() > 0,
            None => {
                let mut written = IdSet::default();
                written.extend(note.fields());
                self.runs.insert(entry.slot, Run { life, phase, written });
                note.has_writes()
            }
        };
        if is_told || note.step == entry.began {
            self.runs.remove(&entry.slot);
        }
        is_last
    }
}
