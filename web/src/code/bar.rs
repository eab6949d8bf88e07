//! The Code view's controls: those that step, or while the editor is open, those that run.

use gloo_timers::callback::Interval;
use tickscope_engine::recording::{Step, up_to};
use tickscope_engine::view::motion::Motion;
use tickscope_session::{Action, CodeAction, Debugger, Playground};
use yew::prelude::*;

use super::running::{Progress, run};
use crate::widgets::{Icon, grouped, icon, on_value, set_to};

const PLAY_MS: u32 = 500;

#[derive(Properties, PartialEq)]
pub struct LineProps {
    pub debugger: Debugger,
    pub act: Callback<Action>,
}

#[component]
pub fn LineBar(LineProps { debugger, act }: &LineProps) -> Html {
    use_effect_with((debugger.playing, act.clone()), |(playing, act)| {
        let act = act.clone();
        let timer = playing.then(|| Interval::new(PLAY_MS, move || act.emit(Action::PlayOn(1))));
        move || drop(timer)
    });
    let execution = debugger.recording.execution();
    let stops = execution.stops();
    let position = up_to(stops, debugger.cursor).len().saturating_sub(1);
    let last = stops.len().saturating_sub(1);
    let describe = |step| t!("code-position", step = grouped(step + 1), last = grouped(last + 1));
    let where_now = describe(position);
    let button = |action: Action, name: &str, keys: &str, forward: bool, label: Html| {
        let name = t!(format!("code-{name}"));
        html! {
            <button
                class={classes!((matches!(action, Action::Move(Motion::Forward)) && position < last).then_some("primary"))}
                title={format!("{name} ({keys})")}
                aria-label={name}
                aria-disabled={(position == if forward { last } else { 0 }).to_string()}
                onclick={act.reform(move |_| action.clone())}
            >
                { label }
            </button>
        }
    };
    let back = |word: &'static str| html! { <>{ icon(Icon::Left) }{ t!(word) }</> };
    let word = |word: &'static str| Html::from(t!(word));
    let run_to = |forward| Action::RunTo { stop: None, forward };
    let scrub = {
        let recording = debugger.recording.clone();
        let act = act.clone();
        move |value: String| {
            let stop =
                value.parse().ok().and_then(|index: usize| recording.execution().stops().get(index).copied());
            act.emit(Action::Seek(stop.unwrap_or(Step::MAX)));
        }
    };
    html! {
        <div class="transport line-bar" role="region" aria-label={t!("transport")}>
            <span class="segments backwards">
                { button(Action::Move(Motion::Start), "start", "Home", false, icon(Icon::Start)) }
                { button(run_to(false), "back-to-stop", "Shift F8", false, back("code-stop")) }
                { button(Action::Move(Motion::BackOut), "back-out", "Shift ↑", false, back("code-out")) }
                { button(Action::Move(Motion::BackOver), "back-over", "Shift ↓", false, back("code-over")) }
            </span>
            <div class="step-buttons">
                { button(Action::Move(Motion::Back), "back", "←", false, back("code-back")) }
                { button(Action::Move(Motion::Forward), "next-line", "→, F11", true, html! { <>{ t!("code-next-line") }{ icon(Icon::Right) }</> }) }
                { button(Action::Move(Motion::Over), "over", "↓, F10", true, word("code-over")) }
                { button(Action::Move(Motion::Out), "out", "↑, Shift F11", true, word("code-out")) }
            </div>
            <span class="segments">
                { button(run_to(true), "to-stop", "F8", true, word("code-to-stop")) }
                { button(Action::Move(Motion::End), "end", "End", true, icon(Icon::End)) }
            </span>
            <div class="scrubber">
                <input
                    type="range"
                    style={format!("--done:{:.4}", position as f64 / last.max(1) as f64)}
                    aria-label={t!("scrubber")}
                    aria-valuetext={where_now.clone()}
                    min="0"
                    max={last.to_string()}
                    value={position.to_string()}
                    oninput={on_value(scrub)}
                />
            </div>
            <span class="position" data-widest={describe(last)}>{ where_now }</span>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub playground: Playground,
    pub progress: Option<Progress>,
    pub on_code: Callback<CodeAction>,
}

#[component]
pub fn EditorBar(EditorProps { playground, progress, on_code }: &EditorProps) -> Html {
    let set_options = on_code.clone();
    let is_unfolded = use_state_eq(|| !playground.options.is_empty());
    let has_options = *is_unfolded || !playground.options.is_empty();
    html! {
        <div class="transport editor-bar" role="region" aria-label={t!("code-controls")}>
            if let Some(progress) = progress.clone() {
                <Running {progress} />
            } else {
                <button class="button primary" title="Ctrl Enter" onclick={on_code.reform(|_| run())}>
                    { icon(Icon::Play) }{ t!("code-run") }
                </button>
                <div class="options">
                    <button class="link" aria-expanded={has_options.to_string()} title={t!("code-options-help")} onclick={set_to(&is_unfolded, !has_options)}>
                        { t!("code-options") }
                    </button>
                    <input
                        hidden={!has_options}
                        value={&playground.options}
                        aria-label={t!("code-options")}
                        title={t!("code-options-help")}
                        placeholder={t!("code-options-example", options = "--entity Goblin --dead dead --tick World.tick")}
                        spellcheck="false"
                        autocapitalize="off"
                        oninput={on_value(move |text| set_options.emit(CodeAction::SetOptions(text.into())))}
                    />
                </div>
                <button class="button" onclick={on_code.reform(|_| CodeAction::ShowEditor(false))}>
                    { t!("code-close-editor") }
                </button>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct RunningProps {
    pub progress: Progress,
}

#[component]
pub fn Running(RunningProps { progress: Progress { loaded, stop } }: &RunningProps) -> Html {
    html! {
        <>
            <button class="button" onclick={stop.reform(drop)}>{ t!("code-stop-run") }</button>
            <span role="status">{ t!(stage(*loaded)) }</span>
            <progress aria-label={t!("progress")} value={loaded.filter(|&done| done < 1.0).map(|done| format!("{done:.3}"))} />
        </>
    }
}

fn stage(loaded: Option<f64>) -> &'static str {
    match loaded {
        Some(1.0..) => "code-starting",
        Some(_) => "code-loading",
        None => "code-running",
    }
}
