//! Questions that are answered by doing something: clicking a line, ordering, editing, setting a switch.

use tickscope_engine::analysis::flow::{NodeKind, flow};
use tickscope_engine::recording::{FindingKind, Recording, Step};
use tickscope_engine::view::source::{Listing, place_near};
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};
use tickscope_systems::random::Random;
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems;
use tickscope_systems::systems::Settings;

use crate::marking::{Answer, Choice, Form, Task};
use crate::stage::{Setting, is_sound, run};
use crate::words::Word;

/// What an edited scenario must do. Each keeps the text that the learner began with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    Fail { text: String, kind: FindingKind },
    Fix { text: String, switches: Vec<&'static str> },
}

/// The line of logic that `line` is or tells of.
pub(crate) fn logic_line(file: &str, code: &str, line: u32) -> u32 {
    let listing = Listing::new(file, code, true).without_recording();
    listing.row_of(line).map_or(line, |row| listing.lines[row].number)
}

/// That line as the Source panel shows it.
pub(crate) fn line_text(file: &str, code: &str, line: u32) -> String {
    let listing = Listing::new(file, code, true).without_recording();
    let spans = listing.row_of(line).into_iter().flat_map(|row| &listing.lines[row].spans);
    spans.map(|span| span.text.as_str()).collect::<String>().trim().to_owned()
}

pub(crate) fn line(setting: &Setting<'_>) -> Result<Task, Error> {
    let Setting { recording, cursor, .. } = *setting;
    let sources = recording.header().system.and_then(systems::find).map_or(&[][..], |system| system.sources);
    let shown =
        place_near(recording, cursor).and_then(|near| sources.iter().find(|(file, _)| *file == near.file));
    let &(file, text) = shown.ok_or_else(|| setting.error(message!("lesson-not-recorded")))?;
    let listing = Listing::new(file, text, true).without_recording();
    let line_at = |step: Step| {
        let place = recording.place(step).filter(|place| place.file == file)?;
        listing.row_of(place.line).map(|row| listing.lines[row].number)
    };
    let ahead = || (cursor + 1..=recording.last_step()).filter(|&step| recording.at(step).is_some());
    let moves = |&step: &Step| line_at(step).is_none() || line_at(step) != line_at(cursor);
    let step = setting.then.or_else(|| ahead().find(moves));
    let right = step
        .and_then(line_at)
        .ok_or_else(|| setting.error(message!("lesson-other-file", file = code(file))))?;

    if !listing.row_of(right).is_some_and(|row| listing.lines[row].has_code()) {
        return Err(setting.error(message!("lesson-no-code")));
    }

    let mut task = Task::new(message!("ask-line"), Form::Line { file, code: text }, Answer::Line(right));
    let mut tell = |line: Option<u32>, id: &'static str| {
        let new = line
            .map(|line| line.to_string())
            .filter(|line| task.near_misses.iter().all(|(told, _)| told != line));
        task.near_misses.extend(new.map(|line| (line, message!(id))));
    };
    tell(line_at(cursor), "wrong-line-current");
    ahead().for_each(|later| tell(line_at(later), "wrong-line-later"));
    (0..cursor).for_each(|earlier| tell(line_at(earlier), "wrong-line-earlier"));
    task.step = step;
    Ok(task)
}

pub(crate) fn order(setting: &Setting<'_>) -> Result<Task, Error> {
    const STATIONS: std::ops::RangeInclusive<usize> = 2..=8;
    let nodes = setting.subject.map(|subject| flow(setting.recording, subject, setting.then()).nodes);
    let wanted = &setting.question.choices;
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
                message!(id, text = setting.recording.quote(&name).code()),
                message!("wrong-plain"),
            ));
        }
    }
    if !STATIONS.contains(&stations.len()) {
        let names: Vec<_> = stations.iter().map(|station| station.name.as_str()).collect();
        return Err(setting.error(message!(
            "lesson-stations",
            count = names.len(),
            names = names.join(", ")
        )));
    }
    let mut shown: Vec<_> = (0..stations.len()).collect();
    let mut random = Random::new(setting.page.line.into());
    while shown.is_sorted() {
        random.shuffle(&mut shown);
    }
    let key = (0..shown.len()).filter_map(|station| shown.iter().position(|&at| at == station)).collect();
    let form = Form::Order(shown.iter().map(|&station| stations[station].clone()).collect());
    Ok(Task::new(message!("ask-order"), form, Answer::Order(key)))
}

/// Names the first station that is out of place, but not its place.
pub(crate) fn disorder(stations: &[Choice], given: &[usize], right: &[usize]) -> Message {
    let good = given.iter().zip(right).take_while(|(given, right)| given == right).count();
    match given.get(good).and_then(|&index| stations.get(index)) {
        Some(station) => message!("wrong-order", count = good, station = code(&station.name)),
        None => message!("wrong-plain"),
    }
}

pub(crate) fn sink(attached: bool) -> Task {
    let prompt = message!(if attached { "ask-attach" } else { "ask-detach" });
    Task::new(prompt, Form::Sink, Answer::Attached(attached))
}

