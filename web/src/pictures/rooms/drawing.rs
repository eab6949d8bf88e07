//! The map as SVG. Each part is drawn around its own middle, in pixels.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use yew::prelude::*;

use super::plan::{Border, Edge, Flaw, Plan, Point, Room, STEPS, side};
use crate::scene::Scene;

const MARGIN: f64 = 12.0;
const LARGEST_CELL: f64 = 150.0;
/// The smallest cells with space for the borders that a room holds, for its whole id, and for any text.
const HELD_FROM: f64 = 80.0;
const IDS_FROM: f64 = 44.0;
const TEXT_FROM: f64 = 22.0;

pub fn map(scene: &Scene, plan: &Plan, width: f64, height: f64) -> Html {
    let span = |axis: fn(Point) -> i64| {
        let values = || plan.rooms.values().map(|room| axis(room.at));
        let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        ((least + most) as f64 / 2.0, (most - least) as f64 / 2.0 + 1.0)
    };
    let ((middle_x, columns), (middle_y, rows)) = (span(|at| at.0), span(|at| at.1));
    let fits = ((width - 2.0 * MARGIN) / columns).min((height - 2.0 * MARGIN) / rows);
    let half = (fits.clamp(2.0, LARGEST_CELL) / 2.0).floor();
    let origin = ((width / 2.0 - middle_x * half).round(), (height / 2.0 - middle_y * half).round());
    let pen = Emitter { scene, plan, half, origin };
    let visiting = plan.visiting.and_then(|(room, d)| Some(side(plan.rooms.get(&room)?.at, d)));
    let misplaced = plan.borders.values().filter(|border| border.is_misplaced());
    html! {
        <svg
            width={width.to_string()}
            height={height.to_string()}
            role="group"
            style={format!("--wall:{}px", pen.thickness())}
        >
            <g>{ for plan.rooms.iter().map(|(&number, room)| pen.room(number, room)) }</g>
            <g>{ visiting.map(|at| pen.visiting(at)) }</g>
            <g>{ for misplaced.map(|border| pen.turn(border)) }</g>
            <g>{ for plan.edges.iter().map(|(&at, edge)| pen.edge(at, edge)) }</g>
            <g>{ for plan.edges.iter().map(|(&at, edge)| pen.signs(at, edge)) }</g>
        </svg>
    }
}

struct Emitter<'a> {
    scene: &'a Scene,
    plan: &'a Plan,
    /// Half a cell, in pixels.
    half: f64,
    origin: (f64, f64),
}

