//! Keeps the draft and the learner's progress in the browser.

use std::rc::Rc;

use gloo_events::EventListener;
use tickscope_format::message;
use tickscope_session::storage::{DraftKeeper, Programs, Shelf};
use tickscope_session::{Command, CourseAction, Document, Playground, Progress};
use yew::prelude::*;

use crate::address;
use crate::browser::storage::{self, Local};
use crate::browser::window;
use crate::status::Status;

/// Keeps the editor's text, and says so once if that cannot be done.
#[hook]
pub fn use_draft<T: Shelf>(document: Option<&Document>, status: &Callback<Option<Status>>) {
    let keeper = use_mut_ref(DraftKeeper::default);
    let warned = use_mut_ref(|| false);
    let status = status.clone();
    use_effect_with(document.cloned(), move |document| {
        let Some(document) = document.as_ref().filter(|_| !address::is_framed()) else { return };
        let is_kept =
            storage::with_replica::<T, _>(|drafts| keeper.borrow_mut().keep(document, drafts, &Local));
        if !is_kept && !warned.replace(true) {
            status.emit(Some(Status::Note(message!("status-not-kept"))));
        }
    });
}

#[hook]
pub fn use_program(playground: &Playground, status: &Callback<Option<Status>>) {
    use_draft::<Programs>(playground.is_editing.then_some(&playground.document), status);
    let is_own = playground.is_editing && !playground.document.linked && !address::is_embedded();
    use_effect_with(is_own.then(|| playground.options.clone()), |options| {
        if let Some(options) = options.as_ref().filter(|&own| *own != storage::load::<Programs>().options) {
            storage::change(|stored: &mut Programs| stored.options = options.to_string());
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
