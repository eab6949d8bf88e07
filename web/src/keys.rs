//! The keys. They go by physical key, so they work under any input method.

use gloo_events::{EventListener, EventListenerOptions};
use tickscope_engine::view::motion::Motion;
use tickscope_session::Action;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::browser::document;

pub enum Shortcut {
    Act(Action),
    TogglePlay,
    Help,
}

/// What the help dialog lists: the keys as they are drawn, and the message that says what they do.
pub const HELP: &[(&[&str], &str)] = &[
    (&["←", "→"], "key-step"),
    (&["Shift ←", "Shift →"], "key-tick"),
    (&["↓", "Shift ↓"], "key-over"),
    (&["↑", "Shift ↑"], "key-out"),
    (&["F11", "F10", "Shift F11"], "key-code-step"),
    (&["F9", "F8"], "key-code-stop"),
    (&["Home", "End"], "key-ends"),
    (&["Space"], "key-play"),
    (&["p", "n"], "key-follow"),
    (&["Shift c", "c"], "key-continue"),
    (&["-", "+"], "key-zoom"),
    (&["[", "]"], "key-pan"),
    (&["v", "0"], "key-whole"),
    (&["w", "a", "s", "d"], "key-walk"),
    (&["Ctrl Enter"], "key-run-to-line"),
    (&["Ctrl Space"], "key-complete"),
    (&["Ctrl z", "Ctrl Shift z"], "key-undo"),
    (&["Shift g", "g"], "key-panel"),
    (&["Tab", "Enter"], "key-select"),
    (&["Esc"], "key-escape"),
    (&["?"], "key-help"),
];

fn key_of(event: &KeyboardEvent) -> Option<Shortcut> {
    let motion = match (event.code().as_str(), event.shift_key()) {
        ("ArrowRight", false) => Motion::Forward,
        ("ArrowLeft", false) => Motion::Back,
        ("ArrowRight", true) => Motion::NextTick,
        ("ArrowLeft", true) => Motion::PreviousTick,
        ("ArrowDown", false) => Motion::Over,
        ("ArrowDown", true) => Motion::BackOver,
        ("ArrowUp", false) => Motion::Out,
        ("ArrowUp", true) => Motion::BackOut,
        ("Home", _) => Motion::Start,
        ("End", _) => Motion::End,
        ("KeyN", false) => return Some(Shortcut::Act(Action::Follow { forward: true })),
        ("KeyP", false) => return Some(Shortcut::Act(Action::Follow { forward: false })),
        ("KeyC", back) => return Some(Shortcut::Act(Action::RunTo { stop: None, forward: !back })),
        ("Escape", _) => return Some(Shortcut::Act(Action::Dismiss)),
        ("Space", _) if !is_in(event, "button, summary, [role=button], [type=checkbox]") => {
            return Some(Shortcut::TogglePlay);
        }
        ("Slash", true) => return Some(Shortcut::Help),
        _ => return (event.key() == "?").then_some(Shortcut::Help),
    };
    Some(Shortcut::Act(Action::Move(motion)))
}

/// Those of other debuggers. Elsewhere than in Code, they are left to the browser.
fn function_key(event: &KeyboardEvent) -> Option<Shortcut> {
    Some(Shortcut::Act(match (event.code().as_str(), event.shift_key()) {
        ("F11", false) => Action::Move(Motion::Forward),
        ("F11", true) => Action::Move(Motion::Out),
        ("F10", false) => Action::Move(Motion::Over),
        ("F9", false) => Action::ToggleBreakpointHere,
        ("F8", back) => Action::RunTo { stop: None, forward: !back },
        _ => return None,
    }))
}

/// Enter or Space on a shape with `role="button"` clicks it, as it would a real button.
fn press_shape(event: &KeyboardEvent) -> Option<()> {
    let shape = event.target_dyn_into::<web_sys::Element>()?;
    let is_press = matches!(event.code().as_str(), "Enter" | "NumpadEnter" | "Space") && is_free(event);
    if is_press && shape.matches("svg [role=button]").ok()? {
        event.prevent_default();
        let click = MouseEvent::new("click").ok()?;
        click.init_event_with_bubbles("click", true);
        shape.dispatch_event(&click).ok()?;
    }
    Some(())
}

fn is_in(event: &Event, selector: &str) -> bool {
    event
        .target_dyn_into::<web_sys::Element>()
        .is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Whether a key press is the page's to handle: nobody is typing, and it is no browser shortcut.
pub fn is_free(event: &KeyboardEvent) -> bool {
    let typing = is_in(event, "textarea, select, input:not([type=range]), dialog, .popup, .code-editor");
    !(typing || event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key())
}

/// As in the browser, undo and redo are on the keys that type a z and a y, wherever a Latin layout has them.
fn undo_or_redo(event: &KeyboardEvent) -> Option<Action> {
    let key = event.key();
    let types = |letter: &str| {
        key.eq_ignore_ascii_case(letter) || (!key.is_ascii() && event.code() == format!("Key{letter}"))
    };
    let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    if !is_shortcut || is_in(event, "input:not([type=range]), dialog, .code-editor") {
        None
    } else if types("Z") {
        Some(if event.shift_key() { Action::Redo } else { Action::Undo })
    } else {
        (types("Y") && event.ctrl_key()).then_some(Action::Redo)
    }
}

#[hook]
pub fn use_keys(on_key: Callback<Shortcut>, is_in_code: bool) {
    use_effect_with((on_key, is_in_code), move |(on_key, _)| {
        let on_key = on_key.clone();
        let keys = EventListener::new_with_options(
            &document(),
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let undo = event.dyn_ref().and_then(undo_or_redo).map(Shortcut::Act);
                let free = event.dyn_ref().filter(|event| is_free(event));
                let key = free.and_then(key_of).or(free.filter(|_| is_in_code).and_then(function_key));
                if let Some(key) = undo.or(key) {
                    event.prevent_default();
                    on_key.emit(key);
                } else {
                    event.dyn_ref().and_then(press_shape);
                }
            },
        );
        // A button that kept the focus after a mouse click would take Space for itself.
        let clicks = EventListener::new(&document(), "pointerup", |event| {
            let focused =
                document().active_element().and_then(|focused| focused.dyn_into::<HtmlElement>().ok());
            if let Some(button) =
                focused.filter(|focused| focused.tag_name() == "BUTTON" && !is_in(event, "dialog, .popup"))
            {
                button.blur().ok();
            }
        });
        move || drop((keys, clicks))
    });
}
