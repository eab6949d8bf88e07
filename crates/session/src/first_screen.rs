//! The first screen: the Goblin's run, told one tick at a time. Where it has got to is read from the debugger.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId, Recording, Step};
use tickscope_engine::view::motion::{Motion, moved};
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_systems::scenario::{Scenario, edit};

use crate::action::Action;
use crate::debugger::{Debugger, Landing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// The hit is on its way.
    Watching,
    /// It has landed on the wrong goblin.
    Struck,
    /// The line that stored it is on show.
    Guilty,
    Fixed,
}

pub struct FirstScreen {
    pub beat: Beat,
    pub headline: Message,
    pub story: Vec<Message>,
    /// The step of the line at fault.
    pub guilty: Option<Step>,
    /// The hit.
    pub subject: Subject,
}

/// The run's one hit.
struct Hit<'a> {
    recording: &'a Recording,
    hold: HoldId,
    meant: LifeId,
    due: i64,
}

impl FirstScreen {
    /// `None` until the scenario has run.
    pub fn of(debugger: &Debugger) -> Option<Self> {
        let hit = Hit::of(&debugger.recording)?;
        let beat = beat(debugger);
        let headline = match beat {
            Beat::Watching | Beat::Struck => message!("first-puzzle", amount = hit.harm()?),
            Beat::Guilty => message!("first-guilty"),
            Beat::Fixed => message!("first-fixed"),
        };
        let guilty = debugger.recording.switch_reads().steps.first().copied();
        Some(Self {
            beat,
            headline,
            story: hit.story(beat, debugger.cursor)?,
            guilty,
            subject: Subject::Item(hit.hold),
        })
    }
}

fn beat(debugger: &Debugger) -> Beat {
    match debugger.recording.findings().all.first() {
        None => Beat::Fixed,
        Some(fault) if debugger.cursor < fault.step => Beat::Watching,
        Some(_) if debugger.selection.finding().is_some() => Beat::Guilty,
        Some(_) => Beat::Struck,
    }
}

/// What the main button does.
pub(crate) fn go_on(debugger: &mut Debugger) {
    let fault = debugger.recording.findings().all.first().map_or(0, |fault| fault.step);
    match beat(debugger) {
        Beat::Watching => {
            let next = end_of_next_tick(&debugger.recording, debugger.cursor);
            debugger.apply(Action::Dismiss);
            debugger.apply(Action::Seek(next.min(fault)));
        }
        Beat::Struck => debugger.apply(Action::AskAt(fault, Question::Finding(0))),
        Beat::Guilty => fix(debugger),
        Beat::Fixed => {}
    }
}

fn end_of_next_tick(recording: &Recording, cursor: Step) -> Step {
    let next = moved(recording, cursor, Motion::NextTick);
    if recording.tick_at(next) > recording.tick_at(cursor) {
        next
    } else {
        moved(recording, next, Motion::NextTick)
    }
}

fn fix(debugger: &mut Debugger) {
    let text = debugger.document.text().clone();
    let flip = Scenario::parse(&text).ok().and_then(|scenario| edit::flip(&text, &scenario.settings));
    if let Some((switch, value, true)) = flip {
        debugger.apply(Action::SetSwitch(switch.name, value.to_owned()));
        debugger.landing = Landing::End;
    }
}

impl<'a> Hit<'a> {
    fn of(recording: &'a Recording) -> Option<Self> {
        let hold = recording.holds().ids().next()?;
        Some(Self {
            recording,
            hold,
            meant: recording.holds()[hold].life?,
            due: recording.hold_event(hold).due?,
        })
    }

    /// The goblin that takes the slot.
    fn successor(&self) -> Option<LifeId> {
        self.recording.successor(self.meant, self.recording.last_step())
    }

    fn hp(&self, step: Step) -> Option<i64> {
        self.recording.field(self.successor()?, "hp", step)?.parse().ok()
    }

    fn harm(&self) -> Option<i64> {
        let born = self.recording.lives()[self.successor()?].began;
        Some(self.hp(born)? - self.hp(self.recording.last_step())?)
    }

    fn story(&self, beat: Beat, cursor: Step) -> Option<Vec<Message>> {
        let meant = || self.recording.life_name(self.meant);
        let other = self.recording.life_name(self.successor()?);
        let slot = code(self.recording.slot_label(self.recording.lives()[self.meant].slot));
        Some(match beat {
            Beat::Watching => self.so_far(cursor),
            Beat::Struck => {
                vec![message!("first-struck", meant = meant(), other = other, hp = self.hp(cursor)?)]
            }
            Beat::Guilty => vec![message!("first-cause", meant = meant(), other = other, slot = slot)],
            Beat::Fixed => {
                vec![message!("first-mended", other = other, hp = self.hp(self.recording.last_step())?)]
            }
        })
    }

    fn so_far(&self, cursor: Step) -> Vec<Message> {
        let recording = self.recording;
        let now = recording.tick_at(cursor);
        let ticks = (self.due - now).max(0).unsigned_abs();
        let meant = recording.life_name(self.meant);
        if !recording.has_ended(self.meant, cursor) {
            return vec![message!("first-thrown", meant = meant, count = ticks)];
        }
        let is_new = |step| step <= cursor && recording.tick_at(step) == now;
        let life = &recording.lives()[self.meant];
        let slot = code(recording.slot_label(life.slot));
        let gone = is_new(life.ended).then(|| message!("first-gone", meant = meant));
        let heir = self.successor().filter(|&other| is_new(recording.lives()[other].began));
        let heir = heir.map(|other| message!("first-heir", other = recording.life_name(other), slot = slot));
        gone.into_iter().chain(heir).chain([message!("first-flying", count = ticks)]).collect()
    }
}
