//! `--baseline`, `--write-baseline`, `--allow` and `--deny`.

use serde_json::json;

use crate::{Folder, INHERITED, Ran, STALE, code, piped, tickscope};

/// A link to the pinned file, so that the packaged crate has a copy.
const PINNED: &str = include_str!("v1.baseline.json");

/// A use after despawn at each place, each of a life of its own, numbered from `first`.
fn faults(first: usize, places: &[&str]) -> String {
    let events = (first..).zip(places).flat_map(|(id, at)| {
        [
            json!({"ev": "tick", "n": id}),
            json!({"ev": "spawn", "id": id, "label": format!("bat {id}")}),
            json!({"ev": "despawn", "id": id}),
            json!({"ev": "use", "id": id, "at": at}),
        ]
    });
    events.map(|event| format!("{event}\n")).collect()
}

impl Folder {
    fn accept(&self, trace: &str) {
        let ran = Ran::of(&mut self.tickscope("check - --write-baseline known.json"), trace.as_bytes());
        assert!(ran.status == 0 && ran.err.starts_with("Wrote "), "{}{}", ran.out, ran.err);
    }

    fn recheck(&self, trace: &str, options: &str) -> Ran {
        Ran::of(&mut self.tickscope(&format!("check - --baseline known.json{options}")), trace.as_bytes())
    }
}

#[test]
fn known_findings_pass_in_another_run_with_the_lines_moved() {
    let folder = Folder::new();
    folder.accept(&faults(1, &["/home/kim/game/src/ai.rs:10", "/home/kim/game/src/ai.rs:20"]));
    assert!(!folder.read("known.json").contains("kim"));
    let moved = faults(70, &[r"D:\ci\src\ai.rs:31", r"D:\ci\src\ai.rs:14", r"D:\ci\src\ai.rs:14"]);
    let said = [
        "PASS: 3 known findings, 0 new errors, 0 new warnings",
        "2 entries of the baseline were matched with no",
    ];
    assert!(!folder.recheck(&moved, "").prints(0, &said).out.contains("No faults"));
}

#[test]
fn one_finding_more_in_the_same_file_fails_and_is_the_one_shown() {
    let folder = Folder::new();
    folder.accept(&faults(1, &["ai.rs:10", "ai.rs:20"]));
    for (places, new) in [
        (["ai.rs:10", "ai.rs:15", "ai.rs:20"], "ai.rs:15"),
        (["ai.rs:10", "ai.rs:17", "ai.rs:27"], "ai.rs:10"),
    ] {
        let ran = folder.recheck(&faults(1, &places), "");
        let out = ran.prints(1, &[&format!("--> {new} "), "FAIL: 2 known findings, 1 new error,"]).out;
        assert_eq!(out.matches("error[").count(), 1);
    }
}

#[test]
fn with_the_source_a_new_finding_cannot_take_the_place_of_a_mended_one() {
    let folder = Folder::new();
    folder.write("ai.rs", code(30));
    folder.accept(&faults(1, &["ai.rs:10"]));
    folder.write("ai.rs", format!("a();\nb();\n{}", code(30).replace("    ", "\t")));
    assert!(!folder.recheck(&faults(1, &["ai.rs:12"]), "").prints(0, &[]).out.contains("note"));
    let stale = "In the baseline, but not in this run: use-after-despawn ai.rs:10";
    folder.recheck(&faults(1, &["ai.rs:10"]), "").prints(1, &[stale, "1 new error"]);
}

#[test]
fn another_file_function_container_or_holder_makes_a_finding_new() {
    let trace = |file: &str, function: &str, container: &str, holder: &str| {
        let events = [
            json!({"ev": "hold", "ref": "r", "id": 1, "in": container, "at": holder}),
            json!({"ev": "despawn", "id": 1}),
            json!({"ev": "call", "fn": function}),
            json!({"ev": "use", "ref": "r", "at": file}),
        ];
        events.map(|event| format!("{event}\n")).concat()
    };
    let folder = Folder::new();
    let known = trace("a/mod.rs:5", "hit", "inbox7", "bow.rs:1");
    folder.accept(&known);
    folder.recheck(&trace("a/mod.rs:5", "hit", "inbox12", "bow.rs:9"), "").prints(0, &[]);
    for other in [
        trace("b/mod.rs:5", "hit", "inbox7", "bow.rs:1"),
        trace("a/mod.rs:5", "heal", "inbox7", "bow.rs:1"),
        trace("a/mod.rs:5", "hit", "timers", "bow.rs:1"),
        trace("a/mod.rs:5", "hit", "inbox7", "trap.rs:1"),
    ] {
        folder.recheck(&other, "").prints(1, &["0 known findings, 1 new error"]);
        folder.recheck(&format!("{known}{other}"), "").prints(1, &["1 known finding,", "\n  = finding 3"]);
    }
}

