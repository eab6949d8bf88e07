//! The handle between two panels, or two columns. It works by pointer and by arrow keys.

use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Between columns, not between rows.
    pub upright: bool,
    pub label: AttrValue,
    /// The part of both neighbours' room that the first one has.
    pub share: f64,
    pub on_share: Callback<f64>,
}

#[component]
pub fn Splitter(Props { upright, label, share, on_share }: &Props) -> Html {
    const KEY_STEP: f64 = 0.05;
    let upright = *upright;
    let share = *share;
    let node = use_node_ref();
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = {
        let node = node.clone();
        on_share.filter_reform(move |event: PointerEvent| {
            let handle =
                node.cast::<Element>().filter(|handle| handle.has_pointer_capture(event.pointer_id()))?;
            let first = handle.previous_element_sibling()?.get_bounding_client_rect();
            let second = handle.next_element_sibling()?.get_bounding_client_rect();
            Some(match upright {
                true => (f64::from(event.client_x()) - first.left()) / (second.right() - first.left()),
                false => (f64::from(event.client_y()) - first.top()) / (second.bottom() - first.top()),
            })
        })
    };
    let onkeydown = on_share.filter_reform(move |event: KeyboardEvent| {
        let change = match event.code().as_str() {
            "ArrowLeft" | "ArrowUp" => -KEY_STEP,
            "ArrowRight" | "ArrowDown" => KEY_STEP,
            _ => return None,
        };
        event.prevent_default();
        Some(share + change)
    });
    html! {
        <div
            ref={node}
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label={label}
            aria-valuenow={format!("{:.0}", share * 100.0)}
            aria-orientation={if upright { "vertical" } else { "horizontal" }}
            {onpointerdown}
            onpointermove={move |event| { onpointermove.emit(event); }}
            onkeydown={move |event| { onkeydown.emit(event); }}
        />
    }
}
