use std::cell::Cell;
use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::*;

static POOL: Space = Space::new("pool").pooled();
static SCENE: Space = Space::new("scene");
static HITS: Container = Container::new("hits").once().deliver().max_age(2);
static AIMS: Container = Container::new("aims");

/// A file to record into, and the turn to use the one recorder.
struct Trace {
    path: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Trace {
    fn off() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        tick_to(0);
        Self {
            path: std::env::temp_dir().join(format!("tickscope-test-{}.jsonl", std::process::id())),
            _turn,
        }
    }

    fn on() -> Self {
        let trace = Self::off();
        trace.start();
        trace
    }

    fn start(&self) {
        assert!(start(&self.path, "Tour"));
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    /// Stops, and gives what follows the header, without source places.
    fn events(&self) -> Vec<String> {
        stop();
        let bare =
            |line: &str| line.split_once(r#","at":"#).map_or(line.into(), |(event, _)| format!("{event}}}"));
        self.text().lines().skip(1).map(bare).collect()
    }
}

impl Drop for Trace {
    fn drop(&mut self) {
        stop();
        let _ = std::fs::remove_file(&self.path);
    }
}

struct Printed<F>(F);

impl<F: Fn() -> fmt::Result> Debug for Printed<F> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0()
    }
}

#[test]
fn writes_the_same_additions_as_the_other_recorders() {
    static WORLD: Space = Space::new("world").hold_live().max_dead(3).bits(20, 12);
    static TURNS: Container = Container::new("turns").on_time().unique().every_tick().max_dead(0);
    let trace = Trace::off();
    start(&trace.path, "Tour 2");
    tick();
    WORLD.spawned(1);
    let turn = WORLD.hold(1).container(&TURNS).follows_object().keep();
    WORLD.despawned(1).pending();
    turn.despawned().skipped();
    WORLD.despawned(1).failed();
    WORLD.spawned(1).replaces();
    WORLD.spawned(1).resumes();
    rewind(1);
    tick();
    let expected: Vec<_> = include_str!("../tour-2.jsonl").lines().collect();
    assert_eq!(trace.events(), expected[1..]);
    assert_eq!(trace.text().lines().next(), Some(expected[0]));
}

