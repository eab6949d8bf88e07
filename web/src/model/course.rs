//! The course: which lesson is open, and how far the learner has got.

use std::rc::Rc;

use tickscope_course as lesson;
use tickscope_course::Lesson;
use tickscope_format::message::code;
use tickscope_format::text::fingerprint;
use tickscope_format::{Error, message};
use yew::AttrValue;

use super::sitting::{Deed, Sitting};
use crate::browser::storage::{Progress, Studied};
use crate::bundled;
use crate::shared::Shared;

#[derive(Clone, Debug, PartialEq)]
pub enum Which {
    /// By its file's name, without the ending.
    BuiltIn(AttrValue),
    /// A teacher's whole text.
    Own(AttrValue),
    Practice,
}

/// All that a link needs to hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub which: Which,
    pub page: usize,
    pub seed: u64,
}

#[derive(Clone, PartialEq)]
pub struct Course {
    /// With none, the list of lessons is shown.
    pub sitting: Option<Sitting>,
    /// Why the lesson that was last asked for did not open.
    pub mistake: Option<Error>,
    /// Kept here too, so that it lasts the visit when storage is blocked.
    pub progress: Rc<Progress>,
    pub projector: bool,
    pub worksheet: bool,
}

#[derive(Clone)]
pub enum Study {
    Open(Bookmark),
    /// Opens a lesson where it was left.
    Resume(Which),
    Close,
    Projector(bool),
    Worksheet(bool),
    Do(Deed),
}

impl Which {
    /// The name under which its progress is kept.
    pub fn key(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.to_string(),
            Self::Practice => "practice".to_owned(),
            Self::Own(text) => format!("own-{}", fingerprint([text.as_str()])),
        }
    }

    fn read(&self, seed: u64) -> Result<Lesson, Error> {
        match self {
            Self::Practice => Ok(lesson::practice(seed)),
            Self::Own(text) => Lesson::parse(text),
            Self::BuiltIn(name) => match bundled::lessons().find(|(known, _)| known == name) {
                Some((_, text)) => Lesson::parse(text),
                None => Err(Error::unplaced(message!("course-unknown", name = code(name.as_str())))),
            },
        }
    }
}

/// Short enough to be read out to a class.
pub fn fresh_seed() -> u64 {
    1 + (js_sys::Math::random() * 9999.0) as u64
}

impl Course {
    pub(super) fn new(progress: Progress) -> Self {
        Self { sitting: None, mistake: None, progress: progress.into(), projector: false, worksheet: false }
    }

    pub fn studied(&self, which: &Which) -> Option<&Studied> {
        self.progress.lessons.get(&which.key())
    }

    pub(super) fn apply(&mut self, study: Study) {
        match study {
            Study::Open(bookmark) => self.mistake = self.open(bookmark).err(),
            Study::Resume(which) => {
                let left = self.studied(&which).map(|studied| {
                    let is_finished = studied.done.len() >= studied.pages;
                    (if is_finished { 0 } else { studied.page }, studied.seed)
                });
                let (page, seed) = left.unwrap_or_else(|| (0, fresh_seed()));
                self.mistake = self.open(Bookmark { which, page, seed }).err();
            }
            Study::Close => (self.sitting, self.worksheet) = (None, false),
            Study::Projector(on) => self.projector = on,
            Study::Worksheet(on) => self.worksheet = on,
            Study::Do(deed) => self.sitting.iter_mut().for_each(|sitting| sitting.apply(deed.clone())),
        }
        self.note_progress();
    }

    fn open(&mut self, mut bookmark: Bookmark) -> Result<(), Error> {
        let is_read =
            |open: &Sitting| open.bookmark.which == bookmark.which && bookmark.which != Which::Practice;
        let lesson = match self.sitting.take() {
            Some(open) if open.bookmark == bookmark => {
                self.sitting = Some(open);
                return Ok(());
            }
            Some(open) if is_read(&open) => open.lesson,
            _ => Shared::new(bookmark.which.read(bookmark.seed)?),
        };
        bookmark.page = bookmark.page.min(lesson.pages.len() - 1);
        let done = self.studied(&bookmark.which).filter(|studied| fits(studied, &bookmark, &lesson));
        let answered = done.is_some_and(|studied| studied.done.contains(&bookmark.page));
        self.sitting = Some(Sitting::new(bookmark, lesson, answered)?);
        self.worksheet = false;
        Ok(())
    }

    fn note_progress(&mut self) {
        let Some(sitting @ Sitting { bookmark, lesson, .. }) = &self.sitting else { return };
        let before = self.studied(&bookmark.which);
        let fresh = || Studied { solved: before.map_or(0, |before| before.solved), ..Studied::default() };
        let kept = before.filter(|before| fits(before, bookmark, lesson)).cloned().unwrap_or_else(fresh);
        let mut now = Studied { page: bookmark.page, seed: bookmark.seed, pages: lesson.pages.len(), ..kept };
        if sitting.is_done() && now.done.insert(bookmark.page) {
            now.solved = now.solved.saturating_add(sitting.stage.task.is_some().into());
        }
        if before != Some(&now) {
            Progress::keep(&bookmark.which.key(), &now);
            Rc::make_mut(&mut self.progress).lessons.insert(bookmark.which.key(), now);
        }
    }
}

/// Whether the pages that were done are still these pages.
fn fits(studied: &Studied, bookmark: &Bookmark, lesson: &Lesson) -> bool {
    let seeded = lesson.is_generated() || bookmark.which == Which::Practice;
    studied.pages == lesson.pages.len() && (studied.seed == bookmark.seed || !seeded)
}
