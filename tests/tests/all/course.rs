//! The built-in course. Answers are computed, but the prose around them states figures of its own.

use tickscope_course::{Answer, Lesson, Stage};
use tickscope_tests::{read, run_with};

fn stage(name: &str, page: usize) -> Stage {
    let lesson = Lesson::parse(&read(format!("lessons/{name}.lesson"))).expect("a valid lesson");
    lesson.stage(page - 1, 1).expect("a page that plays")
}

#[test]
fn a_number_is_accepted_without_its_gloss() {
    let task = stage("08-layered-causes", 4).task.expect("a question");
    assert_eq!(task.name_of(&task.key), "4 (no direction)");
    assert!(task.mark(&Answer::Typed("4".into())).is_ok());
    let reason = task.mark(&Answer::Typed("0".into())).expect_err("0 is wrong");
    assert!(reason.written.is_some());
}

#[test]
fn what_the_explanations_say_of_a_run_is_true() {
    let holds = |name: &str, page: usize, switches: &[(&str, &str)], lines: &str| {
        let recording = run_with(&format!("{}\n{lines}", stage(name, page).text), switches);
        assert!(recording.script().failures.is_empty(), "{name}, page {page}: {lines}");
    };
    holds("03-trace-sink", 7, &[], "expect o.hp = 45");
    holds("04-slot-is-not-a-life", 7, &[("target", "slot")], "expect b.hp = 55");
    holds("05-what-fixes-cost", 5, &[], "expect b.generation = 1");
    holds("07-message-to-cause", 1, &[], "expect a.sees_player = true\nexpect a.dead = true");
    holds("07-message-to-cause", 8, &[("arrival", "check-alive")], "expect b.hp = 2");
    holds("07-message-to-cause", 8, &[("arrival", "purge")], "expect b.hp = 2");
    holds("08-layered-causes", 2, &[], "expect walls = 6\nexpect entrances = 1");
    holds("08-layered-causes", 5, &[], "expect doubled = 1\nexpect missing = 1");
    let fixes = [("directions", "shared"), ("opposite", "parenthesised"), ("share-with", "facing")];
    holds("08-layered-causes", 7, &fixes[..2], "expect missing = 0");
    holds("08-layered-causes", 7, &fixes, "expect missing = 3");
    holds("09-connection-and-session", 4, &[], "expect Ana.hp = 60");
    holds("09-connection-and-session", 7, &[], "expect Cy.seat = 3");
    holds("09-connection-and-session", 8, &[], "expect Ana.x = 0");
}
