//! What there is to see on the field at the cursor, read from the recording.

use std::collections::BTreeSet;

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::recording::{LifeId, Recording, SlotId, Step, up_to};

use super::{deceased, went_wrong};
use crate::scene::Scene;

/// Of more entities than this, an even sample is drawn.
const MOST_SAMPLED: usize = 160;
/// Of pushes, effects, references and entities of note, each.
const MOST_RECENT: usize = 12;
/// For how many frames a push or a destroyed entity leaves a trace.
const AFTERGLOW: i64 = 2;

pub type Point = [f64; 2];

pub struct Sights {
    pub figures: Vec<Figure>,
    pub pushes: Vec<Push>,
    pub effects: Vec<Effect>,
    pub tethers: Vec<Tether>,
    /// One entity in this many is in the sample.
    pub stride: usize,
    pub spawned: usize,
}

pub struct Figure {
    pub life: LifeId,
    pub at: Point,
    pub player: bool,
    pub marked_dead: bool,
    pub destroyed: bool,
}

pub struct Push {
    pub from: Point,
    pub to: Point,
    pub source: Point,
    pub fresh: bool,
    pub faulty: bool,
}

pub struct Effect {
    pub at: Point,
    /// Who died, and how many frames before.
    pub cause: Option<(String, u64)>,
    pub faulty: bool,
}

/// A hit's reference to its attacker.
pub struct Tether {
    pub ends: [Point; 2],
    pub fate: Fate,
}

impl Sights {
    pub fn of(scene: &Scene) -> Self {
        let Scene { recording, cursor, .. } = scene;
        let (seen, stride) = (slots(recording, *cursor), stride(recording));
        let newest = seen.iter().rev().take(if stride > 1 { 1 } else { 0 });
        let sampled = seen.iter().step_by(stride).chain(newest).filter_map(|&slot| life_in(recording, slot));
        let lives = BTreeSet::from_iter(sampled.chain(of_note(scene)));
        Self {
            figures: lives.into_iter().filter_map(|life| figure(recording, life, *cursor)).collect(),
            pushes: recent(recording, "knockback", *cursor, AFTERGLOW)
                .filter_map(|step| push(recording, step, *cursor))
                .collect(),
            effects: recent(recording, "effect", *cursor, 0)
                .filter_map(|step| effect(recording, step, *cursor))
                .collect(),
            tethers: tethers(recording, *cursor),
            stride,
            spawned: seen.len(),
        }
    }

    /// What the camera must take in. It covers the whole run where it can, so that stepping does not move it.
    pub fn extent(&self, recording: &Recording) -> Vec<Point> {
        let last = recording.last_step();
        let sampled =
            slots(recording, last).iter().step_by(self.stride).filter_map(|&slot| life_in(recording, slot));
        let starts =
            sampled.filter_map(|life| position(recording, life, recording.lives()[life].began.min(last)));
        let written = ["knockback", "effect"].into_iter().flat_map(|path| {
            let steps = recording.state_writes(path).iter().take(2 * MOST_RECENT);
            steps.filter_map(move |&step| recording.state(path, step)).flat_map(points)
        });
        let mut extent: Vec<_> = starts.chain(written).collect();
        extent.extend(self.figures.iter().map(|figure| figure.at));
        extent.extend(self.pushes.iter().flat_map(|push| [push.from, push.to, push.source]));
        extent.extend(self.effects.iter().map(|effect| effect.at));
        extent
    }
}

fn slots(recording: &Recording, cursor: Step) -> &[SlotId] {
    recording.find_space("").map_or(&[], |space| recording.slots_seen(space, cursor))
}

/// It is set by the whole run, so that the sample stays the same from step to step.
fn stride(recording: &Recording) -> usize {
    slots(recording, recording.last_step()).len().div_ceil(MOST_SAMPLED).max(1)
}

/// No slot is reused here.
fn life_in(recording: &Recording, slot: SlotId) -> Option<LifeId> {
    recording.slots()[slot].lives.first().copied()
}

