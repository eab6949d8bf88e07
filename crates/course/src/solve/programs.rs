//! Questions about a recorded program.

use std::rc::Rc;

use tickscope_engine::recording::Step;
use tickscope_engine::view::code::{
    LineMotion, call_start, find_cell, loosely, moved, result_at, value_at, writers,
};
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use super::context::Context;
use super::picks;
use crate::answer::{Answer, Form};
use crate::marking::Task;
use crate::moment::{Kind, Moment};
use crate::question::Ask;
use crate::repair::Repair;
use crate::words::Word;

/// `repair` is asked for only by a question that needs the runs of the tests.
pub(super) fn solve(
    context: &Context<'_>,
    repair: &dyn Fn() -> Result<Repair, Error>,
) -> Result<Task, Error> {
    match &context.question.ask {
        Ask::Value(path) => value(context, path),
        Ask::Count(kind, name) => count(context, *kind, name),
        Ask::Result(function) => result(context, function),
        Ask::Line => next_line(context),
        Ask::Writer(path) => writer(context, path),
        Ask::Stop(cause) => stop(context, cause),
        Ask::Guilty(lines) => guilty(context, lines),
        Ask::Fix(_) => fix(context, repair()?),
        Ask::Choice => Ok(picks::written(context)),
        _ => Err(context.error(message!("lesson-not-for-programs"))),
    }
}

fn typed(prompt: Message, right: &str) -> Task {
    Task::new(prompt, Form::Typed, Answer::Typed(right.trim_matches(['\'', '"']).to_owned()))
}

fn when(context: &Context<'_>) -> Message {
    match context.then.filter(|&step| step < context.recording.last_step()) {
        Some(step) => message!("when-line", line = i64::from(line_at(context, step))),
        None => message!("when-end"),
    }
}

fn no_cell(path: &Word) -> Error {
    path.error(message!("lesson-no-variable", path = code(&path.text)))
}

fn value(context: &Context<'_>, path: &Word) -> Result<Task, Error> {
    let at = |step| value_at(context.recording, &path.text, step);
    let right = at(context.then()).ok_or_else(|| no_cell(path))?;
    let mut task = typed(message!("ask-value", what = code(&path.text), when = when(context)), &right);
    task.near_misses.extend(at(context.cursor).map(|now| (now, message!("wrong-unchanged"))));
    Ok(task)
}

fn count(context: &Context<'_>, kind: Kind, name: &Word) -> Result<Task, Error> {
    let steps = kind.steps(context.recording, &name.text, 0).take_while(|&step| step <= context.then());
    let right = steps.count();
    if right == 0
        && !loosely(context.text).contains(&loosely(name.text.rsplit('.').next().unwrap_or_default()))
    {
        return Err(name.error(message!("lesson-not-in-program", found = code(&name.text))));
    }
    let id = if kind == Kind::Call { "ask-calls" } else { "ask-prints" };
    Ok(typed(message!(id, what = code(&name.text), when = when(context)), &right.to_string()))
}

fn result(context: &Context<'_>, function: &Word) -> Result<Task, Error> {
    let returns = Kind::Return.steps(context.recording, &function.text, context.cursor + 1);
    let mut results = returns.filter_map(|step| Some((step, result_at(context.recording, step)?)));
    let (step, right) = results.next().ok_or_else(|| function.error(message!("lesson-not-ahead")))?;
    let mut task = typed(message!("ask-result", function = code(&function.text)), &right);
    task.near_misses.extend(results.map(|(_, other)| (other, message!("wrong-other-call"))));
    task.step = Some(step);
    Ok(task)
}

fn line_at(context: &Context<'_>, step: Step) -> u32 {
    context.recording.place(step).map_or(0, |place| place.line)
}

/// Each line that runs, with its step.
fn lines<'a>(context: &'a Context<'_>) -> impl Iterator<Item = (Step, u32)> + 'a {
    context.recording.execution().line_steps().map(|step| (step, line_at(context, step)))
}

/// `otherwise` is said of a line for which nothing else is told.
fn line_task(context: &Context<'_>, prompt: Message, step: Step, otherwise: Message) -> Task {
    let form = Form::ProgramLine(Rc::from(context.text));
    let mut task = Task::new(prompt, form, Answer::Line(line_at(context, step)));
    task.step = Some(step);
    task.other_line = otherwise;
    task
}

