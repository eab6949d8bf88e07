//! The Lessons view: the list of lessons, or one page of one beside the panels that it needs.

mod bench;
mod contents;
mod markup;
mod question;
mod sink;
mod worksheet;

use bench::Bench;
use contents::Contents;
use markup::{inline, written};
use question::Asking;
use tickscope_course::Page;
use worksheet::Worksheet;
use yew::prelude::*;

use crate::model::{Action, Bookmark, Course, Sitting, Study, Which, fresh_seed};
use crate::widgets::{Icon, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub act: Callback<Action>,
}

#[component]
pub fn Lessons(Props { course, act }: &Props) -> Html {
    let study = use_callback(act.clone(), |study, act| act.emit(Action::Study(study)));
    let deed = use_callback(study.clone(), |deed, study| study.emit(Study::Do(deed)));
    let heading = use_node_ref();
    let bookmark = course.sitting.as_ref().map(|sitting| sitting.bookmark.clone());
    // A new page is read from its heading. A lesson in a frame takes no focus from the page around it.
    use_effect_with((bookmark, course.worksheet, heading.clone()), |(.., heading)| {
        let has_focus = crate::browser::document().has_focus().unwrap_or(false);
        heading.cast::<web_sys::HtmlElement>().filter(|_| has_focus).map(|heading| heading.focus());
        crate::browser::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let Some(sitting) = &course.sitting else {
        return html! { <Contents course={course.clone()} {study} /> };
    };
    if course.worksheet {
        return html! { <Worksheet lesson={sitting.lesson.clone()} seed={sitting.bookmark.seed} {study} /> };
    }
    let (page, key) = (sitting.page(), format!("{} {}", sitting.bookmark.page, sitting.bookmark.seed));
    html! {
        <div class={classes!("lesson", course.projector.then_some("projector"))}>
            { bar(course, sitting, &study) }
            <div class={classes!("lesson-body", page.panels.is_empty().then_some("text-only"))} {key}>
                <article class="lesson-text" aria-labelledby="lesson-heading">
                    <div class="reading">
                        <h2 id="lesson-heading" ref={heading} tabindex="-1">{ page_title(sitting, page) }</h2>
                        if sitting.bookmark.which == Which::Practice {
                            <p>{ t!("course-practice-lead") }</p>
                        } else {
                            { written(&page.text) }
                        }
                    </div>
                    <Asking sitting={sitting.clone()} deed={&deed} />
                    { footer(sitting, &study) }
                </article>
                if !page.panels.is_empty() { <Bench sitting={sitting.clone()} {deed} /> }
            </div>
        </div>
    }
}

fn page_title(sitting: &Sitting, page: &Page) -> Html {
    match sitting.bookmark.which {
        Which::Practice => t!("course-question-number", seed = sitting.bookmark.seed.to_string()).into(),
        _ if page.title.is_empty() => t!("course-page", number = sitting.bookmark.page + 1).into(),
        _ => inline(&page.title),
    }
}

fn go<E: 'static>(study: &Callback<Study>, to: Study) -> Callback<E> {
    study.reform(move |_| to.clone())
}

fn turn_to(sitting: &Sitting, page: usize) -> Study {
    Study::Open(Bookmark { page, ..sitting.bookmark.clone() })
}

/// The way back, the lesson's name, its pages, and what a teacher needs.
fn bar(course: &Course, sitting: &Sitting, study: &Callback<Study>) -> Html {
    let Sitting { bookmark, lesson, .. } = sitting;
    let studied = course.studied(&bookmark.which);
    let is_practice = bookmark.which == Which::Practice;
    let dot = |page: usize| {
        let done = studied.is_some_and(|studied| studied.done.contains(&page));
        let label = t!(if done { "course-page-done" } else { "course-page" }, number = page + 1);
        html! {
            <button
                class={classes!(done.then_some("done"))}
                aria-label={label.clone()}
                title={label}
                aria-current={(page == bookmark.page).then_some("step")}
                onclick={go(study, turn_to(sitting, page))}
            >
                if done && page != bookmark.page { { "✓" } } else { { page + 1 } }
            </button>
        }
    };
    let new_case = {
        let which = bookmark.which.clone();
        study.reform(move |_| Study::Open(Bookmark { which: which.clone(), page: 0, seed: fresh_seed() }))
    };
    html! {
        <div class="lesson-bar">
            <button class="button" onclick={go(study, Study::Close)}>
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
                    onclick={go(study, Study::Projector(!course.projector))}
                >
                    { t!("course-projector") }
                </button>
                <button hidden={is_practice} onclick={go(study, Study::Worksheet(true))}>
                    { t!("course-worksheet") }
                </button>
            </span>
        </div>
    }
}

fn footer(sitting: &Sitting, study: &Callback<Study>) -> Html {
    let Sitting { bookmark, lesson, .. } = sitting;
    let (label, onward) = match bookmark.which {
        Which::Practice => (
            "course-another",
            Study::Open(Bookmark { seed: bookmark.seed.wrapping_add(1), ..bookmark.clone() }),
        ),
        _ if bookmark.page + 1 == lesson.pages.len() => ("course-finish", Study::Close),
        _ => ("course-next", turn_to(sitting, bookmark.page + 1)),
    };
    let open = sitting.asking().is_some();
    html! {
        <div class="turning choices">
            <span>
                if let Some(back) = bookmark.page.checked_sub(1) {
                    <button class="button" onclick={go(study, turn_to(sitting, back))}>
                        { icon(Icon::Left) }
                        { t!("course-back") }
                    </button>
                }
            </span>
            <button
                class={classes!("onward-page", (!open).then_some("primary"))}
                onclick={go(study, onward)}
            >
                { t!(if open { "course-skip" } else { label }) }
                { icon(Icon::Right) }
            </button>
        </div>
    }
}
