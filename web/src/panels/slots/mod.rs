//! The Slots panel.

mod rows;
mod tools;

use std::rc::Rc;

use tickscope_engine::analysis::compare::Difference;
use tickscope_engine::recording::{RowId, SlotId, SpaceId};
use tickscope_engine::slices::Meter;
use tickscope_engine::view::arrangement::Arrangement;
use tickscope_engine::view::slots::{self, Shape, SlotTable};
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::{Action, PanelChange, PanelState};
use yew::prelude::*;

use super::attention::{use_attention, use_narrowing};
use super::frame::{Panel, PanelId, Placement, busy, empty};
use crate::browser::job::use_pausing;
use crate::browser::viewport::{Rows, VisibleRows, use_scroller, use_visible_rows};
use crate::scene::{Scene, prose};
use crate::widgets::set_to;

const ROW_HEIGHT: f64 = 26.0;
/// A table this short is taken in at a glance, and its header has other uses for the room.
const MOST_UNFILTERED: usize = 16;
/// Each column is drawn at every step, so a person asks for more than this.
const FIELDS_AT_FIRST: usize = 24;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// In Compare: the cells that differ from the other run, and which side this is.
    #[prop_or_default]
    pub differences: Option<(Rc<[Difference]>, usize)>,
}

#[component]
pub fn Slots(props: &Props) -> Html {
    let scene = &props.scene;
    let PanelState { arrangement, space: chosen, .. } = use_context().unwrap_or_default();
    let on_arrange = scene.act.reform(Action::Panel);
    let is_plain = use_context::<Placement>() == Some(Placement::Plain);
    let Scene { recording, cursor, .. } = scene;
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let most_fields = use_state_eq(|| FIELDS_AT_FIRST);

    let focus = use_attention(scene).map(|life| recording.lives()[life].slot);
    let spaces = slots::spaces(recording, *cursor);
    let (space, on_choose) = use_space(scene, &spaces, chosen.map(SpaceId::from_index), focus);
    let shape =
        *use_memo((recording.clone(), space), |(recording, space)| Some(Shape::of(recording, (*space)?)));
    let table = shape.map(|shape| {
        let table = SlotTable::shaped(recording, shape, *cursor);
        let wanted = arrangement.fields(&table);
        table.narrowed(*most_fields, &wanted)
    });
    // A column of another space or recording has no heading here to show the sort, or to end it.
    let sort = arrangement
        .sort
        .clone()
        .filter(|sort| table.iter().flat_map(SlotTable::columns).any(|own| own == *sort));
    let (order, is_busy) = use_order(scene, shape, &Arrangement { sort, ..arrangement.clone() });
    let order = narrowed(order, table.as_ref(), use_narrowing(scene).as_deref());
    let all = table.as_ref().map_or(0, SlotTable::len);
    let count = order.as_ref().map_or(all, |order| order.len());

    // A table that a person has arranged starts at its top, and then stays where they put it.
    let changes = use_mut_ref(|| 0);
    let occasion = use_memo((arrangement.clone(), space), |_| changes.replace_with(|count| *count + 1));
    let row = match order {
        Some(_) => Some(0),
        None => table.as_ref().zip(focus).and_then(|(table, slot)| table.index_of(slot)),
    };
    let rows = Rows { count, row_height: ROW_HEIGHT, inset: ROW_HEIGHT };
    let visible = use_visible_rows(&scroller, rows, row.map(|row| (row, *occasion)), 1.0);

    let body = match &table {
        Some(table) => html! {
            <>
                <table aria-rowcount={(count + 1).to_string()}>
                    <thead>{ rows::headings(table, &arrangement, Some(&on_arrange).filter(|_| !is_plain)) }</thead>
                    { visible_rows(props, table, order.as_deref(), &visible) }
                </table>
                <>if count == 0 && all > 0 { { no_match(table, &arrangement) } }</>
            </>
        },
        None => empty(t!("slots-empty").into()),
    };
    let omitted = table.as_ref().map_or(0, SlotTable::omitted_fields);
    let is_long = space.is_some_and(|space| recording.spaces()[space].slots.len() > MOST_UNFILTERED);
    let has_slots = shape.is_none_or(|shape| shape.has_slots);
    let has_filter = is_long || omitted > 0 || !arrangement.filter.is_empty() || arrangement.occupied_only;
    let tools = html! {
        <>
            { busy(is_busy) }
            <>{ space.map(|space| tools::space_choice(scene, &spaces, space, &on_choose)) }</>
            { tools::lists(scene, table.as_ref()) }
            <button class="link" hidden={omitted == 0} onclick={set_to(&most_fields, *most_fields * 4)}>
                { t!("slots-more-fields", count = omitted) }
            </button>
            <>if has_filter { { tools::filter(&arrangement, &on_arrange, count, all, has_slots) } }</>
        </>
    };
    html! { <Panel id={PanelId::Slots} {tools}><div class="slots" ref={node}>{ body }</div></Panel> }
}

