//! The panels, and the frame that they share.

mod editor;
mod findings;
mod flow;
mod log;
mod scenario;
mod slots;
mod source;
mod timeline;

pub use editor::highlighted;
pub use findings::Findings;
pub use flow::ValueFlow;
pub use log::Log;
pub use scenario::ScenarioPanel;
pub use slots::Slots;
pub use source::Source;
use tickscope_engine::recording::LifeId;
pub use timeline::Timeline;
use yew::prelude::*;

use crate::scene::Scene;
use crate::widgets::{Icon, icon_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PanelId {
    Scenario,
    Findings,
    Picture,
    Slots,
    Timeline,
    Log,
    Flow,
    Source,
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
    Layout { maximised: Option<PanelId>, on_hide: Callback<PanelId>, on_maximise: Callback<PanelId> },
    /// On the side of Compare that has this name.
    Side(AttrValue),
}

/// What a lesson lets the learner do in the panels. Outside a lesson there are none, and all is allowed.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub may_edit: bool,
    pub may_switch: bool,
    pub names_bugs: bool,
    /// The file of which a line is asked for, and where to send its number.
    pub picking: Option<(&'static str, Callback<u32>)>,
    pub picked: Option<u32>,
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
    let (name, buttons) = match use_context::<Placement>() {
        Some(Placement::Layout { maximised, on_hide, on_maximise }) => {
            let (icon, label) = if maximised == Some(id) {
                (Icon::Restore, "panel-restore")
            } else {
                (Icon::Maximise, "panel-maximise")
            };
            let buttons = html! {
                <span class="frame-buttons">
                    { icon_button(icon, t!(label, panel = title.as_str()), on_maximise.reform(move |_| id)) }
                    { icon_button(Icon::Close, t!("panel-hide", panel = title.as_str()), on_hide.reform(move |_| id)) }
                </span>
            };
            (title.clone(), buttons)
        }
        Some(Placement::Side(side)) => (format!("{title} {side}"), Html::default()),
        None => (title.clone(), Html::default()),
    };
    html! {
        <section class={classes!("panel", format!("{}-panel", id.key()))} role="region" aria-label={name}>
            <header><h2>{ title }</h2><div class="tools">{ tools }</div>{ buttons }</header>
            { children.clone() }
        </section>
    }
}

/// What a panel says while it has nothing to show.
fn empty(text: Html) -> Html {
    html! { <p class="empty"><span>{ text }</span></p> }
}

/// Shown while a panel's content is still being worked out.
pub fn busy(is_busy: bool) -> Html {
    html! { <progress class="small" hidden={!is_busy} aria-label={t!("progress")} /> }
}

/// The life to keep in view: the selected one until the cursor moves on, then whichever was last touched.
#[hook]
fn use_attention(scene: &Scene) -> Option<LifeId> {
    let selected_at = use_memo(scene.selection.clone(), |_| scene.cursor);
    let of_item = scene.selection.item().map(|hold| &scene.recording.holds()[hold]);
    let selected = scene.selection.life.or(of_item.and_then(|held| held.life.or(held.owner)));
    selected
        .filter(|_| *selected_at == scene.cursor)
        .or_else(|| tickscope_engine::view::slots::touched(&scene.recording, scene.cursor))
        .or(selected)
}
