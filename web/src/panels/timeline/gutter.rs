//! The lanes' names, left of the lanes.

use tickscope_engine::recording::Recording;
use tickscope_engine::view::timeline::{LaneView, lane_name, lane_space};
use yew::prelude::*;

use super::text::{fitted_id, text_width};
use crate::scene::Scene;

const MARGIN: f64 = 8.0;
const LINE_HEIGHT: f64 = 15.0;

/// Judged by lanes from all over the list. A longer name is shortened.
pub fn width(recording: &Recording) -> f64 {
    const SAMPLE: usize = 256;
    let lanes = || recording.lanes().ids();
    let sample = lanes().step_by(recording.lanes().len() / SAMPLE + 1).chain(lanes().next_back());
    let needed = |lane| {
        let space = text_width(lane_space(recording, lane).unwrap_or_default());
        text_width(&lane_name(recording, lane)).max(space) + 3.0 * MARGIN
    };
    sample.map(needed).fold(44.0, f64::max).min(130.0)
}

pub fn full_name(scene: &Scene, view: &LaneView) -> String {
    match &view.space {
        Some(space) => t!("timeline-lane-in", slot = view.name.as_str(), space = scene.quote(space)),
        None => scene.quote(&view.name),
    }
}

/// The lane's name on the baseline `y`, under that of its space.
pub fn draw(scene: &Scene, view: &LaneView, width: f64, y: f64) -> Html {
    let line = |class: &'static str, text: &str, y: f64| {
        html! {
            <text {class} x={MARGIN.to_string()} y={y.to_string()}>
                <title>{ full_name(scene, view) }</title>
                { fitted_id(&scene.quote(text), width - 2.0 * MARGIN) }
            </text>
        }
    };
    html! {
        <>
            <rect class="gutter" width={(width - MARGIN).to_string()} height="100%" />
            { line("lane-name", &view.name, y) }
            { view.space.as_ref().map(|space| line("lane-space", space, y - LINE_HEIGHT)) }
        </>
    }
}
