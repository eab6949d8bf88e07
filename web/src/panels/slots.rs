//! The Slots panel.

use std::rc::Rc;

use tickscope_engine::analysis::compare::Difference;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{LifeId, SpaceId};
use tickscope_engine::slices::Meter;
use tickscope_engine::view::arrangement::{Arrangement, Column};
use tickscope_engine::view::slots;
use tickscope_engine::view::slots::{Cell, MOST_COUNTED, SlotRow, SlotTable};
use yew::prelude::*;

use super::{Panel, PanelId, busy, empty, use_attention};
use crate::browser::job::use_pausing;
use crate::browser::viewport::{Rows, use_scroller, use_visible_rows};
use crate::scene::Scene;
use crate::widgets::{grouped, on_value, set_to};
use crate::words;

const ROW_HEIGHT: f64 = 26.0;
/// A table this short is taken in at a glance, and its header has other uses for the room.
const MOST_UNFILTERED: usize = 16;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// In Compare: the cells that differ from the other run, and which side this is.
    #[prop_or_default]
    pub differences: Option<(Rc<[Difference]>, usize)>,
}

#[component]
pub fn Slots(props: &Props) -> Html {
    let Scene { recording, cursor, .. } = &props.scene;
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let spaces = slots::spaces(recording, *cursor);
    let chosen = use_state_eq(|| None);
    let space = chosen.filter(|space| spaces.contains(space)).or(spaces.first().copied());
    let table = space.map(|space| SlotTable::new(recording, space, *cursor));
    let arrangement = use_state_eq(Arrangement::default);
    let headings = table.as_ref().map_or_else(Vec::new, |table| Columns::of(table).headings(table));
    // A column of another space or recording has no heading here to show the sort, or to end it.
    let sort = arrangement.sort.clone().filter(|sort| headings.iter().any(|(column, _)| column == sort));
    let (order, is_busy) = use_order(&props.scene, space, &Arrangement { sort, ..(*arrangement).clone() });
    let all = table.as_ref().map_or(0, SlotTable::len);
    let rows = Rows {
        count: order.as_ref().map_or(all, |order| order.len()),
        row_height: ROW_HEIGHT,
        inset: ROW_HEIGHT,
    };

    let focus = use_attention(&props.scene).map(|life| recording.lives()[life].slot);
    {
        let (chosen, space) = (chosen.setter(), focus.map(|slot| recording.slots()[slot].space));
        use_effect_with((focus, space), move |(_, space)| {
            space.iter().for_each(|space| chosen.set(Some(*space)))
        });
    }
    // A table that a person has arranged starts at its top, and then stays where they put it.
    let changes = use_mut_ref(|| 0);
    let occasion = use_memo(((*arrangement).clone(), space), |_| changes.replace_with(|count| *count + 1));
    let row = match order {
        Some(_) => Some(0),
        None => table.as_ref().zip(focus).and_then(|(table, slot)| table.index_of(slot)),
    };
    let slice = use_visible_rows(&scroller, rows, row.map(|row| (row, *occasion)), 1.0);

    let body = match &table {
        Some(table) => {
            let columns = Columns::of(table);
            // An order that is out of date may have slots from after the cursor.
            let shown = slice.range.clone().filter_map(|place| {
                let index = order.as_ref().map_or(place, |order| order[place]);
                (index < all).then(|| columns.row(props, table, &table.row(index), slice.key(place)))
            });
            html! {
                <>
                    <table aria-rowcount={(rows.count + 1).to_string()}>
                        <thead>{ heading_row(headings, &arrangement) }</thead>
                        <tbody aria-hidden="true"><tr style={format!("height:{}px", slice.above)} /></tbody>
                        <tbody>{ for shown }</tbody>
                        <tbody aria-hidden="true"><tr style={format!("height:{}px", slice.below)} /></tbody>
                    </table>
                    <p class="notice" hidden={rows.count > 0 || all == 0}>
                        { t!("slots-no-match") }{ " " }{ t!("slots-filter-help") }
                    </p>
                </>
            }
        }
        None => empty(t!("slots-empty").into()),
    };
    let is_long = space.is_some_and(|space| recording.spaces()[space].slots.len() > MOST_UNFILTERED);
    let filters = is_long || !arrangement.filter.is_empty() || arrangement.occupied_only;
    let tools = html! {
        <>
            { busy(is_busy) }
            <>{ tabs(&props.scene, &spaces, space, &chosen) }</>
            { lists(&props.scene, table.as_ref()) }
            <>if filters { { filter_tools(&arrangement, rows.count, all) } }</>
        </>
    };
    html! { <Panel id={PanelId::Slots} {tools}><div class="slots" ref={node}>{ body }</div></Panel> }
}

