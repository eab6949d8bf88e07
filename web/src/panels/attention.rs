//! Which life the lists scroll to.

use tickscope_engine::recording::LifeId;
use tickscope_engine::view::slots::touched;
use yew::prelude::*;

use crate::scene::Scene;

/// The life to keep in view: the selected one until the cursor moves on, then whichever was last touched.
#[hook]
pub fn use_attention(scene: &Scene) -> Option<LifeId> {
    let selected_at = use_memo(scene.selection.clone(), |_| scene.cursor);
    let of_item = scene.selection.item().map(|hold| &scene.recording.holds()[hold]);
    let selected = scene.selection.life.or(of_item.and_then(|held| held.life.or(held.owner)));
    selected
        .filter(|_| *selected_at == scene.cursor)
        .or_else(|| touched(&scene.recording, scene.cursor))
        .or(selected)
}
