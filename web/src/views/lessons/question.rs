//! The question of a page: its controls, its hints and the verdict.

use tickscope_course::{Answer, Choice, Form, Task};
use tickscope_session::{OpenPage, Outcome, PageAction};
use yew::prelude::*;

use super::edits::diff;
use super::markup::{block, label, written};
use crate::browser::document;
use crate::scene::prose;
use crate::widgets::on_value;

/// After this many wrong answers, the learner may ask to be told.
const TRIES: u32 = 2;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub open_page: OpenPage,
    pub on_page: Callback<PageAction>,
}

#[component]
pub fn Asking(Props { open_page, on_page }: &Props) -> Html {
    let attempt = &open_page.attempt;
    use_attention(attempt.outcome, attempt.wrongs, attempt.hints);
    let Some((task, question)) = open_page.stage.task.as_ref().zip(open_page.page().question.as_ref()) else {
        return Html::default();
    };
    let open = attempt.outcome == Outcome::Unanswered;
    let hints = question.hints.len();
    let is_running = open_page.coding.running.is_some();
    let on = |action: PageAction| on_page.reform(move |_| action.clone());
    let onsubmit = on_page.reform(|event: SubmitEvent| {
        event.prevent_default();
        PageAction::Check
    });
    let hint = |(hint, number): (_, usize)| {
        html! { <li><strong>{ t!("course-hint-number", number = number) }</strong>{ block(hint) }</li> }
    };
    let verdict = match (attempt.outcome, &attempt.reason) {
        (Outcome::Unanswered, None) => Html::default(),
        (Outcome::Unanswered, Some(reason)) => html! {
            // Keyed, so that the same reason given twice is seen and heard twice.
            <div class="verdict tone-fault" key={attempt.wrongs}>
                <strong>{ "✗ " }{ t!("course-wrong") }</strong>
                { reason.computed.as_ref().map(|said| html! { <p>{prose(said)}</p> }) }
                { reason.written.as_ref().map(written) }
            </div>
        },
        (outcome, _) => html! {
            <div class={classes!("verdict", if outcome == Outcome::Right { "tone-good" } else { "told" })}>
                if outcome == Outcome::Right {
                    <strong>{ "✓ " }{ t!("course-right") }</strong>
                    <>if open_page.was_revealed { <p>{ t!("course-not-counted") }</p> }</>
                    <>if matches!(task.form, Form::Repair(_)) { <p>{ t!("course-tests-pass") }</p> }</>
                } else {
                    <strong>{ t!("course-told") }</strong>
                    { key(task) }
                }
                { written(&question.explanation) }
            </div>
        },
    };
    html! {
        <form class="question" aria-labelledby="lesson-prompt" {onsubmit}>
            <div id="lesson-prompt" class="prompt">{ block(&task.prompt) }</div>
            <fieldset aria-labelledby="lesson-prompt" disabled={!open}>
                { controls(open_page, task, on_page) }
            </fieldset>
            <div class="choices">
                if open {
                    <button class="primary check-answer" disabled={open_page.answer().is_none()} aria-disabled={is_running.then_some("true")}>
                        { t!(if is_running { "code-running" } else { "course-check" }) }
                    </button>
                    if hints > 0 {
                        <button
                            type="button"
                            class="ask-hint"
                            aria-disabled={(attempt.hints >= hints).to_string()}
                            onclick={on(PageAction::Hint)}
                        >
                            { t!("course-hint", count = hints.saturating_sub(attempt.hints)) }
                        </button>
                    }
                    if matches!(task.form, Form::Edit | Form::Switch | Form::Breakpoint(_)) || open_page.written_repair().is_some() {
                        <button type="button" onclick={on(PageAction::Again)}>{ t!("course-start-over") }</button>
                    }
                    if attempt.wrongs >= TRIES && !open_page.is_assigned {
                        <button type="button" class="tell" onclick={on(PageAction::Reveal)}>
                            { t!("course-tell") }
                        </button>
                    }
                }
            </div>
            <div class="feedback" aria-live="polite">
                <div>{ verdict }</div>
                <ul class="hints">
                    { for question.hints.iter().zip(1..).take(if open { attempt.hints } else { 0 }).map(hint) }
                </ul>
            </div>
            <div>
                if !open && !open_page.is_assigned {
                    <button type="button" class="link" onclick={on(PageAction::Again)}>
                        { t!("course-again") }
                    </button>
                }
            </div>
        </form>
    }
}

