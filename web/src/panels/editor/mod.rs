//! The scenario editor: a transparent textarea over its coloured copy, so that typing, selecting
//! and input methods are all the browser's own.

mod completions;
mod undo;

use std::ops::Range;

use completions::{Caret, use_completions};
use tickscope_engine::view::script::Mark;
use tickscope_engine::view::{motion, script};
use tickscope_format::Error;
use tickscope_session::Action;
use tickscope_systems::scenario::{Highlighter, Style};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::browser::viewport::{Rows, reveal_child, use_viewport};
use crate::scene::Scene;

const LINE_HEIGHT: f64 = 20.0;
/// Up to here long lines wrap. Beyond, lines keep one height, so that only the visible ones are rendered.
const MOST_WRAPPED: usize = 300;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub text: AttrValue,
    pub mistake: Option<Error>,
    pub readonly: bool,
}

struct Analysed {
    lines: Vec<Range<usize>>,
    widest: usize,
    highlighter: Highlighter,
}

impl Analysed {
    fn new(text: &str) -> Self {
        let spans = text
            .split('\n')
            .scan(0, |start, line| Some(std::mem::replace(start, *start + line.len() + 1)..*start - 1));
        let lines: Vec<_> = spans.collect();
        Self {
            widest: lines.iter().map(Range::len).max().unwrap_or(0),
            lines,
            highlighter: Highlighter::new(text),
        }
    }
}

#[component]
pub fn Editor(Props { scene, text, mistake, readonly }: &Props) -> Html {
    let scroller = use_node_ref();
    let area = use_node_ref();
    let viewport = use_viewport(&scroller);
    let analysed = use_memo(text.clone(), |text| Analysed::new(text));
    let completions = use_completions(&area);
    undo::use_undo(&area, text, &scene.act);
    let rows = Rows { count: analysed.lines.len(), row_height: LINE_HEIGHT, inset: 0.0 };
    let wraps = rows.count <= MOST_WRAPPED;
    // The marks belong to the last good run, whose lines may have moved since.
    let running = script::running_line(&scene.recording, scene.cursor).filter(|_| mistake.is_none());
    use_reveal(
        &scroller,
        &area,
        running.or(mistake.as_ref().map(Error::line)),
        (!wraps).then_some(rows),
        viewport.height,
    );

    let visible = (!wraps).then(|| rows.visible(viewport));
    let line = |index: usize| {
        let number = index as u32 + 1;
        let pieces = analysed.highlighter.line(index, &text[analysed.lines[index].clone()]);
        let at_fault = mistake.as_ref().filter(|mistake| mistake.line() == number);
        let mark = script::mark(&scene.recording, number, scene.cursor).filter(|_| mistake.is_none());
        html! {
            <div
                key={index}
                class={classes!("line", (running == Some(number)).then_some("current"), at_fault.map(|_| "at-fault"))}
            >
                <span class="number" onclick={run_to(scene, move |_: &MouseEvent| Some(number))}>
                    { number }
                </span>
                <span class="text">{ coloured(&pieces, at_fault) }</span>
                { mark.map(|mark| result(scene, mark, spare_columns(&text[analysed.lines[index].clone()], viewport.width))) }
            </div>
        }
    };
    let oninput = {
        let act = scene.act.clone();
        let offer = completions.on_input.clone();
        move |event: InputEvent| {
            act.emit(Action::Edit(event.target_unchecked_into::<HtmlTextAreaElement>().value().into()));
            offer.emit(event);
        }
    };
    let onkeydown = {
        let complete = completions.on_key.clone();
        let run = mistake.is_none().then(|| run_to(scene, caret_line));
        move |event: KeyboardEvent| match &run {
            Some(run) if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) => run.emit(event),
            _ => complete.emit(event),
        }
    };
    let width = (!wraps).then(|| format!("min-width:{}ch", analysed.widest + 12));
    html! {
        <div class={classes!("editor", wraps.then_some("wraps"))} ref={scroller}>
            <div class="sheet" style={width}>
                <div class="lines" aria-hidden="true" style={visible.as_ref().map(|visible| visible.padding())}>
                    { for visible.map_or(0..rows.count, |visible| visible.range).map(line) }
                </div>
                <textarea
                    ref={area}
                    value={text}
                    aria-label={t!("scenario-text")}
                    aria-invalid={mistake.is_some().to_string()}
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    wrap={if wraps { "soft" } else { "off" }}
                    readonly={*readonly}
                    {oninput}
                    {onkeydown}
                    onblur={completions.dismiss.reform(drop)}
                    onpointerdown={completions.dismiss.reform(drop)}
                    onclick={mistake.is_none().then(|| run_to(scene, caret_line::<MouseEvent>))}
                />
            </div>
            <div>{ completions.list }</div>
        </div>
    }
}

