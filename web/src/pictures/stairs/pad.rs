//! Walks the player, by button or by key. Each move adds a line to the end of the scenario.

use gloo_events::{EventListener, EventListenerOptions};
use tickscope_session::Action;
use tickscope_systems::pictures::stairs::can_take_stairs;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::browser::document;
use crate::keys::is_free;
use crate::scene::SceneProps;

/// Row by row: the direction, the physical keys, and the arrow's angle. The middle one waits.
const PAD: [(&str, [&str; 2], u32); 9] = [
    ("northwest", ["KeyQ", "Numpad7"], 315),
    ("north", ["KeyW", "Numpad8"], 0),
    ("northeast", ["KeyE", "Numpad9"], 45),
    ("west", ["KeyA", "Numpad4"], 270),
    (WAIT, ["KeyR", "Numpad5"], 0),
    ("east", ["KeyD", "Numpad6"], 90),
    ("southwest", ["KeyZ", "Numpad1"], 225),
    ("south", ["KeyS", "Numpad2"], 180),
    ("southeast", ["KeyX", "Numpad3"], 135),
];
const WAIT: &str = "wait";
const STAIRS_KEYS: [&str; 2] = ["KeyF", "Numpad0"];

#[component]
pub fn Pad(SceneProps { scene }: &SceneProps) -> Html {
    use_effect_with(scene.act.clone(), |act| {
        let act = act.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let keys = EventListener::new_with_options(&document(), "keydown", options, move |event| {
            if let Some(line) = event.dyn_ref().filter(|event| is_free(event)).and_then(line_for_key) {
                event.prevent_default();
                act.emit(Action::Append(line));
            }
        });
        move || drop(keys)
    });
    let button = |(way, keys, angle): (&str, [&str; 2], u32)| {
        let label = t!(format!("stairs-go-{way}"));
        let key = letter(keys);
        let path = if way == WAIT { "M8 7a1 1 0 1 0 .01 0" } else { "M8 13V3M4 7l4-4 4 4" };
        html! {
            <button
                class="button"
                aria-label={label.clone()}
                title={label}
                aria-keyshortcuts={key.clone()}
                onclick={scene.append(line(way))}
            >
                <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                    <path d={path} transform={format!("rotate({angle} 8 8)")} />
                </svg>
                <span class="key">{ key }</span>
            </button>
        }
    };
    html! {
        <div class="pad" role="group" aria-label={t!("stairs-walk")}>
            <>{ for PAD.map(button) }</>
            <button
                class="button climb"
                title={t!("stairs-take")}
                aria-keyshortcuts={letter(STAIRS_KEYS)}
                disabled={!can_take_stairs(scene.viewpoint())}
                onclick={scene.append("stairs")}
            >
                <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                    <path d="M2 3h4v3.3h4v3.4h4V13H2z" />
                </svg>
                <span class="sr-only">{ t!("stairs-take") }</span>
                <span aria-hidden="true">{ t!("stairs-take-short") }</span>
                <span class="key" aria-hidden="true">{ letter(STAIRS_KEYS) }</span>
            </button>
        </div>
    }
}

fn line(way: &str) -> String {
    if way == WAIT { "tick".to_owned() } else { format!("go {way}") }
}

fn letter(keys: [&str; 2]) -> String {
    keys[0].trim_start_matches("Key").to_owned()
}

fn line_for_key(event: &KeyboardEvent) -> Option<String> {
    let code = event.code();
    let way = PAD.iter().find(|(_, keys, _)| keys.contains(&code.as_str()));
    way.map(|(way, ..)| line(way))
        .or_else(|| STAIRS_KEYS.contains(&code.as_str()).then(|| "stairs".to_owned()))
}
