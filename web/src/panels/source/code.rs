//! The lines of one file, with the current one kept in view.

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::view::source::Listing;
use tickscope_session::{Action, Shared};
use yew::prelude::*;

use super::colour::code_text;
use crate::browser::viewport::{Rows, reveal_child, use_scroller, use_visible_rows};
use crate::panels::frame::Placement;
use crate::panels::rules::Rules;

const ROW_HEIGHT: f64 = 19.0;
/// Up to here a game's file has its long lines wrapped, as a built-in one has. Beyond, lines keep one
/// height, so that only the visible ones are rendered.
const MOST_WRAPPED: usize = 64;
const CONTEXT_ROWS: f64 = 6.0;

/// A file as it is shown.
pub struct Shown {
    pub file: String,
    pub listing: Listing,
    pub built_in: bool,
    /// The lines at which any event was made, rising. Only these can have a breakpoint.
    pub stops: Vec<u32>,
}

impl Shown {
    pub fn stop(&self, row: usize) -> Option<Breakpoint> {
        let line = self.listing.lines[row].number;
        self.stops.binary_search(&line).is_ok().then(|| Breakpoint::Source { file: self.file.clone(), line })
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shown: Shared<Shown>,
    /// The line to keep in view. With none, the file is shown from its start.
    pub line: Option<u32>,
    /// Whether that line made the current event.
    pub is_current: bool,
    pub breakpoints: Rc<[Breakpoint]>,
    pub act: Callback<Action>,
}

#[component]
pub fn Code(Props { shown, line, is_current, breakpoints, act }: &Props) -> Html {
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let viewport = scroller.viewport();
    let focus = line.and_then(|line| shown.listing.row_of(line));
    let rows = Rows { count: shown.listing.lines.len(), row_height: ROW_HEIGHT, inset: 0.0 };
    let wraps = shown.built_in || rows.count <= MOST_WRAPPED;
    let slice = use_visible_rows(
        &scroller,
        rows,
        focus.filter(|_| !wraps).map(|row| (row, std::ptr::from_ref(&**shown).addr())),
        CONTEXT_ROWS,
    );
    let slice = (!wraps).then_some(slice);
    let size = (viewport.width, viewport.height);
    // A lesson asks what comes next, so it keeps the line near the middle.
    let context = use_context::<Rules>().map_or(CONTEXT_ROWS * ROW_HEIGHT, |_| viewport.height * 0.42);
    use_effect_with((focus, shown.clone(), size, node.clone()), move |(focus, .., node)| {
        if wraps && focus.is_some() {
            reveal_child(node, ".focus", context);
        }
    });
    use_effect_with((shown.file.clone(), focus.is_some(), node.clone()), |(_, has_focus, node)| {
        if let Some(scroller) = node.cast::<web_sys::Element>().filter(|_| !has_focus) {
            scroller.set_scroll_top(0);
        }
    });
    let row = |row: usize| {
        let focused = focus == Some(row);
        let current = focused && *is_current;
        let key = slice.as_ref().map_or(row, |slice| slice.key(row));
        html! { <Line {key} shown={shown.clone()} {row} {wraps} {focused} {current} {breakpoints} {act} /> }
    };
    html! {
        <div class={classes!("source", wraps.then_some("wraps"))} ref={node} tabindex="0">
            <div class="code-lines" style={slice.as_ref().map(|slice| slice.padding())}>
                { for slice.as_ref().map_or(0..rows.count, |slice| slice.range.clone()).map(row) }
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct LineProps {
    shown: Shared<Shown>,
    row: usize,
    wraps: bool,
    focused: bool,
    current: bool,
    breakpoints: Rc<[Breakpoint]>,
    act: Callback<Action>,
}

/// A component, so that a step renders only the two lines that it changes.
#[component]
fn Line(LineProps { shown, row, wraps, focused, current, breakpoints, act }: &LineProps) -> Html {
    let line = &shown.listing.lines[*row];
    let rules = use_context();
    let is_plain = use_context::<Placement>() == Some(Placement::Plain);
    let code = code_text(line, *wraps);
    let class = classes!("line", focused.then_some("focus"), current.then_some("current"));
    if let Some(Rules { picking: Some((file, pick)), picked, .. }) = rules
        && *file == shown.file
        && line.has_code()
    {
        let number = line.number;
        return html! {
            <label {class} aria-current={current.then_some("step")}>
                <span class="number">{ number }</span>
                { code }
                <input
                    type="radio"
                    name="line"
                    value={number.to_string()}
                    checked={picked == Some(number)}
                    onchange={pick.reform(move |_| number)}
                />
            </label>
        };
    }
    let number = match shown.stop(*row).filter(|_| !is_plain) {
        Some(stop) => html! {
            <button
                class="number"
                aria-pressed={breakpoints.contains(&stop).to_string()}
                title={t!("source-breakpoint")}
                onclick={act.reform(move |_| Action::ToggleBreakpoint(stop.clone()))}
            >
                { line.number }
            </button>
        },
        None => html! { <span class="number">{ line.number }</span> },
    };
    html! { <div {class} aria-current={current.then_some("step")}>{ number }{ code }</div> }
}