/// The rows to show, unless that is all of them as they come, and whether they are still being worked out.
#[hook]
fn use_order(
    scene: &Scene,
    space: Option<SpaceId>,
    arrangement: &Arrangement,
) -> (Option<Rc<[usize]>>, bool) {
    let table = space.filter(|_| !arrangement.is_plain()).map(|space| (scene.recording.clone(), space));
    let asked = table.clone().map(|table| (table, scene.cursor, arrangement.clone()));
    let found = use_pausing(asked, |asked| async move {
        let ((recording, space), cursor, arrangement) = asked?;
        let rows = arrangement.rows(&SlotTable::new(&recording, space, cursor), &Meter::default()).await;
        Some((Some((recording, space)), Rc::from(rows)))
    });
    let own = found.result.as_deref().and_then(Option::as_ref).filter(|(of, _)| *of == table);
    (own.map(|(_, rows)| Rc::clone(rows)), found.is_busy)
}

fn filter_tools(arrangement: &UseStateHandle<Arrangement>, shown: usize, all: usize) -> Html {
    let Arrangement { filter, occupied_only, .. } = (**arrangement).clone();
    let typed = arrangement.clone();
    let toggled = Arrangement { occupied_only: !occupied_only, ..(**arrangement).clone() };
    let count = (shown != all).then(|| t!("slots-count", shown = grouped(shown), all = grouped(all)));
    html! {
        <>
            <span class="hint clip">{ count }</span>
            <button
                class="toggle"
                aria-pressed={occupied_only.to_string()}
                title={t!("slots-occupied-help")}
                onclick={set_to(arrangement, toggled)}
            >
                { t!("slots-occupied") }
            </button>
            <input
                class="filter"
                type="search"
                value={filter}
                placeholder={t!("slots-filter-example")}
                aria-label={t!("slots-filter")}
                title={t!("slots-filter-help")}
                oninput={on_value(move |filter| typed.set(Arrangement { filter, ..(*typed).clone() }))}
            />
        </>
    }
}

fn tabs(
    scene: &Scene,
    spaces: &[SpaceId],
    current: Option<SpaceId>,
    chosen: &UseStateHandle<Option<SpaceId>>,
) -> Html {
    const MOST: usize = 32;
    let tab = |&space: &SpaceId| {
        let name = &scene.recording.spaces()[space].name;
        let name = if name.is_empty() { t!("slots-default-space") } else { scene.quote(name) };
        html! {
            <button
                aria-pressed={(current == Some(space)).to_string()}
                onclick={set_to(chosen, Some(space))}
            >
                { name }
            </button>
        }
    };
    html! {
        if spaces.len() > 1 {
            <span class="segments small" role="group" aria-label={t!("slots-spaces")}>
                { for spaces.iter().take(MOST).map(tab) }
            </span>
        }
    }
}

/// The free list and other ordered lists, and watched counters.
fn lists(scene: &Scene, table: Option<&SlotTable<'_>>) -> Html {
    let Scene { recording, cursor, .. } = scene;
    let mut parts = Vec::new();
    for list in slots::lists(recording, table, *cursor) {
        let more = if list.more { " → …" } else { "" };
        let items =
            if list.items.is_empty() { t!("slots-list-empty") } else { list.items.join(" → ") + more };
        parts.push(format!("{}: {items}", scene.quote(&list.name)));
    }
    parts.extend(
        recording
            .watched_paths()
            .iter()
            .map(|path| format!("{}: {}", scene.quote(path), recording.state(path, *cursor).unwrap_or("0"))),
    );
    let text = parts.join(" · ");
    html! { <span class="hint clip" title={text.clone()}>{ text }</span> }
}

/// Which of the optional columns have anything to show.
struct Columns {
    generation: bool,
    pending: bool,
    earlier: bool,
}

impl Columns {
    fn of(table: &SlotTable<'_>) -> Self {
        Self { generation: table.has_generations(), pending: table.has_items(), earlier: table.has_endings() }
    }

    fn headings(&self, table: &SlotTable<'_>) -> Vec<(Column, String)> {
        let mut columns = vec![(Column::Slot, t!("slots-slot"))];
        columns.extend(self.generation.then(|| (Column::Generation, t!("slots-generation"))));
        columns.push((Column::Occupant, t!("slots-occupant")));
        columns.extend(table.fields.iter().map(|&field| (Column::Field(field.into()), field.to_owned())));
        columns.extend(self.pending.then(|| (Column::Pending, t!("slots-pending"))));
        columns.extend(self.earlier.then(|| (Column::Earlier, t!("slots-earlier"))));
        columns
    }

