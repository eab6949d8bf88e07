//! Search for the smallest failing scenario.

use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_format::wording::Language;
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::search;
use tickscope_systems::search::{Coverage, EVENT_BUDGET, Found, Progress};
use tickscope_systems::systems::{SYSTEMS, Settings};
use yew::prelude::*;

use super::status::Progress as ProgressBar;
use crate::browser::job::{Job, Pace};
use crate::model::Action;
use crate::panels::highlighted;
use crate::scene::prose;
use crate::widgets::{Switches, grouped, on_value, set_to};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The open scenario, whose system and switches the search starts with.
    pub text: AttrValue,
    pub act: Callback<Action>,
    /// Here so that a change of language renders the view again.
    pub language: Language,
}

/// How far the search has got.
type Report = Option<(Progress, Coverage)>;

#[component]
pub fn Search(Props { text, act, .. }: &Props) -> Html {
    let settings = use_state_eq(|| {
        Scenario::parse(text).map_or_else(
            |_| Settings::new(edit::system_of(text).unwrap_or(SYSTEMS[0])),
            |scenario| scenario.settings,
        )
    });
    let (running, report) = (use_state_eq(|| false), use_state_eq(|| Report::None));
    {
        let (set_running, set_report) = (running.setter(), report.setter());
        use_effect_with((*settings).clone(), move |_| {
            set_running.set(false);
            set_report.set(None);
        });
        let (settings, set_running, set_report) = ((*settings).clone(), running.setter(), report.setter());
        use_effect_with(*running, move |running| {
            let job = running.then(|| Job::start(|pace| run(settings, pace, set_running, set_report)));
            move || drop(job)
        });
    }
    let on_switch = {
        let settings = settings.clone();
        move |(switch, value): (&'static str, String)| {
            let mut next = (*settings).clone();
            if next.set(switch, &value).is_ok() {
                settings.set(next);
            }
        }
    };
    let system = |system: &&'static tickscope_systems::systems::System| {
        let pressed = (system.name == settings.system.name).to_string();
        html! {
            <button aria-pressed={pressed} onclick={set_to(&settings, Settings::new(system))}>
                { t!(format!("{}-title", system.name)) }
            </button>
        }
    };
    let on_seed = {
        let settings = settings.clone();
        on_value(move |value| {
            let mut next = (*settings).clone();
            next.seed = value.parse().unwrap_or(0);
            settings.set(next);
        })
    };
    html! {
        <div class="page search">
            <h2>{ t!("search-title") }</h2>
            <p>{ t!("search-intro") }</p>
            <div class="two-cards">
                <section class="sheet-card" aria-label={t!("search-settings")}>
                    <span class="segments" role="group" aria-label={t!("search-system")}>
                        { for SYSTEMS.iter().map(system) }
                    </span>
                    <Switches settings={(*settings).clone()} on_change={on_switch} />
                    <div class="choices">
                        <button class="primary" onclick={set_to(&running, !*running)}>
                            { t!(if *running { "search-stop" } else { "search-start" }) }
                        </button>
                        <label class="hint">
                            { t!("search-seed") }
                            { " " }
                            <input
                                type="number"
                                min="0"
                                value={settings.seed.to_string()}
                                onchange={on_seed}
                            />
                        </label>
                    </div>
                </section>
                <section
                    class="sheet-card"
                    aria-label={t!("search-result")}
                    aria-live="polite"
                    aria-busy={running.to_string()}
                >
                    { outcome(&report, *running, act) }
                </section>
            </div>
        </div>
    }
}

async fn run(
    settings: Settings,
    mut pace: Pace,
    running: UseStateSetter<bool>,
    report: UseStateSetter<Report>,
) -> Option<()> {
    let mut search = search::Search::new(settings);
    let mut progress = Progress::Searching;
    report.set(Some((progress.clone(), search.coverage())));
    while !matches!(progress, Progress::Done(_)) {
        pace.yield_if_due(|| report.set(Some((progress, search.coverage())))).await?;
        progress = search.advance();
    }
    report.set(Some((progress, search.coverage())));
    running.set(false);
    Some(())
}

fn outcome(report: &Report, running: bool, act: &Callback<Action>) -> Html {
    let Some((progress, coverage)) = report else {
        return html! { <p class="empty">{ t!("search-idle") }</p> };
    };
    let covered =
        || coverage.describe().iter().map(|said| html! { <p>{ prose(said) }</p> }).collect::<Html>();
    let tried = grouped((coverage.sequences + coverage.random_scenarios) as usize);
    match progress {
        Progress::Done(Some(found)) => result(found, act),
        Progress::Done(None) => html! { <><h3 class="good">{ t!("search-nothing") }</h3>{ covered() }</> },
        Progress::Searching if !running => html! { <><h3>{ t!("search-stopped") }</h3>{ covered() }</> },
        Progress::Shrinking(_) if !running => html! { <h3>{ t!("search-stopped-shrinking") }</h3> },
        Progress::Searching => {
            html! {
                <>
                    <h3>{ t!("search-trying", count = tried) }</h3>
                    <ProgressBar done={coverage.events as f64 / EVENT_BUDGET as f64} />
                </>
            }
        }
        Progress::Shrinking(lines) => {
            html! { <><h3>{ t!("search-shrinking", count = *lines) }</h3><ProgressBar done={None} /></> }
        }
    }
}

fn result(found: &Found, act: &Callback<Action>) -> Html {
    let text = AttrValue::from(found.scenario.clone());
    html! {
        <>
            <h3 class="bad">
                { prose(&message!("search-found", kind = code(found.kind.name()), count = found.commands)) }
            </h3>
            <p class="hint">{ t!("search-shrunk", from = found.original) }</p>
            { highlighted(&found.scenario) }
            <div class="choices">
                <button class="primary" onclick={act.reform(move |_| Action::OpenAtFault(text.clone()))}>
                    { t!("search-open") }
                </button>
            </div>
        </>
    }
}
