//! Sorting and filtering the table of slots.

mod filter;
mod sort_key;

use std::collections::BinaryHeap;

use filter::Filter;
use serde::{Deserialize, Serialize};
use sort_key::SortKey;

pub use super::slots::Column;
use super::slots::SlotTable;
use crate::slices::Meter;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    pub sort: Option<Column>,
    pub descending: bool,
    /// Part of a slot's name or of its occupant's label, and any tests of columns, such as `wolf hp<20`.
    pub filter: String,
    pub occupied_only: bool,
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

    /// The fields that it sorts by or tests, which should be on show.
    pub fn fields(&self, table: &SlotTable<'_>) -> Vec<String> {
        let filter = Filter::parse(&self.filter, &table.all_fields);
        let columns = self.sort.iter().chain(filter.tests.iter().map(|test| &test.column));
        columns.filter_map(Column::field).map(str::to_owned).collect()
    }

    /// A name that the filter seems to test and that no column has: the likely reason if no row passes.
    pub fn unknown_field(&self, table: &SlotTable<'_>) -> Option<String> {
        Filter::parse(&self.filter, &table.all_fields).unknown
    }

    /// The numbers of the rows to show, in order. Blanks and nulls come last, and equal cells stay in table order.
    pub async fn rows(&self, table: &SlotTable<'_>, meter: &Meter) -> Vec<usize> {
        let filter = Filter::parse(&self.filter, &table.all_fields);
        // A heap, since a sort could not pause.
        let mut keyed = BinaryHeap::new();
        let mut blank = Vec::new();
        for row in 0..table.len() {
            meter.item().await;
            if self.occupied_only && table.occupant(row).is_none() || !filter.passes(table, row) {
                continue;
            }
            let cell = self.sort.as_ref().and_then(|column| table.text(row, column));
            match cell.map(|text| SortKey::of(&text)) {
                None | Some(SortKey::Null) => blank.push(row),
                Some(key) => keyed.push((key, if self.descending { !row } else { row })),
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
