//! `--sarif`, against what GitHub's code scanning requires.

use serde_json::{Value, json};

use crate::{Folder, INHERITED, Ran, STALE, code};

/// The one run, once it is seen to have all that GitHub requires.
#[track_caller]
fn run(folder: &Folder, trace: &str, options: &str, status: i32) -> Value {
    folder.write("logs/t.jsonl", trace);
    let Ran { status: actual, out, err } = folder.run(&format!("check logs/t.jsonl --sarif{options}"));
    assert_eq!(actual, status, "{err}");
    assert!(err.contains(" event"), "no verdict in {err:?}");
    let log: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(log["version"], "2.1.0");
    let run = &log["runs"][0];
    let has_text =
        |value: &Value, path| assert!(value.pointer(path).unwrap().as_str().unwrap().len() > 1, "{path}");
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    for rule in rules {
        for path in ["/id", "/shortDescription/text", "/fullDescription/text", "/help/text"] {
            has_text(rule, path);
        }
        assert!(rule["fullDescription"]["text"].as_str().unwrap().ends_with('.'), "{rule}");
    }
    for result in run["results"].as_array().unwrap() {
        for path in ["/message/text", "/partialFingerprints/primaryLocationLineHash"] {
            has_text(result, path);
        }
        assert_eq!(rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
    }
    run.clone()
}

fn place(location: &Value) -> String {
    let physical = &location["physicalLocation"];
    format!("{}:{}", physical["artifactLocation"]["uri"].as_str().unwrap(), physical["region"]["startLine"])
}

#[test]
fn a_result_has_its_place_in_the_repository_its_story_and_its_count() {
    let folder = Folder::new();
    folder.write("My Game/늑대#1/Ai.cs", code(40));
    let trace = format!("{STALE}{}", STALE.lines().last().unwrap()).replace("Pool.cs", r"C:\\build\\Pool.cs");
    let run = run(&folder, &trace, " --source .", 1);
    let [result] = &run["results"].as_array().unwrap()[..] else { panic!("{run}") };
    assert_eq!(json!([result["level"], result["occurrenceCount"]]), json!(["error", 2]));
    let ai = "My%20Game/%EB%8A%91%EB%8C%80%231/Ai.cs";
    assert_eq!(place(&result["locations"][0]), format!("{ai}:30"));
    let steps = result["codeFlows"][0]["threadFlows"][0]["locations"].as_array().unwrap();
    let places: Vec<_> = steps.iter().map(|step| place(&step["location"])).collect();
    assert_eq!(places, [&format!("{ai}:12"), "Pool.cs:40", "logs/t.jsonl:4", &format!("{ai}:30")]);
}

#[test]
fn a_finding_with_no_place_is_at_its_storys_or_else_in_the_trace() {
    let folder = Folder::new();
    let result = &run(&folder, INHERITED, "", 0)["results"][0];
    assert_eq!(
        json!([place(&result["locations"][0]), result["level"]]),
        json!(["logs/t.jsonl:5", "warning"])
    );
    assert_eq!(run(&folder, INHERITED, " --deny warnings", 1)["results"][0]["level"], "error");
    let unplaced = STALE.replace(r#","at":"Ai.cs:30""#, "");
    assert_eq!(place(&run(&folder, &unplaced, "", 1)["results"][0]["locations"][0]), "Pool.cs:40");
}

#[test]
fn a_fingerprint_outlasts_a_move_and_differs_between_findings() {
    let folder = Folder::new();
    let prints = |trace: &str| {
        let run = run(&folder, trace, "", 1);
        Vec::from_iter(
            run["results"].as_array().unwrap().iter().map(|result| result["partialFingerprints"].clone()),
        )
    };
    let trace = format!("{STALE}{}", r#"{"ev":"use","ref":"aggro","at":"Ai.cs:35"}"#);
    let before = prints(&trace);
    assert_ne!(before[0], before[1]);
    assert_eq!(prints(&trace.replace("Ai.cs:3", "Ai.cs:8").replace("wolf", "fox")), before);
}

#[test]
fn excused_findings_are_suppressed_and_come_last() {
    let folder = Folder::new();
    run(&folder, STALE, " --write-baseline known.json", 0);
    let trace = format!("{STALE}{}", r#"{"ev":"check","name":"hp","ok":false}"#);
    let states = |options, status| {
        let run = run(&folder, &trace, options, status);
        let results = run["results"].as_array().unwrap().iter();
        Value::from_iter(
            results.map(|result| json!([result["baselineState"], result["suppressions"][0]["kind"]])),
        )
    };
    assert_eq!(states(" --baseline known.json", 1), json!([["new", null], ["unchanged", "external"]]));
    assert_eq!(
        states(" --allow wrong-occupant,failed-check", 0),
        json!([[null, "external"], [null, "external"]])
    );
}

#[test]
fn a_label_makes_no_link() {
    let run = run(&Folder::new(), &STALE.replace("wolf", "[a](1) {0}"), "", 1);
    assert!(run["results"][0]["message"]["text"].as_str().unwrap().contains(r"\[a\](1) {{0}}"));
}

#[test]
fn what_was_left_out_or_not_read_is_said() {
    let folder = Folder::new();
    let failed = |line| {
        format!("{}\n", json!({"ev": "check", "name": "hp", "ok": false, "at": format!("a.c:{line}")}))
    };
    let crowded = run(&folder, &(1..=5002).map(failed).collect::<String>(), "", 1);
    assert_eq!(crowded["results"].as_array().unwrap().len(), 5000);
    assert!(crowded["invocations"].to_string().contains("2 more results are left out"));
    let stopped = run(&folder, &"{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(1025), "", 2);
    assert_eq!(stopped["invocations"][0]["executionSuccessful"], false);
}
