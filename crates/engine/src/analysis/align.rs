//! Lines up two runs of one scenario: by command, then by tick, then by what each event is.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;
use tickscope_format::event::Event;

use crate::recording::{Recording, Step, up_to};
use crate::slices::{Meter, at_once};

/// How far apart two runs may drift within one stretch and still be found to meet again.
const LOOK_AHEAD: usize = 32;

/// The step of `to` that matches `step` of `from`, to keep a person's place when the scenario runs again.
pub fn carry_over(from: &Recording, to: &Recording, step: Step) -> Step {
    const REACH: Step = 2000;
    let line = up_to(&from.script().starts, step).len();
    if step == from.last_step() || line > to.script().starts.len() {
        return to.last_step();
    }
    let own = stretches(from, line).enumerate().find(|(_, stretch)| stretch.contains(&step));
    let Some(((_, own), other)) =
        own.and_then(|own| Some((own.clone(), stretches(to, line).take(own.0 + 1).last()?)))
    else {
        return 0;
    };
    // Of a tick with very many events, only those near `step` are lined up.
    let skipped = (step - own.start).saturating_sub(REACH);
    let [own, other] = [own, other].map(|whole| {
        let start = (whole.start + skipped).min(whole.end - 1);
        start..whole.end.min(start + 2 * REACH)
    });
    let mut pairs = Vec::new();
    at_once(pair_up([from, to], [own, other.clone()], &mut pairs, &Meter::default()));
    pairs.iter().rfind(|pair| pair[0] <= step).map_or(other.start, |pair| pair[1])
}

/// The steps of the `line`th line that ran, split at each tick. Line 0 is the setting up.
pub(super) fn stretches(recording: &Recording, line: usize) -> impl Iterator<Item = Range<Step>> {
    let starts = &recording.script().starts;
    let total = recording.len() as Step;
    let start = line.checked_sub(1).map_or(0, |before| starts.get(before).copied().unwrap_or(total));
    let end = starts.get(line).copied().unwrap_or(total);
    let ticks = &recording.clock().ticks()[recording.clock().index_at(start) + 1..];
    let ends = ticks.iter().map(|tick| tick.step).take_while(move |&step| step < end).chain([end]);
    ends.scan(start, |start, end| Some(std::mem::replace(start, end)..end))
        .filter(|stretch| !stretch.is_empty())
}

/// Appends pairs of steps that visit every step of both stretches, like events together. The reads of switches
/// take no part in the matching, and each gets a pair of its own, so the rest pair up as they would without them.
pub(super) async fn pair_up(
    runs: [&Recording; 2],
    stretches: [Range<Step>; 2],
    pairs: &mut Vec<[Step; 2]>,
    meter: &Meter,
) {
    let mut sides = [Vec::new(), Vec::new()];
    for (side, events) in sides.iter_mut().enumerate() {
        for step in stretches[side].clone().filter(|&step| !runs[side].switch_reads().contains(step)) {
            events.push(likeness(runs[side], step));
            meter.item().await;
        }
    }
    let mut next = stretches.clone().map(|stretch| stretch.start);
    let mut rest = [&sides[0][..], &sides[1][..]];
    while rest.iter().any(|events| !events.is_empty()) {
        let skips: [usize; 2] = next_meeting(rest[0], rest[1]).into();
        // Unlike events pass side by side, and the shorter side waits.
        for passed in 0..skips[0].max(skips[1]) {
            let moves = skips.map(|skip| passed < skip);
            let is_at_switch = |next: [Step; 2]| {
                [0, 1].map(|side| moves[side] && runs[side].switch_reads().contains(next[side]))
            };
            while is_at_switch(next).contains(&true) {
                let which = is_at_switch(next);
                pairs.push(advance(&mut next, which));
            }
            pairs.push(advance(&mut next, moves));
            meter.item_of(next[0] as usize, runs[0].len()).await;
        }
        rest = [0, 1].map(|side| &rest[side][skips[side]..]);
    }
}

/// Moves some sides on by a step, and gives the steps that both are then at.
fn advance(next: &mut [Step; 2], moves: [bool; 2]) -> [Step; 2] {
    *next = [0, 1].map(|side| next[side] + Step::from(moves[side]));
    next.map(|step| step.saturating_sub(1))
}

/// How many events of each side to pass next: the like pair in front, or all up to the nearest like pair.
fn next_meeting(left: &[u64], right: &[u64]) -> (usize, usize) {
    let offsets = (0..2 * LOOK_AHEAD).flat_map(|distance| (0..=distance).map(move |i| (i, distance - i)));
    let mut offsets = offsets.take(if left.is_empty() || right.is_empty() { 0 } else { usize::MAX });
    match offsets.find(|&(i, j)| left.get(i).is_some_and(|event| right.get(j) == Some(event))) {
        Some((0, 0)) => (1, 1),
        Some(meeting) => meeting,
        None => (left.len().min(LOOK_AHEAD), right.len().min(LOOK_AHEAD)),
    }
}

/// Equal for events that are the same thing happening, even with other values.
fn likeness(recording: &Recording, step: Step) -> u64 {
    let event = recording.event(step);
    let name = match &event {
        Event::Call { function, .. } => Some(*function),
        Event::Return { function, .. } => *function,
        Event::Hold(hold) => Some(hold.name),
        Event::Take { name } => Some(*name),
        Event::Use(used) => used.name,
        Event::Release(release) => release.name,
        Event::Spawn(spawn) => spawn.label,
        Event::State(state) => Some(state.path),
        Event::Branch(branch) => Some(branch.test),
        Event::Check(check) => Some(check.name),
        _ => None,
    };
    let mut hasher = FxHasher::default();
    (std::mem::discriminant(&event), name).hash(&mut hasher);
    hasher.finish()
}
