//! The map as SVG. Each part is drawn around its own middle, in pixels.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::rooms::{Border, Edge, Flaw, Plan, Point, Projection, Room, STEPS, side};
use yew::prelude::*;

use crate::scene::Scene;

/// The smallest cells with space for the borders that a room holds, for its whole id, and for any text.
const HELD_FROM: f64 = 80.0;
const IDS_FROM: f64 = 44.0;
const TEXT_FROM: f64 = 22.0;

pub fn map(scene: &Scene, plan: &Plan, size: Size) -> Html {
    let projection = Projection::fitting(plan, size);
    let canvas = Canvas { scene, plan, half: projection.half, projection };
    let visiting = plan.visiting.and_then(|(room, d)| Some(side(plan.rooms.get(&room)?.at, d)));
    let misplaced = plan.borders.values().filter(|border| border.is_misplaced());
    html! {
        <svg
            width={size.width.to_string()}
            height={size.height.to_string()}
            role="group"
            style={format!("--wall:{}px", canvas.thickness())}
        >
            <g>{ for plan.rooms.iter().map(|(&number, room)| canvas.room(number, room)) }</g>
            <g>{ visiting.map(|at| canvas.visiting(at)) }</g>
            <g>{ for misplaced.map(|border| canvas.turn(border)) }</g>
            <g>{ for plan.edges.iter().map(|(&at, edge)| canvas.edge(at, edge)) }</g>
            <g>{ for plan.edges.iter().map(|(&at, edge)| canvas.signs(at, edge)) }</g>
        </svg>
    }
}

struct Canvas<'a> {
    scene: &'a Scene,
    plan: &'a Plan,
    /// Half a cell, in pixels.
    half: f64,
    projection: Projection,
}

impl Canvas<'_> {
    fn has(&self, cell_size: f64) -> bool {
        2.0 * self.half >= cell_size
    }

    fn thickness(&self) -> f64 {
        (self.half / 10.0).round().clamp(1.0, 4.0)
    }

    fn at(&self, point: Point) -> String {
        let (x, y) = self.projection.pixel(point);
        format!("translate({x} {y})")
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
        let x = STEPS[d].0 as f64;
        let y = STEPS[d].1 as f64;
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
        let meant = STEPS[d];
        let real = (border.at.0 - room.0, border.at.1 - room.1);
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
        let half = self.half;
        let door = half * 0.36;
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
