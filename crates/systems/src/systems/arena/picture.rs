//! The arena as a picture: a row of slots with their goblins, and the hits on their way to them.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::recording::{HoldId, LifeId, Recording, SlotId};
use tickscope_format::event::Event;

use crate::viewpoint::{Size, Viewpoint};

/// Left of the slots, where hits set out from.
const RUN_UP: f64 = 0.3;
const NARROWEST: f64 = 84.0;
/// A place is no wider than this times the picture's height, so that a low picture shows more of them.
const WIDEST: f64 = 0.8;
const MARGIN: f64 = 8.0;
/// Under a goblin, its slot; above it, its name and its bar.
const PLINTH: f64 = 28.0;
const TAG: f64 = 36.0;
const MOST_HITS: usize = 6;
/// How many pending hits, and how many steps of this tick, are looked through for those of the slots on show.
const MOST_LOOKS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct Arena {
    pub places: Vec<Place>,
    pub flights: Vec<Flight>,
    /// Of each place.
    pub width: f64,
    /// Of a goblin.
    pub figure: f64,
    /// Slots that have been used, and pending hits, that there is no room for.
    pub more_slots: usize,
    pub more_hits: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub name: String,
    pub left: f64,
    pub generation: Option<String>,
    pub goblin: Option<Goblin>,
    /// The latest hit that fell due here in this tick, and the HP that it took.
    pub landed: Option<(HoldId, Fate, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goblin {
    pub life: LifeId,
    pub hp: u64,
    /// Of the HP that it began with.
    pub health: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub hold: HoldId,
    pub due: i64,
    /// A quadratic curve from where the hit is to its slot.
    pub path: [(f64, f64); 3],
}

impl Arena {
    pub fn new(view: Viewpoint<'_>, room: Size) -> Self {
        let all = view.slots("");
        let space = view.recording.find_space("").map(|space| &view.recording.spaces()[space]);
        let capacity =
            space.and_then(|space| space.capacity).map_or(all.len(), |own| own as usize).max(all.len());
        let run_up = (room.width * RUN_UP).floor();
        let for_slots = (room.width - run_up - MARGIN).max(NARROWEST);
        let widest = (room.height * WIDEST).clamp(NARROWEST, 220.0);
        let wanted = view.at_end().slots("").len().max((for_slots / widest) as usize);
        let count = ((for_slots / NARROWEST) as usize).min(wanted).min(capacity).max(1);
        let width = (for_slots / count as f64).min(widest).floor();
        let first = in_focus(view).and_then(|slot| all.iter().position(|&own| own == slot)).unwrap_or(0)
            / count
            * count;
        let slots: Vec<_> =
            (first..capacity.min(first + count)).map(|index| (index, all.get(index).copied())).collect();
        let place = |&(index, slot): &(usize, _)| {
            Place::new(view, index, slot, run_up + width * (index - first) as f64)
        };
        let places: Vec<_> = slots.iter().map(place).collect();
        let figure = (room.height - PLINTH - TAG - 2.0 * MARGIN).clamp(20.0, width * 0.56);
        let level = room.height - MARGIN - PLINTH - figure / 2.0;
        let goal = |hold| {
            let index = slots
                .iter()
                .position(|(_, slot)| slot.is_some() && *slot == slot_of(view.recording, hold))?;
            Some((hold, (places[index].left + (width - figure * 1.5) / 2.0, level)))
        };
        let pending = view.recording.entries("pending", view.cursor).take(MOST_LOOKS);
        let pending = pending.filter(|&hold| {
            matches!(Fate::of(view.recording, hold, view.cursor), Fate::Pending | Fate::Doomed)
        });
        let aimed: Vec<_> = pending.filter_map(goal).take(MOST_HITS).collect();
        let flight = |(index, &(hold, goal)): (usize, _)| {
            Flight::new(view, hold, start(index, aimed.len(), run_up, level), goal)
        };
        let flights: Vec<_> = aimed.iter().enumerate().filter_map(flight).collect();
        let landing = places
            .iter()
            .filter_map(|place| place.landed)
            .filter(|own| view.recording.holds()[own.0].released > view.cursor);
        let more_hits = view
            .recording
            .entry_count("pending", view.cursor)
            .saturating_sub(flights.len() + landing.count());
        Self {
            more_slots: all.len() - slots.iter().filter(|own| own.1.is_some()).count(),
            more_hits,
            places,
            flights,
            width,
            figure,
        }
    }
}

/// The slot of the selected life, or else of what happened last.
fn in_focus(view: Viewpoint<'_>) -> Option<SlotId> {
    let mut lately = (0..=view.cursor).rev().take(MOST_LOOKS);
    let life = view.selection.life.or_else(|| lately.find_map(|step| view.recording.about(step).life))?;
    Some(view.recording.lives()[life].slot)
}

fn slot_of(recording: &Recording, hold: HoldId) -> Option<SlotId> {
    recording.holds()[hold].life.map(|life| recording.lives()[life].slot)
}

/// Hits set out one above the other, in two columns.
fn start(index: usize, count: usize, run_up: f64, level: f64) -> (f64, f64) {
    const APART: f64 = 28.0;
    let rows = ((level / APART) as usize).clamp(1, 3);
    let x = if count > 2 { 18.0 + APART * (index / rows) as f64 } else { run_up * 0.4 };
    (x, level - APART * (index % rows) as f64)
}

impl Place {
    /// A slot that has had no life yet is known only by its number.
    fn new(view: Viewpoint<'_>, index: usize, slot: Option<SlotId>, left: f64) -> Self {
        let recording = view.recording;
        let latest = slot.and_then(|slot| recording.lives_of(slot, view.cursor).last().copied());
        Self {
            name: slot.map_or_else(|| format!("E{index}"), |slot| recording.slot_label(slot)),
            left,
            generation: latest.and_then(|life| recording.generation(life)).map(str::to_owned),
            goblin: latest.filter(|&life| !view.has_ended(life)).map(|life| Goblin::new(view, life)),
            landed: slot.and_then(|slot| landed(view, slot)),
        }
    }
}

fn landed(view: Viewpoint<'_>, slot: SlotId) -> Option<(HoldId, Fate, u64)> {
    let recording = view.recording;
    let mut steps = (view.tick_start()..=view.cursor).rev().take(MOST_LOOKS);
    let used = |step| {
        matches!(recording.event(step), Event::Use(_)).then(|| Some((step, recording.about(step).hold?)))?
    };
    let (step, hold) =
        steps.find_map(|step| used(step).filter(|&(_, hold)| slot_of(recording, hold) == Some(slot)))?;
    let hp = |step| view.at(step).field::<u64>(recording.occupant(slot, step)?, "hp");
    let taken = hp(step - 1).zip(hp(step)).map_or(0, |(before, after)| before.saturating_sub(after));
    Some((hold, Fate::of(recording, hold, view.cursor), taken))
}

impl Goblin {
    fn new(view: Viewpoint<'_>, life: LifeId) -> Self {
        let hp = view.field(life, "hp").unwrap_or(0);
        let full: u64 = view.at(view.recording.lives()[life].began).field(life, "hp").unwrap_or(hp);
        Self { life, hp, health: (hp as f64 / full.max(1) as f64).min(1.0) }
    }
}

impl Flight {
    /// It has come as far along its curve as its time has run.
    fn new(view: Viewpoint<'_>, hold: HoldId, from: (f64, f64), to: (f64, f64)) -> Option<Self> {
        let recording = view.recording;
        let due = recording.hold_event(hold).due?;
        let thrown = recording.tick_at(recording.holds()[hold].step) as f64;
        let gone = ((recording.tick_at(view.cursor) as f64 - thrown) / (due as f64 - thrown).max(1.0))
            .clamp(0.0, 0.92);
        let top = ((from.0 + to.0) / 2.0, (from.1 - (to.0 - from.0) * 0.45).max(32.0 - from.1));
        let between = |a: (f64, f64), b: (f64, f64)| (a.0 + (b.0 - a.0) * gone, a.1 + (b.1 - a.1) * gone);
        let ahead = between(top, to);
        Some(Self { hold, due, path: [between(between(from, top), ahead), ahead, to] })
    }
}
