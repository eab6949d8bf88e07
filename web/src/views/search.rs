//! Search for the smallest failing scenario.

use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::{Action, SearchAction, SearchState};
use tickscope_systems::search;
use tickscope_systems::search::{Coverage, EVENT_BUDGET, Found, Progress};
use tickscope_systems::systems::{SYSTEMS, Settings, System};
use yew::prelude::*;

use super::status::Progress as ProgressBar;
use crate::browser::job::{Job, Pace};
use crate::panels::highlighted;
use crate::scene::prose;
use crate::widgets::{NumberBox, Switches, grouped};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub search: SearchState,
    pub on_search: Callback<SearchAction>,
    pub act: Callback<Action>,
}

#[component]
pub fn Search(Props { search, on_search, act }: &Props) -> Html {
    let SearchState { settings, is_running, report } = search;
    let is_running = *is_running;
    use_effect_with((is_running.then(|| settings.clone()), on_search.clone()), |(settings, on_search)| {
        let on_search = on_search.clone();
        let job = settings.clone().map(|settings| Job::start(|pace| run(settings, pace, on_search)));
        move || drop(job)
    });
    let on_switch = {
        let settings = settings.clone();
        on_search.reform(move |(switch, value): (&'static str, String)| {
            let mut next = settings.clone();
            next.set(switch, &value).ok();
            SearchAction::Set(next)
        })
    };
    let system = |&system: &&'static System| {
        let pressed = (system.name == settings.system.name).to_string();
        html! {
            <button aria-pressed={pressed} onclick={on_search.reform(move |_| SearchAction::Set(Settings::new(system)))}>
                { t!(format!("{}-title", system.name)) }
            </button>
        }
    };
    let on_seed = {
        let settings = settings.clone();
        let on_search = on_search.clone();
        Callback::from(move |value: String| {
            let mut next = settings.clone();
            next.seed = value.parse().map_err(|_| message!("search-seed-wrong"))?;
            on_search.emit(SearchAction::Set(next));
            Ok(())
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
                    <Switches settings={settings.clone()} on_change={on_switch} />
                    <div class="choices">
                        <button class="primary" onclick={on_search.reform(move |_| SearchAction::Run(!is_running))}>
                            { t!(if is_running { "search-stop" } else { "search-start" }) }
                        </button>
                        <label class="hint">
                            { t!("search-seed") }
                            { " " }
                            <NumberBox label={t!("search-seed")} value={settings.seed.to_string()} range={0..=u64::MAX} on_change={on_seed} />
                        </label>
                    </div>
                </section>
                <section
                    class="sheet-card"
                    aria-label={t!("search-result")}
                    aria-live="polite"
                    aria-busy={is_running.to_string()}
                >
                    { outcome(report.as_ref(), is_running, act) }
                </section>
            </div>
        </div>
    }
}

async fn run(settings: Settings, mut pace: Pace, on_search: Callback<SearchAction>) -> Option<()> {
    let mut search = search::Search::new(settings);
    let mut progress = Progress::Searching;
    on_search.emit(SearchAction::Report(Progress::Searching, search.coverage()));
    while !matches!(progress, Progress::Done(_)) {
        pace.yield_if_due(|| on_search.emit(SearchAction::Report(progress, search.coverage()))).await?;
        progress = search.advance();
    }
    on_search.emit(SearchAction::Report(progress, search.coverage()));
    Some(())
}

fn outcome(report: Option<&(Progress, Coverage)>, running: bool, act: &Callback<Action>) -> Html {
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
            <p class="hint">
                { t!(if found.original > found.commands { "search-shrunk" } else { "search-minimal" }, from = found.original) }
            </p>
            { highlighted(&found.scenario) }
            <div class="choices">
                <button class="primary" onclick={act.reform(move |_| Action::OpenAtFinding(text.clone()))}>
                    { t!("search-open") }
                </button>
            </div>
        </>
    }
}
