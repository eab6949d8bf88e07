//! `tickscope lesson`: plays a lesson to its end, and prints the answers that its runs give.

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use tickscope_course::{Answer, Form, Lesson, Page, Stage, Task};
use tickscope_format::wording::Language;

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::print::{self, BAD, FAINT, GOOD, STRONG, counted, safe};

#[derive(clap::Args)]
pub struct Options {
    /// The lesson file, or - for standard input
    file: PathBuf,
    /// The seed of a generated case
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let (lesson, text) = input::read_text(&options.file, |text| Ok((Lesson::parse(text)?, text.to_owned())))?;
    let name = input::name_of(&options.file);
    let played = lesson.check(options.seed);
    let title = lesson.title.get(Language::English).1;
    let stages = played.as_deref().unwrap_or_default();
    if options.json {
        let error = played
            .as_ref()
            .err()
            .map(|error| json!({"line": error.line(), "column": error.column(), "message": error.message()}));
        let pages: Vec<_> = lesson.pages.iter().zip(stages).map(page_json).collect();
        print::json(out, &json!({"title": title, "pages": pages, "error": error}))?;
    } else if let Err(error) = &played {
        print::remark(Failure::in_file(&name, Some(&text), error.clone()).render());
        writeln!(out, "{BAD}FAIL{BAD:#}: the lesson cannot be played as written")?;
    } else {
        writeln!(out, "{STRONG}{}{STRONG:#}\n", safe(title))?;
        print_pages(out, &lesson, stages)?;
    }
    Ok(played.is_ok())
}

fn print_pages(out: &mut impl Write, lesson: &Lesson, stages: &[Stage]) -> std::io::Result<()> {
    for (index, (page, stage)) in lesson.pages.iter().zip(stages).enumerate() {
        writeln!(out, "{:>3}. {}", index + 1, safe(page.title.get(Language::English).1))?;
        if let Some((question, task)) = page.question.as_ref().zip(stage.task.as_ref()) {
            let answer = task.name_of(&task.key).replace('\n', "; ");
            writeln!(out, "     {FAINT}{}:{FAINT:#} {}", question.kind(), safe(answer))?;
        }
    }
    writeln!(out)?;
    for language in Language::ALL.into_iter().filter(|&language| lesson.title.has(language)) {
        let lacks = |page: &Page| page.texts().any(|text| !text.has(language));
        for index in (0..stages.len()).filter(|&index| lacks(&lesson.pages[index])) {
            writeln!(out, "note: some text of page {} has no @{}", index + 1, language.tag())?;
        }
    }
    let questions = stages.iter().filter(|stage| stage.task.is_some()).count();
    writeln!(out, "{GOOD}PASS{GOOD:#}: {}, {}", counted(stages.len(), "page"), counted(questions, "question"))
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
        Answer::Typed(text) => ("typed", json!(text)),
        Answer::Pick(index) => ("pick", json!(index)),
        Answer::Line(line) => ("line", json!(line)),
        Answer::Order(order) => ("order", json!(order)),
        Answer::Scenario(text) => (if task.form == Form::Edit { "edit" } else { "switch" }, json!(text)),
        Answer::Attached(attached) => ("sink", json!(attached)),
    }
}
