//! The Source panel: the code, the line that made the current event, and the call stack.

mod code;
mod colour;
mod editor;
mod file;
mod given;
mod picker;
mod recent;
mod stack;
mod text;

use std::cell::RefCell;
use std::rc::Rc;

use code::Code;
pub use code::Shown;
pub use colour::{code_text, colour_of};
pub use file::{FileOnShow, listing_at_hand, use_file};
use picker::Picker;
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::Place;
use tickscope_engine::view::source::place_near;
use yew::prelude::*;

use super::frame::{Panel, PanelId};
use crate::scene::Scene;
use crate::widgets::set_to;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub breakpoints: Rc<[Breakpoint]>,
}

#[component]
pub fn Source(Props { scene, breakpoints }: &Props) -> Html {
    let recording = &scene.recording;
    let show_recording = use_state_eq(|| false);
    // A scenario line has no source of its own, so the code around it stays in view, unmarked.
    let near = place_near(recording, scene.cursor);
    let (picked, on_pick) = use_picked_file(scene);
    let picked = picked.as_deref().map(Place::parse);
    let file = picked.or(near).map_or("", |place| place.file);
    let place = picked.filter(|place| place.line > 0).or(near.filter(|place| place.file == file));

    let FileOnShow { shown, is_doubtful, is_built_in, bar } =
        use_file(recording, place.unwrap_or(Place { file, line: 0 }), *show_recording);
    let body = match shown {
        Ok(shown) => {
            let line = place.filter(|_| !is_doubtful).map(|place| place.line);
            let is_current = place.is_some() && recording.place(scene.cursor) == place;
            html! { <Code {shown} {line} {is_current} {breakpoints} act={&scene.act} /> }
        }
        Err(instead) => html! { <div class="source">{ instead }</div> },
    };
    let tools = html! {
        <>
            <>if !file.is_empty() { <Picker recording={recording.clone()} file={file.to_owned()} on_pick={&on_pick} /> }</>
            if is_built_in {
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
            <div>{ bar }</div>
            { body }
            <div>{ stack::stack(scene, place, &on_pick) }</div>
            <div>{ editor::open_in(recording, place) }</div>
        </Panel>
    }
}

/// The file or the place that the person picked. The next step brings back the one that is running.
#[hook]
pub fn use_picked_file(scene: &Scene) -> (Option<String>, Callback<String>) {
    let picked = use_memo((scene.recording.revision().id, scene.cursor), |_| RefCell::new(None));
    let update = use_force_update();
    let file = picked.borrow().clone();
    let on_pick = Callback::from(move |file| {
        picked.replace(Some(file));
        update.force_update();
    });
    (file, on_pick)
}
