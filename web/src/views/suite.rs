//! The arena's regression suite, run under each `target`.

use tickscope_engine::analysis::report;
use tickscope_session::Action;
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems;
use tickscope_systems::systems::Switch;
use yew::prelude::*;

use crate::bundled;
use crate::scene::prose;
use crate::words::{gallery_symptom, gallery_title};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Callback<Action>,
}

struct Case {
    text: &'static str,
    /// For each value of the switch: the text with it set, and what went wrong, if anything did.
    results: Vec<(AttrValue, Option<String>)>,
}

fn target() -> &'static Switch {
    systems::find("arena")
        .and_then(|arena| arena.switches.iter().find(|switch| switch.name == "target"))
        .expect("the arena has this switch")
}

/// The switch's values in the order of the story: the bug, then its fixes.
fn values() -> impl Iterator<Item = &'static str> {
    let Switch { values, bugs, .. } = target();
    bugs.iter().chain(values.iter().filter(|value| !bugs.contains(value))).copied()
}

fn run_case(text: &'static str) -> Case {
    let result = |value| {
        let text = edit::set_switch(text, target().name, value);
        let failure =
            match Scenario::parse(&text).and_then(Scenario::run) {
                Ok(run) if report::passed(&run.recording) => None,
                Ok(run) => {
                    let failed = report::expectations(&run.recording).find(|expectation| !expectation.ok);
                    Some(failed.map_or_else(
                        || t!("suite-fails"),
                        |failed| t!("suite-found", actual = failed.actual),
                    ))
                }
                Err(error) => Some(crate::words::text(error.message())),
            };
        (text.into(), failure)
    };
    Case { text, results: values().map(result).collect() }
}

#[component]
pub fn Suite(Props { act }: &Props) -> Html {
    let cases = use_memo((), |()| {
        bundled::gallery("arena/suite/").map(|(_, text)| run_case(text)).collect::<Vec<_>>()
    });
    let heading = |(index, value): (usize, &str)| {
        let passed = cases.iter().filter(|case| case.results[index].1.is_none()).count();
        html! {
            <th>
                <span class="stage">
                    { t!(if target().bugs.contains(&value) { "suite-before" } else { "suite-after" }) }
                </span>
                <code>{ format!("{} {value}", target().name) }</code>
                <strong class={if passed == cases.len() { "good" } else { "bad" }}>
                    { t!("suite-score", passed = passed, count = cases.len()) }
                </strong>
            </th>
        }
    };
    let result = |(text, failure): &(AttrValue, Option<String>)| {
        let open =
            if failure.is_some() { Action::OpenAtFinding(text.clone()) } else { Action::Open(text.clone()) };
        let (class, said) = failure.as_ref().map_or_else(
            || ("good", format!("✓ {}", t!("suite-passes"))),
            |failure| ("bad", format!("✗ {failure}")),
        );
        html! {
            <td>
                <button class={classes!("result", class)} onclick={act.reform(move |_| open.clone())}>
                    { said }
                </button>
            </td>
        }
    };
    let row = |case: &Case| {
        html! {
            <tr>
                <th scope="row">
                    { edit::title_of(case.text).map(|title| gallery_title(case.text, &title)) }
                    <span class="hint">{ edit::first_comment(case.text).map(|comment| gallery_symptom(case.text, &comment)) }</span>
                </th>
                { for case.results.iter().map(result) }
            </tr>
        }
    };
    html! {
        <div class="page suite">
            <h2>{ t!("suite-title") }</h2>
            <p>{ prose(&tickscope_format::message!("suite-intro")) }</p>
            <table class="sheet-table">
                <thead>
                    <tr>
                        <th>{ t!("suite-case") }</th>
                        { for values().enumerate().map(heading) }
                    </tr>
                </thead>
                <tbody>{ for cases.iter().map(row) }</tbody>
            </table>
        </div>
    }
}
