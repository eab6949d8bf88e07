//! The whole page: which view is shown, and the state of each.

use tickscope_course::Library;
use tickscope_engine::recording::Recording;
use tickscope_format::wording::Language;

use crate::Text;
use crate::action::Action;
use crate::course::{Course, CourseAction, PageAction};
use crate::debugger::Debugger;
use crate::first_screen;
use crate::gradebook::{Gradebook, GradebookAction};
use crate::link::{Link, Program};
use crate::playground::{CodeAction, Playground};
use crate::search::{SearchAction, SearchState};
use crate::setup::Setup;
use crate::shared::Shared;
use crate::workshop::{Workshop, WorkshopAction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Debug,
    Code,
    Compare,
    Search,
    Suite,
    Lessons,
    /// The first screen.
    First,
    /// Writing a lesson.
    Build,
    Marks,
}

impl View {
    pub const ALL: [Self; 9] = [
        Self::Debug,
        Self::Code,
        Self::Compare,
        Self::Search,
        Self::Suite,
        Self::Lessons,
        Self::First,
        Self::Build,
        Self::Marks,
    ];

    /// Whether it belongs to the course.
    pub fn is_of_lessons(self) -> bool {
        matches!(self, Self::Lessons | Self::Build | Self::Marks)
    }

    /// As a link has it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn of(link: &Link) -> Self {
        let named = Self::ALL.into_iter().find(|view| view.name() == link.view);
        if link.lesson.is_some() { Self::Lessons } else { named.unwrap_or(Self::Debug) }
    }
}

#[derive(Clone, PartialEq)]
pub struct Session {
    pub view: View,
    pub language: Language,
    pub debugger: Debugger,
    pub playground: Playground,
    pub course: Course,
    pub workshop: Workshop,
    pub gradebook: Gradebook,
    pub search: SearchState,
    /// Rises with each address that is followed, which has its entry in the history already.
    pub visits: u32,
    /// The text that Search took its settings from.
    searched_from: Text,
}

#[derive(Clone)]
pub enum Command {
    Show(View),
    Speak(Language),
    Visit(Box<Visit>),
    Debug(Action),
    /// For the debugger that the keys move.
    Step(Action),
    Code(CodeAction),
    Course(CourseAction),
    /// The built-in lessons have come.
    Install(Shared<Library>),
    Build(WorkshopAction),
    Marks(GradebookAction),
    /// What came of [`Session::lesson_python`]. With no recording, it could not run.
    LessonRan(Option<Shared<Recording>>),
    /// Opens this scenario on the first screen.
    ShowFirst(Text),
    /// The first screen's main button.
    GoOn,
    Search(SearchAction),
}

/// An address that is followed.
#[derive(Clone, Default)]
pub struct Visit {
    pub link: Link,
    /// For a link to a stored draft, whether the person wrote some of it.
    pub draft: Option<bool>,
    /// What its entry in the history has kept.
    pub setup: Option<Setup>,
}

impl Session {
    pub fn new(text: Text, edited: bool, language: Language, course: Course) -> Self {
        let mut debugger = Debugger::new(text.clone());
        debugger.document.edited = edited;
        let search = SearchState::new(&text);
        Self {
            view: View::Debug,
            language,
            debugger,
            playground: Playground::default(),
            course,
            workshop: Workshop::default(),
            gradebook: Gradebook::default(),
            search,
            visits: 0,
            searched_from: text,
        }
    }

    /// Follows the address that the page was loaded with. A mode outlasts a reload, though Back does not undo it.
    pub fn start_at(&mut self, visit: Visit) {
        self.course.projector = visit.setup.as_ref().is_some_and(|setup| setup.projector);
        self.visit(visit);
    }

    /// The debugger that the keys move: in a lesson, the page's own.
    pub fn stepped(&self) -> Option<&Debugger> {
        match self.view {
            View::Code if self.playground.is_editing => None,
            View::Debug | View::Code | View::Compare | View::First => Some(&self.debugger),
            View::Lessons => self.course.stepped(),
            View::Build => {
                self.workshop.preview.as_ref().filter(|own| own.is_stepped()).map(|own| &*own.debugger)
            }
            View::Search | View::Suite | View::Marks => None,
        }
    }

