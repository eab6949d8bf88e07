//! `tickscope marks`: marks a class's hand-ins afresh, and prints them by pupil and by question.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tickscope_course::marks::{Mark, Marks, Row, Table};
use tickscope_course::{Code, Library, Runs, looks_like_hand_in, looks_like_lesson, own_name};
use tickscope_format::text;
use unicode_width::UnicodeWidthStr;
use walkdir::WalkDir;

use crate::failure::{Failure, Outcome};
use crate::print::{self, FAINT, STRONG, WARNING, counted, safe};
use crate::{input, jobs, save};

const LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
const LEGEND: &str = "✓ right at first   ○ right later   ✗ wrong   – no answer   ? not run";

#[derive(clap::Args)]
pub struct Options {
    /// Hand-in files or folders of them, and the file of any lesson of your own
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Mark fixes in Python by running the pupils' code, with your rights. The page runs it in a sandbox
    #[arg(long)]
    run_python: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let files = read(&options.files)?;
    let (lessons, hand_ins): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(name, bytes)| is_lesson(name, bytes));
    let lessons: Vec<_> = lessons.iter().filter_map(|(_, bytes)| text::decode(bytes).ok()).collect();
    let library = Library::new(LESSONS.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())));
    let find = |name: &str, seed| {
        let own = lessons.iter().find(|text| own_name(text) == name);
        own.cloned().or_else(|| library.text(name, seed).map(str::to_owned))
    };
    let mut marks = Marks::of(&hand_ins, &find, &Runs::default());
    if options.run_python {
        marks = Marks::of(&hand_ins, &find, &jobs::run_all(&marks.jobs)?);
    }
    if options.json {
        print::json(out, &as_json(&marks))?;
    } else {
        print_marks(out, &marks)?;
    }
    if marks.tables.is_empty() {
        return Err(Failure::new("there is no hand-in that can be marked"));
    }
    options.csv.as_deref().map_or(Ok(()), |path| save_csv(path, &marks))?;
    Ok(marks.complaints.is_empty())
}

fn is_lesson(name: &str, bytes: &[u8]) -> bool {
    looks_like_lesson(name, &text::decode(bytes).unwrap_or_default())
}

/// A folder's other files, such as an earlier table, are no concern of this command's.
fn read(paths: &[PathBuf]) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let mut files = Vec::new();
    for given in paths {
        for entry in WalkDir::new(given).sort_by_file_name() {
            let entry =
                entry.map_err(|error| Failure::new(format_args!("cannot read a hand-in: {error}")))?;
            if entry.path().is_dir() {
                continue;
            }
            let name = input::name_of(entry.path());
            let bytes = input::read_start(entry.path())?;
            let is_meant = entry.depth() == 0 || name.ends_with(".json") || looks_like_hand_in(&name, &bytes);
            files.extend((is_meant || is_lesson(&name, &bytes)).then_some((name, bytes)));
        }
    }
    Ok(files)
}

fn save_csv(path: &Path, marks: &Marks) -> Result<(), Failure> {
    let name = input::name_of(path);
    let existing = path.is_file().then(|| input::read_start(path)).transpose()?;
    if existing.is_some_and(|bytes| looks_like_hand_in(&name, &bytes) || is_lesson(&name, &bytes)) {
        let failure = Failure::new(format_args!("--csv would overwrite {name}"));
        return Err(failure.with_help(Some("give the table a name of its own, such as marks.csv")));
    }
    save::to_file(path, |file| file.write_all(&marks.to_csv()))
}

fn as_json(marks: &Marks) -> Value {
    let table = |table: &Table| json!({"lesson": table.lesson, "title": table.english_title(), "questions": table.columns, "pupils": table.rows});
    let complaints = marks.complaints.iter().map(|(file, said)| json!({"file": file, "message": said}));
    json!({"lessons": marks.tables.iter().map(table).collect::<Vec<_>>(), "complaints": complaints.collect::<Vec<_>>()})
}

fn print_marks(out: &mut impl Write, marks: &Marks) -> io::Result<()> {
    for table in &marks.tables {
        writeln!(
            out,
            "{STRONG}{}{STRONG:#}: {}\n",
            safe(table.english_title()),
            counted(table.rows.len(), "hand-in")
        )?;
        print_grid(out, &grid(table))?;
        writeln!(out, "\n{FAINT}{LEGEND}{FAINT:#}\n")?;
    }
    for (file, said) in &marks.complaints {
        writeln!(out, "{WARNING}{}{WARNING:#}: {}", safe(file), safe(said))?;
    }
    if !marks.jobs.is_empty() {
        let count = counted(marks.jobs.len(), "Python program");
        writeln!(
            out,
            "note: {count} of the pupils' must be run to be marked. Drop the files on the page, or add --run-python."
        )?;
    }
    writeln!(out, "note: This is not proctoring. A pupil can get help, or edit the file.")
}

fn grid(table: &Table) -> Vec<Vec<String>> {
    let questions = 0..table.columns.len();
    let mut header = vec!["Name".to_owned()];
    header.extend(questions.clone().map(|index| format!("Q{}", index + 1)));
    header.extend(["First", "Solved", "Hints", "Restarts", "Language"].map(str::to_owned));
    let total = |title: &str, count: &dyn Fn(usize) -> usize| {
        [title.to_owned()]
            .into_iter()
            .chain(questions.clone().map(|index| count(index).to_string()))
            .collect()
    };
    let first = |index| table.count(index, Mark::First);
    let totals = [
        total("Right at first", &first),
        total("Solved", &|index| first(index) + table.count(index, Mark::Later)),
    ];
    [header].into_iter().chain(table.rows.iter().map(fields)).chain([Vec::new()]).chain(totals).collect()
}

fn fields(row: &Row) -> Vec<String> {
    let mut fields = vec![safe(text::excerpt(&row.name))];
    fields.extend(row.cells.iter().map(|cell| cell.mark.sign().to_string()));
    fields.extend([row.count(Mark::First), row.solved()].map(|count| format!("{count}/{}", row.cells.len())));
    fields.extend([
        row.hints().to_string(),
        row.restarts.to_string(),
        row.code.map_or("", Code::title).to_owned(),
    ]);
    fields
}

fn print_grid(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|text: &String| text.width()).max();
    let widths: Vec<usize> = (0..).map_while(widest).collect();
    for row in rows {
        let padded =
            row.iter().zip(&widths).map(|(text, width)| text.clone() + &" ".repeat(width + 2 - text.width()));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}
