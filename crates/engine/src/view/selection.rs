//! The one selection that links all panels.

use crate::analysis::align::carry_over;
use crate::analysis::flow::Subject;
use crate::analysis::why::Question;
use crate::recording::{HoldId, LifeId, Recording, RowId, Step, WriteId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// Marked wherever it appears.
    pub life: Option<LifeId>,
    /// What Value flow follows. With none, it follows the cursor.
    pub subject: Option<Subject>,
    /// What is being explained, and the cursor at which it was asked.
    pub question: Option<(Question, Step)>,
    /// What the Code view follows.
    pub write: Option<WriteId>,
}

impl Selection {
    /// What a click selects: asking about a thing also marks its life and follows its value.
    pub fn asking(recording: &Recording, question: Question, cursor: Step) -> Self {
        let of_event = |step| recording.about(step).hold.map_or(Subject::Event(step), Subject::Item);
        let (life, subject) = match &question {
            Question::Life(life) | Question::Holders(life) => {
                (Some(*life), Subject::of_life(recording, *life, cursor))
            }
            Question::Field(life, field) | Question::History(life, field) => {
                (Some(*life), recording.field_writes(*life, field, cursor).next_back().map(of_event))
            }
            Question::Item(hold) => (recording.holds()[*hold].life, Some(Subject::Item(*hold))),
            Question::Event(step) => (recording.about(*step).life, Subject::behind(recording, *step)),
            Question::Finding(index) => {
                let finding = recording.findings().all[*index];
                (
                    finding.life,
                    finding.hold.map(Subject::Item).or_else(|| Subject::behind(recording, finding.step)),
                )
            }
        };
        Self { life, subject, question: Some((question, cursor)), write: None }
    }

    pub fn following(recording: &Recording, subject: Subject) -> Self {
        let life = match subject {
            Subject::Item(hold) => recording.holds()[hold].life,
            Subject::Event(step) => recording.about(step).life,
            Subject::Value(_) => None,
        };
        Self { life, subject: Some(subject), ..Self::default() }
    }

    /// What a scenario opens with: the item that its first fault is about, or else its first item.
    pub fn opening(recording: &Recording) -> Self {
        Self { subject: super::motion::leading_item(recording).map(Subject::Item), ..Self::default() }
    }

    pub fn item(&self) -> Option<HoldId> {
        match self.subject {
            Some(Subject::Item(hold)) => Some(hold),
            _ => None,
        }
    }

    pub fn finding(&self) -> Option<usize> {
        match self.question {
            Some((Question::Finding(index), _)) => Some(index),
            _ => None,
        }
    }

    /// The same things in a new run of the scenario, as far as it has them.
    pub fn carried_over(&self, from: &Recording, to: &Recording) -> Self {
        let life = |life: &LifeId| to.lives().id(life.index());
        let hold = |hold: &HoldId| to.holds().id(hold.index());
        let subject = self.subject.and_then(|subject| match subject {
            Subject::Item(item) => hold(&item).map(Subject::Item),
            Subject::Event(step) => Some(Subject::Event(carry_over(from, to, step))),
            Subject::Value(_) => None,
        });
        let question = self.question.as_ref().and_then(|(question, asked)| {
            let question = match question {
                Question::Field(of, field) => Question::Field(life(of)?, field.clone()),
                Question::History(of, field) => Question::History(life(of)?, field.clone()),
                Question::Life(of) => Question::Life(life(of)?),
                Question::Holders(of) => Question::Holders(life(of)?),
                Question::Item(item) => Question::Item(hold(item)?),
                Question::Event(_) | Question::Finding(_) => return None,
            };
            Some((question, carry_over(from, to, *asked)))
        });
        Self { life: self.life.as_ref().and_then(life), subject, question, write: None }
    }
}
