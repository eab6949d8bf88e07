//! What is said of a file that a person gave, and the controls that add and remove such files.

use tickscope_engine::recording::Recording;
use tickscope_engine::view::source::{Footprint, Misfit};
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_session::Shared;
use yew::prelude::*;

use super::code::Shown;
use super::text::Given;
use crate::browser::files;
use crate::scene::prose;
use crate::sources::{Change, SourcesHandle};

/// Why no line of the file on show may be marked.
pub struct Doubt {
    reason: Message,
    /// For a doubt that only the person can settle, what settles it.
    accept: Option<Callback<MouseEvent>>,
}

/// A file that is shown with no doubt counts from then on as this trace's.
#[hook]
pub fn use_doubt(
    recording: &Shared<Recording>,
    sources: &SourcesHandle,
    on_show: Option<(&Given, &Shown)>,
) -> Option<Doubt> {
    let trace = use_memo((recording.clone(), sources.files.is_empty()), |(recording, is_unused)| {
        (!is_unused).then(|| Shared::new(Footprint::of(recording)))
    });
    let on_show = on_show.zip((*trace).clone());
    let doubt = on_show.as_ref().and_then(|((given, shown), trace)| doubt(sources, given, shown, trace));
    let first_use =
        on_show.filter(|((given, _), _)| doubt.is_none() && !sources.traces.contains_key(&given.path));
    let dispatcher = sources.dispatcher();
    use_effect_with(first_use.map(|(_, trace)| trace), move |trace| {
        if let Some(trace) = trace {
            dispatcher.dispatch(Change::Use(trace.clone()));
        }
    });
    doubt
}

fn doubt(sources: &SourcesHandle, given: &Given, shown: &Shown, trace: &Shared<Footprint>) -> Option<Doubt> {
    let is_another_traces =
        sources.traces.get(&given.path).is_some_and(|used| used != trace && !used.resembles(trace));
    let certain = |reason| Doubt { reason, accept: None };
    let open = |reason| {
        let path = given.path.clone();
        let trace = trace.clone();
        Doubt { reason, accept: Some(on(sources, move |_| Change::Accept(path.clone(), trace.clone()))) }
    };
    Some(match Misfit::find(&shown.listing, &shown.stops) {
        Some(Misfit::TooShort { line, length }) => {
            certain(message!("source-too-short", line = line, length = length))
        }
        Some(Misfit::NoCode { line }) => certain(message!("source-no-code", line = line)),
        None if is_another_traces => open(message!("source-other-trace", recorded = code(&shown.file))),
        None if given.is_doubtful && !sources.accepted.contains(&given.path) => {
            open(message!("source-other-path", recorded = code(&shown.file)))
        }
        None => return None,
    })
}

/// The path of the file on show, if there is one, with the warning about it.
pub fn bar(sources: &SourcesHandle, path: Option<&str>, doubt: Option<&Doubt>) -> Html {
    let count = sources.files.len();
    let remove = path.map(str::to_owned).map(|path| on(sources, move |_| Change::Remove(path.clone())));
    html! {
        <>
            <p class="source-given">
                <span class="path">{ path }</span>
                if let Some(onclick) = &remove {
                    { add_button(sources, "link", false) }
                    <button class="link" {onclick}>{ t!("source-remove") }</button>
                }
                if count > usize::from(remove.is_some()) {
                    <button class="link" onclick={on(sources, |_| Change::RemoveAll)}>
                        { t!("source-remove-all", count = count) }
                    </button>
                }
            </p>
            if let Some(Doubt { reason, accept }) = doubt {
                <p class="source-doubt" role="alert">
                    { prose(reason) }
                    { " " }
                    if let Some(onclick) = accept {
                        <button class="link" {onclick}>{ t!("source-accept") }</button>
                    }
                </p>
            }
        </>
    }
}

/// Whatever is picked here is source, whatever its name ends in.
pub fn add_button(sources: &SourcesHandle, class: &'static str, folder: bool) -> Html {
    let onchange = on(sources, |event: Event| Change::Add(files::take_picked(&event)));
    html! {
        <label {class}>
            { t!(if folder { "source-add-folder" } else { "source-add-files" }) }
            <input class="sr-only" type="file" multiple=true webkitdirectory={folder} {onchange} />
        </label>
    }
}

fn on<E>(sources: &SourcesHandle, change: impl Fn(E) -> Change + 'static) -> Callback<E> {
    let dispatcher = sources.dispatcher();
    Callback::from(move |event| dispatcher.dispatch(change(event)))
}
