//! The field: entities, knockback arrows and effects.

use tickscope_engine::analysis::why::Question;
use yew::prelude::*;

use super::camera::Camera;
use super::shortened;
use super::sights::{Effect, Figure, Point, Push, Sights, Tether};
use crate::scene::Scene;

/// Among more figures than this, only those that matter now have a label.
const MOST_LABELLED: usize = 7;
const RADIUS: f64 = 8.0;
const EFFECT_RADIUS: f64 = 15.0;
const LONGEST_NAME: usize = 16;

/// A label that is yet to be given a place.
struct Label {
    text: String,
    at: Point,
    radius: f64,
    class: Classes,
}

pub fn draw(scene: &Scene, width: f64, height: f64) -> Html {
    let Scene { recording, cursor, .. } = scene;
    let sights = Sights::of(scene);
    let mut camera = Camera::showing(&sights.extent(recording), [width, height]);
    let labels = labels(scene, &sights);
    let ([x, y], step) = (camera.pixel([0.0, 0.0]), camera.grid_step());
    let grid = format!("background-size:{step:.3}px {step:.3}px;background-position:{x}px {y}px");
    let description = describe(&sights, &labels);
    let labels = draw_labels(&mut camera, &sights, labels);
    html! {
        <div class="events-field" style={grid}>
            <svg width={width.to_string()} height={height.to_string()} role="group" aria-label={description}>
                <path class="axes" d={format!("M0 {y}H{width}M{x} 0V{height}")} />
                <g>{ for sights.tethers.iter().map(|tether| draw_tether(&camera, tether)) }</g>
                <g>{ for sights.effects.iter().map(|effect| draw_effect(&camera, effect)) }</g>
                <g>
                    { for sights.figures.iter().map(|figure| draw_figure(scene, &camera, figure, radius(scene, &sights, figure))) }
                </g>
                <g>{ for sights.pushes.iter().map(|push| draw_push(&camera, push)) }</g>
                <g aria-hidden="true">{ labels }</g>
            </svg>
            <p class="counter">
                { t!("events-counter", count = recording.state("death counter", *cursor).unwrap_or("0")) }
            </p>
            if sights.spawned == 0 {
                <p class="empty">{ t!("events-nobody") }</p>
            } else if sights.stride > 1 {
                <p class="sample">{ t!("events-sample", stride = sights.stride, count = sights.spawned) }</p>
            }
        </div>
    }
}

fn stands_out(scene: &Scene, sights: &Sights, figure: &Figure) -> bool {
    let watched = [scene.selection.life, scene.recording.about(scene.cursor).life];
    sights.figures.len() <= MOST_LABELLED || figure.player || watched.contains(&Some(figure.life))
}

fn radius(scene: &Scene, sights: &Sights, figure: &Figure) -> f64 {
    match sights.figures.len() {
        _ if stands_out(scene, sights, figure) => RADIUS,
        ..60 => 5.0,
        _ => 2.0,
    }
}

fn labels(scene: &Scene, sights: &Sights) -> Vec<Label> {
    let Scene { recording, cursor, .. } = scene;
    let of_figure = |figure: &Figure| {
        let id = match figure {
            Figure { destroyed: true, .. } => "events-destroyed",
            Figure { marked_dead: true, .. } => "events-marked-dead",
            _ => "events-living",
        };
        let name = shortened(&recording.label(figure.life), LONGEST_NAME);
        let text = t!(id, name = name, hp = recording.field(figure.life, "hp", *cursor).unwrap_or_default());
        Label { text, at: figure.at, radius: RADIUS, class: scene.life_classes(figure.life) }
    };
    let of_effect = |effect: &Effect| {
        let (name, late) = effect.cause.as_ref()?;
        let text = t!("events-effect", name = shortened(name, LONGEST_NAME), late = *late);
        let class = classes!("of-effect", effect.faulty.then_some("faulty"));
        Some(Label { text, at: effect.at, radius: EFFECT_RADIUS, class })
    };
    let figures = sights.figures.iter().filter(|figure| stands_out(scene, sights, figure)).map(of_figure);
    figures.chain(sights.effects.last().and_then(of_effect)).collect()
}

