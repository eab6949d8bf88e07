//! Progress of long work, and why a file did not open.

use yew::prelude::*;

use crate::browser::files::SourceFile;
use crate::scene::prose;
use crate::status::Status;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub status: Option<Status>,
    pub on_cancel: Callback<()>,
    pub on_skip: Callback<SourceFile>,
}

#[component]
pub fn StatusBar(Props { status, on_cancel, on_skip }: &Props) -> Html {
    let close =
        |label: &'static str| html! { <button onclick={on_cancel.reform(drop)}>{ t!(label) }</button> };
    let bar = status.clone().map(|status| match status {
        Status::Busy(said, done) => html! {
            <div class="status" key="busy"><p>{ prose(&said) }</p><Progress {done} />{ close("cancel") }</div>
        },
        Status::Failed(said, way_on) => html! {
            <div class="status failed" key="failed" role="alert">
                <p>{ prose(&said) }</p>
                if let Some((file, label)) = way_on {
                    <button onclick={on_skip.reform(move |_| file.clone())}>{ t!(label) }</button>
                }
                { close("close") }
            </div>
        },
        Status::Note(said) => html! {
            <div class="status" key="note" role="alert"><p>{ prose(&said) }</p>{ close("close") }</div>
        },
    });
    html! { <div class="status-area">{ bar }</div> }
}

#[derive(Properties, PartialEq)]
pub struct ProgressProps {
    /// From 0 to 1, when it is known.
    pub done: Option<f64>,
}

#[component]
pub fn Progress(ProgressProps { done }: &ProgressProps) -> Html {
    html! { <progress aria-label={t!("progress")} value={done.map(|done| format!("{done:.3}"))} /> }
}
