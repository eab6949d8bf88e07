//! What a flow can be about.

use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, Quote, code};

use crate::analysis::describe::short_name;
use crate::analysis::values::typed;
use crate::recording::{HoldId, LifeId, Recording, Step, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A stored reference or queue entry.
    Item(HoldId),
    Value(ValueId),
    /// The calls around one event, such as a spawn or a despawn.
    Event(Step),
}

const LOOK_BACK: usize = 200;

impl Subject {
    /// What the program is busy with at `cursor`, for when nothing was chosen.
    pub fn near(recording: &Recording, cursor: Step) -> Option<Self> {
        (0..=cursor).rev().take(LOOK_BACK).find_map(|step| Self::started_at(recording, step))
    }

    /// What the event at `step`, such as a log line, came out of.
    pub fn behind(recording: &Recording, step: Step) -> Option<Self> {
        let start = recording.stack(step).last().map_or(step, |frame| recording.frames()[frame].call);
        let in_this_call =
            (start..=step).rev().take(LOOK_BACK).find_map(|step| Self::started_at(recording, step));
        in_this_call.filter(|subject| !matches!(subject, Self::Event(_))).or(Some(Self::Event(step)))
    }

    /// The latest few subjects, newest first, to choose from.
    pub fn recent(recording: &Recording, cursor: Step, most: usize) -> Vec<Self> {
        let mut subjects = Vec::new();
        for step in (0..=cursor).rev().take(LOOK_BACK * 10) {
            let subject = match (recording.event(step), recording.about(step).hold) {
                (_, Some(hold)) => Some(Self::Item(hold)),
                (Event::Spawn(_) | Event::Despawn(_), _) => Some(Self::Event(step)),
                (Event::Value(value), _) => recording.find_value(&value).map(Self::Value),
                _ => None,
            };
            subjects.extend(subject.filter(|subject| !subjects.contains(subject)));
            if subjects.len() == most {
                break;
            }
        }
        subjects
    }

    /// The graph of a life's spawn or, once it has ended, of its despawn.
    pub fn of_life(recording: &Recording, life: LifeId, cursor: Step) -> Option<Self> {
        let life = &recording.lives()[life];
        let step = if life.ended <= cursor { life.ended } else { life.began };
        (step <= recording.last_step()).then_some(Self::Event(step))
    }

    fn started_at(recording: &Recording, step: Step) -> Option<Self> {
        let about = recording.about(step);
        if let Some(hold) = about.hold {
            return Some(Self::Item(hold));
        }
        let outermost = about.frame.is_none_or(|frame| recording.frames()[frame].parent.is_none());
        match recording.event(step) {
            Event::Value(value) => recording.find_value(&value).map(Self::Value),
            Event::Call { args, .. } if outermost => Some(
                args.iter().find_map(|arg| recording.find_value(arg)).map_or(Self::Event(step), Self::Value),
            ),
            Event::Spawn(_) | Event::Despawn(_) | Event::Use(_) if about.frame.is_none() => {
                Some(Self::Event(step))
            }
            _ => None,
        }
    }

    /// A few words that name it.
    pub fn title(self, recording: &Recording) -> Message {
        match self {
            Self::Item(hold) => match recording.holds()[hold]
                .life
                .filter(|&life| !recording.hold_label(hold).contains(&recording.label(life)))
            {
                Some(life) => message!(
                    "subject-item-for",
                    item = recording.item(hold),
                    life = recording.life_name(life)
                ),
                None => message!("subject-item", item = recording.item(hold)),
            },
            Self::Value(value) => {
                let value = Quote { is_code: false, ..typed(recording, &recording.value(value)) };
                message!("subject-value", value = value)
            }
            Self::Event(step) => {
                let about = recording.about(step);
                match (recording.event(step), about.life.map(|life| recording.life_name(life)), about.frame) {
                    (Event::Spawn(_), Some(life), _) => message!("subject-spawn", life = life),
                    (Event::Despawn(_), Some(life), _) => message!("subject-despawn", life = life),
                    (.., Some(frame)) => {
                        message!("subject-call", function = code(short_name(recording.function(frame))))
                    }
                    _ => message!("subject-event", step = i64::from(step)),
                }
            }
        }
    }
}
