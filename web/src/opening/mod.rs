//! Opening the files that a person gives. Whatever goes wrong, what was open stays open.

mod document;
mod hand_ins;
mod stream;
mod watch;

use std::collections::BTreeSet;

use tickscope_engine::recording::{Place, Recording};
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_session::files::{is_worth_reading, likelihood};
use tickscope_session::{Action, Command, Shared, View};
use yew::prelude::*;

pub use self::document::cause;
pub use self::watch::Watcher;
use crate::browser::files::SourceFile;
use crate::browser::job::{Job, Pace};
use crate::sources::{Change, Sources};
use crate::status::Status;

#[derive(Clone)]
pub struct Opener {
    pub command: Callback<Command>,
    pub sources: UseReducerDispatcher<Sources>,
    pub status: Callback<Option<Status>>,
    /// Takes the files to choose among, when several could be opened.
    pub choices: UseStateSetter<Vec<SourceFile>>,
    /// What is on screen, whose source files may be among those given.
    pub recording: Shared<Recording>,
    pub view: View,
}

impl Opener {
    /// Source files fill the Source panel. Of the traces, scenarios and lessons, one opens and the rest are offered.
    pub fn open(self, files: impl Future<Output = Vec<SourceFile>> + 'static) -> Job {
        Job::start(move |mut pace| async move {
            let files = files.await;
            if self.view == View::Marks || hand_ins::are_among(&files).await {
                self.command.emit(Command::Marks(hand_ins::read(files).await));
                return Some(());
            }
            if let ([file], View::Build) = (&files[..], self.view)
                && let Some(command) = document::read_draft(file).await
            {
                self.command.emit(command);
                return Some(());
            }
            let (mut sources, others): (Vec<_>, Vec<_>) = files.into_iter().partition(SourceFile::is_source);
            let (mut documents, mut rest) = sort_out(others).await;
            let mut recording = self.recording.clone();
            if documents.is_empty()
                && rest.is_empty()
                && let Some(file) = lone_program(&sources, &recording)
            {
                let opened = document::read_program(file).await;
                pace.yield_if_due(|| ()).await?;
                self.status.emit(opened.map(|command| self.command.emit(command)).err());
                self.sources.dispatch(Change::Add(sources));
                return Some(());
            }
            if documents.is_empty() && sources.is_empty() && cited(&mut rest.clone(), &recording).is_empty() {
                // Its reader can say best what is wrong with it.
                documents.extend(rest.extract_if(.., |file| !file.in_folder()).next());
            }
            self.choices.set(if documents.len() > 1 { documents.clone() } else { Vec::new() });
            let opened = match documents.first() {
                Some(file) => Some(document::read(&mut pace, file, false, &self.status).await?),
                None => None,
            };
            if let Some(Ok(Command::Debug(Action::OpenTrace(_, new)))) = &opened {
                recording = new.clone();
            }
            sources.extend(cited(&mut rest, &recording));
            let added = opened.is_none().then(|| message!("status-sources", count = sources.len()));
            self.sources.dispatch(Change::Add(sources));
            let failure = opened.and_then(|opened| opened.map(|command| self.command.emit(command)).err());
            self.status.emit(failure.or(passed_over(&rest).or(added).map(Status::Note)));
            Some(())
        })
    }

    /// Opens a file that was offered, or one that has failed to open.
    pub fn open_one(self, file: SourceFile, despite_mistakes: bool) -> Job {
        Job::start(move |mut pace: Pace| async move {
            let opened = document::read(&mut pace, &file, despite_mistakes, &self.status).await?;
            self.status.emit(opened.map(|command| self.command.emit(command)).err());
            Some(())
        })
    }
}

/// One file of Python or C#, unless it is the source that the open trace lacks.
fn lone_program<'a>(sources: &'a [SourceFile], recording: &Recording) -> Option<&'a SourceFile> {
    let [file] = sources else { return None };
    let is_lacked = |place: Place<'_>| {
        place.file_name() == file.name() && recording.program().source(place.file).is_none()
    };
    let is_program = file.has_ending("py") || file.has_ending("cs");
    (is_program && !file.in_folder() && !recording.places().any(is_lacked)).then_some(file)
}

/// The files that can be opened, the likeliest first, and the rest.
async fn sort_out(files: Vec<SourceFile>) -> (Vec<SourceFile>, Vec<SourceFile>) {
    let mut documents = Vec::new();
    let mut rest = Vec::new();
    for file in files {
        let mut found = None;
        if is_worth_reading(&file.path) {
            found = likelihood(&file.path, &file.read(0.0, document::SAMPLE_BYTES).await.unwrap_or_default());
        }
        match found {
            Some(likelihood) => documents.push((likelihood, file)),
            None => rest.push(file),
        }
    }
    // Files that were picked keep their order; a folder gives its own in any.
    documents.sort_by_key(|(likelihood, file)| (*likelihood, file.in_folder().then(|| file.path.clone())));
    (documents.into_iter().map(|(_, file)| file).collect(), rest)
}

/// Takes out the files that the recording names. They are source, in whatever language.
fn cited(files: &mut Vec<SourceFile>, recording: &Recording) -> Vec<SourceFile> {
    let names: BTreeSet<_> = recording.places().map(|place| place.file_name()).collect();
    files.extract_if(.., |file| names.contains(file.name())).collect()
}

/// Names the files that were given one by one and are of no use. A folder is expected to have some.
fn passed_over(files: &[SourceFile]) -> Option<Message> {
    let mut loose = files.iter().filter(|file| !file.in_folder());
    let first = loose.next()?;
    Some(message!("status-passed-over", file = code(&first.path), more = loose.count()))
}
