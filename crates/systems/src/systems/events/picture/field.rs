//! What there is to see on the field at the cursor.

use std::collections::BTreeSet;

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::recording::{LifeId, SlotId, Step, up_to};

use super::phases::went_wrong;
use crate::sink::Fixed;
use crate::systems::events::facts::{
    COUNTER, DEAD, EFFECT, HIT_SOURCES, HP, IN_FLIGHT, KNOCKBACK, PLAYER, POSITION, Pushed, ROLE, Who,
};
use crate::systems::events::types;
use crate::viewpoint::Viewpoint;

/// Of more entities than this, an even sample is drawn.
const MOST_SAMPLED: usize = 160;
/// Among more figures than this, only those that matter now have a label.
const MOST_LABELLED: usize = 7;
/// Of pushes, effects, references and entities of note, each.
const MOST_RECENT: usize = 12;
/// For how many frames a push or a destroyed entity leaves a trace.
const AFTERGLOW: i64 = 2;

pub type Point = [f64; 2];

#[derive(Debug, PartialEq)]
pub struct Field {
    pub figures: Vec<Figure>,
    pub pushes: Vec<Push>,
    pub effects: Vec<Effect>,
    pub tethers: Vec<Tether>,
    /// One entity in this many is in the sample.
    pub stride: usize,
    pub spawned: usize,
    /// What the game's own counter says.
    pub deaths: u64,
}

#[derive(Debug, PartialEq)]
pub struct Figure {
    pub life: LifeId,
    pub at: Point,
    pub hp: u64,
    pub player: bool,
    pub marked_dead: bool,
    pub destroyed: bool,
    pub labelled: bool,
}

#[derive(Debug, PartialEq)]
pub struct Push {
    pub from: Point,
    pub to: Point,
    pub source: Point,
    pub fresh: bool,
    pub faulty: bool,
}

#[derive(Debug, PartialEq)]
pub struct Effect {
    pub at: Point,
    /// Who died, and how many frames before.
    pub cause: Option<(String, u64)>,
    pub faulty: bool,
}

/// A hit's reference to its attacker.
#[derive(Debug, PartialEq)]
pub struct Tether {
    pub ends: [Point; 2],
    pub fate: Fate,
}

impl Field {
    pub fn read(view: Viewpoint<'_>) -> Self {
        // The whole run sets it, so that the sample stays the same from step to step.
        let stride = view.at_end().slots("").len().div_ceil(MOST_SAMPLED).max(1);
        Self {
            figures: figures(view, stride),
            pushes: recent(view, KNOCKBACK, AFTERGLOW).filter_map(|step| push(view, step)).collect(),
            effects: recent(view, EFFECT, 0).filter_map(|step| effect(view, step)).collect(),
            tethers: tethers(view),
            stride,
            spawned: view.slots("").len(),
            deaths: view.state(COUNTER.english).unwrap_or(0),
        }
    }

    /// What the camera must take in. It covers the whole run where it can, so that stepping does not move it.
    pub(super) fn extent(&self, view: Viewpoint<'_>) -> Vec<Point> {
        let recording = view.recording;
        let sampled = view.at_end().slots("").iter().step_by(self.stride);
        let start = |life| position(view.at(recording.lives()[life].began.min(recording.last_step())), life);
        let earliest = |path: Fixed| recording.state_writes(path.english).iter().take(2 * MOST_RECENT);
        let mut extent: Vec<_> = sampled.filter_map(|&slot| start(life_in(view, slot)?)).collect();
        extent.extend(earliest(KNOCKBACK).filter_map(|&step| pushed(view.at(step))).flatten());
        extent.extend(earliest(EFFECT).filter_map(|&step| view.at(step).state(EFFECT.english).map(point)));
        extent.extend(self.figures.iter().map(|figure| figure.at));
        extent.extend(self.pushes.iter().flat_map(|push| [push.from, push.to, push.source]));
        extent.extend(self.effects.iter().map(|effect| effect.at));
        extent
    }
}

fn figures(view: Viewpoint<'_>, stride: usize) -> Vec<Figure> {
    let slots = view.slots("");
    let sampled = slots.iter().step_by(stride).chain(slots.last()).filter_map(|&slot| life_in(view, slot));
    let watched = [view.selection.life, view.recording.about(view.cursor).life];
    let lives = BTreeSet::from_iter(sampled.chain(recent_victims(view)).chain(watched.into_iter().flatten()));
    let mut figures: Vec<_> = lives.into_iter().filter_map(|life| figure(view, life)).collect();
    let are_few = figures.len() <= MOST_LABELLED;
    for figure in &mut figures {
        figure.labelled = are_few || figure.player || watched.contains(&Some(figure.life));
    }
    figures
}

