//! Which colour each life has.

use rustc_hash::FxHashMap;

use crate::recording::{LifeId, Recording, RowId};

const COLOURS: u8 = 8;
/// Looking at more would hold up the page.
const MOST_FINDINGS: usize = 100_000;

/// Lives take the colours in turn, but two that a person must tell apart get different ones: a life and the next
/// in its slot, and above all the life that was meant and the life that was reached.
pub struct Palette(Vec<u8>);

impl Palette {
    pub fn of(recording: &Recording) -> Self {
        let mut palette = Self((0..COLOURS).cycle().take(recording.lives().len()).collect());
        for slot in recording.slots().ids() {
            for pair in recording.slots()[slot].lives.windows(2) {
                if palette.colour(pair[0]) == palette.colour(pair[1]) {
                    palette.recolour(pair[1], &pair[..1]);
                }
            }
        }
        let mut rivals: FxHashMap<LifeId, Vec<LifeId>> = FxHashMap::default();
        for [one, other] in confusions(recording) {
            rivals.entry(one).or_default().push(other);
            rivals.entry(other).or_default().push(one);
        }
        for mut pair in confusions(recording) {
            if palette.colour(pair[0]) == palette.colour(pair[1]) {
                // The one with fewer rivals is likelier to have a colour free.
                pair.sort_by_key(|life| rivals[life].len());
                palette.recolour(pair[0], &rivals[&pair[0]]);
            }
        }
        palette
    }

    /// From 0 to 7. Compare may ask about a life that only the other run has.
    pub fn colour(&self, life: LifeId) -> u8 {
        self.0.get(life.index()).copied().unwrap_or(life.index() as u8 % COLOURS)
    }

    /// Gives `life` the next colour that none of `others` has, if there is one.
    fn recolour(&mut self, life: LifeId, others: &[LifeId]) {
        let own = self.colour(life);
        let is_free = |&colour: &u8| others.iter().all(|&other| self.colour(other) != colour);
        let free = (1..COLOURS).map(|turn| (own + turn) % COLOURS).find(is_free);
        self.0[life.index()] = free.unwrap_or(own);
    }
}

/// The two lives of each finding that has two: the one reached and the one meant, or the displaced and the new.
fn confusions(recording: &Recording) -> impl Iterator<Item = [LifeId; 2]> {
    let mut last = None;
    recording.findings().all.iter().take(MOST_FINDINGS).filter_map(move |finding| {
        let meant = finding.hold.and_then(|hold| recording.holds()[hold].life);
        let pair = [finding.life?, meant.or(recording.about(finding.step).life)?];
        (pair[0] != pair[1] && last.replace(pair) != Some(pair)).then_some(pair)
    })
}
