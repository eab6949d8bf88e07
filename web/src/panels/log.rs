//! The Log panel.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::up_to;
use tickscope_engine::slices::Meter;
use tickscope_engine::view::log;
use tickscope_session::{Action, PanelChange, PanelState};
use yew::prelude::*;

use super::frame::{Panel, PanelId, busy, empty};
use crate::browser::job::use_pausing;
use crate::browser::viewport::{Rows, VisibleRows, reveal_child, use_scroller, use_visible_rows};
use crate::scene::SceneProps;
use crate::widgets::on_value;
use crate::words;

const ROW_HEIGHT: f64 = 21.0;
/// A log this short is rendered whole, so its lines can wrap. A longer one needs rows of one height, and scrolls
/// sideways.
const MOST_WRAPPED: usize = 200;

#[component]
pub fn Log(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let filter = use_context::<PanelState>().unwrap_or_default().log_filter;
    let found = use_pausing((scene.recording.clone(), filter.clone()), |(recording, filter)| async move {
        let translated = |text: &str| words::quoted(recording.quote(text));
        let steps = log::matching(&recording, &filter, translated, &Meter::default()).await;
        (steps, recording)
    });
    let matching =
        found.result.as_ref().filter(|found| found.1.revision().id == scene.recording.revision().id);
    let matching = matching.and_then(|found| found.0.as_deref());
    let steps = up_to(matching.unwrap_or(scene.recording.logs()), scene.cursor);
    let rows = Rows { count: steps.len(), row_height: ROW_HEIGHT, inset: 0.0 };
    let wraps = scene.recording.logs().len() <= MOST_WRAPPED;
    let last = steps.len().checked_sub(1);
    let visible = use_visible_rows(&scroller, rows, last.filter(|_| !wraps).map(|last| (last, 0)), 0.0);
    let visible = if wraps { VisibleRows::all(steps.len()) } else { visible };
    let viewport = scroller.viewport();
    use_effect_with((last, viewport.width, viewport.height, node.clone()), |(.., node)| {
        reveal_child(node, ".wrapped .current", 0.0);
    });
    let line = |index: usize| {
        let step = steps[index];
        let text = scene.quote(scene.recording.log_text(step).unwrap_or_default());
        html! {
            <button
                key={visible.key(index)}
                class={classes!("row", (steps.last() == Some(&step)).then_some("current"))}
                onclick={scene.on(Action::AskAt(step, Question::Event(step)))}
            >
                { text }
            </button>
        }
    };
    let act = scene.act.clone();
    let tools = html! {
        <>
            { busy(found.is_busy) }
            <input
                class="filter"
                type="search"
                placeholder={t!("log-filter")}
                aria-label={t!("log-filter")}
                value={filter}
                oninput={on_value(move |text| act.emit(Action::Panel(PanelChange::FilterLog(text))))}
            />
        </>
    };
    html! {
        <Panel id={PanelId::Log} {tools}>
            <div class="log" ref={node}>
                if steps.is_empty() {
                    { empty(t!(if matching.is_some() { "log-no-match" } else { "log-empty" }).into()) }
                } else {
                    <div class={if wraps { "wrapped" } else { "unwrapped" }} style={visible.padding()}>
                        { for visible.range.clone().map(line) }
                    </div>
                }
            </div>
        </Panel>
    }
}
