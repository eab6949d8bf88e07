use serde_json::json;

use crate::{Folder, GOBLIN, Ran, piped, tickscope};

#[test]
fn goblin_b_ends_at_65_with_the_bug_and_at_100_without() {
    let failure = [
        "FAILED  line 9: expect b.hp = 100, found 65",
        "error[wrong-occupant]",
        "(goblin.tick:8)",
        "Goblin-B is id E0v",
    ];
    tickscope("run goblin.tick").prints(1, &failure);
    tickscope("run goblin.tick --set target=handle").prints(0, &["ok      line 9", "No faults.", "PASS"]);
    piped("run - --set target=handle --set target=slot", GOBLIN).prints(1, &["found 65", "(<stdin>:8)"]);
}

#[test]
fn json_is_one_object_of_expectations_notices_and_findings() {
    let report = tickscope("run goblin.tick --json").json(1);
    let expectation = &report["expectations"][0];
    let finding = &report["findings"][0];
    assert_eq!(
        json!([expectation["line"], expectation["ok"], expectation["actual"]]),
        json!([9, false, "65"])
    );
    assert_eq!(
        json!([finding["kind"], finding["severity"], finding["line"]]),
        json!(["wrong-occupant", "error", 8])
    );
    assert!(finding["message"].as_str().unwrap().contains("Goblin-B"));
    let mended = tickscope("run goblin.tick --json --set target=handle").json(0);
    assert_eq!(
        json!([mended["expectations"][0]["actual"], mended["findings"], mended["notices"]]),
        json!(["100", [], []])
    );
}

#[test]
fn each_way_to_fail_exits_1() {
    piped("run -", GOBLIN.replace("= 100", "= 65")).prints(1, &["1 of 1 expectation held, 1 finding"]);
    piped("run -", "system arena\nexpect tick = 1").prints(1, &["found 0"]);
    piped("run -", "system arena\ndespawn E0").prints(1, &["REFUSED line 2"]);
    piped("run -", "system arena\ndespawn E0\nexpect refused").prints(0, &["PASS"]);
}

#[test]
fn a_mistake_gets_line_column_marked_text_and_a_suggestion() {
    let marked = "<stdin>:2:3\n  |\n2 |   spwan a hp 1\n  |   ^^^^^\n";
    piped("run -", "system arena\n  spwan a hp 1\n").refuses(&[marked, "Did you mean `spawn`?"]);
}

#[test]
fn unusable_input_exits_2() {
    tickscope("run missing.tick").refuses(&["cannot read missing.tick"]);
    tickscope("run .").refuses(&["cannot read ."]);
    tickscope("run stale.jsonl").refuses(&["stale.jsonl:1:1", "use `tickscope check`"]);
    tickscope("run goblin.tick --set target=slto").refuses(&["Did you mean `slot`?"]);
    tickscope("run goblin.tick --set target").refuses(&["SWITCH=VALUE"]);
    tickscope("run goblin.tick --json --record -").refuses(&["standard output"]);
    tickscope("walk").refuses(&["walk"]);
    piped("run -", b"system arena\n\xFF").refuses(&["<stdin>:2:1", "UTF-8"]);
}

#[test]
fn a_file_saved_on_windows_gives_the_same_output() {
    let text = format!("\u{FEFF}{}", GOBLIN.replace('\n', "\r\n"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped("run -", bytes).prints(1, &[]).out, piped("run -", GOBLIN).out);
}

#[test]
fn a_recorded_run_is_a_trace_with_the_same_verdict() {
    let folder = Folder::new();
    folder.write("out.jsonl", "an older trace");
    folder.run("run goblin.tick --record out.jsonl").prints(1, &["found 65"]);
    assert_eq!(folder.run("run goblin.tick --record -").out, folder.read("out.jsonl"));
    folder.run("check out.jsonl").prints(1, &["found 65", "error[wrong-occupant]"]);
    folder.run("run goblin.tick --set target=handle --record out.jsonl").prints(0, &[]);
    folder.run("check out.jsonl").prints(0, &["No faults."]);
}

#[test]
fn a_record_never_replaces_a_scenario_or_a_lesson() {
    let folder = Folder::new();
    for (name, text) in [
        ("other.tick", GOBLIN),
        ("mistaken.TICK", "sytem arena"),
        ("scenario.txt", GOBLIN),
        ("own.lesson", "@lesson 1\n# A title\n@page\n{\"ev\":\"tick\"}"),
    ] {
        folder.write(name, text);
        folder.run(&format!("run goblin.tick --record {name}")).refuses(&["would overwrite the", name]);
        assert_eq!(folder.read(name), text);
    }
    let input = std::fs::File::open(folder.0.path().join("goblin.tick")).unwrap();
    Ran::of(folder.tickscope("run - --record goblin.tick").stdin(input), b"").refuses(&["would overwrite"]);
    assert_eq!(folder.read("goblin.tick"), GOBLIN);
    // A trace may have any name, and may be recorded again.
    for _ in 0..2 {
        folder.run("run goblin.tick --record trace.tick").prints(1, &[]);
    }
}

#[test]
fn a_failed_record_leaves_an_existing_file_whole() {
    let folder = Folder::new();
    folder.run("run goblin.tick --set target=x --record stale.jsonl").refuses(&[]);
    folder.run("run goblin.tick --record goblin.tick").refuses(&["would overwrite the scenario"]);
    folder.run("run goblin.tick --record missing/out.jsonl").refuses(&["cannot write missing/out.jsonl"]);
    if cfg!(unix) {
        // A limit on file size fails the write partway, as a full disk would.
        let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" run goblin.tick --record stale.jsonl"#;
        let mut limited = folder.command("sh", "-c");
        Ran::of(limited.args([script, env!("CARGO_BIN_EXE_tickscope")]), b"")
            .refuses(&["cannot write stale.jsonl"]);
    }
    assert_eq!([folder.read("goblin.tick"), folder.read("stale.jsonl")], [GOBLIN, crate::STALE]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "a draft was left behind");
}
