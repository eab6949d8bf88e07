//! One document with its recording, cursor and selection.

mod comparing;
mod growing;
mod lines;
mod linking;
mod moving;
mod opening;

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion::Motion;
use tickscope_engine::view::selection::Selection;
use tickscope_format::message::Message;
use tickscope_format::{Error, message};
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems::{SYSTEMS, Settings};

pub use self::growing::Growth;
use crate::Text;
use crate::action::Action;
use crate::compared::Compared;
use crate::document::{Document, Editor};
use crate::link::{Moment, Position};
use crate::setup::{PanelState, Setup};
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub struct Debugger {
    pub document: Document,
    /// Why the text does not run. Its last good run stays on screen meanwhile.
    pub mistake: Option<Error>,
    pub recording: Shared<Recording>,
    pub growth: Growth,
    pub next_commands: Rc<[String]>,
    pub cursor: Step,
    pub selection: Selection,
    pub breakpoints: Rc<[Breakpoint]>,
    pub panels: PanelState,
    pub playing: bool,
    /// The stops that are being looked for, and whether forward. Like play, it ends with the next action.
    pub sought: Option<Shared<(Vec<Breakpoint>, bool)>>,
    /// Said once in the narration's place, such as that no breakpoint lies ahead.
    pub remark: Option<Message>,
    /// B's switches in Compare, once a person or a link has set them.
    pub other: Option<Settings>,
    compared: Option<Compared>,
    pub(crate) is_comparing: bool,
    pub(crate) is_in_code: bool,
    pub(crate) landing: Landing,
    awaited: Awaited,
    /// Documents that another was opened over, kept for their undo histories.
    left: Rc<[Document]>,
}

/// Where the cursor goes when the next run ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Landing {
    Opening,
    FirstFinding,
    SamePlace,
    End,
}

/// What an address asked for that must wait until its scenario has run.
#[derive(Clone, Default, PartialEq)]
struct Awaited {
    moment: Option<Moment>,
    /// Of the scrubber in Compare.
    position: Option<Position>,
    setup: Option<Setup>,
    /// For a trace that is about to be read again, after a reload.
    trace: Option<Setup>,
}

impl Debugger {
    /// It shows nothing until it is told that the text [ran](Action::Ran).
    pub(crate) fn new(text: Text) -> Self {
        Self {
            recording: blank_run(&text),
            document: Document::new(text),
            mistake: None,
            growth: Growth::Ended,
            next_commands: Rc::default(),
            cursor: 0,
            selection: Selection::default(),
            breakpoints: Rc::default(),
            panels: PanelState::default(),
            playing: false,
            sought: None,
            remark: None,
            other: None,
            compared: None,
            is_comparing: false,
            is_in_code: false,
            landing: Landing::Opening,
            awaited: Awaited::default(),
            left: Rc::default(),
        }
    }

    /// Whether the recording is this document's: not until its first run has ended well.
    pub fn has_run(&self) -> bool {
        matches!(self.landing, Landing::SamePlace | Landing::End)
    }

    /// The text's own while that does not run, and else the recording's.
    pub fn title(&self) -> Option<String> {
        match self.mistake {
            Some(_) => edit::title_of(self.document.text()),
            None => self.recording.header().title.map(str::to_owned),
        }
    }

    pub(crate) fn interrupt(&mut self) {
        self.playing = false;
        self.sought = None;
        self.remark = None;
    }

    pub(crate) fn apply(&mut self, action: Action) {
        if action.interrupts() {
            self.interrupt();
            self.follow_end(matches!(action, Action::Move(Motion::End)));
        }
        match action {
            Action::Open(text) => self.open(text, Landing::Opening),
            Action::OpenAtFinding(text) => self.open(text, Landing::FirstFinding),
            Action::OpenTrace(name, recording) => self.open_trace(name, recording),
            Action::Grew(name, recording) => self.grow(name, recording),
            Action::GrowthEnded => self.growth = Growth::Ended,
            Action::FollowEnd(follows) => self.follow_end(follows),
            Action::Edit(text) => self.edit(text, Editor::Keyboard),
            Action::Append(line) => self.append(&line),
            Action::SetSwitch(switch, value) => {
                self.edit(edit::set_switch(self.document.text(), switch, &value).into(), Editor::Switch)
            }
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),
            Action::Ran(recording, next_commands) => self.show(recording, next_commands),
            Action::Broke(error) => self.fail(error),
            Action::SetOther(settings) => self.other = Some(settings),
            Action::Compared(compared) => self.start_comparing(compared),
            Action::Side(side, action) => self.apply_to_side(side, *action),
            Action::Seek(step) => self.seek(step),
            Action::Scrub(position) => self.scrub(position),
            Action::Move(motion) if self.steps_by_line() => self.step_by_line(motion),
            Action::Move(motion) => self.step(motion),
            Action::Follow { forward } if self.steps_by_line() => self.follow_write(forward),
            Action::Follow { forward } => self.follow(forward),
            Action::Play(playing) => self.play(playing),
            Action::PlayOn(_) if self.steps_by_line() => self.play_a_line(),
            Action::PlayOn(steps) => self.play_on(steps),
            Action::Ask(question) => self.ask(self.cursor, question),
            Action::AskAt(step, question) => self.ask(step, question),
            Action::Select(None) => self.selection = Selection::default(),
            Action::Select(Some(subject)) => self.selection = Selection::following(&self.recording, subject),
            Action::FollowWrite(write) => self.selection.write = write,
            Action::Dismiss => self.dismiss(),
            Action::Panel(change) => self.panels.apply(change),
            Action::ToggleBreakpoint(breakpoint) => self.toggle(breakpoint),
            Action::ToggleBreakpointHere => self.toggle_here(),
            Action::RunTo { stop, forward } => self.run_to(stop, forward),
            Action::Stopped(step) => self.stop_at(step),
            Action::NoStop { forward: true } => self.remark = Some(message!("remark-no-stop-ahead")),
            Action::NoStop { forward: false } => self.remark = Some(message!("remark-no-stop-behind")),
        }
    }

    fn edit(&mut self, text: Text, editor: Editor) {
        self.document.edit(text, editor);
        self.awaited = Awaited::default();
        self.growth = Growth::Ended;
    }

    fn append(&mut self, line: &str) {
        self.edit(edit::append(self.document.text(), line).into(), Editor::Button);
        if self.has_run() {
            self.landing = Landing::End;
        }
    }
}

/// A run of the text's system in which nothing happens.
fn blank_run(text: &str) -> Shared<Recording> {
    let system = edit::system_of(text).unwrap_or(SYSTEMS[0]);
    let run = Scenario::parse(&format!("system {}", system.name)).and_then(Scenario::run);
    Shared::new(run.expect("the shortest scenario runs").recording)
}
