//! The "Run to" menu: breakpoints that are set, and the things that could be one.

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::{Breakpoint, Suggestions, suggestions};
use tickscope_session::Action;
use yew::prelude::*;

use crate::scene::{Scene, prose};
use crate::widgets::{Icon, icon_button, on_value};
use crate::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub set: Rc<[Breakpoint]>,
}

#[component]
pub fn Breakpoints(Props { scene, set }: &Props) -> Html {
    const MOST: usize = 40;
    let filter = use_state_eq(String::new);
    // Rows stay put as they are ticked: one that moved would lose the focus.
    let listed = use_memo((scene.recording.clone(), (*filter).clone()), |(recording, filter)| {
        let Suggestions { stops, remark } = suggestions(recording, filter, MOST);
        let offered: Vec<_> = stops.into_iter().filter(|stop| !set.contains(stop)).collect();
        (set.to_vec(), remark, offered)
    });
    let (kept, remark, offered) = &*listed;
    let row = |stop| stop_row(scene, stop, set);
    let run = |forward| scene.on(Action::RunTo { stop: None, forward });
    html! {
        <div class="picker">
            <input
                type="search"
                placeholder={t!("stops-filter")}
                aria-label={t!("stops-filter")}
                oninput={on_value(move |text| filter.set(text))}
            />
            <div>
                if set.is_empty() {
                    <p class="hint">{ t!("stops-help") }</p>
                } else {
                    <div class="choices">
                        <button onclick={run(false)}>{ t!("stops-continue-back") }</button>
                        <button class="accent" onclick={run(true)}>
                            { t!("stops-continue") }
                            <kbd>{ "c" }</kbd>
                        </button>
                    </div>
                }
            </div>
            <div>{ for kept.iter().map(row) }</div>
            <div role="status">if let Some(remark) = remark { <p>{ prose(remark) }</p> }</div>
            <div>{ for offered.iter().map(row) }</div>
        </div>
    }
}

/// A stop that can be kept as a breakpoint, or run to at once in either direction.
pub fn stop_row(scene: &Scene, stop: &Breakpoint, set: &[Breakpoint]) -> Html {
    let title = stop.title(&scene.recording);
    let run = |forward| scene.on(Action::RunTo { stop: Some(stop.clone()), forward });
    html! {
        <div class="stop" key={format!("{stop:?}")}>
            <label>
                <input
                    type="checkbox"
                    checked={set.contains(stop)}
                    onchange={scene.on(Action::ToggleBreakpoint(stop.clone()))}
                />
                <span class="clip">{ scene.phrase(&title) }</span>
            </label>
            { icon_button(Icon::Left, t!("stops-back-to", stop = words::text(&title)), run(false)) }
            { icon_button(Icon::Right, t!("stops-on-to", stop = words::text(&title)), run(true)) }
        </div>
    }
}
