//! Draws one lane: bars along the bottom, and arcs above them.

use std::ops::Range;

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::view::timeline::{Arc, Bar, Crowd, LaneView};
use yew::prelude::*;

use super::gutter;
use super::text::{fitted, text_width};
use super::window::Scale;
use crate::scene::{Scene, with_generation};
use crate::words;

const BAR_HEIGHT: f64 = 20.0;
const LABEL_HEIGHT: f64 = 14.0;

pub fn draw(scene: &Scene, view: &LaneView, scale: &Scale, height: f64) -> Html {
    let base = height - BAR_HEIGHT - if height > 80.0 { 12.0 } else { 2.0 };
    let mut arcs = Arcs { scene, scale, base, rises: Vec::new(), labels: Vec::new() };
    let mut order: Vec<_> = view.arcs.iter().collect();
    order.sort_by_key(|arc| (arc.span.end - arc.span.start).abs().to_bits());
    let mut placed: Vec<_> = order.into_iter().map(|arc| (arc, arcs.level(arc))).collect();
    let levels = placed.iter().map(|(_, level)| level + 1).max().unwrap_or(1);
    // Those that matter most choose their label's place first.
    placed.sort_by_key(|(arc, _)| {
        (scene.selection.item() != Some(arc.hold), !matches!(arc.fate, Fate::Faulty(_) | Fate::Doomed))
    });
    let drawn: Vec<_> =
        placed.into_iter().map(|(arc, level)| arcs.draw(arc, (level + 1) as f64 / levels as f64)).collect();
    let lives =
        view.life_crowd.as_ref().map(|lives| crowd(lives, "lives", scale, base + BAR_HEIGHT, BAR_HEIGHT));
    let items = view
        .item_crowd
        .as_ref()
        .map(|items| crowd(items, "items", scale, base - 1.0, (base - 4.0).min(40.0)));
    html! {
        <>
            <g>{ lives }</g>
            <g>{ items }</g>
            <g>{ for view.bars.iter().map(|life| bar(scene, life, scale, base)) }</g>
            <g>{ for drawn.into_iter().rev() }</g>
            { gutter::draw(scene, view, scale.left, base + 14.0) }
        </>
    }
}

fn bar(scene: &Scene, bar: &Bar, scale: &Scale, top: f64) -> Html {
    let life = scene.life_id(&bar.life);
    let start = scale.x(bar.span.start).max(scale.left - 20.0);
    let width = (scale.x(bar.span.end).min(scale.left + scale.width + 20.0) - start - 1.0).max(3.0);
    let name = with_generation(&bar.life);
    let inset = start.max(scale.left) + 6.0;
    let short = words::life(&bar.life).label;
    let room = start + width - inset - 2.0;
    // A life that has just begun has no bar to speak of, but nothing lies to its right.
    let outside = !bar.ended && text_width(&short) > room && scale.left + scale.width - start - width > room;
    let label = if outside || text_width(&name) <= room { name.clone() } else { fitted(&short, room) };
    let x = if outside { start + width + 8.0 } else { inset };
    let label = fitted(&label, scale.left + scale.width + 12.0 - x);
    let recording = &scene.recording;
    let entry = &scene.recording.lives()[life];
    let from = recording.tick_at(entry.began);
    let described = match bar.ended {
        true => t!("timeline-ended", life = name.as_str(), from = from, to = recording.tick_at(entry.ended)),
        false => t!("timeline-alive", life = name.as_str(), from = from),
    };
    html! {
        <g
            class={classes!("bar", scene.life_classes(life))}
            role="button"
            tabindex="0"
            onclick={scene.ask(Question::Life(life))}
        >
            <title>{ described }</title>
            <rect
                x={format!("{start:.1}")}
                y={top.to_string()}
                width={format!("{width:.1}")}
                height={BAR_HEIGHT.to_string()}
                rx="5"
            />
            <text x={format!("{x:.1}")} y={(top + 14.0).to_string()}>{ label }</text>
        </g>
    }
}

/// A bar chart that stands for more things than could be drawn.
fn crowd(crowd: &Crowd, kind: &'static str, scale: &Scale, bottom: f64, height: f64) -> Html {
    let most = crowd.parts.iter().copied().max().unwrap_or(0);
    let width = scale.width / crowd.parts.len() as f64;
    // Whole pixels, which are crisp and quick to print.
    let column = |(index, &count): (usize, &usize)| {
        let [left, right] = [index, index + 1].map(|edge| (scale.left + edge as f64 * width) as i32);
        let rise = (height * count as f64 / most.max(3) as f64).max(2.0) as i32;
        format!("M{left} {}v-{rise}H{}v{rise}z", bottom as i32, right - 1)
    };
    let columns = crowd.parts.iter().enumerate().filter(|(_, count)| **count > 0).map(column);
    let label = t!(format!("timeline-{kind}"), number = crowd.total);
    html! {
        <g class={classes!("crowd", kind)} role="img">
            <title>{ t!("timeline-crowd", crowd = label.as_str()) }</title>
            <path d={columns.collect::<String>()} />
            <text x={(scale.left + 4.0).to_string()} y={(bottom - 5.0).to_string()}>{ label }</text>
        </g>
    }
}

struct Arcs<'a> {
    scene: &'a Scene,
    scale: &'a Scale,
    /// Where arcs start and end.
    base: f64,
    rises: Vec<(Range<f64>, usize)>,
    /// The boxes of the labels so far: their stretch across, and their baseline.
    labels: Vec<(Range<f64>, f64)>,
}

