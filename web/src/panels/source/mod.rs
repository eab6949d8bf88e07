//! The Source panel: the code, the line that made the current event, and the call stack.

mod code;
mod colour;
mod editor;
mod given;
mod picker;
mod recent;
mod stack;
mod text;

use std::cell::RefCell;
use std::rc::Rc;

use code::{Code, Shown};
pub use colour::code_text;
use picker::Picker;
use recent::Recent;
use text::{Given, Text, use_text};
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::{Place, Recording};
use tickscope_engine::view::source::{Listing, place_near, recorded_lines};
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Shared;
use yew::prelude::*;

use super::frame::{Panel, PanelId, empty};
use crate::scene::{Scene, prose};
use crate::sources::SourcesHandle;
use crate::widgets::set_to;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub breakpoints: Rc<[Breakpoint]>,
}

#[component]
pub fn Source(Props { scene, breakpoints }: &Props) -> Html {
    let recording = &scene.recording;
    let sources = use_context::<SourcesHandle>().expect("the page provides the sources");
    let show_recording = use_state_eq(|| false);
    // A scenario line has no source of its own, so the code around it stays in view, unmarked.
    let near = place_near(recording, scene.cursor);
    let (picked, on_pick) = use_picked_file(scene);
    let picked = picked.as_deref().map(Place::parse);
    let file = picked.or(near).map_or("", |place| place.file);
    let place = picked.filter(|place| place.line > 0).or(near.filter(|place| place.file == file));

    let text = use_text(recording, file, &sources.files);
    let listings =
        use_memo((*show_recording, recording.clone(), sources.files.clone()), |_| Recent::default());
    let shown = listings.get(file).or_else(|| {
        let shown = Shared::new(show(recording, file, &text, *show_recording)?);
        listings.add(file, shown.clone());
        Some(shown)
    });
    let given = if let Text::Given(given) = &text { Some(given) } else { None };
    let doubt = given::use_doubt(recording, &sources, given.zip(shown.as_deref()));

    let body = match shown {
        Some(shown) => {
            let line = place.filter(|_| doubt.is_none()).map(|place| place.line);
            let is_current = place.is_some() && recording.place(scene.cursor) == place;
            html! { <Code {shown} {line} {is_current} {breakpoints} act={&scene.act} /> }
        }
        None => {
            let place = place.unwrap_or(Place { file, line: 0 });
            html! { <div class="source">{ instead(recording, place, &text, &sources) }</div> }
        }
    };
    let has_bar = given.is_some() || text == Text::Missing && !sources.files.is_empty();
    let tools = html! {
        <>
            <>if !file.is_empty() { <Picker recording={recording.clone()} file={file.to_owned()} on_pick={&on_pick} /> }</>
            if matches!(text, Text::BuiltIn(_)) {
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
    html! {
        <Panel id={PanelId::Source} {tools}>
            <div>if has_bar { { given::bar(&sources, given.map(|given| &*given.path), doubt.as_ref()) } }</div>
            { body }
            <div>{ stack::stack(scene, place, &on_pick) }</div>
            <div>{ editor::open_in(recording, place) }</div>
        </Panel>
    }
}

/// The file or the place that the person picked. The next step brings back the one that is running.
#[hook]
fn use_picked_file(scene: &Scene) -> (Option<String>, Callback<String>) {
    let picked = use_memo((scene.recording.revision().id, scene.cursor), |_| RefCell::new(None));
    let update = use_force_update();
    let file = picked.borrow().clone();
    let on_pick = Callback::from(move |file| {
        picked.replace(Some(file));
        update.force_update();
    });
    (file, on_pick)
}

fn show(recording: &Recording, file: &str, text: &Text, with_recording: bool) -> Option<Shown> {
    let listing = match text {
        Text::BuiltIn(program) if with_recording => program.with_recording(),
        Text::BuiltIn(program) => program.logic(),
        Text::Sample(code) => Listing::new(file, code),
        Text::Carried(code) => Listing::new(file, code),
        Text::Given(given) => Listing::new(file, given.code.as_ref().ok()?),
        Text::Loading | Text::Missing | Text::Changed => return None,
    };
    let built_in = matches!(text, Text::BuiltIn(_));
    Some(Shown { file: file.to_owned(), listing, built_in, stops: recorded_lines(recording, file) })
}

/// What stands in the place of code that cannot be shown.
fn instead(recording: &Recording, place: Place<'_>, text: &Text, sources: &SourcesHandle) -> Html {
    match text {
        _ if recording.places().next().is_none() => empty(prose(&message!("source-none"))),
        _ if place.file.is_empty() => empty(prose(&message!("source-none-here"))),
        Text::Changed => empty(t!("source-changed").into()),
        Text::Given(Given { code: Err(reason), .. }) => empty(prose(reason)),
        Text::Missing => empty(html! {
            <>
                { prose(&message!("source-missing", place = code(place.short()))) }
                <span class="choices">
                    { given::add_button(sources, "button", false) }
                    { given::add_button(sources, "button", true) }
                </span>
            </>
        }),
        _ => Html::default(),
    }
}