#[test]
fn writes_the_same_tour_as_the_other_recorders() {
    let trace = Trace::on();
    log("Every call, and one fault of each kind");
    POOL.spawned(1).label("Goblin").set("hp", 100).set("angry", true);
    let hit = POOL.hold(1).container(&HITS).due(2).label("35 damage").keep();
    let aim = hit.copy().container(&AIMS).keep();
    let seat = POOL.hold(1).follows_slot().keep();
    hit.used().get("hp").get("angry").set("hp", 65);
    tick();
    hit.used();
    hit.released();
    aim.failed().space(&SCENE);
    aim.despawned().set("hp", 0);
    aim.skipped();
    POOL.skipped(1);
    POOL.failed(1);
    POOL.despawned(1);
    POOL.spawned(1);
    seat.used();
    aim.used().reached(1);
    POOL.used(1).get("angry");
    let _ = POOL.hold_data("roar").container(&HITS).owner(1).keep();
    tick_to(9);
    HITS.cleared_for(&POOL, 1);
    AIMS.cleared();
    SCENE.spawned(u64::MAX);
    SCENE.spawned(u64::MAX);
    POOL.check("one leader", false).detail("two lead").ids([1, -2]);
    SCENE.despawned_all();
    let tour: Vec<_> = include_str!("../tour.jsonl").lines().collect();
    assert_eq!(trace.events(), tour[1..]);
    assert!(trace.text().starts_with(tour[0]));
    let placed = trace.text().matches(&format!(r#""at":"{}:"#, file!().replace('\\', "/"))).count();
    assert_eq!(placed, tour.len() - 5, "all but the header, two ticks and two declarations");
}

#[test]
fn takes_the_callers_place() {
    let trace = Trace::on();
    SCENE.hold(1).keep().copy().keep().used();
    let place = format!(r#"src/tests.rs:{}"}}"#, line!() - 1);
    stop();
    assert_eq!(trace.text().matches(&place).count(), 3);
}

#[test]
fn a_reference_stands_in_for_its_id_while_off() {
    let _trace = Trace::off();
    let seven = POOL.hold(7).keep();
    assert_eq!(HashSet::from([seven, seven.copy().keep(), POOL.hold(8).keep()]).len(), 2);
    assert!(seven < POOL.hold(8).keep() && POOL.hold(8).keep().min(seven) == seven);
    assert_eq!((*seven.value(), POOL.hold_data("roar").keep().into_value()), (7, "roar"));
}

#[test]
fn formats_nothing_while_off() {
    let _trace = Trace::off();
    let formatted = Cell::new(false);
    let spy = Printed(|| {
        formatted.set(true);
        Ok(())
    });
    POOL.spawned(&spy).label(format_args!("{spy:?}")).set("spy", &spy);
    POOL.hold(&spy).owner(&spy).keep().used().reached(&spy);
    assert!(!formatted.get());
}

#[test]
fn starts_mid_game() {
    let trace = Trace::on();
    let of_earlier_recording = POOL.hold(1).container(&HITS).keep();
    stop();
    let seat = POOL.hold(2).follows_slot().keep();
    let data = POOL.hold_data("roar").keep();
    tick_to(900);
    trace.start();
    let _ = seat.copy().container(&HITS).keep();
    of_earlier_recording.used();
    of_earlier_recording.released();
    seat.despawned();
    data.used();
    let expected = [
        r#"{"ev":"tick","n":900}"#,
        r#"{"ev":"declare","space":"pool","pooled":true}"#,
        r#"{"ev":"declare","in":"hits","once":true,"deliver":true,"max_age":2}"#,
        r#"{"ev":"hold","ref":"r1","space":"pool","id":"2","in":"hits","follows":"slot"}"#,
        r#"{"ev":"use","space":"pool","id":"1"}"#,
        r#"{"ev":"despawn","space":"pool","id":"2"}"#,
    ];
    assert_eq!(trace.events(), expected);
}

#[test]
fn escapes_text() {
    let trace = Trace::on();
    log("\"\\\n\0\x1f 고블린 😀");
    log("고".repeat(500_000));
    SCENE.used(1).set("a\"", f64::NAN).set("b", f32::NEG_INFINITY);
    let expected = [
        r#"{"ev":"log","text":"\"\\\u000a\u0000\u001f 고블린 😀"}"#,
        &format!(r#"{{"ev":"log","text":"{}…"}}"#, "고".repeat(4096)),
        r#"{"ev":"use","space":"scene","id":"1","set":{"a\"":"NaN","b":"-inf"}}"#,
    ];
    assert_eq!(trace.events(), expected);
}

#[test]
fn a_string_is_written_as_its_text() {
    let trace = Trace::on();
    SCENE.spawned(String::from("3v1")).set("name", "Wolf").set("mark", '\'').set("pair", ("a", "b"));
    let _ = SCENE.hold("3v1").owner(Box::<str>::from("4:2")).keep();
    SCENE.check("c", true).ids(["", "\"", "a\", \"b"]);
    let expected = [
        r#"{"ev":"spawn","space":"scene","id":"3v1","set":{"name":"Wolf","mark":"'","pair":"(\"a\", \"b\")"}}"#,
        r#"{"ev":"hold","ref":"r1","space":"scene","id":"3v1","owner":"4:2"}"#,
        r#"{"ev":"check","space":"scene","name":"c","ok":true,"ids":["","\"","a\", \"b"]}"#,
    ];
    assert_eq!(trace.events(), expected);
}

#[test]
fn only_what_debug_quoted_is_unquoted() {
    for c in '\0'..='\u{3000}' {
        let text = format!("{c}\\n{c}");
        assert_eq!(literal::parse(&format!("{text:?}")), Some(text));
        assert_eq!(literal::parse(&format!("{c:?}")), Some(c.to_string()));
    }
    for other in ["", "3v1", "\"", r#""a"/"b""#, r#""\xff""#, r#""\u{d800}""#, r#""a\""#] {
        assert_eq!(literal::parse(other), None, "{other}");
    }
}

#[test]
fn a_reference_given_as_an_id_is_the_id_that_it_wraps() {
    let trace = Trace::off();
    let target = SCENE.hold("3v1").keep();
    trace.start();
    SCENE.hold(target).owner(target).keep().used().reached(target).set("target", target);
    let expected = [
        r#"{"ev":"hold","ref":"r1","space":"scene","id":"3v1","owner":"3v1"}"#,
        r#"{"ev":"use","ref":"r1","space":"scene","id":"3v1","set":{"target":"3v1"}}"#,
    ];
    assert_eq!(trace.events(), expected);
}

#[test]
fn flushes_at_a_tick_and_at_a_failure() {
    let trace = Trace::off();
    let flushes: [fn(); 4] = [
        tick,
        || drop(SCENE.failed(1)),
        || drop(SCENE.hold(1).keep().failed()),
        || drop(SCENE.check("c", false)),
    ];
    for flush in flushes {
        trace.start();
        log("early");
        assert!(!trace.text().contains("early"));
        flush();
        assert!(trace.text().contains("early"));
    }
}

#[test]
fn threads_write_whole_lines_and_distinct_names() {
    let trace = Trace::on();
    let play = || {
        for _ in 0..500 {
            let _ = SCENE.hold(1).keep();
            tick();
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(play))));
    let (ticks, holds): (Vec<_>, Vec<_>) = trace.events().into_iter().partition(|line| line.contains("tick"));
    assert!(ticks.into_iter().eq((1..=4000).map(|n| format!(r#"{{"ev":"tick","n":{n}}}"#))));
    let expected = (1..=4000).map(|n| format!(r#"{{"ev":"hold","ref":"r{n}","space":"scene","id":"1"}}"#));
    assert_eq!(holds.into_iter().collect::<HashSet<_>>(), expected.collect());
}

#[test]
fn an_unwritable_path_leaves_it_off() {
    let trace = Trace::off();
    for path in [trace.path.join("no-such-folder"), "".into(), "\0".into()] {
        assert!(!start(path, ""));
        POOL.hold(1).keep().used();
        assert!(!is_on() && error().is_some());
    }
    trace.start();
    assert_eq!(error(), None);
}

#[test]
fn a_full_disk_ends_the_recording() {
    let _trace = Trace::off();
    for write in [stop, tick] {
        assert!(sink::lock().start(|| Ok(Box::new(Cursor::new([0; 60]))), ""));
        POOL.hold(1).keep().used();
        write();
        POOL.hold(2).keep().used();
        assert!(!is_on() && error().is_some());
    }
}

#[test]
fn a_value_that_panics_or_records_is_harmless() {
    let trace = Trace::on();
    let records = Printed(|| {
        log("inside");
        Err(fmt::Error)
    });
    SCENE.used(1).set("a", Printed(|| panic!("broken Debug"))).set("b", records);
    let expected = [
        r#"{"ev":"log","text":"inside"}"#,
        r#"{"ev":"use","space":"scene","id":"1","set":{"a":"<unprintable>","b":"<unprintable>"}}"#,
    ];
    assert_eq!(trace.events(), expected);
}

#[test]
fn an_id_with_no_text_ends_the_recording() {
    let trace = Trace::on();
    log("kept");
    SCENE.spawned(Printed(|| panic!("broken Debug")));
    log("lost");
    assert!(error().unwrap().ends_with("needs a working Debug."));
    assert_eq!(trace.events(), [r#"{"ev":"log","text":"kept"}"#]);
}
