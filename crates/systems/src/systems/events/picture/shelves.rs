//! The containers, each with what it holds and what has left it during this frame.

use std::ops::Range;

use tickscope_engine::recording::{HoldId, LifeId};
use tickscope_format::message::Quote;

use super::text::text_width;
use crate::sink::Fixed;
use crate::systems::events::facts::{
    Amount, BatchNumber, COMMAND_BUFFER, DEATH_BUFFER, DEATH_QUEUE, HIT_BUFFER, IN_FLIGHT, UNWRITTEN, Who,
};
use crate::systems::events::types::Entity;
use crate::viewpoint::Viewpoint;

const MOST_TOKENS: usize = 16;
/// In pixels, as in the style sheet.
const TOKEN_PADDING: f64 = 16.0;

#[derive(Debug, PartialEq)]
pub struct Shelf {
    pub name: &'static str,
    /// How many it holds now.
    pub count: usize,
    /// With those that have left during this frame.
    pub total: usize,
    pub tokens: Vec<Token>,
}

#[derive(Debug, PartialEq)]
pub struct Token {
    pub caption: Caption,
    pub hold: Option<HoldId>,
    pub life: Option<LifeId>,
    pub due: Option<i64>,
    /// The program is busy with it at the cursor.
    pub current: bool,
}

#[derive(Debug, PartialEq)]
pub enum Caption {
    /// An entity's label, or a batch's number.
    Name(String),
    /// `victim` is left out after a hit on the same one.
    Hit { amount: u64, victim: Option<String> },
    /// All that was recorded, where no shorter fact stands behind it.
    Whole(Quote),
}

pub fn shelves(view: Viewpoint<'_>) -> [Shelf; 5] {
    let deaths = match view.recording.switch("deaths") {
        Some("buffer") => container(view, "death-buffers", DEATH_BUFFER),
        _ => container(view, "death-queue", DEATH_QUEUE),
    };
    [
        container(view, "in-flight", IN_FLIGHT),
        list(view, "unwritten", UNWRITTEN),
        container(view, "hit-buffers", HIT_BUFFER),
        deaths,
        list(view, "command-buffer", COMMAND_BUFFER),
    ]
}

fn container(view: Viewpoint<'_>, name: &'static str, recorded: Fixed) -> Shelf {
    let Viewpoint { recording, cursor, .. } = view;
    let Some(id) = recording.find_container(recorded.english) else {
        return Shelf { name, count: 0, total: 0, tokens: Vec::new() };
    };
    let entries = &recording.containers()[id].entries;
    let start = view.tick_start();
    let total = entries.count_at(start) + entries.started_by(cursor) - entries.started_by(start);
    // In a long container, the window follows the entry that the program is busy with.
    let busy = recording.about(cursor).hold.map(|hold| &recording.holds()[hold]);
    let holds: Vec<_> = match busy.filter(|held| held.container == id && total > MOST_TOKENS) {
        Some(held) => {
            let latest: Vec<_> = entries.between(start + 1, held.step).rev().take(MOST_TOKENS).collect();
            latest.into_iter().rev().collect()
        }
        None => entries.between(start + 1, cursor).take(MOST_TOKENS).collect(),
    };
    let befores = std::iter::once(None).chain(holds.iter().copied().map(Some));
    let tokens = holds.iter().zip(befores).map(|(&hold, before)| entry(view, hold, before)).collect();
    Shelf { name, count: entries.count_at(cursor), total, tokens }
}

fn entry(view: Viewpoint<'_>, hold: HoldId, before: Option<HoldId>) -> Token {
    let recording = view.recording;
    let held = &recording.holds()[hold];
    let label = recording.hold_label(hold);
    let caption = if let Some(Who(name)) = view.fact(label) {
        Caption::Name(name.clone())
    } else if let Some(&Amount(amount)) = view.fact(label) {
        let victim =
            held.owner.filter(|_| before.and_then(|hold| recording.holds()[hold].owner) != held.owner);
        Caption::Hit { amount, victim: victim.map(|life| recording.label(life)) }
    } else {
        Caption::Whole(recording.item(hold))
    };
    Token {
        caption,
        hold: Some(hold),
        life: held.owner.or(held.life),
        due: recording.hold_event(hold).due,
        current: recording.about(view.cursor).hold == Some(hold),
    }
}

fn list(view: Viewpoint<'_>, name: &'static str, recorded: Fixed) -> Shelf {
    let Viewpoint { recording, cursor, .. } = view;
    let token = |item: &str| {
        let slot = view.fact(item).and_then(|Entity(number)| view.slot("", &number.to_string()));
        let life = slot.and_then(|slot| recording.occupant(slot, cursor));
        let batch = || view.fact(item).map(|BatchNumber(number)| number.to_string());
        let name = life.map(|life| recording.label(life)).or_else(batch);
        let caption = name.map_or_else(|| Caption::Whole(recording.quote(item)), Caption::Name);
        Token { caption, hold: None, life, due: None, current: false }
    };
    let count = recording.list_len(recorded.english, cursor);
    let tokens = recording.list(recorded.english, cursor, MOST_TOKENS).into_iter().map(token).collect();
    Shelf { name, count, total: count, tokens }
}

impl Shelf {
    /// The tokens that fit, given the text of each: from the first, unless that would leave out the current one.
    pub fn visible(&self, texts: &[String], width: f64, lines: usize) -> Range<usize> {
        let needed = self.tokens.iter().position(|token| token.current).unwrap_or(0);
        let rest = text_width(&format!("+{}", self.total)) + TOKEN_PADDING / 2.0;
        let end = |first: usize| match fitting(&texts[first..], width, lines, 0.0) {
            all if all == self.total => all,
            _ => first + fitting(&texts[first..], width, lines, rest),
        };
        let first = (0..needed).find(|&first| end(first) > needed).unwrap_or(needed);
        first..end(first)
    }
}

/// How many tokens fit on `lines` lines, with `spare` pixels left at the end of the last.
fn fitting(texts: &[String], width: f64, lines: usize, spare: f64) -> usize {
    let mut line = 1;
    let mut used = 0.0;
    let fits = |text: &&String| {
        let own = text_width(text) + TOKEN_PADDING;
        if used + own > width && line < lines {
            line += 1;
            used = 0.0;
        }
        used += own;
        line < lines || used + spare <= width
    };
    // One that is too wide is cut short, which says more than none.
    texts.iter().take_while(fits).count().max(texts.len().min(1))
}
