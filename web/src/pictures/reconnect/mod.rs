//! One player's packets as a sequence diagram, the session's state, and the two views side by side.

mod diagram;
mod summary;
mod views;

use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::reconnect::Player;
use yew::prelude::*;

use crate::scene::Scene;

const SIDE_WIDTH: f64 = 180.0;
/// Below this width the views go under the diagram.
const NARROW: f64 = 480.0;
const BAR_HEIGHT: f64 = 28.0;

pub fn draw(scene: &Scene, room: Size) -> Html {
    let Some(player) = Player::in_focus(scene.viewpoint()) else {
        return html! { <p class="empty">{ t!("reconnect-nobody") }</p> };
    };
    let height = room.height - BAR_HEIGHT;
    let narrow = room.width < NARROW;
    let views_height = if narrow { (height * 0.22).clamp(58.0, 130.0) } else { height };
    let diagram = if narrow {
        Size { width: room.width, height: height - views_height }
    } else {
        Size { width: room.width - SIDE_WIDTH.max(room.width * 0.28), height }
    };
    html! {
        <div class={classes!("reconnect", narrow.then_some("stacked"))}>
            { summary::draw(scene, player) }
            { diagram::draw(scene, player, diagram) }
            { views::draw(scene, player, views_height, narrow) }
        </div>
    }
}
