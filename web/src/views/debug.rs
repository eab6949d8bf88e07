//! The debugger: the narration, the panels, and the answer to "why".

use yew::prelude::*;

use super::layout::{Change, Column, Layout, Part};
use super::narration::Narration;
use super::why::Why;
use crate::browser::files::SourceFile;
use crate::model::{Action, Model};
use crate::panels::{Findings, Log, PanelId, Placement, ScenarioPanel, Slots, Source, Timeline, ValueFlow};
use crate::pictures::Picture;
use crate::widgets::Splitter;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub model: Model,
    pub act: Callback<Action>,
    pub layout: UseReducerHandle<Layout>,
    pub on_open: Callback<Vec<SourceFile>>,
}

#[component]
pub fn Debug(props: &Props) -> Html {
    let Props { model, act, layout, .. } = props;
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
    let columns = layout.columns(model);
    html! {
        <>
            <Narration scene={model.scene(act)} remark={model.remark.clone()} playing={model.playing} />
            <ContextProvider<Placement> context={(*place).clone()}>
                <div class={classes!("workspace", model.mistake.is_some().then_some("out-of-date"))}>
                    if columns.is_empty() {
                        <p class="empty">{ t!("panels-all-hidden") }</p>
                    } else {
                        { divided(columns.iter().map(column).collect(), true, &change) }
                    }
                </div>
            </ContextProvider<Placement>>
            <Why scene={model.scene(act)} breakpoints={&model.breakpoints} />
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

fn panel(Props { model, act, on_open, .. }: &Props, id: PanelId) -> Html {
    let (scene, text) = (model.scene(act), &model.document.text);
    match id {
        PanelId::Scenario => {
            html! {
                <ScenarioPanel
                    {scene}
                    {text}
                    mistake={model.mistake.clone()}
                    next_commands={&model.next_commands}
                />
            }
        }
        PanelId::Findings => html! { <Findings {scene} {text} /> },
        PanelId::Picture => html! { <Picture {scene} /> },
        PanelId::Slots => html! { <Slots {scene} /> },
        PanelId::Timeline => html! { <Timeline {scene} /> },
        PanelId::Log => html! { <Log {scene} /> },
        PanelId::Flow => html! { <ValueFlow {scene} /> },
        PanelId::Source => {
            html! {
                <Source {scene} sources={model.sources.clone()} breakpoints={&model.breakpoints} {on_open} />
            }
        }
    }
}
