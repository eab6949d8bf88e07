//! The forms that a question takes, and the answers that fit them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use crate::code::Code;
use crate::repair::Repair;
use crate::written::Text;

/// How a question is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Typed,
    Pick(Vec<Choice>),
    /// By a line of this file.
    Line {
        file: &'static tickscope_systems::ProgramFile,
    },
    /// The stations, shuffled.
    Order(Vec<Choice>),
    Edit,
    Switch,
    Sink,
    /// By a line of this program.
    ProgramLine(Rc<str>),
    /// By a breakpoint on a line of this program.
    Breakpoint(Rc<str>),
    /// By one of its edits, or in Python, by a whole program.
    Repair(Rc<Repair>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// What `@choices` and `@wrong` call it.
    pub name: String,
    pub label: Text,
    pub(crate) why_not: Text,
}

/// It is stored with a learner's progress, so its names may not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Typed(String),
    Pick(usize),
    Line(u32),
    /// Indexes of the stations, first to last.
    Order(Vec<usize>),
    Scenario(String),
    Attached(bool),
    Program(String),
}

impl Form {
    /// Whether the question's controls could have given this answer. One that was stored may be to an
    /// earlier edition of the question.
    pub fn admits(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (Self::Pick(choices), Answer::Pick(index)) => *index < choices.len(),
            (Self::Order(stations), Answer::Order(order)) => order.iter().all(|&at| at < stations.len()),
            (Self::Repair(repair), Answer::Pick(index)) => *index < repair.edits.len(),
            (Self::Repair(repair), Answer::Program(_)) => repair.code == Code::Python,
            (Self::Typed, Answer::Typed(_))
            | (Self::Line { .. } | Self::ProgramLine(_) | Self::Breakpoint(_), Answer::Line(_))
            | (Self::Edit | Self::Switch, Answer::Scenario(_))
            | (Self::Sink, Answer::Attached(_)) => true,
            _ => false,
        }
    }
}

impl Choice {
    pub(crate) fn code(name: &str, why_not: Message) -> Self {
        Self::said(name, message!("choice-plain", text = code(name)), why_not)
    }

    pub(crate) fn said(name: &str, label: Message, why_not: Message) -> Self {
        Self { name: name.to_owned(), label: Text::Said(label), why_not: Text::Said(why_not) }
    }
}
