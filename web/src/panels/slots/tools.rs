//! What stands in the panel's header: the choice of space, the lists, and the filter.

use tickscope_engine::recording::{RowId, SpaceId};
use tickscope_engine::view::arrangement::Arrangement;
use tickscope_engine::view::slots::{self, SlotTable};
use tickscope_session::PanelChange;
use yew::prelude::*;

use crate::scene::Scene;
use crate::widgets::on_value;

/// Tabs while they fit in a narrow panel, and a drop-down list beyond that.
pub fn space_choice(
    scene: &Scene,
    spaces: &[SpaceId],
    current: SpaceId,
    on_choose: &Callback<SpaceId>,
) -> Html {
    const MOST_TABS: usize = 3;
    const MOST_LETTERS: usize = 30;
    let letters = || spaces.iter().map(|&space| space_name(scene, space).chars().count()).sum::<usize>();
    if spaces.len() > MOST_TABS || spaces.len() > 1 && letters() > MOST_LETTERS {
        return space_list(scene, spaces, current, on_choose);
    }
    let tab = |&space: &SpaceId| {
        html! {
            <button aria-pressed={(current == space).to_string()} onclick={on_choose.reform(move |_| space)}>
                { space_name(scene, space) }
            </button>
        }
    };
    html! {
        if spaces.len() > 1 {
            <span class="segments small" role="group" aria-label={t!("slots-spaces")}>
                { for spaces.iter().map(tab) }
            </span>
        }
    }
}

/// Of very many spaces it lists those around the current one, so that a few choices lead to any.
fn space_list(scene: &Scene, spaces: &[SpaceId], current: SpaceId, on_choose: &Callback<SpaceId>) -> Html {
    const MOST: usize = 200;
    let place = spaces.partition_point(|&space| space < current);
    let start = place.saturating_sub(MOST / 2).min(spaces.len().saturating_sub(MOST));
    let option = |&space: &SpaceId| {
        html! {
            <option value={space.index().to_string()} selected={space == current}>{ space_name(scene, space) }</option>
        }
    };
    let on_choose = on_choose.clone();
    let onchange = on_value(move |index| on_choose.emit(index.parse().map_or(current, SpaceId::from_index)));
    html! {
        <label class="spaces">
            <span class="hint">{ t!("slots-space-of", number = place + 1, count = spaces.len()) }</span>
            // A browser keeps a person's choice over the `selected` attribute, so the options are made anew.
            <select {onchange}>
                <key={current.index()}>{ for spaces[start..].iter().take(MOST).map(option) }</>
            </select>
        </label>
    }
}

fn space_name(scene: &Scene, space: SpaceId) -> String {
    let name = &scene.recording.spaces()[space].name;
    if name.is_empty() { t!("slots-default-space") } else { scene.quote(name) }
}

/// The free list and other ordered lists, and watched counters.
pub fn lists(scene: &Scene, table: Option<&SlotTable<'_>>) -> Html {
    const MOST_LISTS: usize = 32;
    let Scene { recording, cursor, .. } = scene;
    let (lists, omitted) = slots::lists(recording, table, *cursor, MOST_LISTS);
    let list = |list: slots::ListView| {
        let more = if list.more { " → …" } else { "" };
        let items: Vec<_> = list.items.iter().map(|item| scene.quote(item)).collect();
        let items = if items.is_empty() { t!("slots-list-empty") } else { items.join(" → ") + more };
        format!("{}: {items}", scene.quote(&list.name))
    };
    let counter = |path: &String| {
        format!("{}: {}", scene.quote(path), scene.quote(recording.state(path, *cursor).unwrap_or("0")))
    };
    let mut parts: Vec<_> = lists.into_iter().map(list).collect();
    parts.extend((omitted > 0).then(|| t!("slots-more-lists", count = omitted)));
    parts.extend(recording.watched_paths().iter().map(counter));
    html! { <span class="hint lists" hidden={parts.is_empty()}>{ parts.join(" · ") }</span> }
}

/// `shown` of `all` rows pass it.
pub fn filter(
    arrangement: &Arrangement,
    on_arrange: &Callback<PanelChange>,
    shown: usize,
    all: usize,
    has_slots: bool,
) -> Html {
    let on_filter = on_arrange.reform(PanelChange::Filter);
    html! {
        <span class="filters">
            <span class="hint" hidden={shown == all}>
                { t!("slots-count", shown = shown, all = all) }
            </span>
            <button
                class="toggle"
                aria-pressed={arrangement.occupied_only.to_string()}
                title={t!(if has_slots { "slots-occupied-help" } else { "slots-alive-help" })}
                onclick={on_arrange.reform(|_| PanelChange::ToggleOccupiedOnly)}
            >
                { t!(if has_slots { "slots-occupied" } else { "slots-alive" }) }
            </button>
            <input
                class="filter"
                type="search"
                value={arrangement.filter.clone()}
                placeholder={t!("slots-filter-example")}
                aria-label={t!("slots-filter")}
                title={t!("slots-filter-help")}
                oninput={on_value(move |filter| on_filter.emit(filter))}
            />
        </span>
    }
}
