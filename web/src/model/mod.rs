//! The page's state, and every change to it.

mod compare;
mod course;
mod link;
mod sitting;
mod undo;

use std::rc::Rc;

pub use compare::Compared;
pub use course::{Bookmark, Course, Study, Which, fresh_seed};
pub use sitting::{Deed, Sitting, Standing};
use tickscope_engine::analysis::align::carry_over;
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::flow;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion;
use tickscope_engine::view::motion::Motion;
use tickscope_engine::view::selection::Selection;
use tickscope_format::message::Message;
use tickscope_format::wording::Language;
use tickscope_format::{Error, message};
use tickscope_session::link::Link;
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems::Settings;
use yew::prelude::*;

use crate::browser::files::SourceFile;
use crate::browser::storage::Progress;
use crate::shared::Shared;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Debug,
    Compare,
    Search,
    Suite,
    Lessons,
}

#[derive(Clone, PartialEq)]
pub struct Model {
    pub view: View,
    pub language: Language,
    pub document: Document,
    /// Why the text does not run. The last good run stays on screen meanwhile.
    pub mistake: Option<Error>,
    pub recording: Shared<Recording>,
    pub next_commands: Rc<[String]>,
    pub cursor: Step,
    pub selection: Selection,
    pub breakpoints: Rc<[Breakpoint]>,
    pub playing: bool,
    /// The stops that are being looked for, and whether forward. Like play, it ends with the next action.
    pub sought: Option<Shared<(Vec<Breakpoint>, bool)>>,
    pub sources: Shared<Vec<SourceFile>>,
    pub compared: Option<Compared>,
    pub course: Course,
    /// Said once in the narration's place, such as that no breakpoint lies ahead.
    pub remark: Option<Message>,
    /// B's switches in Compare, once a person or a link has set them.
    pub other: Option<Settings>,
    /// Rises with each address that is followed, which has its entry in the history already.
    pub visits: u32,
    landing: Landing,
    awaited: link::Awaited,
    changes: undo::Changes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Empty for a trace that came with no scenario.
    pub text: AttrValue,
    /// Rises with each document opened, so that an edit can be told from an opening.
    pub serial: u32,
    /// The person wrote some of it, so it is worth keeping.
    pub edited: bool,
    /// It came from a link and is not yet edited, so it must not take the draft's place.
    pub linked: bool,
    /// The name of the trace on screen. While there is one, the text is not run.
    pub trace: Option<AttrValue>,
}

/// Where the cursor goes when the next run ends.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    Opening,
    SamePlace,
    End,
    FirstFault,
}

#[derive(Clone)]
pub enum Action {
    Show(View),
    Speak(Language),
    /// For a link to the stored draft, `draft` says whether the person wrote some of it.
    Visit {
        link: Box<Link>,
        draft: Option<bool>,
    },
    Study(Study),
    Open(AttrValue),
    /// Opens a scenario at its first fault.
    OpenAtFault(AttrValue),
    OpenTrace(AttrValue, Shared<Recording>),
    AddSources(Vec<SourceFile>),
    Edit(AttrValue),
    Append(String),
    SetSwitch(&'static str, String),
    /// Takes back the last `Append` or `SetSwitch`.
    Undo,
    Ran(Shared<Recording>, Rc<[String]>),
    Broke(Error),
    SetOther(Settings),
    Compared(Option<Compared>),
    Seek(Step),
    /// Moves the scrubber, which counts steps, or in Compare, positions.
    Scrub(usize),
    /// An action from one side of Compare.
    Side(usize, Box<Action>),
    Move(Motion),
    /// To the next step of the followed value, or the previous one.
    Follow {
        forward: bool,
    },
    Play(bool),
    PlayOn(usize),
    Ask(Question),
    /// Moves the cursor, then asks.
    AskAt(Step, Question),
    Select(Option<Subject>),
    Dismiss,
    ToggleBreakpoint(Breakpoint),
    /// Runs to one breakpoint, or with none, to any that is set.
    RunTo {
        stop: Option<Breakpoint>,
        forward: bool,
    },
    /// No stop was found in that direction.
    NoStop {
        forward: bool,
    },
}

impl Model {
    pub fn new(text: AttrValue, edited: bool) -> Self {
        let blank =
            Scenario::parse("system arena").and_then(Scenario::run).expect("the shortest scenario runs");
        Self {
            view: View::Debug,
            language: crate::words::language(),
            document: Document { text, serial: 0, edited, linked: false, trace: None },
            mistake: None,
            recording: Shared::new(blank.recording),
            next_commands: Rc::default(),
            cursor: 0,
            selection: Selection::default(),
            breakpoints: Rc::default(),
            playing: false,
            sought: None,
            sources: Shared::new(Vec::new()),
            compared: None,
            course: Course::new(Progress::load()),
            remark: None,
            other: None,
            visits: 0,
            landing: Landing::Opening,
            awaited: link::Awaited::default(),
            changes: undo::Changes::default(),
        }
    }

