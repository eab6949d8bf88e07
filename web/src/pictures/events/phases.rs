//! The phases of the present frame.

use tickscope_systems::pictures::events::{Phase, PhaseCall, phases};
use yew::prelude::*;

use crate::scene::Scene;

pub fn draw(scene: &Scene) -> Html {
    html! {
        <div class="events-phases">
            <b>{ t!("events-frame", tick = scene.recording.tick_at(scene.cursor)) }</b>
            <ol aria-label={t!("events-phases")}>
                { for phases(scene.viewpoint()).map(|phase| draw_phase(scene, phase)) }
            </ol>
        </div>
    }
}

fn draw_phase(scene: &Scene, phase: Phase) -> Html {
    let name = t!(format!("events-phase-{}", phase.name));
    let Some(call) = phase.call else { return html! { <li><button disabled=true>{ name }</button></li> } };
    let mark = match call {
        PhaseCall { faulty: true, .. } => "✕ ",
        PhaseCall { passed: true, .. } => "✓ ",
        _ => "",
    };
    html! {
        <li class={classes!("begun", call.faulty.then_some("faulty"))} aria-current={call.running.then_some("step")}>
            <button onclick={scene.seek(call.start)}><span class="outcome">{ mark }</span>{ name }</button>
        </li>
    }
}
