//! Lessons: their files, their questions, and marking. See `docs/lessons.md`.
//!
//! A [`Lesson`] holds no answer about a run. [`Lesson::stage`] runs a page and works the answer out.

mod generate;
mod marking;
pub mod markup;
mod moment;
mod parse;
mod picks;
mod question;
pub mod sink;
mod stage;
mod tasks;
mod values;
mod words;

pub use generate::practice;
pub use marking::{Answer, Choice, Form, Reason, Task};
use moment::Moment;
pub use question::Question;
pub use stage::{Stage, run};
use tickscope_format::message::{Catalogue, Message};
use tickscope_format::wording::Language;
use tickscope_format::{Error, limits, locale_file};
use words::Word;

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue =
    Catalogue { files: &[locale_file!("lesson")], builds_on: &[&tickscope_systems::CATALOGUE] };

/// The newest lesson format that this build reads.
pub const LESSON_VERSION: u64 = 1;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub title: Written,
    pub summary: Written,
    pub minutes: Option<u64>,
    /// Never empty.
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: Written,
    pub text: Written,
    pub panels: Vec<Panel>,
    /// Nothing is hidden while the question is open, except later steps and which switches are bugs.
    pub unhide: bool,
    /// Whether the sink starts attached.
    pub attached: bool,
    pub question: Option<Question>,
    line: u32,
    script: Option<Script>,
    sets: Vec<(Word, Word)>,
    at: Option<Moment>,
    then: Option<Moment>,
    follow: Option<Moment>,
}

#[derive(Clone, Debug)]
enum Script {
    /// `after` is the line of the file that comes before its first.
    Written {
        text: std::rc::Rc<str>,
        after: u32,
    },
    Generated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Scenario,
    Slots,
    Timeline,
    Flow,
    Source,
    Log,
    Findings,
    Picture,
    Sink,
}

/// Markdown in each language that the author wrote it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written([String; Language::ALL.len()]);

/// Words for the learner: the author's own, or computed.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Written(Written),
    Said(Message),
}

impl Lesson {
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::parse(text)
    }

    /// Runs a page and works out its answer. `seed` makes a generated scenario.
    pub fn stage(&self, page: usize, seed: u64) -> Result<Stage, Error> {
        Stage::new(&self.pages[page], seed)
    }

    /// Plays every page, and sees that each question accepts its own key.
    pub fn play(&self, seed: u64) -> Result<Vec<Stage>, Error> {
        self.play_pages(seed).collect()
    }

    /// As [`Self::play`], a page at a time.
    pub fn play_pages(&self, seed: u64) -> impl Iterator<Item = Result<Stage, Error>> {
        let mut cost = 0;
        self.pages.iter().map(move |page| {
            let stage = Stage::new(page, seed)?.checked(page)?;
            cost += stage.cost;
            limits::LESSON_TOTAL.check(cost, page.line).map(|()| stage)
        })
    }

    /// Whether the seed makes any difference to it.
    pub fn is_generated(&self) -> bool {
        self.pages.iter().any(|page| matches!(page.script, Some(Script::Generated)))
    }
}

/// Whether a file is meant as a lesson, by its name or its first words.
pub fn looks_like_lesson(name: &str, text: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".lesson") || text.trim_start().starts_with("@lesson")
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

    fn add_line(&mut self, language: Language, line: &str) {
        self.0[language as usize].extend([line, "\n"]);
    }
}

impl Page {
    /// Everything that the author wrote on it.
    pub fn texts(&self) -> impl Iterator<Item = &Written> {
        let asked = self.question.iter().flat_map(Question::texts);
        [&self.title, &self.text].into_iter().chain(asked).filter(|text| !text.is_empty())
    }
}
