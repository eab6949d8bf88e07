//! The list of lessons, with how far each has got.

use tickscope_course::Shelf;
use tickscope_format::message;
use tickscope_session::{
    Bookmark, Command, Course, CourseAction, Erasure, LessonId, Listed, View, WorkshopAction,
};
use yew::prelude::*;

use super::erase::Erase;
use super::language::learners_choice;
use super::markup::inline;
use super::turning::go;
use crate::browser::{document, fresh_seed};
use crate::scene::prose;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
    pub command: Callback<Command>,
}

/// One entry of the list.
struct Card {
    id: LessonId,
    class: Classes,
    mark: String,
    title: Html,
    summary: Html,
    status: String,
    minutes: Option<u64>,
}

#[component]
pub fn Contents(Props { course, command }: &Props) -> Html {
    let on_course = &command.reform(Command::Course);
    let shelves = use_memo((), |()| {
        [Shelf::Course, Shelf::Cases, Shelf::Systems].map(|shelf| course.built_in_lessons(shelf))
    });
    let [built_in, cases, systems] = &*shelves;
    let own = use_memo(course.progress.clone(), |_| course.own_lessons());
    let heading = use_node_ref();
    // Reset and Remove go with what they erased, and would take the focus along.
    use_effect_with((course.progress.clone(), heading.clone()), |(_, heading)| {
        let is_lost = document().active_element().is_some_and(|focused| focused.tag_name() == "BODY");
        if is_lost && document().has_focus().unwrap_or(false) {
            heading.cast::<web_sys::HtmlElement>().map(|heading| heading.focus());
        }
    });
    let lessons = || built_in.iter().chain(cases.first());
    let next = lessons().position(|lesson| course.done(&lesson.id, lesson.pages).len() < lesson.pages);
    let numbered = |(index, lesson): (usize, &Listed)| {
        entry(course, lesson_card(course, lesson, (index + 1).to_string(), next == Some(index)), command)
    };
    let on_system = |(lesson, letter): (&Listed, char)| {
        entry(course, lesson_card(course, lesson, letter.to_string(), false), command)
    };
    let has_begun_systems =
        systems.iter().map(|lesson| &lesson.id).chain([&LessonId::Practice]).any(|id| course.is_begun(id));
    let own_entries = |superseded: bool| {
        let lessons = own.iter().filter(|lesson| lesson.is_superseded == superseded);
        let entries =
            lessons.map(|lesson| entry(course, lesson_card(course, lesson, "•".into(), false), command));
        html! { <ul class="cards own">{ for entries }</ul> }
    };
    let superseded = own.iter().filter(|lesson| lesson.is_superseded).count();
    html! {
        <div class="contents">
            <div>
                <div role="alert">{ mistake(course) }</div>
                <header>
                    <h2 ref={heading} tabindex="-1">{ t!("course-title") }</h2>
                    <span class="choices"><span class="hint" aria-hidden="true">{ t!("course-code") }</span>{ learners_choice(course.code, on_course) }</span>
                </header>
                <p class="lead">{ t!("course-lead") }</p>
                if course.projector {
                    <div class="projecting choices">
                        <p>{ t!("course-projecting") }</p>
                        <button onclick={go(on_course, CourseAction::Projector(false))}>
                            { t!("course-projector-off") }
                        </button>
                    </div>
                }
                if !own.is_empty() {
                    <h3>{ t!("course-own") }</h3>
                    { own_entries(false) }
                    if superseded > 0 {
                        <details>
                            <summary>{ t!("course-superseded", count = superseded) }</summary>
                            { own_entries(true) }
                        </details>
                    }
                    <h3>{ t!("course-built-in") }</h3>
                }
                <ol class="cards course">{ for lessons().enumerate().map(numbered) }</ol>
                <h3>{ t!("course-practice") }</h3>
                <ul class="cases">{ for cases.iter().zip(0..).map(|(case, seed)| case_entry(course, case, seed, on_course)) }</ul>
                <h3>{ t!("course-for-teachers") }</h3>
                <div class="choices">
                    <button onclick={command.reform(|_| Command::Show(View::Build))}>{ t!("build") }</button>
                    <button onclick={command.reform(|_| Command::Show(View::Marks))}>{ t!("marks") }</button>
                    <span class="hint">{ t!("course-teachers") }</span>
                </div>
                <details class="systems" open={has_begun_systems}>
                    <summary>{ t!("course-systems") }</summary>
                    <ol class="cards">{ for systems.iter().zip('A'..).map(on_system) }</ol>
                    <ul class="cards">{ entry(course, practice_card(course), command) }</ul>
                </details>
            </div>
        </div>
    }
}

