//! Places the cards in columns, each near the row that first refers to it, and routes the arrows.
//!
//! The text is monospaced, so nothing has to be measured.

use std::collections::BTreeMap;

use super::diagram::{Card, CardKind, Diagram, Row, RowKind};
use crate::recording::{ObjectId, WriteId};

/// The width that a character is taken to have. The page scales to the true one.
pub const CHARACTER: f64 = 7.2;
pub const HEADING: f64 = 24.0;
pub const ROW: f64 = 20.0;
const GAP: f64 = 8.0;
const GUTTER: f64 = 36.0;
/// A longer chain of references goes on down the last one.
const COLUMNS: usize = 4;
/// In characters: room for the words of a row or a card that has no text of the program's.
const NARROWEST: usize = 17;

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub write: Option<WriteId>,
    pub target: ObjectId,
    /// Of a cubic curve.
    pub points: [(f64, f64); 4],
}

pub(super) fn lay_out(mut cards: Vec<Card>, undrawn: usize) -> Diagram {
    let mut referred_at = BTreeMap::new();
    let mut x = 0.0;
    let mut height: f64 = 0.0;
    for column in 0..COLUMNS {
        let mut own: Vec<_> = cards.iter_mut().filter(|card| card.depth.min(COLUMNS - 1) == column).collect();
        let Some(width) = own.iter().map(|card| card.characters()).max() else { break };
        let width = width as f64 * CHARACTER;
        let wish = |card: &Card, all: &BTreeMap<ObjectId, f64>| {
            card.object.filter(|_| column > 0).and_then(|id| all.get(&id).copied())
        };
        own.sort_by_key(|card| wish(card, &referred_at).map_or(u64::MAX, |y| y as u64));
        let mut free: f64 = 0.0;
        for card in own {
            card.x = x;
            card.y = free.max(wish(card, &referred_at).unwrap_or(0.0) - HEADING / 2.0);
            card.width = width;
            free = card.y + card.height() + GAP;
            for (row, target) in card.targets() {
                referred_at.entry(target).or_insert(card.middle_of(row));
            }
        }
        height = height.max(free);
        x += width + GUTTER;
    }
    Diagram { arrows: arrows(&cards), cards, width: x, height, undrawn }
}

fn arrows(cards: &[Card]) -> Vec<Arrow> {
    let by_object: BTreeMap<_, _> = cards.iter().filter_map(|card| Some((card.object?, card))).collect();
    let references =
        cards.iter().flat_map(|card| card.targets().map(move |(row, target)| (card, row, target)));
    let arrow = |(card, row, target): (&Card, usize, ObjectId)| {
        Some(Arrow { write: card.rows[row].write, target, points: route(card, row, by_object.get(&target)?) })
    };
    references.filter_map(arrow).collect()
}

/// It leaves and arrives on the sides that face each other, or within a column, on the right.
fn route(from: &Card, row: usize, to: &Card) -> [(f64, f64); 4] {
    const BEND: f64 = GUTTER * 0.6;
    let (start, outward) = if to.x < from.x { (from.x, -BEND) } else { (from.x + from.width, BEND) };
    let (end, inward) = if to.x > from.x { (to.x, -BEND) } else { (to.x + to.width, BEND * 1.4) };
    let top = from.middle_of(row);
    let bottom = to.y + HEADING / 2.0;
    [(start, top), (start + outward, top), (end + inward, bottom), (end, bottom)]
}

impl Card {
    pub fn height(&self) -> f64 {
        HEADING + ROW * self.rows.len() as f64 + 4.0
    }

    fn middle_of(&self, row: usize) -> f64 {
        self.y + HEADING + ROW * (row as f64 + 0.5)
    }

    fn characters(&self) -> usize {
        let heading = width(&self.title)
            + width(&self.detail)
            + if self.has_ended || self.kind == CardKind::Statics { 7 } else { 1 };
        let has_words = matches!(self.kind, CardKind::Skipped(_));
        let rows = self.rows.iter().map(Row::characters);
        rows.chain([heading, if has_words { NARROWEST } else { 0 }]).max().unwrap_or(0) + 3
    }
}

impl Row {
    fn characters(&self) -> usize {
        let before = self.before.as_deref().map_or(0, |old| width(old) + 3);
        let own = match self.kind {
            RowKind::Folded(_) | RowKind::Definitions(_) | RowKind::Unrecorded => NARROWEST,
            _ => width(&self.name) + 2 + before + width(&self.text),
        };
        own + 2 * self.depth
    }
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}
