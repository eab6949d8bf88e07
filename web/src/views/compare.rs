//! One scenario under two sets of switches, side by side on one cursor.

use std::rc::Rc;

use tickscope_engine::analysis::compare::Difference;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::report;
use tickscope_engine::slices::Meter;
use tickscope_engine::view::selection::Selection;
use tickscope_format::message;
use tickscope_format::message::Message;
use tickscope_session::{Action, Compared, Debugger, Shared};
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems::Settings;
use yew::prelude::*;

use super::narration::Narration;
use super::status::Progress;
use super::why::Why;
use crate::browser::job::{Job, use_pausing};
use crate::panels::{Placement, Slots, ValueFlow, busy};
use crate::pictures::{self, Picture};
use crate::scene::{Scene, prose};
use crate::widgets::{Switches, set_to};

const SIDES: [&str; 2] = ["A", "B"];
const MOST_CELLS: usize = 60;

/// How the work on B stands.
#[derive(Clone, PartialEq)]
enum Stage {
    /// Done, or too quick so far to be worth telling of.
    Quiet,
    Busy(Message, Option<f64>),
    Failed(Message),
    Cancelled,
}

/// What differs at a position, and what each side follows there.
#[derive(Clone, Default)]
struct Contrast {
    cells: Rc<[Difference]>,
    subjects: [Option<Subject>; 2],
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub act: Callback<Action>,
}

#[component]
pub fn Compare(Props { debugger, act }: &Props) -> Html {
    let text = debugger.document.text();
    let left =
        Settings::of(&debugger.recording.header()).filter(|_| !text.is_empty() && debugger.mistake.is_none());
    // Until a person sets B, it is A with the scenario's bug mended, or turned on.
    let own = debugger
        .other
        .clone()
        .filter(|own| left.as_ref().is_some_and(|left| left.system.name == own.system.name));
    let right = left.as_ref().map(|left| own.unwrap_or_else(|| flipped(text, left)));
    let stage = use_right_run(debugger, right.clone(), act);
    let (contrast, is_busy) = use_contrast(debugger.comparing());
    let on_sides = use_memo(act.clone(), |act| {
        [0, 1].map(|side| act.reform(move |action| Action::Side(side, Box::new(action))))
    });

    let (Some(left), Some(right)) = (left, right) else {
        return html! {
            <p class="empty page">
                if let Some(mistake) = &debugger.mistake {
                    { t!("compare-broken") }<br />{ prose(mistake.message()) }
                } else {
                    { t!("compare-no-scenario") }
                }
            </p>
        };
    };
    let mut featured: Vec<_> = left
        .iter()
        .zip(right.iter())
        .filter(|(a, b)| a.1 != b.1)
        .map(|((switch, _), _)| switch.name.to_owned())
        .collect();
    featured.extend(edit::flip(text, &left).map(|(switch, ..)| switch.name.to_owned()));
    let set_right = {
        let right = right.clone();
        let act = act.clone();
        Callback::from(move |(switch, value): (&'static str, String)| {
            let mut next = right.clone();
            if next.set(switch, &value).is_ok() {
                act.emit(Action::SetOther(next));
            }
        })
    };
    let controls =
        [(left, act.reform(|(switch, value)| Action::SetSwitch(switch, value))), (right, set_right)];
    let compared = debugger.comparing();
    let side = |(side, (settings, on_change)): (usize, (Settings, Callback<_>))| {
        html! {
            <div class="side">
                <div class="side-heading">
                    <h2>{ SIDES[side] }</h2>
                    <Switches {settings} featured={featured.clone()} {on_change} />
                    <span>{ compared.map(|compared| verdict(compared, side)) }</span>
                </div>
                <>
                    { compared.map(|compared| panels(compared, side, &contrast, &on_sides[side], debugger.playing)) }
                </>
            </div>
        }
    };
    let why = compared.and_then(|compared| {
        let (side, selection) = compared.asked.clone()?;
        let scene = side_scene(compared, side, selection, &on_sides[side]);
        Some(html! { <Why {scene} side={SIDES[side]} /> })
    });
    html! {
        <>
            <div class="compare">
                <div class="sides">{ for controls.into_iter().enumerate().map(side) }</div>
                <section class="differences" role="region" aria-label={t!("compare-differences")}>
                    { match (compared, &*stage) {
                        (Some(compared), Stage::Quiet) => differences(compared, &contrast.cells, is_busy, &Scene::new(debugger, act)),
                        _ => waiting(&stage),
                    } }
                </section>
            </div>
            { why }
        </>
    }
}

fn flipped(text: &str, left: &Settings) -> Settings {
    let mut right = left.clone();
    if let Some((switch, value, _)) = edit::flip(text, left) {
        right.set(switch.name, value).ok();
    }
    right
}

fn waiting(stage: &UseStateHandle<Stage>) -> Html {
    let (said, done, next, label) = match (**stage).clone() {
        Stage::Quiet => return html! { <p class="hint">{ t!("compare-running") }</p> },
        Stage::Failed(reason) => return html! { <p class="bad">{ prose(&reason) }</p> },
        Stage::Busy(said, done) => (said, Some(done), Stage::Cancelled, "cancel"),
        Stage::Cancelled => (message!("compare-cancelled"), None, Stage::Quiet, "compare-again"),
    };
    html! {
        <>
            <p class="hint">{ prose(&said) }</p>
            <div>if let Some(done) = done { <Progress {done} /> }</div>
            <div class="choices"><button onclick={set_to(stage, next)}>{ t!(label) }</button></div>
        </>
    }
}

