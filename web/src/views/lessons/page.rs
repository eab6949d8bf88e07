//! One page of a lesson: its text and question, beside the panels that it needs.

use tickscope_session::{LessonId, OpenPage, PageAction};
use yew::prelude::*;

use super::markup::{inline, written};
use super::panels::PagePanels;
use super::program::{Mending, ProgramPanels};
use super::question::Asking;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub open_page: OpenPage,
    pub on_page: Callback<PageAction>,
    #[prop_or_default]
    pub heading: NodeRef,
    /// Its text scrolls by itself, so the keyboard must be able to reach it.
    #[prop_or_default]
    pub is_projected: bool,
    #[prop_or_default]
    pub footer: Html,
}

#[component]
pub fn LessonPage(Props { open_page, on_page, heading, is_projected, footer }: &Props) -> Html {
    let page = open_page.page();
    let class = classes!(
        "lesson-body",
        page.panels.is_empty().then_some("text-only"),
        page.is_program().then_some("of-program")
    );
    let panels = match (page.is_program(), open_page.coding.is_editing) {
        _ if page.panels.is_empty() => Html::default(),
        (true, true) => html! { <Mending open_page={open_page.clone()} {on_page} /> },
        (true, false) => html! { <ProgramPanels open_page={open_page.clone()} {on_page} /> },
        (false, _) => html! { <PagePanels open_page={open_page.clone()} {on_page} /> },
    };
    html! {
        <div {class}>
            <article class="lesson-text" aria-labelledby="lesson-heading">
                <div class="reading" tabindex={is_projected.then_some("0")}>
                    <h2 id="lesson-heading" ref={heading} tabindex="-1">{ title(open_page) }</h2>
                    if open_page.bookmark.lesson == LessonId::Practice {
                        <p>{ t!("course-practice-lead") }</p>
                    } else {
                        { written(&page.text) }
                    }
                </div>
                <Asking open_page={open_page.clone()} {on_page} />
                { footer.clone() }
            </article>
            { panels }
        </div>
    }
}

fn title(open_page: &OpenPage) -> Html {
    let page = open_page.page();
    match open_page.bookmark.lesson {
        LessonId::Practice => t!("course-question-number", seed = open_page.bookmark.seed.to_string()).into(),
        _ if page.title.is_empty() => t!("course-page", number = open_page.bookmark.page + 1).into(),
        _ => inline(&page.title),
    }
}
