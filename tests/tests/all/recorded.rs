//! What a trace from `tickscope record` adds: stacks, source, and the touches that are excused.

use tickscope_engine::analysis::excused::Excuse;
use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::report::{self, Report, Verdict};
use tickscope_engine::check::{Check, Detail};
use tickscope_engine::cut::{Cut, Part};
use tickscope_engine::recording::{self, Place, Recording};
use tickscope_engine::view::containers::Contents;
use tickscope_engine::view::findings::{Listed, mute_key};
use tickscope_engine::view::source::EDITORS;
use tickscope_engine::view::timeline::Axis;
use tickscope_format::jsonl::{Consumer, Reader};
use tickscope_tests::{kinds, read};

const PINNED: &str = "tests/compat/v2-recorded.jsonl";

fn open(text: &str) -> Recording {
    recording::read(text.as_bytes()).unwrap()
}

fn feed<C: Consumer>(consumer: C, text: &str) -> C {
    let mut reader = Reader::new(consumer, false);
    reader.feed(text.as_bytes()).unwrap();
    reader.finish().unwrap()
}

fn json(report: &Report<'_>) -> serde_json::Value {
    serde_json::to_value(report).unwrap()
}

#[test]
fn the_pinned_trace_opens_whole() {
    let recording = open(&read(PINNED));
    let finding = report::finding(&recording, 0);
    let story: Vec<_> = finding.story.iter().map(|clause| clause.message.to_string()).collect();
    assert_eq!(kinds(&recording), ["use-after-despawn"]);
    assert_eq!(story[1], "sheep was despawned at T1. (Inferred.)");
    assert_eq!(story[2], "“prey” reached sheep at T2. (On thread `ai`.)");
    let stack: Vec<_> =
        recording.callers(finding.step).map(|caller| (caller.function, caller.at.unwrap())).collect();
    assert_eq!(stack, [("Wolf.bite", "game.py:2"), ("<module>", "game.py:5")]);
    assert_eq!(recording.program().source("game.py").unwrap().lines().nth(4), Some("wolf.bite()"));
    let excuses: Vec<_> = recording.excused().iter().map(|place| place.excuse).collect();
    assert_eq!(excuses, [Excuse::SameTick, Excuse::Tested, Excuse::Checked, Excuse::Checked]);
    assert_eq!(recording.counts().despawns, 2, "being collected is no death");
    assert!(recording.reader_notices()[0].to_string().ends_with("was recorded: `fast.py`"));
}

#[test]
fn a_check_a_copy_and_a_cut_say_the_same() {
    let text = read(PINNED);
    let whole = json(&Report::of(&open(&text)));
    assert_eq!(json(&feed(Check::new(Detail::All), &text).report()), whole);
    let cuts =
        [Part::Finding(1), Part::Since(2)].map(|part| feed(Cut::new(part), &text).excerpt().unwrap().trace);
    for copy in cuts.into_iter().chain([open(&text).to_jsonl()]) {
        let copy = open(&copy);
        assert_eq!(json(&Report::of(&copy))["findings"][0]["stack"], whole["findings"][0]["stack"]);
        assert_eq!(copy.program().source("game.py"), open(&text).program().source("game.py"));
        assert_eq!(copy.header().root, Some("/games/den"));
    }
}

