//! The filter of the slots, such as `wolf hp<20 name="Dire Wolf"`.

use std::borrow::Cow;
use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::sort_key::SortKey;
use crate::analysis::find::LifeQuery;
use crate::view::slots::{Column, SlotTable};

/// Each with the ways in which a cell may compare with the value. Longer signs come first.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

/// Phones curl the quotes that are typed.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub(super) struct Filter {
    pub tests: Vec<Test>,
    /// What stands before a sign and is no column. It counts as part of the name, as in `Ref<Enemy>`.
    pub unknown: Option<String>,
    /// All that is not a test.
    name: Option<LifeQuery>,
}

pub(super) struct Test {
    pub column: Column,
    accepts: &'static [Ordering],
    value: SortKey,
    /// The value as an id, for `slot=7v2`.
    id: Option<LifeQuery>,
}

impl Filter {
    pub fn parse(text: &str, fields: &[&str]) -> Self {
        let mut filter = Self { tests: Vec::new(), unknown: None, name: None };
        let mut words = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            rest = filter.take_test(rest, fields).unwrap_or_else(|| {
                let (word, after) = operand(rest, char::is_whitespace);
                words.push(word);
                after
            });
        }
        filter.name = LifeQuery::parse(&words.join(" "));
        filter
    }

    /// If `text` starts with a test, adds it and gives what follows.
    fn take_test<'a>(&mut self, text: &'a str, fields: &[&str]) -> Option<&'a str> {
        let (name, rest) = operand(text, |next| next.is_whitespace() || "<>=!".contains(next));
        let (sign, accepts) = SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign))?;
        let Some(column) = Column::named(name, fields) else {
            self.unknown = self.unknown.take().or((!name.is_empty()).then(|| name.to_owned()));
            return None;
        };
        let rest = rest[sign.len()..].trim_start();
        let (value, after) = operand(rest, char::is_whitespace);
        // One with no value is still being typed.
        if !rest.is_empty() {
            let id = LifeQuery::parse(value).filter(|_| column == Column::Slot);
            self.tests.push(Test { column, accepts, value: SortKey::of(value), id });
        }
        Some(after)
    }

    pub fn passes(&self, table: &SlotTable<'_>, row: usize) -> bool {
        self.tests.iter().all(|test| test.passes(table, row))
            && self.name.as_ref().is_none_or(|name| is_named(name, table, row))
    }
}

/// What is between the quotes that `text` starts with, or else before the first character that `ends` it; and
/// the rest, from its next word.
fn operand(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let quoted = QUOTES.into_iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close)));
    let (operand, rest) = match quoted {
        Some((inside, close)) => inside.split_once(close).unwrap_or((inside, "")),
        None => text.split_at(text.find(ends).unwrap_or(text.len())),
    };
    (operand, rest.trim_start())
}

fn is_named(name: &LifeQuery, table: &SlotTable<'_>, row: usize) -> bool {
    let has_text = |column| table.text(row, column).is_some_and(|text| name.is_part_of(&text));
    has_text(&Column::Occupant) || has_text(&Column::Slot) || has_had(name, table, row)
}

/// Whether the row's slot has had the very life that is meant. A stale id thus shows who is in its place now.
fn has_had(name: &LifeQuery, table: &SlotTable<'_>, row: usize) -> bool {
    let Some(slot) = table.slot(row) else { return false };
    let recording = table.recording;
    let mut lives = recording.lives_of(slot, table.cursor).iter();
    match name.id_in(recording, table.shape.space).filter(|id| id.slot == slot) {
        Some(id) => lives.any(|&life| id.fits(recording, life)),
        None => lives.any(|&life| name.singles_out(recording, life)),
    }
}

impl Test {
    fn passes(&self, table: &SlotTable<'_>, row: usize) -> bool {
        let Some(cell) = self.cell(table, row) else { return false };
        let cell = SortKey::of(&cell);
        let asks_order = self.accepts.contains(&Less) != self.accepts.contains(&Greater);
        if asks_order {
            return cell.is_comparable(&self.value) && self.accepts.contains(&cell.cmp(&self.value));
        }
        let is_same = cell == self.value || self.id.as_ref().is_some_and(|id| has_had(id, table, row));
        is_same == self.accepts.contains(&Equal)
    }

    fn cell<'a>(&self, table: &SlotTable<'a>, row: usize) -> Option<Cow<'a, str>> {
        let text = table.text(row, &self.column);
        match (&self.column, &self.value) {
            // A count of 0 is shown as a blank.
            (Column::Pending | Column::Earlier, _) => text.or(Some("0".into())),
            // `slot<3` takes in `E2`.
            (Column::Slot, SortKey::Number(_)) => {
                let prefix = &table.recording.spaces()[table.shape.space].prefix;
                Some(text?.strip_prefix(prefix.as_str())?.to_owned().into())
            }
            _ => text,
        }
    }
}
