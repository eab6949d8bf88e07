//! A question with its answer worked out, and the marking of what a learner gives.

use tickscope_engine::recording::Step;
use tickscope_engine::view::code::loosely;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use crate::answer::{Answer, Choice, Form};
use crate::goal::Goal;
use crate::moment::is_named;
use crate::question::Question;
use crate::reason::Reason;
use crate::typed::{is_truth, number, same, without_unit};
use crate::written::{Text, Written};

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub prompt: Text,
    pub form: Form,
    /// An answer that is right. For some forms it is one of many.
    pub key: Answer,
    /// The learner has to look into the run, so none of it is hidden.
    pub shows_all: bool,
    pub(crate) also_right: Vec<Answer>,
    /// What is said of a wrong line that has no reason of its own.
    pub(crate) other_line: Message,
    /// The event that the question names.
    pub(crate) step: Option<Step>,
    /// Wrong answers that have a reason of their own, such as the value before it changed.
    pub(crate) near_misses: Vec<(String, Message)>,
    /// The names of the choices that the run gave, before `@choices` picked among them.
    pub(crate) computed: Vec<String>,
    pub(crate) goal: Option<Goal>,
    wrongs: Vec<(Option<String>, Written)>,
}

impl Task {
    pub(crate) fn new(prompt: Message, form: Form, key: Answer) -> Self {
        let prompt = Text::Said(prompt);
        let computed = match &form {
            Form::Pick(choices) | Form::Order(choices) => {
                choices.iter().map(|choice| choice.name.clone()).collect()
            }
            _ => Vec::new(),
        };
        Self {
            prompt,
            form,
            key,
            shows_all: false,
            also_right: Vec::new(),
            other_line: message!("wrong-line"),
            step: None,
            near_misses: Vec::new(),
            computed,
            goal: None,
            wrongs: Vec::new(),
        }
    }

    /// The first reason that a line is given stands.
    pub(crate) fn tell_of_line(&mut self, line: u32, reason: Message) {
        let name = line.to_string();
        if self.near_misses.iter().all(|(told, _)| *told != name) {
            self.near_misses.push((name, reason));
        }
    }

    /// Takes in what the author wrote: the prompt, the choices, and reasons.
    pub(crate) fn with_writing(mut self, question: &Question) -> Result<Self, Error> {
        if !question.prompt.is_empty() {
            self.prompt = Text::Written(question.prompt.clone());
        }
        if !question.choices.is_empty() && matches!(self.form, Form::Typed | Form::Pick(_)) {
            self.offer(question)?;
        }
        let right = self.name_of(&self.key);
        for (answer, text) in &question.wrongs {
            if let Some(answer) = answer.as_ref().filter(|answer| self.is_called(&right, &answer.text)) {
                return Err(answer.error(message!("lesson-wrong-is-right")));
            }
            self.wrongs.push((answer.as_ref().map(|answer| answer.text.clone()), text.clone()));
        }
        Ok(self)
    }

    fn offer(&mut self, question: &Question) -> Result<(), Error> {
        let right = self.name_of(&self.key);
        let choice = |name: &str| {
            let computed = match &self.form {
                Form::Pick(choices) => {
                    choices.iter().find(|choice| self.is_called(&choice.name, name)).cloned()
                }
                _ => self.judge_typed(name, &right).err().map(|why_not| Choice::code(name, why_not)),
            };
            computed.unwrap_or_else(|| Choice::code(name, message!("wrong-plain")))
        };
        let choices: Vec<_> = question.choices.iter().map(|word| choice(&word.text)).collect();
        let key = choices.iter().position(|choice| same(&choice.name, &right));
        let missing = || question.choices[0].error(message!("lesson-not-offered", answer = code(&right)));
        self.key = Answer::Pick(key.ok_or_else(missing)?);
        self.form = Form::Pick(choices);
        Ok(())
    }

    /// A program that the learner wrote has to be run, and is judged by its [`Repair`](crate::Repair).
    pub fn mark(&self, answer: &Answer) -> Result<(), Reason> {
        if let (Form::Repair(repair), Answer::Pick(index), true) =
            (&self.form, answer, self.form.admits(answer))
        {
            return repair.judge_edit(*index);
        }
        let answer = match (answer, &self.key) {
            (Answer::Typed(given), Answer::Typed(right)) if number(right).is_some() => {
                &Answer::Typed(without_unit(given).to_owned())
            }
            _ => answer,
        };
        let Err(found) = self.judge(answer) else { return Ok(()) };
        let given = self.name_of(answer);
        let written = |wanted: &dyn Fn(Option<&str>) -> bool| {
            self.wrongs.iter().find(|(answer, _)| wanted(answer.as_deref())).map(|(_, text)| text.clone())
        };
        Err(match (written(&|name| name.is_some_and(|name| self.is_called(&given, name))), found) {
            (Some(text), _) | (None, Text::Written(text)) => Reason { computed: None, written: Some(text) },
            (None, Text::Said(said)) => {
                Reason { computed: Some(said), written: written(&|name| name.is_none()) }
            }
        })
    }

