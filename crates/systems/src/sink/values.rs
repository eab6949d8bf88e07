//! Gives values an identity without putting a tag into the systems' types.
//!
//! A value gets its identity when it enters a call: as a new argument, as a result, from storage, or by
//! `Emitter::value`. An argument is the caller's own value when the caller has one in hand that reads the
//! same, the newest first, as a variable would be. Nothing else is ever compared, so two hits on one
//! entity are two values.

use std::collections::VecDeque;

use tickscope_format::event::Value;

use super::text::{Text, say};

/// A value as the recording shows it.
#[derive(Clone, PartialEq)]
pub(crate) struct Shown {
    /// Its type. Only values that have one can be followed.
    kind: Option<&'static str>,
    text: Text,
}

impl Shown {
    pub fn followed(kind: &'static str, text: impl Into<Text>) -> Self {
        Self { kind: Some(kind), text: text.into() }
    }

    pub fn plain(text: impl Into<Text>) -> Self {
        Self { kind: None, text: text.into() }
    }
}

/// What can be an argument, a result or a stored value.
pub(crate) trait Traced {
    fn show(&self) -> Shown;
}

macro_rules! plain {
    ($($kind:ty),*) => {$(
        impl Traced for $kind {
            fn show(&self) -> Shown {
                Shown::plain(self)
            }
        }
    )*};
}

plain!(bool, i32, i64, u32, u64, usize, str, String);

impl Traced for () {
    fn show(&self) -> Shown {
        Shown::plain("Ok")
    }
}

impl<T: Traced + ?Sized> Traced for &T {
    fn show(&self) -> Shown {
        T::show(self)
    }
}

impl<T: Traced> Traced for Option<T> {
    fn show(&self) -> Shown {
        self.as_ref().map_or_else(|| Shown::plain("None"), T::show)
    }
}

impl<T: Traced, E: Traced> Traced for Result<T, E> {
    fn show(&self) -> Shown {
        match self {
            Ok(value) => value.show(),
            Err(error) => Shown::plain(say!("recorded-error", "Err({error})", error = error.show().text)),
        }
    }
}

/// A call's arguments.
#[derive(Default)]
pub(crate) struct Args(pub(super) Vec<(&'static str, Shown)>);

impl Args {
    pub fn with(mut self, name: &'static str, value: impl Traced) -> Self {
        self.0.push((name, value.show()));
        self
    }
}

/// A value with its identity.
#[derive(Clone)]
pub(super) struct Known {
    shown: Shown,
    pub identity: Option<u64>,
    /// Given only where the identity is new.
    from: Vec<u64>,
}

impl Known {
    pub fn text(&self) -> &Text {
        &self.shown.text
    }

    pub fn recorded<'a>(&'a self, name: Option<&'a str>) -> Value<'a> {
        let Self { shown, identity, from } = self;
        Value { name, identity: *identity, kind: shown.kind, text: shown.text.english(), from: from.clone() }
    }
}

/// A loop may handle thousands of values in one call; it only ever passes on the last few.
const IN_HAND: usize = 16;

#[derive(Default)]
struct Scope {
    in_hand: VecDeque<Known>,
    args: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Scopes {
    stack: Vec<Scope>,
    issued: u64,
}

impl Scopes {
    pub fn enter(&mut self, args: &[Known]) {
        let identities = args.iter().filter_map(|arg| arg.identity).collect();
        self.stack.push(Scope { in_hand: VecDeque::new(), args: identities });
        args.iter().for_each(|arg| self.keep(arg));
    }

    /// Ends a call. A result that the call did not have in hand was made from its arguments.
    pub fn leave(&mut self, result: Option<Shown>) -> Option<Known> {
        let args = self.stack.last().map(|scope| scope.args.clone()).unwrap_or_default();
        let result = result.map(|shown| self.in_hand(&shown).unwrap_or_else(|| self.make(shown, args)));
        self.stack.pop();
        result.inspect(|result| self.keep(result))
    }

    /// The value in hand that reads as `shown`, or else a new one with no history.
    pub fn identify(&mut self, shown: Shown) -> Known {
        self.in_hand(&shown).unwrap_or_else(|| self.make(shown, Vec::new()))
    }

    pub fn in_hand(&self, shown: &Shown) -> Option<Known> {
        self.stack.last()?.in_hand.iter().rfind(|known| known.shown == *shown).cloned()
    }

    pub fn make(&mut self, shown: Shown, from: Vec<u64>) -> Known {
        if shown.kind.is_none() {
            return Known { shown, identity: None, from: Vec::new() };
        }
        self.issued += 1;
        Known { shown, identity: Some(self.issued), from }
    }

    pub fn keep(&mut self, known: &Known) {
        if let Some(scope) = self.stack.last_mut().filter(|_| known.identity.is_some()) {
            if scope.in_hand.len() == IN_HAND {
                scope.in_hand.pop_front();
            }
            scope.in_hand.push_back(Known { from: Vec::new(), ..known.clone() });
        }
    }
}
