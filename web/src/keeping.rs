//! Keeps the draft and the learner's progress in the browser.

use std::rc::Rc;

use gloo_events::EventListener;
use tickscope_format::message;
use tickscope_session::storage::DraftKeeper;
use tickscope_session::{Command, CourseAction, Document, Progress};
use yew::prelude::*;

use crate::address;
use crate::browser::storage::{self, Local};
use crate::browser::window;
use crate::status::Status;

/// Keeps the editor's text, and says so once if that cannot be done.
#[hook]
pub fn use_draft(document: &Document, status: &Callback<Option<Status>>) {
    let keeper = use_mut_ref(DraftKeeper::default);
    let warned = use_mut_ref(|| false);
    let status = status.clone();
    use_effect_with(document.clone(), move |document| {
        if address::is_embedded() {
            return;
        }
        let is_kept = storage::with_replica(|drafts| keeper.borrow_mut().keep(document, drafts, &Local));
        if !is_kept && !warned.replace(true) {
            status.emit(Some(Status::Note(message!("status-not-kept"))));
        }
    });
}

/// Stores this tab's progress, and takes in that of other tabs.
#[hook]
pub fn use_progress(progress: &Rc<Progress>, command: &Callback<Command>) {
    use_effect_with(progress.clone(), |progress| {
        if **progress != storage::load() {
            storage::change(|stored: &mut Progress| stored.merge((**progress).clone()));
        }
    });
    use_effect_with(command.clone(), |command| {
        let command = command.clone();
        let listener = EventListener::new(&window(), "storage", move |_| {
            command.emit(Command::Course(CourseAction::Merge(storage::load())));
        });
        move || drop(listener)
    });
}
