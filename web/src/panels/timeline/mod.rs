//! The Timeline panel.

mod gutter;
mod lane;
mod legend;
mod text;
mod window;

use legend::Legend;
use tickscope_engine::recording::{LaneId, RowId, SlotId};
use tickscope_engine::view::timeline;
use tickscope_engine::view::timeline::Axis;
use tickscope_session::Action;
use web_sys::Element;
use window::{AXIS_HEIGHT, Change, Scale, use_window};
use yew::prelude::*;

use super::attention::{use_attention, use_narrowing};
use super::frame::{Panel, PanelId, empty};
use crate::browser::viewport::{Rows, use_scroller, use_visible_rows};
use crate::scene::{Scene, SceneProps};
use crate::widgets::{Icon, grouped, icon_button};

const LANE_HEIGHTS: std::ops::RangeInclusive<f64> = 44.0..=210.0;
const BUTTONS: [(Icon, &str, Change); 5] = [
    (Icon::Left, "timeline-earlier", Change::EARLIER),
    (Icon::Right, "timeline-later", Change::LATER),
    (Icon::Minus, "timeline-zoom-out", Change::OUT),
    (Icon::Plus, "timeline-zoom-in", Change::IN),
    (Icon::Whole, "timeline-whole", Change::Whole),
];

#[component]
pub fn Timeline(SceneProps { scene }: &SceneProps) -> Html {
    let recording = &scene.recording;
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let viewport = scroller.viewport();
    let gutter = use_memo(recording.clone(), |recording| gutter::width(recording));
    let window = use_window(scene, &node, viewport.width, *gutter);
    let all = timeline::lane_count(recording, scene.cursor);
    let lanes_of = |slots: &[SlotId]| {
        let lanes = slots.iter().filter_map(|&slot| recording.lane_of(slot));
        lanes.map(RowId::index).filter(|&lane| lane < all).collect::<Vec<_>>()
    };
    let only = use_narrowing(scene).as_deref().map(lanes_of);
    let count = only.as_ref().map_or(all, Vec::len);
    let row_height = ((viewport.height - AXIS_HEIGHT) / count.max(1) as f64)
        .floor()
        .clamp(*LANE_HEIGHTS.start(), *LANE_HEIGHTS.end());
    let rows = Rows { count, row_height, inset: AXIS_HEIGHT };

    let about = recording.about(scene.cursor);
    let keep: Vec<_> = [scene.selection.item(), about.hold].into_iter().flatten().collect();
    let of_life = use_attention(scene).and_then(|life| recording.lane_of(recording.lives()[life].slot));
    let lane = about.hold.filter(|_| about.life.is_none()).map(|hold| recording.past(hold).lane).or(of_life);
    let lane = lane.map(RowId::index).filter(|&lane| lane < count && only.is_none());
    let visible = use_visible_rows(&scroller, rows, lane.map(|lane| (lane, 0)), 0.3);

    let scale = &window.scale;
    let lane = |index: usize| {
        let id = LaneId::from_index(only.as_ref().map_or(index, |lanes| lanes[index]));
        let view = timeline::lane(recording, id, &scale.range, scene.cursor, &keep);
        html! {
            <svg
                key={visible.key(index)}
                class="lane"
                role="group"
                aria-label={gutter::full_name(scene, &view)}
                width={viewport.width.to_string()}
                height={row_height.to_string()}
            >
                { lane::draw(scene, &view, scale, row_height) }
            </svg>
        }
    };
    let button = |(icon, label, change)| icon_button(icon, t!(label), window.change.reform(move |_| change));
    let tools = html! {
        <>
            <button class="link" hidden={!window.is_moved} onclick={window.change.reform(|_| Change::Reset)}>
                { t!("timeline-reset") }
            </button>
            { for BUTTONS.map(button) }
        </>
    };
    html! {
        <Panel id={PanelId::Timeline} {tools}>
            <div
                class="timeline"
                ref={node}
                onpointerdown={&window.on_press}
                onpointermove={&window.on_drag}
            >
                { axis(scene, scale, viewport.height) }
                <div class="lanes" style={visible.padding()}>{ for visible.range.clone().map(lane) }</div>
                <div>if count == 0 { { empty(t!("timeline-empty").into()) } }</div>
            </div>
            <Legend recording={recording.clone()} />
        </Panel>
    }
}

/// The tick labels, and under the lanes, the grid, the cursor and the shade over what has not happened.
fn axis(scene: &Scene, scale: &Scale, height: f64) -> Html {
    const LABEL_ROOM: f64 = 24.0;
    const MOST_FINDINGS: u32 = 100;
    let axis = Axis(&scene.recording);
    let steps = axis.step_at(scale.range.start)..axis.step_at(scale.range.end);
    let most = |last: i64| (scale.width / (LABEL_ROOM + 8.0 * last.to_string().len() as f64)) as usize;
    let by_step = axis.step_marks(&scale.range, most(i64::from(steps.end) * 100));
    let now = by_step.is_none().then(|| scene.recording.tick_at(scene.cursor));
    let marks = by_step.unwrap_or_else(|| axis.marks(&scale.range, most(scene.recording.tick_at(steps.end))));
    let marks: Vec<_> = marks.into_iter().map(|(position, number)| (scale.x(position), number)).collect();
    let cursor = scale.x(axis.position(scene.cursor));
    let label = |&(x, number): &(f64, i64)| {
        html! {
            <span class={classes!((Some(number) == now).then_some("now"))} style={format!("left:{x:.1}px")}>
                { if now.is_some() { format!("T{number}") } else { format!("#{}", grouped(number as usize)) } }
            </span>
        }
    };
    // They show where to look when the lanes at fault are scrolled away or summarised.
    let findings = timeline::finding_marks(
        &scene.recording,
        steps.start..steps.end.min(scene.cursor) + 1,
        MOST_FINDINGS,
    );
    let finding = |step| format!("M{:.1} 0l4 6h-8z", scale.x(axis.position(step)));
    let findings: String = findings.map(finding).collect();
    let onclick = {
        let recording = scene.recording.clone();
        let scale = scale.clone();
        scene.act.reform(move |event: MouseEvent| {
            let left = event.target_unchecked_into::<Element>().get_bounding_client_rect().left();
            Action::Seek(Axis(&recording).step_at(scale.position(f64::from(event.client_x()) - left)))
        })
    };
    let band = |span: std::ops::Range<f64>| {
        let left = scale.x(span.start);
        html! { <u class="undone" style={format!("left:{left:.1}px;width:{:.1}px", (scale.x(span.end) - left).max(1.0))} /> }
    };
    let visible =
        || marks.iter().filter(|(x, _)| (scale.left - 0.5..scale.left + scale.width - 4.0).contains(x));
    html! {
        <>
            <div class="grid" aria-hidden="true">
                <div style={format!("height:{height}px")}>
                    <>{ for axis.undone(&scale.range).into_iter().map(band) }</>
                    { for visible().map(|(x, _)| html! { <i style={format!("left:{x:.1}px")} /> }) }
                    <b
                        class={classes!((cursor < scale.left).then_some("outside"))}
                        style={format!("left:{:.1}px", cursor.clamp(scale.left, scale.left + scale.width + 100.0))}
                    />
                </div>
            </div>
            <div class="axis" {onclick}>
                <svg aria-hidden="true"><path d={findings} /></svg>
                <>{ for visible().map(label) }</>
            </div>
        </>
    }
}
