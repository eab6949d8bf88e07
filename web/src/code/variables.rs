//! Draws the frames and the objects that they reach.

use std::collections::BTreeMap;

use tickscope_engine::recording::ObjectId;
use tickscope_engine::view::code::{Arrow, CHARACTER, Card, CardKind, Diagram, HEADING, ROW, Row, RowKind};
use tickscope_session::Action;
use yew::prelude::*;

use crate::browser::viewport::{reveal_child, use_viewport};
use crate::panels::{Panel, PanelId, empty};
use crate::scene::{Scene, SceneProps};

const MARGIN: f64 = 16.0;

type Unfolded = BTreeMap<ObjectId, usize>;

#[component]
pub fn Variables(SceneProps { scene }: &SceneProps) -> Html {
    let id = scene.recording.revision().id;
    let chosen = use_state(|| (id, Unfolded::new()));
    let unfolded = if chosen.0 == id { chosen.1.clone() } else { Unfolded::new() };
    let scroller = use_node_ref();
    let room = use_viewport(&scroller);
    let diagram =
        Diagram::at(&scene.recording, scene.cursor, &unfolded, scene.selection.write, room.width - MARGIN);
    use_effect_with((scene.selection.write, room.height as i32, scroller.clone()), |(.., scroller)| {
        reveal_child(scroller, "[aria-pressed=true]", 30.0);
    });
    use_effect_with((id, scene.cursor, scroller.clone()), |(.., scroller)| {
        reveal_child(scroller, ".innermost", 8.0);
        reveal_child(scroller, ".object .changed", 30.0);
        reveal_child(scroller, ".innermost .changed", 8.0);
    });
    let is_unfolded = !unfolded.is_empty();
    let set = chosen.setter();
    let unfold = Callback::from(move |object: Option<ObjectId>| {
        let mut all = if object.is_some() { unfolded.clone() } else { Unfolded::new() };
        object.into_iter().for_each(|object| *all.entry(object).or_default() += 1);
        set.set((id, all));
    });
    let tools = html! {
        <>
            if diagram.undrawn > 0 { <span class="hint">{ t!("code-undrawn", count = diagram.undrawn) }</span> }
            if is_unfolded { <button class="link" onclick={unfold.reform(|_| None)}>{ t!("code-fold") }</button> }
        </>
    };
    let followed =
        diagram.arrows.iter().find(|arrow| arrow.write.is_some() && arrow.write == scene.selection.write);
    let painter = Painter { scene, unfold, marked: followed.map(|arrow| arrow.target) };
    let size = format!("width:{};height:{}px", across(diagram.width), diagram.height);
    html! {
        <Panel id={PanelId::Variables} {tools}>
            <div class="diagram-scroller" ref={scroller} tabindex="0">
                if diagram.cards.is_empty() { { empty(t!("code-no-variables").into()) } }
                <div class="memory" style={format!("{size};--heading:{HEADING}px;--row:{ROW}px")}>
                    <svg viewBox={format!("0 0 {} {}", diagram.width, diagram.height)} preserveAspectRatio="none" aria-hidden="true">
                        { for diagram.arrows.iter().map(|arrow| painter.arrow(arrow)) }
                    </svg>
                    { for diagram.cards.iter().map(|card| painter.card(card)) }
                </div>
            </div>
        </Panel>
    }
}

/// In the font's own characters, so that the text fits whatever that is.
fn across(width: f64) -> String {
    format!("{:.2}ch", width / CHARACTER)
}

struct Painter<'a> {
    scene: &'a Scene,
    unfold: Callback<Option<ObjectId>>,
    /// What the followed value refers to. All its aliases are marked.
    marked: Option<ObjectId>,
}

impl Painter<'_> {
    fn arrow(&self, arrow: &Arrow) -> Html {
        const HEAD: f64 = 7.0;
        let [(x0, y0), (x1, y1), (x2, y2), (x, y)] = arrow.points;
        let tail = x + HEAD.copysign(x2 - x);
        html! {
            <g class={classes!((self.marked == Some(arrow.target)).then_some("marked"))}>
                <path d={format!("M{x0:.1} {y0}C{x1:.1} {y1} {x2:.1} {y2} {tail:.1} {y}")} />
                <path class="head" d={format!("M{x:.1} {y}L{tail:.1} {}v8z", y - 4.0)} />
            </g>
        }
    }

    fn card(&self, card: &Card) -> Html {
        let (class, title) = match card.kind {
            CardKind::Object => ("object", card.title.clone()),
            CardKind::Frame | CardKind::Statics => ("call", card.title.clone()),
            CardKind::InnermostFrame => ("call innermost", card.title.clone()),
            CardKind::Skipped(count) => ("call", t!("code-more-calls", count = count)),
        };
        let detail = match card.kind {
            _ if card.has_ended => t!("code-ended-life"),
            CardKind::Object if card.rows.is_empty() => t!("code-empty"),
            _ => card.detail.clone(),
        };
        let is_marked = card.object.is_some() && card.object == self.marked;
        let colour = card.life.map(|life| classes!("entity", self.scene.colour(life)));
        html! {
            <div
                class={classes!("box", class, colour, card.has_ended.then_some("ended"), is_marked.then_some("marked"))}
                style={format!("left:{};top:{}px;width:{};height:{}px", across(card.x), card.y, across(card.width), card.height())}
                role="group"
                aria-label={title.clone()}
            >
                <p>
                    <strong>{ title }</strong>
                    <span>{ detail }</span>
                </p>
                { for card.rows.iter().map(|row| self.row(card, row)) }
            </div>
        }
    }

    fn row(&self, card: &Card, row: &Row) -> Html {
        let fold = |said: String| {
            let object = row.owner.or(card.object);
            html! { <button class="slot fold" onclick={self.unfold.reform(move |_| object)}>{ said }</button> }
        };
        let kind = match row.kind {
            RowKind::Folded(count) => return fold(t!("code-more-rows", count = count)),
            RowKind::Definitions(count) => return fold(t!("code-definitions", count = count)),
            RowKind::Unrecorded => {
                return html! { <div class="slot hint">{ t!("code-unrecorded", count = &*row.text) }</div> };
            }
            RowKind::Value => "",
            RowKind::Struct => "struct",
            RowKind::Reference(object) if self.marked == Some(object) => "reference alias",
            RowKind::Reference(_) => "reference",
        };
        let class =
            classes!("slot", kind, row.is_changed.then_some("changed"), (row.depth > 0).then_some("inner"));
        let style = (row.depth > 0).then(|| format!("--depth:{}", row.depth));
        let content = html! {
            <>
                <span class="key">{ &row.name }</span>
                { " " }
                <span class="datum">
                    if let Some(before) = &row.before { <span class="before">{ format!("{before} → ") }</span> }
                    { &row.text }
                </span>
            </>
        };
        let Some(write) = row.write else {
            return html! { <div {class} title={row.whole.clone()}>{ content }</div> };
        };
        html! {
            <button
                {class}
                {style}
                title={row.whole.clone()}
                aria-pressed={(self.scene.selection.write == Some(write)).to_string()}
                onclick={self.scene.on(Action::FollowWrite(Some(write)))}
            >
                { content }
            </button>
        }
    }
}
