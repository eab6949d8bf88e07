//! The lessons on the built-in systems. Answers are computed, but the prose around them states figures of its own.

use tickscope_course::{Answer, Lesson, Page, Stage, sink};
use tickscope_engine::analysis::report;
use tickscope_format::wording::Language;
use tickscope_systems::scenario::edit;
use tickscope_tests::{files, read, run_with};

/// A page, by the numbers that a learner sees.
fn open(lesson: usize, page: usize) -> (Page, Stage) {
    let lesson =
        Lesson::parse(&read(&files("lessons/systems", "lesson")[lesson - 1])).expect("a valid lesson");
    (lesson.pages[page - 1].clone(), lesson.stage(page - 1, 1).expect("a page that plays"))
}

/// What the page's run gives for `path` at its end, with some switches moved.
fn reading(stage: &Stage, switches: &[(&str, &str)], path: &str) -> String {
    let recording = run_with(&format!("{}\nexpect {path} = {path}", stage.text), switches);
    report::expectations(&recording).last().expect("it was added").actual.to_owned()
}

/// The ways in which prose writes a figure.
fn spellings(figure: &str) -> Vec<&str> {
    let words: &[&str] = match figure {
        "1" => &["one", "하나"],
        "2" => &["two", "둘"],
        "3" => &["three", "셋"],
        "4" => &["four", "넷"],
        "6" => &["six", "여섯"],
        "true" => &["참"],
        _ => &[],
    };
    [&[figure], words].concat()
}

/// Sees that the page says each phrase, in English and in Korean, with `figure` in place of its `#`.
#[track_caller]
fn assert_says(page: &Page, figure: &str, phrases: [&str; 2]) {
    for (language, phrase) in Language::ALL.into_iter().zip(phrases) {
        let prose: Vec<_> = page.texts().map(|text| text.get(language).1.to_lowercase()).collect();
        let is_said = |spelling: &&str| {
            let wanted = phrase.replace('#', spelling).to_lowercase();
            prose.iter().any(|text| text.contains(&wanted))
        };
        assert!(spellings(figure).iter().any(is_said), "the run gives {figure} for \"{phrase}\": {prose:#?}");
    }
}

#[test]
fn each_figure_in_the_prose_is_what_the_run_gives() {
    for (lesson, number, path, phrases) in [
        (1, 4, "a.generation", ["The generation of `E0` is #.", "세대는 #입니다"]),
        (1, 5, "c.slot", ["It returns `E#`", "남긴 `E#`을"]),
        (2, 5, "g.generation", ["Both are #,", "둘 다 #이므로"]),
        (3, 7, "o.hp", ["The Orc ends at # HP", "어느 쪽이든 #로"]),
        (4, 4, "b.slot", ["to `E#`, and", "`E#`로 가고"]),
        (4, 7, "b.generation", ["is in generation #.", "슬롯은 #세대"]),
        (5, 2, "scanned", ["It reads # to remove", "없애려고 #을"]),
        (5, 5, "b.generation", ["1, 2, 3, 0, #.", "1, 2, 3, 0, #로"]),
        (7, 2, "a.sees_player", ["`sees_player` is #.", "`sees_player`도 #입니다"]),
        (8, 2, "walls", ["# walls and", "벽 #과"]),
        (8, 2, "entrances", ["and # entrance", "출입구 #입니다"]),
        (9, 7, "Cy.seat", ["Cy gets seat # ", "Cy는 #번을"]),
    ] {
        let (page, stage) = open(lesson, number);
        assert_says(&page, &reading(&stage, &[], path), phrases);
    }

    let (page, stage) = open(3, 4);
    let heard = sink::trial(&stage.text, true).unwrap().lines.len();
    assert_says(&page, &heard.to_string(), ["# events are log lines", "가운데 #이 로그"]);

    let (page, stage) = open(6, 7);
    let risen = reading(&stage, &[], "deaths").parse::<u64>().unwrap() - 20273;
    assert_says(&page, "20273", ["stands at #,", "#"]);
    assert_says(&page, &risen.to_string(), ["Exactly **+#**", "정확히 #이"]);

    let (page, stage) = open(8, 7);
    let fixes = [("directions", "shared"), ("opposite", "parenthesised"), ("share-with", "facing")];
    assert_eq!(reading(&stage, &fixes[..2], "missing"), "0");
    assert_says(&page, &reading(&stage, &fixes, "missing"), ["opens # holes", "구멍이 # 생깁니다"]);
}

#[test]
fn a_wrong_answer_that_is_said_to_come_from_somewhere_does() {
    for (lesson, number, switches, path, said) in [
        (4, 7, &[("target", "slot")][..], "b.hp", "as with the bug"),
        (5, 4, &[("target", "sweep")], "scanned", "the sweep's count"),
        (6, 7, &[("deaths", "buffer")], "deaths", "what lost events would give"),
        (9, 1, &[("session", "tied")], "Bo.seat", "if the session were tied"),
        (9, 2, &[("check-generation", "on")], "Ana.x", "So it should be"),
        (9, 4, &[], "Ana.hp", "the truth on the server"),
    ] {
        let (_, stage) = open(lesson, number);
        let answer = Answer::Typed(reading(&stage, switches, path));
        let reason = stage.task.unwrap().mark(&answer).unwrap_err().written.unwrap_or_default();
        assert!(reason.get(Language::English).1.contains(said), "{answer:?} gets {reason:?}, not \"{said}\"");
    }
}

#[test]
fn what_the_prose_says_happens_does() {
    for (lesson, number, switches, path, expected, said) in [
        (7, 5, &[][..], "a.dead", "true", "it must be **dead**"),
        (7, 8, &[("arrival", "check-alive")], "b.hp", "2", "the Orc arrives, and your attack hits it"),
        (7, 8, &[("arrival", "purge")], "b.hp", "2", "`purge` cleans up at death"),
        (8, 5, &[], "doubled", "1", "spawns a second door"),
        (8, 5, &[], "missing", "1", "leaves out its top wall"),
        (9, 8, &[], "Ana.x", "0", "it stops the late key press"),
    ] {
        let (page, stage) = open(lesson, number);
        assert!(page.texts().any(|text| text.get(Language::English).1.contains(said)), "{said}");
        assert_eq!(reading(&stage, switches, path), expected, "{said}");
    }
}

#[test]
fn a_number_is_accepted_without_its_gloss() {
    let task = open(8, 4).1.task.expect("a question");
    assert_eq!(task.name_of(&task.key), "4 (no direction)");
    assert!(task.mark(&Answer::Typed("4".into())).is_ok());
    let reason = task.mark(&Answer::Typed("0".into())).expect_err("0 is wrong");
    assert!(reason.written.is_some());
}

#[test]
fn the_final_case_rules_alike_on_two_bits_and_three() {
    let lesson = Lesson::parse(&read("lessons/systems/10-final-case.lesson")).unwrap();
    let stages = (0..12).map(|seed| lesson.stage(4, seed).unwrap());
    let one_bit: Vec<_> = stages.filter(|stage| stage.text.contains("generation-bits 1\n")).collect();
    assert!(!one_bit.is_empty());
    for Stage { text, task, .. } in one_bit {
        let task = task.unwrap();
        let ruling = |bits| {
            let answer = Answer::Scenario(edit::set_switch(&text, "generation-bits", bits));
            task.mark(&answer).err().map(|reason| reason.computed.unwrap().id.to_string())
        };
        assert_eq!(ruling("2").as_deref(), Some("wrong-still-wraps"));
        assert_eq!(ruling("3"), ruling("2"));
        assert_eq!(ruling("64"), None);
    }
}
