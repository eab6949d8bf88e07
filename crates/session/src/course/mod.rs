//! The course: which lesson is open, and how far the learner has got.

mod bookmark;
mod page;
mod progress;

use std::rc::Rc;

pub use bookmark::{Bookmark, LessonId};
pub use page::{Attempt, OpenPage, PageAction, Standing};
pub use progress::{Progress, Studied};
use tickscope_course as lesson;
use tickscope_course::Lesson;
use tickscope_format::message::code;
use tickscope_format::{Error, message};

use crate::action::Action;
use crate::debugger::Debugger;
use crate::link::Link;
use crate::setup::Setup;
use crate::shared::Shared;
use crate::storage::Stored;

#[derive(Clone, PartialEq)]
pub struct Course {
    /// With none, the list of lessons is shown.
    pub open: Option<OpenPage>,
    /// Why the lesson that was last asked for did not open.
    pub mistake: Option<Error>,
    pub progress: Rc<Progress>,
    pub projector: bool,
    pub worksheet: bool,
    /// The built-in lessons, each as its name and its text.
    built_in: Rc<[(&'static str, &'static str)]>,
}

#[derive(Clone)]
pub enum CourseAction {
    Open(Bookmark),
    /// Opens a lesson where it was left, or else with this seed.
    Resume(LessonId, u64),
    Close,
    Projector(bool),
    Worksheet(bool),
    Page(PageAction),
    /// Takes in what another tab has stored.
    Merge(Progress),
}

impl CourseAction {
    pub(crate) fn shows_lessons(&self) -> bool {
        !matches!(self, Self::Merge(_))
    }
}

impl Course {
    pub fn new(built_in: Rc<[(&'static str, &'static str)]>, progress: Progress) -> Self {
        Self {
            open: None,
            mistake: None,
            progress: progress.into(),
            projector: false,
            worksheet: false,
            built_in,
        }
    }

    fn read(&self, id: &LessonId, seed: u64) -> Result<Lesson, Error> {
        match id {
            LessonId::Practice => Ok(lesson::practice(seed)),
            LessonId::Own(text) => Lesson::parse(text),
            LessonId::BuiltIn(name) => match self.built_in.iter().find(|(known, _)| known == name) {
                Some((_, text)) => Lesson::parse(text),
                None => Err(Error::unplaced(message!("course-unknown", name = code(name.as_str())))),
            },
        }
    }

    /// The debugger of the open page, if that shows one.
    pub(crate) fn stepped(&self) -> Option<&Debugger> {
        let open = self.open.as_ref().filter(|open| !self.worksheet && !open.page().panels.is_empty())?;
        Some(&open.debugger)
    }

    pub(crate) fn step(&mut self, action: Action) {
        self.apply(CourseAction::Page(PageAction::Debug(Box::new(action))));
    }

    /// While a question is open, the link is to the question and not to the attempt.
    pub(crate) fn link(&self, bare: Link) -> Link {
        let Some(open) = &self.open else { return bare };
        let lesson = Some((&open.bookmark).into());
        if open.asking().is_some() {
            return Link { lesson, ..bare };
        }
        let Link { scenario, place, .. } = open.debugger.link(Link::default());
        Link { lesson, scenario: scenario.filter(|text| *text != open.stage.text), place, ..bare }
    }

    /// A question that this learner has yet to answer starts where the lesson puts it.
    pub(crate) fn visit(&mut self, link: Link, setup: Option<Setup>) {
        let Some(place) = link.lesson else { return self.apply(CourseAction::Close) };
        self.apply(CourseAction::Open(place.into()));
        let Some(open) = &mut self.open else { return };
        let is_answered = open.asking().is_none();
        if let Some(text) = link.scenario.filter(|_| is_answered) {
            open.apply(PageAction::Debug(Box::new(Action::Edit(text.into()))));
        }
        Rc::make_mut(&mut open.debugger).go_to(link.place.filter(|_| is_answered), setup);
    }

    pub fn studied(&self, id: &LessonId) -> Option<&Studied> {
        self.progress.lessons.get(&id.key())
    }

    pub(crate) fn apply(&mut self, action: CourseAction) {
        match action {
            CourseAction::Open(bookmark) => self.mistake = self.open(bookmark).err(),
            CourseAction::Resume(lesson, fresh_seed) => {
                let left = self.studied(&lesson).map(|studied| {
                    let is_finished = studied.done.len() >= studied.pages;
                    (if is_finished { 0 } else { studied.page }, studied.seed)
                });
                let (page, seed) = left.unwrap_or((0, fresh_seed));
                self.mistake = self.open(Bookmark { lesson, page, seed }).err();
            }
            CourseAction::Close => (self.open, self.worksheet) = (None, false),
            CourseAction::Projector(on) => self.projector = on,
            CourseAction::Worksheet(on) => self.worksheet = on,
            CourseAction::Page(action) => {
                self.open.iter_mut().for_each(|open_page| open_page.apply(action.clone()))
            }
            CourseAction::Merge(stored) => return Rc::make_mut(&mut self.progress).merge(stored),
        }
        self.note_progress();
    }

    fn open(&mut self, mut bookmark: Bookmark) -> Result<(), Error> {
        let is_read = |open: &OpenPage| {
            open.bookmark.lesson == bookmark.lesson && bookmark.lesson != LessonId::Practice
        };
        let lesson = match self.open.take() {
            Some(open) if open.bookmark == bookmark => {
                self.open = Some(open);
                return Ok(());
            }
            Some(open) if is_read(&open) => open.lesson,
            _ => Shared::new(self.read(&bookmark.lesson, bookmark.seed)?),
        };
        bookmark.page = bookmark.page.min(lesson.pages.len() - 1);
        let done = self.studied(&bookmark.lesson).filter(|studied| fits(studied, &bookmark, &lesson));
        let answered = done.is_some_and(|studied| studied.done.contains(&bookmark.page));
        self.open = Some(OpenPage::new(bookmark, lesson, answered)?);
        self.worksheet = false;
        Ok(())
    }

    fn note_progress(&mut self) {
        let Some(open_page @ OpenPage { bookmark, lesson, .. }) = &self.open else { return };
        let before = self.studied(&bookmark.lesson);
        let fresh = || Studied { solved: before.map_or(0, |before| before.solved), ..Studied::default() };
        let kept = before.filter(|before| fits(before, bookmark, lesson)).cloned().unwrap_or_else(fresh);
        let mut now = Studied { page: bookmark.page, seed: bookmark.seed, pages: lesson.pages.len(), ..kept };
        if open_page.is_done() && now.done.insert(bookmark.page) {
            now.solved = now.solved.saturating_add(open_page.stage.task.is_some().into());
        }
        if before != Some(&now) {
            Rc::make_mut(&mut self.progress).lessons.insert(bookmark.lesson.key(), now);
        }
    }
}

/// Whether the pages that were done are still these pages.
fn fits(studied: &Studied, bookmark: &Bookmark, lesson: &Lesson) -> bool {
    let seeded = lesson.is_generated() || bookmark.lesson == LessonId::Practice;
    studied.pages == lesson.pages.len() && (studied.seed == bookmark.seed || !seeded)
}
