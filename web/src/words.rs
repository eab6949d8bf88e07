//! The page's wording.

use std::cell::RefCell;

use tickscope_format::message::{Catalogue, LifeName, Message, Part, Quote};
use tickscope_format::wording::{Language, Phrases, Wording};
use tickscope_session::storage::Preferences;

use crate::browser::{document, storage, window};
use crate::bundled::WORDING;

/// A message as plain text: `t!("step-of", step = 3, total = 9)`.
macro_rules! t {
    ($($message:tt)*) => {
        $crate::words::text(&tickscope_format::message!($($message)*))
    };
}

pub static CATALOGUE: Catalogue = Catalogue { files: WORDING, builds_on: &[&tickscope_session::CATALOGUE] };

thread_local! {
    static WORDS: RefCell<Wording> = RefCell::new(load(preferred()));
    static GALLERY: Phrases = Phrases::parse(include_str!("../locales/ko/gallery.phrases"));
}

pub fn language() -> Language {
    WORDS.with_borrow(Wording::language)
}

/// Changes the words of whatever is rendered from now on.
pub fn set_language(new: Language) {
    if new != language() {
        WORDS.set(load(new));
    }
}

/// The person's own choice, or else the first of the browser's languages that the page has.
fn preferred() -> Language {
    let offered = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    let mut tags = storage::load::<Preferences>().language.into_iter().chain(offered);
    tags.find_map(|tag| Language::from_tag(&tag)).unwrap_or_default()
}

fn load(language: Language) -> Wording {
    document().document_element().map(|root| root.set_attribute("lang", language.tag()));
    tickscope_systems::systems::wording(language)
}

pub fn parts(message: &Message) -> Vec<Part> {
    WORDS.with_borrow(|words| words.parts(message))
}

/// As [`parts`], where a life will be shown as `name` gives it.
pub fn parts_naming(message: &Message, name: &dyn Fn(&LifeName) -> String) -> Vec<Part> {
    WORDS.with_borrow(|words| words.parts_naming(message, name))
}

/// Text from a recording, such as an item's label. Only a built-in system's is translated.
pub fn quoted(quote: Quote) -> String {
    WORDS.with_borrow(|words| words.translate(&quote)).unwrap_or(quote.text)
}

/// The life as this language names it. The lives in a message's parts are named so already.
pub fn life(life: &LifeName) -> LifeName {
    WORDS.with_borrow(|words| words.life(life))
}

/// A title or a symptom from the gallery. Any other text stays as it is.
pub fn of_gallery(english: &str) -> String {
    let korean = GALLERY.with(|phrases| phrases.text(english)).filter(|_| language() == Language::Korean);
    korean.unwrap_or_else(|| english.to_owned())
}

/// For attributes and options, where there can be no markup.
pub fn text(message: &Message) -> String {
    let plain = |part| match part {
        Part::Text(text) | Part::Code(text) => text,
        Part::Life(life) => life.plain(),
    };
    parts(message).into_iter().map(plain).collect()
}
