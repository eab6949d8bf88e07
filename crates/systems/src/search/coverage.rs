//! How much a search has tried.

use serde::Serialize;
use tickscope_format::message;
use tickscope_format::message::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Every sequence of offered commands up to this length was run.
    pub exhausted_length: usize,
    pub sequences: u64,
    pub random_scenarios: u64,
    pub random_commands: u64,
    pub longest: usize,
    pub events: u64,
}

impl Coverage {
    /// What a search that found nothing had tried.
    pub fn describe(&self) -> Vec<Message> {
        let mut said = Vec::new();
        if self.exhausted_length > 0 {
            said.push(message!("search-exhausted", length = self.exhausted_length, count = self.sequences));
        }
        said.push(message!(
            "search-random",
            count = self.random_scenarios,
            longest = self.longest,
            commands = self.random_commands
        ));
        said.push(message!("search-no-proof"));
        said
    }
}
