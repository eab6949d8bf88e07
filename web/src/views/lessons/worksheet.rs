//! A lesson for paper: its questions with what is needed to answer them, and if asked for, the key on a sheet of its own.

use tickscope_course::{Exercise, Stage};
use tickscope_session::{CourseAction, OpenPage};
use yew::prelude::*;

use super::language::learners_choice;
use super::markup::{block, inline, written};
use super::paper::{blanks, materials};
use super::question::key;
use super::turning::go;
use crate::browser::window;
use crate::scene::prose;
use crate::widgets::{Icon, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub open_page: OpenPage,
    pub on_course: Callback<CourseAction>,
}

#[component]
pub fn Worksheet(Props { open_page, on_course }: &Props) -> Html {
    let lesson = &open_page.lesson;
    let seed = open_page.bookmark.seed;
    let stages = use_memo((lesson.clone(), seed), |(lesson, seed)| lesson.play(*seed));
    let with_key = use_state_eq(|| false);
    let exercises = lesson.worksheet();
    let staged = || {
        exercises.iter().filter_map(|own| Some((own, stages.as_ref().as_ref().ok()?.get(own.page)?))).zip(1..)
    };
    let exercise = |((exercise, stage), number): ((&Exercise, &Stage), usize)| {
        let task = stage.task.as_ref()?;
        Some(html! {
            <section>
                <h3>{ t!("course-question", number = number) }</h3>
                <>if !exercise.text.is_empty() { { written(&exercise.text) } }</>
                { materials(&lesson.pages[exercise.page], stage, exercise.lists_program) }
                <div class="prompt">{ block(&task.prompt) }</div>
                { blanks(task, &stage.text) }
            </section>
        })
    };
    let answer = |((exercise, stage), number): ((&Exercise, &Stage), usize)| {
        let explanation = &lesson.pages[exercise.page].question.as_ref()?.explanation;
        Some(html! {
            <section><h3>{ t!("course-question", number = number) }</h3>{ key(stage.task.as_ref()?) }{ written(explanation) }</section>
        })
    };
    let toggle_key = {
        let with_key = with_key.clone();
        on_course.reform(move |_| {
            with_key.set(!*with_key);
            CourseAction::RevealAll
        })
    };
    let case = lesson.is_generated().then(|| t!("course-seed", seed = seed.to_string()));
    let edition: String = case
        .as_deref()
        .or(lesson.code.map(|code| code.title()))
        .iter()
        .map(|own| format!(" · {own}"))
        .collect();
    html! {
        <div class="worksheet">
            <div class="choices">
                <button onclick={go(on_course, CourseAction::Worksheet(false))}>
                    { icon(Icon::Left) }
                    { t!("course-to-lesson") }
                </button>
                <button class="primary" onclick={|_| drop(window().print())}>{ t!("course-print") }</button>
                <>{ lesson.code.filter(|_| lesson.codes.len() > 1).map(|code| learners_choice(code, on_course)) }</>
                <label class="with-key">
                    <input type="checkbox" checked={*with_key} onchange={toggle_key} />
                    { t!("course-with-key") }
                </label>
                <span class="hint">{ t!("course-key-reveals") }</span>
            </div>
            <div class="paper">
                <h2>{ inline(&lesson.title) }{ edition.clone() }</h2>
                <p class="blank">{ t!("course-name") }</p>
                if let Err(mistake) = &*stages {
                    <p class="verdict tone-fault">{ prose(mistake.message()) }</p>
                }
                { for staged().filter_map(exercise) }
            </div>
            if *with_key {
                <div class="paper key">
                    <h2>{ t!("course-key") }{ ": " }{ inline(&lesson.title) }{ edition }</h2>
                    { for staged().filter_map(answer) }
                </div>
            }
        </div>
    }
}