/// No slot is reused here.
fn life_in(view: Viewpoint<'_>, slot: SlotId) -> Option<LifeId> {
    view.recording.lives_of(slot, view.recording.last_step()).first().copied()
}

fn recent_victims(view: Viewpoint<'_>) -> impl Iterator<Item = LifeId> {
    let Viewpoint { recording, cursor, .. } = view;
    let attacks = recording.find_container(IN_FLIGHT.english).map(|id| &recording.containers()[id].entries);
    let attacks = attacks.into_iter().flat_map(move |entries| entries.between(0, cursor).rev());
    attacks.take(MOST_RECENT).filter_map(|hold| recording.holds()[hold].life)
}

fn figure(view: Viewpoint<'_>, life: LifeId) -> Option<Figure> {
    let destroyed = view.has_ended(life);
    if destroyed && frames_since(view, view.recording.lives()[life].ended) > AFTERGLOW {
        return None;
    }
    Some(Figure {
        life,
        at: position(view, life)?,
        hp: view.field(life, HP)?,
        player: view.recording.field(life, ROLE, view.cursor) == Some(PLAYER),
        marked_dead: view.field(life, DEAD) == Some(true),
        destroyed,
        labelled: false,
    })
}

fn position(view: Viewpoint<'_>, life: LifeId) -> Option<Point> {
    view.field(life, POSITION).map(point)
}

fn point(types::Point { x, y }: types::Point) -> Point {
    [x.into(), y.into()]
}

fn frames_since(view: Viewpoint<'_>, step: Step) -> i64 {
    view.recording.tick_at(view.cursor).saturating_sub(view.recording.tick_at(step))
}

/// The latest writes to `path` that are at most `frames` old, oldest first.
fn recent(view: Viewpoint<'_>, path: Fixed, frames: i64) -> impl Iterator<Item = Step> {
    let writes = up_to(view.recording.state_writes(path.english), view.cursor);
    let latest = writes[writes.len().saturating_sub(MOST_RECENT)..].iter().copied();
    latest.filter(move |&step| frames_since(view, step) <= frames)
}

/// The start, the end and the source of the latest push.
fn pushed(view: Viewpoint<'_>) -> Option<[Point; 3]> {
    let &Pushed { from, to, source } = view.fact(view.recording.state(KNOCKBACK.english, view.cursor)?)?;
    Some([from, to, source].map(point))
}

fn push(view: Viewpoint<'_>, step: Step) -> Option<Push> {
    let [from, to, source] = pushed(view.at(step))?;
    let reading = view.recording.stack(step).nth(1);
    let faulty = reading.is_some_and(|call| went_wrong(view, call));
    Some(Push { from, to, source, fresh: frames_since(view, step) == 0, faulty })
}

fn effect(view: Viewpoint<'_>, step: Step) -> Option<Effect> {
    let recording = view.recording;
    let call = recording.about(step).frame?;
    // The death event is taken out just before the call that shows it.
    let death = recording.about(recording.frames()[call].call.checked_sub(1)?).hold;
    let cause = death.and_then(|hold| {
        let Who(name) = view.fact(recording.hold_label(hold))?;
        let late = frames_since(view.at(step), recording.holds()[hold].step);
        Some((name.clone(), late.unsigned_abs()))
    });
    Some(Effect { at: point(view.at(step).state(EFFECT.english)?), cause, faulty: went_wrong(view, call) })
}

fn tethers(view: Viewpoint<'_>) -> Vec<Tether> {
    let Viewpoint { recording, cursor, .. } = view;
    let Some(id) = recording.find_container(HIT_SOURCES.english) else { return Vec::new() };
    let holds = recording.containers()[id].entries.between(view.tick_start(), cursor);
    let tether = |hold| {
        let held = &recording.holds()[hold];
        let ends = [position(view, held.owner?)?, position(view, held.life?)?];
        Some(Tether { ends, fate: Fate::of(recording, hold, cursor) })
    };
    holds.take(MOST_RECENT).filter_map(tether).collect()
}
