//! Lessons: their files, their questions, marking, and a learner's progress. See `docs/lessons.md`.
//!
//! A [`Lesson`] holds no answer about a run. [`Lesson::stage`] runs a page and works the answer out.

mod answer;
mod check;
mod code;
mod generate;
mod goal;
mod hand_in;
mod lesson;
mod library;
mod marking;
pub mod marks;
pub mod markup;
mod moment;
mod outline;
mod parse;
mod practice;
mod program;
mod progress;
mod question;
mod reason;
mod recorded;
mod repair;
mod run;
mod runs;
pub mod sink;
mod solve;
mod stage;
mod trial;
mod typed;
mod vocabulary;
mod words;
mod worksheet;
mod written;

pub use answer::{Answer, Choice, Form};
pub use code::Code;
pub use hand_in::{Answered, HandIn, looks_like_hand_in};
pub use lesson::{Lesson, Page, Panel};
pub use library::{CASES, Library, Shelf, own_name};
pub use marking::Task;
pub use outline::{example, outline};
pub use parse::{LESSON_VERSION, looks_like_lesson};
pub use practice::practice;
pub use program::{Change, Edit};
pub use progress::{Case, Effort, LessonProgress, Progress, Work};
pub use question::Question;
pub use reason::Reason;
pub use repair::Repair;
pub use run::run;
pub use runs::{Job, Purpose, Runs};
pub use stage::Stage;
use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;
pub use trial::Trial;
pub use worksheet::Exercise;
pub use written::{Text, Written};

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue = Catalogue {
    files: &[locale_file!("lesson"), locale_file!("programs")],
    builds_on: &[&tickscope_systems::CATALOGUE],
};
