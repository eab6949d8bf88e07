//! One page of a lesson, as the learner works on it.

use std::rc::Rc;

use tickscope_course::{Answer, Case, Form, Lesson, Page, Panel, Reason, Stage, Work, run};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::selection::Selection;
use tickscope_format::Error;

use super::attempt::{Attempt, Checked, Coding, Outcome};
use super::bookmark::{Bookmark, LessonId};
use crate::Text;
use crate::action::Action;
use crate::debugger::{Debugger, Landing};
use crate::document::Document;
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub struct OpenPage {
    pub bookmark: Bookmark,
    pub lesson: Shared<Lesson>,
    pub stage: Shared<Stage>,
    /// What the panels show. It is a debugger of its own, so a lesson never touches the person's draft.
    /// While the question is open its recording has no verdicts and is cut short: what is hidden is not there.
    pub debugger: Rc<Debugger>,
    pub attached: bool,
    pub attempt: Attempt,
    pub coding: Coding,
    /// Its answer has been shown, now or earlier, so it cannot count as solved.
    pub was_revealed: bool,
    /// It is homework, so the answer is never shown, and a right one is final.
    pub is_assigned: bool,
    pub(super) can_run_python: bool,
}

#[derive(Clone)]
pub enum PageAction {
    Give(Answer),
    Check,
    Hint,
    Reveal,
    Again,
    Attach(bool),
    /// Records the learner's own Python, to be stepped through.
    Run,
    ShowEditor,
    /// With no recording, Python could not run.
    Ran(Option<Shared<Recording>>),
    /// Something done in a panel.
    Debug(Box<Action>),
}

impl OpenPage {
    /// It shows nothing until it is [restored](Self::restore).
    pub(crate) fn new(
        bookmark: Bookmark,
        lesson: Shared<Lesson>,
        can_run_python: bool,
    ) -> Result<Self, Error> {
        let stage = Shared::new(lesson.stage(bookmark.page, bookmark.seed)?);
        let debugger = Rc::new(Debugger::new(Text::default()));
        Ok(Self {
            bookmark,
            lesson,
            stage,
            debugger,
            attached: true,
            attempt: Attempt::default(),
            coding: Coding::default(),
            was_revealed: false,
            is_assigned: false,
            can_run_python,
        })
    }

