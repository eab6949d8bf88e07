//! The controls that go from page to page: the bar above a lesson, and the buttons below its text.

use tickscope_session::{Bookmark, Course, CourseAction, Erasure, LessonId, OpenPage};
use yew::prelude::*;

use super::assigning::Assign;
use super::erase::Erase;
use super::language::learners_choice;
use super::markup::inline;
use crate::browser::fresh_seed;
use crate::widgets::{Icon, Menu, icon};

pub fn go<E: 'static>(on_course: &Callback<CourseAction>, to: CourseAction) -> Callback<E> {
    on_course.reform(move |_| to.clone())
}

fn turn_to(open_page: &OpenPage, page: usize) -> CourseAction {
    CourseAction::Open(Bookmark { page, ..open_page.bookmark.clone() })
}

/// The way back, the lesson's name, its pages, and what a teacher needs.
pub fn bar(
    course: &Course,
    open_page: &OpenPage,
    on_course: &Callback<CourseAction>,
    on_hand_in: &Callback<MouseEvent>,
) -> Html {
    let OpenPage { bookmark, lesson, .. } = open_page;
    let done = course.ticks();
    let is_practice = bookmark.lesson == LessonId::Practice;
    let title = if is_practice { t!("course-practice").into() } else { inline(&lesson.title) };
    let dot = |page: usize| {
        let done = done.contains(&page);
        let label = t!(if done { "course-page-done" } else { "course-page" }, number = page + 1);
        html! {
            <button
                class={classes!(done.then_some("done"))}
                aria-label={label.clone()}
                title={label}
                aria-current={(page == bookmark.page).then_some("step")}
                onclick={go(on_course, turn_to(open_page, page))}
            >
                if done && page != bookmark.page { { "✓" } } else { { page + 1 } }
            </button>
        }
    };
    let choice = lesson.code.filter(|_| lesson.codes.len() > 1 && !course.is_code_settled());
    html! {
        <div class="lesson-bar">
            <button class="button" hidden={open_page.is_assigned} onclick={go(on_course, CourseAction::Close)}>
                { icon(Icon::Left) }
                { t!("course-all") }
            </button>
            <strong class="lesson-name">
                { title.clone() }
            </strong>
            if is_practice {
                <span class="pages hint">
                    { t!("course-solved", count = course.solved_in_practice()) }
                </span>
            } else {
                <nav class="pages" aria-label={t!("course-pages")}>
                    { for (0..lesson.pages.len()).map(dot) }
                </nav>
            }
            <span class="choices">
                <>{ choice.map(|code| learners_choice(code, on_course)) }</>
                <>if open_page.has_cases() && !open_page.is_assigned { { another_case(open_page, on_course) } }</>
                <Erase
                    lesson={bookmark.lesson.clone()}
                    {title}
                    erasure={Erasure::Reset}
                    projected={course.projector}
                    assigned={open_page.is_assigned}
                    {on_course}
                />
                if open_page.is_assigned {
                    <button class="accent" aria-haspopup="dialog" onclick={on_hand_in}>{ t!("hand-in") }</button>
                } else {
                    { for_class(course, is_practice, on_course) }
                }
            </span>
        </div>
    }
}

fn another_case(open_page: &OpenPage, on_course: &Callback<CourseAction>) -> Html {
    let Bookmark { lesson, seed, .. } = open_page.bookmark.clone();
    let is_generated = open_page.lesson.is_generated();
    let onclick = on_course.reform(move |_| {
        let seed = if is_generated { fresh_seed() } else { seed + 1 };
        CourseAction::Open(Bookmark { lesson: lesson.clone(), page: 0, seed })
    });
    let number = if is_generated { seed } else { seed + 1 };
    html! {
        <>
            <span class="hint">{ t!("course-seed", seed = number.to_string()) }</span>
            <button {onclick}>{ t!("course-new-case") }</button>
        </>
    }
}

fn for_class(course: &Course, is_practice: bool, on_course: &Callback<CourseAction>) -> Html {
    let assigned = course.clone();
    html! {
        <>
            <button
                class={classes!("for-class", course.projector.then_some("accent"))}
                aria-pressed={course.projector.to_string()}
                title={t!("course-projector-help")}
                onclick={go(on_course, CourseAction::Projector(!course.projector))}
            >
                { t!("course-projector") }
            </button>
            if !is_practice {
                <button onclick={go(on_course, CourseAction::Worksheet(true))}>{ t!("course-worksheet") }</button>
                <Menu label={html! {{t!("assign")}}} content={move |()| html! { <Assign course={assigned.clone()} /> }} />
            }
        </>
    }
}

pub fn footer(
    open_page: &OpenPage,
    on_course: &Callback<CourseAction>,
    on_hand_in: &Callback<MouseEvent>,
) -> Html {
    let OpenPage { bookmark, lesson, .. } = open_page;
    let (label, onward) = match bookmark.lesson {
        LessonId::Practice => (
            "course-another",
            CourseAction::Open(Bookmark { seed: bookmark.seed.wrapping_add(1), ..bookmark.clone() }),
        ),
        _ if bookmark.page + 1 == lesson.pages.len() => ("course-finish", CourseAction::Close),
        _ => ("course-next", turn_to(open_page, bookmark.page + 1)),
    };
    let open = open_page.asking().is_some();
    let hands_in = open_page.is_assigned && matches!(onward, CourseAction::Close);
    html! {
        <div class="turning choices">
            <span>
                if let Some(back) = bookmark.page.checked_sub(1) {
                    <button class="button" onclick={go(on_course, turn_to(open_page, back))}>
                        { icon(Icon::Left) }
                        { t!("course-back") }
                    </button>
                }
            </span>
            <button
                class={classes!("onward-page", (!open).then_some("primary"))}
                onclick={if hands_in { on_hand_in.clone() } else { go(on_course, onward) }}
            >
                { t!(if hands_in { "hand-in" } else if open { "course-skip" } else { label }) }
                { icon(Icon::Right) }
            </button>
        </div>
    }
}
