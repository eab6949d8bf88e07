//! The headings and the rows of the table.

use tickscope_engine::analysis::compare::Difference;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use tickscope_engine::view::arrangement::{Arrangement, Column};
use tickscope_engine::view::slots::{Cell, MOST_COUNTED, SlotRow, SlotTable};
use tickscope_format::message::LifeName;
use tickscope_session::PanelChange;
use yew::prelude::*;

use crate::scene::Scene;
use crate::widgets::{grouped, shortened};
use crate::words;

pub fn headings(
    table: &SlotTable<'_>,
    arrangement: &Arrangement,
    on_arrange: Option<&Callback<PanelChange>>,
) -> Html {
    let order = if arrangement.descending { "descending" } else { "ascending" };
    let hint = t!("slots-sort");
    let heading = |column: Column| {
        let Some(on_arrange) = on_arrange else {
            return html! { <th>{ title(column, table.shape.has_slots) }</th> };
        };
        let sort = PanelChange::SortBy(column.clone());
        html! {
            <th aria-sort={(arrangement.sort.as_ref() == Some(&column)).then_some(order)}>
                <button title={hint.clone()} onclick={on_arrange.reform(move |_| sort.clone())}>
                    { title(column, table.shape.has_slots) }
                </button>
            </th>
        }
    };
    html! { <tr>{ for table.columns().map(heading) }</tr> }
}

fn title(column: Column, has_slots: bool) -> String {
    match column {
        Column::Slot if !has_slots => t!("slots-id"),
        Column::Occupant if !has_slots => t!("slots-life"),
        Column::Earlier if !has_slots => t!("slots-lived"),
        Column::Slot => t!("slots-slot"),
        Column::Generation => t!("slots-generation"),
        Column::Occupant => t!("slots-occupant"),
        Column::Field(name) => name,
        Column::Pending => t!("slots-pending"),
        Column::Earlier => t!("slots-earlier"),
    }
}

/// `differences` are Compare's, with the side that this is.
pub fn row(
    scene: &Scene,
    differences: Option<(&[Difference], usize)>,
    table: &SlotTable<'_>,
    row: &SlotRow,
    key: usize,
) -> Html {
    let life = row.occupant.as_ref().map(|life| scene.life_id(life));
    let latest = life.or(row.earlier.first().map(|stay| scene.life_id(&stay.life)));
    let differs = |field: Option<&str>| {
        let (cells, side) = differences.filter(|_| latest.is_some())?;
        cells
            .iter()
            .any(|cell| cell.lives[side] == latest && cell.field.as_deref() == field)
            .then_some("differs")
    };
    let field = |(name, cell): (&&str, &Cell)| {
        html! {
            <td class={classes!(differs(Some(name)))}>{ row.shown.map(|life| value(scene, life, name, cell)) }</td>
        }
    };
    let changed = row.changed || row.cells.iter().any(|cell| cell.changed);
    html! {
        <tr {key} class={classes!(changed.then_some("current"), life.is_none().then_some("free"), is_long(row).then_some("long"))}>
            <th scope="row">
                if let Some(life) = latest {
                    <button class="cell" onclick={scene.ask(Question::Life(life))}>{ &row.slot }</button>
                } else {
                    { &row.slot }
                }
            </th>
            if table.shape.has_generations {
                <td class={classes!(row.changed.then_some("strong"))}>{ row.generation.clone() }</td>
            }
            <td class={classes!(differs(None))}>{ occupant(scene, row, table.shape.has_slots) }</td>
            { for table.fields.iter().zip(&row.cells).map(field) }
            if table.shape.has_items { <td>{ pending(scene, row) }</td> }
            if table.shape.has_endings { <td class="earlier">{ earlier(scene, row) }</td> }
        </tr>
    }
}

/// Whether any of its texts may be too wide for a cell.
fn is_long(row: &SlotRow) -> bool {
    const SURE_TO_FIT: usize = 16;
    let lives = row.occupant.iter().chain(row.earlier.first().map(|stay| &stay.life));
    let values = row.cells.iter().flat_map(|cell| cell.value.iter().chain(&cell.before));
    let mut texts = lives.map(|life| &life.label).chain(values).chain([&row.slot]);
    texts.any(|text| text.len() > SURE_TO_FIT || !text.is_ascii())
}

/// The fields of a life that has ended can still be on show, and then it is named beside them.
fn occupant(scene: &Scene, row: &SlotRow, has_slots: bool) -> Html {
    match (&row.occupant, row.earlier.first().filter(|_| row.shown.is_some() || !has_slots)) {
        (Some(life), _) => chip(scene, life, |label| label),
        (None, Some(stay)) => chip(scene, &stay.life, |label| t!("slots-ended", label = label)),
        (None, None) => t!(if has_slots { "slots-free" } else { "slots-unseen" }).into(),
    }
}

fn chip(scene: &Scene, life: &LifeName, wording: impl Fn(String) -> String) -> Html {
    scene.chip(life, wording(shortened(words::life(life).label)))
}

fn value(scene: &Scene, life: LifeId, field: &str, cell: &Cell) -> Html {
    let question = cell.reset_at.map_or_else(|| Question::Field(life, field.to_owned()), Question::Event);
    let asked = scene.selection.question.as_ref().is_some_and(|(asked, _)| *asked == question);
    html! {
        if let Some(value) = &cell.value {
            <button
                class={classes!("cell", "value", cell.changed.then_some("strong"), asked.then_some("selected"))}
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
        MOST_COUNTED => t!("slots-many-stale", count = row.pending),
        stale => t!("slots-some-stale", count = row.pending, stale = stale),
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
    let wording = |label: String| t!("slots-stay", label = label, from = stay.from, to = stay.to);
    html! {
        <>
            { chip(scene, &stay.life, wording) }
            if row.earlier_count > 1 {
                <span class="hint" title={names.join(", ")}>
                    { format!(" +{}", grouped(row.earlier_count - 1)) }
                </span>
            }
        </>
    }
}
