//! The large Source: a tab for each file, the lines, and the uses of a name.

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::Place;
use tickscope_engine::view::source::{place_near, recorded_files};
use yew::prelude::*;

use super::finder::Uses;
use super::lines::Lines;
use crate::panels::{FileOnShow, Panel, PanelId, use_file, use_picked_file};
use crate::scene::Scene;
use crate::widgets::on_value;

/// Beyond this, a file is reached through the call stack or a use.
const MOST_TABS: usize = 40;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub breakpoints: Rc<[Breakpoint]>,
    pub tools: Html,
}

#[component]
pub fn LargeSource(Props { scene, breakpoints, tools }: &Props) -> Html {
    let recording = &scene.recording;
    let near = place_near(recording, scene.cursor);
    let (picked, on_pick) = use_picked_file(scene);
    let picked = picked.as_deref().map(Place::parse);
    let file = picked.or(near).map_or("", |place| place.file);
    let place = picked.filter(|place| place.line > 0).or(near.filter(|place| place.file == file));
    let FileOnShow { shown, is_doubtful, bar, .. } =
        use_file(recording, place.unwrap_or(Place { file, line: 0 }), false);
    let files = use_memo(recording.clone(), |recording| {
        recorded_files(recording).into_iter().take(MOST_TABS).map(str::to_owned).collect::<Vec<_>>()
    });
    let name = use_state_eq(AttrValue::default);
    let on_name = use_callback(name.setter(), |word: String, name| name.set(word.trim().to_owned().into()));
    let tab = |path: &String| {
        let chosen = path.clone();
        html! {
            <button aria-pressed={(path == file).to_string()} title={path.clone()} onclick={on_pick.reform(move |_| chosen.clone())}>
                { Place { file: path, line: 0 }.file_name() }
            </button>
        }
    };
    let typed = on_name.clone();
    let tools = html! {
        <>
            <span class="file-tabs" role="group" aria-label={t!("code-files")}>{ for files.iter().map(tab) }</span>
            <input
                type="search"
                class="find-uses"
                value={(*name).clone()}
                placeholder={t!("code-find-uses")}
                aria-label={t!("code-find-uses")}
                oninput={on_value(move |word| typed.emit(word))}
            />
            { tools.clone() }
        </>
    };
    let body = match &shown {
        Ok(shown) => {
            let line = place.filter(|_| !is_doubtful).map(|place| place.line);
            html! { <Lines scene={scene.clone()} shown={shown.clone()} {line} {is_doubtful} {breakpoints} name={(*name).clone()} {on_name} /> }
        }
        Err(instead) => html! { <div class="source">{ instead.clone() }</div> },
    };
    html! {
        <Panel id={PanelId::Source} {tools}>
            <div>{ bar }</div>
            <div>
                if !name.is_empty() {
                    <Uses recording={recording.clone()} shown={shown.ok()} name={(*name).clone()} on_pick={&on_pick} />
                }
            </div>
            { body }
        </Panel>
    }
}
