//! What stands behind the text that a built-in system recorded.
//!
//! Events hold English, as a trace file does. The call that wrote a text also enters its message and its typed
//! fact here, so a translation or a picture never reads the English. A game's trace has an empty glossary.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use tickscope_format::message::{Arg, Catalogue, Message, Quote};

/// A value of a system's own type.
pub type Fact = Arc<dyn Any + Send + Sync>;

/// A run can have millions of texts. So each is known by its hash, and no map is of a kind that doubles.
#[derive(Default)]
pub struct Glossary {
    catalogue: Option<&'static Catalogue>,
    messages: BTreeMap<u64, Packed>,
    /// A person's own texts.
    verbatim: BTreeSet<u64>,
    facts: BTreeMap<u64, Fact>,
}

/// A fact is plain data, which `dyn Any` hides.
impl std::panic::RefUnwindSafe for Glossary {}

struct Packed {
    id: &'static str,
    names: &'static [&'static str],
    args: Box<[u8]>,
    /// An event has it as a whole text. A word that is only ever part of one may read like a value, such as `active`.
    stands_alone: bool,
}

/// An argument's English, and whether the glossary has a message for it in turn.
pub type Argument<'a> = (&'a str, bool);

impl Glossary {
    /// For messages that `catalogue` has.
    pub fn new(catalogue: &'static Catalogue) -> Self {
        Self { catalogue: Some(catalogue), ..Self::default() }
    }

    /// `english` says the message `id`, with one of `args` for each of `names`.
    pub fn define<'a>(
        &mut self,
        english: &str,
        id: &'static str,
        names: &'static [&'static str],
        args: impl Iterator<Item = Argument<'a>>,
    ) {
        self.messages.entry(hash(english)).or_insert_with(|| {
            let args = postcard::to_allocvec(&Vec::from_iter(args)).expect("text and flags can be packed");
            Packed { id, names, args: args.into(), stands_alone: false }
        });
    }

    /// An event has all of `english`, which is defined, as one of its texts.
    pub fn mark_recorded(&mut self, english: &str) {
        self.messages.entry(hash(english)).and_modify(|packed| packed.stands_alone = true);
    }

    /// A person wrote `text`, so it stays as it is even if a message reads the same.
    pub fn keep_verbatim(&mut self, text: &str) {
        self.verbatim.insert(hash(text));
    }

    pub fn define_fact(&mut self, english: &str, fact: &Fact) {
        self.facts.entry(hash(english)).or_insert_with(|| fact.clone());
    }

    pub fn message(&self, english: &str) -> Option<Box<Message>> {
        let catalogue = self.catalogue?;
        let hash = hash(english);
        let packed = self.messages.get(&hash).filter(|packed| packed.stands_alone)?;
        (!self.verbatim.contains(&hash)).then(|| self.unpack(packed, catalogue))
    }

    fn unpack(&self, Packed { id, names, args, .. }: &Packed, catalogue: &'static Catalogue) -> Box<Message> {
        let args: Vec<Argument<'_>> = postcard::from_bytes(args).expect("the glossary packed these bytes");
        let args = args.into_iter().map(|(text, is_message)| {
            let packed = self.messages.get(&hash(text)).filter(|_| is_message);
            let message = packed.map(|packed| self.unpack(packed, catalogue));
            Arg::Quote(Quote { text: text.to_owned(), message, is_code: false })
        });
        Box::new(Message { catalogue, id: (*id).into(), args: names.iter().copied().zip(args).collect() })
    }

    pub fn quote(&self, english: &str) -> Quote {
        Quote { text: english.to_owned(), message: self.message(english), is_code: false }
    }

    /// The value that `english` was written from.
    pub fn fact<T: Any>(&self, english: &str) -> Option<&T> {
        self.facts.get(&hash(english))?.downcast_ref()
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}
