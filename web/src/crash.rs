//! The screen that takes the page's place after a panic or a trap, and offers the person's text back.
//!
//! By then no Rust may be able to run. So the screen is built at the start, kept up to date outside the
//! document, and put in by the browser's own functions, bound to their arguments. That takes no script.

use std::cell::RefCell;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Function, Reflect, WebAssembly};
use tickscope_format::wording::Language;
use tickscope_session::storage::Drafts;
use tickscope_session::{LessonId, Session};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AddEventListenerOptions, Blob, Element, Event, HtmlTextAreaElement, Url};
use yew::AttrValue;

use crate::browser::{document, storage, window};
use crate::{address, words};

/// A kind of text that may exist nowhere else.
#[derive(Clone, Copy)]
enum Kind {
    Scenario,
    Lesson,
    /// A lesson page's scenario, as the learner changed it.
    Exercise,
}

/// For each kind, its heading and the name of its download.
const KINDS: [(&str, &str); 3] = [
    ("crash-scenario", "scenario.tick"),
    ("crash-lesson", "own.lesson"),
    ("crash-exercise", "exercise.tick"),
];

#[derive(Default)]
struct Screen {
    /// Elements that show a message, with its id.
    worded: Vec<(Element, &'static str)>,
    language: Option<Language>,
    offers: Vec<Offer>,
}

struct Offer {
    section: Element,
    area: HtmlTextAreaElement,
    download: Element,
    text: AttrValue,
}

thread_local! {
    static SCREEN: RefCell<Screen> = RefCell::default();
}

/// Builds the screen, and arranges for an uncaught error to show it.
pub fn prepare_for_crash() {
    let Ok((body, heading)) = SCREEN.with_borrow_mut(Screen::build) else { return };
    offer(Kind::Scenario, &storage::load::<Drafts>().last_text().unwrap_or_default().to_owned().into());
    // Ahead of the editor's own handler, which may be what fails.
    let first = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(&window(), "input", first, note_typing).forget();
    for name in ["error", "unhandledrejection"] {
        EventListener::new(&window(), name, pass_over_if_harmless).forget();
        document().body().and_then(|page| {
            on_first(name, document().document_element()?.as_ref(), "replaceChild", [&body, &page])
        });
        on_first(name, &heading, "focus", [&JsValue::UNDEFINED; 2]);
    }
}

/// Brings the screen up to date. It is called before anything is drawn from `session`.
pub fn keep_up_with(session: &Session) {
    SCREEN.with_borrow_mut(Screen::translate);
    if session.debugger.document.trace.is_none() {
        offer(Kind::Scenario, session.debugger.document.text());
    }
    if let Some(LessonId::Own(text)) =
        session.course.open.as_ref().map(|open_page| &open_page.bookmark.lesson)
    {
        offer(Kind::Lesson, text);
    }
    if session.workshop.document.edited {
        offer(Kind::Lesson, session.workshop.document.text());
    }
}

fn note_typing(event: &Event) {
    let area = event.target().and_then(|target| target.dyn_into::<HtmlTextAreaElement>().ok());
    if let Some(area) = area {
        let in_lesson = matches!(area.closest(".lesson"), Ok(Some(_)));
        offer(if in_lesson { Kind::Exercise } else { Kind::Scenario }, &area.value().into());
    }
}

fn offer(kind: Kind, text: &AttrValue) {
    SCREEN.with_borrow_mut(|screen| screen.offers.get_mut(kind as usize).map(|offer| offer.set(text)));
}

/// The browser also reports a late `ResizeObserver`, and the failures of extensions. With the wasm dead
/// this cannot run, and so stops nothing.
fn pass_over_if_harmless(event: &Event) {
    let field = |name: &str| Reflect::get(event, &name.into()).unwrap_or_default();
    if !field("error").is_object() && !field("reason").is_instance_of::<WebAssembly::RuntimeError>() {
        event.stop_immediate_propagation();
    }
}

/// Has the browser itself call a method of `target` at the first such event.
fn on_first(event: &str, target: &JsValue, method: &str, [first, second]: [&JsValue; 2]) -> Option<()> {
    let method: Function = Reflect::get(target, &method.into()).ok()?.unchecked_into();
    let bound = method.bind2(target, first, second);
    let once = AddEventListenerOptions::new();
    once.set_once(true);
    window()
        .add_event_listener_with_callback_and_add_event_listener_options(event, bound.unchecked_ref(), &once)
        .ok()
}

impl Screen {
    /// Gives the body and its heading.
    fn build(&mut self) -> Result<(Element, Element), JsValue> {
        let body = document().create_element("body")?;
        let main = add(&body, "main", &[("class", "crash")])?;
        let alert = add(&main, "div", &[("role", "alert")])?;
        let heading = add(&alert, "h1", &[("tabindex", "-1")])?;
        self.worded = vec![(heading.clone(), "crash-title"), (add(&alert, "p", &[])?, "crash-text")];
        for (title, file) in KINDS {
            let section = add(&main, "section", &[("hidden", "")])?;
            let label = add(&section, "label", &[("for", title)])?;
            let download = add(&section, "a", &[("class", "button"), ("download", file)])?;
            let area = add(&section, "textarea", &[("id", title), ("readonly", "")])?.unchecked_into();
            self.worded.extend([(label, title), (download.clone(), "crash-download")]);
            self.offers.push(Offer { section, area, download, text: AttrValue::default() });
        }
        let footer = add(&main, "footer", &[])?;
        let restart = add(&footer, "a", &[("class", "button"), ("href", address::restart())])?;
        self.worded.extend([(restart, "crash-restart"), (add(&footer, "p", &[])?, "crash-restart-help")]);
        self.translate();
        Ok((body, heading))
    }

    fn translate(&mut self) {
        if self.language.replace(words::language()) != self.language {
            self.worded.iter().for_each(|(element, id)| element.set_text_content(Some(&t!(*id))));
        }
    }
}

impl Offer {
    fn set(&mut self, text: &AttrValue) -> Result<(), JsValue> {
        if self.text == *text {
            return Ok(());
        }
        self.text = text.clone();
        self.area.set_value(text);
        self.section.toggle_attribute_with_force("hidden", text.is_empty())?;
        Url::revoke_object_url(&self.download.get_attribute("href").unwrap_or_default())?;
        let file = Blob::new_with_str_sequence(&Array::of1(&text.as_str().into()))?;
        self.download.set_attribute("href", &Url::create_object_url_with_blob(&file)?)
    }
}

fn add(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Result<Element, JsValue> {
    let element = document().create_element(tag)?;
    attributes.iter().try_for_each(|(name, value)| element.set_attribute(name, value))?;
    parent.append_child(&element)?;
    Ok(element)
}
