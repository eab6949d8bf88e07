//! Finds what an author wrote in vain: names that match nothing, and directives that the question ignores.
//!
//! None of it changes an answer, so a lesson that has some still opens for a class.

use tickscope_format::message::code;
use tickscope_format::{Error, message};
use tickscope_systems::scenario::{Scenario, edit};

use crate::answer::{Answer, Choice, Form};
use crate::lesson::{Lesson, Page};
use crate::marking::Task;
use crate::question::{Ask, Question, SINK_STATES};
use crate::stage::Stage;
use crate::vocabulary;
use crate::words::Word;

impl Lesson {
    /// As [`Self::play`], and sees that all that the author wrote has an effect.
    pub fn check(&self, seed: u64) -> Result<Vec<Stage>, Error> {
        let stages = self.play(seed)?;
        self.pages.iter().zip(&stages).try_for_each(|(page, stage)| check_page(page, stage))?;
        Ok(stages)
    }
}

fn check_page(page: &Page, stage: &Stage) -> Result<(), Error> {
    if let Some(follow) = page.follow.as_ref().filter(|_| stage.subject.is_none()) {
        return Err(follow.place().error(message!("lesson-nothing-to-follow")));
    }
    let Some((question, task)) = page.question.as_ref().zip(stage.task.as_ref()) else { return Ok(()) };
    if let Some(directive) = ignored_directive(question, task) {
        return Err(question.place.error(message!("lesson-ignored", directive = code(directive))));
    }
    check_edits(task)?;
    question.choices.iter().try_for_each(|choice| check_choice(choice, question, task, &stage.text))?;
    let mut wrongs = question.wrongs.iter().filter_map(|(answer, _)| answer.as_ref());
    wrongs.try_for_each(|wrong| check_wrong(wrong, task, &stage.text))
}

fn ignored_directive(question: &Question, task: &Task) -> Option<&'static str> {
    let has_choices = matches!(task.form, Form::Pick(_) | Form::Order(_));
    [
        ("@choices", !question.choices.is_empty() && !has_choices),
        ("@option", !question.options.is_empty() && !matches!(question.ask, Ask::Choice)),
        ("@solution", question.solution.is_some() && !matches!(question.ask, Ask::Fail(_))),
    ]
    .into_iter()
    .find_map(|(directive, is_ignored)| is_ignored.then_some(directive))
}

/// A wrong choice need have no part in the run, but it must exist. Any value does.
fn check_choice(choice: &Word, question: &Question, task: &Task, scenario: &str) -> Result<(), Error> {
    let name = choice.text.as_str();
    let is_computed = task.computed.iter().any(|known| task.is_called(known, name));
    let exists = match &question.ask {
        Ask::Order => task.computed.iter().any(|station| station.contains(name)),
        _ if is_computed || task.computed.is_empty() => true,
        Ask::Owner(_) | Ask::Writer(_) | Ask::Printer(_) | Ask::Entry | Ask::Caller => {
            edit::system_of(scenario).is_some_and(|system| vocabulary::is_defined(system, name))
        }
        Ask::Origin => scenario.lines().any(|line| line.trim() == name),
        _ => false,
    };
    if exists { Ok(()) } else { Err(choice.unknown(task.computed.iter().map(String::as_str))) }
}

/// Sees that a learner can give the answer that `@wrong` names.
fn check_wrong(wrong: &Word, task: &Task, scenario: &str) -> Result<(), Error> {
    let is_meant = |name: &str| task.is_called(name, &wrong.text);
    let names = |choices: &[Choice]| choices.iter().map(|choice| choice.name.clone()).collect::<Vec<_>>();
    let can_be_given = match &task.form {
        Form::Typed | Form::Edit => true,
        Form::Pick(choices) if !names(choices).iter().any(|name| is_meant(name)) => {
            return Err(wrong.unknown(choices.iter().map(|choice| choice.name.as_str())));
        }
        Form::Pick(_) => true,
        Form::ProgramLine(source) | Form::Breakpoint(source) => source.lines().any(is_meant),
        Form::Repair(_) => false,
        Form::Sink => return wrong.among(SINK_STATES).map(drop),
        Form::Line { file } => file.logic().lines.iter().any(|line| is_meant(line.text().trim())),
        Form::Order(stations) => {
            let given: Vec<_> = wrong.text.split('→').map(str::trim).collect();
            given.len() == stations.len() && names(stations).iter().all(|name| given.contains(&name.as_str()))
        }
        Form::Switch => {
            let Some((switch, value)) = wrong.text.split_once('=') else {
                return Err(wrong.error(message!("lesson-missing-word", what = code("SWITCH=VALUE"))));
            };
            let mut settings = Scenario::parse(scenario)?.settings;
            settings.set(switch, value).map_err(|error| wrong.error(error.message().clone()))?;
            is_meant(&task.name_of(&Answer::Scenario(edit::set_switch(scenario, switch, value))))
        }
    };
    if can_be_given {
        Ok(())
    } else {
        Err(wrong.error(message!("lesson-no-answer", found = code(&wrong.text))))
    }
}

/// An edit that does not even reach the tests is a slip of the author's.
fn check_edits(task: &Task) -> Result<(), Error> {
    let Form::Repair(repair) = &task.form else { return Ok(()) };
    let has_slip = |error: &&str| {
        ["SyntaxError", "IndentationError", "error CS"].iter().any(|slip| error.contains(slip))
    };
    let mut errors = repair
        .edits
        .iter()
        .filter_map(|(edit, trial)| Some((edit, trial.error.as_deref().filter(has_slip)?)));
    errors.next().map_or(Ok(()), |(edit, error)| {
        Err(edit.name.error(message!("lesson-did-not-start", error = code(error))))
    })
}
