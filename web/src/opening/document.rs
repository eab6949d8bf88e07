//! Reading one file as a trace, a lesson or a scenario.

use tickscope_course::{Lesson, looks_like_lesson};
use tickscope_engine::recording::Recording;
use tickscope_engine::slices::Meter;
use tickscope_format::jsonl::Reader;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, jsonl, limits, message, text};
use tickscope_session::{Action, CodeAction, Command, CourseAction, LessonId, Shared, WorkshopAction};
use tickscope_systems::scenario::{Scenario, restore_glossary};
use yew::prelude::*;

use super::stream::{stream, unreadable};
use crate::browser::files::SourceFile;
use crate::browser::fresh_seed;
use crate::browser::job::Pace;
use crate::status::Status;

pub const SAMPLE_BYTES: f64 = 65_536.0;

/// Why a file did not open, and the label of a button that opens it all the same.
struct Refusal {
    error: Error,
    way_on: Option<&'static str>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, way_on: None }
    }
}

/// The command that opens the file, or why there is none. `None` if the work was cancelled.
pub async fn read(
    pace: &mut Pace,
    file: &SourceFile,
    despite_mistakes: bool,
    status: &Callback<Option<Status>>,
) -> Option<Result<Command, Status>> {
    let report = |done| {
        status.emit(Some(Status::Busy(message!("status-opening", file = code(&file.path)), Some(done))))
    };
    let opened = match file.read(0.0, SAMPLE_BYTES).await {
        None => Err(unreadable().into()),
        Some(start) if jsonl::looks_like_trace(&file.path, &start) => {
            match check_size(file, &start, despite_mistakes).await {
                Ok(()) => read_trace(pace, file, despite_mistakes, &report).await?,
                Err(refusal) => Err(refusal),
            }
        }
        Some(_) => match read_text(file).await {
            Ok(text) if looks_like_lesson(&file.path, &text) => match despite_mistakes {
                true => Ok(Command::Build(WorkshopAction::Open(text.into()))),
                false => play_lesson(pace, text, &report)
                    .await?
                    .map_err(|error| Refusal { error, way_on: Some("status-edit") }),
            },
            Ok(text) => check_scenario(text, despite_mistakes),
            Err(error) => Err(error.into()),
        },
    };
    pace.yield_if_due(|| ()).await?;
    Some(opened.map_err(|Refusal { error, way_on }| {
        let said = message!("status-failed", file = code(&file.path), cause = cause(&error));
        Status::Failed(said, way_on.map(|label| (file.clone(), label)))
    }))
}

/// A lesson that is given to the view where lessons are written opens there, mistakes and all.
pub async fn read_draft(file: &SourceFile) -> Option<Command> {
    let text = read_text(file).await.ok().filter(|text| looks_like_lesson(&file.path, text))?;
    Some(Command::Build(WorkshopAction::Open(text.into())))
}

/// Python opens in the editor. C# needs the real compiler, so the page gives the command.
pub async fn read_program(file: &SourceFile) -> Result<Command, Status> {
    if file.has_ending("cs") {
        let is_plain = file.path.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
        let name =
            if is_plain { file.path.clone() } else { format!("'{}'", file.path.replace('\'', "'\\''")) };
        let command = code(format!("tickscope record --lines --open {name}"));
        return Err(Status::Note(message!("code-needs-command", command = command)));
    }
    let failed = |error| {
        Status::Failed(message!("status-failed", file = code(&file.path), cause = cause(&error)), None)
    };
    let text = read_text(file).await.map_err(failed)?;
    Ok(Command::Code(CodeAction::Open(text.into(), AttrValue::default())))
}

/// Tells at once of a trace that will not fit, which reading would take a minute to find.
async fn check_size(file: &SourceFile, start: &[u8], despite_mistakes: bool) -> Result<(), Refusal> {
    let size = file.file.size();
    let end = file.read((size - 4.0).max(0.0), 4.0).await.unwrap_or_default();
    match jsonl::too_large(size as u64, start, &end) {
        Some(large) if large.is_certain => Err(Error::unplaced(large.message).into()),
        Some(large) if !despite_mistakes => {
            Err(Refusal { error: Error::unplaced(large.message), way_on: Some("status-try") })
        }
        _ => Ok(()),
    }
}

async fn read_trace(
    pace: &mut Pace,
    file: &SourceFile,
    despite_mistakes: bool,
    report: &dyn Fn(f64),
) -> Option<Result<Command, Refusal>> {
    let mut reader = Reader::new(Recording::default(), despite_mistakes);
    let fed = stream(pace, file, 0.0, &mut |piece| reader.feed(piece), report).await?;
    let mut recording = match fed.and_then(|()| reader.finish()) {
        Ok(recording) => recording,
        Err(error) => {
            let way_on = jsonl::is_skippable(&error).then_some("status-skip");
            return Some(Err(Refusal { error, way_on }));
        }
    };
    pace.finish(restore_glossary(&mut recording, &Meter::default()), &|| report(1.0)).await?;
    Some(Ok(Command::Debug(Action::OpenTrace(file.path.clone().into(), Shared::new(recording)))))
}

fn check_scenario(text: String, despite_mistakes: bool) -> Result<Command, Refusal> {
    match Scenario::parse(&text).and_then(|scenario| scenario.check_length()) {
        Err(error) if !despite_mistakes => Err(Refusal { error, way_on: Some("status-edit") }),
        _ => Ok(Command::Debug(Action::Open(text.into()))),
    }
}

/// A lesson is played first, so that a mistake in it is told at once and not in front of a class.
async fn play_lesson(pace: &mut Pace, text: String, report: &dyn Fn(f64)) -> Option<Result<Command, Error>> {
    let lesson = match Lesson::parse(&text) {
        Ok(lesson) => lesson,
        Err(error) => return Some(Err(error)),
    };
    for (index, page) in lesson.play_pages(1).enumerate() {
        if let Err(error) = page {
            return Some(Err(error));
        }
        pace.yield_if_due(|| report(index as f64 / lesson.pages.len() as f64)).await?;
    }
    Some(Ok(Command::Course(CourseAction::Resume(LessonId::Own(text.into()), fresh_seed()))))
}

async fn read_text(file: &SourceFile) -> Result<String, Error> {
    limits::SCENARIO_FILE_BYTES.check(file.file.size() as u64, 0)?;
    let text = text::decode(&file.read(0.0, file.file.size()).await.ok_or_else(unreadable)?)?;
    limits::SCENARIO_BYTES.check(text.len() as u64, 0)?;
    Ok(text)
}

/// The error's message, after its line if it has one.
pub fn cause(error: &Error) -> Message {
    match error.line() {
        0 => error.message().clone(),
        line => message!("status-at-line", line = i64::from(line), cause = error.message().clone()),
    }
}
