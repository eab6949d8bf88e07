//! The list of completions under the caret.

use tickscope_systems::scenario::{Completions, complete};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};
use yew::prelude::*;

use crate::browser::{document, window};

/// A textarea's text and caret. The DOM counts UTF-16 units; the core counts bytes.
pub struct Caret {
    text: String,
    byte: usize,
}

impl Caret {
    /// `None` while a stretch of text is selected.
    pub fn of(area: &HtmlTextAreaElement) -> Option<Self> {
        let units = area.selection_start().ok()?.filter(|start| area.selection_end() == Ok(Some(*start)))?;
        let text = area.value();
        let mut passed = 0;
        let before = text.chars().take_while(|character| {
            passed += character.len_utf16() as u32;
            passed <= units
        });
        let byte = before.map(char::len_utf8).sum();
        Some(Self { text, byte })
    }

    /// From 0.
    pub fn line(&self) -> usize {
        self.text[..self.byte].matches('\n').count()
    }

    fn units(&self, byte: usize) -> u32 {
        self.text[..byte].encode_utf16().count() as u32
    }
}

#[derive(Clone, PartialEq)]
struct Offer {
    completions: Completions,
    /// Enter takes a completion only once a word is begun or one was picked; otherwise it ends the line.
    chosen: Option<usize>,
    position: String,
}

pub struct Handles {
    pub on_input: Callback<InputEvent>,
    pub on_key: Callback<KeyboardEvent>,
    pub dismiss: Callback<()>,
    pub list: Html,
}

#[hook]
pub fn use_completions(area: &NodeRef) -> Handles {
    let offer = use_state_eq(|| None::<Offer>);
    let accept = {
        let area = area.clone();
        let offer = offer.clone();
        Callback::from(move |index: usize| {
            let taken = (*offer).clone();
            offer.set(None);
            taken.zip(area.cast()).and_then(|(offer, area)| insert(&area, &offer.completions, index));
        })
    };
    let on_input = {
        let offer = offer.setter();
        Callback::from(move |event: InputEvent| {
            // A keystroke or an accepted completion, but not a paste or a deletion.
            let typed = event.input_type() == "insertText"
                && event.data().is_some_and(|data| data.chars().count() == 1 || data.ends_with(' '));
            offer.set(typed.then(|| offer_at(&event.target_unchecked_into())).flatten());
        })
    };
    let on_key = {
        let offer = offer.clone();
        let accept = accept.clone();
        Callback::from(move |event: KeyboardEvent| {
            if !event.is_composing() && handle_key(&event, &offer, &accept) {
                event.prevent_default();
            }
        })
    };
    let list = offer.as_ref().map(|offer| list(offer, &accept)).unwrap_or_default();
    Handles { on_input, on_key, dismiss: crate::widgets::set_to(&offer, None), list }
}

/// True if the key was used up.
fn handle_key(
    event: &KeyboardEvent,
    state: &UseStateHandle<Option<Offer>>,
    accept: &Callback<usize>,
) -> bool {
    let area: HtmlTextAreaElement = event.target_unchecked_into();
    let choose = |offer: &Offer, index: usize| {
        state.set(Some(Offer { chosen: Some(index % offer.completions.options.len()), ..offer.clone() }))
    };
    match (event.code().as_str(), state.as_ref()) {
        ("Space", _) if event.ctrl_key() => state.set(offer_at(&area)),
        ("Escape", None) => drop(area.blur()),
        ("Escape", Some(_)) => state.set(None),
        ("ArrowDown", Some(offer)) => choose(offer, offer.chosen.map_or(0, |index| index + 1)),
        ("ArrowUp", Some(offer)) => {
            choose(offer, offer.chosen.unwrap_or(0) + offer.completions.options.len() - 1)
        }
        ("Tab", Some(offer)) => accept.emit(offer.chosen.unwrap_or(0)),
        ("Enter", Some(Offer { chosen: Some(index), .. })) => accept.emit(*index),
        ("ArrowLeft" | "ArrowRight" | "Home" | "End", Some(_)) => {
            state.set(None);
            return false;
        }
        _ => return false,
    }
    true
}

fn offer_at(area: &HtmlTextAreaElement) -> Option<Offer> {
    const ROOM: f64 = 190.0;
    let caret = Caret::of(area)?;
    let completions =
        Some(complete(&caret.text, caret.byte)).filter(|completions| !completions.options.is_empty())?;
    let lines = area.previous_element_sibling()?;
    let first: usize = lines.query_selector(".number").ok()??.text_content()?.parse().ok()?;
    let line =
        lines.children().item((caret.line() + 1).checked_sub(first)? as u32)?.get_bounding_client_rect();
    let column = caret.text[..completions.replace.start]
        .chars()
        .rev()
        .take_while(|&character| character != '\n')
        .count();
    let height = window().inner_height().ok()?.as_f64()?;
    let (side, distance) =
        if line.bottom() + ROOM < height { ("top", line.bottom()) } else { ("bottom", height - line.top()) };
    let position = format!(
        "{side}:{distance}px;left:calc({}px + var(--gutter) + {}ch - 10px)",
        line.left(),
        column.min(32)
    );
    Some(Offer { chosen: (!completions.replace.is_empty()).then_some(0), completions, position })
}

/// Goes through the browser's own editing, so that it fires `input` as typing does.
fn insert(area: &HtmlTextAreaElement, completions: &Completions, index: usize) -> Option<bool> {
    let caret = Caret::of(area).filter(|caret| caret.byte == completions.replace.end)?;
    area.set_selection_range(caret.units(completions.replace.start), caret.units(caret.byte)).ok()?;
    let text = format!("{} ", completions.options.get(index)?.text);
    document()
        .unchecked_into::<HtmlDocument>()
        .exec_command_with_show_ui_and_value("insertText", false, &text)
        .ok()
}

fn list(offer: &Offer, accept: &Callback<usize>) -> Html {
    const SHOWN: usize = 7;
    let first = offer.chosen.unwrap_or(0).saturating_sub(SHOWN - 1);
    let option = |(index, option): (usize, &tickscope_systems::scenario::Completion)| {
        // On press, not on click, and without taking the focus from the text.
        let onmousedown = accept.reform(move |event: MouseEvent| {
            event.prevent_default();
            index
        });
        let rest =
            option.usage.as_ref().and_then(|usage| usage.strip_prefix(&option.text)).unwrap_or_default();
        html! {
            <div role="option" aria-selected={(offer.chosen == Some(index)).to_string()} {onmousedown}>
                { &option.text }
                <span class="hint">{ rest }</span>
            </div>
        }
    };
    html! {
        <div
            class="completions"
            role="listbox"
            aria-label={t!("scenario-completions")}
            style={offer.position.clone()}
        >
            { for offer.completions.options.iter().enumerate().skip(first).take(SHOWN).map(option) }
        </div>
    }
}
