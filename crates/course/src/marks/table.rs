//! The marks for one lesson, by pupil and by question, and the same as CSV.

use serde::Serialize;
use tickscope_format::wording::Language;

use super::Marks;
use crate::code::Code;
use crate::written::Written;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub lesson: String,
    /// The final case has none that all its pupils share.
    pub title: Option<Written>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    /// From 1.
    pub page: usize,
    pub kind: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub file: String,
    pub name: String,
    pub case: u64,
    pub code: Option<Code>,
    pub restarts: u64,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Cell {
    pub mark: Mark,
    pub first_answer: String,
    pub tries: u32,
    pub hints: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// The first answer was right.
    First,
    Later,
    Wrong,
    #[default]
    Blank,
    /// A program, which has not been run.
    Unmarked,
}

impl Mark {
    pub const ALL: [Self; 5] = [Self::First, Self::Later, Self::Wrong, Self::Blank, Self::Unmarked];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn sign(self) -> char {
        match self {
            Self::First => '✓',
            Self::Later => '○',
            Self::Wrong => '✗',
            Self::Blank => '–',
            Self::Unmarked => '?',
        }
    }
}

impl Row {
    pub fn count(&self, mark: Mark) -> usize {
        self.cells.iter().filter(|cell| cell.mark == mark).count()
    }

    pub fn solved(&self) -> usize {
        self.count(Mark::First) + self.count(Mark::Later)
    }

    pub fn hints(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.hints)).sum()
    }
}

impl Table {
    pub(super) fn sort(&mut self) {
        self.rows.sort_by_key(|row| (row.name.to_lowercase(), row.file.clone()));
    }

    /// How many pupils have this mark for the question at an index.
    pub fn count(&self, column: usize, mark: Mark) -> usize {
        self.rows.iter().filter(|row| row.cells.get(column).is_some_and(|cell| cell.mark == mark)).count()
    }

    pub fn english_title(&self) -> &str {
        self.title.as_ref().map_or("The final case", |title| title.get(Language::English).1)
    }
}

impl Marks {
    /// One row for each hand-in. It starts with a byte order mark, without which Excel misreads names.
    pub fn to_csv(&self) -> Vec<u8> {
        let most = self.tables.iter().map(|table| table.columns.len()).max().unwrap_or(0);
        let mut header = [
            "name",
            "lesson",
            "case",
            "language",
            "questions",
            "first",
            "solved",
            "unmarked",
            "restarts",
            "file",
        ]
        .map(str::to_owned)
        .to_vec();
        header.extend(
            (1..=most).flat_map(|number| ["", " tries", " hints"].map(|what| format!("Q{number}{what}"))),
        );
        let rows = self.tables.iter().flat_map(|table| table.rows.iter().map(move |row| record(table, row)));
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer("\u{FEFF}".as_bytes().to_vec());
        for mut fields in [header.clone()].into_iter().chain(rows) {
            fields.resize(header.len(), String::new());
            writer.write_record(fields).expect("a Vec takes any bytes");
        }
        writer.into_inner().expect("a Vec takes any bytes")
    }
}

fn record(table: &Table, row: &Row) -> Vec<String> {
    let language = row.code.map_or("", Code::title).to_owned();
    let mut fields = vec![as_text(&row.name), as_text(table.english_title()), row.case.to_string(), language];
    let counts = [row.cells.len(), row.count(Mark::First), row.solved(), row.count(Mark::Unmarked)];
    fields.extend(counts.map(|count| count.to_string()));
    fields.extend([row.restarts.to_string(), as_text(&row.file)]);
    fields.extend(
        row.cells.iter().flat_map(|cell| [cell.mark.name(), cell.tries.to_string(), cell.hints.to_string()]),
    );
    fields
}

/// A spreadsheet would take `=1+1` for a formula and `007` for a number. Where `;` parts cells, so it would `a;=1+1`.
fn as_text(text: &str) -> String {
    let guarded = |part: &str| match part.trim_start().chars().next() {
        Some(first) if !first.is_alphabetic() => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.replace(char::is_control, " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}
