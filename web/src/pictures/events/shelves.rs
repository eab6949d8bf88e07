//! The containers, each with what it holds and what has left it during this frame.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId, Recording};
use yew::prelude::*;

use super::{deceased, shortened, text_width};
use crate::pictures::item_button;
use crate::scene::Scene;

const MOST_TOKENS: usize = 16;
const LONGEST_TEXT: usize = 28;
// These match the style sheet.
const HEADING_HEIGHT: f64 = 17.0;
const HEADING_WIDTH: f64 = 140.0;
const LINE_HEIGHT: f64 = 19.0;
const TOKEN_PADDING: f64 = 16.0;

struct Shelf {
    title: &'static str,
    /// How many it holds now.
    count: usize,
    /// With those that have left during this frame.
    total: usize,
    tokens: Vec<Token>,
}

struct Token {
    text: String,
    hold: Option<HoldId>,
    life: Option<LifeId>,
}

pub fn draw(scene: &Scene, width: f64, height: f64) -> Html {
    let on_victims = scene.recording.switch("deaths") == Some("buffer");
    let deaths = if on_victims {
        ("events-death-buffers", "death buffer")
    } else {
        ("events-death-queue", "death queue")
    };
    let shelves = [
        container(scene, ("events-in-flight", "in flight"), attack),
        list(scene, "events-unwritten", "unwritten batches"),
        container(scene, ("events-hit-buffers", "hit buffer"), hit),
        container(scene, deaths, |recording, hold, _| deceased(recording.hold_label(hold)).to_owned()),
        list(scene, "events-command-buffer", "command buffer"),
    ];
    // With no room under a heading, the tokens go beside it.
    let lines = ((height / shelves.len() as f64 - HEADING_HEIGHT) / LINE_HEIGHT) as usize;
    let width = if lines == 0 { width - HEADING_WIDTH } else { width };
    html! {
        <ul class={classes!("events-shelves", (lines == 0).then_some("low"))}>
            { for shelves.iter().map(|shelf| shelf.draw(scene, width, lines.max(1))) }
        </ul>
    }
}

