//! The course: which lesson is open, and how far the learner has got.

mod bookmark;
mod contents;
mod page;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use bookmark::{Bookmark, LessonId};
pub use contents::Listed;
pub use page::{Attempt, OpenPage, Outcome, PageAction};
pub use tickscope_course::Progress;
use tickscope_course::{Case, Lesson, LessonProgress, practice};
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
    /// The person's own, which is stored.
    pub progress: Rc<Progress>,
    pub projector: bool,
    pub worksheet: bool,
    /// What the class has done in the projected lesson. It stands in for `progress`, and is never stored.
    projected: Rc<Progress>,
    /// The built-in lessons, each as its name and its text.
    built_in: Rc<[(&'static str, &'static str)]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Erasure {
    /// Forgets a lesson's ticks and answers.
    Reset,
    /// Also takes a teacher's lesson off the list.
    Remove,
}

#[derive(Clone)]
pub enum CourseAction {
    Open(Bookmark),
    /// Opens a lesson where it was left, or else with this seed.
    Resume(LessonId, u64),
    Close,
    Erase(LessonId, Erasure),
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

impl Stored for Progress {
    const KEY: &str = "tickscope.progress";

    fn merge(&mut self, own: Self) {
        Progress::merge(self, own);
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
            projected: Rc::default(),
            built_in,
        }
    }

    pub fn built_in_lessons(&self) -> Vec<Listed> {
        contents::list(self.built_in.iter().map(|&(name, text)| (LessonId::BuiltIn(name.into()), text)))
    }

    /// Those that were opened from a file or a link.
    pub fn own_lessons(&self) -> Vec<Listed> {
        let texts = self.progress.own_lessons().into_iter();
        contents::list(texts.map(|text| (LessonId::Own(text.to_owned().into()), text)))
    }

    /// The pages that are done, of a lesson that has `pages`.
    pub fn done(&self, id: &LessonId, pages: usize) -> BTreeSet<usize> {
        self.shown(id).into_iter().flat_map(|lesson| lesson.done(pages)).collect()
    }

    /// Whether there is anything to reset.
    pub fn is_begun(&self, id: &LessonId) -> bool {
        self.shown(id).is_some()
    }

    pub fn solved_in_practice(&self) -> usize {
        self.shown(&LessonId::Practice).map_or(0, LessonProgress::solved)
    }

    /// The list is the person's own, even while the projector is on.
    fn shown(&self, id: &LessonId) -> Option<&LessonProgress> {
        if self.open.is_some() { self.in_use() } else { &self.progress }.lesson(&id.key())
    }

    fn in_use(&self) -> &Progress {
        if self.projector { &self.projected } else { &self.progress }
    }

