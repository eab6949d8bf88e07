//! The panels.

mod editor;
mod findings;
mod flow;
mod frame;
mod log;
mod scenario;
mod slots;
mod source;
mod timeline;

pub use editor::highlighted;
pub use findings::Findings;
pub use flow::ValueFlow;
pub use frame::{Frame, Panel, PanelId, Placement};
pub use log::Log;
pub use scenario::ScenarioPanel;
pub use slots::Slots;
pub use source::Source;
use tickscope_engine::recording::LifeId;
pub use timeline::Timeline;
use yew::prelude::*;

use crate::scene::Scene;

/// What a lesson lets the learner do in the panels. Outside a lesson there are none, and all is allowed.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub may_edit: bool,
    pub may_switch: bool,
    pub names_bugs: bool,
    /// The file of which a line is asked for, and where to send its number.
    pub picking: Option<(&'static str, Callback<u32>)>,
    pub picked: Option<u32>,
}

/// What a panel says while it has nothing to show.
fn empty(text: Html) -> Html {
    html! { <p class="empty"><span>{ text }</span></p> }
}

/// Shown while a panel's content is still being worked out.
pub fn busy(is_busy: bool) -> Html {
    html! { <progress class="small" hidden={!is_busy} aria-label={t!("progress")} /> }
}

/// The life to keep in view: the selected one until the cursor moves on, then whichever was last touched.
#[hook]
fn use_attention(scene: &Scene) -> Option<LifeId> {
    let selected_at = use_memo(scene.selection.clone(), |_| scene.cursor);
    let of_item = scene.selection.item().map(|hold| &scene.recording.holds()[hold]);
    let selected = scene.selection.life.or(of_item.and_then(|held| held.life.or(held.owner)));
    selected
        .filter(|_| *selected_at == scene.cursor)
        .or_else(|| tickscope_engine::view::slots::touched(&scene.recording, scene.cursor))
        .or(selected)
}
