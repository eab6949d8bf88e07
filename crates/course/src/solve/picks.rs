//! Questions that are answered by picking one of several things from the run.

use std::collections::BTreeSet;

use tickscope_engine::recording::{Finding, FindingKind, Recording, Step, up_to};
use tickscope_format::event::Event;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use super::context::Context;
use crate::answer::{Answer, Choice, Form};
use crate::marking::Task;
use crate::moment::Kind;
use crate::words::Word;
use crate::written::Text;

const MOST_CHOICES: usize = 6;

/// Offers `right` among the first few of `others`, sorted by name so that its place tells nothing.
/// All are kept when the author is going to choose among them.
fn pick(
    context: &Context<'_>,
    prompt: Message,
    step: Option<Step>,
    right: &str,
    others: impl IntoIterator<Item = impl AsRef<str>>,
    choice: impl Fn(&str) -> Choice,
) -> Task {
    let mut names = BTreeSet::from_iter([right.to_owned()]);
    for other in others {
        if names.len() < MOST_CHOICES || !context.question.choices.is_empty() {
            names.insert(other.as_ref().to_owned());
        }
    }
    let key = names.iter().take_while(|name| *name != right).count();
    let choices = names.iter().map(|name| choice(name)).collect();
    let mut task = Task::new(prompt, Form::Pick(choices), Answer::Pick(key));
    task.step = step;
    task
}

fn function_at(recording: &Recording, step: Step) -> Option<&str> {
    recording.about(step).frame.map(|frame| recording.function(frame))
}

/// The functions of the run, those that ran nearest to `step` first: they are the likeliest mistakes.
fn functions_near(recording: &Recording, step: Step) -> Vec<&str> {
    let mut frames: Vec<_> = recording.frames().ids().collect();
    frames.sort_by_key(|&frame| recording.frames()[frame].call.abs_diff(step));
    let stack = recording.stack(step);
    stack.chain(frames).map(|frame| recording.function(frame)).collect()
}

pub(super) fn branch(context: &Context<'_>, test: &Word) -> Result<Task, Error> {
    let step = Kind::Branch.steps(context.recording, &test.text, context.cursor + 1).next();
    let Some(Event::Branch(fork)) = step.map(|step| context.recording.event(step)) else {
        return Err(test.error(message!("lesson-not-ahead")));
    };
    let quoted = |text: &str| context.recording.quote(text).code();
    let choice = |arm: &str| {
        Choice::said(
            arm,
            message!("choice-plain", text = quoted(arm)),
            message!("wrong-arm", test = quoted(fork.test)),
        )
    };
    Ok(pick(
        context,
        message!("ask-branch", test = quoted(fork.test)),
        step,
        fork.taken,
        &fork.not_taken,
        choice,
    ))
}

/// Who changes the state: the function, or with `by_type`, the type that it is a method of.
pub(super) fn changer(context: &Context<'_>, path: &Word, by_type: bool) -> Result<Task, Error> {
    let recording = context.recording;
    let name = |function| if by_type { type_of(function) } else { function };
    let who = |step| function_at(recording, step).map(name);
    let writes = |from| Kind::Write.steps(recording, &path.text, from).filter(|&step| who(step).is_some());
    let step = writes(context.cursor).next().or_else(|| writes(0).last());
    let unrecorded = || path.error(message!("lesson-not-recorded"));
    let step = step.ok_or_else(unrecorded)?;
    let right = who(step).ok_or_else(unrecorded)?;
    let writers = BTreeSet::from_iter(writes(0).filter_map(who));
    let readers = BTreeSet::from_iter(Kind::Read.steps(recording, &path.text, 0).filter_map(who));
    let choice = |candidate: &str| {
        let id = match recording.stack(step).any(|frame| name(recording.function(frame)) == candidate) {
            _ if writers.contains(candidate) => "wrong-changes-elsewhere",
            true => "wrong-only-asks",
            false if readers.contains(candidate) => "wrong-only-reads",
            false => "wrong-never-touches",
        };
        Choice::code(candidate, message!(id, who = code(candidate), what = code(&path.text)))
    };
    // A second writer would be a second right answer.
    let others =
        functions_near(recording, step).into_iter().map(name).filter(|other| !writers.contains(other));
    let prompt = message!(if by_type { "ask-owner" } else { "ask-writer" }, what = code(&path.text));
    Ok(pick(context, prompt, Some(step), right, others, choice))
}

fn type_of(function: &str) -> &str {
    function.rsplit_once("::").map_or(function, |(owner, _)| owner)
}

pub(super) fn printer(context: &Context<'_>, text: &Word) -> Result<Task, Error> {
    let recording = context.recording;
    let printed: Vec<_> = Kind::Log.steps(recording, &text.text, 0).collect();
    let named = context.then.filter(|then| printed.contains(then));
    let step = named.or(up_to(&printed, context.cursor).last().or(printed.first()).copied());
    let found = step.and_then(|step| Some((step, function_at(recording, step)?, recording.log_text(step)?)));
    let (step, right, line) = found.ok_or_else(|| text.error(message!("lesson-not-recorded")))?;
    let printers =
        BTreeSet::from_iter(recording.logs().iter().filter_map(|&log| function_at(recording, log)));
    let choice = |candidate: &str| {
        let id = match recording.stack(step).any(|frame| recording.function(frame) == candidate) {
            true => "wrong-under-way",
            false if printers.contains(candidate) => "wrong-prints-others",
            false => "wrong-prints-nothing",
        };
        Choice::code(candidate, message!(id, who = code(candidate)))
    };
    let prompt = message!("ask-printer", line = code(line));
    Ok(pick(context, prompt, Some(step), right, functions_near(recording, step), choice))
}

