//! The Lessons view: the list of lessons, or one page of one beside the panels that it needs.

mod assigning;
mod clicks;
mod contents;
mod edits;
mod erase;
mod handing_in;
mod language;
mod markup;
mod page;
mod panels;
mod paper;
mod program;
mod question;
mod sink;
mod turning;
mod worksheet;

use clicks::use_single_click;
use contents::Contents;
use handing_in::{HandIn, use_score};
pub(super) use language::code_choice;
pub(super) use markup::inline;
pub(super) use page::LessonPage;
use tickscope_session::{Command, Course, CourseAction};
use turning::{bar, footer};
use worksheet::Worksheet;
use yew::prelude::*;

use crate::widgets::set_to;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub command: Callback<Command>,
}

#[component]
pub fn Lessons(Props { course, command }: &Props) -> Html {
    let on_course = &use_callback(command.clone(), |action, command| command.emit(Command::Course(action)));
    let on_page =
        use_callback(on_course.clone(), |action, on_course| on_course.emit(CourseAction::Page(action)));
    let heading = use_node_ref();
    let is_handing_in = use_state_eq(|| false);
    let bookmark = course.open.as_ref().map(|open_page| open_page.bookmark.clone());
    use_single_click();
    use_score(course.standing());
    // A new page is read from its heading. A lesson in a frame takes no focus from the page around it.
    use_effect_with((bookmark, course.worksheet, heading.clone()), |(.., heading)| {
        let has_focus = crate::browser::document().has_focus().unwrap_or(false);
        heading.cast::<web_sys::HtmlElement>().filter(|_| has_focus).map(|heading| heading.focus());
        crate::browser::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let Some(open_page) = &course.open else {
        return match course.library() {
            Some(_) => html! { <Contents course={course.clone()} {command} /> },
            None => html! { <p class="empty">{ t!("course-loading") }</p> },
        };
    };
    if course.worksheet {
        return html! { <Worksheet open_page={open_page.clone()} {on_course} /> };
    }
    let key = format!("{} {} {:?}", open_page.bookmark.page, open_page.bookmark.seed, open_page.lesson.code);
    let on_hand_in = set_to(&is_handing_in, true);
    let footer = footer(open_page, on_course, &on_hand_in);
    html! {
        <div class={classes!("lesson", course.projector.then_some("projector"))}>
            { bar(course, open_page, on_course, &on_hand_in) }
            <>
                <LessonPage {key} open_page={open_page.clone()} {on_page} {heading} is_projected={course.projector} {footer} />
            </>
            <>if *is_handing_in { <HandIn course={course.clone()} on_close={set_to(&is_handing_in, false)} /> }</>
        </div>
    }
}
