//! How a pupil's work on an assignment leaves the page: as a file, or as a score for a learning system.

use tickscope_session::{Course, Standing};
use yew::prelude::*;

use crate::address;
use crate::browser::files::Download;
use crate::browser::window;
use crate::widgets::{Dialog, on_value};

const LONGEST_NAME: &str = "80";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub on_close: Callback<()>,
}

#[component]
pub fn HandIn(Props { course, on_close }: &Props) -> Html {
    let name = use_state_eq(String::new);
    let saved = use_state_eq(|| None::<String>);
    let Standing { questions, tried, solved, .. } = course.standing().unwrap_or_default();
    let onsubmit = {
        let hand_in = course.hand_in(&name);
        let saved = saved.setter();
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(hand_in) = &hand_in else { return };
            let download = Download::default();
            download.add(&hand_in.to_json());
            saved.set(download.offer(&hand_in.file_name()).map(|()| hand_in.file_name()));
        }
    };
    let set_name = name.setter();
    html! {
        <Dialog title={t!("hand-in")} class="notice hand-in" {on_close}>
            <form {onsubmit}>
                <p><strong>{ t!("hand-in-standing", tried = tried, solved = solved, questions = questions) }</strong></p>
                <p>{ t!(if address::pupil().is_some() { "hand-in-reported" } else { "hand-in-help" }) }</p>
                <div class="choices">
                    <label>
                        { t!("course-name") }
                        <input value={(*name).clone()} maxlength={LONGEST_NAME} autocomplete="name" oninput={on_value(move |text| set_name.set(text))} />
                    </label>
                    <button class="primary" disabled={name.trim().is_empty()}>{ t!("hand-in-save") }</button>
                </div>
                <p class="good" role="status">{ saved.as_ref().map(|file| t!("hand-in-saved", file = file.as_str())) }</p>
            </form>
        </Dialog>
    }
}

/// In a SCORM package, the page around this one passes the score on.
#[hook]
pub fn use_score(standing: Option<Standing>) {
    use_effect_with(standing, |standing| {
        let Some((standing, Ok(Some(parent)))) =
            standing.filter(|_| address::pupil().is_some()).map(|own| (own, window().parent()))
        else {
            return;
        };
        let report = serde_json::json!({"score": standing.score(), "isComplete": standing.tried == standing.questions});
        parent.post_message(&report.to_string().into(), "/").ok();
    });
}
