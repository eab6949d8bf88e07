use serde_json::Value;

use crate::{Folder, STALE, gzip, piped};

/// Ticks 1 to 200, each with a short life. The stale use is at T100, and a failed check at T150.
fn long_trace() -> String {
    let (before, stale_use) = STALE.trim_end().rsplit_once('\n').unwrap();
    let tick = |number| {
        let fault = match number {
            100 => stale_use,
            150 => r#"{"ev":"check","name":"count","ok":false}"#,
            _ => "",
        };
        format!(r#"{{"ev":"tick","n":{number}}} {{"ev":"spawn","id":7}} {{"ev":"despawn","id":7}} {fault}"#)
    };
    format!("{before}\n{}\n", (1..=200).map(tick).collect::<Vec<_>>().join("\n"))
}

/// Each finding's sentence and story, with their places in the game's source.
fn stories(trace: &str) -> Vec<Vec<[Value; 2]>> {
    let report = piped("check - --json", trace).json(1);
    let told = |finding: &Value| {
        let clauses = finding["story"].as_array().unwrap().iter();
        let clauses = clauses.map(|clause| [clause["text"].clone(), clause["at"].clone()]);
        clauses.chain([[finding["message"].clone(), finding["at"].clone()]]).collect()
    };
    report["findings"].as_array().unwrap().iter().map(told).collect()
}

#[track_caller]
fn cut(options: &str, trace: impl AsRef<[u8]>) -> String {
    let ran = piped(&format!("cut - {options}"), trace);
    assert!(ran.status == 0 && ran.err.contains("Wrote "), "{}", ran.err);
    ran.out
}

#[test]
fn a_cut_is_small_and_tells_the_same_story() {
    let trace = long_trace();
    let whole = stories(&trace);
    for (options, finding) in
        [("--finding 1", 0), ("--finding 2", 1), ("--ticks 99..101", 0), ("--ticks T150", 1)]
    {
        let small = cut(options, &trace);
        assert!(small.len() < trace.len() / 4, "{options}: {small}");
        assert_eq!(stories(&small), [whole[finding].clone()], "{options}");
        assert_eq!(cut(options, gzip(&trace)), small);
    }
}

#[test]
fn a_cut_keeps_what_its_original_lost() {
    let small = cut("--finding 1 --skip-broken", format!("{{\"ev\":?}}\n{STALE}"));
    piped("check -", small).prints(1, &["1 broken event was skipped"]);
}

#[test]
fn a_cut_goes_to_a_file_but_never_over_its_input() {
    let folder = Folder::new();
    assert_eq!(folder.run("cut stale.jsonl --finding 1 -o small.jsonl").status, 0);
    assert_eq!(folder.read("small.jsonl"), cut("--finding 1", STALE));
    folder.run("cut stale.jsonl --finding 1 -o ./stale.jsonl").refuses(&["would overwrite the input"]);
    folder.run("cut stale.jsonl --finding 1 -o goblin.tick").refuses(&["would overwrite the scenario"]);
    folder.run("cut stale.jsonl --finding 2 -o small.jsonl").refuses(&["stale.jsonl: "]);
    assert_eq!(folder.read("stale.jsonl"), STALE);
    assert_eq!(folder.read("small.jsonl"), cut("--finding 1", STALE));
}

#[test]
fn a_part_that_is_not_there_is_refused() {
    for (options, why) in [
        ("", "--finding"),
        (" --finding 1 --ticks 0..1", "cannot be used with"),
        (" --finding 0", "0 is not in"),
        (" --finding 2", "finding"),
        (" --ticks -9..-5", "tick"),
        (" --ticks 9..5", "comes after the last"),
        (" --ticks 5-9", "as in 100..120"),
    ] {
        piped(&format!("cut -{options}"), STALE).refuses(&[why]);
    }
    piped("cut - --finding 1", format!("{{\"ev\":?}}\n{STALE}")).refuses(&["<stdin>:1:7", "--skip-broken"]);
}
