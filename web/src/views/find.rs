//! Finds a life by its label or its id, dead ones included.

use tickscope_engine::analysis::find::find_lives_in_slices;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use tickscope_engine::slices::Meter;
use tickscope_session::Action;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::job::use_pausing;
use crate::panels::busy;
use crate::scene::{Scene, SceneProps, with_generation};
use crate::widgets::on_value;

const MOST: usize = 30;

#[component]
pub fn Find(SceneProps { scene }: &SceneProps) -> Html {
    let query = use_state_eq(String::new);
    let search = use_pausing((scene.recording.clone(), (*query).clone()), |(recording, query)| async move {
        find_lives_in_slices(&recording, &query, MOST, &Meter::default()).await
    });
    let found = search.result.as_deref().filter(|_| !search.is_busy).map_or(&[][..], Vec::as_slice);
    let hint = t!(match query.trim() {
        "" => "find-help",
        _ if search.is_busy => "find-looking",
        _ => "find-nothing",
    });
    let results = use_node_ref();
    let onkeydown = {
        let results = results.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.is_composing() {
                event.prevent_default();
                let first = results.cast::<Element>().and_then(|results| results.first_element_child());
                first.iter().for_each(|first| first.unchecked_ref::<HtmlElement>().click());
            }
        }
    };
    html! {
        <div class="picker">
            <input
                type="search"
                placeholder={t!("find-placeholder")}
                aria-label={t!("find-placeholder")}
                oninput={on_value(move |text| query.set(text))}
                {onkeydown}
            />
            <div>if found.is_empty() { <p class="hint">{ hint }{ " " }{ busy(search.is_busy) }</p> }</div>
            <div ref={results}>{ for found.iter().map(|&life| row(scene, life)) }</div>
        </div>
    }
}

fn row(scene: &Scene, life: LifeId) -> Html {
    let (recording, entry) = (&scene.recording, &scene.recording.lives()[life]);
    let (slot, last) = (recording.slot_label(entry.slot), recording.last_step());
    let from = recording.tick_at(entry.began);
    let stay = match recording.has_ended(life, last) {
        true => t!("find-ended", slot = slot, from = from, to = recording.tick_at(entry.ended)),
        false => t!("find-alive", slot = slot, from = from),
    };
    let step = scene.cursor.clamp(entry.began.min(last), entry.ended.min(last));
    html! {
        <button
            class="item spread"
            onclick={scene.act.reform(move |_| Action::AskAt(step, Question::Life(life)))}
        >
            <span class={classes!("name", scene.life_classes(life))}>
                { with_generation(&recording.life_name(life)) }
            </span>
            <span class="hint">{ stay }</span>
        </button>
    }
}
