//! Loads the built-in lessons, when a view first needs them.

use tickscope_course::Library;
use tickscope_format::message;
use tickscope_session::{Command, Session, Shared};
use yew::prelude::*;

use crate::browser::job::Job;
use crate::browser::parts;
use crate::status::Status;

#[hook]
pub fn use_library(session: &Session, command: &Callback<Command>, status: &Callback<Option<Status>>) {
    let is_wanted = session.view.is_of_lessons() && session.course.library().is_none();
    let command = command.clone();
    let status = status.clone();
    use_effect_with(is_wanted, move |&is_wanted| {
        let job = is_wanted.then(|| {
            Job::start(move |_| async move {
                match parts::load_files("lessons").await.map(Library::new) {
                    Some(library) => command.emit(Command::Install(Shared::new(library))),
                    None => status.emit(Some(Status::Failed(message!("course-not-loaded"), None))),
                }
                Some(())
            })
        });
        move || drop(job)
    });
}
