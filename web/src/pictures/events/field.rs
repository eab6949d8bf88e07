//! The field: entities, knockback arrows and effects.

use tickscope_engine::analysis::why::Question;
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::events::{
    Camera, Effect, Field, Figure, Label, Point, Push, Tether, shortened,
};
use yew::prelude::*;

use crate::scene::Scene;

const RADIUS: f64 = 8.0;
const EFFECT_RADIUS: f64 = 15.0;
const LONGEST_NAME: usize = 16;

pub fn draw(scene: &Scene, size: Size) -> Html {
    let Size { width, height } = size;
    let field = Field::read(scene.viewpoint());
    let camera = Camera::showing(scene.viewpoint(), &field, size);
    let (labels, classes) = labels(scene, &field);
    let [x, y] = camera.pixel([0.0, 0.0]);
    let step = camera.grid_step();
    let grid = format!("background-size:{step:.3}px {step:.3}px;background-position:{x}px {y}px");
    let places = camera.place(&field, &labels);
    let label = |((label, class), [x, y]): ((&Label, Classes), Point)| {
        html! { <text {class} x={format!("{x:.1}")} y={format!("{y:.1}")}>{ &label.text }</text> }
    };
    html! {
        <div class="events-field" style={grid}>
            <svg width={width.to_string()} height={height.to_string()} role="group" aria-label={describe(&field, &labels)}>
                <path class="axes" d={format!("M0 {y}H{width}M{x} 0V{height}")} />
                <g>{ for field.tethers.iter().map(|tether| draw_tether(&camera, tether)) }</g>
                <g>{ for field.effects.iter().map(|effect| draw_effect(&camera, effect)) }</g>
                <g>
                    { for field.figures.iter().map(|figure| draw_figure(scene, &camera, figure, radius(&field, figure))) }
                </g>
                <g>{ for field.pushes.iter().map(|push| draw_push(&camera, push)) }</g>
                <g aria-hidden="true">{ for labels.iter().zip(classes).zip(places).map(label) }</g>
            </svg>
            <p class="counter">{ t!("events-counter", count = field.deaths) }</p>
            if field.spawned == 0 {
                <p class="empty">{ t!("events-nobody") }</p>
            } else if field.stride > 1 {
                <p class="sample">{ t!("events-sample", stride = field.stride, count = field.spawned) }</p>
            }
        </div>
    }
}

fn radius(field: &Field, figure: &Figure) -> f64 {
    match field.figures.len() {
        _ if figure.labelled => RADIUS,
        ..60 => 5.0,
        _ => 2.0,
    }
}

fn labels(scene: &Scene, field: &Field) -> (Vec<Label>, Vec<Classes>) {
    let of_figure = |figure: &Figure| {
        let id = match figure {
            Figure { destroyed: true, .. } => "events-destroyed",
            Figure { marked_dead: true, .. } => "events-marked-dead",
            _ => "events-living",
        };
        let text =
            t!(id, name = shortened(&scene.label(figure.life), LONGEST_NAME), hp = figure.hp.to_string());
        (Label { text, at: figure.at, radius: RADIUS }, scene.life_classes(figure.life))
    };
    let of_effect = |effect: &Effect| {
        let (name, late) = effect.cause.as_ref()?;
        let text = t!("events-effect", name = shortened(name, LONGEST_NAME), late = *late);
        let class = classes!("of-effect", effect.faulty.then_some("faulty"));
        Some((Label { text, at: effect.at, radius: EFFECT_RADIUS }, class))
    };
    let figures = field.figures.iter().filter(|figure| figure.labelled).map(of_figure);
    figures.chain(field.effects.last().and_then(of_effect)).unzip()
}

/// The field in words.
fn describe(field: &Field, labels: &[Label]) -> String {
    let point = |[x, y]: Point| format!("({x}, {y})");
    let things =
        labels.iter().map(|label| t!("events-thing-at", thing = label.text.as_str(), at = point(label.at)));
    let pushes = field.pushes.iter().filter(|push| push.fresh);
    let pushes = pushes.map(|push| t!("events-push", from = point(push.from), to = point(push.to)));
    let sentences = std::iter::once(t!("events-field", count = field.spawned)).chain(things).chain(pushes);
    sentences.collect::<Vec<_>>().join(" ")
}

/// The player is a square and an enemy a circle. The dead are crossed out.
fn draw_figure(scene: &Scene, camera: &Camera, figure: &Figure, radius: f64) -> Html {
    let [x, y] = camera.pixel(figure.at);
    let across = 2.0 * radius;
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
    let onclick = scene.ask(Question::Life(figure.life));
    html! { <path {class} d={outline} role="button" {tabindex} aria-label={scene.label(figure.life)} {onclick} /> }
}

fn draw_push(camera: &Camera, push: &Push) -> Html {
    const HEAD: f64 = 7.0;
    let [[x, y], to, [source_x, source_y]] =
        [push.from, push.to, push.source].map(|point| camera.pixel(point));
    let dx = to[0] - x;
    let dy = to[1] - y;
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
