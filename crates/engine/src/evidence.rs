//! What a story is told from. A recording has all of it, and a streaming check keeps just this much.

use tickscope_format::context::Context;
use tickscope_format::event::{Event, Follows};
use tickscope_format::message::{LifeName, Quote};

use crate::judge::{Judge, Life, Subject};
use crate::program::Program;
use crate::switches::SwitchReads;
use crate::table::{ContainerId, FieldId, HoldId, LifeId, RowId, SlotId, Step, up_to};

/// The most branches that a story gives for how an event came about, and how many steps back they may be.
pub(crate) const MOST_DECISIONS: usize = 4;
pub(crate) const LEAD_UP: Step = 400;

pub(crate) trait Evidence {
    fn judge(&self) -> &Judge;
    /// It may lack what no story tells.
    fn event(&self, step: Step) -> Event<'_>;
    fn subject(&self, step: Step) -> Subject;
    fn at(&self, step: Step) -> Option<&str>;
    fn context(&self, step: Step) -> Context<'_>;
    fn program(&self) -> &Program;
    fn input_line(&self, step: Step) -> u32;
    fn tick_at(&self, step: Step) -> i64;
    /// Some of the recorded text, for a message.
    fn quote(&self, text: &str) -> Quote;
    /// Every write to the field in the slot, by whichever life.
    fn slot_writes(&self, slot: SlotId, field: FieldId) -> &[Step];
    /// Each `use` of the reference, and each `despawn` through it.
    fn uses(&self, hold: HoldId) -> &[Step];
    /// The references to `life` that are stored at `cursor`, newest first.
    fn holders(&self, life: LifeId, cursor: Step) -> Box<dyn Iterator<Item = HoldId> + '_>;
    /// The last few branches on the way to `step`, oldest first.
    fn decisions(&self, step: Step) -> Vec<Step>;
    fn entry_count(&self, container: ContainerId, step: Step) -> usize;
    fn switch_reads(&self) -> &SwitchReads;

    fn hides_verdicts(&self) -> bool {
        false
    }

    /// False for an event that was let go of before a rewind made it matter again.
    fn has(&self, _step: Step) -> bool {
        true
    }

    /// Whether no write after this one can have been let go of in that way.
    fn is_surely_last(&self, _write: Step) -> bool {
        true
    }
}

/// Lives.
impl<'a> dyn Evidence + 'a {
    pub fn life(&self, life: LifeId) -> &Life {
        &self.judge().lives.lives[life]
    }

    /// The life's stay at `cursor`, which is another if it has been resumed or brought back.
    pub fn stay(&self, life: LifeId, cursor: Step) -> LifeId {
        self.judge().lives.stays.at(life, cursor)
    }

    pub fn is_same_life(&self, one: LifeId, other: LifeId) -> bool {
        let stays = &self.judge().lives.stays;
        stays.first(one) == stays.first(other)
    }

    /// Whether its slot is worth naming: it has had another life, or the program declares its slots.
    pub fn shares_slot(&self, life: LifeId) -> bool {
        let lives = &self.judge().lives;
        let is_other = |&other: &LifeId| !self.is_same_life(life, other) && !lives.is_undone(other);
        self.declares_slots(life) || lives.neighbourhood(life).iter().any(is_other)
    }

    /// As [`Self::shares_slot`], but of the whole trace.
    pub fn speaks_of_slots(&self, life: LifeId) -> bool {
        self.judge().lives.has_reuse || self.declares_slots(life)
    }

    fn declares_slots(&self, life: LifeId) -> bool {
        self.judge().lives.space_of(self.life(life).slot).declares_slots()
    }

    /// Its slot as people read it: `E0`.
    pub fn slot_of(&self, life: LifeId) -> String {
        self.judge().lives.slot_label(self.life(life).slot)
    }

    /// The label from its spawn, or else its slot.
    pub fn label(&self, life: LifeId) -> String {
        let lives = &self.judge().lives;
        let entry = self.life(lives.stays.origin(life));
        match entry.spawned.then(|| self.event(entry.began)) {
            Some(Event::Spawn(spawn)) if let Some(label) = spawn.label.filter(|label| !label.is_empty()) => {
                label.to_owned()
            }
            _ if lives.space_of(entry.slot).prefix.is_empty() => {
                format!("id {}", lives.slot_name(entry.slot))
            }
            _ => lives.slot_label(entry.slot),
        }
    }

    /// Which of its slot's occupants it was, from 1.
    pub fn ordinal(&self, life: LifeId) -> Option<u32> {
        let lives = &self.judge().lives;
        let entry = self.life(life);
        lives.was_occupant(life).then(|| lives.occupant_count(entry.slot, entry.began))
    }

