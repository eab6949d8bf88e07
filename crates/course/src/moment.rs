//! Steps named by what happens in them.

use std::collections::BTreeSet;

use tickscope_engine::analysis::short_name;
use tickscope_engine::recording::{Recording, Step, up_to};
use tickscope_engine::view::code::{LineMotion, function_at, is_spelled_alike, loosely, moved};
use tickscope_format::event::Event;
use tickscope_format::message::Message;
use tickscope_format::step::{CodeStep, StepKind};
use tickscope_format::{Error, message};
use tickscope_systems::systems::with_hint;

use crate::words::{Word, Words};

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    /// Each is counted from the one before it.
    legs: Vec<Leg>,
}

#[derive(Clone, Debug)]
struct Leg {
    kind: Kind,
    text: String,
    nth: u64,
    before: bool,
    place: Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Start,
    End,
    Line,
    After,
    Tick,
    Call,
    Return,
    Log,
    Branch,
    Read,
    Write,
    Spawn,
    Despawn,
    Store,
    Take,
    Use,
    Finding,
}

const KINDS: &[(&str, Kind)] = &[
    ("start", Kind::Start),
    ("end", Kind::End),
    ("line", Kind::Line),
    ("after", Kind::After),
    ("tick", Kind::Tick),
    ("call", Kind::Call),
    ("return", Kind::Return),
    ("log", Kind::Log),
    ("branch", Kind::Branch),
    ("read", Kind::Read),
    ("write", Kind::Write),
    ("spawn", Kind::Spawn),
    ("despawn", Kind::Despawn),
    ("store", Kind::Store),
    ("take", Kind::Take),
    ("use", Kind::Use),
    ("finding", Kind::Finding),
];

impl Moment {
    pub fn parse(words: &mut Words) -> Result<Self, Error> {
        let mut legs = vec![Leg::parse(words)?];
        while words.keyword("then").is_some() {
            legs.push(Leg::parse(words)?);
        }
        Ok(Self { legs })
    }

    /// Where it begins in the file.
    pub fn place(&self) -> &Word {
        &self.legs[0].place
    }

    pub fn find(&self, recording: &Recording) -> Result<Step, Error> {
        let mut step = None;
        for leg in &self.legs {
            step = Some(leg.find(recording, step.map_or(0, |step| step + 1))?);
        }
        let before = self.legs.iter().any(|leg| leg.before);
        let step = step.unwrap_or(0);
        if recording.execution().has_every_line() {
            return Ok(stop_near(recording, step, before));
        }
        Ok(step.saturating_sub(before.into()))
    }
}

/// In a program the cursor stands only where a line is about to run: the first such place from `step` on.
pub(crate) fn stop_near(recording: &Recording, step: Step, before: bool) -> Step {
    let stops = recording.execution().stops();
    let index = stops.partition_point(|&stop| stop < step).saturating_sub(before.into());
    stops.get(index).or(stops.last()).copied().unwrap_or(step)
}

impl Leg {
    fn parse(words: &mut Words) -> Result<Self, Error> {
        let before = words.keyword("before").is_some();
        let first = words.need("MOMENT")?;
        let kind = first.among(KINDS)?;
        let text = match kind {
            Kind::Start | Kind::End | Kind::Finding => None,
            Kind::Spawn | Kind::Despawn | Kind::Store | Kind::Take | Kind::Use => {
                words.maybe(|word| word.quoted)
            }
            Kind::Tick => Some(words.need("N").and_then(|word| word.number().map(|_| word))?),
            Kind::Call | Kind::Return => Some(words.need("FUNCTION")?),
            _ => Some(words.need("\"TEXT\"")?),
        };
        let count = words.maybe(|word| !word.quoted && word.text.starts_with('#'));
        Ok(Self {
            kind,
            nth: count.as_ref().map_or(Ok(1), Word::number)?,
            before,
            place: first.through(count.as_ref().or(text.as_ref()).unwrap_or(&first)),
            text: text.map(|word| word.text).unwrap_or_default(),
        })
    }

    fn find(&self, recording: &Recording, from: Step) -> Result<Step, Error> {
        let steps: Vec<_> = self.kind.steps(recording, &self.text, from).collect();
        let found = steps.iter().zip(1..).find(|&(_, count)| count == self.nth);
        let Some((&step, _)) = found else {
            let said = message!("lesson-no-moment", count = steps.len());
            return Err(self.place.error(self.kind.with_hint(said, &self.text, recording)));
        };
        Ok(match self.kind {
            Kind::After if recording.execution().has_every_line() => {
                moved(recording, step, LineMotion::Over, true)
            }
            Kind::After => end_of_line(recording, step),
            _ => step,
        })
    }
}