fn next_line(context: &Context<'_>) -> Result<Task, Error> {
    let now = line_at(context, context.cursor);
    let ahead = || lines(context).filter(|&(step, _)| step > context.cursor);
    let next = context.then.or_else(|| ahead().find(|&(_, line)| line != now).map(|(step, _)| step));
    let next = next.ok_or_else(|| context.error(message!("lesson-not-ahead")))?;
    let mut task =
        line_task(context, message!("ask-next-line", line = i64::from(now)), next, message!("wrong-line"));
    task.tell_of_line(now, message!("wrong-line-marked"));
    ahead()
        .filter(|&(step, _)| step > next)
        .for_each(|(_, line)| task.tell_of_line(line, message!("wrong-line-later")));
    let behind = lines(context).filter(|&(step, _)| step < context.cursor);
    behind.for_each(|(_, line)| task.tell_of_line(line, message!("wrong-line-before")));
    Ok(task)
}

fn writer(context: &Context<'_>, path: &Word) -> Result<Task, Error> {
    let write = find_cell(context.recording, &path.text, context.cursor).ok_or_else(|| no_cell(path))?;
    let mut steps = writers(context.recording, write);
    let last = steps.next().ok_or_else(|| no_cell(path))?;
    let what = || code(&path.text);
    let prompt = message!("ask-last-writer", what = what());
    let mut task = line_task(context, prompt, last, message!("wrong-never-writes", what = what()));
    steps.for_each(|step| {
        task.tell_of_line(line_at(context, step), message!("wrong-wrote-earlier", what = what()))
    });
    task.shows_all = true;
    Ok(task)
}

/// A breakpoint is right if its first stop is at the cause, or leads up to it within the same call.
fn stop(context: &Context<'_>, cause: &Moment) -> Result<Task, Error> {
    let cause_step = cause.find(context.recording)?;
    let began = call_start(context.recording, cause_step);
    let leads_up = |step| {
        step == cause_step
            || (step < cause_step && began.is_some() && call_start(context.recording, step) == began)
    };
    let mut first_stops: Vec<(Step, u32)> = Vec::new();
    for (step, line) in lines(context).filter(|&(step, _)| step > context.cursor) {
        first_stops.extend(first_stops.iter().all(|known| known.1 != line).then_some((step, line)));
    }
    let (right, wrong): (Vec<_>, Vec<_>) = first_stops.into_iter().partition(|&(step, _)| leads_up(step));
    let &(nearest, _) = right.last().ok_or_else(|| cause.place().error(message!("lesson-no-stop")))?;
    let mut task = line_task(context, message!("ask-stop"), nearest, message!("wrong-never-stops"));
    task.form = Form::Breakpoint(Rc::from(context.text));
    task.also_right = right.into_iter().map(|(_, line)| Answer::Line(line)).collect();
    for (step, line) in wrong {
        let id = match step < cause_step {
            true if moved(context.recording, step, LineMotion::Over, true) > cause_step => {
                "wrong-stops-outside"
            }
            true => "wrong-stops-early",
            false => "wrong-stops-late",
        };
        task.tell_of_line(line, message!(id));
    }
    task.shows_all = true;
    Ok(task)
}

fn guilty(context: &Context<'_>, texts: &[Word]) -> Result<Task, Error> {
    let numbers = texts.iter().map(|text| only_line(context.text, text)).collect::<Result<Vec<_>, _>>()?;
    let first = *numbers
        .first()
        .ok_or_else(|| context.error(message!("lesson-missing-word", what = code("\"TEXT\""))))?;
    let run = lines(context).find(|&(_, line)| line == first);
    let (step, _) = run.ok_or_else(|| texts[0].error(message!("lesson-no-moment", count = 0usize)))?;
    let mut task = line_task(context, message!("ask-guilty"), step, message!("wrong-never-runs"));
    task.also_right = numbers.into_iter().map(Answer::Line).collect();
    lines(context).for_each(|(_, line)| task.tell_of_line(line, message!("wrong-innocent")));
    task.shows_all = true;
    Ok(task)
}

fn only_line(source: &str, text: &Word) -> Result<u32, Error> {
    let wanted = loosely(&text.text);
    let found: Vec<_> = source.lines().zip(1..).filter(|(line, _)| loosely(line).contains(&wanted)).collect();
    match found[..] {
        [(_, number)] => Ok(number),
        _ => Err(text.error(message!("lesson-lines-with", count = found.len()))),
    }
}

fn fix(context: &Context<'_>, repair: Repair) -> Result<Task, Error> {
    let key = repair.key().ok_or_else(|| {
        repair.broken_test().unwrap_or_else(|| context.error(message!("lesson-no-edit-passes")))
    })?;
    let mut task = Task::new(message!("ask-repair"), Form::Repair(repair.into()), Answer::Pick(key));
    task.step = Some(context.cursor);
    task.shows_all = true;
    Ok(task)
}
