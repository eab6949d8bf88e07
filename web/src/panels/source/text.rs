//! Finds the text of a recorded file: built in, or among the files that a person gave.

use std::sync::Arc;

use tickscope_engine::recording::Recording;
use tickscope_engine::view::source::{Match, best_match, path_ends_with};
use tickscope_format::message::{Message, code};
use tickscope_format::{message, text};
use tickscope_session::Shared;
use tickscope_systems::ProgramFile;
use tickscope_systems::systems::{self, System};
use yew::prelude::*;

use super::recent::Recent;
use crate::browser::files::SourceFile;
use crate::browser::job::Job;
use crate::bundled::SAMPLE_SOURCES;

const MOST_BYTES: f64 = 2_097_152.0;

#[derive(Clone, PartialEq)]
pub enum Text {
    BuiltIn(&'static ProgramFile),
    /// Of an example game, whose trace is in the gallery.
    Sample(&'static str),
    /// In the trace itself.
    Carried(Arc<String>),
    Given(Given),
    Loading,
    Missing,
    /// The run was saved by a Tickscope whose code differs, so its line numbers would mislead.
    Changed,
}

#[derive(Clone, PartialEq)]
pub struct Given {
    pub path: String,
    /// Its path leaves it open whether it is the recorded file.
    pub is_doubtful: bool,
    /// Its text, or why that cannot be shown.
    pub code: Result<AttrValue, Message>,
}

#[hook]
pub fn use_text(recording: &Shared<Recording>, file: &str, given: &Shared<Vec<SourceFile>>) -> Text {
    // By id, so that the text stays while the recording grows.
    let id = recording.revision().id;
    let known = use_memo((id, given.clone()), |_| Recent::default());
    let update = use_force_update();
    // The job lasts for as long as its file is wanted.
    let _job = use_memo((file.to_owned(), id, given.clone()), |_| {
        if known.get(file).is_some() {
            return None;
        }
        let Match { index, is_doubtful } = match locate(recording, file, given) {
            Ok(found) => found,
            Err(text) => {
                known.add(file, text);
                return None;
            }
        };
        let source = given[index].clone();
        let file = file.to_owned();
        let known = known.clone();
        Some(Job::start(move |mut pace| async move {
            let code = load(&source).await;
            pace.yield_if_due(|| ()).await?;
            known.add(&file, Text::Given(Given { path: source.path, is_doubtful, code }));
            update.force_update();
            Some(())
        }))
    });
    let carried = recording.program().source(file).cloned().map(Text::Carried);
    carried.or_else(|| known.get(file)).unwrap_or(Text::Loading)
}

/// The built-in system that made the recording, if it had the code that this build has.
pub fn system_of(recording: &Recording) -> Option<&'static System> {
    let header = recording.header();
    systems::find(header.system?).filter(|system| header.source_hash == Some(&system.source_hash()))
}

/// The given file to read, or else all that there is to show.
fn locate(recording: &Recording, file: &str, given: &[SourceFile]) -> Result<Match, Text> {
    if recording.header().system.and_then(systems::find).is_some() {
        let system = system_of(recording).ok_or(Text::Changed)?;
        return Err(system.source(file).map_or(Text::Missing, Text::BuiltIn));
    }
    let found = best_match(file, given.iter().map(|source| source.path.as_str()));
    match SAMPLE_SOURCES.iter().find(|(path, _)| *path == file) {
        // A person's own `Game.cs` is not the example's.
        Some((_, code)) => {
            found.filter(|found| path_ends_with(&given[found.index].path, file)).ok_or(Text::Sample(code))
        }
        None => found.ok_or(Text::Missing),
    }
}

async fn load(source: &SourceFile) -> Result<AttrValue, Message> {
    let path = code(&source.path);
    if source.file.size() > MOST_BYTES {
        return Err(message!("source-too-large", path = path));
    }
    let bytes =
        source.read(0.0, MOST_BYTES).await.ok_or_else(|| message!("source-unreadable", path = path))?;
    // Source in a legacy encoding is still worth showing: its code is ASCII.
    Ok(text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).replace('\r', "")).into())
}
