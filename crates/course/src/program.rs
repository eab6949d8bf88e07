//! A lesson's program in one language, with its edits and its hidden tests.

use std::rc::Rc;

use tickscope_format::{Error, message};

use crate::words::Word;
use crate::written::Written;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub name: Word,
    pub source: Rc<str>,
    /// The line of the lesson that has the first of its own.
    pub first_line: u32,
    pub edits: Vec<Edit>,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    pub(crate) name: Word,
    pub hunks: Vec<Hunk>,
    /// The whole program, with the edit made.
    pub source: Rc<str>,
    /// Why it is not the fix.
    pub(crate) because: Written,
}

/// Lines that are changed together.
#[derive(Clone, Debug, PartialEq)]
pub struct Hunk {
    /// Where it begins in the program.
    pub line: u32,
    pub lines: Vec<(Change, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Kept,
    Removed,
    Added,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Test {
    pub place: Word,
    pub code: String,
    /// What it holds to be true, for the learner whose program fails it.
    pub claim: Written,
}

impl Edit {
    /// Takes in a diff whose hunks have a line `...` between them. `first` is the number of its first line in the file.
    pub(crate) fn read(&mut self, diff: &str, first: u32, program: &str) -> Result<(), Error> {
        let original: Vec<_> = program.lines().collect();
        let numbered: Vec<_> = diff.lines().zip(first..).collect();
        let mut edited = Vec::new();
        let mut copied = 0;
        for written in numbered.split(|(line, _)| line.trim() == "...").filter(|lines| !lines.is_empty()) {
            let hunk = Hunk::read(written, &original, copied)?;
            edited.extend(original[copied..hunk.line as usize - 1].iter().map(|line| format!("{line}\n")));
            copied = hunk.line as usize - 1 + hunk.without(Change::Added).count();
            edited.extend(hunk.without(Change::Removed).map(|line| format!("{line}\n")));
            self.hunks.push(hunk);
        }
        edited.extend(original[copied..].iter().map(|line| format!("{line}\n")));
        self.source = edited.concat().into();
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.name.text
    }

    /// As a diff, with no lines but those that change.
    pub fn summary(&self) -> String {
        let changed = self.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.0 != Change::Kept);
        changed
            .map(|(change, text)| format!("{} {}", change.sign(), text.trim()))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Hunk {
    /// It must fit in one place of `original`, from the index `from` on.
    fn read(written: &[(&str, u32)], original: &[&str], from: usize) -> Result<Self, Error> {
        let lines =
            written.iter().map(|&(line, number)| diff_line(line, number)).collect::<Result<_, _>>()?;
        let mut hunk = Self { line: 0, lines };
        let old: Vec<_> = hunk.without(Change::Added).map(str::trim).collect();
        let fits =
            |start: &usize| original[*start..].iter().take(old.len()).map(|line| line.trim()).eq(old.clone());
        let places: Vec<_> = (from..original.len()).filter(fits).collect();
        let [start] = places[..] else {
            return Err(Error::on_line(written[0].1, message!("lesson-edit-fits", count = places.len())));
        };
        hunk.line = start as u32 + 1;
        let kept = hunk.lines.iter_mut().filter(|line| line.0 != Change::Added);
        kept.zip(&original[start..]).for_each(|(line, own)| line.1 = (*own).to_owned());
        Ok(hunk)
    }

    fn without(&self, left_out: Change) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(move |line| line.0 != left_out).map(|line| line.1.as_str())
    }

    /// The lines, less the indentation that they share.
    pub fn outdented(&self) -> impl Iterator<Item = (Change, &str)> {
        let filled = self.lines.iter().map(|line| &line.1).filter(|text| !text.trim().is_empty());
        let depth = filled.map(|text| text.len() - text.trim_start_matches([' ', '\t']).len()).min();
        self.lines.iter().map(move |(change, text)| (*change, text.get(depth.unwrap_or(0)..).unwrap_or("")))
    }
}

fn diff_line(line: &str, number: u32) -> Result<(Change, String), Error> {
    let change = match line.chars().next() {
        Some('-') => Change::Removed,
        Some('+') => Change::Added,
        Some(' ') | None => Change::Kept,
        Some(_) => return Err(Error::on_line(number, message!("lesson-edit-line"))),
    };
    Ok((change, line.get(1..).unwrap_or_default().to_owned()))
}

impl Change {
    pub fn sign(self) -> char {
        match self {
            Self::Kept => ' ',
            Self::Removed => '-',
            Self::Added => '+',
        }
    }
}
