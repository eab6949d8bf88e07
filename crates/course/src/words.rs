//! The words of a directive line, each with its place for errors.

use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};
use tickscope_systems::systems::with_hint;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Word {
    pub text: String,
    pub quoted: bool,
    line: u32,
    column: u32,
    width: u32,
}

pub(crate) struct Words {
    rest: std::iter::Peekable<std::vec::IntoIter<Word>>,
    /// Just past the last word.
    end: Word,
}

impl Word {
    pub fn error(&self, message: Message) -> Error {
        Error::at(self.line, self.column, self.width, message)
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    pub fn number(&self) -> Result<u64, Error> {
        let digits = self.text.trim_start_matches('#');
        digits.parse().map_err(|_| self.error(message!("lesson-not-a-number", found = code(&self.text))))
    }

    /// What `table` has for this word.
    pub fn among<T: Copy>(&self, table: &[(&str, T)]) -> Result<T, Error> {
        let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| self.unknown(table.iter().map(|(name, _)| *name)))
    }

    pub fn unknown<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Error {
        let known: Vec<_> = known.into_iter().collect();
        let said = message!("lesson-unknown-word", found = code(&self.text), words = known.join(", "));
        self.error(with_hint(said, &self.text, known))
    }

    /// This word, widened to the end of a later one.
    pub fn through(&self, last: &Self) -> Self {
        Self { width: last.column + last.width - self.column, ..self.clone() }
    }
}

impl Words {
    /// Splits at spaces. Double quotes keep words together, and `\"` is a quote within them.
    pub fn split(text: &str, line: u32) -> Result<Self, Error> {
        let mut words = Vec::new();
        let mut characters = text.chars().zip(1..).peekable();
        while let Some((first, column)) = characters.find(|(character, _)| !character.is_whitespace()) {
            let mut word = Word { text: String::new(), quoted: first == '"', line, column, width: 1 };
            let mut open = word.quoted;
            word.text.extend((!open).then_some(first));
            while let Some((character, at)) = characters.next_if(|(next, _)| open || !next.is_whitespace()) {
                word.width = at - column + 1;
                match character {
                    '"' if open => open = false,
                    '\\' if open && characters.next_if(|(next, _)| *next == '"').is_some() => {
                        word.text.push('"')
                    }
                    _ => word.text.push(character),
                }
            }
            if open {
                return Err(word.error(message!("lesson-open-quote")));
            }
            words.push(word);
        }
        let column = words.last().map_or(1, |last| last.column + last.width);
        let end = Word { line, column, width: 1, ..Word::default() };
        Ok(Self { rest: words.into_iter().peekable(), end })
    }

    pub fn maybe(&mut self, wanted: impl FnOnce(&Word) -> bool) -> Option<Word> {
        self.rest.next_if(wanted)
    }

    pub fn keyword(&mut self, keyword: &str) -> Option<Word> {
        self.maybe(|word| !word.quoted && word.text.eq_ignore_ascii_case(keyword))
    }

    /// The next word, which the manual calls `what`.
    pub fn need(&mut self, what: &str) -> Result<Word, Error> {
        self.rest.next().ok_or_else(|| self.end.error(message!("lesson-missing-word", what = code(what))))
    }

    pub fn all(&mut self) -> Vec<Word> {
        self.rest.by_ref().collect()
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let extra = |word: Word| word.error(message!("lesson-extra-word", found = code(&word.text)));
        self.rest.next().map(extra).map_or(Ok(()), Err)
    }
}
