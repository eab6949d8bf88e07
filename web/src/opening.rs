//! Opening files. Whatever goes wrong, what was open stays open.

use tickscope_course as lesson;
use tickscope_course::Lesson;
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
use crate::browser::job::{Job, Pace};
use crate::sources::{Change, Sources};
use crate::status::Status;

#[derive(Clone)]
pub struct Opener {
    pub command: Callback<Command>,
    pub sources: UseReducerDispatcher<Sources>,
    pub status: Callback<Option<Status>>,
}

const SAMPLE_BYTES: f64 = 65_536.0;
const READ_BYTES: f64 = 4_194_304.0;
const FEED_BYTES: u32 = 65_536;
/// Gzip can swell a thousandfold, and even that must be digested without a freeze.
const PACKED_FEED_BYTES: u32 = 2048;

impl Opener {
    /// Source files fill the Source panel; the first other file is opened as a trace, a lesson or a scenario.
    pub fn open(self, files: impl Future<Output = Vec<SourceFile>> + 'static, despite_mistakes: bool) -> Job {
        Job::start(move |mut pace| async move {
            let (sources, others): (Vec<_>, Vec<_>) =
                files.await.into_iter().partition(SourceFile::is_source);
            let note = message!("status-sources", count = sources.len());
            self.sources.dispatch(Change::Add(sources));
            let status = match others.into_iter().find(|file| !file.in_folder()) {
                Some(file) => self.open_file(&mut pace, file, despite_mistakes).await?.err(),
                None => Some(Status::Note(note)),
            };
            self.status.emit(status);
            Some(())
        })
    }

    async fn open_file(
        &self,
        pace: &mut Pace,
        file: SourceFile,
        despite_mistakes: bool,
    ) -> Option<Result<(), Status>> {
        let result = match file.read(0.0, SAMPLE_BYTES).await {
            Some(start) if jsonl::looks_like_trace(&file.path, &start) => {
                let feed = if start.starts_with(b"\x1F\x8B") { PACKED_FEED_BYTES } else { FEED_BYTES };
                match self.read_trace(pace, &file, feed, despite_mistakes).await? {
                    Ok(recording) => {
                        Ok(Command::Debug(Action::OpenTrace(file.path.into(), Shared::new(recording))))
                    }
                    Err(error) => {
                        Err(failure(file, &error, jsonl::is_skippable(&error).then_some("status-skip")))
                    }
                }
            }
            _ => match read_scenario(&file).await {
                Ok(text) => self.opening(pace, file, text, despite_mistakes).await?,
                Err(error) => Err(failure(file, &error, None)),
            },
        };
        pace.yield_if_due(|| ()).await?;
        Some(result.map(|action| self.command.emit(action)))
    }

    async fn read_trace(
        &self,
        pace: &mut Pace,
        file: &SourceFile,
        feed: u32,
        despite_mistakes: bool,
    ) -> Option<Result<Recording, Error>> {
        let (mut reader, size, mut done) = (
            Reader::new(tickscope_engine::recording::Recording::default(), despite_mistakes),
            file.file.size(),
            0.0,
        );
        let (mut request, mut buffer) = (file.request(0.0, READ_BYTES), vec![0; feed as usize]);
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
                pace.yield_if_due(|| self.report(file, done / size)).await?;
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
        pace.finish(restore_glossary(&mut recording, &Meter::default()), &|| self.report(file, 1.0)).await?;
        Some(Ok(recording))
    }

    /// A lesson is played first, so that a mistake in it is told at once and not in front of a class.
    async fn opening(
        &self,
        pace: &mut Pace,
        file: SourceFile,
        text: String,
        despite_mistakes: bool,
    ) -> Option<Result<Command, Status>> {
        if !lesson::looks_like_lesson(&file.path, &text) {
            return Some(match Scenario::parse(&text).and_then(|scenario| scenario.check_length()) {
                Err(error) if !despite_mistakes => Err(failure(file, &error, Some("status-edit"))),
                _ => Ok(Command::Debug(Action::Open(text.into()))),
            });
        }
        let lesson = match Lesson::parse(&text) {
            Ok(lesson) => lesson,
            Err(error) => return Some(Err(failure(file, &error, None))),
        };
        for (index, page) in lesson.play_pages(1).enumerate() {
            if let Err(error) = page {
                return Some(Err(failure(file, &error, None)));
            }
            pace.yield_if_due(|| self.report(&file, index as f64 / lesson.pages.len() as f64)).await?;
        }
        Some(Ok(Command::Course(CourseAction::Resume(LessonId::Own(text.into()), fresh_seed()))))
    }

    fn report(&self, file: &SourceFile, done: f64) {
        self.status.emit(Some(Status::Busy(message!("status-opening", file = code(&file.path)), Some(done))));
    }
}

async fn read_scenario(file: &SourceFile) -> Result<String, Error> {
    limits::SCENARIO_FILE_BYTES.check(file.file.size() as u64, 0)?;
    let text = text::decode(&file.read(0.0, file.file.size()).await.ok_or_else(unreadable)?)?;
    limits::SCENARIO_BYTES.check(text.len() as u64, 0)?;
    Ok(text)
}

fn unreadable() -> Error {
    Error::unplaced(message!("status-unreadable"))
}

fn failure(file: SourceFile, error: &Error, way_on: Option<&'static str>) -> Status {
    let id = if error.line() == 0 { "status-failed" } else { "status-failed-at" };
    let said = message!(
        id,
        file = code(&file.path),
        line = i64::from(error.line()),
        cause = error.message().clone()
    );
    Status::Failed(said, way_on.map(|label| (file, label)))
}
