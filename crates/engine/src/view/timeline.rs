//! Lives as bars and stored items as arcs, along a time axis on which each tick is one unit wide.

use std::ops::Range;

use tickscope_format::message::LifeName;

use super::slots::telling_space;
use crate::analysis::fate::{Fate, doomed_since};
use crate::recording::{HoldId, LaneId, LaneOf, LifeId, Recording, Step, Tick, up_to};

/// More than this in one lane cannot be told apart, and is shown as a density.
const MOST_BARS: usize = 60;
const MOST_ARCS: usize = 40;
/// Nor can more arcs than this, if the window is so wide that they are mere specks.
const MOST_SPECKS: usize = 6;
const MOST_STEPS_IN_FULL: Step = 5000;
const BUCKETS: usize = 96;

/// The axis of one recording. The events of a tick are spread evenly across it.
#[derive(Clone, Copy)]
pub struct Axis<'a>(pub &'a Recording);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LaneView {
    pub name: String,
    /// The space of its slot, where the name alone would not tell.
    pub space: Option<String>,
    pub bars: Vec<Bar>,
    pub arcs: Vec<Arc>,
    /// In place of bars, or of most arcs, when there are too many.
    pub life_crowd: Option<Crowd>,
    pub item_crowd: Option<Crowd>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    /// How many are in the window, and how many in each equal part of it.
    pub total: usize,
    pub parts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub life: LifeName,
    pub span: Range<f64>,
    pub ended: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arc {
    pub hold: HoldId,
    pub label: String,
    /// The life it is meant for.
    pub life: Option<LifeName>,
    pub span: Range<f64>,
    /// From here on its target is gone.
    pub doomed_from: Option<f64>,
    pub fate: Fate,
    pub due: Option<i64>,
}

impl Axis<'_> {
    fn ticks(&self) -> &[Tick] {
        self.0.clock().ticks()
    }

    fn steps_of(&self, index: usize) -> Range<Step> {
        self.ticks()[index].step..self.ticks().get(index + 1).map_or(self.0.len() as Step, |next| next.step)
    }

    /// The stretches within `window` that a rewind undoes. Those that are too close to tell apart are joined.
    pub fn undone(&self, window: &Range<f64>) -> Vec<Range<f64>> {
        let least_gap = (window.end - window.start) / 400.0;
        let steps = self.step_at(window.start)..=self.step_at(window.end);
        let mut spans: Vec<Range<f64>> = Vec::new();
        let near = self.0.undone_steps().skip_while(|undone| undone.end < *steps.start());
        for undone in
            near.take_while(|undone| undone.start <= *steps.end()).filter(|undone| !undone.is_empty())
        {
            let start = (self.position(undone.start - 1) + self.position(undone.start)) / 2.0;
            let end = self.position(undone.end).min(window.end);
            match spans.last_mut() {
                Some(last) if start - last.end < least_gap => last.end = end,
                _ => spans.push(start.max(window.start)..end),
            }
        }
        spans
    }

    pub fn position(&self, step: Step) -> f64 {
        let index = self.0.clock().index_at(step);
        let steps = self.steps_of(index);
        self.ticks()[index].position + (f64::from(step - steps.start) + 0.5) / steps.len() as f64
    }

    pub fn step_at(&self, position: f64) -> Step {
        let index = self.ticks().partition_point(|tick| tick.position <= position).saturating_sub(1);
        let steps = self.steps_of(index);
        let into = (position - self.ticks()[index].position).clamp(0.0, 1.0) * steps.len() as f64;
        (steps.start + into as Step).min(steps.end.saturating_sub(1))
    }

    /// Whether ticks are no measure of a game's trace, because it has none or far too few.
    fn goes_by_steps(&self) -> bool {
        const MOST_IN_A_TICK: usize = 5000;
        self.0.script().starts.is_empty() && self.0.len() / self.ticks().len() > MOST_IN_A_TICK
    }

    /// The middle of the tick at which an item stored at `step` is due.
    fn due_position(&self, step: Step, due: i64) -> f64 {
        let tick = self.0.clock().at(step);
        tick.position + (due as f64 - tick.number as f64) + 0.5
    }

    /// From the tick of the first lane to the last tick, and a little further for what is still due then.
    pub fn extent(&self) -> Range<f64> {
        const LATEST_ITEMS: usize = 64;
        let recording = self.0;
        let first = recording.lanes().id(0).map_or(0, |lane| recording.lanes()[lane].first_seen);
        let start = recording.clock().at(first).position;
        let end = recording.clock().at(recording.last_step()).position + 1.0;
        if self.goes_by_steps() {
            return start..end;
        }
        let unfinished = recording
            .holds()
            .ids()
            .rev()
            .take(LATEST_ITEMS)
            .filter(|&hold| recording.holds()[hold].released > recording.last_step());
        let dues = unfinished.filter_map(|hold| {
            Some(self.due_position(recording.holds()[hold].step, recording.hold_event(hold).due?) + 0.5)
        });
        start..dues.fold(end, f64::max).min(end + (end - start).max(8.0))
    }

