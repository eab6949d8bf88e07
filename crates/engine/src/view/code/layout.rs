//! Places the cards in columns, each near the row that first refers to it, and routes the arrows.
//!
//! The text is monospaced, so nothing has to be measured.

use std::collections::BTreeMap;

use super::cards::{Arrow, Card, CardKind, Diagram, Row, RowKind};
use crate::recording::ObjectId;

/// The width that a character is taken to have. The page scales to the true one.
pub const CHARACTER: f64 = 7.2;
pub const HEADING: f64 = 24.0;
pub const ROW: f64 = 20.0;
const GAP: f64 = 8.0;
const GUTTER: f64 = 32.0;
/// A longer chain of references goes on down the last one.
const MOST_COLUMNS: usize = 5;
/// With more cards than this among those that refer to them, the arrows could not be told apart.
const MOST_SQUEEZED: usize = 6;
/// In characters: room for the words of a row or a card that has no text of the program's.
const NARROWEST: usize = 17;

/// It takes as many columns as fit in `room`, but a crowd never fewer than three.
pub(super) fn lay_out(mut cards: Vec<Card>, undrawn: usize, room: f64) -> Diagram {
    let span = |widths: &[f64], gutter: f64| widths.iter().map(|width| width + gutter).sum::<f64>();
    let mut choices = (3..=MOST_COLUMNS).rev().map(|count| column_widths(&cards, count));
    let is_crowd = cards.iter().filter(|card| card.depth > 1).count() > MOST_SQUEEZED;
    let has_room_for_two = span(&column_widths(&cards, 2), GUTTER) - GUTTER <= room;
    let fewest = if is_crowd { 3 } else { 1 + usize::from(has_room_for_two) };
    let widths =
        choices.find(|own| span(own, GUTTER) <= room).unwrap_or_else(|| column_widths(&cards, fewest));
    let gutter = ((room - span(&widths, 0.0)) / widths.len() as f64).floor().clamp(GUTTER, 2.0 * GUTTER);
    let whole = |widths: &[f64]| span(widths, gutter);
    let mut referred_at = BTreeMap::new();
    let mut height: f64 = 0.0;
    for (column, &width) in widths.iter().enumerate() {
        let own = cards.iter_mut().filter(|card| card.depth.min(widths.len() - 1) == column);
        height = height.max(fill_column(own.collect(), whole(&widths[..column]), width, &mut referred_at));
    }
    Diagram { arrows: arrows(&cards), cards, width: whole(&widths), height, undrawn }
}

fn column_widths(cards: &[Card], count: usize) -> Vec<f64> {
    let widest =
        |column| cards.iter().filter(|card| card.depth.min(count - 1) == column).map(Card::characters).max();
    (0..count).map_while(widest).map(|characters| characters as f64 * CHARACTER).collect()
}

/// `referred_at` has the height of the first row that refers to each object. Gives the column's own height.
fn fill_column(
    mut waiting: Vec<&mut Card>,
    x: f64,
    width: f64,
    referred_at: &mut BTreeMap<ObjectId, f64>,
) -> f64 {
    let mut free: f64 = 0.0;
    loop {
        let wish = |card: &Card| referred_at.get(&card.object.filter(|_| card.depth > 0)?).copied();
        let next =
            (0..waiting.len()).min_by_key(|&index| wish(waiting[index]).map_or(u64::MAX, |y| y as u64));
        let Some(card) = next.map(|index| waiting.remove(index)) else { return free };
        card.x = x;
        card.y = free.max(wish(card).unwrap_or(0.0) - HEADING / 2.0);
        card.width = width;
        free = card.y + card.height() + GAP;
        for (row, target) in card.targets() {
            referred_at.entry(target).or_insert(card.middle_of(row));
        }
    }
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
            + if self.has_ended || self.rows.is_empty() { 7 } else { 1 };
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
