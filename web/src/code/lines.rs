//! The visible lines of a file, unwrapped, each with what it did when it last ran.

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::view::code::{Ending, Note, ending, is_name_letter, just_ran, notes};
use tickscope_engine::view::source::{Class, Span};
use tickscope_session::{Action, Shared};
use web_sys::Element;
use yew::prelude::*;

use crate::browser::viewport::{Rows, use_scroller, use_visible_rows};
use crate::panels::{Rules, Shown, colour_of};
use crate::scene::Scene;
use crate::words;

const ROW_HEIGHT: f64 = 22.0;
const CONTEXT_ROWS: f64 = 4.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub shown: Shared<Shown>,
    /// The line to keep in view.
    pub line: Option<u32>,
    /// The file may not be the recorded one, so no line is marked.
    pub is_doubtful: bool,
    pub breakpoints: Rc<[Breakpoint]>,
    /// The name whose uses are marked.
    pub name: AttrValue,
    pub on_name: Callback<String>,
}

#[component]
pub fn Lines(Props { scene, shown, line, is_doubtful, breakpoints, name, on_name }: &Props) -> Html {
    let node = use_node_ref();
    let scroller = use_scroller(&node);
    let lines = &shown.listing.lines;
    let rows = Rows { count: lines.len(), row_height: ROW_HEIGHT, inset: 0.0 };
    let rules = use_context::<Rules>();
    let picking = rules.as_ref().and_then(|rules| rules.picking.as_ref()).map(|(_, on_pick)| on_pick);
    let chosen = rules.as_ref().and_then(|rules| rules.picked).filter(|_| picking.is_some());
    let focus = use_latest(*line, chosen).and_then(|line| shown.listing.row_of(line)).unwrap_or(0);
    let slice = use_visible_rows(&scroller, rows, Some((focus, rows.count)), CONTEXT_ROWS);
    let recording = &scene.recording;
    let own_line = |place: Option<tickscope_engine::recording::Place<'_>>| {
        place.filter(|place| place.file == shown.file && !is_doubtful).map(|place| place.line)
    };
    let end = ending(recording).filter(|(step, _)| *step == scene.cursor).map(|(_, end)| end);
    let here = own_line(recording.place(scene.cursor));
    let current = here.filter(|_| end != Some(Ending::Finished));
    let has_failed = matches!(end, Some(Ending::Failed(_)));
    let ran = own_line(just_ran(recording, scene.cursor));
    let is_visible =
        |line| !is_doubtful && shown.listing.row_of(line).is_some_and(|row| slice.range.contains(&row));
    let notes = notes(recording, &shown.file, is_visible, scene.cursor);
    let row = |row: usize| {
        let number = lines[row].number;
        let stop = shown.stop(row);
        html! {
            <Line
                key={if picking.is_some() { row } else { slice.key(row) }}
                shown={shown.clone()}
                {row}
                is_current={current == Some(number)}
                has_just_run={ran == Some(number)}
                is_picked={*line == Some(number) && here != *line}
                has_failed={has_failed && current == Some(number)}
                choice={picking.map(|on_pick| (on_pick.clone(), chosen == Some(number)))}
                is_set={stop.map(|stop| breakpoints.contains(&stop))}
                note={notes.iter().find(|note| note.line == number).cloned()}
                {name}
                act={&scene.act}
            />
        }
    };
    let on_name = on_name.clone();
    let onclick = move |event: MouseEvent| {
        let word =
            event.target_dyn_into::<Element>().filter(|target| target.matches("div.line .word") == Ok(true));
        word.and_then(|word| word.text_content()).into_iter().for_each(|word| on_name.emit(word));
    };
    html! {
        <div class="source large" ref={node} tabindex="0" {onclick}>
            <div class="code-lines" style={slice.padding()}>{ for slice.range.clone().map(row) }</div>
        </div>
    }
}

/// Whichever of the two lines changed last.
#[hook]
fn use_latest(running: Option<u32>, chosen: Option<u32>) -> Option<u32> {
    let last = use_mut_ref(|| (running, chosen, chosen.or(running)));
    let (was_running, was_chosen, shown) = *last.borrow();
    let latest = if running != was_running {
        running
    } else if chosen != was_chosen {
        chosen.or(running)
    } else {
        shown
    };
    last.replace((running, chosen, latest));
    latest
}

#[derive(Properties, PartialEq)]
struct LineProps {
    shown: Shared<Shown>,
    row: usize,
    is_current: bool,
    has_just_run: bool,
    is_picked: bool,
    has_failed: bool,
    /// While a lesson asks for a line: where to send it, and whether this is the one.
    choice: Option<(Callback<u32>, bool)>,
    /// Whether it has a breakpoint, if it can have one.
    is_set: Option<bool>,
    note: Option<Note>,
    name: AttrValue,
    act: Callback<Action>,
}

/// A component, so that a step renders only the lines that it changes.
#[component]
fn Line(props: &LineProps) -> Html {
    let LineProps { shown, row, is_current, is_set, note, name, act, .. } = props;
    let line = &shown.listing.lines[*row];
    let number = match shown.stop(*row).zip(*is_set).filter(|_| props.choice.is_none()) {
        Some((stop, is_set)) => html! {
            <button
                class="number"
                aria-pressed={is_set.to_string()}
                title={t!("source-breakpoint")}
                onclick={act.reform(move |_| Action::ToggleBreakpoint(stop.clone()))}
            >
                { line.number }
            </button>
        },
        None => html! { <span class="number">{ line.number }</span> },
    };
    let marks = [
        ("current", *is_current),
        ("ran", props.has_just_run),
        ("picked", props.is_picked),
        ("failed", props.has_failed),
    ];
    let marks = marks.into_iter().filter(|mark| mark.1).map(|mark| mark.0);
    let changes = note.iter().flat_map(|note| &note.changes);
    let choice = props.choice.as_ref().filter(|_| line.has_code());
    let value = line.number;
    html! {
        <@{if choice.is_some() { "label" } else { "div" }} class={classes!("line", marks.collect::<Classes>())} aria-current={is_current.then_some("step")}>
            { number }
            <span class="text">{ for line.spans.iter().map(|span| coloured(span, name)) }</span>
            <>{ for changes.map(words::text).map(|said| html! { <span class="did" title={said.clone()}>{ said }</span> }) }</>
            if let Some((on_pick, is_chosen)) = choice {
                <input type="radio" name="line" value={value.to_string()} checked={*is_chosen} onchange={on_pick.reform(move |_| value)} />
            }
        </@>
    }
}

/// Each name is an element of its own, so that a click can find its uses.
fn coloured(span: &Span, name: &str) -> Html {
    let class = colour_of(span.class);
    if matches!(span.class, Class::Comment | Class::Keyword | Class::Literal) {
        return html! { <span class={classes!(class)}>{ &span.text }</span> };
    }
    let letters: Vec<_> = span.text.chars().collect();
    let piece = |letters: &[char]| {
        let text: String = letters.iter().collect();
        match is_name_letter(letters[0]) {
            true => {
                html! { <span class={classes!("word", class, (text == name).then_some("found"))}>{ text }</span> }
            }
            false => text.into(),
        }
    };
    letters.chunk_by(|&a, &b| is_name_letter(a) == is_name_letter(b)).map(piece).collect()
}
