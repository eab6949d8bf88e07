//! A system's own picture: the one part of the page that knows a system.
//!
//! A picture is a function of the [`Scene`] and of the room it has, which it fills without scrolling. It only draws:
//! what it shows and where comes from [`tickscope_systems::pictures`]. It colours a life with
//! [`Scene::life_classes`], which sets `--ink` and `--tint` and marks the selection, selects one with [`Scene::ask`],
//! and adds a scenario line with [`Scene::append`].
//!
//! Its wording goes in `locales/en/SYSTEM.ftl`, and its styles, from the variables of `style/base.css`, in
//! `style/pictures/SYSTEM.css`.

mod arena;
mod events;
mod item;
mod reconnect;
mod rooms;
mod stairs;

use tickscope_engine::recording::Recording;
use tickscope_systems::pictures::Size;
use yew::prelude::*;

use crate::browser::viewport::use_viewport;
use crate::panels::{Panel, PanelId};
use crate::scene::{Scene, SceneProps};

/// It may return a component of its own, if it needs hooks.
type Draw = fn(&Scene, Size) -> Html;

const PICTURES: &[(&str, Draw)] = &[
    // One line for each system that has a picture.
    ("arena", arena::draw),
    ("events", events::draw),
    ("reconnect", reconnect::draw),
    ("rooms", rooms::draw),
    ("stairs", stairs::draw),
];

pub fn find(recording: &Recording) -> Option<Draw> {
    let system = recording.header().system?;
    PICTURES.iter().find(|(name, _)| *name == system).map(|(_, draw)| *draw)
}

/// Whether its picture is a low strip, which leaves the other panels their places.
pub fn is_strip(recording: &Recording) -> bool {
    recording.header().system == Some("arena")
}

#[component]
pub fn Picture(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let viewport = use_viewport(&node);
    let room = Size { width: viewport.width, height: viewport.height };
    html! {
        <Panel id={PanelId::Picture}>
            <div class="picture" ref={node}>{ find(&scene.recording).map(|draw| draw(scene, room)) }</div>
        </Panel>
    }
}
