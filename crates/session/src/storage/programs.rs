//! The Python programs that a person wrote. They are kept as drafts of scenarios are, under a key of their own.

use serde::{Deserialize, Serialize};

use super::drafts::{Drafts, Shelf};
use super::replica::Stored;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Programs {
    #[serde(flatten)]
    drafts: Drafts,
    /// The entity options that were last in the editor.
    pub options: String,
}

impl Stored for Programs {
    const KEY: &str = "tickscope.programs";

    fn merge(&mut self, own: Self) {
        self.drafts.merge(own.drafts);
        self.options = own.options;
    }
}

impl Shelf for Programs {
    fn drafts(&mut self) -> &mut Drafts {
        &mut self.drafts
    }
}
