//! The Python program in the editor, and its run. The page does the running, and only when a person asks.

use tickscope_engine::recording::Recording;
use tickscope_engine::view::code::{Ending, did_not_start, ending};

use crate::Text;
use crate::action::Action;
use crate::debugger::Debugger;
use crate::document::Document;
use crate::link::{Link, Moment, Program};
use crate::setup::Setup;
use crate::shared::Shared;

/// As the recorder names it.
const FILE: &str = "main.py";

#[derive(Clone, Default, PartialEq)]
pub struct Playground {
    pub document: Document,
    /// The entity options, as on a command line.
    pub options: Text,
    pub is_editing: bool,
    /// The line and the text of an error that kept the program from starting.
    pub mistake: Option<(u32, Text)>,
    /// What is to be run, until its recording comes.
    pub running: Option<Shared<Program>>,
    /// The latest run, and the id of its recording.
    ran: Option<(Shared<Program>, u64)>,
    linked: Option<Shared<Linked>>,
}

/// What a link asked for. It waits for a click on Run.
struct Linked {
    program: Program,
    moment: Option<Moment>,
    setup: Option<Setup>,
}

#[derive(Clone)]
pub enum CodeAction {
    /// With its entity options.
    Open(Text, Text),
    Edit(Text),
    SetOptions(Text),
    ShowEditor(bool),
    /// With a seed for its random numbers.
    Run(u32),
    /// Runs it again, with one more line of input.
    Answer(Text),
    Ran(Shared<Recording>),
    DidNotRun,
}

impl Playground {
    pub fn new(text: Text, edited: bool, options: Text) -> Self {
        let mut document = Document::new(text);
        document.edited = edited;
        Self { document, options, ..Self::default() }
    }

    /// Whether this recording is its latest run.
    pub fn made(&self, recording: &Recording) -> bool {
        self.ran.as_ref().is_some_and(|(_, id)| *id == recording.revision().id)
    }

    /// Whether the editor has changes that this recording is not a run of.
    pub fn is_ahead_of(&self, recording: &Recording) -> bool {
        self.made(recording) && self.ran.as_ref().is_some_and(|(ran, _)| *self.document.text() != ran.text)
    }

    /// What the Edit button does. A trace of one Python file can be edited too.
    pub fn way_to_edit(&self, recording: &Recording) -> Option<CodeAction> {
        if self.made(recording) {
            return Some(CodeAction::ShowEditor(true));
        }
        let paths: Vec<_> = recording.program().source_paths().collect();
        let is_python =
            recording.execution().has_every_line() && paths.len() == 1 && paths[0].ends_with(".py");
        let text = recording.program().source(paths.first().filter(|_| is_python)?)?;
        let options = recording.header().options.unwrap_or_default().to_owned();
        Some(CodeAction::Open(text.to_string().into(), options.into()))
    }

    pub(crate) fn apply(&mut self, action: CodeAction, debugger: &mut Debugger) {
        match action {
            CodeAction::Open(text, options) => self.open(text, options),
            CodeAction::Edit(text) => {
                self.document.replace(text);
                self.mistake = None;
            }
            CodeAction::SetOptions(options) => self.options = options,
            CodeAction::ShowEditor(is_shown) => self.is_editing = is_shown,
            CodeAction::Run(seed) => self.running = Some(Shared::new(self.program(seed))),
            CodeAction::Answer(line) => self.answer(&line),
            CodeAction::Ran(recording) => self.show(recording, debugger),
            CodeAction::DidNotRun => self.running = None,
        }
    }

    fn open(&mut self, text: Text, options: Text) {
        let serial = self.document.serial + 1;
        *self = Self { is_editing: true, ..Self::new(text, false, options) };
        self.document.serial = serial;
    }

    /// One from a link gets its sender's input and random numbers, until it is changed.
    fn program(&self, seed: u32) -> Program {
        let own = Program {
            text: self.document.text().to_string(),
            options: self.options.to_string(),
            inputs: Vec::new(),
            seed,
        };
        self.unchanged_link().map_or(own, |linked| linked.program.clone())
    }

    fn unchanged_link(&self) -> Option<&Linked> {
        self.linked.as_deref().filter(|linked| {
            *self.document.text() == linked.program.text && self.options == linked.program.options
        })
    }

    fn answer(&mut self, line: &str) {
        let Some((program, _)) = &self.ran else { return };
        let mut program = Program::clone(program);
        program.inputs.push(line.to_owned());
        self.running = Some(Shared::new(program));
    }

    fn show(&mut self, recording: Shared<Recording>, debugger: &mut Debugger) {
        let Some(program) = self.running.take() else { return };
        let end = ending(&recording);
        if let Some((line, error)) = did_not_start(&recording) {
            self.mistake = Some((line, error.into()));
            return;
        }
        // A person who has just answered stays where the program took the answer.
        let asked_at = debugger.recording.execution().line_steps().len();
        let was_asked = self.made(&debugger.recording) && !program.inputs.is_empty();
        let goes_on_at = recording.execution().line_steps().nth(asked_at).filter(|_| was_asked);
        self.ran = Some((program, recording.revision().id));
        self.is_editing = false;
        self.mistake = None;
        debugger.apply(Action::OpenTrace(FILE.into(), recording));
        match end {
            Some((step, Ending::NeedsInput | Ending::Stopped(_))) => debugger.apply(Action::Seek(step)),
            Some((step, _)) if was_asked => debugger.apply(Action::Seek(goes_on_at.unwrap_or(step))),
            _ => {}
        }
        if let Some(linked) = self.unchanged_link() {
            debugger.go_to(linked.moment.clone(), linked.setup.clone());
        }
        self.linked = None;
    }

    /// `None` if neither the editor nor its run is on show.
    pub(crate) fn link(&self, debugger: &Debugger, is_on_show: bool, bare: &Link) -> Option<Link> {
        let (program, place) = match &self.ran {
            _ if is_on_show && self.is_editing => {
                (self.program(0), self.unchanged_link().and_then(|own| own.moment.clone()))
            }
            Some((program, _)) if self.made(&debugger.recording) => {
                (Program::clone(program), Some(debugger.moment()))
            }
            _ => return None,
        };
        Some(Link { program: Some(program), place, ..bare.clone() })
    }

    /// `draft` tells of a program that is a stored draft whether the person wrote some of it.
    pub(crate) fn visit(
        &mut self,
        program: Program,
        moment: Option<Moment>,
        draft: Option<bool>,
        setup: Option<Setup>,
        debugger: &mut Debugger,
    ) {
        let has_run =
            self.made(&debugger.recording) && self.ran.as_ref().is_some_and(|(own, _)| **own == program);
        if has_run && moment.is_some() {
            self.is_editing = false;
            return debugger.go_to(moment, setup);
        }
        let ran = self.ran.take();
        self.open(program.text.clone().into(), program.options.clone().into());
        self.ran = ran;
        self.document.edited = draft == Some(true);
        self.document.linked = draft.is_none();
        self.linked = moment.is_some().then(|| Shared::new(Linked { program, moment, setup }));
    }
}
