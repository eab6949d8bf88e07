//! Drops the lives that a long check no longer needs.

use smallvec::SmallVec;

use super::{Lives, Slot};
use crate::judge::fields::FieldMarks;
use crate::table::{IdSet, LifeId};

impl Lives {
    /// Forgets every life but those `kept`, and the slots and generations that only they had.
    pub(in crate::judge) fn retain(&mut self, kept: &IdSet<LifeId>) {
        let mut slots = IdSet::default();
        let mut generations = IdSet::default();
        self.lives.retain(|id, life| {
            if kept.contains(id) {
                slots.insert(life.slot);
                generations.extend(life.generation);
            }
            kept.contains(id)
        });
        self.slots.retain(|id, slot| {
            let earlier_gaps = self.gaps.remove(&id).unwrap_or_default();
            if slots.contains(id) {
                if !self.spaces[slot.space].rules.pooled {
                    // If the space is pooled later, a finding must not rest on a write that was forgotten.
                    slot.marks = FieldMarks::default();
                }
                let gaps = slot.retain(kept, &earlier_gaps);
                self.gaps.extend((!gaps.is_empty()).then_some((id, gaps)));
            }
            slots.contains(id)
        });
        for id in self.spaces.ids() {
            self.spaces[id].slots.retain(|&slot| slots.contains(slot));
            self.spaces[id].recent.retain(|&life| kept.contains(life));
        }
        self.slot_names.retain(|slot| slots.contains(slot));
        self.generations.retain(|generation| generations.contains(generation));
        self.more_marks
            .retain(|&(slot, _), _| slots.contains(slot) && self.spaces[self.slots[slot].space].rules.pooled);
        self.stays.retain(kept);
        self.undone.retain(|&life| kept.contains(life));
        self.more_fields.retain(|&(life, _), _| kept.contains(life));
        for lives in [&mut self.seen, &mut self.unseen] {
            lives.retain(|_, life| kept.contains(*life));
            lives.shrink_to_fit();
        }
    }
}

impl Slot {
    /// Gives its new gaps, as `Lives::gaps` has them.
    fn retain(&mut self, kept: &IdSet<LifeId>, earlier_gaps: &[(u32, u32)]) -> Vec<(u32, u32)> {
        let mut gaps: Vec<(u32, u32)> = Vec::new();
        let mut lives = SmallVec::new();
        for (place, &life) in (0..).zip(&self.lives).filter(|(_, life)| kept.contains(**life)) {
            let earlier = &earlier_gaps[..earlier_gaps.partition_point(|gap| gap.0 <= place)];
            let forgotten = earlier.last().map_or(0, |gap| gap.1) + place - lives.len() as u32;
            if forgotten > gaps.last().map_or(0, |gap| gap.1) {
                gaps.push((lives.len() as u32, forgotten));
            }
            lives.push(life);
        }
        let indexed = self.lives[..self.indexed as usize].iter();
        self.indexed = indexed.filter(|&&life| kept.contains(life)).count() as u32;
        self.lives = lives;
        self.latest_unseen.take_if(|life| !kept.contains(*life));
        gaps
    }
}
