//! The Source panel: the code, the line that made the current event, and the call stack.

mod code;
mod recent;
mod stack;
mod text;

use std::rc::Rc;

use code::{Code, Shown};
use recent::Recent;
pub(super) use text::marked_place;
use text::{Text, use_text};
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::view::source;
use tickscope_engine::view::source::Listing;
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Shared;
use yew::prelude::*;

use super::frame::{Panel, PanelId, empty};
use crate::browser::files::{self, SourceFile};
use crate::scene::{Scene, prose};
use crate::widgets::set_to;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub sources: Shared<Vec<SourceFile>>,
    pub breakpoints: Rc<[Breakpoint]>,
    pub on_open: Callback<Vec<SourceFile>>,
}

#[component]
pub fn Source(Props { scene, sources, breakpoints, on_open }: &Props) -> Html {
    let show_recording = use_state_eq(|| false);
    // A scenario line has no source of its own, so the code around it stays in view, unmarked.
    let place = source::place_near(&scene.recording, scene.cursor);
    let is_current = scene.recording.at(scene.cursor).is_some();
    let file = place.map_or("", |place| place.file);
    let text = use_text(&scene.recording, file, sources);
    let listings =
        use_memo((*show_recording, scene.recording.clone(), sources.clone()), |_| Recent::default());
    let shown = match &text {
        Text::Found { code, built_in } => Some(listings.get_or_add(file, || {
            let listing = Listing::new(file, code, *built_in);
            let listing = if *show_recording || !built_in { listing } else { listing.without_recording() };
            let mut stops: Vec<_> =
                scene.recording.places().filter(|place| place.file == file).map(|place| place.line).collect();
            stops.sort_unstable();
            Shared::new(Shown { file: file.to_owned(), listing, built_in: *built_in, stops })
        })),
        _ => None,
    };
    let instead = || match place {
        Some(_) if text == Text::Changed => empty(t!("source-changed").into()),
        Some(place) if text == Text::Missing => missing(&place.short(), on_open),
        Some(_) => Html::default(),
        None if scene.recording.places().next().is_some() => empty(prose(&message!("source-none-here"))),
        None => empty(prose(&message!("source-none"))),
    };
    let body = match shown.zip(place) {
        Some((shown, place)) => {
            html! { <Code {shown} line={place.line} {is_current} {breakpoints} act={&scene.act} /> }
        }
        None => html! { <div class="source">{ instead() }</div> },
    };
    let tools = html! {
        <>
            <span class="hint clip" title={file.to_owned()}>
                { place.map(|place| place.file_name().to_owned()) }
            </span>
            if matches!(text, Text::Found { built_in: true, .. }) {
                <button
                    class="toggle"
                    aria-pressed={show_recording.to_string()}
                    title={t!("source-recording-help")}
                    onclick={set_to(&show_recording, !*show_recording)}
                >
                    { t!("source-recording") }
                </button>
            }
        </>
    };
    html! { <Panel id={PanelId::Source} {tools}>{ body }<div>{ stack::stack(scene) }</div></Panel> }
}

fn missing(place: &str, on_open: &Callback<Vec<SourceFile>>) -> Html {
    let onchange = on_open.reform(|event: Event| files::take_picked(&event));
    empty(html! {
        <>
            { prose(&message!("source-missing", place = code(place))) }
            <span class="choices">
                <label class="button">
                    { t!("source-add-files") }
                    <input class="sr-only" type="file" multiple=true onchange={&onchange} />
                </label>
                <label class="button">
                    { t!("source-add-folder") }
                    <input class="sr-only" type="file" webkitdirectory=true {onchange} />
                </label>
            </span>
        </>
    })
}
