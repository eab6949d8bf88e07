use serde_json::json;

use crate::{Folder, INHERITED, Ran, STALE, gzip, piped, tickscope};

#[test]
fn a_finding_is_printed_as_a_compiler_would() {
    let expected = "\
error[wrong-occupant]: “aggro” was meant for wolf, but reached sheep, a later occupant of slot 0.
  --> Ai.cs:30 (stale.jsonl:5)
  1. “aggro” was stored at T0 for wolf.
       at Ai.cs:12 (stale.jsonl:2)
  2. wolf was despawned at T0.
       at Pool.cs:40 (stale.jsonl:3)
  3. sheep took slot 0 at T0.
       at stale.jsonl:4
  4. “aggro” reached sheep at T0.
       at Ai.cs:30 (stale.jsonl:5)
  = wolf is id 0; sheep is id 0
  = finding 1

FAIL: 1 error, 0 warnings in 5 events
";
    assert_eq!(tickscope("check stale.jsonl").prints(1, &[]).out, expected);
}

#[test]
fn repeats_are_one_row_in_text_and_each_listed_in_json() {
    let trace = format!("engine starting\n{STALE}{}", STALE.lines().last().unwrap());
    let text = piped("check -", &trace).prints(1, &["note: 1 line is not an event", "2 times in all"]).out;
    assert_eq!(text.matches("error[").count(), 1);
    let report = piped("check - --json", &trace).json(1);
    let listed =
        report["findings"].as_array().unwrap().iter().map(|found| json!([found["kind"], found["line"]]));
    assert_eq!(listed.collect::<Vec<_>>(), [json!(["wrong-occupant", 6]), json!(["wrong-occupant", 7])]);
    assert_eq!(report["expectations"], json!([]));
    assert_eq!(report["notices"], json!(["1 line is not an event, and was passed over."]));
}

#[test]
fn a_warning_alone_exits_0() {
    piped("check -", INHERITED).prints(0, &["warning[inherited-state]", "PASS: 0 errors, 1 warning"]);
    assert_eq!(piped("check - --json", INHERITED).json(0)["findings"][0]["severity"], "warning");
}

const SPAWN: &str = "{\"ev\":\"spawn\",\"id\":0}\n";
const USE: &str = "{\"ev\":\"use\",\"id\":0}\n";
const CUT: &str = "{\"ev\":\"us";

fn is_green(arguments: &str, input: &str) -> bool {
    let folder = Folder::new();
    Ran::of(folder.tickscope(arguments).env("CLICOLOR_FORCE", "1"), input.as_bytes()).out.contains("\x1b[32m")
}

#[test]
fn no_faults_comes_with_what_could_not_be_checked() {
    let trace = format!("{SPAWN}{USE}");
    piped("check -", &trace).prints(0, &["No faults.", "cannot show a wrong occupant", "PASS"]);
    assert!(is_green("check -", &trace));
}

#[test]
fn where_nothing_was_checked_nothing_is_green() {
    for (command, input, status, said) in [
        ("check -", SPAWN, 0, ["Nothing checked. No `hold`", "NOTHING CHECKED: 0 errors"]),
        ("run -", "system arena\ntick", 0, ["Nothing checked.", "NOTHING CHECKED: 0 of 0"]),
        ("run -", "system arena\nspawn a hp -5", 1, ["The run failed.", "FAIL"]),
    ] {
        assert!(!piped(command, input).prints(status, &said).out.contains("No faults"));
        assert!(!is_green(command, input), "{input}");
    }
    let report = piped("check - --json", SPAWN).json(0);
    assert_eq!(json!([report["ok"], report["verdict"]]), json!([true, "nothing-checked"]));
}

#[test]
fn a_loss_is_told_at_both_ends_of_the_output() {
    let sound = format!("{SPAWN}{USE}{CUT}");
    piped("check -", &sound)
        .prints(0, &["No faults in what could be checked.", "but not all of the trace was read"]);
    assert!(!is_green("check -", &sound));
    let failed = |number| format!("{{\"ev\":\"check\",\"name\":\"{number}\",\"ok\":false}}\n");
    let text = piped("check -", (0..30).map(failed).collect::<String>() + CUT).prints(1, &["finding 30"]).out;
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        [lines[0], lines[lines.len() - 2]],
        ["note: The file is cut off at line 31, as by a crash."; 2]
    );
}

#[test]
fn a_file_gzip_and_a_pipe_give_one_report() {
    let folder = Folder::new();
    let trace = format!("{}{STALE}", "{\"ev\":\"tick\"}\n".repeat(30_000));
    folder.write("long.jsonl", &trace);
    folder.write("long.jsonl.gz", gzip(&trace));
    let report = folder.run("check long.jsonl --json").json(1);
    assert_eq!(report["findings"][0]["line"], 30_005);
    assert_eq!(folder.run("check long.jsonl.gz --json").json(1), report);
    assert_eq!(piped("check - --json", gzip(&trace)).json(1), report);
    assert_eq!(piped("check - --json", trace).json(1), report);
}

#[test]
fn a_limit_keeps_the_findings_so_far_and_never_passes() {
    let too_deep = "{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(1025);
    let stopped = ["Reading stopped at line 1030", "“aggro” reached sheep", "STOPPED: 1 error"];
    piped("check -", format!("{STALE}{too_deep}")).stops("limit of 1,024", &stopped);
    let ran = piped("check - --json", format!("{SPAWN}{USE}{too_deep}")).stops("limit of 1,024", &[]);
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(json!([report["ok"], report["verdict"]]), json!([false, "incomplete"]));
}

#[test]
fn a_broken_event_is_refused_unless_skipped() {
    let trace = format!("{{\"ev\":\"tick\"}}\n{{\"ev\":tick}}\n{STALE}");
    piped("check - --json", &trace).refuses(&["<stdin>:2:7", "expected a JSON value", "--skip-broken"]);
    piped("check - --skip-broken", &trace)
        .prints(1, &["1 broken event was skipped, on line 2", "(<stdin>:7)"]);
}

#[test]
fn unusable_input_exits_2() {
    tickscope("check missing.jsonl").refuses(&["cannot read missing.jsonl"]);
    tickscope("check .").refuses(&["cannot read ."]);
    tickscope("check - --skip-broken").refuses(&["no events"]);
    tickscope("check goblin.tick").refuses(&["no events", "use `tickscope run`"]);
    piped("check -", r#"{"ev":"trace","version":7}"#).refuses(&["version 7"]);
}
