//! Saving the scenario or its run as a file.

use tickscope_engine::recording::Step;
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Debugger;
use yew::prelude::*;

use crate::browser::files::Download;
use crate::browser::job::Job;
use crate::status::Status;

const EVENTS_AT_A_TIME: usize = 4000;

pub fn save_scenario(debugger: &Debugger) {
    let download = Download::default();
    download.add(debugger.document.text());
    download.offer(&file_name(debugger.title().as_deref(), "tick"));
}

pub fn save_program(text: &str) {
    let download = Download::default();
    download.add(text);
    download.offer("main.py");
}

pub fn save_trace(debugger: &Debugger, status: Callback<Option<Status>>) -> Job {
    let recording = debugger.recording.clone();
    let name = file_name(recording.header().title, "jsonl");
    let warning = debugger.mistake.as_ref().map(|_| message!("status-saved-out-of-date", file = code(&name)));
    Job::start(move |mut pace| async move {
        let download = Download::default();
        let total = recording.len() as Step;
        for start in (0..total).step_by(EVENTS_AT_A_TIME) {
            let done = Some(f64::from(start) / f64::from(total));
            let report =
                || status.emit(Some(Status::Busy(message!("status-saving", file = code(&name)), done)));
            pace.yield_if_due(report).await?;
            let mut lines = String::new();
            (start..total).take(EVENTS_AT_A_TIME).for_each(|step| recording.write_line(step, &mut lines));
            download.add(&lines);
        }
        status.emit(warning.map(Status::Note));
        download.offer(&name)
    })
}

/// A file name from a title: `a-new-goblin.tick`.
pub fn file_name(title: Option<&str>, ending: &str) -> String {
    const MOST_WORDS: usize = 8;
    let words =
        title.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MOST_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
    format!("{}.{ending}", if stem.is_empty() { "scenario" } else { &stem })
}
