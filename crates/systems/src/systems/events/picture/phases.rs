//! The phases of the present frame, in the order in which they ran.

use tickscope_engine::recording::{FrameId, HoldId, Step, up_to};

use crate::viewpoint::Viewpoint;

/// Each phase's name and function, in the usual order.
const PHASES: [(&str, &str); 5] = [
    ("writers", "World::run_writers"),
    ("damage", "World::apply_damage"),
    ("deaths", "World::collect_deaths"),
    ("playback", "World::playback"),
    ("bridge", "Bridge::update"),
];

#[derive(Debug, PartialEq)]
pub struct Phase {
    pub name: &'static str,
    /// `None` until it begins.
    pub call: Option<PhaseCall>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhaseCall {
    pub start: Step,
    pub running: bool,
    pub faulty: bool,
    /// It is over, and nothing went wrong in it. A run whose verdicts are hidden does not say.
    pub passed: bool,
}

pub fn phases(view: Viewpoint<'_>) -> [Phase; 5] {
    let calls = calls_of_frame(view);
    let mut phases = PHASES.map(|(name, function)| {
        let call = calls.iter().find(|&&call| view.recording.function(call) == function);
        Phase { name, call: call.map(|&call| PhaseCall::of(view, call)) }
    });
    phases.sort_by_key(|phase| phase.call.map_or(Step::MAX, |call| call.start));
    phases
}

impl PhaseCall {
    fn of(view: Viewpoint<'_>, call: FrameId) -> Self {
        let frame = &view.recording.frames()[call];
        let running = view.cursor <= frame.end;
        let faulty = went_wrong(view, call);
        let passed = !running && !faulty && !view.recording.hides_verdicts();
        Self { start: frame.call, running, faulty, passed }
    }
}

/// Whether the call had done something wrong by the cursor.
pub(super) fn went_wrong(view: Viewpoint<'_>, call: FrameId) -> bool {
    let frame = &view.recording.frames()[call];
    let end = frame.end.min(view.cursor);
    let findings = &view.recording.findings().all;
    let first = findings.get(findings.partition_point(|finding| finding.step < frame.call));
    first.is_some_and(|finding| finding.step <= end) || repeats_a_fault(view, frame.call, end)
}

/// A hit that lands again is a finding once, and is as wrong in every frame after that.
fn repeats_a_fault(view: Viewpoint<'_>, start: Step, end: Step) -> bool {
    /// An entry that is left over from an earlier frame is among the oldest.
    const MOST_ENTRIES: usize = 256;
    let containers = view.recording.containers();
    let is_used_again = |hold: HoldId| {
        let was_found = view.recording.finding_of(hold).is_some_and(|(step, _)| step < start);
        was_found && up_to(&view.recording.past(hold).uses, end).last().is_some_and(|&used| used >= start)
    };
    containers.ids().any(|id| containers[id].entries.at(start).take(MOST_ENTRIES).any(is_used_again))
}

/// The calls that the present tick's outermost call had made by the cursor.
fn calls_of_frame(view: Viewpoint<'_>) -> Vec<FrameId> {
    const MOST_STEPS: usize = 16;
    let Viewpoint { recording, cursor, .. } = view;
    let start = view.tick_start() + 1;
    let Some(frame) = (start <= cursor).then(|| recording.about(start).frame).flatten() else {
        return Vec::new();
    };
    let steps = recording.own_steps(frame, start).take(MOST_STEPS).take_while(|&step| step <= cursor);
    steps.filter_map(|step| recording.about(step).frame).filter(|&call| call != frame).collect()
}
