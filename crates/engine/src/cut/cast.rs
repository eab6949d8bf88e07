//! Chooses the lives, references and uses from before a window that a cut must have.

use std::collections::{BTreeMap, BTreeSet};

use tickscope_format::event::Event;

use super::window::Window;
use crate::analysis::story::FindingReport;
use crate::evidence::Evidence;
use crate::judge::{ContainerRules, Finding, FindingKind};
use crate::table::{HoldId, LifeId, RowId, SlotId, Step, up_to};

/// A story may count a slot's lives or a container's entries. Up to this many are copied to keep the count.
const MOST_COUNTED: usize = 5_000;

pub(super) struct Cast<'a> {
    evidence: &'a dyn Evidence,
    window: &'a Window,
    pub lives: BTreeSet<LifeId>,
    pub holds: BTreeSet<HoldId>,
    /// Uses, despawns, branches and switches, each with whether its reference matters. Otherwise only its writes do.
    pub steps: BTreeMap<Step, bool>,
    /// The step from which a story counts the lives of each slot.
    counted_from: BTreeMap<SlotId, Step>,
}

impl<'a> Cast<'a> {
    pub fn new(evidence: &'a dyn Evidence, window: &'a Window) -> Self {
        let lives = window.lives.clone();
        let holds = window.holds.clone();
        Self { evidence, window, lives, holds, steps: BTreeMap::new(), counted_from: BTreeMap::new() }
    }

    pub fn add_story(&mut self, finding: &Finding, report: &FindingReport) {
        let evidence = self.evidence;
        for clause in &report.story {
            let event = evidence.event(clause.step);
            let subject = evidence.subject(clause.step);
            if let (Event::Use(_) | Event::Despawn(_), Some(life)) = (&event, subject.life) {
                for (field, _) in event.writes() {
                    self.add_write(evidence.earlier_write(life, field, clause.step));
                }
            }
            // An earlier despawn is told as the end of a life, whatever reference it came through.
            match event {
                Event::Despawn(_)
                    if subject.life.is_none_or(|life| evidence.life(life).ended == clause.step) => {}
                _ => self.add_step(clause.step, true),
            }
        }
        for name in &report.lives {
            let life = LifeId::from_index(name.number as usize);
            let entry = evidence.life(life);
            self.lives.insert(life);
            let from = self.counted_from.entry(entry.slot).or_insert(entry.began);
            *from = if name.ordinal.is_some() { 0 } else { entry.began.min(*from) };
        }
        if let (FindingKind::NotDrained, Some(oldest)) = (finding.kind, finding.hold) {
            self.add_fellow_entries(oldest, finding.step);
        }
    }

    /// Adds all that those chosen so far depend on.
    pub fn complete(&mut self) {
        self.add_what_references_need();
        for &life in &self.window.lives {
            self.add_fields(life);
        }
        let lives = &self.evidence.judge().lives;
        let Some(before) = self.window.start.checked_sub(1) else { return };
        let slots: BTreeSet<_> = self.lives.iter().map(|&life| lives.lives[life].slot).collect();
        for slot in slots {
            let occupants = lives.occupants(slot, before);
            let counted = self.counted_from.get(&slot).map_or(&[][..], |&from| {
                // A life is numbered if the one before it has the same label, so that one comes too.
                let first = occupants.partition_point(|&life| lives.lives[life].began < from);
                &occupants[first.saturating_sub(1)..]
            });
            self.lives.extend(occupants.last());
            self.lives.extend(if counted.len() <= MOST_COUNTED { counted } else { &[] });
        }
        self.add_stays();
    }

    /// Each life comes with all its stays, and with the despawn that had been requested of it.
    fn add_stays(&mut self) {
        let judge = self.evidence.judge();
        let stays = &judge.lives.stays;
        let firsts: BTreeSet<_> = self.lives.iter().map(|&life| stays.first(life)).collect();
        self.lives.extend(firsts.into_iter().flat_map(|life| stays.all(life)));
        let requests: Vec<_> = self.lives.iter().filter_map(|life| judge.requests.get(life)).collect();
        requests.into_iter().for_each(|&step| self.add_step(step, false));
    }

    fn add_what_references_need(&mut self) {
        let judge = self.evidence.judge();
        let ancestors: Vec<_> =
            self.holds.iter().flat_map(|&hold| judge.references.ancestors(hold)).collect();
        self.holds.extend(ancestors);
        for hold in self.holds.clone() {
            let reference = &judge.references.all[hold];
            let named = reference.life.into_iter().chain(reference.owner);
            self.lives.extend(named.filter(|&life| judge.lives.lives.get(life).is_some()));
            // Whether and when an entry was used decides what its container's rules make of the window.
            let container = &judge.references.containers[reference.container];
            let has_rules = container.rules != ContainerRules::default();
            if container.rules.every_tick {
                let uses = up_to(self.evidence.uses(hold), self.window.start.saturating_sub(1));
                uses.last().into_iter().for_each(|&step| self.add_step(step, true));
            }
            if let Some(&skip) = judge.watched.early.get(&hold) {
                self.add_step(skip, true);
            }
            if has_rules || reference.skipped {
                let uses = up_to(self.evidence.uses(hold), self.window.start.saturating_sub(1));
                let used = Some(reference.first_success).filter(|&step| step < self.window.start);
                used.or(uses.last().copied()).into_iter().for_each(|step| self.add_step(step, true));
            }
        }
    }

    fn add_fields(&mut self, life: LifeId) {
        let evidence = self.evidence;
        let lives = &evidence.judge().lives;
        let entry = evidence.life(life);
        let space = lives.space_of(entry.slot);
        for &(field, _) in &space.fields {
            let name = lives.field_names.text(field);
            self.add_write(evidence.earlier_write(life, name, self.window.start.min(entry.ended)));
            if space.rules.pooled {
                let writes = evidence.slot_writes(entry.slot, field);
                self.add_write(up_to(writes, self.window.start.saturating_sub(1)).last().copied());
            }
        }
    }

    fn add_fellow_entries(&mut self, oldest: HoldId, step: Step) {
        let references = &self.evidence.judge().references.all;
        let container = references[oldest].container;
        if self.evidence.entry_count(container, step) <= MOST_COUNTED {
            let entries =
                references.iter().filter(|(_, entry)| entry.container == container && entry.released > step);
            self.holds.extend(entries.map(|(hold, _)| hold));
        }
    }

    fn add_write(&mut self, step: Option<Step>) {
        step.into_iter().for_each(|step| self.add_step(step, false));
    }

    fn add_step(&mut self, step: Step, has_reference: bool) {
        if step >= self.window.start || !self.evidence.has(step) {
            return;
        }
        let judge = self.evidence.judge();
        let subject = self.evidence.subject(step);
        let event = self.evidence.event(step);
        // A use that is told as the start of a life may have come through a reference that is forgotten.
        let has_reference =
            has_reference && subject.hold.is_none_or(|hold| judge.references.all.get(hold).is_some());
        if !matches!(event, Event::Branch(_)) {
            self.lives.extend(subject.life.filter(|&life| judge.lives.lives.get(life).is_some()));
            self.holds.extend(subject.hold.filter(|_| has_reference));
        }
        let goes_on = matches!(&event, Event::Spawn(spawn) if spawn.resumes);
        if goes_on || matches!(event, Event::Use(_) | Event::Despawn(_) | Event::Branch(_) | Event::State(_))
        {
            *self.steps.entry(step).or_default() |= has_reference;
        }
    }
}
