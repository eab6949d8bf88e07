//! The baseline file: JSON, sorted, with one field to a line.

use serde::{Deserialize, Serialize};
use tickscope_format::{Error, message};

use super::entry::Entry;

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    tickscope_baseline: u64,
    findings: Vec<Entry>,
}

/// All that every version has.
#[derive(Deserialize)]
struct Header {
    tickscope_baseline: u64,
}

impl Baseline {
    pub(crate) fn new(mut findings: Vec<Entry>) -> Self {
        findings.sort_unstable();
        findings.dedup();
        Self { tickscope_baseline: VERSION, findings }
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        if !text.contains("\"tickscope_baseline\"") {
            return Err(Error::unplaced(message!("baseline-not-one")));
        }
        let version = serde_json::from_str::<Header>(text).map_err(broken)?.tickscope_baseline;
        if version != VERSION {
            return Err(Error::unplaced(message!("baseline-version", version = version.to_string())));
        }
        Ok(Self::new(serde_json::from_str::<Self>(text).map_err(broken)?.findings))
    }

    /// Whether `text` is a baseline of this version, even one that a merge has broken.
    pub fn may_replace(text: &str) -> bool {
        let start = format!("{{\"tickscope_baseline\":{VERSION},");
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        letters.take(start.len()).eq(start.chars()) || Self::parse(text).is_ok()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.findings
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}

fn broken(error: serde_json::Error) -> Error {
    let said = error.to_string();
    let reason = said.rsplit_once(" at line ").map_or(said.as_str(), |(reason, _)| reason);
    Error::on_line(error.line() as u32, message!("baseline-broken", reason = reason))
}
