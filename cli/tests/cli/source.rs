//! Source lines, call stacks, and findings by cause.

use crate::{Folder, STALE, code, piped};

const SHOWN: &str = "  --> Ai.cs:30 (stale.jsonl:5)\n      30 | step30();\n";

/// A use after despawn, at this place.
fn fault_at(at: &str) -> String {
    format!("{{\"ev\":\"despawn\",\"id\":1}}\n{}\n", serde_json::json!({"ev": "use", "id": 1, "at": at}))
}

/// Whether a fault recorded at line 3 of `recorded` is printed with its code.
fn shows(folder: &Folder, recorded: &str, options: &str) -> bool {
    folder.write("logs/t.jsonl", fault_at(&format!("{recorded}:3")));
    folder.run(&format!("check logs/t.jsonl{options}")).prints(1, &[]).out.contains("3 | step3();")
}

#[test]
fn the_line_is_printed_under_each_place_whose_file_is_found() {
    let folder = Folder::new();
    folder.write("Ai.cs", code(40).replace('\n', "\r\n"));
    let held = "at Ai.cs:12 (stale.jsonl:2)\n       12 | step12();\n";
    folder.run("check stale.jsonl").prints(1, &[SHOWN, held, "at Pool.cs:40 (stale.jsonl:3)\n  3."]);
}

#[test]
fn a_file_is_found_from_the_working_folder_the_trace_or_a_source_folder() {
    let folder = Folder::new();
    for path in
        ["Assets/Ai.cs", "logs/bow.py", "deep/er/Pool.cs", "deep/a/mod.rs", "deep/b/mod.rs", "util.py"]
    {
        folder.write(path, code(5));
    }
    for recorded in
        ["Assets/Ai.cs", r"Assets\Ai.cs", r"C:\Users\kim\Game\Assets\Ai.cs", "res://Assets/Ai.cs", "bow.py"]
    {
        assert!(shows(&folder, recorded, ""), "{recorded}");
    }
    assert!(!shows(&folder, "Pool.cs", ""));
    assert!(shows(&folder, "Pool.cs", " --source deep"));
    assert!(shows(&folder, "b/mod.rs", " --source deep"));
    assert!(!shows(&folder, "mod.rs", " --source deep"), "two files fit");
    assert!(!shows(&folder, "engine/util.py", ""), "it is in another folder");
    folder.run("check stale.jsonl --source nowhere").refuses(&["cannot read nowhere"]);
    folder.run("check stale.jsonl --source util.py").refuses(&["needs a folder"]);
}

#[test]
fn a_librarys_file_is_not_taken_for_the_games_of_the_same_name() {
    let folder = Folder::new();
    folder.write("src/lib.rs", code(9));
    folder.write(
        "t.jsonl",
        fault_at("src/lib.rs:3") + &fault_at("/opt/ecs/src/lib.rs:4") + &fault_at("/opt/b.rs:1"),
    );
    assert!(!folder.run("check t.jsonl").prints(1, &["step3", "ecs/src/lib.rs:4"]).out.contains("step4"));
}

#[test]
fn a_file_that_does_not_fit_is_named_and_never_quoted() {
    let folder = Folder::new();
    folder.write("stale.jsonl", format!("{STALE}{}", r#"{"ev":"tick","at":"Ai.cs:35"}"#));
    for (text, why) in
        [(code(34), "it has no line 35"), (code(40).replace("step35", "// "), "no code on line 35")]
    {
        folder.write("Ai.cs", text);
        let ran =
            folder.run("check stale.jsonl").prints(1, &["Ai.cs is not the file that was recorded", why]);
        assert!(!ran.out.contains("step"), "{}", ran.out);
    }
}

#[test]
fn a_trace_can_only_pick_visible_code_below_the_users_folders() {
    let folder = Folder::new();
    let outside = Folder::new();
    outside.write("other.py", code(5));
    let other = outside.0.path().join("other.py");
    let climbing = format!("../{}/other.py", outside.0.path().file_name().unwrap().display());
    let unfit = [".private/keys.py", ".keys.py", "settings.json", "notes"];
    unfit.iter().for_each(|path| folder.write(path, code(5)));
    #[cfg(unix)]
    for (target, link) in [(other.clone(), "link.py"), ("settings.json".into(), "data.py")] {
        std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap();
    }
    for recorded in unfit.into_iter().chain([other.to_str().unwrap(), &climbing, "link.py", "data.py"]) {
        assert!(!shows(&folder, recorded, " --source ."), "{recorded}");
    }
}

#[test]
fn a_source_line_cannot_drive_the_terminal_or_fill_it() {
    let folder = Folder::new();
    folder.write("t.jsonl", fault_at("a.js:1"));
    folder.write("a.js", [b"\thit(\x1b[2J\xff);".as_slice(), &[b'x'; 9000]].concat());
    let ran = folder.run("check t.jsonl").prints(1, &["1 | hit(\\u{1b}[2J\u{FFFD});x", "x…\n"]);
    assert!(ran.out.len() < 1000);
}

#[test]
fn the_calls_under_way_are_printed_innermost_first() {
    let calls = r#"{"ev":"call","fn":"Update"}
{"ev":"call","fn":"Aim","at":"Ai.cs:2"}
{"ev":"return"}
{"ev":"call","fn":"Attack","at":"Ai.cs:28"}
"#;
    let stack = "  = call stack, innermost first:\n      Attack at Ai.cs:28\n      Update\n  = wolf";
    piped("check -", format!("{calls}{STALE}{}", r#"{"ev":"return"}"#)).prints(1, &[stack]);
    let deep = "{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(20);
    piped("check -", deep + STALE).prints(1, &["      f\n      and 4 outer calls\n"]);
}

#[test]
fn a_lifes_later_faults_fold_under_its_first() {
    let trace = r#"{"ev":"despawn","id":1}
{"ev":"despawn","id":2}
{"ev":"use","id":1,"at":"a.c:1"}
{"ev":"despawn","id":1,"at":"a.c:2"}
{"ev":"despawn","id":1,"at":"a.c:2"}
{"ev":"despawn","id":2,"at":"a.c:2"}
"#;
    let folded = "  = finding 1
  = followed by 2 later faults:
    error[double-despawn]: id 1 was despawned twice.
      --> a.c:2 (<stdin>:4)
      = finding 2; 2 times in all; the last at T0 (<stdin>:5)

error[double-despawn]: id 2 was despawned twice.";
    piped("check -", trace).prints(1, &[folded, "FAIL: 4 errors"]);
    assert_eq!(piped("check - --json", trace).json(1)["findings"].as_array().unwrap().len(), 4);
}

#[test]
fn harm_to_a_bystander_folds_but_a_stale_reference_to_it_does_not() {
    let later = r#"{"ev":"check","name":"unhurt","ok":false,"ids":[0]}
{"ev":"hold","ref":"herd","id":0}
{"ev":"despawn","id":0}
{"ev":"spawn","id":0,"label":"cow"}
{"ev":"use","ref":"herd","at":"Farm.cs:9"}"#;
    let pieces = ["\n    error[failed-check]", "\nerror[wrong-occupant]: “herd”"];
    piped("check -", format!("{STALE}{later}")).prints(1, &pieces);
}
