//! Questions that are answered by doing something: clicking a line, ordering, editing, setting a switch.

use tickscope_engine::analysis::flow::{NodeKind, flow};
use tickscope_engine::recording::{FindingKind, Step};
use tickscope_engine::view::source::place_near;
use tickscope_format::message::code;
use tickscope_format::{Error, message};
use tickscope_systems::random::Random;
use tickscope_systems::scenario::edit;
use tickscope_systems::systems;

use super::context::Context;
use crate::answer::{Answer, Choice, Form};
use crate::goal::{Goal, settings_of};
use crate::marking::Task;
use crate::words::Word;

pub(super) fn line(context: &Context<'_>) -> Result<Task, Error> {
    let Context { recording, cursor, .. } = *context;
    let system = recording.header().system.and_then(systems::find);
    let shown = place_near(recording, cursor).and_then(|near| system?.source(near.file));
    let shown = shown.ok_or_else(|| context.error(message!("lesson-not-recorded")))?;
    let file = shown.path;
    let line_at =
        |step: Step| recording.place(step).filter(|place| place.file == file).map(|place| place.line);
    let ahead = || (cursor + 1..=recording.last_step()).filter(|&step| recording.at(step).is_some());
    let moves = |&step: &Step| line_at(step).is_none() || line_at(step) != line_at(cursor);
    let step = context.then.or_else(|| ahead().find(moves));
    let right = step
        .and_then(line_at)
        .ok_or_else(|| context.error(message!("lesson-other-file", file = code(file))))?;

    if !shown.logic().line(right).is_some_and(|line| line.has_code()) {
        return Err(context.error(message!("lesson-no-code")));
    }

    let mut task = Task::new(message!("ask-line"), Form::Line { file: shown }, Answer::Line(right));
    let mut tell = |line: Option<u32>, id: &'static str| {
        line.into_iter().for_each(|line| task.tell_of_line(line, message!(id)));
    };
    tell(line_at(cursor), "wrong-line-current");
    ahead().for_each(|later| tell(line_at(later), "wrong-line-later"));
    (0..cursor).for_each(|earlier| tell(line_at(earlier), "wrong-line-earlier"));
    task.step = step;
    Ok(task)
}

pub(super) fn order(context: &Context<'_>) -> Result<Task, Error> {
    const STATIONS: std::ops::RangeInclusive<usize> = 2..=8;
    let nodes = context.subject.map(|subject| flow(context.recording, subject, context.then()).nodes);
    let wanted = &context.question.choices;
    let mut stations: Vec<Choice> = Vec::new();
    for node in nodes.unwrap_or_default() {
        let (name, id) = match node.kind {
            NodeKind::Call { function, .. } => (function, "choice-plain"),
            NodeKind::Store { field, .. } => (field, "choice-stored"),
            NodeKind::Fork { test, .. } => (test, "choice-test"),
            NodeKind::Wait { .. } | NodeKind::Outcome { .. } => continue,
        };
        let is_wanted = wanted.is_empty() || wanted.iter().any(|word| name.contains(&word.text));
        if is_wanted && stations.iter().all(|station| station.name != name) {
            stations.push(Choice::said(
                &name,
                message!(id, text = context.recording.quote(&name).code()),
                message!("wrong-plain"),
            ));
        }
    }
    if !STATIONS.contains(&stations.len()) {
        let names: Vec<_> = stations.iter().map(|station| station.name.as_str()).collect();
        return Err(context.error(message!(
            "lesson-stations",
            count = names.len(),
            names = names.join(", ")
        )));
    }
    let mut shown: Vec<_> = (0..stations.len()).collect();
    let mut random = Random::new(context.page.line.into());
    while shown.is_sorted() {
        random.shuffle(&mut shown);
    }
    let key = (0..shown.len()).filter_map(|station| shown.iter().position(|&at| at == station)).collect();
    let form = Form::Order(shown.iter().map(|&station| stations[station].clone()).collect());
    Ok(Task::new(message!("ask-order"), form, Answer::Order(key)))
}

pub(super) fn sink(attached: bool) -> Task {
    let prompt = message!(if attached { "ask-attach" } else { "ask-detach" });
    Task::new(prompt, Form::Sink, Answer::Attached(attached))
}

pub(super) fn fail(context: &Context<'_>, kind: FindingKind) -> Result<Task, Error> {
    let solution = context.question.solution.as_deref().unwrap_or_default();
    let key = if edit::system_of(solution).is_some() {
        solution.to_owned()
    } else {
        edit::append(context.text, solution)
    };
    let prompt = message!("ask-fail", kind = message!(format!("choice-{}", kind.name())));
    toward(
        context,
        Goal::Fail { text: context.text.to_owned(), kind },
        Task::new(prompt, Form::Edit, Answer::Scenario(key)),
    )
}

pub(super) fn fix(context: &Context<'_>, named: &[Word]) -> Result<Task, Error> {
    let text = context.text;
    let settings = settings_of(text).map_err(|cause| context.error(cause))?;
    let table: Vec<_> = settings.system.switches.iter().map(|switch| (switch.name, switch)).collect();
    let mut switches = named.iter().map(|word| word.among(&table)).collect::<Result<Vec<_>, _>>()?;
    if switches.is_empty() {
        // A number that is off its default may be the fault without being one of the known bug values.
        let faulty = |&(switch, value): &(&systems::Switch, &str)| {
            switch.bugs.contains(&value) || switch.range.is_some() && !switch.bugs.is_empty()
        };
        switches.extend(settings.changed().filter(faulty).map(|(switch, _)| switch));
    }
    let singly = switches.iter().flat_map(|switch| {
        let numbers = switch
            .range
            .clone()
            .into_iter()
            .flatten()
            .take(context.most_tries())
            .map(|number| number.to_string());
        let values = switch.values.iter().map(|value| (*value).to_owned()).chain(numbers);
        values.map(|value| edit::set_switch(text, switch.name, &value))
    });
    let together = switches
        .iter()
        .fold(text.to_owned(), |text, switch| edit::set_switch(&text, switch.name, switch.values[0]));
    // A fault may have two cures: a narrow generation is also mended by not relying on generations.
    let cures = settings.system.switches.iter().filter(|switch| named.is_empty() && !switch.bugs.is_empty());
    let causes = switches.iter().copied().chain(cures).map(|switch| switch.name).collect();
    let goal = Goal::Fix { text: text.to_owned(), switches: causes };
    let key = [together].into_iter().chain(singly).find(|tried| goal.judge(tried).is_ok());
    let key = key.ok_or_else(|| context.error(message!("lesson-no-fix")))?;
    toward(context, goal, Task::new(message!("ask-fix"), Form::Switch, Answer::Scenario(key)))
}

fn toward(context: &Context<'_>, goal: Goal, mut task: Task) -> Result<Task, Error> {
    if goal.judge(context.text).is_ok() {
        return Err(context.error(message!("lesson-nothing-to-do")));
    }
    task.goal = Some(goal);
    Ok(task)
}
