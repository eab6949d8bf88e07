//! The debugger: the narration, the panels, and the answer to "why".

use tickscope_session::{Action, Debugger};
use yew::prelude::*;

use super::layout::{Change, Column, Layout, Part};
use super::narration::Narration;
use super::why::Why;
use crate::browser::viewport::use_media;
use crate::panels::{
    Containers, Findings, Frame, Log, PanelId, Placement, ScenarioPanel, Slots, Source, Timeline, ValueFlow,
};
use crate::pictures::Picture;
use crate::scene::Scene;
use crate::widgets::Splitter;

const NARROW_WINDOW: &str = "(max-width: 860px)";
/// Wide enough for columns, and too low for four panels in one.
const LOW_WINDOW: &str = "(min-width: 861px) and (max-height: 820px)";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub act: Callback<Action>,
    pub layout: UseReducerHandle<Layout>,
}

#[component]
pub fn Debug(props: &Props) -> Html {
    let Props { debugger, act, layout, .. } = props;
    let change = use_callback(layout.dispatcher(), |change, dispatcher| dispatcher.dispatch(change));
    let tabs = layout.tabs(debugger, use_media(LOW_WINDOW));
    let is_narrow = use_media(NARROW_WINDOW);
    let columns = if is_narrow { layout.stack(debugger) } else { layout.columns(debugger, &tabs) };
    let placement = use_memo((layout.maximised, tabs, change.clone()), |(maximised, tabs, change)| {
        Placement::Layout(Frame {
            maximised: *maximised,
            tabs: tabs.clone(),
            tab_had_focus: Default::default(),
            on_hide: change.reform(Change::Toggle),
            on_maximise: change.reform(Change::Maximise),
            on_tab: change.reform(Change::ShowTab),
        })
    });
    let column = |column: &Column| {
        let cells = column.cells.iter().map(|cell| (cell.part, cell.weight, panel(props, cell.panel)));
        (column.part, column.weight, divided(cells.collect(), false, &change))
    };
    html! {
        <>
            <Narration scene={Scene::new(debugger, act)} remark={debugger.remark.clone()} playing={debugger.playing} />
            <ContextProvider<Placement> context={(*placement).clone()}>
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
        Part::Tabs => "tabs".to_owned(),
    };
    let mut children = Vec::new();
    let mut before = None;
    for (part, weight, content) in parts {
        if let Some((first, first_weight)) = before.replace((part, weight)) {
            let label = match first {
                Part::Panel(panel) => t!("panel-resize", panel = panel.title()),
                Part::Tabs => t!("panel-resize", panel = t!("panel-tabs")),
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

fn panel(Props { debugger, act, .. }: &Props, id: PanelId) -> Html {
    let scene = Scene::new(debugger, act);
    let text = debugger.document.text();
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
        PanelId::Containers => html! { <Containers {scene} /> },
        PanelId::Picture => html! { <Picture {scene} /> },
        PanelId::Slots => html! { <Slots {scene} /> },
        PanelId::Timeline => html! { <Timeline {scene} /> },
        PanelId::Log => html! { <Log {scene} /> },
        PanelId::Differences | PanelId::Variables | PanelId::Output => Html::default(),
        PanelId::Flow => html! { <ValueFlow {scene} /> },
        PanelId::Source => {
            html! {
                <Source {scene} breakpoints={&debugger.breakpoints} />
            }
        }
    }
}
