//! The controls that move the cursor.

use gloo_timers::callback::Interval;
use tickscope_engine::recording::Tick;
use tickscope_engine::view::motion::Motion;
use tickscope_engine::view::timeline::finding_marks;
use tickscope_session::{Action, Debugger};
use yew::prelude::*;

use super::breakpoints::Breakpoints;
use crate::browser::viewport::use_viewport;
use crate::scene::Scene;
use crate::widgets::{Icon, Menu, icon, on_value};

/// In steps a second.
const SPEEDS: [u32; 6] = [1, 2, 5, 20, 100, 2000];
const FRAME_MS: u32 = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub act: Callback<Action>,
    #[prop_or_default]
    pub offers_stops: bool,
}

#[component]
pub fn Transport(Props { debugger, act, offers_stops }: &Props) -> Html {
    let speed = use_state_eq(|| SPEEDS[1]);
    use_effect_with((debugger.playing, *speed, act.clone()), |(playing, speed, act)| {
        let act = act.clone();
        let wait = (1000 / speed).max(FRAME_MS);
        let steps = (speed * wait / 1000).max(1) as usize;
        let timer = playing.then(|| Interval::new(wait, move || act.emit(Action::PlayOn(steps))));
        move || drop(timer)
    });
    let (position, last) = debugger.progress();
    let comparison = debugger.comparing().map(|compared| compared.comparison.clone());
    let scrubber = use_node_ref();
    let width = use_viewport(&scrubber).width;
    let marks = use_memo((debugger.recording.clone(), comparison, width), |_| marks(debugger, width));
    let chosen = *speed;
    let describe = |cursor, step: usize| {
        t!("transport-position", tick = debugger.recording.tick_at(cursor), step = step, last = last)
    };
    let where_now = describe(debugger.cursor, position);
    let widest = describe(debugger.recording.last_step(), last);
    let stops = {
        let scene = Scene::new(debugger, act);
        let set = debugger.breakpoints.clone();
        move |()| html! { <Breakpoints scene={scene.clone()} set={&set} /> }
    };
    let scrub = act.clone();
    let option = |speed: u32| {
        let name = t!("speed-value", count = speed);
        html! { <option value={speed.to_string()} selected={speed == chosen}>{ name }</option> }
    };
    let kept = debugger.breakpoints.len();
    let label = html! { <>{ t!("stops") }if kept > 0 { <span class="count bad">{ kept }</span> }</> };
    html! {
        <div class="transport" role="region" aria-label={t!("transport")}>
            <StepButtons is_at_start={position == 0} is_at_end={position == last} playing={debugger.playing} {act} />
            <select
                aria-label={t!("speed")}
                title={t!("speed")}
                onchange={on_value(move |value| speed.set(value.parse().unwrap_or(SPEEDS[0])))}
            >
                { for SPEEDS.map(option) }
            </select>
            <div class="scrubber" ref={scrubber}>
                <input
                    type="range"
                    style={format!("--done:{:.4}", fraction(position, last))}
                    aria-label={t!("scrubber")}
                    aria-valuetext={where_now.clone()}
                    min="0"
                    max={last.to_string()}
                    value={position.to_string()}
                    oninput={on_value(move |value| scrub.emit(Action::Scrub(value.parse().unwrap_or(0))))}
                />
                <div class="marks" aria-hidden="true">{ (*marks).clone() }</div>
            </div>
            <span class="position" data-widest={widest}>{ where_now }</span>
            <span>
                if *offers_stops {
                    <Menu {label} content={stops} />
                }
            </span>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct StepProps {
    is_at_start: bool,
    is_at_end: bool,
    playing: bool,
    act: Callback<Action>,
}

/// A component, so that most steps do not render it.
#[component]
fn StepButtons(&StepProps { is_at_start, is_at_end, playing, ref act }: &StepProps) -> Html {
    let button = |motion: Motion, name: &str, keys: &str, label: Html| {
        let goes_back =
            matches!(motion, Motion::Start | Motion::Back | Motion::BackOver | Motion::PreviousTick);
        let is_disabled = if goes_back { is_at_start } else { is_at_end };
        let name = t!(format!("move-{name}"));
        html! {
            <button
                title={format!("{name} ({keys})")}
                aria-label={name}
                aria-disabled={is_disabled.to_string()}
                onclick={act.reform(move |_| Action::Move(motion))}
            >
                { label }
            </button>
        }
    };
    let back = |word: &'static str| html! { <>{ icon(Icon::Left) }{ t!(word) }</> };
    let on = |word: &'static str| html! { <>{ t!(word) }{ icon(Icon::Right) }</> };
    html! {
        <div class="step-buttons">
            <span class="segments">
                { button(Motion::Start, "start", "Home", icon(Icon::Start)) }
                { button(Motion::PreviousTick, "previous-tick", "Shift ←", back("unit-tick")) }
                { button(Motion::BackOver, "back-over", "Shift ↓", back("unit-call")) }
                { button(Motion::Back, "back", "←", back("unit-step")) }
            </span>
            <button class="primary play" title="Space" onclick={act.reform(move |_| Action::Play(!playing))}>
                { icon(if playing { Icon::Pause } else { Icon::Play }) }
                { t!(if playing { "pause" } else { "play" }) }
            </button>
            <span class="segments">
                { button(Motion::Forward, "forward", "→", on("unit-step")) }
                { button(Motion::Over, "over", "↓", on("unit-call")) }
                { button(Motion::NextTick, "next-tick", "Shift →", on("unit-tick")) }
                { button(Motion::End, "end", "End", icon(Icon::End)) }
            </span>
        </div>
    }
}

fn fraction(position: usize, last: usize) -> f64 {
    position as f64 / last.max(1) as f64
}

/// Ticks that have room for a label, and findings.
fn marks(debugger: &Debugger, width: f64) -> Html {
    const MOST_FINDINGS: u32 = 60;
    let recording = &debugger.recording;
    let at = |step| {
        fraction(
            debugger.comparing().map_or(step as usize, |compared| compared.comparison.position_of([step, 0])),
            debugger.progress().1,
        )
    };
    let ticks = recording.clock().ticks();
    let label_width = 18.0 + 8.0 * ticks[ticks.len() - 1].number.to_string().len() as f64;
    let apart = (label_width / width).max(0.06);
    // Where labels would collide, the tick in which more happens gets one.
    let length = |index: usize| {
        ticks.get(index + 1).map_or(recording.last_step(), |next| next.step) - ticks[index].step
    };
    let mut candidates: Vec<_> = (0..ticks.len()).step_by(ticks.len().div_ceil(200)).collect();
    candidates.sort_by_key(|&index| (index > 0, std::cmp::Reverse(length(index))));
    let mut labelled: Vec<&Tick> = Vec::new();
    for tick in candidates.into_iter().map(|index| &ticks[index]) {
        if labelled.iter().all(|other| (at(other.step) - at(tick.step)).abs() >= apart) {
            labelled.push(tick);
        }
    }
    let findings = finding_marks(recording, 0..recording.last_step() + 1, MOST_FINDINGS);
    let label = |tick: &Tick| {
        html! { <span style={format!("--at:{}", at(tick.step))}>{ format!("T{}", tick.number) }</span> }
    };
    let finding = |step| html! { <i style={format!("--at:{}", at(step))} /> };
    labelled.into_iter().map(label).chain(findings.map(finding)).collect()
}