/// Brings new feedback into view. Once the question is settled its buttons go, so the focus moves on.
#[hook]
fn use_attention(outcome: Outcome, wrongs: u32, hints: usize) {
    let before = use_mut_ref(|| (outcome, wrongs, hints));
    use_effect_with((outcome, wrongs, hints), move |now| {
        let was = before.replace(*now);
        let find = |selector| document().query_selector(selector).ok().flatten();
        let next = if outcome == Outcome::Unanswered { "#lesson-heading" } else { ".onward-page" };
        if let Some(next) = find(next).filter(|_| was.0 != outcome) {
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(next).focus().ok();
        }
        let news = if was.2 == hints { ".question .verdict" } else { ".hints > :last-child" };
        if let Some(news) = find(news).filter(|_| was != *now) {
            let options = web_sys::ScrollIntoViewOptions::new();
            options.set_block(web_sys::ScrollLogicalPosition::Nearest);
            news.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}

fn controls(open_page: &OpenPage, task: &Task, on_page: &Callback<PageAction>) -> Html {
    let given = open_page.attempt.answer.as_ref();
    let open = open_page.asking().is_some();
    let how = |id: &'static str| html! { if open { <p class="hint">{ t!(id) }</p> } };
    match &task.form {
        Form::Typed => {
            let give = on_page.clone();
            html! {
                <input
                    class="typed"
                    aria-labelledby="lesson-prompt"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    placeholder={t!("course-your-answer")}
                    value={given.map(|given| task.name_of(given)).unwrap_or_default()}
                    oninput={on_value(move |text| give.emit(PageAction::Give(Answer::Typed(text))))}
                />
            }
        }
        Form::Pick(choices) => options(choices.iter().map(|choice| label(&choice.label)), given, on_page),
        Form::Repair(_) if open_page.written_repair().is_some() => how("course-how-write"),
        Form::Repair(repair) => html! {
            <>{ how("course-how-choose") }{ options(repair.edits.iter().map(|(edit, _)| diff(edit)), given, on_page) }</>
        },
        Form::Order(stations) => html! {
            <>{ how("course-how-order") }{ order(stations, given, open, on_page) }</>
        },
        Form::Line { .. } | Form::ProgramLine(_) | Form::Breakpoint(_) => match given {
            Some(given @ Answer::Line(number)) => html! {
                <p class="option chosen">
                    <span class="hint">{ number }</span>
                    <code>{ task.name_of(given) }</code>
                </p>
            },
            _ if matches!(task.form, Form::Breakpoint(_)) => how("course-how-stop"),
            _ => how("course-how-line"),
        },
        Form::Edit => how("course-how-edit"),
        Form::Switch => how("course-how-switch"),
        Form::Sink => how("course-how-sink"),
    }
}

fn options(
    labels: impl Iterator<Item = Html>,
    given: Option<&Answer>,
    on_page: &Callback<PageAction>,
) -> Html {
    let option = |(index, label): (usize, Html)| {
        html! {
            <label class="option">
                <input
                    type="radio"
                    name="choice"
                    checked={given == Some(&Answer::Pick(index))}
                    onchange={on_page.reform(move |_| PageAction::Give(Answer::Pick(index)))}
                />
                { label }
            </label>
        }
    };
    labels.enumerate().map(option).collect()
}

/// The stations stay where they are, and take their numbers as they are pressed.
fn order(stations: &[Choice], given: Option<&Answer>, open: bool, on_page: &Callback<PageAction>) -> Html {
    let so_far = match given {
        Some(Answer::Order(order)) => order.as_slice(),
        _ => &[],
    };
    let station = |index: usize| {
        let place = so_far.iter().position(|&placed| placed == index);
        let next = match place {
            Some(place) => so_far[..place].to_vec(),
            None => [so_far, &[index]].concat(),
        };
        html! {
            <button
                type="button"
                class="option"
                aria-pressed={place.is_some().to_string()}
                onclick={on_page.reform(move |_| PageAction::Give(Answer::Order(next.clone())))}
            >
                <span class="rank">{ place.map(|place| place + 1) }</span>
                { label(&stations[index].label) }
            </button>
        }
    };
    if open {
        (0..stations.len()).map(station).collect()
    } else {
        so_far.iter().copied().map(station).collect()
    }
}

/// The right answer, for one who asks and for the worksheet's key.
pub fn key(task: &Task) -> Html {
    match (&task.form, &task.key) {
        (Form::Pick(choices), Answer::Pick(index)) => html! { <p>{ label(&choices[*index].label) }</p> },
        (Form::Order(stations), Answer::Order(order)) => html! {
            <div class="markup">
                <ol>{ for order.iter().map(|&index| html! { <li>{label(&stations[index].label)}</li> }) }</ol>
            </div>
        },
        (Form::Repair(repair), Answer::Pick(index)) => diff(&repair.edits[*index].0),
        (_, key @ Answer::Line(line)) => html! { <pre>{ format!("{line}  {}", task.name_of(key)) }</pre> },
        (_, Answer::Attached(attached)) => {
            html! { <p>{ t!(if *attached { "sink-attached" } else { "sink-detached" }) }</p> }
        }
        (_, key) => html! { <pre>{ task.name_of(key) }</pre> },
    }
}
