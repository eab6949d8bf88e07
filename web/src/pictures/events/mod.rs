//! The frame loop: its phases in order, the field, and the containers of events.
//!
//! A crowd can have 10,000 members, so every part draws a bounded number of things and reads no more.

mod camera;
mod field;
mod phases;
mod shelves;
mod sights;

use tickscope_engine::recording::{FrameId, Recording, Step};
use yew::prelude::*;

use crate::browser::viewport::Viewport;
use crate::scene::Scene;

const MARGIN: f64 = 8.0;
const PHASES_HEIGHT: f64 = 24.0;

pub fn draw(scene: &Scene, room: Viewport) -> Html {
    let height = (room.height - PHASES_HEIGHT - 3.0 * MARGIN).max(40.0);
    let side = (room.width * 0.4).clamp(150.0, 340.0).round();
    let width = (room.width - side - 3.0 * MARGIN).max(40.0);
    let grid = format!(
        "grid-template:{PHASES_HEIGHT}px {height}px/{width}px {side}px;gap:{MARGIN}px;padding:{MARGIN}px"
    );
    html! {
        <div class="events" style={grid}>
            { phases::draw(scene) }
            { field::draw(scene, width, height) }
            { shelves::draw(scene, side, height) }
        </div>
    }
}

/// Whether a fault had been found inside the call by `cursor`.
fn went_wrong(recording: &Recording, call: FrameId, cursor: Step) -> bool {
    let (call, faults) = (&recording.frames()[call], &recording.findings().all);
    let first = faults.get(faults.partition_point(|fault| fault.step < call.call));
    first.is_some_and(|fault| fault.step <= call.end.min(cursor))
}

/// Who died, from the label of a death event.
fn deceased(label: &str) -> &str {
    label.strip_prefix("death of ").unwrap_or(label)
}

/// At most `most` characters.
fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A generous guess at the width of small text, in pixels.
fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character < '\u{1100}' { 6.6 } else { 12.0 }).sum()
}