    /// The Python that the view needs to have run: a learner's fix, an author's program, or a pupil's.
    pub fn lesson_python(&self) -> Option<&Shared<Program>> {
        match self.view {
            View::Lessons => self.course.open.as_ref()?.coding.running.as_ref(),
            View::Build => self.workshop.python(),
            View::Marks => self.gradebook.running.as_ref(),
            _ => None,
        }
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Show(view) => self.show(view),
            Command::Speak(language) => self.language = language,
            Command::Visit(visit) => self.visit(*visit),
            Command::Step(action) if self.view == View::Lessons => self.course.step(action),
            Command::Step(action) if self.view == View::Build => {
                self.workshop.apply(WorkshopAction::Page(PageAction::Debug(Box::new(action))))
            }
            Command::Debug(action) | Command::Step(action) => self.debug(action),
            Command::Code(action) => {
                if matches!(action, CodeAction::Open(..)) {
                    self.show(View::Code);
                }
                self.playground.apply(action, &mut self.debugger);
            }
            Command::Course(action) => {
                if action.shows_lessons() {
                    self.show(View::Lessons);
                }
                self.course.apply(action);
            }
            Command::Install(library) => {
                // An address that has waited for them has its entry in the history already.
                self.visits += u32::from(self.course.install(library));
                self.gradebook.go_on(&self.course);
            }
            Command::Build(action) => {
                self.show(View::Build);
                self.workshop.apply(action);
            }
            Command::Marks(action) => {
                self.show(View::Marks);
                self.gradebook.apply(action, &self.course);
            }
            Command::LessonRan(recording) => self.take_lesson_run(recording),
            Command::ShowFirst(text) => {
                self.debugger.apply(Action::Open(text));
                self.show(View::First);
            }
            Command::GoOn => first_screen::go_on(&mut self.debugger),
            Command::Search(action) => self.search.apply(action),
        }
    }

    fn take_lesson_run(&mut self, recording: Option<Shared<Recording>>) {
        match self.view {
            View::Lessons => self.course.apply(CourseAction::Page(PageAction::Ran(recording))),
            View::Build => self.workshop.take_run(recording),
            View::Marks => self.gradebook.take_run(recording, &self.course),
            _ => {}
        }
    }

    fn debug(&mut self, action: Action) {
        let has_lines = |debugger: &Debugger| {
            debugger.document.trace.is_some() && debugger.recording.execution().has_every_line()
        };
        let serial = self.debugger.document.serial;
        let had_lines = has_lines(&self.debugger);
        self.debugger.apply(action);
        let document = &self.debugger.document;
        let is_new = document.serial != serial;
        let can_stay = (self.view == View::Compare && document.trace.is_none()) || self.view == View::Code;
        self.playground.is_editing &= !is_new;
        if has_lines(&self.debugger) && (is_new || !had_lines) {
            self.switch_to(View::Code);
        } else if is_new && !can_stay {
            self.switch_to(View::Debug);
        }
    }

    fn show(&mut self, view: View) {
        self.debugger.interrupt();
        self.switch_to(view);
    }

    fn switch_to(&mut self, view: View) {
        if view == View::Search && self.view != View::Search {
            self.prepare_search();
        }
        if view == View::Build && self.view != View::Build {
            self.workshop.can_run_python = self.course.can_run_python;
            self.workshop.apply(WorkshopAction::Resume);
        }
        self.search.is_running &= view == View::Search;
        self.debugger.is_comparing = view == View::Compare;
        self.debugger.is_in_code = view == View::Code;
        self.view = view;
    }

    /// Search starts afresh from the open scenario, unless that is where it started or what it found.
    fn prepare_search(&mut self) {
        let text = self.debugger.document.text();
        if *text != self.searched_from && self.search.found() != Some(text) {
            self.search = SearchState::new(text);
            self.searched_from = text.clone();
        }
    }

    fn visit(&mut self, Visit { link, draft, setup }: Visit) {
        let view = View::of(&link);
        self.visits += 1;
        self.language = Language::from_tag(&link.language).unwrap_or(self.language);
        self.debugger.interrupt();
        self.playground.is_editing = false;
        match (view, link.program.clone()) {
            (View::Lessons, _) => self.course.visit(link, setup),
            (View::Build | View::Marks, _) => {}
            (_, Some(program)) => {
                self.playground.visit(program, link.place, draft, setup, &mut self.debugger)
            }
            _ => self.debugger.visit(link, draft, setup),
        }
        self.switch_to(if self.playground.is_editing { View::Code } else { view });
    }

    /// What must change for the history to get a new entry.
    pub fn entry(&self) -> impl PartialEq + use<> {
        (
            self.debugger.document.serial,
            self.view,
            (self.playground.document.serial, self.playground.is_editing),
            self.course.open.as_ref().map(|open| open.bookmark.clone()),
        )
    }

    pub fn link(&self) -> Link {
        let bare =
            Link { view: self.view.name(), language: self.language.tag().to_owned(), ..Link::default() };
        match self.view {
            View::Lessons => self.course.link(bare),
            View::Build | View::Marks => bare,
            view => {
                let of_program = self.playground.link(&self.debugger, view == View::Code, &bare);
                of_program.unwrap_or_else(|| self.debugger.link(bare))
            }
        }
    }

    /// As [`Self::link`], but with a line trace even if its file is being watched.
    pub fn link_to_share(&self) -> Link {
        let link = self.link();
        if link.is_bare() { self.debugger.with_trace(link) } else { link }
    }

    pub fn setup(&self) -> Setup {
        let debugger = if self.view == View::Lessons { self.course.stepped() } else { Some(&self.debugger) };
        Setup { projector: self.course.projector, ..debugger.map(Debugger::setup).unwrap_or_default() }
    }
}
