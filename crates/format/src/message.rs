//! Facts waiting to be put into words.
//!
//! Queries return a message id with typed arguments. `wording` turns them into a sentence at the edge, so
//! that the page can draw a life as a coloured chip where the terminal prints its name.

use serde::Serialize;

/// Builds a [`Message`]: `message!("story-spawned", life = name, tick = 3)`.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "a message is worded by the crate that says it")]
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message {
            catalogue: &crate::CATALOGUE,
            id: ::std::convert::Into::into($id),
            args: vec![$((stringify!($name), $crate::message::Arg::from($value))),*],
        }
    };
}

/// A crate's `locales/LANGUAGE/NAME.ftl` in each language, for its [`Catalogue`].
#[macro_export]
macro_rules! locale_file {
    ($name:literal) => {
        [
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $name, ".ftl")),
            $crate::translation!("locales/ko/", $name, ".ftl"),
        ]
    };
}

/// The text of a translated file, from the parts of its path within its crate.
#[cfg(not(target_arch = "wasm32"))]
#[macro_export]
macro_rules! translation {
    ($($path:expr),*) => { include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $($path),*)) };
}

/// Wasm has only the file's name, for `Wording::with_files`. Most people who download it read English.
#[cfg(target_arch = "wasm32")]
#[macro_export]
macro_rules! translation {
    ($($path:expr),*) => { concat!(env!("CARGO_PKG_NAME"), "/", $($path),*) };
}

/// The wording of one crate's messages, which it keeps as `crate::CATALOGUE`. A message brings its own along, so
/// printing it depends on no layer above the one that said it.
pub struct Catalogue {
    /// Fluent files, each in English and as a [`translation`] into Korean.
    pub files: &'static [[&'static str; 2]],
    /// Where to look for a message that the files lack.
    pub builds_on: &'static [&'static Catalogue],
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Catalogue").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub catalogue: &'static Catalogue,
    pub id: std::borrow::Cow<'static, str>,
    pub args: Vec<(&'static str, Arg)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    /// The only kind that wording may branch on, for plurals.
    Count(u64),
    Part(Part),
    Nested(Message),
    Quote(Quote),
}

/// Text from a recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub text: String,
    /// What a built-in system said by it, for other languages. A game's text has none.
    pub message: Option<Box<Message>>,
    pub is_code: bool,
}

impl Quote {
    pub fn code(self) -> Self {
        Self { is_code: true, ..self }
    }
}

/// A piece of a finished sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Text(String),
    Code(String),
    Life(LifeName),
}

/// What a person needs to tell one life from another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LifeName {
    /// Lives are numbered from 0 in the order the recording meets them.
    pub number: u32,
    pub label: String,
    pub generation: Option<String>,
    /// Its slot as people read it: `E0`.
    pub id: String,
    /// Empty for the default space.
    pub space: String,
    /// What tells it from another life in the same explanation, whose name would read alike.
    #[serde(skip)]
    pub distinction: Option<String>,
    /// Another life of the slot has the same label, so plain text must say more than the label.
    #[serde(skip)]
    pub ordinal: Option<u32>,
    /// The label as a message, if a built-in system made it up.
    #[serde(skip)]
    pub message: Option<Box<Message>>,
}

impl LifeName {
    /// The name for running text.
    pub fn plain(&self) -> String {
        let ordinal = self.ordinal.map(|ordinal| format!(" #{ordinal}"));
        let distinction = self.distinction.as_ref().map(|distinction| format!(" ({distinction})"));
        [Some(self.label.clone()), ordinal, distinction].into_iter().flatten().collect()
    }

    /// Its id with its generation, as a trace may write it: `3v1`.
    pub fn full_id(&self) -> String {
        self.generation
            .as_ref()
            .map_or_else(|| self.id.clone(), |generation| format!("{}v{generation}", self.id))
    }
}

/// Marks text as an identifier or a fragment of code.
pub fn code(text: impl Into<String>) -> Part {
    Part::Code(text.into())
}

impl From<Part> for Arg {
    fn from(part: Part) -> Self {
        Self::Part(part)
    }
}

impl From<LifeName> for Arg {
    fn from(life: LifeName) -> Self {
        Self::Part(Part::Life(life))
    }
}

impl From<Quote> for Arg {
    fn from(quote: Quote) -> Self {
        Self::Quote(quote)
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Nested(message)
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Part(Part::Text(text))
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Ticks may be too large for the float that wording counts with, so they go as text.
impl From<i64> for Arg {
    fn from(number: i64) -> Self {
        number.to_string().into()
    }
}

impl From<u64> for Arg {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<u32> for Arg {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl From<usize> for Arg {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}
