//! The notes as evidence. Only the slots and references that certain stories are about get an index.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::context::Context;
use tickscope_format::event::Event;
use tickscope_format::message::Quote;

use super::ledger::Numbered;
use super::notebook::Notebook;
use super::notes::Note;
use crate::evidence::Evidence;
use crate::judge::{FindingKind, Judge, Subject};
use crate::program::Program;
use crate::spans::Spans;
use crate::switches::SwitchReads;
use crate::table::{ContainerId, FieldId, HoldId, IdSet, LifeId, NEVER, SlotId, Step};

/// What else will be asked about: the fields in these slots, and the uses of these references.
#[derive(Default)]
pub(crate) struct Wanted {
    pub slots: IdSet<SlotId>,
    pub holds: IdSet<HoldId>,
}

pub(crate) struct Index<'a> {
    notebook: &'a Notebook,
    writes: FxHashMap<(SlotId, FieldId), SmallVec<[Step; 2]>>,
    uses: FxHashMap<HoldId, SmallVec<[Step; 2]>>,
    holders: FxHashMap<LifeId, Spans<HoldId>>,
}

impl<'a> Index<'a> {
    pub fn new(notebook: &'a Notebook, findings: &[Numbered], mut wanted: Wanted) -> Self {
        let mut index = Self {
            notebook,
            writes: FxHashMap::default(),
            uses: FxHashMap::default(),
            holders: FxHashMap::default(),
        };
        for Numbered { finding, .. } in findings {
            wanted.slots.extend(index.slot_of(finding.life));
            match (finding.kind, finding.life) {
                (FindingKind::UsedTwice, _) if let Some(first) = finding.cited_step() => {
                    wanted.slots.extend(index.slot_of(index.subject(first).life));
                }
                (FindingKind::FailedCheck, Some(life)) => {
                    index.holders.entry(notebook.judge.lives.stays.first(life)).or_default();
                }
                _ => {}
            }
        }
        if !index.holders.is_empty() {
            index.add_holders(&mut wanted);
        }
        if !wanted.holds.is_empty() {
            index.add_uses(&mut wanted);
        }
        if !wanted.slots.is_empty() {
            index.add_writes(&wanted);
        }
        index
    }

    fn add_holders(&mut self, wanted: &mut Wanted) {
        let references = &self.notebook.judge.references;
        for (hold, reference) in references.all.iter() {
            let target = reference.life.map(|life| self.notebook.judge.lives.stays.first(life));
            let Some(spans) = target.and_then(|life| self.holders.get_mut(&life)) else { continue };
            // A copy is told with the label of its source, which may have been forgotten.
            if references.copied(hold).is_none_or(|copied| references.all.get(copied.source).is_some()) {
                let ticket = spans.open(reference.step, hold);
                if reference.released != NEVER {
                    spans.close(ticket, reference.released);
                }
                wanted.holds.insert(hold);
            }
        }
    }

    fn add_uses(&mut self, wanted: &mut Wanted) {
        for note in self.notebook.notes.iter() {
            if let Some(hold) = note.followed().filter(|&hold| wanted.holds.contains(hold)) {
                self.uses.entry(hold).or_default().push(note.step);
                wanted.slots.extend(self.slot_of(note.subject.life));
            }
        }
    }

    fn add_writes(&mut self, wanted: &Wanted) {
        for note in self.notebook.notes.iter().filter(Note::has_writes) {
            if let Some(slot) = self.slot_of(note.subject.life).filter(|&slot| wanted.slots.contains(slot)) {
                note.fields().for_each(|field| self.writes.entry((slot, field)).or_default().push(note.step));
            }
        }
    }

    fn slot_of(&self, life: Option<LifeId>) -> Option<SlotId> {
        Some(self.notebook.judge.lives.lives.get(life?)?.slot)
    }

    fn note(&self, step: Step) -> Note<'a> {
        self.notebook.notes.get(step).expect("a story tells only of events that were noted")
    }
}

impl Evidence for Index<'_> {
    fn judge(&self) -> &Judge {
        &self.notebook.judge
    }

    fn event(&self, step: Step) -> Event<'_> {
        self.notebook.notes.event(self.judge(), &self.note(step))
    }

    fn subject(&self, step: Step) -> Subject {
        self.note(step).subject
    }

    fn at(&self, step: Step) -> Option<&str> {
        self.notebook.notes.place(&self.note(step))
    }

    fn context(&self, step: Step) -> Context<'_> {
        self.notebook.contexts.get(step, self.at(step))
    }

    fn program(&self) -> &Program {
        &self.notebook.program
    }

    fn input_line(&self, step: Step) -> u32 {
        self.note(step).line
    }

    fn tick_at(&self, step: Step) -> i64 {
        self.note(step).tick
    }

    fn quote(&self, text: &str) -> Quote {
        Quote { text: text.to_owned(), message: None, is_code: false }
    }

    fn slot_writes(&self, slot: SlotId, field: FieldId) -> &[Step] {
        self.writes.get(&(slot, field)).map_or(&[], |writes| writes)
    }

    fn uses(&self, hold: HoldId) -> &[Step] {
        self.uses.get(&hold).map_or(&[], |uses| uses)
    }

    fn holders(&self, life: LifeId, cursor: Step) -> Box<dyn Iterator<Item = HoldId> + '_> {
        let Judge { lives, references, .. } = self.judge();
        let spans = self.holders.get(&lives.stays.first(life));
        let stored = spans.into_iter().flat_map(move |spans| spans.at(cursor).rev());
        Box::new(stored.filter(move |&hold| references.released_by(hold, cursor).is_none()))
    }

    fn has(&self, step: Step) -> bool {
        self.notebook.notes.get(step).is_some()
    }

    fn is_surely_last(&self, write: Step) -> bool {
        write >= self.notebook.doubtful_before
    }

    fn decisions(&self, step: Step) -> Vec<Step> {
        self.notebook.decisions.get(&step).cloned().unwrap_or_default()
    }

    fn switch_reads(&self) -> &SwitchReads {
        &self.notebook.switch_reads
    }

    fn entry_count(&self, container: ContainerId, step: Step) -> usize {
        self.notebook.entry_counts[&(container, step)] as usize
    }
}
