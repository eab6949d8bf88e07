//! The Value flow panel.

use tickscope_engine::analysis::flow::{Carried, Fact, Node, NodeKind, Subject};
use tickscope_engine::analysis::{Clause, Tone, flow};
use tickscope_engine::recording::Step;
use tickscope_format::message;
use tickscope_session::Action;
use yew::prelude::*;

use super::frame::{Panel, PanelId, empty};
use crate::browser::viewport::{reveal_child, use_viewport};
use crate::scene::{Scene, SceneProps, prose};
use crate::widgets::Menu;

#[component]
pub fn ValueFlow(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let height = use_viewport(&node).height;
    let subject = scene.subject();
    let flow = subject.map(|subject| flow::flow(&scene.recording, subject, scene.cursor)).unwrap_or_default();
    use_effect_with((scene.cursor, subject, scene.recording.clone(), height, node.clone()), |(.., node)| {
        reveal_child(node, ".latest", 44.0)
    });

    // Once the outer calls have returned, the place to look is still where the value ended up.
    let is_now = |node: &Node| node.step == scene.cursor || last_step(node) == scene.cursor && node.depth > 0;
    let latest = flow.nodes.iter().rposition(is_now).or(flow.nodes.len().checked_sub(1));
    let item = |(index, node): (usize, &Node)| {
        let before = index.checked_sub(1).map(|index| &flow.nodes[index]);
        station(scene, node, before, latest == Some(index))
    };
    let goes_on =
        subject.and_then(|subject| flow::next_step(&scene.recording, subject, scene.cursor, true)).is_some();
    let digits = scene.recording.tick_at(scene.recording.last_step()).to_string().len().clamp(3, 10);
    let onward = html! {
        <button class="onward" onclick={scene.on(Action::Follow { forward: true })}>
            { t!("flow-onward") }
            <kbd>{ "n" }</kbd>
        </button>
    };
    html! {
        <Panel id={PanelId::Flow} tools={chooser(scene, subject)}>
            <div class="flow" ref={node} style={format!("--digits:{digits}")}>
                <ol>{ for flow.nodes.iter().enumerate().map(item) }</ol>
                <div>
                    if flow.nodes.is_empty() {
                        { empty(prose(&message!(if goes_on { "flow-not-yet" } else { "flow-empty" }))) }
                    }
                    if flow.partial {
                        <p class="hint centred">{ t!("flow-partial") }</p>
                    }
                    if goes_on { <p class="centred">{ onward }</p> }
                </div>
            </div>
        </Panel>
    }
}

fn chooser(scene: &Scene, subject: Option<Subject>) -> Html {
    const CHOICES: usize = 14;
    let label = match subject {
        Some(subject) => t!("flow-following", subject = subject.title(&scene.recording)),
        None => t!("flow-choose"),
    };
    let scene = scene.clone();
    let content = move |()| {
        let choice = |subject: Subject| {
            let chosen = (scene.selection.subject == Some(subject)).to_string();
            let onclick = scene.act.reform(move |_| Action::Select(Some(subject)));
            html! {
                <button class="item" aria-pressed={chosen} {onclick}>
                    { scene.phrase(&subject.title(&scene.recording)) }
                </button>
            }
        };
        html! {
            <>
                <button
                    class="item"
                    aria-pressed={scene.selection.subject.is_none().to_string()}
                    onclick={scene.act.reform(|_| Action::Select(None))}
                >
                    { t!("flow-automatic") }
                </button>
                { for Subject::recent(&scene.recording, scene.cursor, CHOICES).into_iter().map(choice) }
            </>
        }
    };
    html! { <Menu class="quiet" label={html! {{label}}} {content} /> }
}

fn last_step(node: &Node) -> Step {
    match &node.kind {
        NodeKind::Call { facts, .. } => facts.last().map_or(node.step, |fact| fact.step),
        NodeKind::Wait { meanwhile } => meanwhile.last().map_or(node.step, |clause| clause.step),
        _ => node.step,
    }
}