    /// What to show until a person zooms: a short run whole; of a long one, the page that the cursor is
    /// on, widened to take in the followed `item`.
    pub fn window(&self, extent: &Range<f64>, cursor: Step, item: Option<HoldId>) -> Range<f64> {
        const PAGE: f64 = 16.0;
        const PAGE_OF_STEPS: Step = 800;
        if self.goes_by_steps() {
            let start = (cursor - cursor % (PAGE_OF_STEPS / 2)).saturating_sub(PAGE_OF_STEPS / 4);
            return self.position(start)..self.position(start + PAGE_OF_STEPS);
        }
        if extent.end - extent.start <= 1.5 * PAGE {
            return extent.clone();
        }
        let now = self.position(cursor);
        let page = (((now - extent.start) / (PAGE / 2.0)).floor() - 0.5) * (PAGE / 2.0) + extent.start;
        let start = page.min(extent.end - PAGE).max(extent.start);
        let stored = item.map(|hold| &self.0.holds()[hold]).filter(|held| held.step <= cursor);
        let current = stored.filter(|held| held.released >= self.step_at(start));
        current.map_or(start, |held| start.min(self.position(held.step).floor()))..start + PAGE
    }

    /// The window nearest to this start and span that is within `extent` and has room for a few steps.
    pub fn fitted(&self, extent: &Range<f64>, start: f64, span: f64) -> Range<f64> {
        const FEWEST_STEPS: f64 = 4.0;
        let steps = self.steps_of(self.0.clock().index_at(self.step_at(start + span / 2.0))).len();
        let wide = span.max((FEWEST_STEPS / steps as f64).min(0.25)).min(extent.end - extent.start);
        let start = (start + (span - wide) / 2.0).min(extent.end - wide).max(extent.start);
        start..start + wide
    }

    /// Up to about `most` ticks to label within `window`, as position and number.
    pub fn marks(&self, window: &Range<f64>, most: usize) -> Vec<(f64, i64)> {
        let mark = |position: f64| {
            let tick = self.ticks()
                [self.ticks().partition_point(|tick| tick.position <= position).saturating_sub(1)];
            (position, tick.number.saturating_add((position - tick.position) as i64))
        };
        round_numbers(window.clone(), most).map(mark).collect()
    }

    /// Steps to label instead, where the window has too few ticks to go by.
    pub fn step_marks(&self, window: &Range<f64>, most: usize) -> Option<Vec<(f64, i64)>> {
        let steps = f64::from(self.step_at(window.start))..f64::from(self.step_at(window.end)) + 1.0;
        let mark = |step: f64| (self.position(step as Step), step as i64);
        let span = window.end - window.start;
        (span < if self.goes_by_steps() { 2.0 } else { 1.0 })
            .then(|| round_numbers(steps, most).map(mark).collect())
    }
}

/// About `most` whole multiples of 1, 2, 5, 10 and so on that cover `range`.
fn round_numbers(range: Range<f64>, most: usize) -> impl Iterator<Item = f64> {
    let wanted = (range.end - range.start) / most.max(1) as f64;
    let mut strides = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|factor| factor * 10f64.powi(power)));
    let stride = strides.find(|&stride| stride >= wanted).unwrap_or(wanted);
    let first = (range.start / stride).floor() * stride;
    (0..=most + 1)
        .map(move |index| first + index as f64 * stride)
        .take_while(move |&number| number < range.end)
}

/// The steps of the faults within `steps`, thinned out to about `most`, to be marked on an axis.
pub fn finding_marks(recording: &Recording, steps: Range<Step>, most: Step) -> impl Iterator<Item = Step> {
    let findings = &recording.findings().all;
    let apart = (steps.len() as Step / most).max(1);
    let next = move |from| {
        let finding = findings.get(findings.partition_point(|finding| finding.step < from))?;
        Some(finding.step).filter(|&step| step < steps.end)
    };
    std::iter::successors(next(steps.start), move |&step| next(step + apart))
}

/// How many lanes there are at `cursor`. They are numbered in order of first appearance.
pub fn lane_count(recording: &Recording, cursor: Step) -> usize {
    recording.lanes().partition_point(|lane| lane.first_seen <= cursor)
}

