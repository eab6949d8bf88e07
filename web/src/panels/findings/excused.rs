//! The touches of the dead that were excused, on request.

use tickscope_engine::analysis::excused::{self, ExcusedPlace};
use tickscope_engine::recording::Place;
use yew::prelude::*;

use crate::scene::{Scene, prose};

const MOST: usize = 200;

pub fn excused(scene: &Scene) -> Html {
    let places = scene.recording.excused();
    let row = |place: &ExcusedPlace| {
        html! {
            <li>
                <button class="row" onclick={scene.seek(place.step)}>
                    <span class="place">{ place.at.as_deref().map(|at| Place::parse(at).short()) }</span>
                    { " " }
                    { prose(&excused::reason(place.excuse)) }
                </button>
            </li>
        }
    };
    html! {
        if !places.is_empty() {
            <details class="excused">
                <summary>{ t!("findings-excused", count = places.len()) }</summary>
                <ul>{ for places.iter().take(MOST).map(row) }</ul>
                if places.len() > MOST { <p class="hint">{ t!("findings-excused-more") }</p> }
            </details>
        }
    }
}
