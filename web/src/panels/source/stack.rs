//! The call stack, with arguments and what has been returned.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::short_name;
use tickscope_engine::recording::FrameId;
use tickscope_format::event::{Event, Value};
use tickscope_session::Action;
use yew::prelude::*;

use crate::scene::Scene;

const MOST_FRAMES: usize = 6;

pub fn stack(scene: &Scene) -> Html {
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
            { for frames.into_iter().rev().map(|frame| call(scene, frame)) }
        </ol>
    }
}

fn call(scene: &Scene, id: FrameId) -> Html {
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
