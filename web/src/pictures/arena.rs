//! Goblins with their HP in their slots, and the hits that are on their way.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::arena::{Arena, Flight, Goblin, Place};
use yew::prelude::*;

use crate::scene::Scene;

/// With more hits than this, their labels would cover each other.
const MOST_LABELLED: usize = 1;
/// In a narrower place, a slot's own name says enough.
const WORDY: f64 = 132.0;

pub fn draw(scene: &Scene, room: Size) -> Html {
    let arena = Arena::new(scene.viewpoint(), room);
    let trail = |flight: &Flight| {
        let [(x0, y0), (x1, y1), (x, y)] = flight.path;
        html! { <path d={format!("M{x0:.0} {y0:.0}Q{x1:.0} {y1:.0} {x:.0} {y:.0}")} /> }
    };
    let left_out = [("arena-more-slots", arena.more_slots), ("arena-more-hits", arena.more_hits)];
    let left_out = left_out.into_iter().filter(|own| own.1 > 0).map(|(id, count)| t!(id, count = count));
    html! {
        <div class="arena" style={format!("--width:{}px;--figure:{}px", arena.width, arena.figure)}>
            <svg class="trails" aria-hidden="true">{ for arena.flights.iter().map(trail) }</svg>
            <>{ for arena.places.iter().map(|own| place(scene, own, arena.width >= WORDY)) }</>
            // Made anew for a new size, so that a hit glides only when time passes.
            <div>
                <div key={format!("{}×{}", room.width, room.height)}>
                    { for arena.flights.iter().map(|own| fireball(scene, own, arena.flights.len() <= MOST_LABELLED)) }
                </div>
            </div>
            <p class="hint left-out">{ left_out.collect::<Vec<_>>().join(" · ") }</p>
        </div>
    }
}

fn place(scene: &Scene, place: &Place, is_wide: bool) -> Html {
    let state = match (&place.goblin, &place.generation) {
        (Some(_), Some(generation)) => t!("arena-generation", generation = generation.as_str()),
        _ => t!("slots-free"),
    };
    let name = if is_wide { t!("arena-slot", name = place.name.as_str()) } else { place.name.clone() };
    html! {
        <div key={place.name.clone()} class="stand" style={format!("left:{}px", place.left)}>
            <>{ place.goblin.as_ref().map(|own| goblin(scene, own)) }</>
            <>{ place.landed.map(|(_, fate, taken)| landing(fate, taken)) }</>
            <p class="plinth clip">{ format!("{name} · {state}") }</p>
        </div>
    }
}

fn landing(fate: Fate, taken: u64) -> Html {
    let said = if fate == Fate::Dropped { crate::words::text(&fate.label()) } else { format!("−{taken}") };
    html! { <strong class={classes!("landing", fate.name())}>{ said }</strong> }
}

fn goblin(scene: &Scene, goblin: &Goblin) -> Html {
    let label = scene.label(goblin.life);
    html! {
        <button
            class={classes!("goblin", scene.life_classes(goblin.life))}
            title={label.clone()}
            onclick={scene.ask(Question::Field(goblin.life, "hp".to_owned()))}
        >
            <strong class="clip">{ label }</strong>
            <span class="health">
                <i style={format!("--health:{:.3}", goblin.health)} />
                { t!("arena-hp", hp = goblin.hp.to_string()) }
            </span>
            <svg viewBox="0 0 150 100" aria-hidden="true">
                <path d="M34 38 2 14l22 54zM116 38l32-24-22 54z" />
                <ellipse cx="75" cy="52" rx="52" ry="46" />
                <path class="white" d="M45 44a11 11 0 1 0 22 0 11 11 0 1 0-22 0M83 44a11 11 0 1 0 22 0 11 11 0 1 0-22 0" />
                <path class="black" d="M49 45a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M87 45a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0" />
                <path class="mouth" d={if goblin.health < 1.0 { "M58 78q17-12 34 0" } else { "M58 70q17 13 34 0" }} />
            </svg>
        </button>
    }
}

fn fireball(scene: &Scene, flight: &Flight, is_labelled: bool) -> Html {
    let (x, y) = flight.path[0];
    let said =
        t!("arena-flight", item = scene.quote(scene.recording.hold_label(flight.hold)), due = flight.due);
    html! {
        <div class="flight" style={format!("--x:{x:.0}px;top:{y:.0}px")}>
            <button class="fireball" title={said.clone()} aria-label={said.clone()} onclick={scene.ask(Question::Item(flight.hold))} />
            if is_labelled { <span aria-hidden="true">{ said }</span> }
        </div>
    }
}
