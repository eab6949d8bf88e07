//! Puts the page into the session's language, which may have to be loaded first.

use tickscope_format::message;
use tickscope_format::wording::Language;
use tickscope_session::Command;
use yew::prelude::*;

use crate::browser::job::Job;
use crate::status::Status;
use crate::{address, words};

/// Loads the language that the page will start in, so that it shows no English first.
pub async fn prepare_language() {
    let language = address::first_language();
    if language == Language::Korean && words::load_korean().await.is_some() {
        words::set_language(language);
    }
}

/// Gives the language to render in. It stays as it was until the `wanted` one has come.
#[hook]
pub fn use_language(
    wanted: Language,
    command: &Callback<Command>,
    status: &Callback<Option<Status>>,
) -> Language {
    let update = use_force_update();
    let command = command.clone();
    let status = status.clone();
    use_effect_with(words::set_language(wanted), move |&is_loaded| {
        let job = (!is_loaded).then(|| {
            Job::start(move |_| async move {
                if words::load_korean().await.is_none() {
                    command.emit(Command::Speak(words::language()));
                    status.emit(Some(Status::Failed(message!("language-not-loaded"), None)));
                }
                update.force_update();
                Some(())
            })
        });
        move || drop(job)
    });
    words::language()
}
