//! A class's hand-ins as a table, by pupil and by question.

use js_sys::Uint8Array;
use tickscope_course::marks::{Cell, Mark, Row, Table};
use tickscope_session::{Command, CourseAction, Gradebook, GradebookAction};
use yew::prelude::*;

use crate::browser::files::{self, Download, SourceFile};
use crate::scene::prose;
use crate::views::lessons::inline;
use crate::widgets::{Icon, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub gradebook: Gradebook,
    pub can_run_python: bool,
    pub command: Callback<Command>,
    pub on_open: Callback<Vec<SourceFile>>,
}

#[component]
pub fn Marking(props: &Props) -> Html {
    let Props { gradebook, command, on_open, .. } = props;
    let marks = gradebook.marks.clone();
    let is_empty = marks.tables.is_empty() && marks.complaints.is_empty();
    let complaint =
        |(file, said): &(String, _)| html! { <li><code>{ file }</code>{ ": " }{ prose(said) }</li> };
    let saved = marks.clone();
    let save = move |_| _ = Download::of_bytes(&Uint8Array::from(&saved.to_csv()[..])).offer("marks.csv");
    html! {
        <div class="marking">
            <div class="lesson-bar">
                <button class="button" onclick={command.reform(|_| Command::Course(CourseAction::Close))}>
                    { icon(Icon::Left) }
                    { t!("course-all") }
                </button>
                <h2 class="lesson-name">{ t!("marks") }</h2>
                <span class="pages" />
                <span class="choices">
                    <label class="button">
                        { t!("marks-add") }
                        <input class="sr-only" type="file" multiple=true onchange={on_open.reform(|event| files::take_picked(&event))} />
                    </label>
                    <button hidden={is_empty} onclick={command.reform(|_| Command::Marks(GradebookAction::Clear))}>{ t!("marks-clear") }</button>
                    <button class="primary" hidden={marks.tables.is_empty()} onclick={save}>{ t!("marks-csv") }</button>
                </span>
            </div>
            <>if is_empty { <div class="drop-zone"><strong>{ t!("marks-drop") }</strong><p>{ t!("marks-how") }</p></div> }</>
            <div aria-live="polite">
                <>if !marks.complaints.is_empty() { <ul class="verdict tone-caution">{ for marks.complaints.iter().map(complaint) }</ul> }</>
                { python(props) }
            </div>
            <>{ for marks.tables.iter().map(table) }</>
            <p class="hint">{ t!("marks-not-proctoring") }{ " " }{ (!is_empty).then(|| t!("marks-not-kept")) }</p>
        </div>
    }
}

fn python(Props { gradebook, can_run_python, command, .. }: &Props) -> Html {
    let button = |label: &'static str, action: GradebookAction| {
        html! { <button class="accent" onclick={command.reform(move |_| Command::Marks(action.clone()))}>{ t!(label) }</button> }
    };
    let (said, button) = match (gradebook.marks.jobs.len(), gradebook.waiting.len()) {
        (0, _) => return Html::default(),
        (count, _) if !can_run_python => (t!("marks-no-python", count = count), Html::default()),
        (count, 0) => (t!("marks-python", count = count), button("marks-run", GradebookAction::RunPython)),
        (count, left) => (
            t!("marks-running", done = count.saturating_sub(left), count = count),
            button("code-stop-run", GradebookAction::Stop),
        ),
    };
    html! { <div class="projecting choices"><p>{ said }</p>{ button }</div> }
}

fn table(table: &Table) -> Html {
    let questions = || 0..table.columns.len();
    let heading = |index: usize| {
        let kind = table.columns[index].kind.as_ref().map(|kind| html! { <small>{ kind }</small> });
        html! { <th scope="col">{ t!("marks-question", number = index + 1) }{ kind }</th> }
    };
    let total = |label: &'static str, counted: &[Mark]| {
        let count = |index| counted.iter().map(|&mark| table.count(index, mark)).sum::<usize>();
        let cells =
            questions().map(|index| html! { <td>{ format!("{}/{}", count(index), table.rows.len()) }</td> });
        html! { <tr><th scope="row">{ t!(label) }</th>{ for cells }<td colspan="4" /></tr> }
    };
    let title = table.title.as_ref().map_or_else(|| t!("course-final").into(), inline);
    let legend = Mark::ALL.map(|mark| html! { <li class={format!("mark-{}", mark.name())}><b>{ mark.sign() }</b>{ t!(format!("mark-{}", mark.name())) }</li> });
    html! {
        <section class="marks-table">
            <h3>{ title }<span class="hint">{ t!("marks-count", count = table.rows.len()) }</span></h3>
            <ul class="signs">{ for legend }<li>{ t!("marks-legend") }</li></ul>
            <div tabindex="0" role="group" aria-label={table.english_title().to_owned()}>
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{ t!("course-name") }</th>
                            { for questions().map(heading) }
                            { for ["mark-first", "marks-solved", "marks-hints", "marks-notes"].map(|id| html! { <th scope="col">{ t!(id) }</th> }) }
                        </tr>
                    </thead>
                    <tbody>{ for table.rows.iter().map(|own| row(own, table.title.is_none())) }</tbody>
                    <tfoot>{ total("mark-first", &[Mark::First]) }{ total("marks-solved", &[Mark::First, Mark::Later]) }</tfoot>
                </table>
            </div>
        </section>
    }
}

fn row(row: &Row, is_of_cases: bool) -> Html {
    let notes = [
        row.code.map(|code| code.title().to_owned()),
        is_of_cases.then(|| t!("course-seed", seed = row.case.saturating_add(1).to_string())),
        (row.restarts > 0).then(|| t!("marks-restarts", count = row.restarts)),
    ];
    html! {
        <tr>
            <th scope="row" title={row.file.clone()}><bdi>{ &row.name }</bdi></th>
            { for row.cells.iter().map(cell) }
            { for [row.count(Mark::First), row.solved()].map(|count| html! { <td>{ format!("{count}/{}", row.cells.len()) }</td> }) }
            <td>{ row.hints() }</td>
            <td class="hint">{ notes.into_iter().flatten().collect::<Vec<_>>().join(" · ") }</td>
        </tr>
    }
}

fn cell(cell: &Cell) -> Html {
    let answer = (!cell.first_answer.is_empty())
        .then(|| t!("marks-first-answer", answer = cell.first_answer.as_str()));
    html! {
        <td class={format!("mark-{}", cell.mark.name())} title={answer}>
            <b role="img" aria-label={t!(format!("mark-{}", cell.mark.name()))}>{ cell.mark.sign() }</b>
            <>if cell.tries > 1 { <small>{ format!("×{}", cell.tries) }</small> }</>
        </td>
    }
}
