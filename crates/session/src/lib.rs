//! What the page has open, where its cursor is, and every change to that. It knows no DOM.
//!
//! A [`Session`] is the whole page, and changes by [`Command`]s. A [`Debugger`] is one document with its recording,
//! cursor and selection, and changes by [`Action`]s. The session has one, and so has each page of a lesson.

mod action;
mod compared;
mod course;
mod debugger;
mod document;
pub mod files;
mod first_screen;
mod gradebook;
mod history;
pub mod link;
mod playground;
mod search;
mod session;
mod setup;
mod shared;
pub mod storage;
mod tail;
mod workshop;

pub use action::Action;
pub use compared::Compared;
pub use course::{
    Attempt, Bookmark, Course, CourseAction, Erasure, LessonId, Listed, OpenPage, Outcome, PageAction,
    Progress, Standing,
};
pub use debugger::{Debugger, Growth};
pub use document::Document;
pub use first_screen::{Beat, FirstScreen};
pub use gradebook::{Gradebook, GradebookAction};
pub use history::Change;
/// Text that is cheap to clone.
pub use implicit_clone::unsync::IString as Text;
pub use playground::{CodeAction, Playground};
pub use search::{SearchAction, SearchState};
pub use session::{Command, Session, View, Visit};
pub use setup::{PanelChange, PanelState, Setup};
pub use shared::Shared;
pub use tail::Tail;
use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;
pub use workshop::{Workshop, WorkshopAction};

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue = Catalogue {
    files: &[locale_file!("first"), locale_file!("links"), locale_file!("remarks")],
    builds_on: &[&tickscope_course::CATALOGUE],
};
