//! Gives the link to what is on screen, and the markup that embeds it.

use tickscope_format::message;
use tickscope_session::Session;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlInputElement};
use yew::prelude::*;

use crate::address;
use crate::browser::document;
use crate::scene::prose;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: Session,
}

#[component]
pub fn Share(Props { session }: &Props) -> Html {
    let link = session.link_to_share();
    let has_lines = session.debugger.recording.execution().has_every_line();
    let body = match link.encode() {
        _ if link.is_bare() => {
            html! { <p>{ t!(if has_lines { "share-long-trace" } else { "share-trace" }) }</p> }
        }
        Err(error) => html! { <p>{ prose(&message!("share-failed", cause = error.message().clone())) }</p> },
        Ok(fragment) => {
            let source = format!("{}?embed#{fragment}", address::home().replace('&', "&amp;"));
            let size = r#"width="100%" height="520" style="border:1px solid #8884""#;
            offers(
                &fragment,
                "share-link",
                Some(format!(r#"<iframe src="{source}" title="Tickscope" {size}></iframe>"#)),
            )
        }
    };
    html! { <div class="picker share">{ body }</div> }
}

/// The link under `name`, and any markup that embeds it.
pub(super) fn offers(fragment: &str, name: &'static str, frame: Option<String>) -> Html {
    let home = address::home();
    let link = format!("{home}#{fragment}");
    // The address of a file, or of `tickscope open`, means nothing on another computer.
    let offers = if home.starts_with("http") && address::served_trace().is_none() {
        [Some((name, link)), frame.map(|frame| ("share-embed", frame))]
    } else {
        [Some(("share-local", link)), Some(("share-ending", format!("#{fragment}")))]
    };
    offers.into_iter().flatten().map(|(name, text)| html! { <Copyable {name} {text} /> }).collect()
}

#[derive(Properties, PartialEq)]
struct CopyableProps {
    /// A message id, which has a `-help` and a `-copy` beside it.
    name: &'static str,
    text: AttrValue,
}

#[component]
fn Copyable(CopyableProps { name, text }: &CopyableProps) -> Html {
    let field = use_node_ref();
    let outcome = use_state_eq(|| None);
    let copy = {
        let field = field.clone();
        let outcome = outcome.setter();
        move |_| {
            field.cast::<HtmlInputElement>().iter().for_each(HtmlInputElement::select);
            // The newer clipboard is missing from a page that a classroom serves over plain HTTP.
            let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy");
            outcome.set(Some(if copied == Ok(true) { "share-copied" } else { "share-not-copied" }));
        }
    };
    html! {
        <div>
            <p>
                <strong>{ t!(*name) }</strong>
                <span class="good" role="status">{ outcome.map(|said| t!(said)) }</span>
            </p>
            <div class="choices">
                <button class="accent" onclick={copy}>{ t!(format!("{name}-copy")) }</button>
                <input ref={field} readonly=true aria-label={t!(*name)} value={text} />
            </div>
            <p class="hint">{ t!(format!("{name}-help")) }</p>
        </div>
    }
}
