//! One page of a lesson, as the learner works on it.

use std::rc::Rc;

use tickscope_course::{Answer, Case, Form, Lesson, Page, Panel, Reason, Stage, Work, run};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::selection::Selection;
use tickscope_format::Error;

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
}

#[derive(Clone, Default, PartialEq)]
pub struct Attempt {
    pub outcome: Outcome,
    pub answer: Option<Answer>,
    /// Why the answer that was last checked is wrong.
    pub reason: Option<Reason>,
    pub wrongs: u32,
    pub hints: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Unanswered,
    Right,
    /// The learner asked for the answer, which does not count as giving it.
    Revealed,
}

#[derive(Clone)]
pub enum PageAction {
    Give(Answer),
    Check,
    Hint,
    Reveal,
    Again,
    Attach(bool),
    /// Something done in a panel.
    Debug(Box<Action>),
}

impl OpenPage {
    /// It shows nothing until it is [restored](Self::restore).
    pub(super) fn new(bookmark: Bookmark, lesson: Shared<Lesson>) -> Result<Self, Error> {
        let stage = Shared::new(lesson.stage(bookmark.page, bookmark.seed)?);
        let debugger = Rc::new(Debugger::new(Text::default()));
        Ok(Self { bookmark, lesson, stage, debugger, attached: true, attempt: Attempt::default() })
    }

    /// `name` is the lesson's key.
    pub(super) fn case<'a>(&self, name: &'a str) -> Case<'a> {
        let is_seeded = self.lesson.is_generated() || self.bookmark.lesson == LessonId::Practice;
        Case { lesson: name, page: self.bookmark.page, seed: self.bookmark.seed, is_seeded }
    }

    /// Starts the page, and puts back what the learner had done. That may be to an earlier edition of it.
    pub(super) fn restore(&mut self, work: Work<'_>) {
        self.begin();
        let Some(task) = &self.stage.task else { return };
        match work {
            Work::Draft(answer) if task.form.admits(answer) => self.give(answer.clone()),
            Work::Solved(Some(answer)) if task.mark(answer).is_ok() => {
                self.settle(Outcome::Right, answer.clone())
            }
            Work::Solved(_) => self.settle_with_key(Outcome::Right),
            Work::Draft(_) | Work::Untouched => {}
        }
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.bookmark.page]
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

    pub(super) fn accepted(&self) -> Option<&Answer> {
        self.attempt.answer.as_ref().filter(|_| self.attempt.outcome == Outcome::Right)
    }

    pub(super) fn apply(&mut self, action: PageAction) {
        match action {
            PageAction::Give(answer) if self.asking().is_some_and(|form| form.admits(&answer)) => {
                self.give(answer)
            }
            PageAction::Give(_) => {}
            PageAction::Check => self.check(),
            PageAction::Hint => self.attempt.hints += 1,
            PageAction::Reveal => self.settle_with_key(Outcome::Revealed),
            PageAction::Again => self.begin(),
            PageAction::Attach(attached) => self.attached = attached,
            PageAction::Debug(action) if self.allows(&action) => self.debug(*action),
            PageAction::Debug(_) => {}
        }
    }

    fn give(&mut self, answer: Answer) {
        match answer {
            Answer::Scenario(text) => self.debug(Action::Edit(text.into())),
            Answer::Attached(attached) => self.attached = attached,
            _ => self.attempt.answer = Some(answer),
        }
    }

    fn begin(&mut self) {
        self.attempt = Attempt::default();
        self.attached = self.page().attached;
        let Stage { text, recording, next_commands, cursor, .. } = &*self.stage;
        let mut debugger = Debugger::new(text.clone().into());
        debugger.landing = Landing::SamePlace;
        debugger.next_commands = next_commands.as_slice().into();
        self.debugger = debugger.into();
        self.show(self.hidden(recording.clone(), *cursor), *cursor);
    }

    /// As much of a run as the learner may see now.
    fn hidden(&self, recording: Rc<Recording>, cursor: Step) -> Shared<Recording> {
        // Findings covers the whole run, so a page that shows it unhidden cannot be cut short.
        let shows_findings = !self.hides_verdicts() && self.page().panels.contains(&Panel::Findings);
        let last = match self.asking() {
            Some(_) if shows_findings => return recording.into(),
            None => return recording.into(),
            Some(Form::Edit | Form::Switch) => recording.last_step(),
            Some(_) => cursor,
        };
        Shared::new(recording.until(last, self.hides_verdicts()))
    }

    fn show(&mut self, recording: Shared<Recording>, cursor: Step) {
        let has = |subject: &Subject| match *subject {
            Subject::Item(hold) => recording.holds().ids().next_back().is_some_and(|last| hold <= last),
            Subject::Value(value) => recording.values().ids().next_back().is_some_and(|last| value <= last),
            Subject::Event(step) => step <= recording.last_step(),
        };
        let selection = Selection { subject: self.stage.subject.filter(has), ..Selection::default() };
        let debugger = Rc::make_mut(&mut self.debugger);
        debugger.cursor = cursor.min(recording.last_step());
        debugger.selection = selection;
        debugger.recording = recording;
        debugger.mistake = None;
        debugger.playing = false;
    }

    fn check(&mut self) {
        let Some((task, answer)) = self.stage.task.as_ref().zip(self.answer()) else { return };
        match task.mark(&answer) {
            Ok(()) => self.settle(Outcome::Right, answer),
            Err(reason) => {
                self.attempt.reason = Some(reason);
                self.attempt.wrongs += 1;
            }
        }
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
        if let Answer::Attached(attached) = answer {
            self.attached = attached;
        }
        self.attempt.answer = Some(answer);
    }

    fn allows(&self, action: &Action) -> bool {
        match action {
            Action::Edit(_) | Action::Append(_) => self.may_edit(),
            Action::SetSwitch(..) => self.may_switch(),
            _ => true,
        }
    }

    fn debug(&mut self, action: Action) {
        let before = self.debugger.document.text().clone();
        Rc::make_mut(&mut self.debugger).apply(action);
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