    /// `name` is the lesson's key.
    pub(super) fn case<'a>(&self, name: &'a str) -> Case<'a> {
        let Bookmark { page, seed, .. } = self.bookmark;
        let is_seeded = self.has_cases() || self.bookmark.lesson == LessonId::Practice;
        Case { lesson: name, page, seed, is_seeded, code: self.lesson.code }
    }

    /// Whether another seed asks the lesson's questions of another run.
    pub fn has_cases(&self) -> bool {
        self.lesson.is_generated() || self.bookmark.lesson == LessonId::cases()
    }

    /// Starts the page, and puts back what the learner had done. That may be to an earlier edition of it.
    pub(crate) fn restore(&mut self, work: Work<'_>) {
        self.begin();
        let Some(task) = &self.stage.task else { return };
        match work {
            Work::Draft(answer) if task.form.admits(answer) => self.give(answer.clone()),
            Work::Solved(Some(answer))
                if matches!(answer, Answer::Program(_)) || task.mark(answer).is_ok() =>
            {
                self.settle(Outcome::Right, answer.clone())
            }
            Work::Solved(_) => self.settle_with_key(Outcome::Right),
            Work::Draft(_) | Work::Untouched => {}
        }
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.bookmark.page]
    }

    pub fn is_stepped(&self) -> bool {
        !self.page().panels.is_empty() && !self.coding.is_editing
    }

    /// The form of the question, while it is open.
    pub fn asking(&self) -> Option<&Form> {
        self.stage
            .task
            .as_ref()
            .filter(|_| self.attempt.outcome == Outcome::Unanswered)
            .map(|task| &task.form)
    }

    pub fn hides_verdicts(&self) -> bool {
        self.asking().is_some() && !self.page().unhide
    }

    pub fn may_edit(&self) -> bool {
        matches!(self.asking(), None | Some(Form::Edit))
    }

    pub fn may_switch(&self) -> bool {
        matches!(self.asking(), None | Some(Form::Switch))
    }

    /// Which switches are bugs stays untold until no question about them is left.
    pub fn may_name_bugs(&self) -> bool {
        let later =
            self.lesson.pages[self.bookmark.page + 1..].iter().filter_map(|page| page.question.as_ref());
        self.asking().is_none() && later.into_iter().all(|question| question.kind() != "fix")
    }

    /// What Check would mark.
    pub fn answer(&self) -> Option<Answer> {
        match (self.asking()?, &self.attempt.answer) {
            (Form::Edit | Form::Switch, _) => {
                Some(Answer::Scenario(self.debugger.document.text().to_string()))
            }
            (Form::Sink, _) => Some(Answer::Attached(self.attached)),
            (Form::Order(stations), Some(Answer::Order(order))) if order.len() < stations.len() => None,
            (_, Some(Answer::Program(text))) if *text == self.stage.text => None,
            (_, Some(Answer::Typed(text))) if text.trim().is_empty() => None,
            (_, answer) => answer.clone(),
        }
    }

    /// What the learner has put into the open question, finished or not.
    pub(super) fn draft(&self) -> Option<Answer> {
        match self.asking()? {
            Form::Edit | Form::Switch => {
                self.answer().filter(|_| *self.debugger.document.text() != self.stage.text)
            }
            Form::Sink => self.answer().filter(|_| self.attached != self.page().attached),
            _ => self.attempt.answer.clone(),
        }
    }

    pub(crate) fn apply(&mut self, action: PageAction) -> Option<Checked> {
        match action {
            PageAction::Give(answer) if self.asking().is_some_and(|form| form.admits(&answer)) => {
                self.give(answer)
            }
            PageAction::Check => return self.check(),
            PageAction::Ran(recording) => return self.take_run(recording),
            PageAction::Hint => self.attempt.hints = self.hints().min(self.attempt.hints + 1),
            PageAction::Reveal if !self.is_assigned => {
                self.was_revealed = true;
                self.coding.edition += 1;
                self.settle_with_key(Outcome::Revealed);
            }
            PageAction::Again if !self.is_assigned || self.asking().is_some() => self.begin(),
            PageAction::Attach(attached) => self.attached = attached,
            PageAction::Run => self.run_program(false),
            PageAction::ShowEditor => self.coding.is_editing = true,
            PageAction::Debug(action) if self.allows(&action) => self.debug(*action),
            PageAction::Give(_) | PageAction::Reveal | PageAction::Again | PageAction::Debug(_) => {}
        }
        None
    }

    fn hints(&self) -> usize {
        self.page().question.as_ref().map_or(0, |question| question.hints.len())
    }

    fn give(&mut self, answer: Answer) {
        match answer {
            Answer::Scenario(text) => self.debug(Action::Edit(text.into())),
            Answer::Attached(attached) => self.attached = attached,
            Answer::Line(line) if matches!(self.asking(), Some(Form::Breakpoint(_))) => {
                self.set_breakpoint(line);
                self.note_breakpoint();
            }
            _ => self.attempt.answer = Some(answer),
        }
        self.coding.mistake = None;
    }

    fn begin(&mut self) {
        self.attempt = Attempt::default();
        self.attached = self.page().attached;
        let is_editing = self.written_repair().is_some();
        self.coding = Coding { is_editing, edition: self.coding.edition + 1, ..Coding::default() };
        let Stage { text, recording, next_commands, cursor, .. } = &*self.stage;
        let mut debugger = Debugger::new(text.clone().into());
        debugger.landing = Landing::SamePlace;
        debugger.is_in_code = self.page().is_program();
        debugger.next_commands = next_commands.as_slice().into();
        self.debugger = debugger.into();
        self.show(self.hidden(recording.clone(), *cursor), *cursor);
    }

    /// As much of a run as the learner may see now.
    fn hidden(&self, recording: Rc<Recording>, cursor: Step) -> Shared<Recording> {
        // Findings covers the whole run, so a page that shows it unhidden cannot be cut short.
        let shows_findings = !self.hides_verdicts() && self.page().panels.contains(&Panel::Findings);
        let shows_all = self.stage.task.as_ref().is_some_and(|task| task.shows_all);
        let last = match self.asking() {
            Some(_) if shows_findings || shows_all => return recording.into(),
            None => return recording.into(),
            Some(Form::Edit | Form::Switch) => recording.last_step(),
            Some(_) => cursor,
        };
        Shared::new(recording.until(last, self.hides_verdicts()))
    }

    pub(super) fn show(&mut self, recording: Shared<Recording>, cursor: Step) {
        let has = |subject: &Subject| match *subject {
            Subject::Item(hold) => recording.holds().ids().next_back().is_some_and(|last| hold <= last),
            Subject::Value(value) => recording.values().ids().next_back().is_some_and(|last| value <= last),
            Subject::Event(step) => step <= recording.last_step(),
        };
        let own = self.stage.recording.execution().memory();
        let is_of_stage = self.written_repair().is_none();
        let write =
            self.stage.write.filter(|&write| is_of_stage && own.step_of(write) <= recording.last_step());
        let selection = Selection { subject: self.stage.subject.filter(has), write, ..Selection::default() };
        let debugger = Rc::make_mut(&mut self.debugger);
        debugger.cursor = cursor.min(recording.last_step());
        debugger.selection = selection;
        debugger.recording = recording;
        debugger.mistake = None;
        debugger.playing = false;
    }

    fn check(&mut self) -> Option<Checked> {
        let answer = self.answer()?;
        if matches!(answer, Answer::Program(_)) {
            self.run_program(true);
            return None;
        }
        let verdict = self.stage.task.as_ref()?.mark(&answer);
        if verdict.as_ref().is_err_and(Reason::is_slip) {
            self.attempt.reason = verdict.err();
            return None;
        }
        Some(self.conclude(answer, verdict))
    }

    pub(super) fn conclude(&mut self, answer: Answer, verdict: Result<(), Reason>) -> Checked {
        let is_right = verdict.is_ok();
        match verdict {
            Ok(()) => self.settle(Outcome::Right, answer.clone()),
            Err(reason) => {
                self.attempt.reason = Some(reason);
                self.attempt.wrongs += 1;
            }
        }
        Checked { answer, is_right }
    }

    fn settle_with_key(&mut self, outcome: Outcome) {
        if let Some(key) = self.stage.task.as_ref().map(|task| task.key.clone()) {
            self.settle(outcome, key);
        }
    }

    /// Shows the verdicts, and goes to where the answer can be seen.
    fn settle(&mut self, outcome: Outcome, answer: Answer) {
        self.attempt.outcome = outcome;
        self.attempt.reason = None;
        match &answer {
            Answer::Scenario(text) if let Ok(run) = run(text) => {
                let first_finding = run.recording.findings().all.first().map(|finding| finding.step);
                self.show(Shared::new(run.recording), first_finding.unwrap_or(Step::MAX));
                let debugger = Rc::make_mut(&mut self.debugger);
                if debugger.document.text() != text {
                    debugger.document = Document::new(text.clone().into());
                }
                debugger.next_commands = run.next_commands.into();
            }
            _ => self.show(self.stage.recording.clone().into(), self.stage.then),
        }
        match (&answer, self.stage.task.as_ref().map(|task| &task.form)) {
            (Answer::Attached(attached), _) => self.attached = *attached,
            (Answer::Line(line), Some(Form::Breakpoint(_))) => self.set_breakpoint(*line),
            _ => {}
        }
        self.attempt.answer = Some(answer);
    }

    fn allows(&self, action: &Action) -> bool {
        match action {
            Action::Edit(_) | Action::Append(_) | Action::SetSwitch(..) if self.page().is_program() => false,
            Action::Edit(_) | Action::Append(_) => self.may_edit(),
            Action::SetSwitch(..) => self.may_switch(),
            _ => true,
        }
    }

    fn debug(&mut self, action: Action) {
        let before = self.debugger.document.text().clone();
        Rc::make_mut(&mut self.debugger).apply(action);
        if matches!(self.asking(), Some(Form::Breakpoint(_))) {
            self.note_breakpoint();
        }
        if *self.debugger.document.text() != before {
            let ran = run(self.debugger.document.text()).map_or_else(Action::Broke, |run| {
                Action::Ran(self.hidden(run.recording.into(), Step::MAX), run.next_commands.into())
            });
            let asking = self.asking().is_some();
            let debugger = Rc::make_mut(&mut self.debugger);
            if asking {
                // The question is how the run turns out.
                debugger.landing = Landing::End;
            }
            debugger.apply(ran);
        }
    }
}
