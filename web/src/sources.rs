//! The source files that a person has given the page.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tickscope_engine::view::source::Footprint;
use tickscope_session::Shared;
use yew::prelude::*;

use crate::browser::files::SourceFile;

#[derive(Clone, PartialEq)]
pub struct Sources {
    /// Newest first, and one for each path.
    pub files: Shared<Vec<SourceFile>>,
    /// By path, the trace that each file has been in use for.
    pub traces: BTreeMap<String, Shared<Footprint>>,
    /// The paths of the files that the person has said are the right ones.
    pub accepted: BTreeSet<String>,
}

pub type SourcesHandle = UseReducerHandle<Sources>;

pub enum Change {
    Add(Vec<SourceFile>),
    Remove(String),
    RemoveAll,
    /// The files that no trace has used are this one's.
    Use(Shared<Footprint>),
    /// The file with this path is the one that the trace means, whatever speaks against it.
    Accept(String, Shared<Footprint>),
}

impl Default for Sources {
    fn default() -> Self {
        Self { files: Shared::new(Vec::new()), traces: BTreeMap::new(), accepted: BTreeSet::new() }
    }
}

impl Reducible for Sources {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match change {
            Change::Add(files) if files.is_empty() => return self,
            Change::Add(files) => {
                next.remove(&files.iter().map(|file| file.path.as_str()).collect());
                next.files = Shared::new([&files[..], &next.files].concat());
            }
            Change::Remove(path) => next.remove(&BTreeSet::from([path.as_str()])),
            Change::RemoveAll => next = Self::default(),
            Change::Use(trace) => {
                for file in self.files.iter() {
                    next.traces.entry(file.path.clone()).or_insert_with(|| trace.clone());
                }
            }
            Change::Accept(path, trace) => {
                next.traces.insert(path.clone(), trace);
                next.accepted.insert(path);
            }
        }
        Rc::new(next)
    }
}

impl Sources {
    fn remove(&mut self, paths: &BTreeSet<&str>) {
        let stays = |path: &String| !paths.contains(path.as_str());
        self.files = Shared::new(self.files.iter().filter(|file| stays(&file.path)).cloned().collect());
        self.traces.retain(|path, _| stays(path));
        self.accepted.retain(stays);
    }
}
