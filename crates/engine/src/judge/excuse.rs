//! Which touches of the dead are no fault.
//!
//! A recorder that nobody guided reports every touch, and most are harmless. These rules hold for a space that
//! declares `touches`, whatever the language.

use tickscope_format::event::{Follows, Outcome};

use super::finding::{Excuse, FindingKind};
use super::state::{Access, Judge};

impl Judge {
    /// Why `access` does not get the finding of this `kind`, if there is a reason.
    pub(super) fn excuse_for(&self, access: &Access<'_>, kind: FindingKind) -> Option<Excuse> {
        let rules = self.lives.spaces[access.space].rules;
        if !rules.touches || access.outcome != Outcome::Ok {
            return None;
        }
        let follows_slot = access.hold.is_some_and(|hold| self.references.all[hold].follows == Follows::Slot);
        match kind {
            FindingKind::WrongOccupant | FindingKind::UseAfterDespawn if access.tested => {
                Some(Excuse::Tested)
            }
            // A pool that takes an object back twice will hand it out twice.
            FindingKind::DoubleDespawn if rules.pooled => access.checked.then_some(Excuse::Checked),
            FindingKind::UseAfterDespawn if follows_slot => Some(Excuse::Pool),
            // No check excuses a wrong occupant: the newcomer is alive, and so passes it.
            FindingKind::UseAfterDespawn | FindingKind::DoubleDespawn if access.checked => {
                Some(Excuse::Checked)
            }
            FindingKind::UseAfterDespawn | FindingKind::DoubleDespawn => {
                self.died_in_this_tick(access).then_some(Excuse::SameTick)
            }
            _ => None,
        }
    }

    /// With no ticks at all, the whole run would count as one.
    fn died_in_this_tick(&self, access: &Access<'_>) -> bool {
        self.now.step > 0 && access.life.is_some_and(|life| self.lives.lives[life].ended > self.now.step)
    }
}
