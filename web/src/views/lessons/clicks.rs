//! A double click acts once.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::window;

/// The lesson's own buttons. In the panels, two quick clicks on Step are two steps.
const ACTS_ONCE: &str = "main button:not(.lesson-panels *)";

/// The second half of a double click would land on something that the person has not seen: Skip where Next was,
/// or a lesson of the list where Finish was. So it is dropped. That is decided by what the first half hit, since
/// the second may come while the page is still being drawn.
#[hook]
pub fn use_single_click() {
    use_effect_with((), |()| {
        let has_acted = Rc::new(Cell::new(false));
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listeners = ["mousedown", "click"].map(|kind| {
            let has_acted = has_acted.clone();
            EventListener::new_with_options(&window(), kind, options, move |event| {
                let is_second = event.unchecked_ref::<MouseEvent>().detail() == 2;
                if is_second && has_acted.get() {
                    event.prevent_default();
                    event.stop_immediate_propagation();
                } else {
                    has_acted.set(acts_once(event));
                }
            })
        });
        move || drop(listeners)
    });
}

fn acts_once(event: &Event) -> bool {
    event.target_dyn_into::<Element>().is_some_and(|target| matches!(target.closest(ACTS_ONCE), Ok(Some(_))))
}