fn case_entry(course: &Course, case: &Listed, seed: u64, on_course: &Callback<CourseAction>) -> Html {
    let solved = course.solved_in_case(seed);
    let open = CourseAction::Open(Bookmark { lesson: case.id.clone(), page: 0, seed });
    html! {
        <li>
            <button class={classes!((solved >= case.pages).then_some("done"))} onclick={go(on_course, open)}>
                { inline(&case.title) }
                <span class="standing">{ (solved > 0).then(|| format!("{solved}/{}", case.pages)) }</span>
            </button>
        </li>
    }
}

fn mistake(course: &Course) -> Option<Html> {
    let mistake = course.mistake.as_ref()?;
    let line = i64::from(mistake.line());
    let cause = mistake.message().clone();
    let said =
        message!(if line == 0 { "course-failed" } else { "course-failed-at" }, line = line, cause = cause);
    Some(html! { <p class="verdict tone-fault">{ prose(&said) }</p> })
}

fn lesson_card(course: &Course, lesson: &Listed, mark: String, is_next: bool) -> Card {
    let done = course.done(&lesson.id, lesson.pages).len();
    let is_done = done == lesson.pages;
    let status = match done {
        _ if is_done => t!("course-done"),
        0 if is_next => t!("course-start"),
        0 => String::new(),
        _ => t!("course-part-done", done = done, pages = lesson.pages),
    };
    let is_final = lesson.id == LessonId::cases();
    Card {
        id: lesson.id.clone(),
        class: classes!(is_done.then_some("done"), is_next.then_some("next")),
        mark: if is_done { "✓".into() } else { mark },
        title: if is_final { t!("course-final").into() } else { inline(&lesson.title) },
        summary: if is_final { t!("course-final-summary").into() } else { inline(&lesson.summary) },
        status,
        minutes: lesson.minutes,
    }
}

fn practice_card(course: &Course) -> Card {
    let solved = course.solved_in_practice();
    Card {
        id: LessonId::Practice,
        class: classes!("practice"),
        mark: "∞".into(),
        title: t!("course-arena-practice").into(),
        summary: t!("course-practice-summary").into(),
        status: if solved > 0 { t!("course-solved", count = solved) } else { String::new() },
        minutes: None,
    }
}

fn entry(course: &Course, card: Card, command: &Callback<Command>) -> Html {
    let on_course = &command.reform(Command::Course);
    let Card { id, class, mark, title, summary, status, minutes } = card;
    let erase = |erasure| html! { <Erase lesson={id.clone()} title={title.clone()} {erasure} class="link" {on_course} /> };
    let reset = course.is_begun(&id).then(|| erase(Erasure::Reset));
    let remove = matches!(id, LessonId::Own(_)).then(|| erase(Erasure::Remove));
    let edit = match id.clone() {
        LessonId::Own(text) => {
            let onclick = command.reform(move |_| Command::Build(WorkshopAction::Open(text.clone())));
            html! { <button class="link" {onclick}>{ t!("code-edit") }</button> }
        }
        _ => Html::default(),
    };
    html! {
        <li key={id.key()}>
            <button class={classes!("card", class)} onclick={go(on_course, CourseAction::Resume(id.clone(), fresh_seed()))}>
                <span class="mark">{ mark }</span>
                <strong>{ title.clone() }</strong>
                <span class="summary">{ summary }</span>
                <span class="facts">
                    <span class="standing">{ status }</span>
                    if let Some(minutes) = minutes { <span>{ t!("course-minutes", count = minutes) }</span> }
                </span>
            </button>
            <div class="erasers">{ edit }{ reset }{ remove }</div>
        </li>
    }
}
