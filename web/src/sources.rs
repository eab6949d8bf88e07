//! The source files that a person has given the page.

use std::rc::Rc;

use tickscope_session::Shared;
use yew::prelude::*;

use crate::browser::files::SourceFile;

#[derive(PartialEq)]
pub struct Sources {
    /// Newest first.
    pub files: Shared<Vec<SourceFile>>,
}

pub type SourcesHandle = UseReducerHandle<Sources>;

pub enum Change {
    Add(Vec<SourceFile>),
}

impl Default for Sources {
    fn default() -> Self {
        Self { files: Shared::new(Vec::new()) }
    }
}

impl Reducible for Sources {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let files = match change {
            Change::Add(files) if files.is_empty() => return self,
            Change::Add(files) => files.into_iter().chain(self.files.iter().cloned()).collect(),
        };
        Rc::new(Self { files: Shared::new(files) })
    }
}
