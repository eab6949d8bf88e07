//! A page, run: its recording, its cursor, and its question with the answer worked out.

use std::rc::Rc;

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_format::message::Message;
use tickscope_format::{Error, limits, message};
use tickscope_systems::scenario::{Run, Runner, Scenario, edit};

use crate::marking::Task;
use crate::question::{Ask, Question};
use crate::{Page, Script, generate, picks, tasks, values};

#[derive(Clone)]
pub struct Stage {
    /// The scenario, with the page's switches written in.
    pub text: String,
    pub recording: Rc<Recording>,
    pub next_commands: Vec<String>,
    pub cursor: Step,
    /// Where the cursor goes once the question is answered.
    pub then: Step,
    pub subject: Option<Subject>,
    pub task: Option<Task>,
    /// Of its run, in events.
    pub(crate) cost: u64,
}

/// What working out an answer starts from.
pub(crate) struct Setting<'a> {
    pub page: &'a Page,
    pub question: &'a Question,
    pub text: &'a str,
    pub recording: &'a Recording,
    pub cursor: Step,
    /// The page's `@then`.
    pub then: Option<Step>,
    pub subject: Option<Subject>,
    cost: u64,
}

/// Runs a scenario at once, within the limit that keeps a lesson quick.
pub fn run(text: &str) -> Result<Run, Error> {
    finish(Runner::new(Scenario::parse(text)?))
}

pub(crate) fn finish(mut runner: Runner) -> Result<Run, Error> {
    limits::LESSON_EVENTS.check(runner.events_to_come(), 0)?;
    let ended = runner.advance(limits::LESSON_EVENTS.most as u32)?;
    limits::LESSON_EVENTS.check(runner.events() as u64, 0)?;
    if ended { Ok(runner.finish()) } else { Err(limits::LESSON_EVENTS.error(0)) }
}

/// No error finding, no failed expectation and no unexpected refusal.
pub(crate) fn is_sound(recording: &Recording) -> bool {
    recording.script().failures.is_empty()
        && !recording.findings().all.iter().any(|fault| fault.kind.is_error())
}

impl Stage {
    pub(crate) fn new(page: &Page, seed: u64) -> Result<Self, Error> {
        let (text, line) = scenario_of(page, seed)?;
        let Run { recording, next_commands, cost } =
            run(&text).map_err(|error| Error::on_line(line, error.message().clone()))?;
        let [at, then, follow] = [&page.at, &page.then, &page.follow]
            .map(|moment| moment.as_ref().map(|moment| moment.find(&recording)).transpose());
        let edits =
            page.question.as_ref().is_some_and(|asked| matches!(asked.ask, Ask::Fail(_) | Ask::Fix(_)));
        let (cursor, then) = (at?.unwrap_or(if edits { recording.last_step() } else { 0 }), then?);
        let subject = follow?.and_then(|step| subject_at(&recording, step));
        let setting = |question| Setting {
            page,
            question,
            text: &text,
            recording: &recording,
            cursor,
            then,
            subject,
            cost,
        };
        let task = page.question.as_ref().map(|question| setting(question).solve()).transpose()?;
        let then = then.or(task.as_ref().and_then(|task| task.step)).unwrap_or(recording.last_step());
        Ok(Self { text, recording: Rc::new(recording), next_commands, cursor, then, subject, task, cost })
    }

    pub(crate) fn checked(self, page: &Page) -> Result<Self, Error> {
        let Some((task, question)) = self.task.as_ref().zip(page.question.as_ref()) else { return Ok(self) };
        if let Err(reason) = task.mark(&task.key) {
            let cause = reason.computed.unwrap_or_else(|| message!("wrong-plain"));
            return Err(question.place.error(message!("lesson-key-refused", cause = cause)));
        }
        Ok(self)
    }
}

/// The page's scenario, and the line of the file at which it begins.
fn scenario_of(page: &Page, seed: u64) -> Result<(String, u32), Error> {
    let (mut text, line) = match &page.script {
        Some(Script::Written { text, after }) => (text.to_string(), *after),
        Some(Script::Generated) => (generate::case(seed), page.line),
        None => ("system arena".to_owned(), page.line),
    };
    let mut settings = Scenario::parse(&text).map(|scenario| scenario.settings);
    // Only the last value of each switch is written in, since each writing goes through the whole text.
    let mut last: Vec<(String, &str)> = Vec::new();
    for (switch, value) in &page.sets {
        let set = settings
            .as_mut()
            .map_err(|error| error.clone())
            .and_then(|own| own.set(&switch.text, &value.text));
        set.map_err(|error| switch.through(value).error(error.message().clone()))?;
        let name = switch.text.to_lowercase();
        last.retain(|(other, _)| *other != name);
        last.push((name, &value.text));
    }
    for (switch, value) in last {
        text = edit::set_switch(&text, &switch, value);
    }
    Ok((text, line))
}

fn subject_at(recording: &Recording, step: Step) -> Option<Subject> {
    let value = || recording.event(step).values().iter().find_map(|value| recording.find_value(value));
    let item = recording.about(step).hold.map(Subject::Item);
    item.or_else(|| value().map(Subject::Value)).or_else(|| Subject::behind(recording, step))
}

impl Setting<'_> {
    fn solve(&self) -> Result<Task, Error> {
        let task = match &self.question.ask {
            Ask::Value(path) => values::value(self, path),
            Ask::State(path) => values::state(self, path),
            Ask::Count(kind, text) => Ok(values::count(self, *kind, text)),
            Ask::Entries(container) => values::entries(self, container),
            Ask::Result(function) => values::result(self, function),
            Ask::Least(switch) => values::least(self, switch),
            Ask::Heard => values::heard(self),
            Ask::Branch(test) => picks::branch(self, test),
            Ask::Owner(path) => picks::changer(self, path, true),
            Ask::Writer(path) => picks::changer(self, path, false),
            Ask::Printer(text) => picks::printer(self, text),
            Ask::Entry => picks::under_way(self, true),
            Ask::Caller => picks::under_way(self, false),
            Ask::Finding => Ok(picks::finding(self)),
            Ask::Reached => picks::life(self, true),
            Ask::Meant => picks::life(self, false),
            Ask::Origin => picks::origin(self),
            Ask::Choice => Ok(picks::idea(self)),
            Ask::Line => tasks::line(self),
            Ask::Order => tasks::order(self),
            Ask::Fail(kind) => tasks::fail(self, *kind),
            Ask::Fix(switches) => tasks::fix(self, switches),
            Ask::Sink(attached) => Ok(tasks::sink(*attached)),
        };
        task?.with_writing(self.question)
    }

    /// The step that the question is about.
    pub fn then(&self) -> Step {
        self.then.unwrap_or(self.recording.last_step())
    }

    /// How many values of a switch to run with: fewer for a long run, so that a page opens quickly.
    pub fn most_tries(&self) -> usize {
        const MOST_EVENTS: u64 = 1_000_000;
        (MOST_EVENTS / self.cost.max(1)).min(200) as usize
    }

    pub fn error(&self, message: Message) -> Error {
        self.question.place.error(message)
    }

    /// Gives a mistake in a run that was made for the question the question's place.
    pub fn blame(&self, error: Error) -> Error {
        self.error(error.message().clone())
    }
}
