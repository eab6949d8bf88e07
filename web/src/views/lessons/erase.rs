//! Resetting or removing a lesson, which is asked about first.

use tickscope_session::{CourseAction, Erasure, LessonId};
use yew::prelude::*;

use crate::widgets::{Dialog, set_to};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lesson: LessonId,
    pub title: Html,
    pub erasure: Erasure,
    /// It is the class's answers that go, and not the person's own.
    #[prop_or_default]
    pub projected: bool,
    #[prop_or_default]
    pub assigned: bool,
    #[prop_or_default]
    pub class: Classes,
    pub on_course: Callback<CourseAction>,
}

#[component]
pub fn Erase(Props { lesson, title, erasure, projected, assigned, class, on_course }: &Props) -> Html {
    let asking = use_state_eq(|| false);
    let button = use_node_ref();
    use_effect_with((*asking, button.clone()), |(asking, button)| {
        let button = button.cast::<web_sys::HtmlElement>().filter(|_| *asking);
        move || drop(button.map(|button| button.focus()))
    });
    let (label, question, loss) = match erasure {
        Erasure::Reset if *projected => ("course-reset", "course-reset-question", "course-reset-projected"),
        Erasure::Reset if *assigned => ("course-reset", "course-reset-question", "course-reset-assigned"),
        Erasure::Reset => ("course-reset", "course-reset-question", "course-reset-loss"),
        Erasure::Remove => ("course-remove", "course-remove-question", "course-remove-loss"),
    };
    let confirm = {
        let asking = asking.setter();
        let action = CourseAction::Erase(lesson.clone(), *erasure);
        on_course.reform(move |_| {
            asking.set(false);
            action.clone()
        })
    };
    html! {
        <>
            <button ref={button} class={class.clone()} aria-haspopup="dialog" onclick={set_to(&asking, true)}>
                { t!(label) }
            </button>
            if *asking {
                <Dialog title={t!(question)} class="erase" on_close={set_to(&asking, false)}>
                    <div>
                        <strong>{ title.clone() }</strong>
                        <p>{ t!(loss) }</p>
                        <div class="choices">
                            <button onclick={set_to(&asking, false)}>{ t!("course-keep") }</button>
                            <button class="primary" onclick={confirm}>{ t!(label) }</button>
                        </div>
                    </div>
                </Dialog>
            }
        </>
    }
}
