//! The containers beside the field.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::HoldId;
use tickscope_systems::pictures::Size;
use tickscope_systems::pictures::events::{Caption, Shelf, Token, shelves, shortened};
use yew::prelude::*;

use crate::pictures::item::item_button;
use crate::scene::Scene;
use crate::words;

const LONGEST_CAPTION: usize = 24;
const LONGEST_VICTIM: usize = 14;
// These match the style sheet.
const HEADING_HEIGHT: f64 = 17.0;
const HEADING_WIDTH: f64 = 148.0;
const LINE_HEIGHT: f64 = 19.0;

pub fn draw(scene: &Scene, size: Size) -> Html {
    let shelves = shelves(scene.viewpoint());
    // With no room under a heading, the tokens go beside it.
    let lines = ((size.height / shelves.len() as f64 - HEADING_HEIGHT) / LINE_HEIGHT) as usize;
    let width = if lines == 0 { size.width - HEADING_WIDTH } else { size.width };
    html! {
        <ul class={classes!("events-shelves", (lines == 0).then_some("low"))}>
            { for shelves.iter().map(|shelf| draw_shelf(scene, shelf, width, lines.max(1))) }
        </ul>
    }
}

fn draw_shelf(scene: &Scene, shelf: &Shelf, width: f64, lines: usize) -> Html {
    let texts: Vec<_> = shelf.tokens.iter().map(text).collect();
    let visible = shelf.visible(&texts, width, lines);
    let hidden = shelf.total.saturating_sub(visible.len());
    html! {
        <li class={classes!((shelf.total == 0).then_some("idle"))}>
            <h3>
                <span class="clip">{ t!(format!("events-{}", shelf.name)) }</span>
                { " " }
                <span class="count">{ shelf.count }</span>
            </h3>
            <p>
                { for visible.clone().map(|index| draw_token(scene, &shelf.tokens[index], texts[index].clone())) }
                if hidden > 0 && !visible.is_empty() { <span class="hint">{ format!("+{hidden}") }</span> }
            </p>
        </li>
    }
}

fn text(token: &Token) -> String {
    let caption = match &token.caption {
        Caption::Name(name) => name.clone(),
        Caption::Hit { amount, victim: None } => amount.to_string(),
        Caption::Hit { amount, victim: Some(victim) } => {
            t!("events-hit-on", victim = shortened(victim, LONGEST_VICTIM), amount = amount.to_string())
        }
        Caption::Whole(quote) => words::quoted(quote.clone()),
    };
    let caption = shortened(&caption, LONGEST_CAPTION);
    token.due.map_or(caption.clone(), |due| t!("events-due", attack = caption, due = due))
}

fn draw_token(scene: &Scene, token: &Token, text: String) -> Html {
    let class = classes!("token", token.life.map(|life| scene.life_classes(life)));
    match *token {
        Token { hold: Some(hold), .. } => draw_entry(scene, hold, class, text, token.current),
        Token { life: Some(life), .. } => {
            html! { <button {class} onclick={scene.ask(Question::Life(life))}>{ text }</button> }
        }
        _ => html! { <span {class}>{ text }</span> },
    }
}

fn draw_entry(scene: &Scene, hold: HoldId, class: Classes, text: String, current: bool) -> Html {
    let Scene { recording, cursor, .. } = scene;
    let fate = Fate::of(recording, hold, *cursor);
    let gone = recording.holds()[hold].released <= *cursor;
    let marked = current || scene.selection.item() == Some(hold);
    let class =
        classes!(class, format!("is-{}", fate.name()), gone.then_some("gone"), marked.then_some("marked"));
    let id = if gone { "events-entry-gone" } else { "events-entry" };
    item_button(scene, hold, class, text, t!(id, item = recording.item(hold), fate = fate.label()))
}