pub(crate) fn fail(setting: &Setting<'_>, kind: FindingKind) -> Result<Task, Error> {
    let solution = setting.question.solution.as_deref().unwrap_or_default();
    let key = if edit::system_of(solution).is_some() {
        solution.to_owned()
    } else {
        edit::append(setting.text, solution)
    };
    let prompt = message!("ask-fail", kind = message!(format!("choice-{}", kind.name())));
    toward(
        setting,
        Goal::Fail { text: setting.text.to_owned(), kind },
        Task::new(prompt, Form::Edit, Answer::Scenario(key)),
    )
}

pub(crate) fn fix(setting: &Setting<'_>, named: &[Word]) -> Result<Task, Error> {
    let (text, settings) = (setting.text, settings_of(setting.text).map_err(|cause| setting.error(cause))?);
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
            .take(setting.most_tries())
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
    let key = key.ok_or_else(|| setting.error(message!("lesson-no-fix")))?;
    toward(setting, goal, Task::new(message!("ask-fix"), Form::Switch, Answer::Scenario(key)))
}

fn toward(setting: &Setting<'_>, goal: Goal, mut task: Task) -> Result<Task, Error> {
    if goal.judge(setting.text).is_ok() {
        return Err(setting.error(message!("lesson-nothing-to-do")));
    }
    task.goal = Some(goal);
    Ok(task)
}

fn settings_of(text: &str) -> Result<Settings, Message> {
    Scenario::parse(text).map(|scenario| scenario.settings).map_err(|error| broken(&error))
}

fn broken(error: &Error) -> Message {
    message!("wrong-broken", cause = error.message().clone())
}

impl Goal {
    pub fn judge(&self, given: &str) -> Result<(), Message> {
        let (Self::Fail { text, .. } | Self::Fix { text, .. }) = self;
        let (before, after) = (settings_of(text)?, settings_of(given)?);
        let recording = run(given).map_err(|error| broken(&error))?.recording;
        match self {
            Self::Fail { .. } if before != after => Err(message!("wrong-switches-moved")),
            Self::Fail { kind, .. } => judge_failure(&recording, *kind),
            Self::Fix { .. } if !commands(text).eq(commands(given)) => Err(message!("wrong-lines-moved")),
            Self::Fix { switches, .. } => judge_fix(&recording, given, &before, switches),
        }
    }

    /// What `given` has that the scenario did not: lines, or `switch=value` words.
    pub fn changes(&self, given: &str) -> String {
        match self {
            Self::Fail { text, .. } => given.strip_prefix(text).unwrap_or(given).trim().to_owned(),
            Self::Fix { text, .. } => {
                let (Ok(before), Ok(after)) = (settings_of(text), settings_of(given)) else {
                    return String::new();
                };
                let moved = after.iter().zip(before.iter()).filter(|((_, now), (_, was))| now != was);
                moved.map(|((switch, now), _)| format!("{}={now}", switch.name)).collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn commands(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| edit::switches_set(line).is_empty())
}

fn judge_failure(recording: &Recording, wanted: FindingKind) -> Result<(), Message> {
    let (faults, counts) = (&recording.findings().all, recording.counts());
    if faults.iter().any(|fault| fault.kind == wanted) {
        return Ok(());
    }
    let about_lives = matches!(wanted, FindingKind::WrongOccupant | FindingKind::UseAfterDespawn);
    let script = recording.script();
    Err(match faults.first() {
        Some(fault) => message!("wrong-other-kind", kind = message!(format!("kind-{}", fault.kind.name()))),
        None if script.failures.iter().any(|step| script.refusals.contains(step)) => {
            message!("wrong-refused")
        }
        None if !script.failures.is_empty() => message!("wrong-false-expect"),
        None if about_lives && counts.references == 0 => message!("wrong-nothing-stored"),
        None if about_lives && counts.despawns == 0 => message!("wrong-nothing-ends"),
        None if about_lives && counts.followed == 0 => message!("wrong-nothing-due"),
        None if about_lives && counts.skipped_uses > 0 => message!("wrong-dropped"),
        None => message!("wrong-still-sound"),
    })
}

fn judge_fix(recording: &Recording, given: &str, before: &Settings, causes: &[&str]) -> Result<(), Message> {
    let after = settings_of(given)?;
    let moved =
        || after.iter().zip(before.iter()).filter(|((_, now), (_, was))| now != was).map(|(_, was)| was);
    if !is_sound(recording) {
        return Err(match recording.findings().all.len() {
            _ if moved().next().is_none() => message!("wrong-nothing-moved"),
            0 => message!("wrong-still-expect"),
            count => message!("wrong-still-faulty", count = count),
        });
    }
    // The run must stay sound when every switch that is no cause, or is now at another bug, is put back.
    let cures = |switch: &systems::Switch| {
        causes.contains(&switch.name) && !switch.bugs.contains(&after.get(switch.name))
    };
    let mut bystanders = moved().filter(|(switch, _)| !cures(switch)).peekable();
    let Some(&(first, _)) = bystanders.peek() else { return Ok(()) };
    let restored =
        bystanders.fold(given.to_owned(), |text, (switch, was)| edit::set_switch(&text, switch.name, was));
    let holds = run(&restored).is_ok_and(|run| is_sound(&run.recording));
    if holds { Ok(()) } else { Err(message!("wrong-only-hides", switch = code(first.name))) }
}