/// A node, with the edge that leads to it.
fn station(scene: &Scene, node: &Node, before: Option<&Node>, latest: bool) -> Html {
    const INDENT: usize = 14;
    let is_wait = |node: &Node| matches!(node.kind, NodeKind::Wait { .. });
    let edge = match (&node.kind, before) {
        (NodeKind::Wait { .. } | NodeKind::Fork { .. }, _) | (_, None) => Html::default(),
        (_, Some(before)) if is_wait(before) && node.incoming.is_none() => Html::default(),
        (NodeKind::Outcome { .. }, Some(Node { kind: NodeKind::Fork { .. }, .. })) => Html::default(),
        (_, Some(before)) => {
            let waits = matches!(before.kind, NodeKind::Store { .. }) && node.incoming.is_none();
            html! {
                <div class={classes!("edge", waits.then_some("waits"))}>
                    { node.incoming.as_ref().map(|value| carried(scene, value)) }
                </div>
            }
        }
    };
    let tick = before.is_none_or(|before| before.tick != node.tick).then(|| format!("T{}", node.tick));
    let now = last_step(node) == scene.cursor || node.step == scene.cursor;
    html! {
        <li class={classes!(latest.then_some("latest"), now.then_some("now"))}>
            { edge }
            <div class="station" style={format!("margin-left:{}px", node.depth.min(4) * INDENT)}>
                <span class="tick">{ tick }</span>
                { body(scene, node, before.is_none()) }
            </div>
        </li>
    }
}

fn carried(scene: &Scene, value: &Carried) -> Html {
    let onclick = value.value.map(|value| scene.on(Action::Select(Some(Subject::Value(value)))));
    html! { <button class="carried" title={t!("flow-follow-this")} {onclick}>{ crate::words::quoted(value.label(&scene.recording)) }</button> }
}

fn body(scene: &Scene, node: &Node, first: bool) -> Html {
    let seek = || scene.seek::<MouseEvent>(node.step);
    let place = scene.recording.place(node.step).filter(|_| scene.recording.frames().is_empty());
    let place = place.map(|place| html! { <span class="place">{ place.short() }</span> });
    match &node.kind {
        NodeKind::Call { function, facts } => {
            let (owner, name) = function.split_at(function.rfind([':', '.']).map_or(0, |index| index + 1));
            // The first box has no edge to carry its argument.
            let argument = node
                .incoming
                .as_ref()
                .filter(|_| first)
                .map(|value| html! { <span class="argument">{ format!("({})", crate::words::quoted(value.label(&scene.recording))) }</span> });
            html! {
                <div class="node call" onclick={seek()}>
                    <button class="title" onclick={seek()}>
                        { owner }
                        <strong>{ name }</strong>
                        <wbr />
                        { argument }
                    </button>
                    { for facts.iter().map(|fact| fact_line(scene, fact)) }
                </div>
            }
        }
        NodeKind::Store { field, place: kept } => html! {
            <button class="node store" onclick={seek()}>
                <strong class="title">{ scene.quote(field) }</strong>
                <span class="fact">{ scene.phrase(kept) }{ " " }{ place }</span>
            </button>
        },
        NodeKind::Wait { meanwhile } => {
            let clause = |clause: &Clause| {
                html! { <button onclick={scene.seek(clause.step)}>{ scene.phrase(&clause.message) }</button> }
            };
            html! { <div class="edge waits meanwhile">{ for meanwhile.iter().map(clause) }</div> }
        }
        NodeKind::Fork { test, values, taken, not_taken } => html! {
            <div class="fork">
                <div class="arm taken">
                    <div class="edge">
                        <span>{ scene.quote(test) }{ " " }<strong>{ scene.quote(values) }</strong></span>
                    </div>
                    <button class="node" onclick={seek()}>{ scene.quote(taken) }</button>
                </div>
                { for untaken_arms(scene, not_taken).into_iter().map(untaken) }
            </div>
        },
        NodeKind::Outcome { text, tone } => {
            let sign = match tone {
                Tone::Fault => "✗ ",
                Tone::Caution => "⊘ ",
                Tone::Plain | Tone::Good => "",
            };
            html! {
                <button
                    class={classes!("node", "outcome", format!("tone-{tone:?}").to_lowercase())}
                    onclick={seek()}
                >
                    { sign }
                    { scene.phrase(text) }
                    { " " }
                    { place }
                </button>
            }
        }
    }
}

/// As many as there is room for. The last may stand for the rest.
fn untaken_arms(scene: &Scene, arms: &[String]) -> Vec<String> {
    const MOST: usize = 3;
    let named = if arms.len() > MOST { MOST - 1 } else { arms.len() };
    let rest = (named < arms.len()).then(|| t!("flow-more-arms", count = arms.len() - named));
    arms[..named].iter().map(|arm| scene.quote(arm)).chain(rest).collect()
}

fn untaken(arm: String) -> Html {
    html! {
        <div class="arm">
            <div class="edge waits" />
            <span class="node" title={t!("flow-not-taken")}>
                { arm }
                <span class="sr-only">{ t!("flow-not-taken") }</span>
            </span>
        </div>
    }
}

fn fact_line(scene: &Scene, fact: &Fact) -> Html {
    html! {
        <button class={classes!("fact", fact.is_branch.then_some("branch"))} onclick={scene.seek(fact.step)}>
            { scene.phrase(&fact.text) }
        </button>
    }
}
