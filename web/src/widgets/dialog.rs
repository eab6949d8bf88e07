//! A modal dialog. The browser traps the focus in it and closes it on Escape.

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::icon::{Icon, icon_button};
use crate::browser::document;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { title, class, on_close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        // The browser gives the focus back from a dialog that closes, but not from one that is taken away.
        let opener = document().active_element().and_then(|focused| focused.dyn_into::<HtmlElement>().ok());
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || yew::platform::spawn_local(async move { drop(opener.map(|opener| opener.focus())) })
    });
    let close = {
        let node = node.clone();
        move || node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close)
    };
    let on_backdrop = {
        let close = close.clone();
        move |event: MouseEvent| event.target_dyn_into::<HtmlDialogElement>().iter().for_each(|_| close())
    };
    html! {
        <dialog
            ref={node}
            class={class.clone()}
            aria-label={title}
            onclose={on_close.reform(drop)}
            onclick={on_backdrop}
        >
            <header>
                <h2>{ title }</h2>
                { icon_button(Icon::Close, t!("close"), Callback::from(move |_| close())) }
            </header>
            { children.clone() }
        </dialog>
    }
}
