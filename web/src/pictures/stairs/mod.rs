//! Both floors with their arrival lists, what the monsters know, and the buttons that walk the player.

mod facts;
mod map;
mod pad;

use std::cmp::Reverse;

use facts::{Figure, Floor, Standing, Tile};
use map::{MARGIN, RULER};
use pad::Pad;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId};
use yew::prelude::*;

use crate::browser::viewport::Viewport;
use crate::panels::Placement;
use crate::pictures::item_button;
use crate::scene::Scene;

// In pixels, as in the style sheet.
const PADDING: f64 = 8.0;
const GAP: f64 = 12.0;
/// A floor's heading and its arrival list.
const CAPTIONS: f64 = 46.0;
const NARROWEST_FLOOR: f64 = 180.0;
const LARGEST_TILE: f64 = 56.0;
/// From this height the buttons go under the floors, beside three monsters.
const TALL: f64 = 290.0;
const TALL_FOOT: f64 = 88.0;
/// Below this height only a selected monster is worth a row.
const LOW: f64 = 210.0;
const ONE_ROW: f64 = 22.0;
const SIDE_PAD: f64 = 116.0;

const FIELDS: [&str; 3] = ["dead", "sees_player", "hostile"];

pub fn draw(scene: &Scene, room: Viewport) -> Html {
    html! { <Dungeon scene={scene.clone()} {room} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    scene: Scene,
    room: Viewport,
}

#[component]
fn Dungeon(Props { scene, room }: &Props) -> Html {
    let (recording, cursor) = (&scene.recording, scene.cursor);
    // Compare has two pictures, and one key press must not add two lines.
    let comparing = use_context::<Placement>().is_some_and(|place| matches!(place, Placement::Side(_)));
    let walkable = !comparing && recording.header().scenario.is_some();
    let tall = room.height >= TALL;
    let floors = Floor::all(recording, cursor);
    let (monsters, under, beside) = if tall {
        (3, TALL_FOOT, 0.0)
    } else {
        let rows = u8::from(room.height >= LOW || scene.selection.life.is_some());
        (rows, f64::from(rows) * ONE_ROW, if walkable { SIDE_PAD } else { 0.0 })
    };
    let (size, stacked) =
        fit(&floors, room.width - 2.0 * PADDING - beside, room.height - 2.0 * PADDING - under);
    let blocked = facts::blocked_tile(recording, cursor);
    html! {
        <div class={classes!("stairs", tall.then_some("tall"))}>
            <div class={classes!("floors", stacked.then_some("stacked"))}>
                if floors.is_empty() {
                    <p class="empty">{ t!("stairs-no-floor") }</p>
                } else {
                    { for floors.iter().map(|floor| card(scene, floor, size, blocked)) }
                }
            </div>
            if monsters > 0 { { roster(scene, &floors, monsters.into()) } }
            if walkable { <Pad scene={scene.clone()} /> }
        </div>
    }
}

/// The largest tile that fits, and whether it takes one floor above the other.
fn fit(floors: &[Floor<'_>], width: f64, height: f64) -> (f64, bool) {
    let down = |floor: &Floor<'_>, size| RULER + floor.rows.len() as f64 * size + MARGIN + CAPTIONS;
    let fits = |&(size, stacked): &(f64, bool)| {
        let (widths, heights): (Vec<_>, Vec<_>) =
            floors.iter().map(|floor| (card_width(floor, size), down(floor, size))).unzip();
        let [(along, length), (beside, breadth)] =
            if stacked { [(heights, height), (widths, width)] } else { [(widths, width), (heights, height)] };
        along.iter().sum::<f64>() + GAP <= length && beside.iter().all(|&own| own <= breadth)
    };
    let sizes = (2..=LARGEST_TILE as u32).rev().map(f64::from);
    sizes.flat_map(|size| [(size, false), (size, true)]).find(fits).unwrap_or((2.0, false))
}

fn card_width(floor: &Floor<'_>, size: f64) -> f64 {
    (RULER + floor.columns() as f64 * size + MARGIN).max(NARROWEST_FLOOR)
}

fn card(scene: &Scene, floor: &Floor<'_>, size: f64, blocked: Option<Tile>) -> Html {
    let here = floor.player().is_some();
    let status = match blocked {
        _ if !here => html! { <span class="hint clip">{ t!("stairs-frozen") }</span> },
        Some(tile) => {
            html! { <span class="badge">{ t!("stairs-blocked", tile = map::tile_text(tile)) }</span> }
        }
        None => html! { <span class="hint clip">{ t!("stairs-here") }</span> },
    };
    let width = card_width(floor, size);
    html! {
        <div class={classes!("floor", here.then_some("here"))} style={format!("width:{width}px")}>
            <div class="heading"><strong>{ t!("stairs-floor", floor = floor.number) }</strong>{ status }</div>
            { map::map(scene, floor, size, blocked) }
            { arrivals(scene, floor, width) }
        </div>
    }
}

fn arrivals(scene: &Scene, floor: &Floor<'_>, width: f64) -> Html {
    const LABEL_AND_COUNT: f64 = 72.0;
    const CHIP: f64 = 54.0;
    let shown = floor.arrivals.len().min(((width - LABEL_AND_COUNT) / CHIP) as usize);
    let more = floor.arrivals.len() - shown;
    let chip = |&(hold, life): &(HoldId, LifeId)| {
        let (name, dead) = (scene.recording.life_name(life), scene.recording.has_ended(life, scene.cursor));
        let text = format!("{}{}", if dead { "† " } else { "" }, name.plain());
        let label = if dead { t!("stairs-listed-dead", life = name) } else { name.plain() };
        let class = classes!("chip", scene.life_classes(life), dead.then_some("stale"));
        item_button(scene, hold, class, text, label)
    };
    html! {
        <div class="arrivals" role="group" aria-label={t!("stairs-list", floor = floor.number)}>
            <span class="hint">{ t!("stairs-list-short") }</span>
            if floor.arrivals.is_empty() { <span class="hint">{ t!("stairs-list-empty") }</span> }
            <>{ for floor.arrivals[..shown].iter().map(chip) }</>
            if more > 0 { <span class="hint">{ format!("+{more}") }</span> }
        </div>
    }
}

/// The monsters of most interest. The Slots table has the living; only this shows the fields of the dead.
fn roster(scene: &Scene, floors: &[Floor<'_>], most: usize) -> Html {
    let figures = floors.iter().flat_map(|floor| &floor.figures);
    let mut monsters: Vec<_> = figures.filter(|figure| figure.standing != Standing::Player).collect();
    monsters.sort_by_key(|Figure { life, standing, listed, .. }| {
        let selected = scene.selection.life == Some(*life);
        let lingers = *standing == Standing::Dead || *standing == Standing::Gone && *listed;
        (Reverse((selected, lingers, *listed, *standing == Standing::Alive)), *life)
    });
    monsters.truncate(most);
    monsters.sort_by_key(|monster| monster.life);
    let row = |monster: &&Figure| {
        let cell = |field: &str| {
            let value = scene.recording.field(monster.life, field, scene.cursor).unwrap_or_default();
            let class = classes!("field", (field == "dead" && value == "true").then_some("bad"));
            let onclick = scene.ask(Question::Field(monster.life, field.to_owned()));
            html! { <button {class} {onclick}><span class="hint">{ field }</span>{ " " }{ value }</button> }
        };
        html! { <>{ scene.chip(&monster.name, monster.name.plain()) }{ for FIELDS.map(cell) }</> }
    };
    html! {
        <div class="roster" role="group" aria-label={t!("stairs-monsters")}>
            { for monsters.iter().map(row) }
        </div>
    }
}
