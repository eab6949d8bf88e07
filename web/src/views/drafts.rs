//! A draft's card in the gallery, from which it can be deleted and brought back.

use tickscope_session::Text;
use tickscope_session::storage::Shelf;
use yew::prelude::*;

use crate::browser::storage;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Text,
    pub title: AttrValue,
    /// The card that opens it.
    pub children: Html,
}

#[component]
pub fn Draft<T: Shelf>(Props { text, title, children }: &Props) -> Html {
    let update = use_force_update();
    let is_kept = storage::load::<T>().drafts().has(text);
    let text = text.clone();
    let onclick =
        move |_| {
            storage::change(|shelf: &mut T| {
                if is_kept { shelf.drafts().delete(&text) } else { shelf.drafts().restore(&text) }
            });
            update.force_update();
        };
    let id = if is_kept { "draft-delete" } else { "draft-restore" };
    html! {
        <li class={classes!("draft", (!is_kept).then_some("deleted"))}>
            { children.clone() }
            <button class="link" aria-label={t!(format!("{id}-named"), title = title.as_str())} {onclick}>
                { t!(id) }
            </button>
        </li>
    }
}
