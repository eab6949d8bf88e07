//! A file as coloured lines, with a built-in system's recording text told apart from its logic.

use std::ops::Range;

use super::lexer::{Class, Token, lex};

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub lines: Vec<SourceLine>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLine {
    /// From 1.
    pub number: u32,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub class: Class,
    /// It is there to record, not to compute.
    pub recording: bool,
    pub text: String,
}

impl Listing {
    pub fn new(file: &str, text: &str) -> Self {
        Self::with_recording(file, text, &[])
    }

    /// `recording` has the bytes of `text` that are recording text.
    pub fn with_recording(file: &str, text: &str, recording: &[Range<usize>]) -> Self {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let mut lines = Vec::new();
        let mut line = SourceLine { number: 1, spans: Vec::new() };
        for Token { class, bytes } in lex(file, text) {
            let recording = recording.iter().any(|range| range.contains(&bytes.start));
            for (index, piece) in text[bytes].split('\n').enumerate() {
                if index > 0 {
                    let next = SourceLine { number: line.number + 1, spans: Vec::new() };
                    lines.push(std::mem::replace(&mut line, next));
                }
                line.add(class, recording, piece);
            }
        }
        lines.push(line);
        Self { lines }
    }

    /// The same code with its recording text left out, and the gaps that this leaves closed.
    pub fn without_recording(mut self) -> Self {
        self.lines.retain_mut(|line| {
            let spans = line.spans.len();
            line.spans.retain(|span| !span.recording);
            line.spans.len() == spans || !line.is_blank()
        });
        self.lines.dedup_by(|line, above| line.is_blank() && above.is_blank());
        self
    }

    /// The row of the line with this number, if it is shown.
    pub fn row_of(&self, line: u32) -> Option<usize> {
        self.lines.binary_search_by_key(&line, |shown| shown.number).ok()
    }

    pub fn line(&self, number: u32) -> Option<&SourceLine> {
        self.row_of(number).map(|row| &self.lines[row])
    }
}

impl SourceLine {
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.spans.iter().all(|span| span.text.trim().is_empty())
    }

    /// It has more than comments and recording text.
    pub fn has_code(&self) -> bool {
        let mut logic = self.spans.iter().filter(|span| span.class != Class::Comment && !span.recording);
        logic.any(|span| !span.text.trim().is_empty())
    }

    fn add(&mut self, class: Class, recording: bool, text: &str) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(span) if span.class == class && span.recording == recording => span.text.push_str(text),
            _ => self.spans.push(Span { class, recording, text: text.to_owned() }),
        }
    }
}
