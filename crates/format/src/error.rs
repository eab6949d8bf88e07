//! The one error type for unusable input.

use crate::message::Message;

/// Why some input cannot be used, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    line: u32,
    column: u32,
    width: u32,
    message: Message,
}

impl Error {
    /// An error about `width` characters that start at `column`.
    #[doc(hidden)]
    pub fn at(line: u32, column: u32, width: u32, message: Message) -> Self {
        Self { line, column, width, message }
    }

    #[doc(hidden)]
    pub fn on_line(line: u32, message: Message) -> Self {
        Self::at(line, 1, 0, message)
    }

    /// An error with no place in the text, such as a bad switch given from outside.
    #[doc(hidden)]
    pub fn unplaced(message: Message) -> Self {
        Self::at(0, 0, 0, message)
    }

    /// The line, from 1; 0 when the cause is not in the text.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, from 1; 0 when the cause is not in the text.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// How many characters are at fault; 0 stands for the whole line.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether the input was cut short by one of Tickscope's limits, and may have nothing wrong with it.
    pub fn is_limit(&self) -> bool {
        self.message.id.starts_with("limit-")
    }

    #[doc(hidden)]
    pub fn message(&self) -> &Message {
        &self.message
    }
}
