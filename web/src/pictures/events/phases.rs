//! The phases of the present frame, in the order in which they ran.

use tickscope_engine::recording::{FrameId, Recording, Step};
use yew::prelude::*;

use super::went_wrong;
use crate::scene::Scene;

/// Each phase's function and message, in the usual order.
const PHASES: [(&str, &str); 5] = [
    ("World::run_writers", "events-phase-writers"),
    ("World::apply_damage", "events-phase-damage"),
    ("World::collect_deaths", "events-phase-deaths"),
    ("World::playback", "events-phase-playback"),
    ("Bridge::update", "events-phase-bridge"),
];

pub fn draw(scene: &Scene) -> Html {
    let Scene { recording, cursor, .. } = scene;
    let calls = calls_of_frame(recording, *cursor);
    let mut phases = PHASES.map(|(function, name)| {
        (name, calls.iter().copied().find(|&call| recording.function(call) == function))
    });
    phases.sort_by_key(|(_, call)| call.map_or(Step::MAX, |call| recording.frames()[call].call));
    html! {
        <div class="events-phases">
            <b>{ t!("events-frame", tick = recording.tick_at(*cursor)) }</b>
            <ol aria-label={t!("events-phases")}>
                { for phases.map(|(name, call)| phase(scene, name, call)) }
            </ol>
        </div>
    }
}

fn phase(scene: &Scene, name: &'static str, call: Option<FrameId>) -> Html {
    let Some(call) = call else { return html! { <li><button disabled=true>{ t!(name) }</button></li> } };
    let frame = &scene.recording.frames()[call];
    let (running, faulty) = (scene.cursor <= frame.end, went_wrong(&scene.recording, call, scene.cursor));
    let mark = match (faulty, running) {
        (true, _) => "✕ ",
        (_, true) => "",
        _ => "✓ ",
    };
    html! {
        <li class={classes!("begun", faulty.then_some("faulty"))} aria-current={running.then_some("step")}>
            <button onclick={scene.seek(frame.call)}>{ mark }{ t!(name) }</button>
        </li>
    }
}

/// The calls that the present tick's outermost call had made by `cursor`.
fn calls_of_frame(recording: &Recording, cursor: Step) -> Vec<FrameId> {
    const MOST_STEPS: usize = 16;
    let start = recording.clock().at(cursor).step + 1;
    let Some(frame) = (start <= cursor).then(|| recording.about(start).frame).flatten() else {
        return Vec::new();
    };
    let steps = recording.own_steps(frame, start).take(MOST_STEPS).take_while(|&step| step <= cursor);
    steps.filter_map(|step| recording.about(step).frame).filter(|&call| call != frame).collect()
}
