//! Keeps the address bar and the model in step, so that a link, a reload, back and forward all work.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use tickscope_format::message;
use tickscope_session::link::Link;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::browser::storage::{self, Drafts};
use crate::browser::window;
use crate::bundled;
use crate::model::{Action, Model};
use crate::opening::Status;

/// Browsers refuse a page that rewrites its address many times a second.
const SETTLE_MS: u32 = 250;

/// Whether the page was asked for as `?embed`.
pub fn is_embedded() -> bool {
    has_flag("embed")
}

/// The address that starts the page with neither the link nor the draft, as either may have crashed it.
pub fn restart() -> &'static str {
    if is_embedded() { "?embed&restart" } else { "?restart" }
}

fn has_flag(flag: &str) -> bool {
    let query = window().location().search().unwrap_or_default();
    query.split(['?', '&']).any(|part| part.split('=').next() == Some(flag))
}

/// The page's own address, with no query and no fragment.
pub fn home() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// The model that the page starts with: the draft, under whatever the address asks for.
pub fn first_model() -> Model {
    let drafts = if take_restart() { Drafts::default() } else { Drafts::load() };
    let model = Model::new(drafts.text.map_or(bundled::first_scenario().into(), Into::into), drafts.edited);
    match read() {
        Some(Ok(link)) => model.after(visit(link)),
        _ => model,
    }
}

/// Whether this is a restart. The flag leaves the address, so that a reload finds the draft again.
fn take_restart() -> bool {
    let restarts = has_flag("restart");
    if let (true, Ok(history)) = (restarts, window().history()) {
        let address = home() + if is_embedded() { "?embed" } else { "" };
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
    }
    restarts
}

#[hook]
pub fn use_address(model: &Model, act: &Callback<Action>, status: &Callback<Option<Status>>) {
    // It waits for the first run, whose progress would take its place.
    let later =
        || (storage::is_from_later() && !is_embedded()).then(|| Status::Note(message!("storage-later")));
    let unsaid = use_mut_ref(|| read().and_then(|link| complaint(&link, false)).or_else(later));
    let say = status.clone();
    use_effect_with(!model.is_opening() || model.mistake.is_some(), move |&has_run| {
        if let Some(said) = unsaid.borrow_mut().take_if(|_| has_run) {
            say.emit(Some(said));
        }
    });
    let shows_trace = use_mut_ref(|| false);
    shows_trace.replace(model.shows_game_trace());
    use_effect_with((act.clone(), status.clone()), move |(act, status)| {
        let (act, status) = (act.clone(), status.clone());
        let listener = EventListener::new(&window(), "popstate", move |_| {
            let link = read().unwrap_or_else(|| Ok(draft_link()));
            status.emit(complaint(&link, *shows_trace.borrow()));
            if let Ok(mut link) = link {
                // Going back does not undo a choice of language.
                if window().history().and_then(|history| history.state()).is_ok_and(|own| own.is_truthy()) {
                    link.language.clear();
                }
                act.emit(visit(link));
            }
        });
        move || drop(listener)
    });
    use_writer(model);
}

/// Each document, view and lesson page gets an entry in the history. Any other change amends the entry.
#[hook]
fn use_writer(model: &Model) {
    let last = use_mut_ref(|| None::<Model>);
    use_effect_with(model.clone(), move |model| {
        // A frame shares its history with the page around it.
        let before = last.replace(Some(model.clone())).filter(|_| !is_embedded());
        let leave_alone = match &before {
            None => true,
            Some(before) if before.visits != model.visits => false,
            Some(before) if before.entry() != model.entry() => {
                write(Some(before), false);
                write(Some(model), true);
                false
            }
            // Until the address has caught up with an edit, a reload must find the draft and not older text.
            Some(before) if before.document.text != model.document.text => {
                write(None, false);
                false
            }
            // The first run is nobody's doing.
            Some(before) => model.document.serial == 0 && before.is_opening(),
        };
        let (model, known) = (model.clone(), fragment());
        // A link that has been put into the address meanwhile is newer than this model.
        let catch_up = move || {
            if fragment() == known {
                write(Some(&model), false);
            }
        };
        let timer = (!leave_alone).then(|| Timeout::new(SETTLE_MS, catch_up));
        move || drop(timer)
    });
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn read() -> Option<Result<Link, tickscope_format::Error>> {
    Some(fragment()).filter(|fragment| !fragment.is_empty()).map(|fragment| Link::decode(&fragment))
}

/// With no model, or one too large for a link, the address is left bare.
fn write(model: Option<&Model>, new_entry: bool) {
    let link = model.and_then(|model| model.link().encode().ok());
    let wanted = link.map(|link| format!("#{link}")).unwrap_or_default();
    let Ok(history) = window().history() else { return };
    let address = home() + &window().location().search().unwrap_or_default() + &wanted;
    if new_entry {
        history.push_state_with_url(&JsValue::TRUE, "", Some(&address)).ok();
    } else if wanted != fragment() {
        history.replace_state_with_url(&JsValue::TRUE, "", Some(&address)).ok();
    }
}

/// What the bare address stands for.
fn draft_link() -> Link {
    let text = Drafts::load().text.unwrap_or_else(|| bundled::first_scenario().to_owned());
    Link { scenario: Some(text), ..Link::default() }
}

fn visit(link: Link) -> Action {
    let drafts = Drafts::load();
    let draft = (drafts.text == link.scenario).then_some(drafts.edited);
    Action::Visit { link: Box::new(link), draft }
}

fn complaint(link: &Result<Link, tickscope_format::Error>, shows_trace: bool) -> Option<Status> {
    match link {
        Err(error) => Some(Status::Failed(message!("link-failed", cause = error.message().clone()), None)),
        Ok(Link { scenario: None, lesson: None, view, .. }) if view != "lessons" && !shows_trace => {
            Some(Status::Note(message!("link-of-trace")))
        }
        Ok(_) => None,
    }
}
