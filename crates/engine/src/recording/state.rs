//! State that belongs to no entity: paths and named lists.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;
use tickscope_format::event::List;

use crate::spans::Spans;
use crate::switches::SwitchReads;
use crate::table::Step;

#[derive(Clone, Default)]
pub(super) struct States {
    /// The writes to each path. Sorted, so that a picture can ask for all paths under a prefix.
    pub writes: BTreeMap<String, Vec<Step>>,
    pub watched: Vec<String>,
    pub switches: SwitchReads,
    pub lists: BTreeMap<String, ListHistory>,
}

#[derive(Clone, Default)]
pub(super) struct ListHistory {
    /// Each item's stay, as its rank and the step that inserted it.
    pub stays: Spans<(i64, Step)>,
    present: FxHashMap<String, VecDeque<u32>>,
}

impl States {
    pub fn watch(&mut self, path: &str) {
        /// They are all shown at once, beside the slots.
        const MOST: usize = 32;
        if self.watched.len() < MOST && !self.watched.iter().any(|watched| watched == path) {
            self.watched.push(path.to_owned());
        }
    }

    pub fn write(&mut self, path: &str, step: Step) {
        match self.writes.get_mut(path) {
            Some(writes) => writes.push(step),
            None => drop(self.writes.insert(path.to_owned(), vec![step])),
        }
    }

    pub fn change_list(&mut self, change: &List<'_>, step: Step) {
        let list = self.lists.entry(change.name.to_owned()).or_default();
        if !change.remove {
            let ticket = list.stays.open(step, (change.rank, step));
            list.present.entry(change.item.to_owned()).or_default().push_back(ticket);
        } else if let Some(tickets) = list.present.get_mut(change.item) {
            if let Some(ticket) = tickets.pop_front() {
                list.stays.close(ticket, step);
            }
            if tickets.is_empty() {
                list.present.remove(change.item);
            }
        }
    }
}
