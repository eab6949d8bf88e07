//! Keeps the address bar and the session in step, so that a link, a reload, back and forward all work.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use tickscope_format::message;
use tickscope_format::wording::Language;
use tickscope_session::link::{Link, Program};
use tickscope_session::storage::{Drafts, LessonDrafts, Preferences, Programs, Shelf};
use tickscope_session::{Command, Course, Playground, Progress, Session, Setup, View, Visit, Workshop};
use tickscope_systems::scenario::edit;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::browser::{fresh_seed, parts, storage, window};
use crate::rest::Gate;
use crate::status::Status;
use crate::{bundled, words};

/// Browsers refuse a page that rewrites its address many times a second.
const SETTLE_MS: u32 = 250;

/// Whether the page was asked for as `?embed`.
pub fn is_embedded() -> bool {
    has_flag("embed")
}

/// In a SCORM package, whom the learning system says that this is.
pub fn pupil() -> Option<String> {
    parameter("scorm")
}

/// A frame shares its history with the page around it, and has no draft of its own.
pub fn is_framed() -> bool {
    is_embedded() || pupil().is_some()
}

/// The address that starts the page with neither the link nor the draft, as either may have crashed it.
pub fn restart() -> &'static str {
    if is_embedded() { "?embed&restart" } else { "?restart" }
}

/// The name of the trace that `tickscope open` serves beside the page, if the address is still that trace's.
pub fn served_trace() -> Option<String> {
    parameter("trace").filter(|_| read().is_none_or(|link| link.is_ok_and(|link| link.is_bare())))
}