    fn row(&self, props: &Props, table: &SlotTable<'_>, row: &SlotRow, key: usize) -> Html {
        let scene = &props.scene;
        let life = row.occupant.as_ref().map(|life| scene.life_id(life));
        let latest = life.or(row.earlier.first().map(|stay| scene.life_id(&stay.life)));
        let differs = |field: Option<&str>| {
            let (cells, side) = props.differences.as_ref()?;
            cells
                .iter()
                .any(|cell| latest.is_some() && cell.lives[*side] == latest && cell.field.as_deref() == field)
                .then_some("differs")
        };
        let field = |(name, cell): (&&str, &Cell)| {
            html! {
                <td class={classes!(differs(Some(name)))}>
                    { row.shown.map(|life| value(scene, life, name, cell)) }
                </td>
            }
        };
        let changed = row.changed || row.cells.iter().any(|cell| cell.changed);
        html! {
            <tr {key} class={classes!(changed.then_some("current"), life.is_none().then_some("free"))}>
                <th scope="row">
                    if let Some(life) = latest {
                        <button class="cell" onclick={scene.ask(Question::Life(life))}>{ &row.slot }</button>
                    } else {
                        { &row.slot }
                    }
                </th>
                if self.generation {
                    <td class={classes!(row.changed.then_some("strong"))}>{ row.generation.clone() }</td>
                }
                <td class={classes!(differs(None))}>{ occupant(scene, row) }</td>
                { for table.fields.iter().zip(&row.cells).map(field) }
                if self.pending { <td>{ pending(scene, row) }</td> }
                if self.earlier { <td class="earlier">{ earlier(scene, row) }</td> }
            </tr>
        }
    }
}

fn heading_row(headings: Vec<(Column, String)>, arrangement: &UseStateHandle<Arrangement>) -> Html {
    let (order, hint) = (if arrangement.descending { "descending" } else { "ascending" }, t!("slots-sort"));
    let heading = |(column, name): (Column, String)| {
        let onclick = set_to(arrangement, arrangement.sorted_by(column.clone()));
        html! {
            <th aria-sort={(arrangement.sort.as_ref() == Some(&column)).then_some(order)}>
                <button title={hint.clone()} {onclick}>{ name }</button>
            </th>
        }
    };
    html! { <tr>{ for headings.into_iter().map(heading) }</tr> }
}

/// The fields of a life that has ended can still be on show, and then it is named beside them.
fn occupant(scene: &Scene, row: &SlotRow) -> Html {
    match (&row.occupant, row.earlier.first().filter(|_| row.shown.is_some())) {
        (Some(life), _) => scene.chip(life, words::life(life).label),
        (None, Some(stay)) => {
            scene.chip(&stay.life, t!("slots-ended", label = words::life(&stay.life).label))
        }
        (None, None) => t!("slots-free").into(),
    }
}

fn value(scene: &Scene, life: LifeId, field: &str, cell: &Cell) -> Html {
    let question = Question::Field(life, field.to_owned());
    let asked = scene.selection.question.as_ref().is_some_and(|(asked, _)| *asked == question);
    html! {
        if let Some(value) = &cell.value {
            <button
                class={classes!("cell", cell.changed.then_some("strong"), asked.then_some("selected"))}
                title={t!("slots-why")}
                onclick={scene.ask(question)}
            >
                if let Some(before) = &cell.before { <span class="before">{ before }{ " → " }</span> }
                { value }
            </button>
        }
    }
}

fn pending(scene: &Scene, row: &SlotRow) -> Html {
    let Some(first) = row.first_pending else { return Html::default() };
    let text = match row.stale {
        0 => grouped(row.pending),
        stale if stale == row.pending => t!("slots-stale", stale = stale),
        MOST_COUNTED => t!("slots-many-stale", count = grouped(row.pending)),
        stale => t!("slots-some-stale", count = grouped(row.pending), stale = stale),
    };
    html! {
        <button
            class={classes!("cell", (row.stale > 0).then_some("caution"))}
            onclick={scene.ask(Question::Item(first))}
        >
            { text }
        </button>
    }
}

/// The latest earlier life; asking about it leads on to those before.
fn earlier(scene: &Scene, row: &SlotRow) -> Html {
    let Some(stay) = row.earlier.first() else { return Html::default() };
    let names: Vec<_> = row.earlier.iter().skip(1).map(|stay| words::life(&stay.life).plain()).collect();
    let label = t!("slots-stay", label = words::life(&stay.life).label, from = stay.from, to = stay.to);
    html! {
        <>
            { scene.chip(&stay.life, label) }
            if row.earlier_count > 1 {
                <span class="hint" title={names.join(", ")}>
                    { format!(" +{}", grouped(row.earlier_count - 1)) }
                </span>
            }
        </>
    }
}
