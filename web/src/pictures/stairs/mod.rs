//! Both floors with their arrival lists, what the monsters know, and the buttons that walk the player.

mod map;
mod pad;

use pad::Pad;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId};
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::stairs::{
    Arrangement, Buttons, Figure, Floor, Layout, MONSTER_FIELDS, blocked_tile, roster,
};
use yew::prelude::*;

use crate::panels::Placement;
use crate::pictures::item::item_button;
use crate::scene::Scene;

pub fn draw(scene: &Scene, room: Size) -> Html {
    html! { <Dungeon scene={scene.clone()} {room} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    scene: Scene,
    room: Size,
}

#[component]
fn Dungeon(Props { scene, room }: &Props) -> Html {
    // Compare has two pictures, and one key press must not add two lines.
    let comparing = use_context::<Placement>().is_some_and(|place| matches!(place, Placement::Side(_)));
    let walkable = !comparing && scene.recording.header().scenario.is_some();
    let floors = Floor::all(scene.viewpoint());
    let layout = Layout::new(&floors, *room, walkable, scene.selection.life.is_some());

    // With room for one floor, it is the player's, unless the other was chosen since the player last took the stairs.
    let players = floors.iter().find(|floor| floor.player().is_some()).map_or(1, |floor| floor.number);
    let chosen = use_state_eq(|| players);
    let choose = chosen.setter();
    use_effect_with(players, move |&players| choose.set(players));
    let tab = |number: usize| {
        let choose = chosen.setter();
        html! {
            <button aria-pressed={(number == *chosen).to_string()} onclick={move |_| choose.set(number)}>
                { t!("stairs-floor", floor = number) }
            </button>
        }
    };
    let show = |floor: &Floor<'_>| match layout.arrangement {
        Arrangement::OneAtATime if floor.number != *chosen => Html::default(),
        Arrangement::OneAtATime => {
            let tabs = html! { <span class="floor-tabs">{ for floors.iter().map(|floor| tab(floor.number)) }</span> };
            card(scene, floor, &layout, tabs)
        }
        _ => card(
            scene,
            floor,
            &layout,
            html! { <strong>{ t!("stairs-floor", floor = floor.number) }</strong> },
        ),
    };
    let buttons = match layout.buttons {
        Buttons::BesideFloors => "",
        Buttons::BesideRoster => "tall",
        Buttons::UnderRoster => "tall narrow",
    };
    html! {
        <div class={classes!("stairs", buttons)}>
            <div class={classes!("floors", (layout.arrangement == Arrangement::Stacked).then_some("stacked"))}>
                if floors.is_empty() {
                    <p class="empty">{ t!("stairs-no-floor") }</p>
                } else {
                    { for floors.iter().map(show) }
                }
            </div>
            if layout.monsters > 0 {
                <div class="roster" role="group" aria-label={t!("stairs-monsters")}>
                    { for roster(&floors, scene.selection.life, layout.monsters).into_iter().map(|monster| fields(scene, monster)) }
                </div>
            }
            if walkable { <Pad scene={scene.clone()} /> }
        </div>
    }
}

fn card(scene: &Scene, floor: &Floor<'_>, layout: &Layout, title: Html) -> Html {
    let here = floor.player().is_some();
    let blocked = blocked_tile(scene.viewpoint());
    let status = match blocked {
        _ if !here => html! { <span class="hint clip">{ t!("stairs-frozen") }</span> },
        Some(tile) => {
            html! { <span class="badge">{ t!("stairs-blocked", tile = map::tile_text(tile)) }</span> }
        }
        None => html! { <span class="hint clip">{ t!("stairs-here") }</span> },
    };
    let width = layout.width_of(floor);
    html! {
        <div class={classes!("floor", here.then_some("here"))} style={format!("width:{width}px")}>
            <div class="heading">{ title }{ status }</div>
            { map::map(scene, floor, layout.tile, blocked) }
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
        let name = scene.recording.life_name(life);
        let dead = scene.recording.has_ended(life, scene.cursor);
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

/// A row of the roster. The Slots table has the living; only this shows the fields of the dead.
fn fields(scene: &Scene, monster: &Figure) -> Html {
    let cell = |field: &str| {
        let value = scene.recording.field(monster.life, field, scene.cursor).unwrap_or_default();
        let class = classes!("field", (field == "dead" && value == "true").then_some("bad"));
        let onclick = scene.ask(Question::Field(monster.life, field.to_owned()));
        html! { <button {class} {onclick}><span class="hint">{ field }</span>{ " " }{ value }</button> }
    };
    html! { <>{ scene.chip(&monster.name, monster.name.plain()) }{ for MONSTER_FIELDS.map(cell) }</> }
}
