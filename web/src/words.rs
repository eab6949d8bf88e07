//! The page's wording.

use std::cell::RefCell;

use tickscope_format::message::{Catalogue, LifeName, Message, Part, Quote};
use tickscope_format::numbers::with_grouping;
use tickscope_format::translation;
use tickscope_format::wording::{Language, Wording};
use tickscope_session::storage::Preferences;
use tickscope_systems::scenario::edit;

use crate::browser::{document, parts, storage, window};
use crate::bundled::{self, WORDING};

/// A message as plain text: `t!("step-of", step = 3, total = 9)`.
macro_rules! t {
    ($($message:tt)*) => {
        $crate::words::text(&tickscope_format::message!($($message)*))
    };
}

pub static CATALOGUE: Catalogue = Catalogue { files: WORDING, builds_on: &[&tickscope_session::CATALOGUE] };

/// Its English is in the files of the gallery.
static GALLERY: Catalogue =
    Catalogue { files: &[["", translation!("locales/gallery.ko.ftl")]], builds_on: &[] };

thread_local! {
    static WORDS: RefCell<Wording> = RefCell::new(Wording::new(Language::English));
    /// The other language, once it has been loaded.
    static SPARE: RefCell<Option<Wording>> = const { RefCell::new(None) };
    /// Each of the gallery's files with its title. The top bar looks among them at every step.
    static TITLES: Vec<(&'static str, Option<String>)> =
        bundled::gallery("").map(|(_, text)| (text, title_in(text))).collect();
}

pub fn language() -> Language {
    WORDS.with_borrow(Wording::language)
}

/// Changes the words of whatever is rendered from now on. False if that language has yet to be loaded.
pub fn set_language(new: Language) -> bool {
    if let Some(words) = SPARE.with_borrow_mut(|spare| spare.take_if(|words| words.language() == new)) {
        SPARE.set(Some(WORDS.replace(words)));
        document().document_element().map(|root| root.set_attribute("lang", new.tag()));
    }
    language() == new
}

/// Fetches the one language that is not built in.
pub async fn load_korean() -> Option<()> {
    let files = parts::load_files("korean").await?;
    if language() != Language::Korean {
        SPARE.set(Some(Wording::with_files(Language::Korean, files.into_iter().collect())));
    }
    Some(())
}

/// The person's own choice, or else the first of the browser's languages that the page has.
pub fn preferred() -> Language {
    let offered = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    let mut tags = storage::load::<Preferences>().language.into_iter().chain(offered);
    tags.find_map(|tag| Language::from_tag(&tag)).unwrap_or_default()
}

pub fn parts(message: &Message) -> Vec<Part> {
    WORDS.with_borrow(|words| words.parts(&with_grouping(message)))
}

/// As [`parts`], where a life will be shown as `name` gives it.
pub fn parts_naming(message: &Message, name: &dyn Fn(&LifeName) -> String) -> Vec<Part> {
    WORDS.with_borrow(|words| words.parts_naming(&with_grouping(message), name))
}

/// Text from a recording, such as an item's label. Only a built-in system's is translated.
pub fn quoted(quote: Quote) -> String {
    WORDS.with_borrow(|words| words.translate(&quote)).unwrap_or(quote.text)
}

/// The life as this language names it. The lives in a message's parts are named so already.
pub fn life(life: &LifeName) -> LifeName {
    WORDS.with_borrow(|words| words.life(life))
}

/// The title of the gallery's file `text`, which reads `english` there. Any other file keeps its own.
pub fn gallery_title(text: &str, english: &str) -> String {
    of_gallery(text, "title").unwrap_or_else(|| english.to_owned())
}

/// As [`gallery_title`], for the sentence that says what goes wrong.
pub fn gallery_symptom(text: &str, english: &str) -> String {
    of_gallery(text, "symptom").unwrap_or_else(|| english.to_owned())
}

/// The title of an open document. One that came from the gallery may have been edited since.
pub fn document_title(title: &str) -> String {
    if language() == Language::English {
        return title.to_owned();
    }
    let original = TITLES.with(|all| Some(all.iter().find(|(_, own)| own.as_deref() == Some(title))?.0));
    original.map_or_else(|| title.to_owned(), |text| gallery_title(text, title))
}

fn title_in(text: &str) -> Option<String> {
    let of_trace = || {
        let header = tickscope_engine::recording::read(text.lines().next()?.as_bytes()).ok()?;
        header.header().title.map(str::to_owned)
    };
    edit::title_of(text).or_else(of_trace)
}

fn of_gallery(text: &str, part: &str) -> Option<String> {
    let (path, _) = bundled::gallery("").find(|(_, own)| *own == text)?;
    let id = format!("{}-{part}", path.rsplit_once('.')?.0.replace('/', "-"));
    WORDS.with_borrow(|words| {
        words.maybe_text(&Message { catalogue: &GALLERY, id: id.into(), args: Vec::new() })
    })
}

/// For attributes and options, where there can be no markup.
pub fn text(message: &Message) -> String {
    let plain = |part| match part {
        Part::Text(text) | Part::Code(text) => text,
        Part::Life(life) => life.plain(),
    };
    parts(message).into_iter().map(plain).collect()
}
