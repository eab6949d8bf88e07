//! Names a lesson, and a page of it.

use tickscope_course::{CASES, own_name};

use crate::Text;
use crate::link::{LessonPlace, LessonSource};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonId {
    /// By its file's name, without the ending.
    BuiltIn(Text),
    /// A teacher's whole text.
    Own(Text),
    Practice,
}

/// All that a link needs to hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub lesson: LessonId,
    pub page: usize,
    pub seed: u64,
}

impl LessonId {
    /// The lesson whose seed picks one of the cases.
    pub fn cases() -> Self {
        Self::BuiltIn(CASES.into())
    }

    /// The name under which its progress is kept.
    pub fn key(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.to_string(),
            Self::Practice => "practice".to_owned(),
            Self::Own(text) => own_name(text),
        }
    }
}

impl From<LessonPlace> for Bookmark {
    fn from(LessonPlace { source, page, seed, .. }: LessonPlace) -> Self {
        let lesson = match source {
            LessonSource::Name(name) if name == LessonId::Practice.key() => LessonId::Practice,
            LessonSource::Name(name) => LessonId::BuiltIn(name.into()),
            LessonSource::Text(text) => LessonId::Own(text.into()),
        };
        Self { lesson, page: page as usize, seed }
    }
}

impl From<&Bookmark> for LessonPlace {
    fn from(Bookmark { lesson, page, seed }: &Bookmark) -> Self {
        let source = match lesson {
            LessonId::Own(text) => LessonSource::Text(text.to_string()),
            LessonId::BuiltIn(_) | LessonId::Practice => LessonSource::Name(lesson.key()),
        };
        Self { source, page: *page as u32, seed: *seed, code: None, assignment: None }
    }
}
