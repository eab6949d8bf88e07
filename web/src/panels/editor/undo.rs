//! Puts the document's undo history in the place of the textarea's own.

use gloo_events::{EventListener, EventListenerOptions};
use tickscope_session::{Action, Change};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::browser::document;

/// Call it before the textarea is rendered with `text`.
#[hook]
pub fn use_undo(area: &NodeRef, text: &AttrValue, act: &Callback<Action>) {
    // The keys are handled for the whole page. This is for the browser's menus, and a phone that is shaken.
    use_effect_with((area.clone(), act.clone()), |(area, act)| {
        let act = act.clone();
        let take_over = move |event: &Event| {
            let action = match event.dyn_ref().map(InputEvent::input_type).as_deref() {
                Some("historyUndo") => Action::Undo,
                Some("historyRedo") => Action::Redo,
                _ => return,
            };
            event.prevent_default();
            act.emit(action);
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            area.get().map(|area| EventListener::new_with_options(&area, "beforeinput", options, take_over));
        move || drop(listener)
    });
    // A text that was not typed would send the caret to the end.
    let caret = use_memo(text.clone(), |text| {
        let shown = area.cast::<HtmlTextAreaElement>()?.value();
        let end = (*text != shown).then(|| Change::between(&shown, text).written().end)?;
        Some(text[..end].encode_utf16().count() as u32)
    });
    use_effect_with((text.clone(), *caret, area.clone()), |(_, caret, area)| {
        let focused =
            area.cast::<HtmlTextAreaElement>().filter(|_| document().active_element() == area.cast());
        if let Some((area, caret)) = focused.zip(*caret) {
            area.set_selection_range(caret, caret).ok();
        }
    });
}
