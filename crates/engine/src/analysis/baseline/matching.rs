//! Pairs a run's findings with a baseline's entries, one to one, so that a finding more is always seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::entry::Entry;
use crate::recording::Place;
use crate::view::source::path_ends_with;

/// How many of each side have a say in how far the lines have moved.
const MOST_VOTERS: usize = 200;

pub(crate) struct Pairing {
    /// For each finding, whether an entry stands for it.
    pub is_known: Vec<bool>,
    /// For each entry, whether it stands for a finding.
    pub is_used: Vec<bool>,
    /// How many pairs have neither their code nor their line to show that they are one finding.
    pub guesses: u64,
}

/// Indexes of the entries and findings that are alike but for their folders, lines and code.
#[derive(Default)]
struct Peers {
    known: Vec<usize>,
    found: Vec<usize>,
}

/// Both lists are sorted, and have no repeats.
pub(crate) fn pair(known: &[Entry], found: &[Entry]) -> Pairing {
    let mut classes: BTreeMap<_, Peers> = BTreeMap::new();
    for (index, entry) in known.iter().enumerate() {
        classes.entry(class_of(entry)).or_default().known.push(index);
    }
    for (index, entry) in found.iter().enumerate() {
        classes.entry(class_of(entry)).or_default().found.push(index);
    }
    let pairing =
        Pairing { is_known: vec![false; found.len()], is_used: vec![false; known.len()], guesses: 0 };
    let mut matcher = Matcher { known, found, pairing };
    classes.values().for_each(|peers| matcher.pair_all(peers));
    matcher.pairing
}

fn class_of(entry: &Entry) -> ([&str; 5], &str) {
    (entry.traits(), Place { file: &entry.file, line: 0 }.file_name())
}

struct Matcher<'a> {
    known: &'a [Entry],
    found: &'a [Entry],
    pairing: Pairing,
}

impl<'a> Matcher<'a> {
    /// The surest pairs come first, so that what is left over is the finding that is new.
    fn pair_all(&mut self, peers: &Peers) {
        let code = |entry: &'a Entry| Some(entry.code.as_str()).filter(|code| !code.is_empty());
        let shift = self.likeliest_shift(peers);
        self.pair_by(peers, shift, |entry, line| code(entry).zip(Some(line)));
        self.pair_by(peers, 0, |entry, _| code(entry));
        self.pair_by(peers, shift, |_, line| Some(line));
        self.pair_by(peers, 0, |_, line| Some(line));
        self.pair_by(peers, 0, |_, _| Some(()));
    }

    /// The move of lines that explains the most pairs, and of those the shortest.
    fn likeliest_shift(&self, peers: &Peers) -> i64 {
        let mut votes: BTreeMap<i64, u32> = BTreeMap::new();
        for known in peers.known.iter().take(MOST_VOTERS).map(|&index| &self.known[index]) {
            let found = peers.found.iter().take(MOST_VOTERS).map(|&index| &self.found[index]);
            for found in found.filter(|found| may_be_one(known, found)) {
                *votes.entry(i64::from(found.line) - i64::from(known.line)).or_default() += 1;
            }
        }
        votes
            .into_iter()
            .max_by_key(|&(shift, count)| (count, Reverse(shift.abs())))
            .map_or(0, |(shift, _)| shift)
    }

    /// Pairs those that are still single and have equal keys, in order. The entries' lines are moved by `shift`.
    fn pair_by<K: Ord>(&mut self, peers: &Peers, shift: i64, key: impl Fn(&'a Entry, i64) -> Option<K>) {
        let mut waiting: BTreeMap<K, VecDeque<usize>> = BTreeMap::new();
        for &index in peers.known.iter().filter(|&&index| !self.pairing.is_used[index]) {
            let known = &self.known[index];
            if let Some(key) = key(known, i64::from(known.line) + shift) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for &index in &peers.found {
            let found = &self.found[index];
            let key = key(found, found.line.into()).filter(|_| !self.pairing.is_known[index]);
            let Some(queue) = key.and_then(|key| waiting.get_mut(&key)) else { continue };
            let place = queue.iter().position(|&known| may_be_one(&self.known[known], found));
            if let Some(known) = place.and_then(|place| queue.remove(place)) {
                self.pairing.is_used[known] = true;
                self.pairing.is_known[index] = true;
                self.pairing.guesses += u64::from(!is_sure(&self.known[known], found));
            }
        }
    }
}

/// A path may have more or fewer of its folders, by where the game was built and whether the file was found.
fn may_be_one(known: &Entry, found: &Entry) -> bool {
    let is_same_file = known.file == found.file
        || path_ends_with(&known.file, &found.file)
        || path_ends_with(&found.file, &known.file);
    is_same_file && (known.code == found.code || known.code.is_empty() || found.code.is_empty())
}

fn is_sure(known: &Entry, found: &Entry) -> bool {
    let has_code = !known.code.is_empty() && !found.code.is_empty();
    let has_name = !known.rule.is_empty();
    has_code || has_name || (known.line > 0 && known.line == found.line)
}
