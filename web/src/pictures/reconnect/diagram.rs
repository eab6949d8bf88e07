//! The sequence diagram. Its rows are a list, which is also its text equivalent.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId};
use tickscope_format::event::Event;
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::reconnect::{Arrow, Bar, Diagram, Happening, Moment, Player, SessionState};
use yew::prelude::*;

use super::summary::{state_keyword, state_name};
use crate::pictures::item::item_button;
use crate::scene::Scene;
use crate::words;

// As in the style sheet: the heading with the gap at the foot, the client's lifeline, and the server's columns.
const HEADING: f64 = 24.0;
const CLIENT: f64 = 44.0;
const SERVER: f64 = 112.0;

pub fn draw(scene: &Scene, player: Player<'_>, Size { width, height }: Size) -> Html {
    let diagram = Diagram::new(player, height - HEADING);
    html! {
        <div class="sequence" style={format!("width:{width}px;height:{height}px;--row:{}px", diagram.row)}>
            <p class="heads" aria-hidden="true">
                <span>{ t!("reconnect-client") }</span>
                <span>{ t!("reconnect-server-columns") }</span>
            </p>
            <div class="plot">
                <svg aria-hidden="true">
                    { for diagram.arrows().map(|arrow| draw_arrow(scene, &diagram, arrow, width)) }
                </svg>
                <ol aria-label={t!("reconnect-sequence", name = player.name)}>
                    { for (0..diagram.moments.len()).map(|index| draw_row(scene, &diagram, index)) }
                </ol>
                <div>{ for diagram.connections().map(|bar| draw_connection(scene, bar)) }</div>
                <div>{ for diagram.states().map(|bar| draw_state(scene, bar)) }</div>
            </div>
        </div>
    }
}

/// A packet has the colour of the connection that it was sent on.
fn packet_classes(scene: &Scene, diagram: &Diagram<'_>, packet: HoldId) -> Classes {
    let colour = scene.recording.holds()[packet].life.map(|life| scene.colour(life));
    classes!(
        colour,
        diagram.fate(packet).name(),
        (scene.selection.item() == Some(packet)).then_some("selected")
    )
}

fn draw_arrow(scene: &Scene, diagram: &Diagram<'_>, arrow: Arrow, width: f64) -> Html {
    let Arrow { packet, sent, arrives } = arrow;
    let server = width - SERVER;
    let [from, to] = if diagram.is_for_client(packet) { [server, CLIENT] } else { [CLIENT, server] };
    let turn = (arrives - sent).atan2(to - from).to_degrees();
    let head =
        if diagram.fate(packet) == Fate::Dropped { "M-9-4-1 4M-9 4-1-4" } else { "M-8-3.5 0 0-8 3.5z" };
    html! {
        <g class={classes!("packet", packet_classes(scene, diagram, packet))}>
            <path class="shaft" d={format!("M{from} {sent}L{to} {arrives}")} />
            <path class="head" d={head} transform={format!("translate({to} {arrives}) rotate({turn:.1})")} />
        </g>
    }
}

fn draw_row(scene: &Scene, diagram: &Diagram<'_>, index: usize) -> Html {
    let moment = diagram.moments[index];
    let opens_tick = index == 0 || diagram.moments[index - 1].tick != moment.tick;
    let content = match moment.what {
        Happening::Sent(packet) | Happening::Arrived(packet) | Happening::Due(packet) => {
            draw_packet(scene, diagram, packet, moment)
        }
        Happening::State(state) => {
            html! { <span class="sr-only">{ t!("reconnect-state", state = state_name(state)) }</span> }
        }
        Happening::Broken(finding) => draw_broken_rule(scene, finding, moment),
        Happening::Now => html! { <span class="sr-only">{ t!("reconnect-now") }</span> },
    };
    let class =
        classes!(opens_tick.then_some("opens-tick"), (moment.what == Happening::Now).then_some("present"));
    html! {
        <li {class}>
            if opens_tick { <span class="when">{ format!("T{}", moment.tick) }</span> }
            { content }
        </li>
    }
}

fn draw_broken_rule(scene: &Scene, finding: usize, moment: Moment) -> Html {
    let Event::Check(check) = scene.recording.event(moment.step) else { return Html::default() };
    let text = t!("reconnect-broken", rule = scene.quote(check.name));
    let onclick = scene.ask(Question::Finding(finding));
    html! { <button class="label broken" title={text.clone()} {onclick}>{ text }</button> }
}

/// A packet's name where it starts, and its fate where it ends.
fn draw_packet(scene: &Scene, diagram: &Diagram<'_>, hold: HoldId, moment: Moment) -> Html {
    let packet = words::quoted(scene.recording.item(hold));
    let sent = moment.what == Happening::Sent(hold);
    let at_client = diagram.is_for_client(hold) != sent;
    let fate = match diagram.refusal(hold, moment) {
        Some(reason) => t!("reconnect-refused", reason = reason),
        None => words::text(&diagram.fate(hold).label()),
    };
    let said = match sent {
        true if at_client => t!("reconnect-client-sends", packet = packet.as_str()),
        true => t!("reconnect-server-sends", packet = packet.as_str()),
        false => t!("reconnect-packet-fate", packet = packet.as_str(), fate = fate.as_str()),
    };
    let shown = match diagram.fate(hold) {
        _ if sent => packet,
        _ if !diagram.shows_sending(hold) => said.clone(),
        Fate::Applied | Fate::Pending | Fate::Released => {
            return html! { <span class="sr-only">{ said }</span> };
        }
        _ => fate,
    };
    let class = packet_classes(scene, diagram, hold);
    let class = classes!("label", class, (!at_client).then_some("far"), (!sent).then_some("end"));
    item_button(scene, hold, class, shown, said)
}

fn bar_style<T>(bar: &Bar<T>) -> String {
    format!("top:{}px;height:{}px", bar.top, bar.bottom - bar.top - 1.0)
}

fn draw_connection(scene: &Scene, bar: Bar<LifeId>) -> Html {
    let class = classes!("connection", scene.life_classes(bar.of));
    let label = scene.label(bar.of);
    let onclick = scene.ask(Question::Life(bar.of));
    html! {
        <button {class} style={bar_style(&bar)} aria-label={label.clone()} title={label} {onclick}>
            { scene.recording.generation(bar.of) }
        </button>
    }
}

fn draw_state(scene: &Scene, bar: Bar<Option<SessionState>>) -> Html {
    let onclick = scene.ask(Question::Event(bar.began));
    html! {
        <button class="state" data-state={state_keyword(bar.of)} style={bar_style(&bar)} {onclick}>
            { state_name(bar.of) }
        </button>
    }
}
