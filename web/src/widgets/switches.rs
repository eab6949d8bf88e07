//! A system's switches as controls.

use tickscope_systems::systems::{Settings, Switch};
use yew::prelude::*;

use super::handlers::set_to;
use super::number_box::NumberBox;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub settings: Settings,
    /// The switches to show at first; the rest are a click away. With none, all are shown.
    #[prop_or_default]
    pub featured: Vec<String>,
    /// A lesson keeps back which values are bugs, and the help that would say so.
    #[prop_or(true)]
    pub names_bugs: bool,
    pub on_change: Callback<(&'static str, String)>,
}

#[component]
pub fn Switches(Props { settings, featured, names_bugs, on_change }: &Props) -> Html {
    let all = use_state_eq(|| false);
    let is_featured =
        |switch: &Switch| featured.is_empty() || featured.iter().any(|name| name == switch.name);
    let (first, rest): (Vec<_>, Vec<_>) = settings.iter().partition(|(switch, _)| is_featured(switch));
    let shown = first.iter().chain(rest.iter().filter(|_| *all));
    html! {
        <div class="switches">
            <div class="switch-rows">
                { for shown.map(|(switch, value)| row(settings, switch, value, *names_bugs, on_change)) }
            </div>
            if !rest.is_empty() {
                <button class="link" aria-expanded={all.to_string()} onclick={set_to(&all, !*all)}>
                    { if *all { t!("switches-fewer") } else { t!("switches-more", count = rest.len()) } }
                </button>
            }
        </div>
    }
}

fn row(
    settings: &Settings,
    switch: &'static Switch,
    value: &str,
    names_bugs: bool,
    on_change: &Callback<(&'static str, String)>,
) -> Html {
    let option = |option: &'static &'static str| {
        let is_bug = names_bugs && switch.bugs.contains(option);
        html! {
            <button
                class={classes!(is_bug.then_some("bug"))}
                aria-pressed={(*option == value).to_string()}
                onclick={on_change.reform(move |_| (switch.name, (*option).to_owned()))}
            >
                { if is_bug { t!("switch-bug", value = *option) } else { (*option).to_owned() } }
            </button>
        }
    };
    let number = switch.range.clone().map(|range| {
        let settings = settings.clone();
        let on_change = on_change.clone();
        let on_number = move |value: String| {
            settings.clone().set(switch.name, &value).map_err(|error| error.message().clone())?;
            on_change.emit((switch.name, value));
            Ok(())
        };
        html! { <NumberBox label={switch.name} value={value.to_owned()} {range} on_change={on_number} /> }
    });
    let options = switch.values.iter().filter(|_| switch.values.len() > 1);
    html! {
        <div
            class="switch"
            key={switch.name}
            role="group"
            aria-label={switch.name}
            title={names_bugs.then(|| t!(format!("{}-switch-{}", settings.system.name, switch.name)))}
        >
            <span class="switch-name">{ switch.name }</span>
            <span class="switch-values">
                <span class="segments">{ for options.map(option) }</span>
                { number }
            </span>
        </div>
    }
}
