//! The course: which lesson is open, and how far the learner has got.

mod assignment;
mod attempt;
mod bookmark;
mod coding;
mod contents;
mod noting;
mod page;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use assignment::Standing;
pub use attempt::{Attempt, Outcome};
pub use bookmark::{Bookmark, LessonId};
pub use contents::Listed;
pub use page::{OpenPage, PageAction};
pub use tickscope_course::Progress;
use tickscope_course::{Code, Lesson, LessonProgress, Library, Shelf, practice};
use tickscope_format::message::code;
use tickscope_format::{Error, message};

use crate::Text;
use crate::action::Action;
use crate::debugger::Debugger;
use crate::link::{LessonPlace, LessonSource, Link};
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
    /// The language that programs are shown in.
    pub code: Code,
    /// The number of the assignment that the open lesson is.
    pub assignment: Option<u32>,
    /// Whom a learning system says that this is. Each pupil's assignments are kept apart.
    pub pupil: Text,
    pub can_run_python: bool,
    /// The built-in lessons, once they have come.
    library: Option<Shared<Library>>,
    /// An address that must wait for them.
    awaited: Option<Shared<(Link, Option<Setup>)>>,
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
    /// The worksheet's key has been put on the screen.
    RevealAll,
    Code(Code),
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
    pub fn new(progress: Progress) -> Self {
        Self {
            open: None,
            mistake: None,
            progress: progress.into(),
            projector: false,
            worksheet: false,
            projected: Rc::default(),
            code: Code::default(),
            assignment: None,
            pupil: Text::default(),
            can_run_python: true,
            library: None,
            awaited: None,
        }
    }

    pub fn library(&self) -> Option<&Library> {
        self.library.as_deref()
    }

    /// Whether an address was waiting for it.
    pub(crate) fn install(&mut self, library: Shared<Library>) -> bool {
        self.library = Some(library);
        self.awaited.take().map(|awaited| self.visit(awaited.0.clone(), awaited.1.clone())).is_some()
    }

    /// Cases are all one lesson, in which each has its index as the seed.
    pub fn built_in_lessons(&self, shelf: Shelf) -> Vec<Listed> {
        let id = |name: &str| {
            if shelf == Shelf::Cases { LessonId::cases() } else { LessonId::BuiltIn(name.to_owned().into()) }
        };
        let files = self.library().into_iter().flat_map(|library| library.on(shelf));
        contents::list(files.map(|(name, text)| (id(name), text)))
    }

    pub fn solved_in_case(&self, seed: u64) -> usize {
        self.shown(&LessonId::cases()).map_or(0, |lesson| lesson.solved_in(seed).len())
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

    /// The pages of the open lesson that are done. Each of the cases has its own.
    pub fn ticks(&self) -> BTreeSet<usize> {
        let Some(open) = &self.open else { return BTreeSet::new() };
        let mut done = self.done(&open.bookmark.lesson, open.lesson.pages.len());
        if open.bookmark.lesson == LessonId::cases() {
            let solved = self.shown(&open.bookmark.lesson).map(|own| own.solved_in(open.bookmark.seed));
            done.retain(|page| solved.as_ref().is_some_and(|solved| solved.contains(page)));
        }
        done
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
        if self.open.is_some() { self.in_use() } else { &self.progress }.lesson(&self.key(id))
    }

    /// The name under which a lesson's progress is kept.
    fn key(&self, id: &LessonId) -> String {
        self.assignment.map_or_else(|| id.key(), |number| format!("{}@{number}/{}", id.key(), self.pupil))
    }

    fn in_use(&self) -> &Progress {
        if self.projector { &self.projected } else { &self.progress }
    }

    fn in_use_mut(&mut self) -> &mut Progress {
        Rc::make_mut(if self.projector { &mut self.projected } else { &mut self.progress })
    }

    /// The debugger of the open page, if that shows one.
    pub(crate) fn stepped(&self) -> Option<&Debugger> {
        let open = self.open.as_ref().filter(|open| !self.worksheet && open.is_stepped())?;
        Some(&open.debugger)
    }

    pub(crate) fn step(&mut self, action: Action) {
        self.apply(CourseAction::Page(PageAction::Debug(Box::new(action))));
    }

    /// While a question is open, the link is to the question and not to the attempt.
    pub(crate) fn link(&self, bare: Link) -> Link {
        let Some(open) = &self.open else {
            return self.awaited.as_ref().map_or(bare, |awaited| awaited.0.clone());
        };
        let lesson = Some(LessonPlace {
            code: open.lesson.code,
            assignment: self.assignment,
            ..(&open.bookmark).into()
        });
        if open.asking().is_some() || open.written_repair().is_some() {
            return Link { lesson, ..bare };
        }
        let Link { scenario, place, .. } = open.debugger.link(Link::default());
        Link { lesson, scenario: scenario.filter(|text| *text != open.stage.text), place, ..bare }
    }

    /// A question that this learner has yet to answer starts where the lesson puts it.
    pub(crate) fn visit(&mut self, link: Link, setup: Option<Setup>) {
        self.awaited = None;
        let Some(place) = link.lesson.clone() else { return self.apply(CourseAction::Close) };
        if matches!(place.source, LessonSource::Name(_)) && self.library.is_none() {
            self.apply(CourseAction::Close);
            self.assignment = place.assignment;
            self.awaited = Some(Shared::new((link, setup)));
            return;
        }
        self.go_to(place);
        let Some(open) = &mut self.open else { return };
        let is_answered = open.asking().is_none();
        if let Some(text) = link.scenario.filter(|_| is_answered) {
            open.apply(PageAction::Debug(Box::new(Action::Edit(text.into()))));
        }
        Rc::make_mut(&mut open.debugger).go_to(link.place.filter(|_| is_answered), setup);
    }

    /// A pupil keeps the case and the language that they began an assignment with.
    fn go_to(&mut self, place: LessonPlace) {
        let before = (self.assignment, self.code);
        self.assignment = place.assignment;
        self.projector &= self.assignment.is_none();
        let mut bookmark = Bookmark::from(place.clone());
        let begun = self.assignment.and_then(|_| self.progress.lesson(&self.key(&bookmark.lesson)));
        bookmark.seed = begun.map_or(bookmark.seed, |begun| begun.seed);
        self.code = begun.and_then(|begun| begun.code).or(place.code).unwrap_or(self.code);
        if before != (self.assignment, self.code) {
            self.open = None;
        }
        self.open(bookmark);
    }

    pub(crate) fn apply(&mut self, action: CourseAction) {
        match action {
            CourseAction::Projector(_) | CourseAction::Worksheet(_) if self.assignment.is_some() => {}
            CourseAction::Code(_) if self.is_code_settled() => {}
            CourseAction::Code(code) => self.switch_code(code),
            CourseAction::RevealAll => self.reveal_all(),
            CourseAction::Open(bookmark) => self.open(bookmark),
            CourseAction::Resume(lesson, fresh_seed) => {
                self.open.take_if(|_| self.assignment.take().is_some());
                let left = self.in_use().lesson(&lesson.key());
                let page = left.map_or(0, LessonProgress::page_to_resume);
                let seed = left.map_or(fresh_seed, |left| left.seed);
                self.open(Bookmark { lesson, page, seed });
            }
            CourseAction::Close => {
                self.open = None;
                self.assignment = None;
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

    fn switch_code(&mut self, code: Code) {
        let worksheet = self.worksheet;
        let projected = self.projected.clone();
        self.code = code;
        if let Some(open) = self.open.take() {
            self.open(open.bookmark);
            self.worksheet = worksheet;
            self.projected = projected;
        }
    }

    fn open(&mut self, mut bookmark: Bookmark) {
        self.mistake = None;
        if let Some(library) = self.library().filter(|_| bookmark.lesson == LessonId::cases()) {
            bookmark.seed = library.case_of(bookmark.seed);
        }
        self.worksheet = false;
        if self.open.as_ref().is_some_and(|open| open.bookmark == bookmark) {
            return;
        }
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
        let lesson = match earlier.filter(|open| open.bookmark.seed == bookmark.seed) {
            Some(open) => open.lesson,
            None => Shared::new(self.read(&bookmark.lesson, bookmark.seed)?),
        };
        bookmark.page = bookmark.page.min(lesson.pages.len() - 1);
        OpenPage::new(bookmark, lesson, self.can_run_python)
    }

    fn read(&self, id: &LessonId, seed: u64) -> Result<Lesson, Error> {
        match id {
            LessonId::Practice => Ok(practice(seed)),
            LessonId::Own(text) => Lesson::parse_in(text, self.code),
            LessonId::BuiltIn(name) => match self.library().and_then(|library| library.text(name, seed)) {
                Some(text) => Lesson::parse_in(text, self.code),
                None => Err(Error::unplaced(message!("course-unknown", name = code(name.as_str())))),
            },
        }
    }

    fn erase(&mut self, lesson: LessonId, erasure: Erasure) {
        let name = self.key(&lesson);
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
}
