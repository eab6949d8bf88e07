//! The lessons that a person is writing. They are kept as drafts of scenarios are, under a key of their own.

use serde::{Deserialize, Serialize};

use super::drafts::{Drafts, Shelf};
use super::replica::Stored;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonDrafts {
    #[serde(flatten)]
    drafts: Drafts,
}

impl Stored for LessonDrafts {
    const KEY: &str = "tickscope.lessons";

    fn merge(&mut self, own: Self) {
        self.drafts.merge(own.drafts);
    }
}

impl Shelf for LessonDrafts {
    fn drafts(&mut self) -> &mut Drafts {
        &mut self.drafts
    }
}