fn parameter(name: &str) -> Option<String> {
    let query = window().location().search().unwrap_or_default();
    let value = query.split(['?', '&']).find_map(|part| part.strip_prefix(name)?.strip_prefix('='))?;
    js_sys::decode_uri_component(value).ok().map(String::from)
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

/// The session that the page starts with: the draft, under whatever the address asks for.
pub fn first_session() -> Session {
    let is_newcomer = is_newcomer();
    let drafts = if take_restart() { Drafts::default() } else { storage::load() };
    let text = last_text(&drafts);
    let edited = drafts.has(&text);
    let mut session = Session::new(text.into(), edited, words::preferred(), course());
    session.playground = last_program();
    session.workshop = last_lesson();
    if is_newcomer {
        session.view = View::First;
    }
    if let Some(Ok(link)) = read() {
        session.start_at(visit(link));
    }
    session
}

/// The link's, or else the person's.
pub fn first_language() -> Language {
    let linked = read().and_then(|link| Language::from_tag(&link.ok()?.language));
    linked.unwrap_or_else(words::preferred)
}

/// Any address but the bare one asks for something, and any visit leaves its scenario stored.
fn is_newcomer() -> bool {
    let has_been_here = storage::has::<Drafts>() || storage::has::<Programs>() || storage::has::<Progress>();
    !has_been_here
        && fragment().is_empty()
        && !["debug", "embed", "restart", "trace"].into_iter().any(has_flag)
}

fn course() -> Course {
    let mut course = Course::new(storage::load());
    course.code = storage::load::<Preferences>().code.unwrap_or_default();
    course.pupil = pupil().unwrap_or_default().into();
    course.can_run_python = !parts::is_single_file();
    course
}

fn last_lesson() -> Workshop {
    let mut stored: LessonDrafts = storage::load();
    let text = stored.drafts().last_text().unwrap_or(tickscope_course::example()).to_owned();
    Workshop::new(text.clone().into(), stored.drafts().has(&text))
}

fn last_program() -> Playground {
    let mut stored: Programs = storage::load();
    let text = stored.drafts().last_text().unwrap_or(include_str!("code/first.py")).to_owned();
    Playground::new(text.clone().into(), stored.drafts().has(&text), stored.options.into())
}

fn last_text(drafts: &Drafts) -> String {
    drafts.last_text().unwrap_or(bundled::first_scenario()).to_owned()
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
pub fn use_address(
    session: &Session,
    command: &Callback<Command>,
    status: &Callback<Option<Status>>,
    gate: &Gate,
) {
    // It waits for the first run, whose progress would take its place.
    let later =
        || (storage::is_from_later() && !is_embedded()).then(|| Status::Note(message!("storage-later")));
    let unsaid = use_mut_ref(|| read().and_then(|link| complaint(&link, false)).or_else(later));
    let say = status.clone();
    use_effect_with(is_settled(session), move |&is_settled| {
        if let Some(said) = unsaid.borrow_mut().take_if(|_| is_settled) {
            say.emit(Some(said));
        }
    });
    let shows_trace = use_mut_ref(|| false);
    shows_trace.replace(session.debugger.shows_game_trace());
    let gate = gate.clone();
    use_effect_with((command.clone(), status.clone()), move |(command, status)| {
        let command = command.clone();
        let status = status.clone();
        let follow = move || follow(*shows_trace.borrow(), &command, &status);
        let listener = EventListener::new(&window(), "popstate", move |_| gate.pass(follow.clone()));
        move || drop(listener)
    });
    use_writer(session);
}

fn follow(shows_trace: bool, command: &Callback<Command>, status: &Callback<Option<Status>>) {
    let link = read().unwrap_or_else(|| Ok(draft_link()));
    status.emit(complaint(&link, shows_trace));
    if let Ok(mut link) = link {
        // Going back does not undo a choice of language.
        if entry_state().is_truthy() {
            link.language.clear();
        }
        command.emit(Command::Visit(Box::new(visit(link))));
    }
}

/// Whether the open document has finished its first run, well or not.
fn is_settled(session: &Session) -> bool {
    session.debugger.has_run() || session.debugger.mistake.is_some()
}

/// Each document, view and lesson page gets an entry in the history. Any other change amends the entry.
#[hook]
fn use_writer(session: &Session) {
    let last = use_mut_ref(|| None::<Session>);
    use_effect_with(session.clone(), move |session| {
        let before = last.replace(Some(session.clone())).filter(|_| !is_framed());
        let must_catch_up = before.is_some_and(|before| write_at_once(&before, session));
        let session = session.clone();
        let known = fragment();
        // A link that has been put into the address meanwhile is newer than this session.
        let catch_up = move || {
            if fragment() == known {
                write(Some(&session), false);
            }
        };
        let timer = must_catch_up.then(|| Timeout::new(SETTLE_MS, catch_up));
        move || drop(timer)
    });
}

/// Writes what cannot wait. False if the address is to be left as it is.
fn write_at_once(before: &Session, session: &Session) -> bool {
    if before.visits != session.visits {
        return true;
    }
    // Nobody has seen what was open while the served trace was on its way.
    if !before.debugger.shows_game_trace() && served_trace().is_some() {
        if session.debugger.shows_game_trace() {
            write(Some(session), false);
        }
        if session.debugger.shows_game_trace() || before.entry() == session.entry() {
            return false;
        }
    }
    if before.entry() != session.entry() {
        write(Some(before), false);
        write(Some(session), true);
    } else if before.playground.document.text() != session.playground.document.text() {
        // A reload before the address has caught up must find the draft, in the editor.
        write_link(
            Some(Link { view: "code".to_owned(), program: Some(Program::default()), ..Link::default() }),
            None,
            false,
        );
    } else if before.debugger.document.text() != session.debugger.document.text() {
        // Until the address has caught up with an edit, a reload must find the draft and not older text.
        write(None, false);
    } else if !before.setup().has_same_choices(&session.setup()) {
        write(Some(session), false);
    } else if session.debugger.document.serial == 0 && !is_settled(before) && session.view != View::First {
        // The first run is nobody's doing. But a reload must not take a newcomer for someone who has come back.
        return false;
    }
    true
}

/// What this page has kept with the current entry of the history.
fn entry_state() -> JsValue {
    window().history().and_then(|history| history.state()).unwrap_or_default()
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn read() -> Option<Result<Link, tickscope_format::Error>> {
    Some(fragment()).filter(|fragment| !fragment.is_empty()).map(|fragment| Link::decode(&fragment))
}

/// With no session, or one too large for a link, the address is left bare.
fn write(session: Option<&Session>, new_entry: bool) {
    write_link(session.map(Session::link), session.map(Session::setup), new_entry);
}

fn write_link(link: Option<Link>, setup: Option<Setup>, new_entry: bool) {
    let link = link.and_then(|link| link.encode().ok());
    let wanted = link.map(|link| format!("#{link}")).unwrap_or_default();
    let state = JsValue::from(setup.unwrap_or_default().encode());
    let Ok(history) = window().history() else { return };
    let address = home() + &window().location().search().unwrap_or_default() + &wanted;
    if new_entry {
        history.push_state_with_url(&state, "", Some(&address)).ok();
    } else if wanted != fragment() || state != entry_state() {
        history.replace_state_with_url(&state, "", Some(&address)).ok();
    }
}

/// What the bare address stands for.
fn draft_link() -> Link {
    Link { scenario: Some(last_text(&storage::load())), ..Link::default() }
}

/// An empty program stands for the one that was last in the editor.
fn visit(mut link: Link) -> Visit {
    if let Some(program) = link.program.as_mut().filter(|program| program.text.is_empty()) {
        let last = last_program();
        program.text = last.document.text().to_string();
        program.options = last.options.to_string();
    }
    // Each pupil gets a case of their own.
    if let Some(lesson) = link.lesson.as_mut().filter(|lesson| lesson.assignment.is_some()) {
        lesson.seed = fresh_seed();
    }
    let is_first = |text: &String| edit::set_switch(text, "target", "slot") == bundled::first_scenario();
    if link.view == View::First.name() && !link.scenario.as_ref().is_some_and(is_first) {
        link.view.clear();
    }
    let of_program = |program: &Program| storage::load::<Programs>().drafts().is_edited(&program.text);
    let draft = link.scenario.as_ref().and_then(|text| storage::load::<Drafts>().is_edited(text));
    let draft = draft.or(link.program.as_ref().and_then(of_program));
    let setup = entry_state().as_string().and_then(|json| Setup::decode(&json));
    Visit { link, draft, setup }
}

fn complaint(link: &Result<Link, tickscope_format::Error>, shows_trace: bool) -> Option<Status> {
    match link {
        Err(error) => Some(Status::Failed(message!("link-failed", cause = error.message().clone()), None)),
        Ok(link) if link.is_bare() && !shows_trace && served_trace().is_none() => {
            Some(Status::Note(message!("link-of-trace")))
        }
        Ok(_) => None,
    }
}
