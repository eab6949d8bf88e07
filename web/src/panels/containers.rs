//! The Containers panel: what one container has at the cursor, the dead first.

use std::cell::Cell;

use tickscope_engine::analysis::fate::doomed_since;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{ContainerId, HoldId, RowId};
use tickscope_engine::view::containers::{self, Contents};
use yew::prelude::*;

use super::frame::{Panel, PanelId, empty};
use crate::browser::viewport::{Rows, use_scroller, use_visible_rows};
use crate::scene::{Scene, SceneProps};
use crate::widgets::{on_value, shortened};
use crate::words;

const ROW_HEIGHT: f64 = 24.0;
const MOST_CHOICES: usize = 500;

#[component]
pub fn Containers(SceneProps { scene }: &SceneProps) -> Html {
    let Scene { recording, cursor, .. } = scene;
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let (shown, on_choose) = use_container(scene);
    let contents = shown.map(|container| Contents::of(recording, container, *cursor));
    let entries = contents.as_ref().map_or(&[][..], |contents| &contents.entries);
    let rows = Rows { count: entries.len(), row_height: ROW_HEIGHT, inset: 0.0 };
    let visible = use_visible_rows(&scroller, rows, shown.map(|container| (0, container.index())), 0.0);
    let row = |index: usize| entry(scene, entries[index], visible.key(index));
    html! {
        <Panel id={PanelId::Containers}>
            <div class="panel-bar">
                <>{ shown.map(|container| choice(scene, container, on_choose)) }</>
                <>{ contents.as_ref().map(counts) }</>
            </div>
            <div class="container-entries" ref={node}>
                if entries.is_empty() {
                    { empty(t!("containers-empty").into()) }
                } else {
                    <ul style={visible.padding()}>{ for visible.range.clone().map(row) }</ul>
                }
            </div>
        </Panel>
    }
}

/// The one that a person chose, until they select something else; or the last that was in focus.
#[hook]
fn use_container(scene: &Scene) -> (Option<ContainerId>, Callback<String>) {
    let id = scene.recording.revision().id;
    let chosen = use_memo((id, scene.selection.item()), |_| Cell::new(None));
    let latest = use_memo(id, |_| Cell::new(None));
    let update = use_force_update();
    let focus = containers::in_focus(&scene.recording, &scene.selection, scene.cursor);
    latest.set(chosen.get().or(focus).or(latest.get()));
    let on_choose = Callback::from(move |index: String| {
        chosen.set(index.parse().ok().map(ContainerId::from_index));
        update.force_update();
    });
    (latest.get().or_else(|| containers::named(&scene.recording).next()), on_choose)
}

fn choice(scene: &Scene, current: ContainerId, on_choose: Callback<String>) -> Html {
    let mut all: Vec<_> = containers::named(&scene.recording).take(MOST_CHOICES).collect();
    all.extend(Some(current).filter(|current| !all.contains(current)));
    let option = |id: ContainerId| {
        let name = scene.quote(&scene.recording.containers()[id].name);
        html! { <option value={id.index().to_string()} selected={id == current}>{ name }</option> }
    };
    html! {
        // A browser keeps a person's choice over the `selected` attribute, so the options are made anew.
        <select aria-label={t!("containers-choose")} onchange={on_value(move |index| on_choose.emit(index))}>
            <key={current.index()}>{ for all.into_iter().map(option) }</>
        </select>
    }
}

fn counts(contents: &Contents) -> Html {
    let listed = contents.entries.len();
    html! {
        <span class="hint">
            { t!("containers-count", count = contents.count) }
            if listed < contents.count { { " · " }{ t!("containers-listed", count = listed) } }
            if contents.dead > 0 { { " · " }<strong class="bad">{ t!("containers-dead", count = contents.dead) }</strong> }
        </span>
    }
}

fn entry(scene: &Scene, hold: HoldId, key: usize) -> Html {
    let recording = &scene.recording;
    let held = &recording.holds()[hold];
    let ended = doomed_since(recording, hold, scene.cursor);
    let name = match held.life {
        Some(life) => html! {
            <span class={classes!("name", scene.colour(life))}>{ shortened(words::life(&recording.life_name(life)).plain()) }</span>
        },
        None => html! { <span>{ shortened(scene.quote(recording.hold_label(hold))) }</span> },
    };
    html! {
        <li {key}>
            <button
                class={classes!("row", (scene.selection.item() == Some(hold)).then_some("current"))}
                title={scene.quote(recording.hold_label(hold))}
                onclick={scene.ask(Question::Item(hold))}
            >
                { name }
                if let Some(step) = ended {
                    <span class="badge">{ t!("containers-dead-since", tick = recording.tick_at(step)) }</span>
                }
                <span class="place">{ t!("containers-since", tick = recording.tick_at(held.step)) }</span>
            </button>
        </li>
    }
}