#[test]
fn a_new_fault_of_a_life_with_a_known_one_is_told_in_full() {
    let folder = Folder::new();
    let known = faults(1, &["ai.rs:10"]);
    folder.accept(&known);
    let trace = known + r#"{"ev":"despawn","id":1}"#;
    assert!(folder.recheck(&trace, "").prints(1, &["  1. "]).out.starts_with("error[double-despawn]"));
    let report = folder.recheck(&trace, " --json").json(1);
    assert_eq!(
        json!([report["findings"][0]["status"], report["findings"][1]["status"]]),
        json!(["known", "new"])
    );
    assert_eq!(
        json!([report["errors"], report["triage"]["new_errors"], report["triage"]["known"]]),
        json!([2, 1, 1])
    );
}

/// What `PINNED` was written from.
fn pinned_run(folder: &Folder) -> String {
    folder.write("Assets/Ai.cs", code(40).replace("step30()", "target.Hit(3)"));
    let held =
        STALE.replace("Ai.cs", "Assets/Ai.cs").replace(r#""aggro","id""#, r#""aggro","in":"targets","id""#);
    let start = r#"{"ev":"check","name":"wave 3 ends","ok":false}
{"ev":"call","fn":"Ai.Attack"}"#;
    format!("{start}\n{held}")
}

#[test]
fn the_pinned_baseline_is_written_and_read_however_it_was_saved() {
    let folder = Folder::new();
    let trace = pinned_run(&folder);
    folder.accept(&trace);
    assert_eq!(folder.read("known.json"), PINNED);
    let windows = format!("\u{FEFF}{}", PINNED.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [PINNED.as_bytes(), windows.as_bytes(), &utf16] {
        folder.write("known.json", bytes);
        let report = folder.recheck(&trace, " --json").json(0);
        assert_eq!(json!([report["ok"], report["verdict"]]), json!([true, "excused"]));
        assert_eq!(json!([report["triage"]["known"], report["triage"]["stale"]]), json!([2, []]));
        folder.accept(&trace);
    }
}

#[test]
fn a_baseline_excuses_nothing_but_findings() {
    let folder = Folder::new();
    folder.accept(STALE);
    folder.recheck(r#"{"ev":"tick"}"#, "").prints(0, &["NOTHING CHECKED", "not in this run"]);
    let failed = format!("{STALE}{}", r#"{"ev":"expect","line":1,"ok":false}"#);
    folder.recheck(&failed, "").prints(1, &["FAIL", "1 failed scenario line"]);
    let too_deep = STALE.to_owned() + &"{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(1025);
    folder.recheck(&too_deep, "").stops("limit of 1,024", &["STOPPED: 1 known finding"]);
    folder.write("deep.jsonl", too_deep);
    folder.run("check deep.jsonl --write-baseline part.json").refuses(&["limit of 1,024"]);
    assert!(!folder.0.path().join("part.json").exists());
}

#[test]
fn only_a_baseline_is_overwritten() {
    let folder = Folder::new();
    folder.write("package.json", r#"{"name":"tickscope_baseline"}"#);
    folder.write("later.json", r#"{"tickscope_baseline":12,"findings":[]}"#);
    for name in ["stale.jsonl", "goblin.tick", "package.json", "later.json"] {
        let before = folder.read(name);
        folder.run(&format!("check stale.jsonl --write-baseline {name}")).refuses(&["would overwrite"]);
        assert_eq!(folder.read(name), before);
    }
    folder.write("known.json", PINNED.replace("    },", "<<<<<<< HEAD"));
    folder.accept(STALE);
}

#[test]
fn a_bad_baseline_is_refused_with_its_line_and_cause() {
    let folder = Folder::new();
    folder.recheck(STALE, "").refuses(&["cannot read known.json", "--write-baseline"]);
    for (text, pieces) in [
        (STALE.to_owned(), ["known.json", "not a baseline"]),
        (PINNED.replace(": 1,", ": 2,"), ["known.json", "version 2"]),
        (PINNED.replace("\"code\"", "\"cod\""), ["known.json:12", "unknown field `cod`"]),
        (PINNED.replace("    },", "======="), ["known.json:7", "broken"]),
    ] {
        folder.write("known.json", text);
        folder.recheck(STALE, "").refuses(&pieces);
    }
}

#[test]
fn an_allowed_kind_passes_and_is_counted() {
    tickscope("check stale.jsonl --allow lost-entry --allow wrong-occupant")
        .prints(0, &["PASS: 1 allowed finding, 0 other errors"]);
    tickscope("check stale.jsonl --allow lost-entry").prints(1, &["FAIL: 1 error"]);
    tickscope("check stale.jsonl --allow wrong_ocupant").refuses(&["did you mean `wrong-occupant`?"]);
    tickscope("check stale.jsonl --allow everything").refuses(&["the kinds are wrong-space, "]);
}

#[test]
fn a_denied_warning_fails_unless_it_is_excused() {
    piped("check - --deny warnings", INHERITED).prints(1, &["FAIL: 0 errors, 1 warning (denied)"]);
    assert_eq!(piped("check - --deny warnings --json", INHERITED).json(1)["ok"], false);
    piped("check - --deny warnings --allow inherited-state", INHERITED).prints(0, &["1 allowed finding"]);
    piped("check - --deny errors", INHERITED).refuses(&["warnings"]);
}
