//! A button that opens a popup. Its content is built only while it is open.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

use super::handlers::set_to;
use super::icon::{Icon, icon};
use crate::browser::window;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: Html,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
    /// A click on anything of class `item` in it closes the popup.
    pub content: Callback<(), Html>,
}

#[component]
pub fn Menu(Props { label, title, class, content }: &Props) -> Html {
    let button = use_node_ref();
    let popup = use_node_ref();
    let position = use_state_eq(|| None::<String>);
    use_effect_with((position.is_some(), popup.clone()), |(_, popup)| {
        // A popup with no control takes the focus itself, or Escape would not reach it.
        let first =
            |popup: Element| popup.query_selector("input, button:enabled").ok().flatten().unwrap_or(popup);
        popup.cast().map(|popup| first(popup).unchecked_into::<HtmlElement>().focus());
    });
    let toggle = {
        let position = position.clone();
        let button = button.clone();
        move |_| position.set(button.cast().filter(|_| position.is_none()).map(|button| beside(&button)))
    };
    let close = {
        let position = position.setter();
        let button = button.clone();
        move |by_keyboard: bool| {
            position.set(None);
            button.cast::<HtmlElement>().filter(|_| by_keyboard).map(|button| button.focus());
        }
    };
    let onclick = {
        let close = close.clone();
        move |event: MouseEvent| {
            if matches!(event.target_unchecked_into::<Element>().closest(".item"), Ok(Some(_))) {
                close(event.detail() == 0);
            }
        }
    };
    // Tab may take the focus on to the rest of the page, where the popup would lie over it.
    let onfocusout = {
        let close = close.clone();
        let popup = popup.clone();
        let button = button.clone();
        move |event: FocusEvent| {
            let next = event.related_target().and_then(|next| next.dyn_into::<Node>().ok());
            let has_next = |part: &NodeRef| part.get().is_some_and(|part| part.contains(next.as_ref()));
            if next.is_some() && !has_next(&popup) && !has_next(&button) {
                close(false);
            }
        }
    };
    let is_open = position.is_some();
    let onkeydown = move |event: KeyboardEvent| {
        if is_open && event.code() == "Escape" {
            event.prevent_default();
            close(true);
        }
    };
    html! {
        <span class="menu" {onkeydown} {onfocusout}>
            <button
                ref={button}
                class={class.clone()}
                {title}
                aria-expanded={position.is_some().to_string()}
                onclick={toggle}
            >
                <span class="clip">{ label }</span>
                { icon(Icon::Caret) }
            </button>
            <span>
                if let Some(style) = (*position).clone() {
                    <div class="backdrop" onclick={set_to(&position, None)} />
                    <div class="popup" tabindex="-1" ref={popup} {style} {onclick}>{ content.emit(()) }</div>
                }
            </span>
        </span>
    }
}

/// Places a popup by its button, opening towards the middle of the window.
fn beside(button: &Element) -> String {
    const GAP: f64 = 4.0;
    let [width, height] = [window().inner_width(), window().inner_height()]
        .map(|size| size.ok().and_then(|size| size.as_f64()).unwrap_or(0.0));
    let rect = button.get_bounding_client_rect();
    let (across, x) =
        if rect.left() < width / 2.0 { ("left", rect.left()) } else { ("right", width - rect.right()) };
    let (down, y) =
        if rect.top() < height / 2.0 { ("top", rect.bottom()) } else { ("bottom", height - rect.top()) };
    format!("{across}:{x}px;{down}:{}px;max-height:{}px", y + GAP, height - y - 4.0 * GAP)
}
