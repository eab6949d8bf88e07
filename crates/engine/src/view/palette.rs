//! Which colour each life has.

use std::cmp::Reverse;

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
                palette.avoid(pair[1], &pair[..1]);
            }
        }
        palette.part_rivals(recording);
        palette
    }

    /// Those with most rivals keep their colours, since the others are likelier to have one free.
    fn part_rivals(&mut self, recording: &Recording) {
        let mut rivals: FxHashMap<LifeId, Vec<LifeId>> = FxHashMap::default();
        for [one, other] in confusions(recording) {
            rivals.entry(one).or_default().push(other);
            rivals.entry(other).or_default().push(one);
        }
        let rank = |life: LifeId| (Reverse(rivals[&life].len()), life);
        let mut lives: Vec<_> = rivals.keys().copied().collect();
        lives.sort_by_key(|&life| rank(life));
        for life in lives {
            let settled: Vec<_> =
                rivals[&life].iter().copied().filter(|&other| rank(other) < rank(life)).collect();
            self.avoid(life, &settled);
        }
    }

    /// From 0 to 7. Compare may ask about a life that only the other run has.
    pub fn colour(&self, life: LifeId) -> u8 {
        self.0.get(life.index()).copied().unwrap_or(life.index() as u8 % COLOURS)
    }

    /// Gives `life` the first colour, from its own on, that none of `others` has, if there is one.
    fn avoid(&mut self, life: LifeId, others: &[LifeId]) {
        let own = self.colour(life);
        let is_free = |&colour: &u8| others.iter().all(|&other| self.colour(other) != colour);
        let free = (0..COLOURS).map(|turn| (own + turn) % COLOURS).find(is_free);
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
