//! A page, run: its recording, its cursor, and its question with the answer worked out.

use std::rc::Rc;

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step, WriteId};
use tickscope_engine::view::code::find_cell;
use tickscope_format::message::code;
use tickscope_format::{Error, limits, message};
use tickscope_systems::scenario::{Run, Scenario, edit};

use crate::generate;
use crate::lesson::{Lesson, Page, Script};
use crate::marking::Task;
use crate::moment::{Moment, stop_near};
use crate::question::Ask;
use crate::recorded::Used;
use crate::run::run;
use crate::solve::{Context, solve, solve_in};

#[derive(Clone)]
pub struct Stage {
    /// The program, or the scenario with the page's switches written in.
    pub text: String,
    pub recording: Rc<Recording>,
    pub next_commands: Vec<String>,
    pub cursor: Step,
    /// Where the cursor goes once the question is answered.
    pub then: Step,
    pub subject: Option<Subject>,
    /// What is followed in a program.
    pub write: Option<WriteId>,
    pub task: Option<Task>,
    /// Of its run, in events.
    cost: u64,
}

impl Lesson {
    /// Runs a page and works out its answer. `seed` makes a generated scenario.
    pub fn stage(&self, page: usize, seed: u64) -> Result<Stage, Error> {
        self.stage_of(&self.pages[page], seed)
    }

    fn stage_of(&self, page: &Page, seed: u64) -> Result<Stage, Error> {
        match self.used_on(page)? {
            Some(used) => Stage::of_program(page, &used),
            None => Stage::new(page, seed),
        }
    }

    /// Plays every page, and sees that each question accepts its own key.
    pub fn play(&self, seed: u64) -> Result<Vec<Stage>, Error> {
        self.play_pages(seed).collect()
    }

    /// As [`Self::play`], a page at a time.
    pub fn play_pages(&self, seed: u64) -> impl Iterator<Item = Result<Stage, Error>> {
        let mut cost = 0;
        self.pages.iter().map(move |page| {
            let stage = self.stage_of(page, seed)?.checked(page)?;
            cost += stage.cost;
            limits::LESSON_TOTAL.check(cost, page.line).map(|()| stage)
        })
    }
}

impl Stage {
    fn new(page: &Page, seed: u64) -> Result<Self, Error> {
        let (text, line) = scenario_of(page, seed)?;
        let Run { recording, next_commands, cost } =
            run(&text).map_err(|error| Error::on_line(line, error.message().clone()))?;
        let edits =
            page.question.as_ref().is_some_and(|asked| matches!(asked.ask, Ask::Fail(_) | Ask::Fix(_)));
        let cursor = find(&page.at, &recording)?.unwrap_or(if edits { recording.last_step() } else { 0 });
        let then = find(&page.then, &recording)?;
        let subject = find(&page.follow, &recording)?.and_then(|step| subject_at(&recording, step));
        let context = |question| Context {
            page,
            question,
            text: &text,
            recording: &recording,
            cursor,
            then,
            subject,
            cost,
        };
        let task = page.question.as_ref().map(|question| solve(&context(question))).transpose()?;
        let then = then.or(task.as_ref().and_then(|task| task.step)).unwrap_or(recording.last_step());
        Ok(Self {
            text,
            recording: Rc::new(recording),
            next_commands,
            cursor,
            then,
            subject,
            write: None,
            task,
            cost,
        })
    }

    fn of_program(page: &Page, used: &Used<'_>) -> Result<Self, Error> {
        let recording = used.recording()?;
        let text = used.source().to_string();
        let cost = recording.len() as u64;
        let cursor = find(&page.at, &recording)?.unwrap_or_else(|| stop_near(&recording, 0, false));
        let then = find(&page.then, &recording)?;
        let write = followed(page, &recording, cursor)?;
        let context = |question| Context {
            page,
            question,
            text: &text,
            recording: &recording,
            cursor,
            then,
            subject: None,
            cost,
        };
        let task = page.question.as_ref().map(|question| solve_in(&context(question), used)).transpose()?;
        let then = then.or(task.as_ref().and_then(|task| task.step)).unwrap_or(recording.last_step());
        let then = stop_near(&recording, then, false);
        let recording = Rc::new(recording);
        Ok(Self {
            text,
            recording,
            next_commands: Vec::new(),
            cursor,
            then,
            subject: None,
            write,
            task,
            cost,
        })
    }

    /// The line that a prediction is made at, and how often it has run before. A reader with no screen needs both.
    pub fn pause(&self) -> Option<(u32, usize)> {
        let execution = self.recording.execution();
        let is_within =
            execution.stops().first() < Some(&self.cursor) && self.cursor < self.recording.last_step();
        let place = self.recording.place(self.cursor).filter(|_| is_within)?;
        let runs = execution
            .line_steps()
            .filter(|&step| step < self.cursor && self.recording.place(step) == Some(place));
        Some((place.line, runs.count()))
    }

    fn checked(self, page: &Page) -> Result<Self, Error> {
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
        Some(Script::Program { .. }) | None => ("system arena".to_owned(), page.line),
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

fn find(moment: &Option<Moment>, recording: &Recording) -> Result<Option<Step>, Error> {
    moment.as_ref().map(|moment| moment.find(recording)).transpose()
}

fn followed(page: &Page, recording: &Recording, cursor: Step) -> Result<Option<WriteId>, Error> {
    let Some((path, moment)) = &page.followed else { return Ok(None) };
    let step = find(moment, recording)?.unwrap_or(cursor);
    let missing = || path.error(message!("lesson-no-variable", path = code(&path.text)));
    find_cell(recording, &path.text, step).ok_or_else(missing).map(Some)
}
