//! The Lessons view: the list of lessons, or one page of one beside the panels that it needs.

mod contents;
mod markup;
mod panels;
mod question;
mod sink;
mod worksheet;

use contents::Contents;
use markup::{inline, written};
use panels::PagePanels;
use question::Asking;
use tickscope_course::Page;
use tickscope_session::{Bookmark, Course, CourseAction, LessonId, OpenPage};
use worksheet::Worksheet;
use yew::prelude::*;

use crate::browser::fresh_seed;
use crate::widgets::{Icon, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub on_course: Callback<CourseAction>,
}

#[component]
pub fn Lessons(Props { course, on_course }: &Props) -> Html {
    let on_page =
        use_callback(on_course.clone(), |action, on_course| on_course.emit(CourseAction::Page(action)));
    let heading = use_node_ref();
    let bookmark = course.open.as_ref().map(|open_page| open_page.bookmark.clone());
    // A new page is read from its heading. A lesson in a frame takes no focus from the page around it.
    use_effect_with((bookmark, course.worksheet, heading.clone()), |(.., heading)| {
        let has_focus = crate::browser::document().has_focus().unwrap_or(false);
        heading.cast::<web_sys::HtmlElement>().filter(|_| has_focus).map(|heading| heading.focus());
        crate::browser::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let Some(open_page) = &course.open else {
        return html! { <Contents course={course.clone()} {on_course} /> };
    };
    if course.worksheet {
        return html! { <Worksheet lesson={open_page.lesson.clone()} seed={open_page.bookmark.seed} {on_course} /> };
    }
    let (page, key) = (open_page.page(), format!("{} {}", open_page.bookmark.page, open_page.bookmark.seed));
    html! {
        <div class={classes!("lesson", course.projector.then_some("projector"))}>
            { bar(course, open_page, on_course) }
            <div class={classes!("lesson-body", page.panels.is_empty().then_some("text-only"))} {key}>
                <article class="lesson-text" aria-labelledby="lesson-heading">
                    <div class="reading">
                        <h2 id="lesson-heading" ref={heading} tabindex="-1">{ page_title(open_page, page) }</h2>
                        if open_page.bookmark.lesson == LessonId::Practice {
                            <p>{ t!("course-practice-lead") }</p>
                        } else {
                            { written(&page.text) }
                        }
                    </div>
                    <Asking open_page={open_page.clone()} on_page={&on_page} />
                    { footer(open_page, on_course) }
                </article>
                if !page.panels.is_empty() { <PagePanels open_page={open_page.clone()} {on_page} /> }
            </div>
        </div>
    }
}

fn page_title(open_page: &OpenPage, page: &Page) -> Html {
    match open_page.bookmark.lesson {
        LessonId::Practice => t!("course-question-number", seed = open_page.bookmark.seed.to_string()).into(),
        _ if page.title.is_empty() => t!("course-page", number = open_page.bookmark.page + 1).into(),
        _ => inline(&page.title),
    }
}

fn go<E: 'static>(on_course: &Callback<CourseAction>, to: CourseAction) -> Callback<E> {
    on_course.reform(move |_| to.clone())
}

fn turn_to(open_page: &OpenPage, page: usize) -> CourseAction {
    CourseAction::Open(Bookmark { page, ..open_page.bookmark.clone() })
}

/// The way back, the lesson's name, its pages, and what a teacher needs.
fn bar(course: &Course, open_page: &OpenPage, on_course: &Callback<CourseAction>) -> Html {
    let OpenPage { bookmark, lesson, .. } = open_page;
    let studied = course.studied(&bookmark.lesson);
    let is_practice = bookmark.lesson == LessonId::Practice;
    let dot = |page: usize| {
        let done = studied.is_some_and(|studied| studied.done.contains(&page));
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
    let new_case = {
        let lesson = bookmark.lesson.clone();
        on_course.reform(move |_| {
            CourseAction::Open(Bookmark { lesson: lesson.clone(), page: 0, seed: fresh_seed() })
        })
    };
    html! {
        <div class="lesson-bar">
            <button class="button" onclick={go(on_course, CourseAction::Close)}>
                { icon(Icon::Left) }
                { t!("course-all") }
            </button>
            <strong class="lesson-name">
                if is_practice { { t!("course-practice") } } else { { inline(&lesson.title) } }
            </strong>
            if is_practice {
                <span class="pages hint">
                    { t!("course-solved", count = studied.map_or(0, |done| done.solved)) }
                </span>
            } else {
                <nav class="pages" aria-label={t!("course-pages")}>
                    { for (0..lesson.pages.len()).map(dot) }
                </nav>
            }
            <span class="choices">
                if lesson.is_generated() {
                    <span class="hint">{ t!("course-seed", seed = bookmark.seed.to_string()) }</span>
                    <button onclick={new_case}>{ t!("course-new-case") }</button>
                }
                <button
                    class={classes!("for-class", course.projector.then_some("accent"))}
                    aria-pressed={course.projector.to_string()}
                    title={t!("course-projector-help")}
                    onclick={go(on_course, CourseAction::Projector(!course.projector))}
                >
                    { t!("course-projector") }
                </button>
                <button hidden={is_practice} onclick={go(on_course, CourseAction::Worksheet(true))}>
                    { t!("course-worksheet") }
                </button>
            </span>
        </div>
    }
}

fn footer(open_page: &OpenPage, on_course: &Callback<CourseAction>) -> Html {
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
                onclick={go(on_course, onward)}
            >
                { t!(if open { "course-skip" } else { label }) }
                { icon(Icon::Right) }
            </button>
        </div>
    }
}
