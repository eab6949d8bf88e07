//! Turns a [`Message`] into words, from Fluent catalogues.

mod particles;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::Error;
use crate::message::{Arg, Catalogue, LifeName, Message, Part, Quote};

/// Stands in for argument 0 while Fluent formats; the next characters stand for the next arguments.
/// A user's text thus never passes through the formatter and cannot be taken for markup.
const FIRST_MARK: u32 = 0xE000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    English,
    Korean,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// Takes a tag with a region too, such as `ko-KR`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }
}

type Bundle = FluentBundle<FluentResource>;

/// Puts messages into one language.
pub struct Wording {
    language: Language,
    /// By name, the files that are not built in.
    files: BTreeMap<String, String>,
    /// The catalogues that have been needed so far.
    bundles: RefCell<Vec<(&'static Catalogue, Rc<Bundle>)>>,
}

thread_local! {
    static ENGLISH: Wording = Wording::new(Language::English);
}

impl Wording {
    pub fn new(language: Language) -> Self {
        Self::with_files(language, BTreeMap::new())
    }

    /// For a language whose files are not built in; see [`crate::translation`].
    pub fn with_files(language: Language, files: BTreeMap<String, String>) -> Self {
        Self { language, files, bundles: RefCell::default() }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn has(&self, catalogue: &'static Catalogue, id: &str) -> bool {
        self.bundle_with(catalogue, id).is_some()
    }

    fn bundle_with(&self, catalogue: &'static Catalogue, id: &str) -> Option<Rc<Bundle>> {
        let own = Some(self.bundle(catalogue)).filter(|bundle| bundle.has_message(id));
        own.or_else(|| catalogue.builds_on.iter().find_map(|lower| self.bundle_with(lower, id)))
    }

    fn bundle(&self, catalogue: &'static Catalogue) -> Rc<Bundle> {
        let mut bundles = self.bundles.borrow_mut();
        if let Some((_, bundle)) = bundles.iter().find(|(known, _)| *known == catalogue) {
            return bundle.clone();
        }
        let mut bundle = Bundle::new(vec![self.language.tag().parse().expect("a valid language tag")]);
        bundle.set_use_isolating(false);
        for file in catalogue.files {
            let own = file[self.language as usize];
            let source = self.files.get(own).map_or(own, String::as_str).to_owned();
            let resource = FluentResource::try_new(source).expect("catalogues are well formed");
            bundle.add_resource(resource).expect("each message id is defined once");
        }
        let bundle = Rc::new(bundle);
        bundles.push((catalogue, bundle.clone()));
        bundle
    }

    /// Recorded text in this language, or `None` if it stays as it is.
    pub fn translate(&self, quote: &Quote) -> Option<String> {
        self.maybe_text(quote.message.as_deref()?)
    }

    /// The life with its label in this language, if a built-in system made the label up.
    pub fn life(&self, life: &LifeName) -> LifeName {
        let label = life.message.as_deref().and_then(|message| self.maybe_text(message));
        LifeName { label: label.unwrap_or_else(|| life.label.clone()), ..life.clone() }
    }

    /// For a message whose English is elsewhere: in a recording, or in a file of the gallery.
    pub fn maybe_text(&self, message: &Message) -> Option<String> {
        self.has(message.catalogue, &message.id).then(|| self.text(message))
    }

    /// The sentence in pieces. Text between backticks in a catalogue becomes [`Part::Code`].
    pub fn parts(&self, message: &Message) -> Vec<Part> {
        self.parts_naming(message, &LifeName::plain)
    }

    /// As [`Self::parts`], where a life will be shown as `name` gives it: a particle follows what is shown.
    pub fn parts_naming(&self, message: &Message, name: &dyn Fn(&LifeName) -> String) -> Vec<Part> {
        let mut sentence = Sentence { wording: self, name, parts: Vec::new(), spoken: String::new() };
        sentence.add(message);
        sentence.parts
    }

    /// The sentence as plain text, with code in backticks.
    pub fn text(&self, message: &Message) -> String {
        let plain = |part| match part {
            Part::Text(text) => text,
            Part::Code(text) => format!("`{text}`"),
            Part::Life(life) => life.plain(),
        };
        self.parts(message).into_iter().map(plain).collect()
    }

    fn format(&self, message: &Message) -> String {
        let bundle = self.bundle_with(message.catalogue, &message.id);
        let found =
            bundle.as_ref().and_then(|bundle| Some((bundle, bundle.get_message(&message.id)?.value()?)));
        let Some((bundle, pattern)) = found else {
            debug_assert!(false, "no wording for {}", message.id);
            return message.id.to_string();
        };
        let mut args = FluentArgs::new();
        for ((name, arg), mark) in message.args.iter().zip(FIRST_MARK..) {
            match arg {
                Arg::Count(count) => args.set(*name, *count),
                _ => args.set(*name, char::from_u32(mark).map(String::from)),
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", message.id);
        text
    }
}

/// A sentence that is being put together.
struct Sentence<'a> {
    wording: &'a Wording,
    name: &'a dyn Fn(&LifeName) -> String,
    parts: Vec<Part>,
    /// The parts so far as text, in a language whose particles depend on it.
    spoken: String,
}

impl Sentence<'_> {
    fn add(&mut self, message: &Message) {
        for (index, piece) in self.wording.format(message).split('`').enumerate() {
            let wrap = if index % 2 == 0 { Part::Text } else { Part::Code };
            let mut run = String::new();
            for character in piece.chars() {
                let mark = (character as u32).wrapping_sub(FIRST_MARK) as usize;
                match message.args.get(mark) {
                    Some((_, arg)) => {
                        self.push(wrap(self.with_particles(std::mem::take(&mut run))));
                        self.add_argument(arg);
                    }
                    None => run.push(character),
                }
            }
            self.push(wrap(self.with_particles(run)));
        }
    }

    fn add_argument(&mut self, arg: &Arg) {
        match arg {
            Arg::Part(Part::Life(life)) => self.push(Part::Life(self.wording.life(life))),
            Arg::Part(part) => self.push(part.clone()),
            Arg::Nested(nested) => self.add(nested),
            Arg::Quote(quote) => {
                let text = self.wording.translate(quote).unwrap_or_else(|| quote.text.clone());
                self.push(if quote.is_code { Part::Code(text) } else { Part::Text(text) });
            }
            Arg::Count(_) => unreachable!("counts are formatted in place"),
        }
    }

    fn has_particles(&self) -> bool {
        self.wording.language == Language::Korean
    }

    fn with_particles(&self, run: String) -> String {
        if self.has_particles() { particles::resolve(&self.spoken, &run) } else { run }
    }

    fn push(&mut self, part: Part) {
        match &part {
            Part::Text(text) | Part::Code(text) if text.is_empty() => return,
            _ if !self.has_particles() => {}
            Part::Text(text) | Part::Code(text) => self.spoken.push_str(text),
            Part::Life(life) => self.spoken.push_str(&(self.name)(life)),
        }
        self.parts.push(part);
    }
}

/// English, for the terminal and for JSON.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ENGLISH.with(|wording| wording.text(self)))
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            0 => write!(f, "{}", self.message()),
            line => write!(f, "line {line}, column {}: {}", self.column(), self.message()),
        }
    }
}

impl std::error::Error for Error {}
