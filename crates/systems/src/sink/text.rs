//! Text that a system records: a message id with its arguments, and the English that they make.
//!
//! The English is part of the released trace, log and JSON, and a run makes millions of such lines. So it stands
//! beside the id in the code, where the compiler checks it. Other languages are in `recorded.LANGUAGE.ftl`.

use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use tickscope_engine::glossary::{Fact, Glossary};
use tickscope_format::message::Catalogue;

/// Builds a [`Text`] of an id, the English and the arguments. A bare argument is the variable of that name.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:literal, $english:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        let args = [$($crate::sink::Text::from(&say!(@value $name $($value)?))),+];
        let [$($name),+] = args.each_ref().map($crate::sink::Text::english);
        let english = format!($english, $($name = $name),+);
        $crate::sink::Text::said(english.into(), $id, &[$(stringify!($name)),+], args.into())
    }};
}
pub(crate) use say;

/// A message with no arguments.
#[derive(Clone, Copy)]
pub(crate) struct Fixed {
    id: &'static str,
    pub english: &'static str,
}

pub(crate) const fn fixed(id: &'static str, english: &'static str) -> Fixed {
    Fixed { id, english }
}

/// A message, or else what is the same in every language: a number, an id, code, or a person's own words.
#[derive(Clone, Default)]
pub(crate) struct Text {
    english: Cow<'static, str>,
    message: Option<Rc<Said>>,
    fact: Option<Fact>,
}

struct Said {
    id: &'static str,
    names: &'static [&'static str],
    args: Vec<Text>,
}

impl Text {
    /// For [`say`].
    pub fn said(
        english: Cow<'static, str>,
        id: &'static str,
        names: &'static [&'static str],
        args: Vec<Self>,
    ) -> Self {
        Self { english, message: Some(Rc::new(Said { id, names, args })), fact: None }
    }

    /// Adds what a picture will read.
    pub fn with_fact(self, fact: impl Any + Send + Sync) -> Self {
        Self { fact: Some(Arc::new(fact)), ..self }
    }

    pub fn english(&self) -> &str {
        &self.english
    }

    pub fn is_message(&self) -> bool {
        self.message.is_some()
    }

    pub(super) fn enter_in(&self, glossary: &mut Glossary) {
        self.define_in(glossary);
        if self.is_message() {
            glossary.mark_recorded(&self.english);
        }
    }

    fn define_in(&self, glossary: &mut Glossary) {
        if let Some(fact) = &self.fact {
            glossary.define_fact(&self.english, fact);
        }
        if let Some(Said { id, names, args }) = self.message.as_deref() {
            args.iter().for_each(|arg| arg.define_in(glossary));
            glossary.define(
                &self.english,
                id,
                names,
                args.iter().map(|arg| (arg.english(), arg.is_message())),
            );
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.english == other.english
    }
}

impl<T: Display> From<T> for Text {
    fn from(plain: T) -> Self {
        Self { english: plain.to_string().into(), ..Self::default() }
    }
}

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

impl From<Fixed> for Text {
    fn from(Fixed { id, english }: Fixed) -> Self {
        Self::said(english.into(), id, &[], Vec::new())
    }
}

impl From<&Fixed> for Text {
    fn from(fixed: &Fixed) -> Self {
        (*fixed).into()
    }
}

/// The glossary of a run under way. It is empty where nobody will translate the run or draw it.
#[derive(Clone, Default)]
pub(crate) struct SharedGlossary(Option<Rc<RefCell<Glossary>>>);

impl SharedGlossary {
    pub fn kept(catalogue: &'static Catalogue) -> Self {
        Self(Some(Rc::new(RefCell::new(Glossary::new(catalogue)))))
    }

    /// Gives the English to record.
    pub fn enter<'a>(&self, text: &'a Text) -> &'a str {
        self.change(|glossary| text.enter_in(glossary));
        text.english()
    }

    pub fn take(&self) -> Glossary {
        self.0.as_ref().map(|glossary| glossary.take()).unwrap_or_default()
    }

    pub(super) fn change(&self, change: impl FnOnce(&mut Glossary)) {
        if let Some(glossary) = &self.0 {
            change(&mut glossary.borrow_mut());
        }
    }
}
