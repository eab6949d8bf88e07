//! The frame that every panel has: its title or tabs, its tools and its buttons.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::widgets::{Icon, icon_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PanelId {
    Scenario,
    Findings,
    Containers,
    Picture,
    Slots,
    Timeline,
    Log,
    Flow,
    Source,
    /// Only in Compare.
    Differences,
    /// Only in Code.
    Variables,
    Output,
}

impl PanelId {
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn title(self) -> String {
        t!(format!("panel-{}", self.key()))
    }
}

/// Where a panel stands, which decides what its frame offers.
#[derive(Clone, PartialEq)]
pub enum Placement {
    /// In the debugger, where panels can be hidden and maximised.
    Layout(Frame),
    /// On the side of Compare that has this name.
    Side(AttrValue),
    /// On the first screen, where a panel has no tools.
    Plain,
}

#[derive(Clone, PartialEq)]
pub struct Frame {
    pub maximised: Option<PanelId>,
    /// The panels that share one place.
    pub tabs: Vec<PanelId>,
    /// A tab was chosen by keyboard. The tabs are made anew with its panel, which must take the focus back.
    pub tab_had_focus: Rc<Cell<bool>>,
    pub on_hide: Callback<PanelId>,
    pub on_maximise: Callback<PanelId>,
    pub on_tab: Callback<PanelId>,
}

#[derive(Properties, PartialEq)]
pub struct PanelProps {
    pub id: PanelId,
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

#[component]
pub fn Panel(PanelProps { id, tools, children }: &PanelProps) -> Html {
    let id = *id;
    let title = id.title();
    let placement = use_context::<Placement>();
    let (name, frame) = match &placement {
        Some(Placement::Layout(frame)) => (title.clone(), Some(frame)),
        Some(Placement::Side(side)) => (format!("{title} {side}"), None),
        Some(Placement::Plain) | None => (title.clone(), None),
    };
    let tabs = frame.filter(|frame| frame.tabs.contains(&id));
    let tabs = tabs.map(|frame| html! { <Tabs frame={frame.clone()} current={id} /> });
    html! {
        <section class={classes!("panel", format!("{}-panel", id.key()))} role="region" aria-label={name}>
            <header>
                <h2 class={classes!(tabs.is_some().then_some("sr-only"))}>{ title }</h2>
                <>{ tabs }</>
                <div class="tools">if placement != Some(Placement::Plain) { { tools.clone() } }</div>
                <>{ frame.map(|frame| html! { <Buttons frame={frame.clone()} current={id} /> }) }</>
            </header>
            { children.clone() }
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct FrameProps {
    frame: Frame,
    current: PanelId,
}

/// A component, so that a step does not render it.
#[component]
fn Buttons(FrameProps { frame, current }: &FrameProps) -> Html {
    let id = *current;
    let (icon, label) = match frame.maximised == Some(id) {
        true => (Icon::Restore, t!("panel-restore", panel = id.title())),
        false => (Icon::Maximise, t!("panel-maximise", panel = id.title())),
    };
    html! {
        <span class="frame-buttons">
            { icon_button(icon, label, frame.on_maximise.reform(move |_| id)) }
            { icon_button(Icon::Close, t!("panel-hide", panel = id.title()), frame.on_hide.reform(move |_| id)) }
        </span>
    }
}

#[component]
fn Tabs(FrameProps { frame, current }: &FrameProps) -> Html {
    let current_tab = use_node_ref();
    let had_focus = frame.tab_had_focus.clone();
    use_effect_with(current_tab.clone(), move |tab| {
        tab.cast::<HtmlElement>().filter(|_| had_focus.take()).map(|tab| tab.focus());
    });
    let tab = |&id: &PanelId| {
        if id == *current {
            return html! { <button ref={&current_tab} aria-pressed="true">{ id.title() }</button> };
        }
        let had_focus = frame.tab_had_focus.clone();
        let onclick = frame.on_tab.reform(move |event: MouseEvent| {
            had_focus.set(event.detail() == 0);
            id
        });
        html! { <button aria-pressed="false" {onclick}>{ id.title() }</button> }
    };
    html! {
        <span class="tabs" role="group" aria-label={t!("panel-tabs")}>{ for frame.tabs.iter().map(tab) }</span>
    }
}

/// What a panel says while it has nothing to show.
pub fn empty(text: Html) -> Html {
    html! { <p class="empty"><span>{ text }</span></p> }
}

/// Shown while a panel's content is still being worked out.
pub fn busy(is_busy: bool) -> Html {
    html! { <progress class="small" hidden={!is_busy} aria-label={t!("progress")} /> }
}
