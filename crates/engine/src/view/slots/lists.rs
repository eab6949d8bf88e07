//! The free list and other ordered lists, which are shown beside the slots.

use super::table::SlotTable;
use crate::recording::{Recording, Step};

const FREE_LIST: &str = "free list";
const MOST_ITEMS: usize = 4;

/// The start of an ordered list.
pub struct ListView {
    pub name: String,
    pub items: Vec<String>,
    pub more: bool,
}

/// The first `most` lists at `cursor`, and how many others there are. In a table of numbered slots, the free
/// list goes on with the slots never used.
pub fn lists(
    recording: &Recording,
    table: Option<&SlotTable<'_>>,
    cursor: Step,
    most: usize,
) -> (Vec<ListView>, usize) {
    let unused = table.and_then(|table| Some((table, table.unused()?)));
    let mut names: Vec<_> = recording.list_names(cursor).collect();
    if unused.is_some() && !names.contains(&FREE_LIST) && recording.spaces().len() == 1 {
        names.insert(0, FREE_LIST);
    }
    let view = |&name: &&str| {
        let mut items: Vec<_> =
            recording.list(name, cursor, MOST_ITEMS + 1).into_iter().map(str::to_owned).collect();
        if let Some((table, unused)) = unused.clone().filter(|_| name == FREE_LIST) {
            items.extend(unused.take(MOST_ITEMS + 1).map(|index| table.row(index).slot));
        }
        let more = items.len() > MOST_ITEMS;
        items.truncate(MOST_ITEMS);
        ListView { name: name.to_owned(), items, more }
    };
    (names.iter().take(most).map(view).collect(), names.len().saturating_sub(most))
}
