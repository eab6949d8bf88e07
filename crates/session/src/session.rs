//! The whole page: which view is shown, and the state of each.

use tickscope_format::wording::Language;

use crate::Text;
use crate::action::Action;
use crate::course::{Course, CourseAction};
use crate::debugger::Debugger;
use crate::link::Link;
use crate::playground::{CodeAction, Playground};
use crate::search::{SearchAction, SearchState};
use crate::setup::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Debug,
    Code,
    Compare,
    Search,
    Suite,
    Lessons,
}

impl View {
    pub const ALL: [Self; 6] =
        [Self::Debug, Self::Code, Self::Compare, Self::Search, Self::Suite, Self::Lessons];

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
            View::Debug | View::Code | View::Compare => Some(&self.debugger),
            View::Lessons => self.course.stepped(),
            View::Search | View::Suite => None,
        }
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Show(view) => self.show(view),
            Command::Speak(language) => self.language = language,
            Command::Visit(visit) => self.visit(*visit),
            Command::Step(action) if self.view == View::Lessons => self.course.step(action),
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
            Command::Search(action) => self.search.apply(action),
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
