//! Questions whose answer is a value.

use tickscope_engine::recording::{Recording, Step, up_to};
use tickscope_format::event::Event;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};
use tickscope_systems::scenario::{Scenario, edit};

use super::context::Context;
use crate::answer::{Answer, Choice, Form};
use crate::marking::Task;
use crate::moment::{Kind, end_of_line};
use crate::run::{is_sound, run};
use crate::words::Word;
use crate::{sink, vocabulary};

fn typed(prompt: Message, right: impl ToString) -> Task {
    Task::new(prompt, Form::Typed, Answer::Typed(right.to_string()))
}

/// With the mistake of giving the value that it has now.
fn changing(prompt: Message, now: Option<impl ToString>, right: impl ToString) -> Task {
    let mut task = typed(prompt, right);
    task.near_misses.extend(now.map(|now| (now.to_string(), message!("wrong-unchanged"))));
    task
}

/// "at the end", or "after `tick 2`".
fn when(context: &Context<'_>) -> Message {
    let recording = context.recording;
    let then = context.then();
    match up_to(&recording.script().starts, then).last().map(|&start| recording.event(start)) {
        Some(Event::Command { text, .. })
            if then < recording.last_step() && end_of_line(recording, then) == then =>
        {
            message!("when-after", line = code(text))
        }
        _ if then == recording.last_step() => message!("when-end"),
        _ => message!("when-tick", tick = recording.tick_at(then)),
    }
}

pub(super) fn value(context: &Context<'_>, path: &Word) -> Result<Task, Error> {
    let Context { recording, text, cursor, .. } = *context;
    if end_of_line(recording, context.then()) != context.then() {
        return Err(context.error(message!("lesson-mid-line")));
    }
    let read = |text: &str, step| probe(context, text, &path.text, step);
    let right = read(text, context.then()).map_err(|cause| path.error(cause))?;
    let prompt = message!("ask-value", what = code(&path.text), when = when(context));
    if right == "true" || right == "false" {
        let choices =
            ["true", "false"].map(|flag| Choice::code(flag, message!("wrong-value", given = code(flag))));
        return Ok(Task::new(prompt, Form::Pick(choices.into()), Answer::Pick((right == "false").into())));
    }
    let now = read(text, cursor).ok().filter(|_| end_of_line(recording, cursor) == cursor);
    let mut task = changing(prompt, now, right);
    let settings = Scenario::parse(text).map_err(|error| context.blame(error))?.settings;
    // A learner who expects the other side of the lesson's switch is told so first.
    if let Some((switch, other, _)) = edit::flip(text, &settings)
        && let Ok(value) = read(&edit::set_switch(text, switch.name, other), context.then())
    {
        let said = message!("wrong-other-switch", switch = code(switch.name), value = code(other));
        task.near_misses.insert(0, (value, said));
    }
    Ok(task)
}

/// What `path` is once the line that runs at `step` has finished. `text` is the page's scenario, with any
/// switches. It is run with one more `expect`, whose recorded value is the answer.
fn probe(context: &Context<'_>, text: &str, path: &str, step: Step) -> Result<String, Message> {
    let recording = context.recording;
    let lines: Vec<_> = text.lines().collect();
    let added = lines.len() - context.text.lines().count();
    let (after, round) = match up_to(&recording.script().starts, step).last() {
        Some(&start) if step < recording.last_step() => {
            let line = recording.input_line(start);
            let round = recording.script().runs_of(line).map_or(1, |runs| up_to(&runs.starts, start).len());
            (line as usize + added, round)
        }
        Some(_) => (lines.len(), 1),
        None => return Err(message!("lesson-mid-line")),
    };
    let (head, tail) = lines.split_at(after.min(lines.len()));
    let probing = format!("{}\nexpect {path} = {path}\n{}", head.join("\n"), tail.join("\n"));
    let probed = if context.page.attached {
        run(&probing).map(|run| run.recording)
    } else {
        sink::trial(&probing, false).map(|trial| trial.script)
    };
    let probed = probed.map_err(|error| error.message().clone())?;
    let step = probed.script().runs_of(after as u32 + 1).and_then(|runs| runs.starts.get(round - 1));
    match step.map(|&step| probed.event(step)) {
        // A text path may be compared with its own name as a text, and so fail.
        Some(Event::Expect { ok, actual, .. }) if ok || !path.contains('.') => Ok(actual.to_owned()),
        Some(Event::Expect { actual, .. }) => Err(message!("lesson-no-value", cause = actual)),
        _ => Err(message!("lesson-mid-line")),
    }
}

