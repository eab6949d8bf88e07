//! JSON with a `version` field.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

impl<T: Serialize> Versioned<T> {
    pub fn encode(value: T) -> String {
        serde_json::to_string(&Self { version: VERSION, value }).expect("what is stored is plain data")
    }
}

impl<T: DeserializeOwned> Versioned<T> {
    pub fn decode(json: &str) -> Option<T> {
        let stored: Self = serde_json::from_str(json).ok()?;
        (stored.version == VERSION).then_some(stored.value)
    }
}

/// Whether a later Tickscope wrote it.
pub(super) fn is_later(json: &str) -> bool {
    serde_json::from_str::<Versioned<IgnoredAny>>(json).is_ok_and(|stored| stored.version > VERSION)
}
