//! The list of lessons, with how far each has got.

use tickscope_course::Lesson;
use tickscope_format::message;
use tickscope_session::{Course, CourseAction, LessonId};
use yew::prelude::*;

use super::go;
use super::markup::inline;
use crate::browser::fresh_seed;
use crate::bundled;
use crate::scene::prose;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub on_course: Callback<CourseAction>,
}

#[component]
pub fn Contents(Props { course, on_course }: &Props) -> Html {
    let lessons = use_memo((), |()| {
        let read = |(name, text): (&'static str, _)| {
            Some((LessonId::BuiltIn(name.into()), Lesson::parse(text).ok()?))
        };
        bundled::lessons().filter_map(read).collect::<Vec<_>>()
    });
    let done = |(which, lesson): &(LessonId, Lesson)| {
        let studied = course.studied(which).filter(|studied| studied.pages == lesson.pages.len());
        studied.map_or(0, |studied| studied.done.len())
    };
    let next = lessons.iter().position(|entry| done(entry) < entry.1.pages.len());
    let card = |(index, entry @ (which, lesson)): (usize, &(LessonId, Lesson))| {
        let (done, pages) = (done(entry), lesson.pages.len());
        let standing = match done {
            _ if done >= pages => t!("course-done"),
            0 if next == Some(index) => t!("course-start"),
            0 => String::new(),
            _ => t!("course-part-done", done = done, pages = pages),
        };
        let class =
            classes!("card", (done >= pages).then_some("done"), (next == Some(index)).then_some("next"));
        html! {
            <li>
                <button {class} onclick={go(on_course, CourseAction::Resume(which.clone(), fresh_seed()))}>
                    <span class="mark">if done >= pages { { "✓" } } else { { index + 1 } }</span>
                    <strong>{ inline(&lesson.title) }</strong>
                    <span class="summary">{ inline(&lesson.summary) }</span>
                    <span class="facts">
                        <span class="standing">{ standing }</span>
                        <span>{ lesson.minutes.map(|minutes| t!("course-minutes", count = minutes)) }</span>
                    </span>
                </button>
            </li>
        }
    };
    let solved = course.studied(&LessonId::Practice).map_or(0, |studied| studied.solved);
    let mistake = course.mistake.as_ref().map(|mistake| {
        let (line, cause) = (i64::from(mistake.line()), mistake.message().clone());
        prose(&message!(
            if line == 0 { "course-failed" } else { "course-failed-at" },
            line = line,
            cause = cause
        ))
    });
    html! {
        <div class="contents">
            <div>
                <div role="alert">
                    if let Some(mistake) = mistake { <p class="verdict tone-fault">{ mistake }</p> }
                </div>
                <h2>{ t!("course-title") }</h2>
                <p class="lead">{ t!("course-lead") }</p>
                <ol>{ for lessons.iter().enumerate().map(card) }</ol>
                <div class="extras">
                    <button class="card practice" onclick={go(on_course, CourseAction::Resume(LessonId::Practice, fresh_seed()))}>
                        <span class="mark">{ "∞" }</span>
                        <strong>{ t!("course-practice") }</strong>
                        <span class="summary">{ t!("course-practice-summary") }</span>
                        <span class="facts">
                            { (solved > 0).then(|| t!("course-solved", count = solved)) }
                        </span>
                    </button>
                    <p class="hint">{ prose(&message!("course-teachers")) }</p>
                </div>
            </div>
        </div>
    }
}