fn overlap(a: &Range<f64>, b: &Range<f64>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Arcs<'_> {
    /// One above every shorter arc that it overlaps.
    fn level(&mut self, arc: &Arc) -> usize {
        let level = self
            .rises
            .iter()
            .filter(|(span, _)| overlap(span, &arc.span))
            .map(|(_, level)| level + 1)
            .max()
            .unwrap_or(0);
        self.rises.push((arc.span.clone(), level));
        level
    }

    /// `share` is how much of the lane's headroom the arc rises through.
    fn draw(&mut self, arc: &Arc, share: f64) -> Html {
        let x = |position| self.scale.x(position).clamp(-self.scale.width, 2.0 * self.scale.width);
        let from = x(arc.span.start);
        let to = x(arc.span.end);
        let headroom = if self.base > 30.0 { self.base - LABEL_HEIGHT - 6.0 } else { self.base - 4.0 };
        let curve = Curve {
            from,
            to,
            base: self.base,
            rise: (headroom.min(110.0) * share).min(12.0 + (to - from) / 2.5),
        };
        let split = arc.doomed_from.map_or(to, x).clamp(from, to.max(from));
        let state = match (arc.fate, arc.due) {
            (Fate::Pending, Some(due)) => t!("timeline-due", due = due),
            _ => words::text(&arc.fate.label()),
        };
        let item = self.scene.quote(&arc.label);
        let title = match arc.life.as_ref().filter(|life| !arc.label.contains(&life.label)) {
            Some(life) => {
                t!("timeline-item-for", item = item.as_str(), life = life.clone(), state = state.as_str())
            }
            None => format!("{item} · {state}"),
        };
        // The bar under an arc names its life, unless that life has gone.
        let short = format!("{item} · {state}");
        let tells_whom = arc.doomed_from.is_some() || self.scene.selection.item() == Some(arc.hold);
        let label = self.label(&curve, [if tells_whom { title.clone() } else { short.clone() }, short, item]);
        let stored = self.scene.recording.tick_at(self.scene.recording.holds()[arc.hold].step);
        let class = classes!(
            "arc",
            arc.fate.name(),
            arc.life.as_ref().map(|life| self.scene.colour(self.scene.life_id(life)))
        );
        html! {
            <g
                class={classes!(class, (self.scene.selection.item() == Some(arc.hold)).then_some("selected"))}
                role="button"
                tabindex="0"
                onclick={self.scene.ask(Question::Item(arc.hold))}
            >
                <title>{ t!("timeline-stored", item = title, tick = stored) }</title>
                <path class="reach" d={curve.path(from, to)} />
                <path class="live" d={curve.path(from, split)} />
                if split < to { <path class="stale" d={curve.path(split, to)} /> }
                <circle class="start" cx={format!("{from:.1}")} cy={self.base.to_string()} r="3" />
                <g transform={format!("translate({to:.1} {})", self.base)}>{ marker(arc.fate) }</g>
                { label }
            </g>
        }
    }

    /// The longest wording that fits over the arc without touching another label.
    fn label(&mut self, curve: &Curve, wordings: [String; 3]) -> Option<Html> {
        let left = self.scale.left;
        let right = self.scale.left + self.scale.width + 10.0;
        let middle = f64::midpoint(curve.from.max(left), curve.to.min(right));
        let y = (self.base - curve.rise - 5.0).max(11.0);
        wordings.into_iter().filter(|_| self.base > 30.0 && curve.to > left && curve.from < right).find_map(
            |text| {
                let width = text_width(&text);
                let start = (middle - width / 2.0).min(right - width).max(left);
                let span = start - 4.0..start + width + 4.0;
                let collides = self
                    .labels
                    .iter()
                    .any(|(other, other_y)| overlap(other, &span) && (other_y - y).abs() < LABEL_HEIGHT);
                (!collides && width < right - left).then(|| {
                self.labels.push((span, y));
                html! { <text x={format!("{:.1}", start + width / 2.0)} y={format!("{y:.1}")}>{ text }</text> }
            })
            },
        )
    }
}

/// A parabola, so that any stretch of it is one quadratic Bézier.
struct Curve {
    from: f64,
    to: f64,
    base: f64,
    rise: f64,
}

impl Curve {
    fn path(&self, start: f64, end: f64) -> String {
        let part = |x: f64| (x - self.from) / (self.to - self.from).max(0.01);
        let y = |a: f64, b: f64| self.base - 2.0 * self.rise * (a + b - 2.0 * a * b);
        let a = part(start);
        let b = part(end);
        format!(
            "M{start:.1} {:.1}Q{:.1} {:.1} {end:.1} {:.1}",
            y(a, a),
            f64::midpoint(start, end),
            y(a, b),
            y(b, b)
        )
    }
}

/// The sign at an arc's end. Each fate has its own shape, so colour is never needed to tell them apart.
pub fn marker(fate: Fate) -> Html {
    match fate {
        Fate::Pending => html! { <circle class="sign" r="5" /> },
        Fate::Doomed => html! { <circle class="sign" r="6" stroke-dasharray="3 2.4" /> },
        Fate::Applied => html! { <circle class="sign filled" r="4" /> },
        Fate::Released => html! { <path class="sign" d="M0-5V5" /> },
        Fate::Dropped => html! { <><circle class="sign" r="7" /><path class="sign" d="M-5 5 5-5" /></> },
        Fate::Faulty(_) => {
            html! { <><circle class="sign filled" r="7" /><path class="cross" d="M-3-3 3 3M-3 3 3-3" /></> }
        }
    }
}
