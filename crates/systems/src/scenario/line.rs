//! One line of a scenario, for pointing at a token of it.

use tickscope_format::Error;
use tickscope_format::message::Message;

use super::lexer::Token;

pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

impl Line<'_> {
    /// An error at token `index`, or just past the last token.
    pub fn error(&self, index: usize, message: Message) -> Error {
        let end = self.tokens.last().map_or(0, |token| token.bytes.end);
        let bytes = self.tokens.get(index).map_or(end..end, |token| token.bytes.clone());
        let count = |text: &str| text.chars().count() as u32;
        Error::at(self.number, count(&self.text[..bytes.start]) + 1, count(&self.text[bytes]).max(1), message)
    }

    pub fn code(&self) -> &str {
        &self.text[self.tokens[0].bytes.start..self.tokens[self.tokens.len() - 1].bytes.end]
    }
}
