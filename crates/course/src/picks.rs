//! Questions that are answered by picking one of several things from the run.

use std::collections::BTreeSet;

use tickscope_engine::recording::{Finding, FindingKind, Recording, Step, up_to};
use tickscope_format::event::Event;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use crate::Text;
use crate::marking::{Answer, Choice, Form, Task};
use crate::moment::Kind;
use crate::stage::Setting;
use crate::words::Word;

const MOST_CHOICES: usize = 6;

/// Offers `right` among the first few of `others`, sorted by name so that its place tells nothing.
/// All are kept when the author is going to choose among them.
fn pick(
    setting: &Setting<'_>,
    prompt: Message,
    step: Option<Step>,
    right: &str,
    others: impl IntoIterator<Item = impl AsRef<str>>,
    choice: impl Fn(&str) -> Choice,
) -> Task {
    let mut names = BTreeSet::from_iter([right.to_owned()]);
    for other in others {
        if names.len() < MOST_CHOICES || !setting.question.choices.is_empty() {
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

pub(crate) fn branch(setting: &Setting<'_>, test: &Word) -> Result<Task, Error> {
    let step = Kind::Branch.steps(setting.recording, &test.text, setting.cursor + 1).next();
    let Some(Event::Branch(fork)) = step.map(|step| setting.recording.event(step)) else {
        return Err(test.error(message!("lesson-not-ahead")));
    };
    let quoted = |text: &str| setting.recording.quote(text).code();
    let choice = |arm: &str| {
        Choice::said(
            arm,
            message!("choice-plain", text = quoted(arm)),
            message!("wrong-arm", test = quoted(fork.test)),
        )
    };
    Ok(pick(
        setting,
        message!("ask-branch", test = quoted(fork.test)),
        step,
        fork.taken,
        &fork.not_taken,
        choice,
    ))
}

/// Who changes the state: the function, or with `by_type`, the type that it is a method of.
pub(crate) fn changer(setting: &Setting<'_>, path: &Word, by_type: bool) -> Result<Task, Error> {
    let recording = setting.recording;
    let name = |function| if by_type { type_of(function) } else { function };
    let who = |step| function_at(recording, step).map(name);
    let writes = |from| Kind::Write.steps(recording, &path.text, from).filter(|&step| who(step).is_some());
    let step = writes(setting.cursor).next().or_else(|| writes(0).last());
    let (step, right) =
        step.zip(step.and_then(who)).ok_or_else(|| path.error(message!("lesson-not-recorded")))?;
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
    Ok(pick(setting, prompt, Some(step), right, others, choice))
}

fn type_of(function: &str) -> &str {
    function.rsplit_once("::").map_or(function, |(owner, _)| owner)
}

pub(crate) fn printer(setting: &Setting<'_>, text: &Word) -> Result<Task, Error> {
    let recording = setting.recording;
    let printed: Vec<_> = Kind::Log.steps(recording, &text.text, 0).collect();
    let named = setting.then.filter(|then| printed.contains(then));
    let step = named.or(up_to(&printed, setting.cursor).last().or(printed.first()).copied());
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
    Ok(pick(setting, prompt, Some(step), right, functions_near(recording, step), choice))
}

/// The outermost function at `@then`, or else the one that called the innermost.
pub(crate) fn under_way(setting: &Setting<'_>, outermost: bool) -> Result<Task, Error> {
    let (recording, step) = (setting.recording, setting.then.unwrap_or(setting.cursor));
    let stack: Vec<_> = recording.stack(step).map(|frame| recording.function(frame)).collect();
    let right = if outermost { stack.last() } else { stack.get(1) };
    let right = right.ok_or_else(|| setting.error(message!("lesson-no-call")))?;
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
    Ok(pick(setting, prompt, Some(step), right, functions_near(recording, step), choice))
}

pub(crate) fn finding(setting: &Setting<'_>) -> Task {
    const NONE: &str = "none";
    // The commonest kinds come first, so that the wrong choices are worth a thought.
    const LIKELY: [&str; 6] =
        [NONE, "wrong-occupant", "use-after-despawn", "used-twice", "lost-entry", "not-drained"];
    let faults = &setting.recording.findings().all;
    let choice = |name: &str| {
        let id = match faults.iter().any(|fault| fault.kind.name() == name) {
            _ if name == NONE => "wrong-not-sound",
            true => "wrong-later-kind",
            false => "wrong-kind",
        };
        Choice::said(name, message!(format!("choice-{name}")), message!(id))
    };
    let (right, step) = faults.first().map_or((NONE, None), |fault| (fault.kind.name(), Some(fault.step)));
    let kinds = LIKELY.into_iter().chain(FindingKind::ALL.map(FindingKind::name));
    pick(setting, message!("ask-finding"), step, right, kinds, choice)
}

fn first_fault(setting: &Setting<'_>) -> Result<Finding, Error> {
    setting
        .recording
        .findings()
        .all
        .first()
        .copied()
        .ok_or_else(|| setting.error(message!("lesson-no-finding")))
}

/// The life that the first finding reached, or else the one that its item was meant for.
pub(crate) fn life(setting: &Setting<'_>, reached: bool) -> Result<Task, Error> {
    let (recording, fault) = (setting.recording, first_fault(setting)?);
    let meant = fault.hold.and_then(|hold| recording.holds()[hold].life);
    let (right, other) = if reached { (fault.life, meant) } else { (meant, fault.life) };
    let right = right.ok_or_else(|| setting.error(message!("lesson-no-finding")))?;
    let (name, lives) = (|life| recording.life_name(life).plain(), recording.lives());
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
    Ok(pick(setting, prompt, Some(fault.step), &name(right), others, choice))
}

pub(crate) fn origin(setting: &Setting<'_>) -> Result<Task, Error> {
    let (recording, fault) = (setting.recording, first_fault(setting)?);
    let hold = fault.hold.ok_or_else(|| setting.error(message!("lesson-no-finding")))?;
    let stored = recording.holds()[recording.holds()[hold].original.unwrap_or(hold)].step;
    let line_at = |step| match recording.event(*up_to(&recording.script().starts, step).last()?) {
        Event::Command { text, .. } => Some(text),
        _ => None,
    };
    let right = line_at(stored).ok_or_else(|| setting.error(message!("lesson-not-recorded")))?;
    let others = recording.holds().ids().filter_map(|other| line_at(recording.holds()[other].step));
    let choice = |line: &str| Choice::code(line, message!("wrong-origin"));
    Ok(pick(setting, message!("ask-origin"), Some(stored), right, others, choice))
}

pub(crate) fn idea(setting: &Setting<'_>) -> Task {
    let options = &setting.question.options;
    let choices = options.iter().zip(1..).map(|(idea, number): (_, u32)| Choice {
        name: number.to_string(),
        label: Text::Written(idea.text.clone()),
        why_not: match idea.because.is_empty() {
            true => Text::Said(message!("wrong-plain")),
            false => Text::Written(idea.because.clone()),
        },
    });
    let key = options.iter().take_while(|idea| !idea.right).count();
    let mut task = Task::new(message!("ask-choice"), Form::Pick(choices.collect()), Answer::Pick(key));
    task.step = Some(setting.cursor);
    task
}
