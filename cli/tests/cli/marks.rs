use crate::Folder;

const LESSON: &str = include_str!("v2.lesson");
const HAND_IN: &str = include_str!("v1.hand-in.json");

fn class() -> Folder {
    let folder = Folder::new();
    folder.write("class/potion.lesson", LESSON);
    for number in 0..30 {
        folder.write(
            &format!("class/{number}.hand-in.json"),
            HAND_IN.replace("Ana", &format!("Pupil {number:02}")),
        );
    }
    folder
}

#[test]
fn a_folder_of_thirty_gives_a_table_and_a_csv() {
    let folder = class();
    let ran = folder.run("marks class --csv class/marks.csv");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let row = ran.out.lines().find(|line| line.starts_with("Pupil 07")).unwrap();
    assert_eq!(
        row.split_whitespace().skip(2).take(6).collect::<Vec<_>>(),
        ["✗", "○", "–", "?", "0/4", "1/4"]
    );
    assert!(
        ran.out.contains("30 hand-ins")
            && ran.out.contains("--run-python")
            && ran.out.contains("not proctoring")
    );
    assert_eq!(folder.read("class/marks.csv").lines().count(), 31);
    assert_eq!(folder.run("marks class").out, ran.out);
}

#[test]
fn a_pupils_python_is_run_only_when_asked() {
    let folder = class();
    let json: serde_json::Value =
        serde_json::from_str(&folder.run("marks class --run-python --json").out).unwrap();
    assert_eq!(json["lessons"][0]["pupils"][0]["cells"][3]["mark"], "first");
}

#[test]
fn a_damaged_file_is_named_and_no_hand_in_is_overwritten() {
    let folder = class();
    folder.write("class/cut.json", &HAND_IN[..90]);
    folder.write("class/loud.json", HAND_IN.replace("Ana", "\\u001b[2J"));
    let ran = folder.run("marks class");
    assert!(
        ran.status == 1
            && ran.out.contains("cut.json: It is cut short or damaged")
            && !ran.out.contains('\x1b'),
        "{}",
        ran.out
    );
    assert_eq!(folder.run("marks class --csv class/1.hand-in.json").status, 2);
    assert!(folder.read("class/1.hand-in.json").contains("Pupil 01"));
    let lacking = folder.run("marks class/1.hand-in.json");
    assert!(lacking.status == 2 && lacking.out.contains("Give that lesson's file"), "{}", lacking.out);
}
