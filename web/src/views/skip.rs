//! Short cuts for the keyboard into each panel, which Tab alone takes dozens of presses to reach.

use gloo_events::{EventListener, EventListenerOptions};
use tickscope_format::wording::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::document;
use crate::keys::is_free;

const REGIONS: &str = "main :is(.panel, .why, .differences, .lesson-text)";
/// Where the focus lands in a region: the first of these that it has. None is a text box, where `g` is a letter.
const LANDINGS: [&str; 5] = [
    ".value.strong, .latest button, .finding.open > button",
    ".value",
    "button.current, .current button",
    ":scope > :not(header) :is(button, [role=button]), :scope > button",
    "button",
];

#[derive(Properties, PartialEq)]
pub struct Props {
    /// A change renders the links again.
    pub language: Language,
}

/// Links that show when Tab first enters the page. The key `g` goes from one region to the next.
#[component]
pub fn SkipLinks(_: &Props) -> Html {
    use_effect_with((), |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), "keydown", options, |event| {
            if let Some(key) =
                event.dyn_ref::<KeyboardEvent>().filter(|key| key.code() == "KeyG" && is_free(key))
            {
                key.prevent_default();
                go_to_neighbour(key.shift_key());
            }
        });
        move || drop(listener)
    });
    // The regions are whatever the view has on screen when the links are wanted.
    let listed = use_state(Vec::new);
    let onfocus = {
        let listed = listed.setter();
        move |_| listed.set(regions())
    };
    let link = |region: &Element| {
        let name = region.get_attribute("aria-label")?;
        let region = region.clone();
        Some(html! { <button onclick={move |_| enter(&region)}>{ t!("skip-to", panel = name) }</button> })
    };
    let onfocusout = {
        let listed = listed.setter();
        move |event: FocusEvent| {
            let next = event.related_target().and_then(|next| next.dyn_into::<Element>().ok());
            if next.and_then(|next| next.closest(".skip-links").ok()?).is_none() {
                listed.set(Vec::new());
            }
        }
    };
    html! {
        <nav class="skip-links choices" aria-label={t!("skip-links")} {onfocusout}>
            <button {onfocus} onclick={|_| enter_main()}>{ t!("skip-bars") }</button>
            <>{ for listed.iter().filter_map(link) }</>
            <span class="hint"><kbd>{ "g" }</kbd>{ " " }{ t!("key-next-panel") }</span>
        </nav>
    }
}

fn regions() -> Vec<Element> {
    let Ok(found) = document().query_selector_all(REGIONS) else { return Vec::new() };
    let all = (0..found.length()).filter_map(|index| found.item(index)?.dyn_into::<Element>().ok());
    all.filter(|region| region.client_height() > 0).collect()
}

fn go_to_neighbour(backward: bool) {
    let mut regions = regions();
    if backward {
        regions.reverse();
    }
    let focused = document().active_element();
    let current = regions.iter().position(|region| region.contains(focused.as_deref()));
    let next = current.and_then(|index| regions.get(index + 1)).or(regions.first());
    next.into_iter().for_each(enter);
}

fn enter_main() {
    document().query_selector("main").ok().flatten().iter().for_each(enter_at_top);
}

fn enter_at_top(region: &Element) {
    region.set_attribute("tabindex", "-1").ok();
    focus(region);
}

fn enter(region: &Element) {
    let landing = LANDINGS.iter().find_map(|landing| region.query_selector(landing).ok()?);
    landing.iter().for_each(focus);
    if !region.contains(document().active_element().as_deref()) {
        enter_at_top(region);
    }
}

/// Shapes in a drawing have the same method.
fn focus(element: &Element) {
    element.unchecked_ref::<HtmlElement>().focus().ok();
}
