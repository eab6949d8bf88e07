//! The optional sink through which a system records what it does.
//!
//! A system calls [`Trace::note`], [`Trace::call`] and [`Trace::branch`]. Each takes a closure, which
//! runs only when a sink is attached: with none, nothing is formatted or allocated.

mod emitter;
mod record;
mod text;
mod values;

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::Location;
use std::rc::Rc;

pub(crate) use emitter::{Emitter, Entry, Fork, RecordedId};
pub use record::Record;
pub(crate) use text::{Fixed, SharedGlossary, Text, fixed, say};
pub(crate) use values::{Args, Shown, Traced};

/// Where a system's events go: to a callback, or nowhere. Clones share one sink.
#[derive(Clone, Default)]
pub struct Trace {
    sink: Option<Rc<RefCell<Emitter>>>,
}

impl Trace {
    /// Records nothing.
    pub fn off() -> Self {
        Self::default()
    }

    /// Passes every event to `sink`.
    pub fn to(sink: impl FnMut(&Record<'_>) + 'static) -> Self {
        Self { sink: Some(Rc::new(RefCell::new(Emitter::new(Box::new(sink))))) }
    }

    /// Also enters the message behind each text in `glossary`.
    pub(crate) fn with_glossary(self, glossary: &SharedGlossary) -> Self {
        if let Some(sink) = &self.sink {
            sink.borrow_mut().glossary = glossary.clone();
        }
        self
    }

    /// Records what the line above did. The test is on the sink, and nothing comes back.
    #[inline]
    #[track_caller]
    pub(crate) fn note(&self, write: impl FnOnce(&mut Emitter)) {
        if let Some(sink) = &self.sink {
            with_emitter(sink, Location::caller(), write);
        }
    }

    /// Records a call, which lasts until the result is passed to [`Call::returns`] or the guard is dropped.
    #[inline]
    #[track_caller]
    pub(crate) fn call(&self, function: &'static str, args: impl FnOnce(Args) -> Args) -> Call {
        self.note(move |emitter| emitter.enter(function, args(Args::default())));
        Call { sink: self.sink.clone() }
    }

    /// Records which way a test went, and hands its result back.
    #[inline]
    #[track_caller]
    pub(crate) fn branch<T: Copy>(&self, result: T, describe: impl FnOnce(T) -> Fork) -> T {
        self.note(move |emitter| emitter.branch(&describe(result)));
        result
    }

    /// Records that a switch takes effect on the line below, so that stepping stops there.
    #[inline]
    #[track_caller]
    pub(crate) fn switch(&self, name: &'static str, value: impl Display) {
        self.note(move |emitter| emitter.switch(name, &value));
    }

    /// As [`Self::switch`], for a line that also runs when the switch makes no difference.
    #[inline]
    #[track_caller]
    pub(crate) fn switch_if(&self, takes_effect: bool, name: &'static str, value: impl Display) {
        if takes_effect {
            self.switch(name, value);
        }
    }

    /// As [`Self::switch`], around the value of a `match` arm, which it hands back.
    #[inline]
    #[track_caller]
    pub(crate) fn switched<T>(&self, result: T, name: &'static str, value: &'static str) -> T {
        self.switch(name, value);
        result
    }
}

/// A call that is under way.
pub(crate) struct Call {
    sink: Option<Rc<RefCell<Emitter>>>,
}

impl Call {
    /// Records the call's result, and hands it back.
    #[inline]
    #[track_caller]
    pub fn returns<T: Traced>(mut self, result: T) -> T {
        match self.sink.take() {
            Some(sink) => leave_with(sink, Location::caller(), result),
            None => result,
        }
    }
}

impl Drop for Call {
    #[inline]
    fn drop(&mut self) {
        if let Some(sink) = self.sink.take() {
            leave(sink);
        }
    }
}

// These are kept out of line and take what they need by value, as `move` closures do. Code with no sink then keeps
// its variables in registers, as code with no recording would.

#[cold]
#[inline(never)]
fn leave(sink: Rc<RefCell<Emitter>>) {
    // While a panic unwinds from inside the sink, the emitter is still borrowed.
    if let Ok(mut emitter) = sink.try_borrow_mut() {
        emitter.leave(None);
    }
}

#[cold]
#[inline(never)]
fn leave_with<T: Traced>(sink: Rc<RefCell<Emitter>>, place: &'static Location<'static>, result: T) -> T {
    with_emitter(&sink, place, |emitter| emitter.leave(Some(result.show())));
    result
}

#[cold]
#[inline(never)]
fn with_emitter(
    sink: &RefCell<Emitter>,
    place: &'static Location<'static>,
    write: impl FnOnce(&mut Emitter),
) {
    let mut emitter = sink.borrow_mut();
    if emitter.wanted.get() {
        emitter.move_to(place);
        write(&mut emitter);
    }
}
