//! The frame loop: its phases in order, the field, and the containers of events.

mod field;
mod phases;
mod shelves;

use tickscope_systems::pictures::Size;
use yew::prelude::*;

use crate::scene::Scene;

const MARGIN: f64 = 8.0;
const PHASES_HEIGHT: f64 = 24.0;
/// Below this width the shelves go under the field, a line each, if there is the height.
const NARROW: f64 = 400.0;
const STACKED_SHELVES: f64 = 105.0;

pub fn draw(scene: &Scene, room: Size) -> Html {
    let height = (room.height - PHASES_HEIGHT - 3.0 * MARGIN).max(40.0);
    let width = room.width - 2.0 * MARGIN;
    let (field, shelves, grid) = if room.width < NARROW && height >= 2.0 * STACKED_SHELVES {
        let field = Size { width, height: height - STACKED_SHELVES - MARGIN };
        let grid = format!("{}px {STACKED_SHELVES}px/{width}px", field.height);
        (field, Size { width, height: STACKED_SHELVES }, grid)
    } else {
        let shelves = Size { width: (room.width * 0.4).clamp(150.0, 340.0).round(), height };
        let field = Size { width: (width - shelves.width - MARGIN).max(40.0), height };
        (field, shelves, format!("{height}px/{}px {}px", field.width, shelves.width))
    };
    let grid = format!("grid-template:{PHASES_HEIGHT}px {grid};gap:{MARGIN}px;padding:{MARGIN}px");
    html! {
        <div class="events" style={grid}>
            { phases::draw(scene) }
            { field::draw(scene, field) }
            { shelves::draw(scene, shelves) }
        </div>
    }
}
