//! The map as it is built, with doubled, missing, misplaced and blocking borders marked.

mod drawing;

use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::rooms::{DIRECTIONS, Flaw, Plan, Room, side};
use yew::prelude::*;

use crate::scene::Scene;

/// The heights of the line above the map and of the key below it; `rooms.css` has the same.
const BARS: f64 = 2.0 * 30.0;

pub fn draw(scene: &Scene, room: Size) -> Html {
    let plan = Plan::read(scene.viewpoint());
    if plan.wanted == 0 {
        return html! { <p class="empty">{ t!("rooms-no-map") }</p> };
    }
    html! {
        <div class="rooms">
            <p class="rooms-progress">
                <span class="clip">{ progress(&plan) }</span>
                <span class="hint">{ shown(&plan) }</span>
            </p>
            { drawing::map(scene, &plan, Size { height: (room.height - BARS).max(0.0), ..room }) }
            <ul class="rooms-key">
                <li class="sample"><i class="wall" />{ t!("rooms-wall") }</li>
                <li class="sample"><i class="entrance" />{ t!("rooms-entrance") }</li>
                { for Flaw::ALL.map(|flaw| legend(&plan, flaw)) }
            </ul>
            <ul class="sr-only">{ for plan.rooms.values().map(|room| describe(scene, &plan, room)) }</ul>
        </div>
    }
}

fn progress(plan: &Plan) -> String {
    match plan.visiting {
        Some((room, d)) => t!(
            "rooms-visiting",
            side = room.saturating_mul(4).saturating_add(d + 1),
            sides = plan.wanted.saturating_mul(4),
            room = format!("R{room}"),
            direction = direction(d),
            d = d
        ),
        None if plan.sides_done > 0 => t!("rooms-finished", rooms = plan.placed),
        None => t!("rooms-placing", placed = plan.placed, rooms = plan.wanted),
    }
}

/// Which rooms are drawn or, when all are, what the four indices mean.
fn shown(plan: &Plan) -> String {
    match (plan.rooms.keys().next(), plan.rooms.keys().next_back()) {
        (Some(first), Some(last)) if plan.rooms.len() < plan.placed => {
            t!("rooms-page", first = format!("R{first}"), last = format!("R{last}"))
        }
        _ => t!("rooms-compass"),
    }
}

fn direction(d: usize) -> String {
    t!(format!("rooms-{}", DIRECTIONS[d]))
}

fn legend(plan: &Plan, flaw: Flaw) -> Html {
    let count = plan.count(flaw);
    html! {
        <li class={classes!((count > 0).then_some("bad"))} title={t!(format!("rooms-{}-help", flaw.name()))}>
            <b aria-hidden="true">{ flaw.sign() }</b>
            { t!(format!("rooms-{}", flaw.name()), count = count) }
        </li>
    }
}

/// A room in words: for each side, what stands there and what the room holds.
fn describe(scene: &Scene, plan: &Plan, room: &Room) -> Html {
    let border = |number: usize| {
        let is_entrance = plan.borders.get(&number)?.is_entrance;
        Some(format!("{} B{number}", if is_entrance { t!("rooms-entrance") } else { t!("rooms-wall") }))
    };
    let tell = |d: usize| {
        let standing = plan.edges.get(&side(room.at, d)).into_iter().flat_map(|edge| &edge.borders);
        let standing: Vec<_> = standing.filter_map(|&number| border(number)).collect();
        let standing = if standing.is_empty() { t!("rooms-nothing") } else { standing.join(", ") };
        let held = room.borders[d].map_or_else(|| t!("rooms-nothing"), |number| format!("B{number}"));
        let beyond = plan.beyond(room, d).map_or_else(|| t!("rooms-outside"), |number| format!("R{number}"));
        t!("rooms-side", direction = direction(d), beyond = beyond, standing = standing, held = held)
    };
    let sides = [0, 1, 2, 3].map(tell).join(" ");
    html! { <li>{ t!("rooms-room", room = scene.label(room.life), sides = sides) }</li> }
}
