//! The Python editor, line traces in the session, and their links and drafts.

use tickscope_engine::recording;
use tickscope_engine::view::motion::Motion;
use tickscope_session::link::Link;
use tickscope_session::storage::{Programs, Replica, Shelf, Store};
use tickscope_session::{Action, CodeAction, Command, Shared, View, Visit};
use tickscope_tests::page::{Storage, Tab};
use tickscope_tests::{gallery, read};

fn tab() -> Tab {
    Tab::new(&gallery("arena/goblin"))
}

fn recorded(text: &str) -> Shared<recording::Recording> {
    Shared::new(recording::read(text.as_bytes()).unwrap())
}

fn bag() -> Shared<recording::Recording> {
    recorded(&read("tests/compat/v2-lines.jsonl"))
}

fn code(tab: &mut Tab, actions: impl IntoIterator<Item = CodeAction>) {
    actions.into_iter().for_each(|action| tab.command(Command::Code(action)));
}

fn pinned_link(index: usize) -> Command {
    let link = Link::decode(read("tests/compat/v3.links").lines().nth(index).unwrap()).unwrap();
    Command::Visit(Box::new(Visit { link, ..Visit::default() }))
}

fn line(tab: &Tab) -> u32 {
    tab.debugger().recording.place(tab.debugger().cursor).unwrap().line
}

#[test]
fn a_line_trace_opens_in_code_at_its_first_line_and_steps_by_lines() {
    let mut tab = tab();
    tab.act(Action::OpenTrace("bag.jsonl".into(), bag()));
    assert_eq!((tab.session.view, line(&tab)), (View::Code, 1));
    (0..7).for_each(|_| tab.act(Action::Move(Motion::Forward)));
    assert_eq!(line(&tab), 7);
}

#[test]
fn a_linked_program_runs_only_when_asked_and_then_goes_to_its_moment() {
    let mut tab = tab();
    tab.command(pinned_link(0));
    let playground = &tab.session.playground;
    assert!(playground.is_editing && playground.document.linked && playground.running.is_none());
    code(&mut tab, [CodeAction::Run(99)]);
    let program = tab.session.playground.running.clone().unwrap();
    assert_eq!((&program.inputs[..], program.seed), (&["Ada".to_owned()][..], 7));
    code(&mut tab, [CodeAction::Ran(bag())]);
    assert_eq!((tab.session.playground.is_editing, tab.debugger().cursor), (false, 3));
    assert_eq!(tab.entry().link.program.as_ref(), Some(&*program));
}

#[test]
fn an_edit_drops_the_input_that_came_with_a_link() {
    let mut tab = tab();
    tab.command(pinned_link(0));
    code(&mut tab, [CodeAction::Edit("input()".into()), CodeAction::Run(99)]);
    let program = tab.session.playground.running.clone().unwrap();
    assert_eq!((program.inputs.len(), program.seed), (0, 99));
}

#[test]
fn a_linked_trace_opens_at_its_moment_and_its_value() {
    let mut tab = tab();
    tab.command(pinned_link(1));
    let debugger = tab.debugger().clone();
    assert_eq!((tab.session.view, debugger.cursor, line(&tab)), (View::Code, 8, 17));
    assert_eq!(debugger.selection.write, debugger.recording.execution().memory().write_id(4));
    let mut other = self::tab();
    other.command(Command::Visit(Box::new(tab.entry())));
    assert_eq!((other.debugger().cursor, &other.debugger().selection), (8, &debugger.selection));
}

#[test]
fn a_link_has_no_folder_of_the_senders_and_no_long_trace() {
    let text = read("tests/compat/v2-lines.jsonl").replacen('}', r#","root":"/home/ada"}"#, 1);
    let mut tab = tab();
    tab.act(Action::OpenTrace("bag.jsonl".into(), recorded(&text)));
    assert!(!tab.entry().link.trace.unwrap().contains("ada"));
    let long = text + &"{\"ev\":\"step\",\"kind\":\"line\"}\n".repeat(5000);
    tab.act(Action::OpenTrace("long.jsonl".into(), recorded(&long)));
    assert!(tab.session.link_to_share().is_bare());
}

#[test]
fn a_syntax_error_stays_in_the_editor_at_its_line() {
    let mut tab = tab();
    let trace =
        recorded(r#"{"ev":"step","kind":"end","at":"main.py:2","text":"SyntaxError: invalid syntax"}"#);
    code(
        &mut tab,
        [CodeAction::Open("x = 1\nx +".into(), "".into()), CodeAction::Run(1), CodeAction::Ran(trace)],
    );
    assert!(tab.session.playground.is_editing);
    assert_eq!(tab.session.playground.mistake, Some((2, "SyntaxError: invalid syntax".into())));
}

#[test]
fn breakpoints_outlast_another_run() {
    let mut tab = tab();
    code(&mut tab, [CodeAction::Open("x".into(), "".into()), CodeAction::Run(1), CodeAction::Ran(bag())]);
    tab.act(Action::ToggleBreakpointHere);
    code(&mut tab, [CodeAction::ShowEditor(true), CodeAction::Run(2), CodeAction::Ran(bag())]);
    assert_eq!(tab.debugger().breakpoints.len(), 1);
}

#[test]
fn stored_programs_open_whole() {
    let pinned: serde_json::Value = serde_json::from_str(&read("tests/compat/v1.programs.json")).unwrap();
    let storage = Storage::new();
    storage.set("tickscope.programs", &pinned["tickscope.programs"].to_string());
    let mut stored = Replica::<Programs>::default().load(&*storage);
    assert_eq!(stored.drafts().all().collect::<Vec<_>>(), ["print('안녕')\n", "total = 0\n"]);
    assert_eq!(stored.options, "--entity Hero --dead dead");
}