/// Keeps the running line in view, except while the person is typing elsewhere.
#[hook]
fn use_reveal(scroller: &NodeRef, area: &NodeRef, line: Option<u32>, rows: Option<Rows>, height: f64) {
    let scroller = scroller.clone();
    let area = area.clone();
    use_effect_with((line, height), move |(line, _)| {
        let typing = crate::browser::document().active_element() == area.cast();
        match (line.filter(|_| !typing), rows) {
            (Some(line), Some(rows)) => rows.reveal(&scroller, (line as usize).saturating_sub(1), 2.0),
            (Some(_), None) => reveal_child(&scroller, ".current, .at-fault", LINE_HEIGHT),
            (None, _) => {}
        }
    });
}

fn caret_line<E: TargetCast>(event: &E) -> Option<u32> {
    Caret::of(&event.target_unchecked_into()).map(|caret| caret.line() as u32 + 1)
}

fn run_to<E>(scene: &Scene, line: impl Fn(&E) -> Option<u32> + 'static) -> Callback<E> {
    let scene = scene.clone();
    Callback::from(move |event| {
        if let Some(step) =
            line(&event).and_then(|line| motion::after_line(&scene.recording, line, scene.cursor))
        {
            scene.act.emit(Action::Seek(step));
        }
    })
}

/// About how many characters fit after a line, on its last row.
fn spare_columns(line: &str, width: f64) -> usize {
    const MARGINS: f64 = 48.0;
    const CHARACTER: f64 = 7.3;
    let columns = (((width - MARGINS) / CHARACTER) as usize).max(1);
    // The measures are rough, and with one more column a line may end at the very edge and not wrap.
    spare_of(line, columns).min(spare_of(line, columns + 1))
}

fn spare_of(line: &str, columns: usize) -> usize {
    // The space after a word may hang past the end of its row.
    let with_word = |row: usize, word: usize| if row + word > columns { word + 1 } else { row + word + 1 };
    let used = line.split(' ').map(|word| word.chars().count()).fold(0, with_word);
    columns.saturating_sub(used)
}

/// The sign goes in the margin, and what was found after the line if all of it fits there.
fn result(scene: &Scene, mark: Mark, room: usize) -> Html {
    let mark = match mark {
        Mark::Failed(reason) => Mark::Failed(scene.quote(&reason)),
        other => other,
    };
    match mark {
        Mark::Passed => html! { <span class="mark good">{ "✓" }</span> },
        Mark::Failed(found) => html! {
            <>
                <span class="mark bad" title={found.clone()}>{ "✗" }</span>
                if found.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum::<usize>() <= room {
                    <span class="found">{ found }</span>
                }
            </>
        },
    }
}

/// The line's pieces, with the characters of a mistake underlined.
fn coloured(pieces: &[(Style, &str)], mistake: Option<&Error>) -> Html {
    let faulty = mistake
        .filter(|mistake| mistake.width() > 0)
        .map_or(0..0, |mistake| mistake.column()..mistake.column() + mistake.width());
    let mut column = 1;
    let mut piece = |(style, text): &(Style, &str)| {
        let start = column;
        column += text.chars().count() as u32;
        let class =
            classes!(format!("s-{style:?}").to_lowercase(), faulty.contains(&start).then_some("wrong"));
        html! { <span {class}>{ *text }</span> }
    };
    let spans: Html = pieces.iter().map(&mut piece).collect();
    html! { <>{ spans }if faulty.start >= column { <span class="wrong missing" /> }</> }
}

/// A whole scenario, coloured and not editable.
pub fn highlighted(text: &str) -> Html {
    let highlighter = Highlighter::new(text);
    let line =
        |(index, line)| html! { <div>{ coloured(&highlighter.line(index, line), None) }{ "\n" }</div> };
    html! { <pre class="listing">{ for text.lines().enumerate().map(line) }</pre> }
}
