//! Finding a life by its label or its id.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tickscope_format::event::{Id, is_integer};

use crate::recording::{LifeId, Recording, SlotId, SpaceId, Step};
use crate::slices::{Meter, at_once};

/// The best of the lives that match, and how many match.
#[derive(Debug, Default, PartialEq)]
pub struct Found {
    pub lives: Vec<LifeId>,
    pub total: usize,
}

/// Lives, ended ones too, whose id is `query`, then those whose label contains it. Each kind is oldest first.
pub fn find_lives(recording: &Recording, query: &str, most: usize) -> Vec<LifeId> {
    at_once(find_lives_near(recording, query, 0, most, &Meter::default())).lives
}

/// As [`find_lives`], with those of each kind that lived nearest to `cursor` first.
pub async fn find_lives_near(
    recording: &Recording,
    query: &str,
    cursor: Step,
    most: usize,
    meter: &Meter,
) -> Found {
    let Some(query) = LifeQuery::parse(query.trim().trim_matches('"')) else { return Found::default() };
    let mut best = BinaryHeap::new();
    let mut total = 0;
    let mut add = |by_label: bool, life: LifeId| {
        let entry = &recording.lives()[life];
        let distance = entry.began.saturating_sub(cursor).max(cursor.saturating_sub(entry.ended));
        best.push((by_label, distance, life));
        if best.len() > most {
            best.pop();
        }
        total += 1;
    };
    let mut by_id = FxHashSet::default();
    for id in recording.spaces().ids().filter_map(|space| query.id_in(recording, space)) {
        for &life in &recording.slots()[id.slot].lives {
            if id.fits(recording, life) {
                by_id.insert(life);
                add(false, life);
            }
            meter.item().await;
        }
    }
    for life in recording.lives().ids() {
        let is_candidate = recording.lives()[life].spawned && !by_id.contains(&life);
        if is_candidate && (query.is_part_of(&recording.label(life)) || query.singles_out(recording, life)) {
            add(true, life);
        }
        meter.item().await;
    }
    let mut lives = Vec::with_capacity(best.len());
    while let Some((.., life)) = best.pop() {
        lives.push(life);
        meter.item().await;
    }
    lives.reverse();
    Found { lives, total }
}

/// A life as a trace writes it or as the page shows it: `wolf`, `7v2`, `E0 · gen 2`, `bullet #5`, `enemies 7`.
pub(crate) struct LifeQuery {
    text: String,
    lower: String,
    /// The text before its suffix, and that suffix.
    suffixed: Option<(String, Suffix)>,
}

/// What follows a name to tell one of a slot's lives from the others.
enum Suffix {
    Generation(String),
    /// Its place among them, from 1.
    Ordinal(usize),
}

/// A query as an id in one space.
pub(crate) struct SlotQuery<'a> {
    pub slot: SlotId,
    generation: Option<&'a str>,
    suffix: Option<&'a Suffix>,
}

impl LifeQuery {
    pub fn parse(text: &str) -> Option<Self> {
        let suffixed = split_suffix(text).map(|(stem, suffix)| (stem.trim_end().to_owned(), suffix));
        (!text.is_empty()).then(|| Self { text: text.to_owned(), lower: text.to_lowercase(), suffixed })
    }

    pub fn is_part_of(&self, text: &str) -> bool {
        text.to_lowercase().contains(&self.lower)
    }

    /// Whether it is part of the life's label, followed by that life's suffix.
    pub fn singles_out(&self, recording: &Recording, life: LifeId) -> bool {
        self.suffixed.as_ref().is_some_and(|(stem, suffix)| {
            suffix.fits(recording, life)
                && recording.label(life).to_lowercase().contains(&stem.to_lowercase())
        })
    }

    pub fn id_in(&self, recording: &Recording, space: SpaceId) -> Option<SlotQuery<'_>> {
        let suffixed = self.suffixed.as_ref().map(|(stem, suffix)| (stem, Some(suffix)));
        [(&self.text, None)].into_iter().chain(suffixed).find_map(|(text, suffix)| {
            let (slot, generation) = read_id(recording, space, text)?;
            Some(SlotQuery { slot, generation, suffix })
        })
    }
}

fn split_suffix(text: &str) -> Option<(&str, Suffix)> {
    let ordinal = text.rsplit_once(" #").and_then(|(stem, number)| Some((stem, number.parse().ok()?)));
    if let Some((stem, ordinal)) = ordinal {
        return Some((stem, Suffix::Ordinal(ordinal)));
    }
    // After the dot stands a number, with the word for a generation in whatever language.
    let (stem, tail) = text.rsplit_once('·').or_else(|| text.rsplit_once(" gen "))?;
    let number = tail.trim_matches(|next: char| next.is_alphabetic() || next.is_whitespace());
    is_integer(number).then(|| (stem, Suffix::Generation(number.to_owned())))
}

/// The slot and the generation in `text`. Before them may stand the space's name, `id` or `slot`, and its prefix.
fn read_id<'a>(recording: &Recording, space: SpaceId, text: &'a str) -> Option<(SlotId, Option<&'a str>)> {
    let own = &recording.spaces()[space];
    let mut rest = text;
    ["", &own.name, "id", "slot", &own.prefix].into_iter().find_map(|lead| {
        rest.get(..lead.len()).filter(|start| start.eq_ignore_ascii_case(lead))?;
        let after = &rest[lead.len()..];
        if !after.starts_with(' ') && !lead.is_empty() && lead != own.prefix {
            return None;
        }
        rest = after.trim_start();
        let id = Id::parse(rest);
        Some((recording.find_slot(space, id.slot)?, id.generation))
    })
}

impl Suffix {
    fn fits(&self, recording: &Recording, life: LifeId) -> bool {
        let slot = &recording.slots()[recording.lives()[life].slot];
        match self {
            Self::Generation(generation) => recording.generation(life) == Some(generation),
            Self::Ordinal(ordinal) => slot.lives.get(ordinal.wrapping_sub(1)) == Some(&life),
        }
    }
}

impl SlotQuery<'_> {
    /// For a life of its slot. As in a trace, a life that has no generation answers to any.
    pub fn fits(&self, recording: &Recording, life: LifeId) -> bool {
        let has = |wanted: &str| recording.generation(life).is_none_or(|own| own == wanted);
        let has_suffix = |suffix: &Suffix| match suffix {
            Suffix::Generation(generation) => has(generation),
            Suffix::Ordinal(_) => suffix.fits(recording, life),
        };
        self.generation.is_none_or(has) && self.suffix.is_none_or(has_suffix)
    }
}