impl Kind {
    /// The steps of this kind that fit `text`, from `from` on.
    pub fn steps(self, recording: &Recording, text: &str, from: Step) -> impl Iterator<Item = Step> {
        (from..=recording.last_step()).filter(move |&step| self.fits(recording, text, step))
    }

    /// Adds "did you mean" to `said`, when `name` is a slip for a function that the run calls.
    pub fn with_hint(self, said: Message, name: &str, recording: &Recording) -> Message {
        let functions = || recording.frames().ids().map(|frame| recording.function(frame));
        if !matches!(self, Self::Call | Self::Return) || functions().any(|known| is_named(known, name)) {
            return said;
        }
        with_hint(said, name, BTreeSet::from_iter(functions().flat_map(|known| [known, short_name(known)])))
    }

    fn fits(self, recording: &Recording, wanted: &str, step: Step) -> bool {
        let about = recording.about(step);
        let life = || about.life.is_some_and(|life| recording.label(life).contains(wanted));
        let item = || about.hold.is_some_and(|hold| recording.hold_label(hold).contains(wanted));
        let function = || about.frame.is_some_and(|frame| is_named(recording.function(frame), wanted));
        match (self, recording.event(step)) {
            (Self::Start, _) => step == 0,
            (Self::End, _) => step == recording.last_step(),
            (_, Event::Step(event)) => self.fits_in_program(recording, wanted, step, &event),
            (Self::Finding, _) => !recording.findings().at(step).is_empty(),
            (Self::Line | Self::After, Event::Command { text, .. } | Event::Expect { text, .. })
            | (Self::Log, Event::Log { text }) => text.contains(wanted),
            (Self::Tick, Event::Tick(_) | Event::Header(_)) => wanted.parse() == Ok(recording.tick_at(step)),
            (Self::Call, Event::Call { .. }) | (Self::Return, Event::Return { .. }) => function(),
            (Self::Branch, Event::Branch(branch)) => branch.test.contains(wanted),
            (Self::Read, Event::State(state)) => {
                !state.write && !state.is_switch() && state.path.contains(wanted)
            }
            (Self::Write, Event::State(state)) => state.write && state.path.contains(wanted),
            (Self::Write, Event::List(list)) => list.name.contains(wanted),
            (Self::Write, Event::Hold(hold)) => hold.container.is_some_and(|name| name.contains(wanted)),
            (Self::Write, Event::Spawn(_) | Event::Despawn(_)) => wanted == "slots",
            (Self::Spawn, Event::Spawn(_)) | (Self::Despawn, Event::Despawn(_)) => life(),
            (Self::Store, Event::Hold(_)) | (Self::Take, Event::Take { .. }) | (Self::Use, Event::Use(_)) => {
                wanted.is_empty() || item() || life()
            }
            _ => false,
        }
    }

    fn fits_in_program(self, recording: &Recording, wanted: &str, step: Step, event: &CodeStep<'_>) -> bool {
        let is_wanted = |function: &str| {
            let own = function.rsplit('.').next().unwrap_or_default();
            is_spelled_alike(function, wanted) || is_spelled_alike(own, wanted)
        };
        let line = || {
            let place = recording.place(step)?;
            recording.program().source(place.file)?.lines().nth((place.line as usize).checked_sub(1)?)
        };
        match (self, event.kind) {
            (Self::Line | Self::After, StepKind::Line) => {
                line().is_some_and(|line| loosely(line).contains(&loosely(wanted)))
            }
            (Self::Call, StepKind::Call) | (Self::Return, StepKind::Return) => {
                function_at(recording, step).is_some_and(is_wanted)
            }
            (Self::Log, _) => event.out.is_some_and(|printed| printed.contains(wanted)),
            _ => false,
        }
    }
}

pub(crate) fn is_named(function: &str, name: &str) -> bool {
    function == name || short_name(function) == name
}

/// The last step of the scenario line that is running at `step`.
pub(crate) fn end_of_line(recording: &Recording, step: Step) -> Step {
    let starts = &recording.script().starts;
    starts.get(up_to(starts, step).len()).map_or(recording.last_step(), |next| next - 1)
}
