//! The file in which a pupil hands in an assignment. It has answers, and no marks.

use serde::{Deserialize, Serialize};
use tickscope_format::message::Message;
use tickscope_format::{limits, message, text};

use crate::answer::Answer;
use crate::code::Code;

const VERSION: u64 = 1;
const MARKER: &str = "tickscope_hand_in";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub name: String,
    /// The name of a built-in lesson, or the fingerprint of another.
    pub lesson: String,
    pub title: String,
    /// The seed.
    pub case: u64,
    pub code: Option<Code>,
    /// How often the answers were wiped in that browser.
    pub restarts: u64,
    pub answers: Vec<Answered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    /// From 1.
    pub page: usize,
    pub first: Option<Answer>,
    pub last: Option<Answer>,
    pub tries: u32,
    pub hints: u32,
}

#[derive(Serialize)]
struct File<'a> {
    tickscope_hand_in: u64,
    #[serde(flatten)]
    content: &'a HandIn,
}

impl HandIn {
    pub fn to_json(&self) -> String {
        let file = File { tickscope_hand_in: VERSION, content: self };
        serde_json::to_string_pretty(&file).expect("a hand-in is plain data") + "\n"
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Message> {
        let checked = limits::LESSON_BYTES.check(bytes.len() as u64, 0).and_then(|()| text::decode(bytes));
        let text = checked.map_err(|error| error.message().clone())?;
        let damaged = |_| message!("marks-damaged");
        let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        match json[MARKER].as_u64() {
            Some(VERSION) => serde_json::from_value(json).map_err(damaged),
            Some(found) => Err(message!("marks-version", found = found, known = VERSION)),
            None => Err(message!("marks-not-a-hand-in")),
        }
    }

    /// By the pupil's name.
    pub fn file_name(&self) -> String {
        let words = self.name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        words.chain(["hand-in.json"]).collect::<Vec<_>>().join(".")
    }
}

/// Whether a file is meant as a hand-in, by its name or its first bytes.
pub fn looks_like_hand_in(name: &str, start: &[u8]) -> bool {
    let start: Vec<_> = start.iter().copied().filter(|&byte| byte != 0).take(100).collect();
    String::from_utf8_lossy(&start).contains(MARKER) || name.to_lowercase().contains(".hand-in")
}
