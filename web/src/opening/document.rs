//! Reading one file as a trace, a lesson or a scenario.

use tickscope_course::{Lesson, looks_like_lesson};
use tickscope_engine::recording::Recording;
use tickscope_engine::slices::Meter;
use tickscope_format::jsonl::Reader;
use tickscope_format::message::code;
use tickscope_format::{Error, jsonl, limits, message, text};
use tickscope_session::{Action, Command, CourseAction, LessonId, Shared};
use tickscope_systems::scenario::{Scenario, restore_glossary};
use yew::prelude::*;

use crate::browser::files::SourceFile;
use crate::browser::fresh_seed;
use crate::browser::job::Pace;
use crate::status::Status;

pub const SAMPLE_BYTES: f64 = 65_536.0;
const READ_BYTES: f64 = 4_194_304.0;
const FEED_BYTES: u32 = 65_536;
/// Gzip can swell a thousandfold, and even that must be digested without a freeze.
const PACKED_FEED_BYTES: u32 = 2048;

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
        None => Err(failure(file, &unreadable(), None)),
        Some(start) if jsonl::looks_like_trace(&file.path, &start) => {
            let feed = if start.starts_with(b"\x1F\x8B") { PACKED_FEED_BYTES } else { FEED_BYTES };
            match read_trace(pace, file, feed, despite_mistakes, &report).await? {
                Ok(recording) => {
                    Ok(Command::Debug(Action::OpenTrace(file.path.clone().into(), Shared::new(recording))))
                }
                Err(error) => {
                    Err(failure(file, &error, jsonl::is_skippable(&error).then_some("status-skip")))
                }
            }
        }
        Some(_) => match read_text(file).await {
            Ok(text) if looks_like_lesson(&file.path, &text) => {
                play_lesson(pace, text, &report).await?.map_err(|error| failure(file, &error, None))
            }
            Ok(text) => match Scenario::parse(&text).and_then(|scenario| scenario.check_length()) {
                Err(error) if !despite_mistakes => Err(failure(file, &error, Some("status-edit"))),
                _ => Ok(Command::Debug(Action::Open(text.into()))),
            },
            Err(error) => Err(failure(file, &error, None)),
        },
    };
    pace.yield_if_due(|| ()).await?;
    Some(opened)
}

async fn read_trace(
    pace: &mut Pace,
    file: &SourceFile,
    feed: u32,
    despite_mistakes: bool,
    report: &dyn Fn(f64),
) -> Option<Result<Recording, Error>> {
    let mut reader = Reader::new(Recording::default(), despite_mistakes);
    let size = file.file.size();
    let mut done = 0.0;
    let mut request = file.request(0.0, READ_BYTES);
    let mut buffer = vec![0; feed as usize];
    while done < size {
        let Some(bytes) = request.await.filter(|bytes| bytes.length() > 0) else {
            return Some(Err(unreadable()));
        };
        // The browser fetches the next part while this one is parsed.
        request = file.request(done + f64::from(bytes.length()), READ_BYTES);
        for start in (0..bytes.length()).step_by(feed as usize) {
            let part = bytes.subarray(start, start + feed);
            let piece = &mut buffer[..part.length() as usize];
            part.copy_to(piece);
            pace.yield_if_due(|| report(done / size)).await?;
            if let Err(error) = reader.feed(piece) {
                return Some(Err(error));
            }
            done += piece.len() as f64;
        }
    }
    let mut recording = match reader.finish() {
        Ok(recording) => recording,
        Err(error) => return Some(Err(error)),
    };
    pace.finish(restore_glossary(&mut recording, &Meter::default()), &|| report(1.0)).await?;
    Some(Ok(recording))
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

/// A browser lets a page read a file only as it was when it was picked.
fn unreadable() -> Error {
    Error::unplaced(message!("status-unreadable"))
}

fn failure(file: &SourceFile, error: &Error, way_on: Option<&'static str>) -> Status {
    let id = if error.line() == 0 { "status-failed" } else { "status-failed-at" };
    let said = message!(
        id,
        file = code(&file.path),
        line = i64::from(error.line()),
        cause = error.message().clone()
    );
    Status::Failed(said, way_on.map(|label| (file.clone(), label)))
}