    /// The model that the keys move: in a lesson, the lesson's own.
    pub fn stepped(&self) -> Option<&Self> {
        match self.view {
            View::Debug | View::Compare => Some(self),
            View::Lessons if self.course.worksheet => None,
            View::Lessons => self
                .course
                .sitting
                .as_ref()
                .filter(|open| !open.page().panels.is_empty())
                .map(|open| &*open.bench),
            View::Search | View::Suite => None,
        }
    }

    /// Where the scrubber is, and its last position.
    pub fn progress(&self) -> (usize, usize) {
        match self.comparing() {
            Some(compared) => (compared.position, compared.last_position()),
            None => (self.cursor as usize, self.recording.last_step() as usize),
        }
    }

    pub fn comparing(&self) -> Option<&Compared> {
        self.compared
            .as_ref()
            .filter(|compared| self.view == View::Compare && compared.runs[0] == self.recording)
    }

    pub fn can_undo(&self) -> bool {
        self.changes.can_undo(&self.document.text)
    }

    pub fn after(mut self, action: Action) -> Self {
        self.apply(action);
        self
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Show(view) => self.view = view,
            Action::Study(study) => {
                self.view = View::Lessons;
                self.course.apply(study);
            }
            Action::Speak(language) => self.language = language,
            Action::Visit { link, draft } => self.visit(*link, draft),
            Action::Open(text) => self.open(text, None, Landing::Opening),
            Action::OpenAtFault(text) => self.open(text, None, Landing::FirstFault),
            Action::OpenTrace(name, recording) => self.open_trace(name, recording),
            Action::AddSources(files) => {
                self.sources = Shared::new(files.into_iter().chain(self.sources.iter().cloned()).collect())
            }
            Action::Edit(text) => self.edit(text, true),
            Action::Append(line) => {
                self.change(edit::append(&self.document.text, &line).into(), true);
                self.landing = Landing::End;
            }
            Action::SetSwitch(switch, value) => {
                self.change(edit::set_switch(&self.document.text, switch, &value).into(), false)
            }
            Action::Undo => {
                if let Some(text) = self.changes.undo(&self.document.text) {
                    self.edit(text, false);
                }
            }
            Action::Ran(recording, next_commands) => {
                self.show(recording);
                self.next_commands = next_commands;
            }
            Action::Broke(error) => self.mistake = Some(error),
            Action::SetOther(settings) => self.other = Some(settings),
            Action::Compared(compared) => self.start_comparing(compared),
            Action::Seek(step) => self.seek(step),
            Action::Scrub(position) => self.scrub(position),
            Action::Side(side, action) => self.apply_to_side(side, *action),
            Action::Move(motion) => self.step(motion),
            Action::Follow { forward } => self.follow(forward),
            Action::Play(playing) => {
                if playing && self.progress().0 == self.progress().1 {
                    self.scrub(0);
                }
                self.playing = playing;
            }
            Action::PlayOn(steps) => {
                self.scrub(self.progress().0 + steps);
                self.playing = self.progress().0 < self.progress().1;
            }
            Action::Ask(question) => {
                self.selection = Selection::asking(&self.recording, question, self.cursor)
            }
            Action::AskAt(step, question) => {
                self.seek(step);
                self.apply(Action::Ask(question));
            }
            Action::Select(subject) => {
                self.selection = subject.map_or_else(Selection::default, |subject| {
                    Selection::following(&self.recording, subject)
                });
            }
            Action::Dismiss => {
                self.selection = Selection { subject: self.selection.subject, ..Selection::default() }
            }
            Action::ToggleBreakpoint(breakpoint) => {
                let others = self.breakpoints.iter().filter(|other| **other != breakpoint).cloned();
                self.breakpoints = others
                    .chain((!self.breakpoints.contains(&breakpoint)).then(|| breakpoint.clone()))
                    .collect();
            }
            Action::RunTo { stop, forward } => self.run_to(stop, forward),
            Action::NoStop { forward } => {
                self.remark =
                    Some(message!(if forward { "remark-no-stop-ahead" } else { "remark-no-stop-behind" }))
            }
        }
    }