impl Emitter<'_> {
    fn has(&self, cell_size: f64) -> bool {
        2.0 * self.half >= cell_size
    }

    fn thickness(&self) -> f64 {
        (self.half / 10.0).round().clamp(1.0, 4.0)
    }

    fn at(&self, (x, y): Point) -> String {
        format!(
            "translate({} {})",
            self.origin.0 + x as f64 * self.half,
            self.origin.1 + y as f64 * self.half
        )
    }

    /// Turned so that the edge runs along x.
    fn along(&self, at: Point) -> String {
        self.at(at) + if is_upright(at) { " rotate(90)" } else { "" }
    }

    fn select(&self, life: LifeId) -> Callback<MouseEvent> {
        self.scene.ask(Question::Life(life))
    }

    fn room(&self, number: usize, room: &Room) -> Html {
        let reach = self.half - (self.half / 20.0).ceil();
        let prefix = if self.has(IDS_FROM) { "R" } else { "" };
        html! {
            <g transform={self.at(room.at)}>
                <g
                    class={classes!("room", self.scene.life_classes(room.life))}
                    role="button"
                    tabindex="0"
                    onclick={self.select(room.life)}
                >
                    <title>{ self.scene.label(room.life) }</title>
                    { rectangle("floor", reach, reach) }
                    if self.scene.selection.life == Some(room.life) {
                        <circle r={(self.half * 0.7).min(16.0).to_string()} />
                    }
                    if self.has(TEXT_FROM) {
                        <text>{ format!("{prefix}{number}") }</text>
                    }
                </g>
                { for (0..4).map(|d| self.inside(room, d)) }
            </g>
        }
    }

    /// What a room knows of one side: the border that it holds or, until then, its link.
    fn inside(&self, room: &Room, d: usize) -> Html {
        let (x, y) = (STEPS[d].0 as f64, STEPS[d].1 as f64);
        let held = room.borders[d].and_then(|number| Some((number, self.plan.borders.get(&number)?)));
        match held {
            Some((number, border)) if self.has(HELD_FROM) => {
                let elsewhere = (border.at != side(room.at, d)).then_some("elsewhere");
                let inset = ((self.half * 0.4).min(24.0), (self.half * 0.4).min(21.0));
                html! {
                    <text
                        class={classes!("held", elsewhere, self.scene.life_classes(border.life))}
                        x={(x * (self.half - inset.0)).to_string()}
                        y={(y * (self.half - inset.1)).to_string()}
                        aria-hidden="true"
                        onclick={self.select(border.life)}
                    >
                        { format!("B{number}") }
                    </text>
                }
            }
            None if room.neighbours[d].is_some() => {
                let from = if self.has(TEXT_FROM) { (self.half * 0.6).min(18.0) } else { 0.0 };
                let line = format!("M{} {}L{} {}", x * from, y * from, x * self.half, y * self.half);
                html! { <path class="link" d={line} /> }
            }
            _ => Html::default(),
        }
    }

    fn visiting(&self, at: Point) -> Html {
        html! {
            <g transform={self.along(at)}>
                { rectangle("visiting", self.half + 3.0, self.thickness() * 2.0 + 2.0) }
            </g>
        }
    }

    /// An arrow from the side that a border was spawned for to the side where it stands.
    fn turn(&self, border: &Border) -> Html {
        let (room, d) = border.home;
        let (meant, real) = (STEPS[d], (border.at.0 - room.0, border.at.1 - room.1));
        let point = |to_meant: f64, to_real: f64| {
            let mix = |meant: i64, real: i64| (meant as f64 * to_meant + real as f64 * to_real) * self.half;
            format!("{:.1} {:.1}", mix(meant.0, real.0), mix(meant.1, real.1))
        };
        let curve = format!("M{}Q{} {}", point(0.72, 0.38), point(0.72, 0.7), point(0.38, 0.7));
        let head = format!("M{}L{}L{}", point(0.48, 0.6), point(0.38, 0.7), point(0.48, 0.78));
        html! { <path class="turn" transform={self.at(room)} d={curve + &head} /> }
    }

    /// Borders that share an edge are set side by side, so that each can be seen and clicked.
    fn edge(&self, at: Point, edge: &Edge) -> Html {
        let borders = edge.borders.iter().filter_map(|number| self.plan.borders.get(number));
        let spread = |index: usize| index as f64 - (edge.borders.len() - 1) as f64 / 2.0;
        let flawed = edge.borders.len() > 1 || edge.blocked;
        html! {
            <g transform={self.along(at)}>
                if edge.borders.is_empty() {
                    <path class="gap" d={format!("M{} 0H{}", -self.half, self.half)} />
                }
                { for borders.enumerate().map(|(index, border)| self.border(border, spread(index), flawed)) }
            </g>
        }
    }

    fn border(&self, border: &Border, shift: f64, flawed: bool) -> Html {
        let (half, door) = (self.half, self.half * 0.36);
        let (kind, line) = match border.is_entrance {
            true => ("entrance", format!("M{} 0H{}M{door} 0H{half}", -half, -door)),
            false => ("wall", format!("M{} 0H{half}", -half)),
        };
        html! {
            <g
                class={classes!("border", kind, flawed.then_some("flawed"), self.scene.life_classes(border.life))}
                transform={format!("translate(0 {})", shift * (self.thickness() * 1.75 + 1.0))}
                role="button"
                tabindex="0"
                onclick={self.select(border.life)}
            >
                <title>{ self.scene.label(border.life) }</title>
                <path d={line} />
                if border.is_entrance { { rectangle("door", door, self.thickness() * 0.75 + 0.5) } }
            </g>
        }
    }

    fn signs(&self, at: Point, edge: &Edge) -> Html {
        let sign = |flaw: Flaw, along: f64| {
            let (x, y) = if is_upright(at) { (0.0, along * self.half) } else { (along * self.half, 0.0) };
            html! {
                <g
                    class={classes!("sign", flaw.name())}
                    transform={format!("{} translate({x} {y})", self.at(at))}
                >
                    <circle r={(self.half / 3.0).min(8.0).to_string()} />
                    if self.has(IDS_FROM) { <text>{ flaw.sign() }</text> }
                </g>
            }
        };
        match (edge.borders.len(), edge.blocked) {
            (0, _) => sign(Flaw::Missing, 0.0),
            (1, false) => Html::default(),
            (1, true) => sign(Flaw::Blocked, 0.0),
            // Beside the doors, so as not to hide them.
            (_, false) => sign(Flaw::Doubled, -0.62),
            (_, true) => html! { <>{ sign(Flaw::Doubled, -0.55) }{ sign(Flaw::Blocked, 0.55) }</> },
        }
    }
}

fn is_upright((x, _): Point) -> bool {
    x % 2 != 0
}

/// It reaches this far each way from the middle.
fn rectangle(class: &'static str, x: f64, y: f64) -> Html {
    html! {
        <rect
            {class}
            x={(-x).to_string()}
            y={(-y).to_string()}
            rx="2"
            width={(2.0 * x).to_string()}
            height={(2.0 * y).to_string()}
        />
    }
}