/// The space on show, and a way to choose another. It is the `chosen` one until the `focus` moves to another slot.
#[hook]
fn use_space(
    scene: &Scene,
    spaces: &[SpaceId],
    chosen: Option<SpaceId>,
    focus: Option<SlotId>,
) -> (Option<SpaceId>, Callback<SpaceId>) {
    let clicks = use_state(|| 0);
    let focus_when_chosen = use_memo((chosen, *clicks), |_| focus);
    let latest = use_mut_ref(|| None);
    let followed = focus.map(|slot| scene.recording.slots()[slot].space);
    let preferred = [chosen.filter(|_| focus == *focus_when_chosen), followed, *latest.borrow()];
    let shown = preferred.into_iter().flatten().find(|space| spaces.contains(space));
    latest.replace(shown);
    let on_choose = scene.act.reform(move |space: SpaceId| {
        // The same space may be chosen again, after the focus has led away from it.
        clicks.set(*clicks + 1);
        Action::Panel(PanelChange::ShowSpace(space.index()))
    });
    (shown.or(spaces.first().copied()), on_choose)
}

/// The rows to show, unless that is all of them as they come, and whether they are still being worked out.
#[hook]
fn use_order(scene: &Scene, shape: Option<Shape>, arrangement: &Arrangement) -> (Option<Rc<[usize]>>, bool) {
    let table = shape.filter(|_| !arrangement.is_plain()).map(|shape| (scene.recording.clone(), shape));
    let asked = table.clone().map(|table| (table, scene.cursor, arrangement.clone()));
    let found = use_pausing(asked, |asked| async move {
        let ((recording, shape), cursor, arrangement) = asked?;
        let rows = arrangement.rows(&SlotTable::shaped(&recording, shape, cursor), &Meter::default()).await;
        Some((Some((recording, shape)), Rc::from(rows)))
    });
    let own = found.result.as_deref().and_then(Option::as_ref).filter(|(of, _)| *of == table);
    (own.map(|(_, rows)| Rc::clone(rows)), found.is_busy)
}

/// The rows of `order` that are those of some `slots`.
fn narrowed(
    order: Option<Rc<[usize]>>,
    table: Option<&SlotTable<'_>>,
    slots: Option<&[SlotId]>,
) -> Option<Rc<[usize]>> {
    let Some((table, slots)) = table.zip(slots) else { return order };
    let rows: Vec<_> = slots.iter().filter_map(|&slot| table.index_of(slot)).collect();
    Some(order.map_or_else(
        || rows.clone().into(),
        |order| order.iter().copied().filter(|row| rows.contains(row)).collect(),
    ))
}

fn visible_rows(
    props: &Props,
    table: &SlotTable<'_>,
    order: Option<&[usize]>,
    visible: &VisibleRows,
) -> Html {
    let differences = props.differences.as_ref().map(|(cells, side)| (&**cells, *side));
    // An order that is out of date may have slots from after the cursor.
    let shown = visible.range.clone().filter_map(|place| {
        let index = order.map_or(place, |order| order[place]);
        (index < table.len())
            .then(|| rows::row(&props.scene, differences, table, &table.row(index), visible.key(place)))
    });
    html! {
        <>
            <tbody aria-hidden="true"><tr style={format!("height:{}px", visible.above)} /></tbody>
            <tbody>{ for shown }</tbody>
            <tbody aria-hidden="true"><tr style={format!("height:{}px", visible.below)} /></tbody>
        </>
    }
}

fn no_match(table: &SlotTable<'_>, arrangement: &Arrangement) -> Html {
    let reason = match arrangement.unknown_field(table) {
        Some(name) => message!("slots-unknown-field", name = code(name)),
        None => message!("slots-no-match"),
    };
    html! { <p class="notice">{ prose(&reason) }{ " " }{ t!("slots-filter-help") }</p> }
}
