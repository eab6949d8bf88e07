//! Finds the text of a recorded source place: built in, or among the files that a person gave.

use tickscope_engine::recording::{Place, Recording, Step};
use tickscope_engine::view::source::{Listing, best_match};
use tickscope_format::text;
use tickscope_session::Shared;
use tickscope_systems::systems;
use yew::prelude::*;

use super::recent::Recent;
use crate::browser::files::SourceFile;
use crate::browser::job::Job;
use crate::bundled::SAMPLE_SOURCES;

const MOST_BYTES: f64 = 2_097_152.0;

#[derive(Clone, PartialEq)]
pub enum Text {
    Found {
        code: AttrValue,
        built_in: bool,
    },
    Loading,
    Missing,
    /// The run was saved by a Tickscope whose code differs, so its line numbers would mislead.
    Changed,
}

#[hook]
pub fn use_text(recording: &Shared<Recording>, file: &str, sources: &Shared<Vec<SourceFile>>) -> Text {
    let (known, update) =
        (use_memo((recording.clone(), sources.clone()), |_| Recent::default()), use_force_update());
    // The job lasts for as long as its file is wanted.
    let _job = use_memo((file.to_owned(), recording.clone(), sources.clone()), |_| {
        if known.get(file).is_some() {
            return None;
        }
        let given = || best_match(file, sources.iter().map(|source| source.path.as_str()));
        let text = match built_in(recording, file) {
            Some(text) => text,
            None if let Some(index) = given() => {
                let (source, file, known) = (sources[index].clone(), file.to_owned(), known.clone());
                return Some(Job::start(|mut pace| async move {
                    let text = load(&source).await;
                    pace.yield_if_due(|| ()).await?;
                    known.add(&file, text);
                    update.force_update();
                    Some(())
                }));
            }
            None => sample(file),
        };
        known.add(file, text);
        None
    });
    known.get(file).unwrap_or(Text::Loading)
}

/// The place of an event, as `file:line`. For a note of a built-in system, it is the line that Source marks.
pub fn marked_place(recording: &Recording, step: Step) -> Option<String> {
    thread_local! {
        static LISTINGS: Recent<Shared<Listing>> = Recent::default();
    }
    let place = recording.place(step)?;
    let Some(Text::Found { code, .. }) = built_in(recording, place.file) else { return Some(place.short()) };
    let listing = LISTINGS.with(|listings| {
        listings
            .get_or_add(place.file, || Shared::new(Listing::new(place.file, &code, true).without_recording()))
    });
    let line = listing.row_of(place.line).map_or(place.line, |row| listing.lines[row].number);
    Some(Place { line, ..place }.short())
}

fn sample(file: &str) -> Text {
    let found = SAMPLE_SOURCES.iter().find(|(path, _)| *path == file);
    found.map_or(Text::Missing, |(_, code)| Text::Found { code: (*code).into(), built_in: false })
}

fn built_in(recording: &Recording, file: &str) -> Option<Text> {
    let header = recording.header();
    let system = systems::find(header.system?)?;
    if header.source_hash != Some(&system.source_hash()) {
        return Some(Text::Changed);
    }
    system
        .sources
        .iter()
        .find(|(path, _)| *path == file)
        .map(|(_, code)| Text::Found { code: (*code).into(), built_in: true })
}

async fn load(source: &SourceFile) -> Text {
    source.read(0.0, MOST_BYTES).await.map_or(Text::Missing, |bytes| {
        // Source in a legacy encoding is still worth showing: its code is ASCII.
        let code = text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).replace('\r', ""));
        Text::Found { code: code.into(), built_in: false }
    })
}