    fn in_use_mut(&mut self) -> &mut Progress {
        Rc::make_mut(if self.projector { &mut self.projected } else { &mut self.progress })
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

    pub(crate) fn apply(&mut self, action: CourseAction) {
        match action {
            CourseAction::Open(bookmark) => self.open(bookmark),
            CourseAction::Resume(lesson, fresh_seed) => {
                let left = self.in_use().lesson(&lesson.key());
                let page = left.map_or(0, LessonProgress::page_to_resume);
                let seed = left.map_or(fresh_seed, |left| left.seed);
                self.open(Bookmark { lesson, page, seed });
            }
            CourseAction::Close => {
                self.open = None;
                self.worksheet = false;
                self.projected = Rc::default();
            }
            CourseAction::Erase(lesson, erasure) => self.erase(lesson, erasure),
            CourseAction::Projector(on) => {
                self.projector = on;
                self.projected = Rc::default();
                self.start_page_afresh();
            }
            CourseAction::Worksheet(on) => self.worksheet = on,
            CourseAction::Page(action) => self.act_on_page(action),
            CourseAction::Merge(stored) => self.merge(stored),
        }
    }

    fn open(&mut self, bookmark: Bookmark) {
        self.mistake = None;
        if self.open.as_ref().is_some_and(|open| open.bookmark == bookmark) {
            return;
        }
        self.worksheet = false;
        match self.turn_to(bookmark) {
            Ok(open) => self.open = Some(open),
            Err(mistake) => self.mistake = Some(mistake),
        }
        self.start_page_afresh();
    }

    fn turn_to(&mut self, mut bookmark: Bookmark) -> Result<OpenPage, Error> {
        let earlier = self.open.take().filter(|open| open.bookmark.lesson == bookmark.lesson);
        if earlier.is_none() {
            self.projected = Rc::default();
        }
        let lesson = match earlier.filter(|_| bookmark.lesson != LessonId::Practice) {
            Some(open) => open.lesson,
            None => Shared::new(self.read(&bookmark.lesson, bookmark.seed)?),
        };
        bookmark.page = bookmark.page.min(lesson.pages.len() - 1);
        OpenPage::new(bookmark, lesson)
    }

    fn read(&self, id: &LessonId, seed: u64) -> Result<Lesson, Error> {
        match id {
            LessonId::Practice => Ok(practice(seed)),
            LessonId::Own(text) => Lesson::parse(text),
            LessonId::BuiltIn(name) => match self.built_in.iter().find(|(known, _)| known == name) {
                Some((_, text)) => Lesson::parse(text),
                None => Err(Error::unplaced(message!("course-unknown", name = code(name.as_str())))),
            },
        }
    }

    /// Shows the open page as the progress in use has it.
    fn start_page_afresh(&mut self) {
        let Some(mut open) = self.open.take() else { return };
        let name = open.bookmark.lesson.key();
        let case = open.case(&name);
        let progress = self.note_visit(&open, case);
        if open.stage.task.is_none() {
            progress.finish(case);
        }
        open.restore(progress.work(case));
        self.open = Some(open);
    }

    fn act_on_page(&mut self, action: PageAction) {
        let Some(mut open) = self.open.take() else { return };
        let was_open = open.asking().is_some();
        let earlier_draft = open.draft();
        let starts_over = matches!(action, PageAction::Again);
        open.apply(action);
        let name = open.bookmark.lesson.key();
        let case = open.case(&name);
        if let Some(answer) = open.accepted().filter(|_| was_open) {
            self.note_visit(&open, case).accept(case, answer.clone());
        } else if open.asking().is_some() && (starts_over || open.draft() != earlier_draft) {
            self.note_visit(&open, case).draft(case, open.draft());
        }
        self.open = Some(open);
    }

    /// Notes that the learner is on this page, and gives the progress in use.
    fn note_visit(&mut self, open: &OpenPage, case: Case<'_>) -> &mut Progress {
        if let LessonId::Own(text) = &open.bookmark.lesson {
            Rc::make_mut(&mut self.progress).add_own(case.lesson, text);
        }
        let progress = self.in_use_mut();
        progress.visit(case, open.lesson.pages.len());
        progress
    }

    fn erase(&mut self, lesson: LessonId, erasure: Erasure) {
        let name = lesson.key();
        let open = self.open.take_if(|open| open.bookmark.lesson == lesson);
        match (erasure, open) {
            (Erasure::Remove, _) => Rc::make_mut(&mut self.progress).remove(&name),
            (Erasure::Reset, None) => Rc::make_mut(&mut self.progress).reset(&name),
            (Erasure::Reset, Some(open)) => {
                self.in_use_mut().reset(&name);
                self.open(Bookmark { page: 0, ..open.bookmark });
            }
        }
    }

    /// Nothing is recorded here, or two tabs would answer each other for ever.
    fn merge(&mut self, stored: Progress) {
        if let Some(open) = self.open.as_mut().filter(|_| !self.projector) {
            let name = open.bookmark.lesson.key();
            if stored.resets(&name) > self.progress.resets(&name) {
                open.restore(stored.work(open.case(&name)));
            }
        }
        Rc::make_mut(&mut self.progress).merge(stored);
    }
}
