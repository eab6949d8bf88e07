//! Which life the lists scroll to.

use std::rc::Rc;

use tickscope_engine::recording::{LifeId, SlotId};
use tickscope_engine::view::findings;
use tickscope_engine::view::slots::touched;
use tickscope_session::PanelState;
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

/// The slots that Slots and Timeline are narrowed to, if they are.
#[hook]
pub fn use_narrowing(scene: &Scene) -> Rc<Option<Vec<SlotId>>> {
    let is_narrowed = use_context::<PanelState>().is_some_and(|panels| panels.only_its_lives);
    let finding = scene.selection.finding().filter(|_| is_narrowed);
    use_memo((scene.recording.revision().id, finding), |_| {
        Some(findings::slots_of(&scene.recording, finding?)).filter(|slots| !slots.is_empty())
    })
}
