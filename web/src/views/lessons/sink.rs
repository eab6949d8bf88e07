//! The sink panel: the page's scenario, really run with a sink and without one.

use tickscope_course::{Form, sink};
use tickscope_engine::view::source::SourceLine;
use tickscope_session::{OpenPage, PageAction};
use yew::prelude::*;

use crate::widgets::grouped;

const MOST_LINES: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub open_page: OpenPage,
    pub on_page: Callback<PageAction>,
}

#[component]
pub fn Sink(Props { open_page, on_page }: &Props) -> Html {
    let attached = open_page.attached;
    let code = use_memo(attached, |&attached| sink::code(attached));
    let trial = use_memo((open_page.debugger.document.text().clone(), attached), |(text, attached)| {
        sink::trial(text, *attached).ok()
    });
    // To attach or detach is itself the answer to one form of question, and spoils the others.
    let free = matches!(open_page.asking(), None | Some(Form::Sink));
    let state = |on: bool| {
        html! {
            <button
                aria-pressed={(attached == on).to_string()}
                disabled={!free}
                onclick={on_page.reform(move |_| PageAction::Attach(on))}
            >
                { t!(if on { "sink-attached" } else { "sink-detached" }) }
            </button>
        }
    };
    let item =
        |item: &sink::Excerpt| listing(&item.lines, |line| free && item.running.contains(&line.number));
    let results = (*trial).as_ref().filter(|_| free).map(|trial| {
        let reading = |(path, value)| html! { <li><code>{ format!("{path} = {value}") }</code></li> };
        html! {
            <>
                <div>
                    <h3>{ t!("sink-heard") }</h3>
                    <p>{ t!("sink-calls", calls = grouped(trial.calls), lines = trial.lines.len()) }</p>
                    <pre>{ trial.lines[..trial.lines.len().min(MOST_LINES)].join("\n") }</pre>
                </div>
                if trial.readings().next().is_some() {
                    <div>
                        <h3>{ t!("sink-readings") }</h3>
                        <ul>{ for trial.readings().take(MOST_LINES).map(reading) }</ul>
                    </div>
                }
            </>
        }
    });
    html! {
        <section class="panel sink-panel" role="region" aria-label={t!("sink")}>
            <header>
                <h2>{ t!("sink") }</h2>
                <span class="segments" role="group" aria-label={t!("sink")}>
                    { state(true) }
                    { state(false) }
                </span>
                <div class="tools"><span class="hint clip">{ "sink/mod.rs" }</span></div>
            </header>
            <div class="sink" tabindex="0">
                <div class="source wraps">{ for code.iter().map(item) }</div>
                <div class="results" aria-live="polite">
                    { results.unwrap_or_else(|| html! { <p class="hint">{t!("sink-hidden")}</p> }) }
                </div>
            </div>
        </section>
    }
}

/// A few lines of code, not steppable.
pub fn listing(lines: &[SourceLine], is_marked: impl Fn(&SourceLine) -> bool) -> Html {
    let line = |line: &SourceLine| {
        html! {
            <div class={classes!("line", is_marked(line).then_some("current"))}>
                <span class="number">{ line.number }</span>
                { crate::panels::code_text(line, true) }
            </div>
        }
    };
    html! { <div class="code-lines">{ for lines.iter().map(line) }</div> }
}
