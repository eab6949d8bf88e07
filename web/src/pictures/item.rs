//! A stored item in a picture.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::HoldId;
use yew::prelude::*;

use crate::scene::Scene;

/// Shown as a short `text` and described by `label`. A click asks what became of it.
pub fn item_button(scene: &Scene, hold: HoldId, class: Classes, text: String, label: String) -> Html {
    let onclick = scene.ask(Question::Item(hold));
    html! { <button {class} title={label.clone()} aria-label={label} {onclick}>{ text }</button> }
}
