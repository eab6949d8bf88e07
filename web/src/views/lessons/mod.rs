//! The Lessons view: the list of lessons, or one page of one beside the panels that it needs.

mod clicks;
mod contents;
mod erase;
mod markup;
mod panels;
mod question;
mod sink;
mod turning;
mod worksheet;

use clicks::use_single_click;
use contents::Contents;
use markup::{inline, written};
use panels::PagePanels;
use question::Asking;
use tickscope_course::Page;
use tickscope_session::{Course, CourseAction, LessonId, OpenPage};
use turning::{bar, footer};
use worksheet::Worksheet;
use yew::prelude::*;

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
    use_single_click();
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
    let page = open_page.page();
    let key = format!("{} {}", open_page.bookmark.page, open_page.bookmark.seed);
    html! {
        <div class={classes!("lesson", course.projector.then_some("projector"))}>
            { bar(course, open_page, on_course) }
            <div class={classes!("lesson-body", page.panels.is_empty().then_some("text-only"))} {key}>
                <article class="lesson-text" aria-labelledby="lesson-heading">
                    <div class="reading" tabindex={course.projector.then_some("0")}>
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