/// The lives that are drawn even when the sample misses them: the selected one, and recent victims.
fn of_note(scene: &Scene) -> impl Iterator<Item = LifeId> {
    let Scene { recording, cursor, .. } = scene;
    let attacks = recording.find_container("in flight").map(|id| &recording.containers()[id].entries);
    let attacks = attacks.into_iter().flat_map(|entries| entries.between(0, *cursor).rev().take(MOST_RECENT));
    let victims = attacks.filter_map(|hold| recording.holds()[hold].life);
    victims.chain(scene.selection.life).chain(recording.about(*cursor).life)
}

fn figure(recording: &Recording, life: LifeId, cursor: Step) -> Option<Figure> {
    let destroyed = recording.has_ended(life, cursor);
    if destroyed && frames_since(recording, recording.lives()[life].ended, cursor) > AFTERGLOW {
        return None;
    }
    Some(Figure {
        life,
        at: position(recording, life, cursor)?,
        player: recording.field(life, "role", cursor) == Some("player"),
        marked_dead: recording.field(life, "dead", cursor) == Some("true"),
        destroyed,
    })
}

fn position(recording: &Recording, life: LifeId, cursor: Step) -> Option<Point> {
    points(recording.field(life, "position", cursor)?).next()
}

/// Each `(x, y)` in `text`.
fn points(text: &str) -> impl Iterator<Item = Point> {
    text.split('(').skip(1).filter_map(|rest| {
        let (x, y) = rest.split_once(')')?.0.split_once(", ")?;
        Some([x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into()])
    })
}

fn frames_since(recording: &Recording, step: Step, cursor: Step) -> i64 {
    recording.tick_at(cursor).saturating_sub(recording.tick_at(step))
}

/// The latest writes to `path` that are at most `frames` old, oldest first.
fn recent<'a>(
    recording: &'a Recording,
    path: &str,
    cursor: Step,
    frames: i64,
) -> impl Iterator<Item = Step> + use<'a> {
    let writes = up_to(recording.state_writes(path), cursor);
    let latest = writes[writes.len().saturating_sub(MOST_RECENT)..].iter().copied();
    latest.filter(move |&step| frames_since(recording, step, cursor) <= frames)
}

fn push(recording: &Recording, step: Step, cursor: Step) -> Option<Push> {
    let mut points = points(recording.state("knockback", step)?);
    let reading = recording.stack(step).nth(1);
    Some(Push {
        from: points.next()?,
        to: points.next()?,
        source: points.next()?,
        fresh: frames_since(recording, step, cursor) == 0,
        faulty: reading.is_some_and(|call| went_wrong(recording, call, cursor)),
    })
}

fn effect(recording: &Recording, step: Step, cursor: Step) -> Option<Effect> {
    let call = recording.about(step).frame?;
    // The death event is taken out just before the call that shows it.
    let death = recording.about(recording.frames()[call].call.checked_sub(1)?).hold;
    let cause = death.map(|hold| {
        let late = frames_since(recording, recording.holds()[hold].step, step);
        (deceased(recording.hold_label(hold)).to_owned(), late.unsigned_abs())
    });
    Some(Effect {
        at: points(recording.state("effect", step)?).next()?,
        cause,
        faulty: went_wrong(recording, call, cursor),
    })
}

fn tethers(recording: &Recording, cursor: Step) -> Vec<Tether> {
    let Some(id) = recording.find_container("hit sources") else { return Vec::new() };
    let holds = recording.containers()[id].entries.between(recording.clock().at(cursor).step, cursor);
    let tether = |hold| {
        let held = &recording.holds()[hold];
        let ends = [position(recording, held.owner?, cursor)?, position(recording, held.life?, cursor)?];
        Some(Tether { ends, fate: Fate::of(recording, hold, cursor) })
    };
    holds.take(MOST_RECENT).filter_map(tether).collect()
}
