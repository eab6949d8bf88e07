//! The frame loop: its phases in order, the field, and the containers of events.

mod field;
mod phases;
mod shelves;

use tickscope_systems::pictures::Size;
use yew::prelude::*;

use crate::scene::Scene;

const MARGIN: f64 = 8.0;
const PHASES_HEIGHT: f64 = 24.0;

pub fn draw(scene: &Scene, room: Size) -> Html {
    let height = (room.height - PHASES_HEIGHT - 3.0 * MARGIN).max(40.0);
    let side = (room.width * 0.4).clamp(150.0, 340.0).round();
    let width = (room.width - side - 3.0 * MARGIN).max(40.0);
    let grid = format!(
        "grid-template:{PHASES_HEIGHT}px {height}px/{width}px {side}px;gap:{MARGIN}px;padding:{MARGIN}px"
    );
    html! {
        <div class="events" style={grid}>
            { phases::draw(scene) }
            { field::draw(scene, Size { width, height }) }
            { shelves::draw(scene, Size { width: side, height }) }
        </div>
    }
}