pub fn lane_name(recording: &Recording, lane: LaneId) -> String {
    match recording.lanes()[lane].of {
        LaneOf::Container(container) => recording.containers()[container].name.clone(),
        LaneOf::Slot(slot) => recording.slot_label(slot),
    }
}

pub fn lane_space(recording: &Recording, lane: LaneId) -> Option<&str> {
    match recording.lanes()[lane].of {
        LaneOf::Container(_) => None,
        LaneOf::Slot(slot) => telling_space(recording, recording.slots()[slot].space),
    }
}

/// What a lane has within `window` at `cursor`. `keep` is drawn even in a crowd.
pub fn lane(
    recording: &Recording,
    id: LaneId,
    window: &Range<f64>,
    cursor: Step,
    keep: &[HoldId],
) -> LaneView {
    let axis = Axis(recording);
    let lane = &recording.lanes()[id];
    let from = axis.step_at(window.start).min(cursor);
    let to = axis.step_at(window.end).min(cursor);
    let crowd = |within: &dyn Fn(Step, Step) -> usize| {
        let edge =
            |bucket: usize| window.start + (window.end - window.start) * bucket as f64 / BUCKETS as f64;
        let past = (0..BUCKETS).take_while(|&bucket| edge(bucket) <= axis.position(cursor));
        let mut parts: Vec<_> = past
            .map(|bucket| within(axis.step_at(edge(bucket)), axis.step_at(edge(bucket + 1)).min(cursor)))
            .collect();
        parts.resize(BUCKETS, 0);
        Some(Crowd { total: within(from, to), parts })
    };
    let space = lane_space(recording, id).map(str::to_owned);
    let mut view = LaneView { name: lane_name(recording, id), space, ..LaneView::default() };
    if let LaneOf::Slot(slot) = lane.of {
        let lives = recording.lives_of(slot, to);
        let lives = &lives[lives.partition_point(|&life| recording.lives()[life].ended < from)..];
        if lives.len() > MOST_BARS {
            view.life_crowd = crowd(&|from, to| {
                let earlier = recording.lives_of(slot, from).len()
                    - usize::from(recording.occupant(slot, from).is_some());
                recording.lives_of(slot, to).len() - earlier
            });
        } else {
            view.bars = lives.iter().map(|&life| bar(recording, life, cursor)).collect();
        }
    }
    let mut holds: Vec<_> = lane.holds.between(from, to).take(MOST_ARCS + 1).collect();
    let is_speck = |&hold: &HoldId| {
        let held = &recording.holds()[hold];
        (axis.position(held.released.min(cursor)) - axis.position(held.step)) * BUCKETS as f64
            <= window.end - window.start
    };
    let is_large = to - from > MOST_STEPS_IN_FULL;
    if holds.len() > MOST_ARCS || is_large && holds.len() > MOST_SPECKS && holds.iter().all(is_speck) {
        let all = &lane.holds;
        view.item_crowd = crowd(&|from, to| all.count_at(from) + all.started_by(to) - all.started_by(from));
        holds = keep
            .iter()
            .copied()
            .filter(|&hold| recording.past(hold).lane == id && recording.holds()[hold].step <= cursor)
            .collect();
        holds.dedup();
    }
    view.arcs = holds.into_iter().map(|hold| arc(recording, hold, cursor)).collect();
    view
}

fn bar(recording: &Recording, life: LifeId, cursor: Step) -> Bar {
    let axis = Axis(recording);
    let entry = &recording.lives()[life];
    let span = axis.position(entry.began)..axis.position(entry.ended.min(cursor));
    Bar { life: recording.life_name(life), span, ended: entry.ended <= cursor }
}

fn arc(recording: &Recording, hold: HoldId, cursor: Step) -> Arc {
    let axis = Axis(recording);
    let held = &recording.holds()[hold];
    let event = recording.hold_event(hold);
    let fate = Fate::of(recording, hold, cursor);
    let settled = up_to(&recording.past(hold).uses, cursor).last().copied().unwrap_or(held.released);
    let (last, end) = match fate {
        _ if settled > cursor || fate == Fate::Doomed => {
            let due = event.due.map_or(0.0, |due| axis.due_position(held.step, due));
            (cursor, due.max(axis.position(cursor)))
        }
        _ => (settled, axis.position(settled)),
    };
    Arc {
        hold,
        label: recording.hold_label(hold).to_owned(),
        life: held.life.or(held.owner).map(|life| recording.life_name(life)),
        span: axis.position(held.step)..end,
        doomed_from: doomed_since(recording, hold, last)
            .filter(|&step| step != settled)
            .map(|step| axis.position(step.max(held.step))),
        fate,
        due: event.due,
    }
}
