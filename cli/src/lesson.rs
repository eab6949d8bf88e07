//! `tickscope lesson`: plays a lesson to its end, and prints the answers that its runs give.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tickscope_course::{Answer, Code, Form, Lesson, Page, Runs, Stage, Task};
use tickscope_format::Error;
use tickscope_format::wording::Language;

use crate::failure::{Failure, Outcome};
use crate::print::{self, BAD, FAINT, GOOD, STRONG, counted, safe};
use crate::{input, jobs, save};

#[derive(clap::Args)]
pub struct Options {
    /// The lesson file, or - for standard input
    file: PathBuf,
    /// The seed of a generated case
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the lesson's programs, edits and tests first, and write their recordings at the end of its file
    #[arg(long)]
    pub record: bool,
    /// With --json, the language whose answers are given: python or csharp [default: the first that it has]
    #[arg(long, value_name = "LANGUAGE", value_parser = |tag: &str| Code::from_tag(tag).ok_or("it is python or csharp"))]
    code: Option<Code>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    if options.record {
        record(&options.file)?;
    }
    let (versions, text) = read(&options.file)?;
    let mut passed = true;
    let is_wanted =
        |lesson: &&Lesson| options.code.is_none() || versions.len() == 1 || lesson.code == options.code;
    let wanted: Vec<_> = versions.iter().filter(is_wanted).collect();
    for lesson in &wanted[..if options.json { 1 } else { wanted.len() }] {
        let played = lesson.check(options.seed);
        passed &= played.is_ok();
        match played {
            _ if options.json => print::json(out, &lesson_json(lesson, &played))?,
            Ok(stages) => print_pages(out, lesson, &stages)?,
            Err(error) => {
                print::remark(Failure::in_file(&input::name_of(&options.file), Some(&text), error).render());
                writeln!(
                    out,
                    "{BAD}FAIL{BAD:#}: the lesson cannot be played as written{}",
                    language_of(lesson)
                )?;
            }
        }
    }
    Ok(passed)
}

/// The lesson in each language of its programs, and its text.
fn read(file: &Path) -> Result<(Vec<Lesson>, String), Failure> {
    input::read_text(file, |text| {
        let first = Lesson::parse(text)?;
        let others = first.codes.clone().into_iter().skip(1).map(|code| Lesson::parse_in(text, code));
        Ok(([Ok(first)].into_iter().chain(others).collect::<Result<_, _>>()?, text.to_owned()))
    })
}

fn record(file: &Path) -> Result<(), Failure> {
    if file == "-" {
        return Err(Failure::new("--record writes into the lesson's file, so it cannot read standard input"));
    }
    let (versions, _) = read(file)?;
    let jobs: Vec<_> = versions.iter().flat_map(Lesson::jobs).collect();
    if jobs.is_empty() {
        print::remark("note: The lesson has no program to record.");
        return Ok(());
    }
    let runs = jobs::run_all(&jobs)?;
    // Running takes a while, and the author may have saved meanwhile.
    let (_, text) = read(file)?;
    save::to_file(file, |out| out.write_all(runs.after(Runs::split(&text).0).as_bytes()))
}

fn language_of(lesson: &Lesson) -> String {
    lesson.code.map(|code| format!(" in {}", code.title())).unwrap_or_default()
}

fn lesson_json(lesson: &Lesson, played: &Result<Vec<Stage>, Error>) -> Value {
    let error = played.as_ref().err();
    let error = error
        .map(|error| json!({"line": error.line(), "column": error.column(), "message": error.message()}));
    let stages = played.as_deref().unwrap_or_default();
    let pages: Vec<_> = lesson.pages.iter().zip(stages).map(page_json).collect();
    json!({"title": lesson.title.get(Language::English).1, "pages": pages, "error": error})
}

fn print_pages(out: &mut impl Write, lesson: &Lesson, stages: &[Stage]) -> std::io::Result<()> {
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}{}\n",
        safe(lesson.title.get(Language::English).1),
        language_of(lesson)
    )?;
    for (index, (page, stage)) in lesson.pages.iter().zip(stages).enumerate() {
        writeln!(out, "{:>3}. {}", index + 1, safe(page.title.get(Language::English).1))?;
        if let Some((question, task)) = page.question.as_ref().zip(stage.task.as_ref()) {
            let answer = task.name_of(&task.key).replace('\n', "; ");
            writeln!(out, "     {FAINT}{}:{FAINT:#} {}", question.kind(), safe(answer))?;
            print_edits(out, task)?;
        }
    }
    writeln!(out)?;
    for language in Language::ALL.into_iter().filter(|&language| lesson.title.has(language)) {
        let lacks = |page: &Page| page.texts().any(|text| !text.has(language));
        for index in (0..stages.len()).filter(|&index| lacks(&lesson.pages[index])) {
            writeln!(out, "note: some text of page {} has no @{}", index + 1, language.tag())?;
        }
        if lesson.program_texts().any(|text| !text.has(language)) {
            writeln!(out, "note: the text of some edit or test has no @{}", language.tag())?;
        }
    }
    let questions = stages.iter().filter(|stage| stage.task.is_some()).count();
    writeln!(out, "{GOOD}PASS{GOOD:#}: {}, {}", counted(stages.len(), "page"), counted(questions, "question"))
}

/// What came of each edit, so that an author sees that a wrong one fails for the reason meant.
fn print_edits(out: &mut impl Write, task: &Task) -> std::io::Result<()> {
    let Form::Repair(repair) = &task.form else { return Ok(()) };
    for (edit, trial) in &repair.edits {
        let said = repair.judge(trial).map_or_else(
            |reason| {
                let claim = reason.written.unwrap_or_default();
                let found = reason.computed.map(|said| said.to_string()).unwrap_or_default();
                format!("{found} {}", claim.get(Language::English).1)
            },
            |()| "It passes.".to_owned(),
        );
        writeln!(
            out,
            "       {FAINT}{}:{FAINT:#} {}",
            safe(edit.name()),
            safe(said.replace('\n', " ").trim_end())
        )?;
    }
    Ok(())
}

fn page_json((page, stage): (&Page, &Stage)) -> Value {
    let question = page.question.as_ref().zip(stage.task.as_ref()).map(|(question, task)| {
        let (form, key) = key_json(task);
        let kind = question.kind();
        let hints = question.hints.len();
        json!({"kind": kind, "form": form, "key": key, "answer": task.name_of(&task.key), "hints": hints})
    });
    json!({"title": page.title.get(Language::English).1, "question": question})
}

fn key_json(task: &Task) -> (&'static str, Value) {
    match &task.key {
        Answer::Pick(index) if let Form::Repair(repair) = &task.form => {
            ("repair", json!({"edit": index, "program": *repair.edits[*index].0.source}))
        }
        Answer::Line(line) if matches!(task.form, Form::Breakpoint(_)) => ("breakpoint", json!(line)),
        Answer::Typed(text) | Answer::Program(text) => ("typed", json!(text)),
        Answer::Pick(index) => ("pick", json!(index)),
        Answer::Line(line) => ("line", json!(line)),
        Answer::Order(order) => ("order", json!(order)),
        Answer::Scenario(text) => (if task.form == Form::Edit { "edit" } else { "switch" }, json!(text)),
        Answer::Attached(attached) => ("sink", json!(attached)),
    }
}