/// `word` is also given the entry before, if that is shown.
fn container(
    scene: &Scene,
    (title, name): (&'static str, &str),
    word: fn(&Recording, HoldId, Option<HoldId>) -> String,
) -> Shelf {
    let Scene { recording, cursor, .. } = scene;
    let Some(id) = recording.find_container(name) else {
        return Shelf { title, count: 0, total: 0, tokens: Vec::new() };
    };
    let (entries, start) = (&recording.containers()[id].entries, recording.clock().at(*cursor).step);
    let total = entries.count_at(start) + entries.started_by(*cursor) - entries.started_by(start);
    // In a long container, the window follows the entry that the program is busy with.
    let busy = recording.about(*cursor).hold.map(|hold| &recording.holds()[hold]);
    let holds: Vec<_> = match busy.filter(|held| held.container == id && total > MOST_TOKENS) {
        Some(held) => {
            let latest: Vec<_> = entries.between(start + 1, held.step).rev().take(MOST_TOKENS).collect();
            latest.into_iter().rev().collect()
        }
        None => entries.between(start + 1, *cursor).take(MOST_TOKENS).collect(),
    };
    let token = |(index, &hold): (usize, &HoldId)| Token {
        text: word(recording, hold, index.checked_sub(1).map(|before| holds[before])),
        hold: Some(hold),
        life: recording.holds()[hold].owner.or(recording.holds()[hold].life),
    };
    Shelf {
        title,
        count: entries.count_at(*cursor),
        total,
        tokens: holds.iter().enumerate().map(token).collect(),
    }
}

fn attack(recording: &Recording, hold: HoldId, _: Option<HoldId>) -> String {
    let label = recording.hold_label(hold);
    let volley = || crate::words::quoted(recording.item(hold));
    let attacker =
        shortened(&label.strip_prefix("attack by ").map_or_else(volley, str::to_owned), LONGEST_TEXT - 4);
    recording
        .hold_event(hold)
        .due
        .map_or(attacker.clone(), |due| t!("events-due", attack = attacker, due = due))
}

/// Its amount, after its victim's name when the hit before had another victim.
fn hit(recording: &Recording, hold: HoldId, before: Option<HoldId>) -> String {
    let label = recording.hold_label(hold);
    let amount = label.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap_or(label);
    let victim = |hold: HoldId| recording.holds()[hold].owner;
    match victim(hold).filter(|&life| before.and_then(victim) != Some(life)) {
        Some(life) => t!("events-hit-on", victim = shortened(&recording.label(life), 14), amount = amount),
        None => amount.to_owned(),
    }
}

fn list(scene: &Scene, title: &'static str, name: &str) -> Shelf {
    let Scene { recording, cursor, .. } = scene;
    let token = |item: &str| {
        let slot = || recording.find_slot(recording.find_space("")?, item.strip_prefix('E')?);
        let life = slot().and_then(|slot| recording.occupant(slot, *cursor));
        let text =
            life.map_or_else(|| item.trim_start_matches("batch ").to_owned(), |life| recording.label(life));
        Token { text, hold: None, life }
    };
    let count = recording.list_len(name, *cursor);
    Shelf {
        title,
        count,
        total: count,
        tokens: recording.list(name, *cursor, MOST_TOKENS).into_iter().map(token).collect(),
    }
}

impl Shelf {
    fn draw(&self, scene: &Scene, width: f64, lines: usize) -> Html {
        let shown = self.shown(scene, width, lines);
        let hidden = self.total.saturating_sub(shown.len());
        html! {
            <li class={classes!((self.total == 0).then_some("idle"))}>
                <h3>
                    <span class="clip">{ t!(self.title) }</span>
                    { " " }
                    <span class="count">{ self.count }</span>
                </h3>
                <p>
                    { for shown.iter().map(|token| token.draw(scene)) }
                    if hidden > 0 && !shown.is_empty() { <span class="hint">{ format!("+{hidden}") }</span> }
                </p>
            </li>
        }
    }

    /// The tokens that fit: from the first, unless that would leave out the one at the cursor.
    fn shown(&self, scene: &Scene, width: f64, lines: usize) -> &[Token] {
        let busy = scene.recording.about(scene.cursor).hold;
        let needed =
            self.tokens.iter().position(|token| token.hold.is_some() && token.hold == busy).unwrap_or(0);
        let rest = text_width(&format!("+{}", self.total)) + TOKEN_PADDING / 2.0;
        let end = |first: usize| match fitting(&self.tokens[first..], width, lines, 0.0) {
            all if all == self.total => all,
            _ => first + fitting(&self.tokens[first..], width, lines, rest),
        };
        let first = (0..needed).find(|&first| end(first) > needed).unwrap_or(needed);
        &self.tokens[first..end(first)]
    }
}

/// How many of `tokens` fit on `lines` lines, with `spare` pixels left at the end of the last.
fn fitting(tokens: &[Token], width: f64, lines: usize, spare: f64) -> usize {
    let (mut line, mut used) = (1, 0.0);
    let fits = |token: &&Token| {
        let own = text_width(&shortened(&token.text, LONGEST_TEXT)) + TOKEN_PADDING;
        if used + own > width && line < lines {
            (line, used) = (line + 1, 0.0);
        }
        used += own;
        line < lines || used + spare <= width
    };
    // One that is too wide is cut short, which says more than none.
    tokens.iter().take_while(fits).count().max(tokens.len().min(1))
}

impl Token {
    fn draw(&self, scene: &Scene) -> Html {
        let Scene { recording, cursor, .. } = scene;
        let text = shortened(&self.text, LONGEST_TEXT);
        let colour = self.life.map(|life| scene.life_classes(life));
        let Some(hold) = self.hold else {
            return match self.life {
                Some(life) => {
                    html! {
                        <button class={classes!("token", colour)} onclick={scene.ask(Question::Life(life))}>
                            { text }
                        </button>
                    }
                }
                None => html! { <span class="token">{ text }</span> },
            };
        };
        let (fate, gone) = (Fate::of(recording, hold, *cursor), recording.holds()[hold].released <= *cursor);
        let marked = scene.selection.item() == Some(hold) || recording.about(*cursor).hold == Some(hold);
        let class = classes!(
            "token",
            colour,
            format!("is-{}", fate.name()),
            gone.then_some("gone"),
            marked.then_some("marked")
        );
        let id = if gone { "events-entry-gone" } else { "events-entry" };
        let label = t!(id, item = recording.item(hold), fate = fate.label());
        item_button(scene, hold, class, text, label)
    }
}
