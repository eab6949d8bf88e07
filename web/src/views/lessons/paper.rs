//! What stands on a worksheet in the place of a page's panels and controls.

use tickscope_course::{Form, Page, Panel, Stage, Task, sink};
use tickscope_engine::recording::up_to;
use tickscope_engine::view::script::running_line;
use tickscope_engine::view::source::place_near;
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_systems::scenario::edit;
use tickscope_systems::systems;
use yew::prelude::*;

use super::markup::label;
use super::sink::listing;
use crate::scene::prose;

pub fn materials(page: &Page, stage: &Stage, lists_program: bool) -> Html {
    match page.is_program() {
        true => of_program(stage, lists_program),
        false if page.panels.is_empty() => Html::default(),
        false => of_scenario(page, stage),
    }
}

fn of_program(stage: &Stage, is_listed: bool) -> Html {
    let lines = stage.text.lines().zip(1..).map(|(text, number): (_, u32)| format!("{number:>3}  {text}\n"));
    let pause = stage.pause().map(|(line, time)| t!("course-pause", line = i64::from(line), count = time));
    html! {
        <>
            <>if is_listed { <pre class="listing">{ lines.collect::<String>() }</pre> }</>
            <>{ pause.map(|said| html! { <p>{ said }</p> }) }</>
        </>
    }
}

/// The scenario, and the code and log at the cursor.
fn of_scenario(page: &Page, stage: &Stage) -> Html {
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

pub fn blanks(task: &Task, scenario: &str) -> Html {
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
        Form::Edit | Form::Repair(_) => (0..4).map(|_| html! { <p class="blank" /> }).collect(),
        Form::Line { .. } | Form::ProgramLine(_) | Form::Breakpoint(_) => {
            html! { <p class="blank">{ t!("course-line-number") }</p> }
        }
        _ => html! { <p class="blank">{ t!("course-your-answer") }</p> },
    }
}
