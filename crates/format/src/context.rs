//! Where in the program an event was made, and the parts of the program that a trace carries.

/// The fields that any event may have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Context<'a> {
    /// The source place.
    pub at: Option<&'a str>,
    /// The id of the innermost frame.
    pub stack: Option<u32>,
    pub thread: Option<&'a str>,
    /// The recorder concluded this, and did not see it happen.
    pub inferred: bool,
}

impl Context<'_> {
    /// Whether it has anything that version 1 lacks.
    #[inline]
    pub fn has_addition(&self) -> bool {
        self.stack.is_some() || self.thread.is_some() || self.inferred
    }
}

impl<'a> From<Option<&'a str>> for Context<'a> {
    fn from(at: Option<&'a str>) -> Self {
        Self { at, ..Self::default() }
    }
}

/// A line of a trace that is no step. It is written once, and later events refer to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Definition<'a> {
    /// A function, the place that it had reached, and the frame that called it.
    Frame { id: u32, function: &'a str, at: Option<&'a str>, caller: Option<u32> },
    /// The text of a file. One that is too long for a line comes in parts, each after the first with `append`.
    Source { path: &'a str, text: &'a str, append: bool },
}
