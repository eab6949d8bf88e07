//! A lesson for paper: its questions with what is needed to answer them, then the key on a page of its own.

use tickscope_course::{Form, Lesson, Page, Panel, Stage, Task, sink};
use tickscope_engine::recording::up_to;
use tickscope_engine::view::script::running_line;
use tickscope_engine::view::source::place_near;
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::{CourseAction, Shared};
use tickscope_systems::scenario::edit;
use tickscope_systems::systems;
use yew::prelude::*;

use super::markup::{block, inline, label, written};
use super::question::key;
use super::sink::listing;
use super::turning::go;
use crate::browser::window;
use crate::scene::prose;
use crate::widgets::{Icon, icon, set_to};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lesson: Shared<Lesson>,
    pub seed: u64,
    pub on_course: Callback<CourseAction>,
}

#[component]
pub fn Worksheet(Props { lesson, seed, on_course }: &Props) -> Html {
    let stages = use_memo((lesson.clone(), *seed), |(lesson, seed)| lesson.play(*seed));
    let with_key = use_state_eq(|| true);
    let pages = || lesson.pages.iter().zip(stages.iter().flatten()).zip(1..);
    let answer = |((page, stage), number): ((&Page, &Stage), usize)| {
        let question = page.question.as_ref()?;
        let task = stage.task.as_ref()?;
        Some(html! {
            <section>{ heading(page, number) }{ key(task) }{ written(&question.explanation) }</section>
        })
    };
    let seeded = lesson.is_generated().then(|| format!(" · {}", t!("course-seed", seed = seed.to_string())));
    html! {
        <div class="worksheet">
            <div class="choices">
                <button onclick={go(on_course, CourseAction::Worksheet(false))}>
                    { icon(Icon::Left) }
                    { t!("course-to-lesson") }
                </button>
                <button class="primary" onclick={|_| drop(window().print())}>{ t!("course-print") }</button>
                <label class="with-key">
                    <input type="checkbox" checked={*with_key} onchange={set_to(&with_key, !*with_key)} />
                    { t!("course-with-key") }
                </label>
            </div>
            <div class="paper">
                <h2>{ inline(&lesson.title) }{ seeded.clone() }</h2>
                <p class="blank">{ t!("course-name") }</p>
                if let Err(mistake) = &*stages {
                    <p class="verdict tone-fault">{ prose(mistake.message()) }</p>
                }
                { for pages().map(|((page, stage), number)| exercise(page, stage, number)) }
            </div>
            if *with_key {
                <div class="paper key">
                    <h2>{ t!("course-key") }{ ": " }{ inline(&lesson.title) }{ seeded }</h2>
                    { for pages().filter_map(answer) }
                </div>
            }
        </div>
    }
}

fn heading(page: &Page, number: usize) -> Html {
    html! { <h3>{ format!("{number}. ") }{ inline(&page.title) }</h3> }
}

fn exercise(page: &Page, stage: &Stage, number: usize) -> Html {
    html! {
        <section>
            { heading(page, number) }
            { written(&page.text) }
            if let Some(task) = &stage.task {
                if !page.panels.is_empty() { { materials(page, stage) } }
                <div class="prompt">{ block(&task.prompt) }</div>
                { blanks(task, &stage.text) }
            }
        </section>
    }
}

/// What stands in for the panels: the scenario, and the code and log at the cursor.
fn materials(page: &Page, stage: &Stage) -> Html {
    const LOG_LINES: usize = 12;
    let recording = &stage.recording;
    let shows = |panel| page.panels.contains(&panel);
    let running = running_line(recording, stage.cursor).filter(|_| stage.cursor < recording.last_step());
    let line = |(text, number): (&str, u32)| {
        html! { <div class={classes!((running == Some(number)).then_some("current"))}>{ text }{ "\n" }</div> }
    };
    let logged = up_to(recording.logs(), stage.cursor).iter().rev().take(LOG_LINES).rev();
    let log: Vec<_> = logged.filter_map(|&step| recording.log_text(step)).collect();
    html! {
        <div class="materials">
            <figure>
                <figcaption>
                    { t!(if running.is_some() { "course-paused" } else { "panel-scenario" }) }
                </figcaption>
                <pre>{ for stage.text.lines().zip(1..).map(line) }</pre>
            </figure>
            if shows(Panel::Source) { { excerpt(stage) } }
            if shows(Panel::Sink) {
                <figure>
                    <figcaption>
                        { t!(if page.attached { "course-with-sink" } else { "course-without-sink" }) }
                    </figcaption>
                    <div class="source wraps">
                        { for sink::code(page.attached).iter().map(|item| listing(&item.lines, |_| false)) }
                    </div>
                </figure>
            }
            if shows(Panel::Log) && !log.is_empty() {
                <figure><figcaption>{ t!("panel-log") }</figcaption><pre>{ log.join("\n") }</pre></figure>
            }
        </div>
    }
}

/// The function that is running: the lines between the two blank ones around the cursor's.
fn excerpt(stage: &Stage) -> Option<Html> {
    let recording = &stage.recording;
    let cursor = stage.cursor;
    let place = place_near(recording, cursor)?;
    let system = systems::find(recording.header().system?)?;
    let shown = system.source(place.file)?.logic();
    let current = place.line;
    let mut blocks = shown.lines.split(|line| line.spans.iter().all(|span| span.text.trim().is_empty()));
    let lines = blocks.find(|block| block.iter().any(|line| line.number == current))?;
    let mut stack: Vec<_> = recording.stack(cursor).map(|frame| recording.function(frame)).collect();
    stack.reverse();
    Some(html! {
        <figure>
            <figcaption>{ place.file }</figcaption>
            <div class="source wraps">{ listing(lines, |line| line.number == current) }</div>
            if !stack.is_empty() {
                <p>{ prose(&message!("course-stack", calls = code(stack.join(" › ")))) }</p>
            }
        </figure>
    })
}

fn blanks(task: &Task, scenario: &str) -> Html {
    match &task.form {
        Form::Pick(choices) | Form::Order(choices) => html! {
            <ul class={classes!("boxes", matches!(task.form, Form::Pick(_)).then_some("round"))}>
                { for choices.iter().map(|choice| html! { <li>{label(&choice.label)}</li> }) }
            </ul>
        },
        Form::Switch => {
            let switches = edit::system_of(scenario).into_iter().flat_map(|system| system.switches);
            let list: Vec<_> =
                switches.map(|switch| format!("{}: {}", switch.name, switch.values.join(" | "))).collect();
            html! { <><pre>{ list.join("\n") }</pre><p class="blank">{ t!("course-your-answer") }</p></> }
        }
        Form::Edit => (0..4).map(|_| html! { <p class="blank" /> }).collect(),
        _ => html! { <p class="blank">{ t!("course-your-answer") }</p> },
    }
}
