//! Finds a life by its label or its id, dead ones included.

use tickscope_engine::analysis::find::find_lives_near;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use tickscope_engine::slices::Meter;
use tickscope_engine::view::slots::telling_space;
use tickscope_session::Action;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::job::use_pausing;
use crate::panels::busy;
use crate::scene::{Scene, SceneProps, with_generation};
use crate::widgets::{on_value, set_to};

const PAGE: usize = 30;

#[component]
pub fn Find(SceneProps { scene }: &SceneProps) -> Html {
    let query = use_state_eq(String::new);
    let most = use_state_eq(|| PAGE);
    let asked = (scene.recording.clone(), (*query).clone(), scene.cursor, *most);
    let search = use_pausing(asked, |(recording, query, cursor, most)| async move {
        (find_lives_near(&recording, &query, cursor, most, &Meter::default()).await, recording, query)
    });
    // While more are being fetched, those on show stay.
    let own = search.result.as_deref().filter(|(_, of, text)| *of == scene.recording && *text == *query);
    let (found, total) = own.map_or((&[][..], 0), |(found, ..)| (&found.lives, found.total));
    let hint = match query.trim() {
        "" => t!("find-help"),
        _ if own.is_none() => t!("find-looking"),
        _ if total == 0 => t!("find-nothing"),
        _ if total == found.len() => t!("find-all", count = total),
        _ => t!("find-some", shown = found.len(), count = total),
    };
    let on_more = set_to(&most, *most * 4);
    let oninput = on_value(move |text| {
        query.set(text);
        most.set(PAGE);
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
                {oninput}
                {onkeydown}
            />
            <p class="hint">{ hint }{ " " }{ busy(search.is_busy) }</p>
            <div ref={results}>{ for found.iter().map(|&life| row(scene, life)) }</div>
            <p hidden={total == found.len()}>
                <button class="link" onclick={on_more}>{ t!("findings-more") }</button>
            </p>
        </div>
    }
}

fn row(scene: &Scene, life: LifeId) -> Html {
    let recording = &scene.recording;
    let entry = &recording.lives()[life];
    let last = recording.last_step();
    let slot = recording.slot_label(entry.slot);
    let space = recording.slots()[entry.slot].space;
    let word = if recording.speaks_of_slots(space) { "slot" } else { "id" };
    let slot = match telling_space(recording, space) {
        Some(space) => t!(format!("find-{word}-in"), slot = slot, space = scene.quote(space)),
        None => t!(format!("find-{word}"), slot = slot),
    };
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
