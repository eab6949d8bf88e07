//! The page while a recording grows.

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::view::motion::Motion;
use tickscope_format::jsonl::tells_of_loss;
use tickscope_session::{Action, Growth, PanelChange, Tail};
use tickscope_tests::page::Tab;
use tickscope_tests::{gallery, kinds};

const SPAWN: &str = "{\"ev\":\"spawn\",\"id\":1,\"set\":{\"hp\":9}}\n";
const FAULT: &str = "{\"ev\":\"despawn\",\"id\":1}\n{\"ev\":\"despawn\",\"id\":1}\n";

struct Watching {
    tab: Tab,
    tail: Tail,
}

impl Watching {
    fn new(text: &str) -> Self {
        let mut watching = Self { tab: Tab::new(&gallery("arena/goblin")), tail: Tail::default() };
        watching.write(text);
        watching
    }

    fn write(&mut self, text: &str) {
        self.tail.feed(text.as_bytes()).unwrap();
        self.tab.act(Action::Grew("live.jsonl".into(), self.tail.recording().unwrap()));
    }
}

fn ticks(numbers: std::ops::Range<u32>) -> String {
    numbers.map(|number| format!("{{\"ev\":\"tick\",\"n\":{number}}}\n")).collect()
}

#[test]
fn the_cursor_follows_the_end_until_it_is_moved_and_again_when_sent_there() {
    let mut watching = Watching::new(SPAWN);
    watching.write(&ticks(1..5));
    assert_eq!(watching.tab.debugger().cursor, 4);
    watching.tab.act(Action::Move(Motion::Back));
    watching.write(&ticks(5..8));
    assert_eq!(watching.tab.debugger().progress(), (3, 7));
    watching.tab.act(Action::Move(Motion::End));
    watching.write(&ticks(8..10));
    assert_eq!(watching.tab.debugger().progress(), (9, 9));
    watching.tab.act(Action::FollowEnd(false));
    watching.write(&ticks(10..11));
    assert_eq!(watching.tab.debugger().progress(), (9, 10));
}

#[test]
fn cursor_selection_zoom_filter_breakpoints_and_play_outlast_growth() {
    let mut watching = Watching::new(&format!("{SPAWN}{FAULT}{}", ticks(1..9)));
    let tab = &mut watching.tab;
    assert_eq!(tab.debugger().cursor, 2, "it opens at its finding");
    tab.act(Action::AskAt(3, Question::Finding(0)));
    tab.act(Action::ToggleBreakpoint(Breakpoint::Finding));
    tab.act(Action::Panel(PanelChange::Filter("hp<70".into())));
    tab.act(Action::Panel(PanelChange::Zoom(Some(1.0..2.5))));
    tab.act(Action::Play(true));
    let mut expected = tab.debugger().clone();
    watching.write(&format!("{SPAWN}{FAULT}"));
    let after = watching.tab.debugger();
    assert_eq!((expected.recording.len(), after.recording.len()), (11, 14));
    expected.recording = after.recording.clone();
    assert!(expected == *after);
}

#[test]
fn a_game_that_starts_again_opens_afresh() {
    let mut watching = Watching::new(&format!("{SPAWN}{FAULT}"));
    watching.tab.act(Action::ToggleBreakpoint(Breakpoint::Finding));
    watching.tail = Tail::default();
    watching.write(SPAWN);
    let debugger = watching.tab.debugger();
    assert!(debugger.breakpoints.is_empty() && kinds(&debugger.recording).is_empty());
    assert_eq!(debugger.growth, Growth::CursorFollows);
}

#[test]
fn opening_something_else_ends_the_growth() {
    let mut watching = Watching::new(SPAWN);
    watching.tab.open(&gallery("arena/goblin"));
    watching.tab.act(Action::Move(Motion::End));
    assert_eq!(watching.tab.debugger().growth, Growth::Ended);
}

#[test]
fn half_a_line_waits_and_a_broken_one_is_told_of_at_once() {
    let mut tail = Tail::default();
    let (start, end) = SPAWN.split_at(10);
    tail.feed(start.as_bytes()).unwrap();
    assert!(tail.recording().is_none());
    tail.feed(end.as_bytes()).unwrap();
    assert_eq!(tail.last_bytes(), SPAWN.as_bytes());
    assert!(tail.recording().unwrap().reader_notices().is_empty());
    tail.feed(format!("{{\"ev\":\"despawn\"}}\n{}", ticks(1..2)).as_bytes()).unwrap();
    assert!(tail.recording().unwrap().reader_notices().iter().any(tells_of_loss));
}

#[test]
fn a_last_line_with_no_end_is_read_once_the_file_is_quiet() {
    let mut watching = Watching::new(SPAWN);
    watching.write(FAULT.trim_end());
    watching.tail.settle().unwrap();
    watching.write("");
    assert_eq!(kinds(&watching.tab.debugger().recording), ["double-despawn"]);
    watching.write(&format!("\n{SPAWN}"));
    assert_eq!(watching.tab.debugger().recording.input_line(3), 4);
}