    fn judge(&self, answer: &Answer) -> Result<(), Text> {
        let verdict = match (&self.form, answer, &self.key, &self.goal) {
            (_, Answer::Scenario(text), _, Some(goal)) => goal.judge(text),
            _ if *answer == self.key || self.also_right.contains(answer) => Ok(()),
            (_, Answer::Typed(given), Answer::Typed(right), _) => self.judge_typed(given, right),
            (Form::Pick(choices), Answer::Pick(index), ..) if *index < choices.len() => {
                return Err(choices[*index].why_not.clone());
            }
            (_, Answer::Line(line), Answer::Line(_), _) => Err(self.why_not_line(*line)),
            (Form::Order(stations), Answer::Order(given), Answer::Order(right), _) => {
                Err(disorder(stations, given, right))
            }
            (Form::Sink, Answer::Attached(true), ..) => Err(message!("wrong-still-attached")),
            (Form::Sink, Answer::Attached(false), ..) => Err(message!("wrong-still-detached")),
            _ => Err(message!("wrong-plain")),
        };
        verdict.map_err(Text::Said)
    }

    fn judge_typed(&self, given: &str, right: &str) -> Result<(), Message> {
        if same(given, right) {
            return Ok(());
        }
        if let Some((_, reason)) = self.near_misses.iter().find(|(miss, _)| same(given, miss)) {
            return Err(reason.clone());
        }
        Err(match (number(given), number(right)) {
            (None, Some(_)) => message!("wrong-not-a-number"),
            (Some(given), Some(right)) => {
                let id = if given < right { "wrong-too-low" } else { "wrong-too-high" };
                message!(id, given = given.to_string())
            }
            (_, None) if is_truth(right) && !is_truth(given) => message!("wrong-not-a-truth"),
            (_, None) => message!("wrong-value", given = code(given.trim())),
        })
    }

    fn why_not_line(&self, line: u32) -> Message {
        let known = self.near_misses.iter().find(|(miss, _)| *miss == line.to_string());
        known.map_or(&self.other_line, |(_, reason)| reason).clone()
    }

    /// The answer in the words that a lesson file and a printed key use for it.
    pub fn name_of(&self, answer: &Answer) -> String {
        let name = |choices: &[Choice], index: usize| choices.get(index).map(|choice| choice.name.clone());
        match (&self.form, answer) {
            (Form::Pick(choices), Answer::Pick(index)) => name(choices, *index).unwrap_or_default(),
            (Form::Order(stations), Answer::Order(order)) => {
                order.iter().filter_map(|&index| name(stations, index)).collect::<Vec<_>>().join(" → ")
            }
            (Form::Line { file }, Answer::Line(line)) => {
                file.logic().line(*line).map(|line| line.text().trim().to_owned()).unwrap_or_default()
            }
            (Form::ProgramLine(source) | Form::Breakpoint(source), Answer::Line(line)) => {
                let found = source.lines().zip(1..).find(|&(_, number)| number == *line);
                found.map(|(text, _)| text.trim().to_owned()).unwrap_or_default()
            }
            (Form::Repair(repair), Answer::Pick(index)) => {
                repair.edits.get(*index).map(|(edit, _)| edit.summary()).unwrap_or_default()
            }
            (_, Answer::Scenario(text)) => {
                self.goal.as_ref().map(|goal| goal.changes(text)).unwrap_or_default()
            }
            (_, Answer::Attached(attached)) => if *attached { "attached" } else { "detached" }.to_owned(),
            (_, Answer::Typed(text)) => text.clone(),
            _ => String::new(),
        }
    }

    /// Whether an author who wrote `written` meant the answer with this name.
    pub(crate) fn is_called(&self, name: &str, written: &str) -> bool {
        match self.form {
            Form::Line { .. } | Form::Edit => name.contains(written),
            Form::ProgramLine(_) | Form::Breakpoint(_) => loosely(name).contains(&loosely(written)),
            Form::Switch => name.split(' ').any(|change| change == written),
            _ => same(name, written) || is_named(name, written),
        }
    }
}

/// Names the first station that is out of place, but not its place.
fn disorder(stations: &[Choice], given: &[usize], right: &[usize]) -> Message {
    let good = given.iter().zip(right).take_while(|(given, right)| given == right).count();
    match given.get(good).and_then(|&index| stations.get(index)) {
        Some(station) => message!("wrong-order", count = good, station = code(&station.name)),
        None => message!("wrong-plain"),
    }
}