    /// The occupants just before and after it that have the same label.
    pub fn namesakes(&self, life: LifeId, label: &str) -> impl Iterator<Item = LifeId> {
        let lives = &self.judge().lives;
        let earlier = lives.occupants(self.life(life).slot, self.life(life).began).iter().rev().nth(1);
        let neighbours = [earlier.copied(), lives.successor(life)].into_iter().flatten();
        neighbours.filter(move |&other| !self.is_same_life(other, life) && self.label(other) == label)
    }

    pub fn life_name(&self, life: LifeId) -> LifeName {
        let lives = &self.judge().lives;
        let life = lives.stays.origin(life);
        let label = self.quote(&self.label(life));
        let has_namesake = self.namesakes(life, &label.text).next().is_some();
        LifeName {
            number: life.index() as u32,
            label: label.text,
            message: label.message,
            id: self.slot_of(life),
            generation: lives.generation(life).map(str::to_owned),
            space: lives.space_of(self.life(life).slot).name.clone(),
            ordinal: has_namesake.then(|| self.ordinal(life)).flatten(),
            distinction: None,
        }
    }
}

/// Fields.
impl<'a> dyn Evidence + 'a {
    pub fn writes_in_slot(&self, life: LifeId, field: &str) -> &[Step] {
        let slot = self.life(life).slot;
        self.judge().lives.find_field(slot, field).map_or(&[], |field| self.slot_writes(slot, field))
    }

    /// The steps up to `cursor` that wrote this life's field, oldest first.
    pub fn field_writes<'e>(
        &'e self,
        life: LifeId,
        field: &str,
        cursor: Step,
    ) -> impl DoubleEndedIterator<Item = Step> + use<'a, 'e> {
        let Judge { lives, journal, .. } = self.judge();
        let until = cursor.min(lives.last_own_write(self.stay(life, cursor)));
        let writes = up_to(self.writes_in_slot(life, field), until);
        let began = self.life(lives.stays.first(life)).began;
        // What a despawn sets is a reset for the next life.
        let is_own = move |step, by| self.is_same_life(by, life) && step != self.life(by).ended;
        writes[writes.partition_point(|&step| step < began)..].iter().copied().filter(move |&step| {
            self.subject(step).life.is_some_and(|by| is_own(step, by)) && !journal.is_undone(step, cursor)
        })
    }

    /// The write whose value the event at `step` replaced in this life's field.
    pub fn earlier_write(&self, life: LifeId, field: &str, step: Step) -> Option<Step> {
        self.field_writes(life, field, step.checked_sub(1)?)
            .next_back()
            .filter(|&write| self.is_surely_last(write))
    }

    /// The value that the event at `step` gave to `field`.
    pub fn written(&self, step: Step, field: &str) -> Option<&str> {
        self.event(step).writes().iter().rfind(|(name, _)| *name == field).map(|(_, value)| *value)
    }

    /// The write that `life` sees in `field` just before `step`, if an earlier life left it there.
    pub fn inherited_write(&self, life: LifeId, field: &str, step: Step) -> Option<Step> {
        let writes = up_to(self.writes_in_slot(life, field), step.checked_sub(1)?);
        let write = *writes.iter().rfind(|&&write| !self.judge().journal.is_undone(write, step))?;
        let by_another = self.subject(write).life.is_none_or(|by| !self.is_same_life(by, life));
        (by_another && !matches!(self.event(write), Event::Despawn(_))).then_some(write)
    }
}

/// References.
impl<'a> dyn Evidence + 'a {
    /// Its label, or else its name.
    pub fn hold_label(&self, hold: HoldId) -> &str {
        match self.event(self.judge().references.all[hold].step) {
            Event::Hold(event) => event.label.filter(|label| !label.is_empty()).unwrap_or(event.name),
            _ => unreachable!("a hold's step is its hold event"),
        }
    }

    /// An item's label, for a message.
    pub fn item(&self, hold: HoldId) -> Quote {
        self.quote(self.hold_label(hold))
    }

    /// The step at which the reference's target ended, if it had by `cursor`.
    pub fn doomed_since(&self, hold: HoldId, cursor: Step) -> Option<Step> {
        let reference = &self.judge().references.all[hold];
        let life = reference.life.filter(|_| reference.follows != Follows::Slot && !self.hides_verdicts())?;
        Some(self.life(self.stay(life, cursor)).ended).filter(|&ended| ended <= cursor)
    }
}