#[test]
fn what_is_excused_and_what_is_not() {
    const DIES: &str =
        r#"{"ev":"tick"}{"ev":"spawn","id":0}{"ev":"hold","ref":"r","id":0}{"ev":"despawn","id":0}"#;
    const REBORN: &str = r#"{"ev":"spawn","id":0}"#;
    let cases: [(&str, &str, &[&str]); 9] = [
        ("", r#"{"ev":"use","ref":"r"}"#, &[]),
        ("", r#"{"ev":"tick"}{"ev":"use","ref":"r"}"#, &["use-after-despawn"]),
        ("", r#"{"ev":"use","ref":"r","outcome":"failed","checked":true}"#, &["use-after-despawn"]),
        ("", r#"{"ev":"hold","ref":"again","id":0}"#, &["stored-dead"]),
        (
            "",
            r#"{"ev":"hold","ref":"free","id":0,"follows":"slot"}{"ev":"tick"}{"ev":"use","ref":"free"}"#,
            &[],
        ),
        ("", r#"{"ev":"despawn","id":0}"#, &[]),
        ("", r#"{"ev":"declare","pooled":true}{"ev":"despawn","id":0}"#, &["double-despawn"]),
        (REBORN, r#"{"ev":"use","ref":"r","checked":true}"#, &["wrong-occupant"]),
        (REBORN, r#"{"ev":"use","ref":"r","tested":true}"#, &[]),
    ];
    for (then, touch, expected) in cases {
        let trace = format!(r#"{{"ev":"declare","touches":true,"hold_live":true}}{DIES}{then}{touch}"#);
        assert_eq!(kinds(&open(&trace)), expected, "{then}{touch}");
    }
    let undeclared = format!(r#"{DIES}{{"ev":"use","ref":"r","checked":true}}"#);
    assert_eq!(kinds(&open(&undeclared)), ["use-after-despawn"]);
}

#[test]
fn a_run_in_which_nothing_died_has_checked_nothing() {
    let verdict = |end| {
        let trace =
            format!(r#"{{"ev":"trace","uses":"dead"}}{{"ev":"spawn","id":0}}{{"ev":"despawn","id":0{end}}}"#);
        report::verdict(&open(&trace))
    };
    assert_eq!([verdict(""), verdict(r#","end":"collected""#)], [Verdict::NoFaults, Verdict::NothingChecked]);
}

#[test]
fn frames_in_a_ring_end_and_a_contradiction_is_told() {
    let frame = |id, caller| format!(r#"{{"ev":"frame","id":{id},"fn":"f","caller":{caller}}}"#);
    let recording =
        open(&format!(r#"{}{}{}{{"ev":"tick","stack":1}}"#, frame(1, 2), frame(2, 1), frame(1, 7)));
    assert_eq!(recording.callers(0).count(), 2);
    assert_eq!(Report::of(&recording).notices[0].id, "notice-defined-again");
}

#[test]
fn an_editor_gets_a_whole_path_on_this_machine_or_no_link() {
    let link = |editor: usize, root, at| EDITORS[editor].link(root, Place::parse(at));
    assert_eq!(link(0, Some("/my game/"), "a#.py:3").unwrap(), "vscode://file/my%20game/a%23.py:3");
    assert_eq!(link(3, None, r"C:\game\a.py:3").unwrap(), "pycharm://open?file=C:/game/a.py&line=3");
    assert_eq!([link(0, None, "a.py:3"), link(0, Some(r"\\host\share"), "a.py:3")], [None, None]);
}

#[test]
fn a_container_lists_its_dead_first() {
    let recording = open(&read("scenarios/traces/dead-entry.jsonl"));
    let step = recording.findings().all[0].step;
    let contents = Contents::of(&recording, recording.find_container("Lava.inside").unwrap(), step);
    let label = |&hold| recording.label(recording.holds()[hold].life.unwrap());
    assert_eq!(contents.entries.iter().map(label).collect::<Vec<_>>(), ["slime", "bat"]);
    assert_eq!((contents.dead, contents.count), (1, 2));
}

#[test]
fn the_undone_ticks_are_one_stretch_of_the_axis() {
    let recording = open(&read("scenarios/traces/rollback.jsonl"));
    let axis = Axis(&recording);
    let spans = axis.undone(&(0.0..100.0));
    let is_marked = |step| spans.iter().any(|span| span.contains(&axis.position(step)));
    let last = recording.last_step();
    assert_eq!(spans.len(), 1);
    assert!((0..=last).all(|step| is_marked(step) == recording.is_undone(step, last)));
}

#[test]
fn findings_are_filtered_and_muted() {
    let twice =
        |at| format!(r#"{{"ev":"despawn","id":"{at}"}}{{"ev":"despawn","id":"{at}","at":"{at}.py:1"}}"#);
    let recording = open(&(twice("bow") + &twice("axe")));
    let listed = |filter, muted: &[String]| Listed::of(&recording, filter, muted, ToString::to_string);
    assert_eq!(listed("DOUBLE axe", &[]).groups, [1]);
    let muted = listed("", &[mute_key(&recording, 0)]);
    assert_eq!((muted.groups, muted.muted), (vec![1], 1));
}

#[test]
fn with_only_the_dead_watched_nothing_is_said_to_be_unused() {
    let hold = r#"{"ev":"spawn","id":0}{"ev":"hold","ref":"r","id":0}{"ev":"release","ref":"r"}"#;
    let fate = |uses| {
        let recording = open(&format!(r#"{{"ev":"trace","uses":"{uses}"}}{hold}"#));
        Fate::of(&recording, recording.holds().ids().next().unwrap(), recording.last_step())
    };
    assert_eq!([fate("dead"), fate("")], [Fate::Released, Fate::Dropped]);
}

#[test]
fn an_error_is_not_folded_under_a_warning() {
    let trace = r#"{"ev":"declare","hold_live":true}{"ev":"despawn","id":0}{"ev":"hold","ref":"r","id":0}{"ev":"use","id":0}"#;
    let recording = open(trace);
    let causes: Vec<_> = Report::of(&recording).causes().map(|cause| cause.group.first.kind.name()).collect();
    assert_eq!(causes, ["stored-dead", "use-after-despawn"]);
}
