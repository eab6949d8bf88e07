//! One player's packets as a sequence diagram, the session's state, and the two views side by side.

mod diagram;
mod moments;
mod player;
mod views;

use player::Player;
use yew::prelude::*;

use crate::browser::viewport::Viewport;
use crate::scene::Scene;

const SIDE_WIDTH: f64 = 180.0;
/// Below this width the views go under the diagram.
const NARROW: f64 = 480.0;
const BAR_HEIGHT: f64 = 28.0;

pub fn draw(scene: &Scene, room: Viewport) -> Html {
    let Some(player) = Player::in_focus(scene) else {
        return html! { <p class="empty">{ t!("reconnect-nobody") }</p> };
    };
    let height = room.height - BAR_HEIGHT;
    let narrow = room.width < NARROW;
    let (diagram, views) = if narrow {
        let below = (height * 0.22).clamp(58.0, 130.0);
        ([room.width, height - below], below)
    } else {
        let side = SIDE_WIDTH.max(room.width * 0.28);
        ([room.width - side, height], height)
    };
    html! {
        <div class={classes!("reconnect", narrow.then_some("stacked"))}>
            { player.summary() }
            { diagram::draw(&player, diagram) }
            { views::draw(&player, views, narrow) }
        </div>
    }
}
