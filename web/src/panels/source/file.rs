//! A recorded file as it can be shown, or what stands in its place.

use tickscope_engine::recording::{Place, Recording};
use tickscope_engine::view::source::{Listing, recorded_lines};
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Shared;
use yew::prelude::*;

use super::code::Shown;
use super::given;
use super::recent::Recent;
use super::text::{Given, Text, system_of, use_text};
use crate::panels::frame::empty;
use crate::scene::prose;
use crate::sources::SourcesHandle;

pub struct FileOnShow {
    pub shown: Result<Shared<Shown>, Html>,
    /// It may not be the recorded file, so no line of it is to be marked.
    pub is_doubtful: bool,
    pub is_built_in: bool,
    /// What is said of a file that a person gave.
    pub bar: Html,
}

#[hook]
pub fn use_file(recording: &Shared<Recording>, place: Place<'_>, with_recording: bool) -> FileOnShow {
    let sources = use_context::<SourcesHandle>().expect("the page provides the sources");
    let file = place.file;
    let text = use_text(recording, file, &sources.files);
    let listings =
        use_memo((with_recording, recording.clone(), sources.files.clone()), |_| Recent::default());
    let shown = listings.get(file).or_else(|| {
        let shown = Shared::new(show(recording, file, &text, with_recording)?);
        listings.add(file, shown.clone());
        Some(shown)
    });
    let given = if let Text::Given(given) = &text { Some(given) } else { None };
    let doubt = given::use_doubt(recording, &sources, given.zip(shown.as_deref()));
    let has_bar = given.is_some() || text == Text::Missing && !sources.files.is_empty();
    FileOnShow {
        shown: shown.ok_or_else(|| instead(recording, place, &text, &sources)),
        is_doubtful: doubt.is_some(),
        is_built_in: matches!(text, Text::BuiltIn(_)),
        bar: html! { if has_bar { { given::bar(&sources, given.map(|given| &*given.path), doubt.as_ref()) } } },
    }
}

/// A file that is in the trace or built in, and so need not be read.
pub fn listing_at_hand(recording: &Recording, file: &str) -> Option<Listing> {
    let carried = recording.program().source(file).map(|text| Listing::new(file, text));
    carried.or_else(|| Some(system_of(recording)?.source(file)?.logic()))
}

fn show(recording: &Recording, file: &str, text: &Text, with_recording: bool) -> Option<Shown> {
    let listing = match text {
        Text::BuiltIn(program) if with_recording => program.with_recording(),
        Text::BuiltIn(program) => program.logic(),
        Text::Sample(code) => Listing::new(file, code),
        Text::Carried(code) => Listing::new(file, code),
        Text::Given(given) => Listing::new(file, given.code.as_ref().ok()?),
        Text::Loading | Text::Missing | Text::Changed => return None,
    };
    let built_in = matches!(text, Text::BuiltIn(_));
    // Where every line is recorded, a line that took no breakpoint would tell that it never runs.
    let stops = match recording.execution().has_every_line() {
        true => listing.lines.iter().filter(|line| line.has_code()).map(|line| line.number).collect(),
        false => recorded_lines(recording, file),
    };
    Some(Shown { file: file.to_owned(), listing, built_in, stops })
}

/// What stands in the place of code that cannot be shown.
fn instead(recording: &Recording, place: Place<'_>, text: &Text, sources: &SourcesHandle) -> Html {
    match text {
        _ if recording.places().next().is_none() => empty(prose(&message!("source-none"))),
        _ if place.file.is_empty() => empty(prose(&message!("source-none-here"))),
        Text::Changed => empty(t!("source-changed").into()),
        Text::Given(Given { code: Err(reason), .. }) => empty(prose(reason)),
        Text::Missing => empty(html! {
            <>
                { prose(&message!("source-missing", place = code(place.short()))) }
                <span class="choices">
                    { given::add_button(sources, "button", false) }
                    { given::add_button(sources, "button", true) }
                </span>
            </>
        }),
        _ => Html::default(),
    }
}
