//! What the page is for, and its keys.

use tickscope_format::message;
use yew::prelude::*;

use crate::keys::HELP;
use crate::scene::prose;
use crate::widgets::Dialog;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_close: Callback<()>,
}

#[component]
pub fn Help(Props { on_close }: &Props) -> Html {
    let tips = ["help-step", "help-click", "help-switch", "help-edit", "help-trace"];
    let key = |(keys, does): &(&[&str], &'static str)| {
        html! {
            <tr><th>{ for keys.iter().map(|key| html! { <kbd>{*key}</kbd> }) }</th><td>{ t!(*does) }</td></tr>
        }
    };
    html! {
        <Dialog title={t!("help")} class="help" {on_close}>
            <div class="dialog-body" tabindex="0">
                <div>
                    <p>{ t!("help-intro") }</p>
                    <ol>{ for tips.map(|tip| html! { <li>{prose(&message!(tip))}</li> }) }</ol>
                </div>
                <table>{ for HELP.iter().map(key) }</table>
            </div>
        </Dialog>
    }
}
