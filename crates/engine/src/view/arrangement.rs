//! Sorting and filtering the table of slots.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::slots::SlotTable;
use crate::slices::Meter;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Column {
    Slot,
    Generation,
    Occupant,
    Field(String),
    Pending,
    Earlier,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    pub sort: Option<Column>,
    pub descending: bool,
    /// Part of a slot's name or of its occupant's label, and any tests of columns, such as `wolf hp<20`.
    pub filter: String,
    pub occupied_only: bool,
}

impl Column {
    /// A field's name goes before that of a column which every table has.
    fn named(name: &str, fields: &[&str]) -> Option<Self> {
        if let Some(field) = fields.iter().find(|field| field.eq_ignore_ascii_case(name)) {
            return Some(Self::Field((*field).to_owned()));
        }
        match name.to_ascii_lowercase().as_str() {
            "slot" => Some(Self::Slot),
            "generation" | "gen" => Some(Self::Generation),
            "pending" => Some(Self::Pending),
            _ => None,
        }
    }
}

impl Arrangement {
    /// Whether it leaves the table as it is.
    pub fn is_plain(&self) -> bool {
        self.sort.is_none() && self.filter.trim().is_empty() && !self.occupied_only
    }

    /// What a click on a heading gives: rising, then falling, then unsorted.
    pub fn sorted_by(&self, column: Column) -> Self {
        let again = self.sort.as_ref() == Some(&column);
        let sort = Some(column).filter(|_| !(again && self.descending));
        Self { sort, descending: again && !self.descending, ..self.clone() }
    }

    /// The numbers of the rows to show, in order. Blank cells come last, and equal ones stay in table order.
    pub async fn rows(&self, table: &SlotTable<'_>, meter: &Meter) -> Vec<usize> {
        let filters = Filter::all_in(&self.filter, &table.fields);
        // A heap, since a sort could not pause.
        let (mut keyed, mut blank) = (BinaryHeap::new(), Vec::new());
        for row in 0..table.len() {
            meter.item().await;
            if self.occupied_only && table.occupant(row).is_none()
                || !filters.iter().all(|filter| filter.passes(table, row))
            {
                continue;
            }
            match self.sort.as_ref().and_then(|column| table.text(row, column)) {
                Some(text) => keyed.push((Key::of(&text), if self.descending { !row } else { row })),
                None => blank.push(row),
            }
        }
        let mut rows = Vec::with_capacity(keyed.len() + blank.len());
        while let Some((_, row)) = keyed.pop() {
            rows.push(if self.descending { !row } else { row });
            meter.item().await;
        }
        if !self.descending {
            rows.reverse();
        }
        rows.append(&mut blank);
        rows
    }
}

enum Filter {
    /// In lower case.
    Text(String),
    /// Whether the cell compares with the key in this way is to be as the flag says.
    Test(Column, Ordering, bool, Key),
}

impl Filter {
    /// The tests in `text`, and the rest of its words as one name.
    fn all_in(text: &str, fields: &[&str]) -> Vec<Self> {
        const SIGN: [char; 4] = ['<', '>', '=', '!'];
        let mut terms: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match terms.last_mut().filter(|last| last.ends_with(SIGN) || word.starts_with(SIGN)) {
                Some(last) => last.push_str(word),
                None => terms.push(word.to_owned()),
            }
        }
        let (mut filters, mut name) = (Vec::new(), Vec::new());
        for term in terms {
            match Self::test(&term, fields) {
                Some(test) => filters.push(test),
                None => name.push(term),
            }
        }
        filters.push(Self::Text(name.join(" ").to_lowercase()));
        filters
    }

    fn test(term: &str, fields: &[&str]) -> Option<Self> {
        use Ordering::{Equal, Greater, Less};
        const SIGNS: [(&str, Ordering, bool); 7] = [
            ("<=", Greater, false),
            (">=", Less, false),
            ("!=", Equal, false),
            ("==", Equal, true),
            ("<", Less, true),
            (">", Greater, true),
            ("=", Equal, true),
        ];
        SIGNS.into_iter().find_map(|(sign, ordering, holds)| {
            let (name, value) = term.split_once(sign)?;
            Some(Self::Test(Column::named(name, fields)?, ordering, holds, Key::of(value)))
        })
    }

    fn passes(&self, table: &SlotTable<'_>, row: usize) -> bool {
        match self {
            Self::Text(wanted) => {
                let has =
                    |column| table.text(row, column).is_some_and(|text| text.to_lowercase().contains(wanted));
                wanted.is_empty() || has(&Column::Occupant) || has(&Column::Slot)
            }
            Self::Test(column, ordering, holds, key) => {
                // Nothing pending is shown as a blank.
                let text = table.text(row, column).or((*column == Column::Pending).then(|| "0".into()));
                text.is_some_and(|text| (Key::of(&text).cmp(key) == *ordering) == *holds)
            }
        }
    }
}

/// Orders cells as people do: numbers by value and before text, and `Bat 9` before `bat 10`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    words: String,
    /// The bits of an `f64`, changed so that they rise with it.
    number: i64,
}

impl Key {
    fn of(text: &str) -> Self {
        let words = match text.parse::<f64>() {
            Ok(number) if number.is_finite() => return Self::new("", number),
            _ => text.trim_end_matches(|last: char| last.is_ascii_digit()),
        };
        Self::new(words, text[words.len()..].parse().unwrap_or(-1.0))
    }

    fn new(words: &str, number: f64) -> Self {
        let size = number.abs().to_bits() as i64;
        Self { words: words.to_lowercase(), number: if number < 0.0 { -size } else { size } }
    }
}
