//! Lessons: their files, their questions, marking, and a learner's progress. See `docs/lessons.md`.
//!
//! A [`Lesson`] holds no answer about a run. [`Lesson::stage`] runs a page and works the answer out.

mod answer;
mod check;
mod generate;
mod goal;
mod lesson;
mod marking;
pub mod markup;
mod moment;
mod parse;
mod practice;
mod progress;
mod question;
mod run;
pub mod sink;
mod solve;
mod stage;
mod typed;
mod vocabulary;
mod words;
mod written;

pub use answer::{Answer, Choice, Form, Reason};
pub use lesson::{Lesson, Page, Panel};
pub use marking::Task;
pub use parse::{LESSON_VERSION, looks_like_lesson};
pub use practice::practice;
pub use progress::{Case, LessonProgress, Progress, Work};
pub use question::Question;
pub use run::run;
pub use stage::Stage;
use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;
pub use written::{Text, Written};

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue =
    Catalogue { files: &[locale_file!("lesson")], builds_on: &[&tickscope_systems::CATALOGUE] };