/// The field in words.
fn describe(sights: &Sights, labels: &[Label]) -> String {
    let point = |[x, y]: Point| format!("({x}, {y})");
    let things =
        labels.iter().map(|label| t!("events-thing-at", thing = label.text.as_str(), at = point(label.at)));
    let pushes = sights.pushes.iter().filter(|push| push.fresh);
    let pushes = pushes.map(|push| t!("events-push", from = point(push.from), to = point(push.to)));
    let sentences = std::iter::once(t!("events-field", count = sights.spawned)).chain(things).chain(pushes);
    sentences.collect::<Vec<_>>().join(" ")
}

fn draw_labels(camera: &mut Camera, sights: &Sights, labels: Vec<Label>) -> Html {
    labels.iter().for_each(|label| camera.reserve(camera.pixel(label.at), label.radius));
    sights.figures.iter().for_each(|figure| camera.reserve(camera.pixel(figure.at), 3.0));
    for push in &sights.pushes {
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let along = [0, 1].map(|axis| push.from[axis] + (push.to[axis] - push.from[axis]) * share);
            camera.reserve(camera.pixel(along), 4.0);
        }
    }
    let draw = |Label { text, at, radius, class }| {
        let [x, y] = camera.place(&text, camera.pixel(at), radius);
        html! { <text {class} x={format!("{x:.1}")} y={format!("{y:.1}")}>{ text }</text> }
    };
    labels.into_iter().map(draw).collect()
}

/// The player is a square and an enemy a circle. The dead are crossed out.
fn draw_figure(scene: &Scene, camera: &Camera, figure: &Figure, radius: f64) -> Html {
    let ([x, y], across) = (camera.pixel(figure.at), 2.0 * radius);
    let mut outline = if figure.player {
        format!("M{x} {y}m-{radius} -{radius}h{across}v{across}h-{across}z")
    } else {
        format!("M{x} {y}m-{radius} 0a{radius} {radius} 0 0 0 {across} 0a{radius} {radius} 0 0 0 -{across} 0")
    };
    if figure.marked_dead {
        let arm = radius / 2.0;
        outline += &format!("M{x} {y}m-{arm} -{arm}l{radius} {radius}m0 -{radius}l-{radius} {radius}");
    }
    let class = classes!("figure", scene.life_classes(figure.life), figure.destroyed.then_some("destroyed"));
    // A crowd would be hundreds of stops for Tab. Its members are reached through Slots and Find.
    let tabindex = if radius < RADIUS { "-1" } else { "0" };
    let (name, onclick) = (scene.label(figure.life), scene.ask(Question::Life(figure.life)));
    html! { <path {class} d={outline} role="button" {tabindex} aria-label={name} {onclick} /> }
}

fn draw_push(camera: &Camera, push: &Push) -> Html {
    const HEAD: f64 = 7.0;
    let [[x, y], to, [source_x, source_y]] =
        [push.from, push.to, push.source].map(|point| camera.pixel(point));
    let (dx, dy) = (to[0] - x, to[1] - y);
    let length = dx.hypot(dy);
    // The tip stops at the edge of the figure that was pushed.
    let tip = (length - RADIUS - 1.0).max(length / 2.0);
    let arrow = format!("M0 0H{tip:.1}m-{HEAD} -4l{HEAD} 4l-{HEAD} 4");
    html! {
        <g class={classes!("push", push.faulty.then_some("faulty"), (!push.fresh).then_some("past"))}>
            if push.fresh { <path class="aim" d={format!("M{source_x} {source_y}L{x} {y}")} /> }
            if length > 0.0 {
                <path
                    class="arrow"
                    d={arrow}
                    transform={format!("translate({x} {y}) rotate({:.1})", dy.atan2(dx).to_degrees())}
                />
            }
        </g>
    }
}

fn draw_effect(camera: &Camera, effect: &Effect) -> Html {
    const BURST: &str = "M0-15 3.4-8.3 10.6-10.6 8.3-3.4 15 0 8.3 3.4 10.6 10.6 3.4 8.3 0 15-3.4 8.3-10.6 10.6-8.3 3.4\
        -15 0-8.3-3.4-10.6-10.6-3.4-8.3z";
    let [x, y] = camera.pixel(effect.at);
    html! {
        <path
            class={classes!("effect", effect.faulty.then_some("faulty"))}
            d={BURST}
            transform={format!("translate({x} {y})")}
        />
    }
}

fn draw_tether(camera: &Camera, tether: &Tether) -> Html {
    let [[x1, y1], [x2, y2]] = tether.ends.map(|end| camera.pixel(end));
    html! {
        <path
            class={classes!("tether", format!("is-{}", tether.fate.name()))}
            d={format!("M{x1} {y1}L{x2} {y2}")}
        />
    }
}