pub(super) fn state(context: &Context<'_>, path: &Word) -> Result<Task, Error> {
    let at = |step| context.recording.state(&path.text, step);
    let right = at(context.then()).ok_or_else(|| path.error(message!("lesson-not-recorded")))?;
    Ok(changing(
        message!("ask-value", what = code(&path.text), when = when(context)),
        at(context.cursor),
        right,
    ))
}

/// How many calls or log lines fit `name`. The answer may be 0, but not because the name is misspelt.
pub(super) fn count(context: &Context<'_>, kind: Kind, name: &Word) -> Result<Task, Error> {
    let recording = context.recording;
    let steps: Vec<_> = kind.steps(recording, &name.text, 0).collect();
    if steps.is_empty() && !vocabulary::can_happen(kind, &name.text, context.text, context.most_tries()) {
        let id = if kind == Kind::Call { "lesson-no-function" } else { "lesson-no-log" };
        return Err(name.error(kind.with_hint(
            message!(id, found = code(&name.text)),
            &name.text,
            recording,
        )));
    }
    let by = |last| up_to(&steps, last).len();
    let id = if kind == Kind::Call { "ask-calls" } else { "ask-logs" };
    let prompt = message!(id, what = code(&name.text), when = when(context));
    Ok(changing(prompt, Some(by(context.cursor)), by(context.then())))
}

pub(super) fn findings(context: &Context<'_>) -> Task {
    let by = |last| context.recording.findings().all.partition_point(|finding| finding.step <= last);
    changing(message!("ask-findings", when = when(context)), Some(by(context.cursor)), by(context.then()))
}

pub(super) fn entries(context: &Context<'_>, container: &Word) -> Result<Task, Error> {
    let recording = context.recording;
    let known = || recording.containers().ids().map(|id| recording.containers()[id].name.as_str());
    recording.find_container(&container.text).ok_or_else(|| container.unknown(known()))?;
    let at = |step| recording.entry_count(&container.text, step);
    let prompt = message!("ask-entries", what = code(&container.text), when = when(context));
    Ok(changing(prompt, Some(at(context.cursor)), at(context.then())))
}

pub(super) fn result(context: &Context<'_>, function: &Word) -> Result<Task, Error> {
    let recording = context.recording;
    let step = Kind::Return.steps(recording, &function.text, context.cursor + 1).next();
    let result = step.and_then(|step| returned(recording, step));
    let result = result.ok_or_else(|| function.error(message!("lesson-not-ahead")))?;
    let mut task = typed(message!("ask-result", function = code(&function.text)), result);
    let others =
        Kind::Return.steps(recording, &function.text, 0).filter_map(|step| returned(recording, step));
    task.near_misses.extend(others.take(8).map(|other| (other, message!("wrong-other-call"))));
    task.step = step;
    Ok(task)
}

fn returned(recording: &Recording, step: Step) -> Option<String> {
    recording.event(step).values().first().map(|value| value.text.to_owned())
}

pub(super) fn least(context: &Context<'_>, switch: &Word) -> Result<Task, Error> {
    let system = Scenario::parse(context.text).map_err(|error| context.blame(error))?.settings.system;
    let numeric = system.switches.iter().filter(|known| known.range.is_some());
    switch.among(&numeric.map(|known| (known.name, ())).collect::<Vec<_>>())?;
    let works = |number: &u64| {
        let text = edit::set_switch(context.text, &switch.text, &number.to_string());
        run(&text).is_ok_and(|run| is_sound(&run.recording))
    };
    let least = (0..=context.most_tries() as u64)
        .find(works)
        .ok_or_else(|| switch.error(message!("lesson-no-fix")))?;
    Ok(typed(message!("ask-least", switch = code(&switch.text)), least))
}

pub(super) fn heard(context: &Context<'_>) -> Result<Task, Error> {
    let heard = |attached| {
        sink::trial(context.text, attached)
            .map(|trial| trial.lines.len())
            .map_err(|error| context.blame(error))
    };
    let mut task = typed(message!("ask-heard"), heard(context.page.attached)?);
    let other = heard(!context.page.attached)?;
    task.near_misses.push((other.to_string(), message!("wrong-other-sink")));
    Ok(task)
}
