//! Progress of long work, and why a file did not open.

use yew::prelude::*;

use crate::browser::files::SourceFile;
use crate::scene::prose;
use crate::status::Status;
use crate::widgets::{Menu, set_to};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub status: Option<Status>,
    pub on_cancel: Callback<()>,
    pub on_skip: Callback<SourceFile>,
    /// Files that came together, of which one can be open.
    pub choices: UseStateHandle<Vec<SourceFile>>,
    pub on_choose: Callback<SourceFile>,
}

#[component]
pub fn StatusBar(Props { status, on_cancel, on_skip, choices, on_choose }: &Props) -> Html {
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
    html! { <div class="status-area"><>{ bar }</>{ choice(choices, on_choose) }</div> }
}

fn choice(choices: &UseStateHandle<Vec<SourceFile>>, on_choose: &Callback<SourceFile>) -> Html {
    let files = (**choices).clone();
    let on_choose = on_choose.clone();
    let content = move |()| {
        let item = |file: &SourceFile| {
            let chosen = file.clone();
            html! { <button class="item code" onclick={on_choose.reform(move |_| chosen.clone())}>{ &file.path }</button> }
        };
        files.iter().map(item).collect::<Html>()
    };
    html! {
        if !choices.is_empty() {
            <div class="status" role="status">
                <p>{ t!("status-several", count = choices.len()) }</p>
                <Menu label={html! {{t!("status-choose")}}} {content} />
                <button onclick={set_to(choices, Vec::new())}>{ t!("close") }</button>
            </div>
        }
    }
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