/// Runs B and lines it up with A, whenever A or B's switches change.
#[hook]
fn use_right_run(
    debugger: &Debugger,
    right: Option<Settings>,
    act: &Callback<Action>,
) -> UseStateHandle<Stage> {
    let stage = use_state_eq(|| Stage::Quiet);
    let act = act.clone();
    let text = debugger.document.text().clone();
    let set_stage = stage.setter();
    let runs = (debugger.recording.clone(), right);
    let restart = stage.setter();
    use_effect_with(runs.clone(), move |_| restart.set(Stage::Quiet));
    use_effect_with((runs, *stage == Stage::Cancelled), move |((left, right), cancelled)| {
        let left = left.clone();
        let right = right.clone().filter(|_| !cancelled);
        let job = Job::start(|mut pace| async move {
            let mut scenario = Scenario::parse(&text).ok()?;
            let seed = scenario.settings.seed;
            scenario.settings = right.filter(|right| right.system.name == scenario.settings.system.name)?;
            scenario.settings.seed = seed;
            let running = |events| {
                set_stage
                    .set(Stage::Busy(message!("compare-running"), Some(events as f64 / left.len() as f64)))
            };
            let (compared, stage) = match pace.run(scenario, running).await? {
                Ok(run) => {
                    let meter = Meter::default();
                    let report =
                        || set_stage.set(Stage::Busy(message!("compare-aligning"), Some(meter.done())));
                    let aligning = Compared::new([left, Shared::new(run.recording)], &meter);
                    (Some(pace.finish(aligning, &report).await?), Stage::Quiet)
                }
                Err(error) => (None, Stage::Failed(error.message().clone())),
            };
            set_stage.set(stage);
            act.emit(Action::Compared(compared));
            Some(())
        });
        move || drop(job)
    });
    stage
}

/// In a large run it may be that of an earlier position, and then the flag is set.
#[hook]
fn use_contrast(compared: Option<&Compared>) -> (Contrast, bool) {
    let found = use_pausing(compared.cloned(), |compared| async move {
        let compared = compared?;
        let runs = compared.both();
        let cursors = compared.cursors();
        let comparison = &compared.comparison;
        let cells = comparison.differences_in_slices(runs, cursors, MOST_CELLS, &Meter::default()).await;
        let subjects = comparison.subjects_given(runs, cursors, cells.first());
        Some((comparison.clone(), Contrast { cells: cells.into(), subjects }))
    });
    let contrast = match (found.result.as_deref(), compared) {
        (Some(Some((comparison, contrast))), Some(now)) if *comparison == now.comparison => contrast.clone(),
        _ => Contrast::default(),
    };
    (contrast, found.is_busy)
}

fn verdict(compared: &Compared, side: usize) -> Html {
    let run = &compared.runs[side];
    match report::passed(run) {
        true => html! { <strong class="good">{ "✓ " }{ t!("compare-passes") }</strong> },
        false => {
            html! {
                <strong class="bad">{ "✗ " }{ t!("compare-fails", count = run.findings().all.len()) }</strong>
            }
        }
    }
}

fn side_scene(compared: &Compared, side: usize, selection: Selection, act: &Callback<Action>) -> Scene {
    Scene {
        recording: compared.runs[side].clone(),
        cursor: compared.cursors()[side],
        selection,
        act: act.clone(),
    }
}

fn panels(
    compared: &Compared,
    side: usize,
    contrast: &Contrast,
    act: &Callback<Action>,
    playing: bool,
) -> Html {
    let subjects = compared.chosen.unwrap_or(contrast.subjects);
    let selection = Selection { subject: subjects[side], ..Selection::default() };
    let scene = side_scene(compared, side, selection, act);
    html! {
        <ContextProvider<Placement> context={Placement::Side(SIDES[side].into())}>
            <Narration scene={scene.clone()} {playing} />
            <div class={classes!("side-panels", pictures::find(&scene.recording).map(|_| "pictured"))}>
                <Slots scene={scene.clone()} differences={(contrast.cells.clone(), side)} />
                <ValueFlow scene={scene.clone()} />
                if pictures::find(&scene.recording).is_some() { <Picture {scene} /> }
            </div>
        </ContextProvider<Placement>>
    }
}

fn differences(compared: &Compared, cells: &[Difference], is_busy: bool, scene: &Scene) -> Html {
    let point = |position: Option<usize>, id: &'static str| match position {
        Some(position) => {
            let run = &compared.runs[0];
            let steps = compared.comparison.positions[position];
            html! {
                <button
                    class="point"
                    aria-pressed={(compared.position == position).to_string()}
                    onclick={scene.on(Action::Scrub(position))}
                >
                    <strong>{ t!(id) }</strong>
                    <span class="hint">
                        { t!("compare-where", line = i64::from(run.input_line(steps[0])), tick = run.tick_at(steps[0])) }
                    </span>
                </button>
            }
        }
        None => html! { <p class="hint">{ t!(format!("{id}-never")) }</p> },
    };
    let row = |cell: &Difference| {
        let value = |(side, value): (&str, &Option<String>)| {
            let value = value.clone().unwrap_or_else(|| t!("compare-none"));
            html! { <dd><span class="hint">{ side }</span>{ " " }<code>{ value }</code></dd> }
        };
        html! {
            <><dt>{ scene.phrase(&cell.what) }</dt>{ for SIDES.into_iter().zip(&cell.values).map(value) }</>
        }
    };
    html! {
        <>
            <h2>{ t!("compare-differences") }</h2>
            { point(compared.comparison.path_position(), "compare-first-path") }
            { point(compared.comparison.state_position(), "compare-first-state") }
            <h3>{ t!("compare-now") }{ " " }{ busy(is_busy) }</h3>
            <div class="cells" tabindex="0">
                if cells.is_empty() {
                    <p class="hint" hidden={is_busy}>{ t!("compare-same") }</p>
                } else {
                    <dl>{ for cells.iter().map(row) }</dl>
                }
            </div>
        </>
    }
}
