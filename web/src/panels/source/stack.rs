//! The call stack, with arguments and what has been returned.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::short_name;
use tickscope_engine::recording::{Caller, FrameId, Place};
use tickscope_format::event::{Event, Value};
use tickscope_session::Action;
use yew::prelude::*;

use crate::scene::Scene;

const MOST_FRAMES: usize = 6;
const MOST_NAMED_FRAMES: usize = 64;

/// `on_pick` takes a place to show in the stead of `shown`.
pub fn stack(scene: &Scene, shown: Option<Place<'_>>, on_pick: &Callback<String>) -> Html {
    if scene.recording.context(scene.cursor).stack.is_some() {
        return named_stack(scene, shown, on_pick);
    }
    if scene.recording.frames().is_empty() {
        return Html::default();
    }
    let mut frames: Vec<_> = scene.recording.stack(scene.cursor).take(MOST_FRAMES + 1).collect();
    let deeper = frames.len() > MOST_FRAMES;
    frames.truncate(MOST_FRAMES);
    html! {
        <ol class="stack" aria-label={t!("source-stack")}>
            if frames.is_empty() { <li class="hint">{ t!("source-no-call") }</li> }
            if deeper { <li>{ "…" }</li> }
            { for frames.into_iter().rev().map(|frame| call(scene, frame, on_pick)) }
        </ol>
    }
}

/// The one that the event itself names, innermost first.
fn named_stack(scene: &Scene, shown: Option<Place<'_>>, on_pick: &Callback<String>) -> Html {
    let frame = |caller: Caller<'_>| {
        let place = caller.at.map(Place::parse);
        html! {
            <li>
                <button
                    class="row"
                    aria-pressed={(place == shown).to_string()}
                    title={caller.at.map(str::to_owned)}
                    onclick={caller.at.map(|at| picks(at, on_pick))}
                >
                    <span class="function">{ caller.function }</span>
                    <span class="place">{ place.map(|place| place.short()) }</span>
                </button>
            </li>
        }
    };
    let mut callers = scene.recording.callers(scene.cursor);
    let frames: Vec<_> = callers.by_ref().take(MOST_NAMED_FRAMES).map(frame).collect();
    let thread = scene.recording.context(scene.cursor).thread;
    html! {
        <ol class="frames" aria-label={t!("source-stack")}>
            { for frames }
            if callers.next().is_some() { <li class="hint">{ "…" }</li> }
            if let Some(name) = thread { <li class="hint">{ t!("source-thread", name = name) }</li> }
        </ol>
    }
}

fn picks(at: &str, on_pick: &Callback<String>) -> Callback<MouseEvent> {
    let at = at.to_owned();
    on_pick.reform(move |_| at.clone())
}

fn call(scene: &Scene, id: FrameId, on_pick: &Callback<String>) -> Html {
    let recording = &scene.recording;
    let frame = &recording.frames()[id];
    let call = recording.event(frame.call);
    let function = recording.function(id);
    let arg = |(index, arg): (usize, &Value<'_>)| {
        html! {
            <>
                { (index > 0).then_some(", ") }
                <span class="hint">{ arg.name.map(|name| format!("{name}: ")) }</span>
                { value(scene, arg) }
            </>
        }
    };
    let result = match recording.event(scene.cursor) {
        Event::Return { result: Some(result), .. } if frame.end == scene.cursor => {
            html! { <>{ " → " }{ value(scene, &result) }</> }
        }
        _ => Html::default(),
    };
    html! {
        <li>
            <button class="function" title={function.to_owned()} onclick={scene.seek(frame.call)}>
                { short_name(function) }
            </button>
            { "(" }
            { for call.values().iter().enumerate().map(arg) }
            { ")" }
            { result }
            if let Some(at) = recording.at(frame.call).filter(|_| recording.header().system.is_none()) {
                { " " }
                <button class="place" onclick={picks(at, on_pick)}>{ Place::parse(at).short() }</button>
            }
        </li>
    }
}

fn value(scene: &Scene, value: &Value<'_>) -> Html {
    match scene.recording.find_value(value) {
        Some(id) => html! {
            <button
                class="carried"
                title={t!("flow-follow-this")}
                onclick={scene.on(Action::Select(Some(Subject::Value(id))))}
            >
                { scene.quote(value.text) }
            </button>
        },
        None => scene.quote(value.text).into(),
    }
}
