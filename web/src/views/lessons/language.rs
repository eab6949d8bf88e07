//! The choice between Python and C#.

use tickscope_course::Code;
use tickscope_session::CourseAction;
use tickscope_session::storage::Preferences;
use yew::prelude::*;

use crate::browser::storage;

pub fn code_choice(current: Code, on_choose: &Callback<Code>) -> Html {
    let button = |code: Code| {
        html! { <button aria-pressed={(code == current).to_string()} onclick={on_choose.reform(move |_| code)}>{ code.title() }</button> }
    };
    html! { <span class="segments" role="group" aria-label={t!("course-code")}>{ for Code::ALL.map(button) }</span> }
}

/// A learner's choice holds for the next visit too.
pub fn learners_choice(current: Code, on_course: &Callback<CourseAction>) -> Html {
    let keep = on_course.reform(|code| {
        storage::change(|stored: &mut Preferences| stored.code = Some(code));
        CourseAction::Code(code)
    });
    code_choice(current, &keep)
}
