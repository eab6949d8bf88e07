//! Words for the learner, in each language.

use tickscope_format::message::Message;
use tickscope_format::wording::Language;

/// Markdown in each language that the author wrote it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written([String; Language::ALL.len()]);

/// Words for the learner: the author's own, or computed.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Written(Written),
    Said(Message),
}

impl Written {
    /// The text in `wanted`, or else in whichever language it has, with the language that it is in.
    pub fn get(&self, wanted: Language) -> (Language, &str) {
        let found = std::iter::once(wanted).chain(Language::ALL).find(|&language| self.has(language));
        let language = found.unwrap_or(wanted);
        (language, self.0[language as usize].trim())
    }

    pub fn has(&self, language: Language) -> bool {
        !self.0[language as usize].trim().is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !Language::ALL.into_iter().any(|language| self.has(language))
    }

    /// This text, and then `other` as a paragraph of its own.
    pub(crate) fn followed_by(&self, other: &Self) -> Self {
        Self(Language::ALL.map(|language| format!("{}\n\n{}", self.get(language).1, other.get(language).1)))
    }

    /// Only its block quotes.
    pub(crate) fn quotes(&self) -> Self {
        let quoted =
            |text: &str| text.lines().filter(|line| line.starts_with('>')).collect::<Vec<_>>().join("\n");
        Self(self.0.each_ref().map(|text| quoted(text)))
    }

    pub(crate) fn add_line(&mut self, language: Language, line: &str) {
        self.0[language as usize].extend([line, "\n"]);
    }
}
