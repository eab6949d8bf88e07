//! One floor as a grid. A tile is 10 units wide, centred on ten times its column and row.

use std::fmt::Write;

use tickscope_engine::analysis::why::Question;
use tickscope_systems::pictures::stairs::{Figure, Floor, MARGIN, RULER, Standing, Tile};
use yew::prelude::*;

use crate::scene::Scene;

/// `size` is a tile's width in pixels.
pub fn map(scene: &Scene, floor: &Floor<'_>, size: f64, blocked: Option<Tile>) -> Html {
    let columns = floor.columns();
    let rows = floor.rows.len();
    let [width, height] = [columns, rows].map(|count| (RULER + count as f64 * size + MARGIN).to_string());
    let origin = RULER + size / 2.0;
    let bump = floor.player().zip(blocked).map(|(player, tile)| bump(player.tile, tile));
    html! {
        <svg {width} {height} role="group" aria-label={described(floor)}>
            { rulers(columns, rows, size) }
            <g transform={format!("translate({origin} {origin}) scale({})", size / 10.0)}>
                <path class="ground" d={squares(floor, b".")} />
                <path class="wall" d={squares(floor, b"#")} />
                <path class="stair" d={squares(floor, b"<>")} />
                <g>{ floor.stair().map(|tile| steps(tile, floor.number)) }</g>
                <g>{ for floor.figures.iter().map(|figure| token(scene, figure)) }</g>
                <g>{ bump }</g>
            </g>
        </svg>
    }
}

fn squares(floor: &Floor<'_>, marks: &[u8]) -> String {
    let mut path = String::new();
    for ((x, y), _) in floor.tiles().filter(|(_, mark)| marks.contains(mark)) {
        write!(path, "M{} {}h10v10h-10z", x * 10 - 5, y * 10 - 5).expect("a String takes any text");
    }
    path
}

fn rulers(columns: usize, rows: usize, size: f64) -> Html {
    let stride = if size < RULER { 5 } else { 1 };
    let along = |index: usize| RULER + (index as f64 + 0.5) * size;
    let number =
        |index: usize, x: f64, y: f64| html! { <text x={x.to_string()} y={y.to_string()}>{ index }</text> };
    html! {
        <g class="ruler">
            { for (0..columns).step_by(stride).map(|column| number(column, along(column), 6.0)) }
            { for (0..rows).step_by(stride).map(|row| number(row, 6.0, along(row))) }
        </g>
    }
}

fn centred_on((x, y): Tile) -> String {
    format!("translate({} {})", x * 10, y * 10)
}

fn steps(tile: Tile, floor: usize) -> Html {
    let path = if floor == 1 { "M-3-2.5h2v1.7h2v1.7h2v1.6h-6z" } else { "M3-2.5h-2v1.7h-2v1.7h-2v1.6h6z" };
    html! { <path class="treads" transform={centred_on(tile)} d={path} /> }
}

fn token(scene: &Scene, figure: &Figure) -> Html {
    let initial = figure.name.label.chars().next().unwrap_or('?');
    let (kind, body) = match figure.standing {
        Standing::Player => ("player", html! { <><circle r="4" /><text>{ '@' }</text></> }),
        Standing::Alive => ("alive", html! { <><circle r="4" /><text>{ initial }</text></> }),
        Standing::Gone => ("gone", html! { <><circle r="4" /><path d="M0-2.6v5.2M-1.7-.9h3.4" /></> }),
        Standing::Dead => (
            "dead",
            html! {
                <>
                    <circle r="4" />
                    <text>{ initial }</text>
                    <circle class="seal" cx="3" cy="-3" r="2" />
                    <path d="M2.2-3.8l1.6 1.6m0-1.6l-1.6 1.6" />
                </>
            },
        ),
    };
    let class = classes!("token", kind, figure.listed.then_some("listed"), scene.life_classes(figure.life));
    html! {
        <g
            key={figure.name.number}
            {class}
            transform={centred_on(figure.tile)}
            role="button"
            tabindex="0"
            aria-label={scene.label(figure.life)}
            onclick={scene.ask(Question::Life(figure.life))}
        >
            <title>{ figure_text(figure) }</title>
            { body }
        </g>
    }
}

/// A bar across the way from the player's tile to the blocked one.
fn bump(from: Tile, to: Tile) -> Html {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let angle = f64::from(dy).atan2(f64::from(dx)).to_degrees();
    let transform = format!("{} translate({} {}) rotate({angle})", centred_on(from), dx * 5, dy * 5);
    html! { <rect class="bump" {transform} x="-.9" y="-4.5" width="1.8" height="9" rx=".9" /> }
}

fn figure_text(figure: &Figure) -> String {
    let id = match figure.standing {
        Standing::Gone => "stairs-figure-gone",
        Standing::Dead => "stairs-figure-dead",
        _ if figure.listed => "stairs-figure-listed",
        _ => "stairs-figure",
    };
    t!(id, life = figure.name.clone(), tile = tile_text(figure.tile))
}

pub fn tile_text((x, y): Tile) -> String {
    format!("{x},{y}")
}

fn described(floor: &Floor<'_>) -> String {
    let stair = floor.stair().map(tile_text).unwrap_or_default();
    let map = t!(
        "stairs-map",
        floor = floor.number,
        columns = floor.columns(),
        rows = floor.rows.len(),
        tile = stair
    );
    std::iter::once(map).chain(floor.figures.iter().map(figure_text)).collect::<Vec<_>>().join(" ")
}