    fn open(&mut self, text: AttrValue, trace: Option<AttrValue>, landing: Landing) {
        self.document =
            Document { text, serial: self.document.serial + 1, edited: false, linked: false, trace };
        (self.other, self.awaited, self.changes) = Default::default();
        self.landing = landing;
        if self.view != View::Compare || self.document.trace.is_some() {
            self.view = View::Debug;
        }
    }

    /// A saved run brings its scenario along, with any switch that was set from outside written in.
    fn open_trace(&mut self, name: AttrValue, recording: Shared<Recording>) {
        let header = recording.header();
        let mut text = header.scenario.unwrap_or_default().to_owned();
        if let Ok(written) = Scenario::parse(&text) {
            for (switch, value) in written.settings.iter() {
                if let Some(ran_with) = recording.switch(switch.name).filter(|ran_with| *ran_with != value) {
                    text = edit::set_switch(&text, switch.name, ran_with);
                }
            }
        }
        self.open(text.into(), Some(name), Landing::FirstFault);
        self.next_commands = Rc::default();
        self.show(recording);
    }

    /// An edit that was not typed.
    fn change(&mut self, text: AttrValue, by_hand: bool) {
        self.changes.add(self.document.text.clone(), text.clone());
        self.edit(text, by_hand);
    }

    fn edit(&mut self, text: AttrValue, by_hand: bool) {
        let (edited, linked) = (self.document.edited || by_hand, self.document.linked && !by_hand);
        self.document = Document { text, edited, linked, trace: None, ..self.document };
        self.awaited = link::Awaited::default();
    }

    fn show(&mut self, recording: Shared<Recording>) {
        let old = std::mem::replace(&mut self.recording, recording);
        let new = &*self.recording;
        let same_system = old.header().system == new.header().system;
        let landing = std::mem::replace(&mut self.landing, Landing::SamePlace);
        let carries_on = same_system && matches!(landing, Landing::SamePlace | Landing::End);
        (self.cursor, self.selection) = match (landing, new.findings().all.first()) {
            (Landing::FirstFault, Some(fault)) => {
                (fault.step, Selection::asking(new, Question::Finding(0), fault.step))
            }
            (Landing::FirstFault, None) => (new.last_step(), Selection::default()),
            (Landing::End, _) => (new.last_step(), Selection::default()),
            _ if carries_on => (carry_over(&old, new, self.cursor), self.selection.carried_over(&old, new)),
            _ => (motion::opening(new), Selection::opening(new)),
        };
        self.breakpoints = self
            .breakpoints
            .iter()
            .filter(|_| carries_on)
            .filter_map(|stop| stop.carried_over(new))
            .collect();
        self.mistake = None;
        self.arrive();
    }

    fn seek(&mut self, step: Step) {
        self.cursor = step.min(self.recording.last_step());
        if let Some(compared) = self.compared.as_mut().filter(|compared| compared.runs[0] == self.recording) {
            compared.position = compared.comparison.position_of([self.cursor, 0]);
        }
    }

    fn step(&mut self, motion: Motion) {
        let (position, last) = self.progress();
        match motion {
            Motion::Forward => self.scrub(position + 1),
            Motion::Back => self.scrub(position.saturating_sub(1)),
            Motion::End => self.scrub(last),
            _ => self.seek(motion::moved(&self.recording, self.cursor, motion)),
        }
    }

    fn follow(&mut self, forward: bool) {
        let subject = self.selection.subject.or_else(|| Subject::near(&self.recording, self.cursor));
        self.selection.subject = subject;
        match subject.and_then(|subject| flow::next_step(&self.recording, subject, self.cursor, forward)) {
            Some(step) => self.seek(step),
            None => {
                self.remark = Some(message!(if forward { "remark-flow-end" } else { "remark-flow-start" }))
            }
        }
    }

    fn run_to(&mut self, stop: Option<Breakpoint>, forward: bool) {
        let stops = stop.map_or_else(|| self.breakpoints.to_vec(), |stop| vec![stop]);
        let stops = if stops.is_empty() { vec![Breakpoint::Finding] } else { stops };
        self.sought = Some(Shared::new((stops, forward)));
    }
}

impl Reducible for Model {
    type Action = Action;

    /// Anything that a person does stops play, and ends a remark.
    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        if matches!(action, Action::PlayOn(_)) && !self.playing {
            return self;
        }
        Rc::new(Self { playing: false, sought: None, remark: None, ..(*self).clone() }.after(action))
    }
}
