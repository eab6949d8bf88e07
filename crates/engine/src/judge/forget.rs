//! Lets go of old lives that have ended and old references that were released.
//!
//! An event that names one afterwards finds an unseen life or an unknown reference, so a finding can be missed.

use super::state::Judge;
use crate::table::{HoldId, IdSet, LifeId, NEVER, SlotId, Step};

/// What is to be remembered.
#[derive(Default)]
pub struct Kept {
    pub lives: IdSet<LifeId>,
    pub holds: IdSet<HoldId>,
    /// The holds that an event may still name. The rest are only part of the stories of these.
    pub named: IdSet<HoldId>,
}

impl Judge {
    /// What had not ended before `horizon`, and all that it refers to.
    pub fn current_since(&self, horizon: Step) -> Kept {
        let mut kept = Kept::default();
        for (id, reference) in
            self.references.all.iter().filter(|(_, reference)| reference.released >= horizon)
        {
            kept.named.insert(id);
            kept.holds.insert(id);
            kept.holds.extend(self.references.ancestors(id));
            kept.lives.extend(reference.life.into_iter().chain(reference.owner));
        }
        // Lives are numbered as they are met, which dates those that were only ever mentioned.
        let mut is_recent = false;
        for (id, life) in self.lives.lives.iter() {
            is_recent |= life.spawned && life.began >= horizon;
            if life.ended >= horizon && (life.began != NEVER || is_recent) {
                kept.lives.insert(id);
            }
        }
        kept
    }

    pub fn has_forgotten(&self) -> bool {
        self.forgot_at.is_some()
    }

    /// The slots of the lives that are `kept`.
    fn slots_of(&self, kept: &Kept) -> IdSet<SlotId> {
        let mut slots = IdSet::default();
        slots.extend(
            self.lives.lives.iter().filter(|&(id, _)| kept.lives.contains(id)).map(|(_, life)| life.slot),
        );
        slots
    }

    /// Forgets all but `kept`. To that it adds the latest life of each of their slots, and the lives next to all
    /// those, which their names depend on.
    pub fn forget(&mut self, kept: &mut Kept, horizon: Step) {
        self.lives.stays.complete(&mut kept.lives);
        let slots = self.slots_of(kept);
        let mut neighbours = IdSet::default();
        for (_, slot) in self.lives.slots.iter().filter(|&(id, _)| slots.contains(id)) {
            kept.lives.extend(slot.lives.last().copied());
            for place in (0..slot.lives.len()).filter(|&place| kept.lives.contains(slot.lives[place])) {
                neighbours
                    .extend(slot.lives[place.saturating_sub(1)..].iter().take(3.min(place + 2)).copied());
            }
        }
        // These need not be among their slots' occupants.
        for (id, _) in self.lives.lives.iter().filter(|&(id, life)| !life.spawned && kept.lives.contains(id))
        {
            neighbours.extend(self.lives.neighbourhood(id).iter().copied());
        }
        kept.lives.add_all(&neighbours);
        self.lives.stays.complete(&mut kept.lives);
        self.lives.retain(&kept.lives);
        self.requests.retain(|&life, _| kept.lives.contains(life));
        self.watched.retain(&kept.named);
        self.journal.horizon = horizon;
        self.earlier_rules.retain(|&(step, _)| step >= horizon);
        self.references.retain(&kept.holds, &kept.named, &kept.lives);
        self.stack.forget_returned();
        if self.lives.lives.kept() < self.lives.lives.len() || self.references.has_forgotten() {
            self.forgot_at.get_or_insert(self.step);
        }
    }
}
