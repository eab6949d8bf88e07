//! A double click acts once.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::browser::window;

/// When the first half of a double click changes `screen`, the second would land on something that the person
/// has not seen: Skip where Next was, or a lesson of the list where Finish was. So it is dropped.
#[hook]
pub fn use_single_click<T: PartialEq + 'static>(screen: T) {
    let has_changed = use_mut_ref(|| false);
    let changed = has_changed.clone();
    use_effect_with(screen, move |_| *changed.borrow_mut() = true);
    use_effect_with((), move |()| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listeners = ["mousedown", "click"].map(|kind| {
            let has_changed = has_changed.clone();
            EventListener::new_with_options(&window(), kind, options, move |event| {
                match event.unchecked_ref::<MouseEvent>().detail() {
                    2 if *has_changed.borrow() => {
                        event.prevent_default();
                        event.stop_immediate_propagation();
                    }
                    _ => *has_changed.borrow_mut() = false,
                }
            })
        });
        move || drop(listeners)
    });
}