/// The outermost function at `@then`, or else the one that called the innermost.
pub(super) fn under_way(context: &Context<'_>, outermost: bool) -> Result<Task, Error> {
    let recording = context.recording;
    let step = context.then.unwrap_or(context.cursor);
    let stack: Vec<_> = recording.stack(step).map(|frame| recording.function(frame)).collect();
    let right = if outermost { stack.last() } else { stack.get(1) };
    let right = right.ok_or_else(|| context.error(message!("lesson-no-call")))?;
    let choice = |candidate: &str| {
        let id = match stack.iter().position(|function| *function == candidate) {
            None => "wrong-not-running",
            Some(_) if outermost => "wrong-is-called",
            Some(0) => "wrong-is-callee",
            Some(_) => "wrong-further-out",
        };
        Choice::code(candidate, message!(id, who = code(candidate)))
    };
    let prompt = message!(if outermost { "ask-entry" } else { "ask-caller" }, function = code(stack[0]));
    Ok(pick(context, prompt, Some(step), right, functions_near(recording, step), choice))
}

pub(super) fn finding(context: &Context<'_>) -> Task {
    const NONE: &str = "none";
    // The commonest kinds come first, so that the wrong choices are worth a thought.
    const LIKELY: [&str; 6] =
        [NONE, "wrong-occupant", "use-after-despawn", "used-twice", "lost-entry", "not-drained"];
    let findings = &context.recording.findings().all;
    let choice = |name: &str| {
        let id = match findings.iter().any(|finding| finding.kind.name() == name) {
            _ if name == NONE => "wrong-not-sound",
            true => "wrong-later-kind",
            false => "wrong-kind",
        };
        Choice::said(name, message!(format!("choice-{name}")), message!(id))
    };
    let right = findings.first().map_or(NONE, |finding| finding.kind.name());
    let step = findings.first().map(|finding| finding.step);
    let kinds = LIKELY.into_iter().chain(FindingKind::ALL.map(FindingKind::name));
    pick(context, message!("ask-finding"), step, right, kinds, choice)
}

fn first_finding(context: &Context<'_>) -> Result<Finding, Error> {
    context
        .recording
        .findings()
        .all
        .first()
        .copied()
        .ok_or_else(|| context.error(message!("lesson-no-finding")))
}

/// The life that the first finding reached, or else the one that its item was meant for.
pub(super) fn life(context: &Context<'_>, reached: bool) -> Result<Task, Error> {
    let recording = context.recording;
    let finding = first_finding(context)?;
    let meant = finding.hold.and_then(|hold| recording.holds()[hold].life);
    let right = if reached { finding.life } else { meant };
    let other = if reached { meant } else { finding.life };
    let right = right.ok_or_else(|| context.error(message!("lesson-no-finding")))?;
    let name = |life| recording.life_name(life).plain();
    let lives = recording.lives();
    let choice = |candidate: &str| {
        let life = lives.ids().find(|&life| name(life) == candidate);
        let id = match life.map(|life| lives[life].slot) == Some(lives[right].slot) {
            _ if life == other && reached => "wrong-was-meant",
            _ if life == other => "wrong-was-reached",
            true => "wrong-other-life",
            false => "wrong-other-slot",
        };
        Choice::said(candidate, message!("choice-plain", text = candidate), message!(id, who = candidate))
    };
    let prompt = message!(if reached { "ask-reached" } else { "ask-meant" });
    let others = other.into_iter().chain(lives.ids()).map(name);
    Ok(pick(context, prompt, Some(finding.step), &name(right), others, choice))
}

pub(super) fn origin(context: &Context<'_>) -> Result<Task, Error> {
    let recording = context.recording;
    let finding = first_finding(context)?;
    let hold = finding.hold.ok_or_else(|| context.error(message!("lesson-no-finding")))?;
    let stored = recording.holds()[recording.copied(hold).map_or(hold, |copied| copied.original)].step;
    let line_at = |step| match recording.event(*up_to(&recording.script().starts, step).last()?) {
        Event::Command { text, .. } => Some(text),
        _ => None,
    };
    let right = line_at(stored).ok_or_else(|| context.error(message!("lesson-not-recorded")))?;
    let others = recording.holds().ids().filter_map(|other| line_at(recording.holds()[other].step));
    let choice = |line: &str| Choice::code(line, message!("wrong-origin"));
    Ok(pick(context, message!("ask-origin"), Some(stored), right, others, choice))
}

pub(super) fn written(context: &Context<'_>) -> Task {
    let options = &context.question.options;
    let choices = options.iter().zip(1..).map(|(option, number): (_, u32)| Choice {
        name: number.to_string(),
        label: Text::Written(option.text.clone()),
        why_not: match option.because.is_empty() {
            true => Text::Said(message!("wrong-plain")),
            false => Text::Written(option.because.clone()),
        },
    });
    let key = options.iter().take_while(|option| !option.right).count();
    let mut task = Task::new(message!("ask-choice"), Form::Pick(choices.collect()), Answer::Pick(key));
    task.step = Some(context.cursor);
    task
}
