//! A system's own picture: the one part of the page that knows a system.
//!
//! A picture is a function of the [`Scene`] and of the room it has. It reads only the recording, at
//! `scene.cursor` (`core/src/recording/query.rs` has the queries), and fills its room without scrolling.
//! It colours a life with [`Scene::life_classes`], which sets `--ink` and `--tint` and marks the selection,
//! selects one with [`Scene::ask`], and adds a scenario line with [`Scene::append`]. A saved run may have
//! been edited, so a missing or odd value must leave something out and never panic.
//!
//! Its wording goes in `locales/en/SYSTEM.ftl`, and its styles, from the variables of `style/base.css`, in
//! `style/pictures/SYSTEM.css`.

mod events;
mod reconnect;
mod rooms;
mod stairs;

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, Recording};
use yew::prelude::*;

use crate::browser::viewport::{Viewport, use_viewport};
use crate::panels::{Panel, PanelId};
use crate::scene::{Scene, SceneProps};

/// Draws into `width` × `height` pixels. It may return a component of its own, if it needs hooks.
type Draw = fn(&Scene, Viewport) -> Html;

const PICTURES: &[(&str, Draw)] = &[
    // One line for each system that has a picture.
    ("events", events::draw),
    ("reconnect", reconnect::draw),
    ("rooms", rooms::draw),
    ("stairs", stairs::draw),
];

pub fn find(recording: &Recording) -> Option<Draw> {
    let system = recording.header().system?;
    PICTURES.iter().find(|(name, _)| *name == system).map(|(_, draw)| *draw)
}

#[component]
pub fn Picture(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let room = use_viewport(&node);
    html! {
        <Panel id={PanelId::Picture}>
            <div class="picture" ref={node}>{ find(&scene.recording).map(|draw| draw(scene, room)) }</div>
        </Panel>
    }
}

/// A stored item, shown as a short `text` and described by `label`. A click asks what became of it.
fn item_button(scene: &Scene, hold: HoldId, class: Classes, text: String, label: String) -> Html {
    let onclick = scene.ask(Question::Item(hold));
    html! { <button {class} title={label.clone()} aria-label={label} {onclick}>{ text }</button> }
}
