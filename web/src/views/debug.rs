//! The debugger: the narration, the panels, and the answer to "why".

use tickscope_session::{Action, Debugger, Shared};
use yew::prelude::*;

use super::layout::{Change, Column, Layout, Part};
use super::narration::Narration;
use super::why::Why;
use crate::browser::files::SourceFile;
use crate::panels::{Findings, Log, PanelId, Placement, ScenarioPanel, Slots, Source, Timeline, ValueFlow};
use crate::pictures::Picture;
use crate::scene::Scene;
use crate::widgets::Splitter;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub act: Callback<Action>,
    pub layout: UseReducerHandle<Layout>,
    pub sources: Shared<Vec<SourceFile>>,
    pub on_open: Callback<Vec<SourceFile>>,
}

#[component]
pub fn Debug(props: &Props) -> Html {
    let Props { debugger, act, layout, .. } = props;
    let change = use_callback(layout.dispatcher(), |change, dispatcher| dispatcher.dispatch(change));
    let place = use_memo((layout.maximised, change.clone()), |(maximised, change)| Placement::Layout {
        maximised: *maximised,
        on_hide: change.reform(Change::Toggle),
        on_maximise: change.reform(Change::Maximise),
    });
    let column = |column: &Column| {
        let cells = column.panels.iter().map(|&(id, weight)| (Part::Panel(id), weight, panel(props, id)));
        (column.part, column.weight, divided(cells.collect(), false, &change))
    };
    let columns = layout.columns(debugger);
    html! {
        <>
            <Narration scene={Scene::new(debugger, act)} remark={debugger.remark.clone()} playing={debugger.playing} />
            <ContextProvider<Placement> context={(*place).clone()}>
                <div class={classes!("workspace", debugger.mistake.is_some().then_some("out-of-date"))}>
                    if columns.is_empty() {
                        <p class="empty">{ t!("panels-all-hidden") }</p>
                    } else {
                        { divided(columns.iter().map(column).collect(), true, &change) }
                    }
                </div>
            </ContextProvider<Placement>>
            <Why scene={Scene::new(debugger, act)} breakpoints={debugger.breakpoints.clone()} />
        </>
    }
}

/// Parts side by side or one above the other, with a splitter between each two.
fn divided(parts: Vec<(Part, f64, Html)>, across: bool, change: &Callback<Change>) -> Html {
    let key = |part| match part {
        Part::Column(index) => index.to_string(),
        Part::Panel(panel) => panel.key(),
    };
    let mut children = Vec::new();
    let mut before = None;
    for (part, weight, content) in parts {
        if let Some((first, first_weight)) = before.replace((part, weight)) {
            let label = match first {
                Part::Panel(panel) => t!("panel-resize", panel = panel.title()),
                Part::Column(index) => t!("column-resize", number = index + 1),
            };
            let on_share =
                change.reform(move |share| Change::Divide([(first, first_weight), (part, weight)], share));
            children.push(html! {
                <Splitter
                    key={format!("before {}", key(part))}
                    upright={across}
                    {label}
                    share={first_weight / (first_weight + weight)}
                    {on_share}
                />
            });
        }
        children.push(html! {
            <div key={key(part)} class="part" style={format!("flex:{weight:.2} 1 0")}>{ content }</div>
        });
    }
    html! { <div class={if across { "across" } else { "down" }}>{ for children }</div> }
}

fn panel(Props { debugger, act, sources, on_open, .. }: &Props, id: PanelId) -> Html {
    let (scene, text) = (Scene::new(debugger, act), debugger.document.text());
    match id {
        PanelId::Scenario => {
            html! {
                <ScenarioPanel
                    {scene}
                    {text}
                    mistake={debugger.mistake.clone()}
                    next_commands={&debugger.next_commands}
                />
            }
        }
        PanelId::Findings => html! { <Findings {scene} {text} is_broken={debugger.mistake.is_some()} /> },
        PanelId::Picture => html! { <Picture {scene} /> },
        PanelId::Slots => html! { <Slots {scene} /> },
        PanelId::Timeline => html! { <Timeline {scene} /> },
        PanelId::Log => html! { <Log {scene} /> },
        PanelId::Flow => html! { <ValueFlow {scene} /> },
        PanelId::Source => {
            html! {
                <Source {scene} sources={sources.clone()} breakpoints={&debugger.breakpoints} {on_open} />
            }
        }
    }
}
