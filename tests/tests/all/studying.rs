//! The course as a learner and a teacher go through it, with reloads and a second tab.

use serde_json::json;
use tickscope_course::{Answer, Shelf};
use tickscope_session::{Action, Command, CourseAction, Erasure, LessonId, Outcome, PageAction};
use tickscope_tests::learner::{LIBRARY, Tab};

const OWN: &str = "@lesson 1\n# Mine\n@page\n@scenario\nsystem arena\nspawn a hp 85\n@ask value a.hp";

fn lesson(number: usize) -> LessonId {
    LessonId::BuiltIn(LIBRARY.on(Shelf::Systems).nth(number - 1).unwrap().0.to_owned().into())
}

fn typed(text: &str) -> Answer {
    Answer::Typed(text.to_owned())
}

#[test]
fn a_tab_that_turns_a_page_does_not_undo_one_that_has_finished() {
    let mut finished = Tab::at(lesson(1), 1);
    let mut behind = finished.reloaded();
    finished.finish();
    behind.turn_to(2);
    finished.hear(&behind);
    behind.hear(&finished);
    assert_eq!([finished.ticks(), behind.ticks()], [7, 7]);
    assert_eq!(finished.stored(), behind.stored());
}

#[test]
fn another_case_keeps_the_ticks_and_gives_nothing_away() {
    let mut tab = Tab::at(lesson(10), 1);
    tab.finish();
    tab.open(lesson(10), 1, 2);
    assert_eq!((tab.ticks(), tab.outcome()), (6, Outcome::Unanswered));
    tab.open(lesson(10), 1, 1);
    assert_eq!((tab.ticks(), tab.outcome()), (6, Outcome::Right));
}

#[test]
fn every_form_of_answer_outlasts_a_reload_before_and_after_it_is_checked() {
    for (number, page) in [(4, 7), (1, 2), (1, 5), (2, 6), (4, 1), (4, 6), (3, 4)] {
        let mut tab = Tab::at(lesson(number), page);
        let key = tab.page().stage.task.as_ref().unwrap().key.clone();
        tab.give(key.clone());
        let mut tab = tab.reloaded();
        assert_eq!(tab.page().answer(), Some(key), "lesson {number}, page {page}");
        tab.apply(CourseAction::Page(PageAction::Check));
        assert_eq!(tab.reloaded().outcome(), Outcome::Right, "lesson {number}, page {page}");
    }
}

#[test]
fn a_revisit_shows_the_learner_s_own_text() {
    let mut tab = Tab::at(lesson(4), 1);
    let mine = format!("{}\ndespawn a\nspawn mine hp 50\ntick 9", tab.page().stage.text);
    tab.0.apply(Command::Step(Action::Edit(mine.clone().into())));
    let mut tab = tab.reloaded();
    tab.apply(CourseAction::Page(PageAction::Check));
    tab.turn_to(7);
    tab.answer(typed("90 hp"));
    tab.turn_to(1);
    assert_eq!((tab.outcome(), tab.page().debugger.document.text().as_str()), (Outcome::Right, &*mine));
    tab.turn_to(7);
    assert_eq!((tab.outcome(), &tab.page().attempt.answer), (Outcome::Right, &Some(typed("90 hp"))));
}

#[test]
fn start_over_forgets_the_draft_and_an_answer_that_was_shown_is_not_kept() {
    let mut tab = Tab::at(lesson(4), 1);
    tab.give(Answer::Scenario("system arena".into()));
    tab.apply(CourseAction::Page(PageAction::Again));
    assert_eq!(*tab.reloaded().page().debugger.document.text(), tab.page().stage.text);
    tab.apply(CourseAction::Page(PageAction::Reveal));
    let tab = tab.reloaded();
    assert_eq!((tab.ticks(), tab.outcome()), (0, Outcome::Unanswered));
    assert_eq!(*tab.page().debugger.document.text(), tab.page().stage.text);
}

#[test]
fn a_stored_answer_to_an_earlier_edition_of_a_question_is_not_shown() {
    let stored = r#"{"lessons":{"02-follow-one-value":{"pages":8,"visited":1,"done":[1],
        "drafts":{"5":{"stamp":1,"value":{"order":[99]}}},"accepted":{"1":{"stamp":1,"value":{"pick":99}}}}}}"#;
    let mut tab = Tab::new(serde_json::from_str(stored).unwrap());
    tab.open(lesson(2), 6, 1);
    assert_eq!(tab.page().attempt.answer, None);
    tab.turn_to(2);
    assert_eq!(tab.page().attempt.answer.as_ref(), tab.page().stage.task.as_ref().map(|task| &task.key));
}

#[test]
fn a_practice_question_counts_once() {
    let mut tab = Tab::at(LessonId::Practice, 1);
    tab.solve();
    tab.open(LessonId::Practice, 1, 2);
    tab.open(LessonId::Practice, 1, 1);
    tab.apply(CourseAction::Page(PageAction::Again));
    tab.solve();
    assert_eq!(tab.0.course.solved_in_practice(), 1);
    tab.open(LessonId::Practice, 1, 2);
    tab.solve();
    assert_eq!(tab.reloaded().0.course.solved_in_practice(), 2);
}

#[test]
fn the_projector_starts_unanswered_and_leaves_the_teacher_s_progress_alone() {
    let mut tab = Tab::at(lesson(1), 1);
    tab.finish();
    tab.turn_to(2);
    let prepared = tab.stored();
    tab.apply(CourseAction::Projector(true));
    assert_eq!((tab.ticks(), tab.outcome()), (0, Outcome::Unanswered));
    tab.solve();
    tab.turn_to(3);
    assert_eq!(tab.outcome(), Outcome::Unanswered);
    tab.turn_to(2);
    assert_eq!(tab.outcome(), Outcome::Right, "the class has answered it");

    let reloaded = tab.reloaded();
    assert!(reloaded.0.course.projector);
    assert_eq!((reloaded.page().bookmark.page, reloaded.outcome()), (1, Outcome::Unanswered));

    tab.apply(CourseAction::Erase(lesson(1), Erasure::Reset));
    tab.finish();
    tab.apply(CourseAction::Close);
    tab.apply(CourseAction::Resume(lesson(1), 1));
    assert_eq!((tab.page().bookmark.page, tab.ticks()), (0, 1));
    assert_eq!(tab.stored(), prepared);

    tab.turn_to(2);
    tab.apply(CourseAction::Projector(false));
    assert_eq!((tab.ticks(), tab.outcome()), (7, Outcome::Right));
}

#[test]
fn a_reset_reaches_the_page_that_another_tab_has_open() {
    let mut one = Tab::at(lesson(1), 1);
    one.finish();
    one.turn_to(2);
    let mut other = one.reloaded();
    one.apply(CourseAction::Erase(lesson(1), Erasure::Reset));
    one.hear(&other);
    other.hear(&one);
    assert_eq!((one.page().bookmark.page, one.ticks()), (0, 1));
    assert_eq!((other.ticks(), other.outcome()), (1, Outcome::Unanswered));
    other.solve();
    one.hear(&other);
    assert_eq!(one.ticks(), 2);
}

#[test]
fn a_teacher_s_lesson_stays_in_the_list_until_it_is_removed() {
    let first = LessonId::Own(OWN.into());
    let edited = LessonId::Own(OWN.replace("85", "86").into());
    let listed = |tab: &Tab| {
        let lessons = tab.reloaded().0.course.own_lessons();
        lessons.into_iter().map(|lesson| (lesson.id, lesson.is_superseded)).collect::<Vec<_>>()
    };
    let mut tab = Tab::at(first.clone(), 1);
    tab.solve();
    tab.apply(CourseAction::Projector(true));
    tab.open(edited.clone(), 1, 1);
    tab.apply(CourseAction::Close);
    assert_eq!(listed(&tab), [(edited.clone(), false), (first.clone(), true)]);
    assert_eq!(tab.0.course.done(&first, 1).len(), 1);

    let stale = tab.reloaded();
    tab.apply(CourseAction::Erase(first.clone(), Erasure::Reset));
    tab.apply(CourseAction::Erase(edited, Erasure::Remove));
    tab.hear(&stale);
    assert_eq!(listed(&tab), [(first.clone(), false)]);
    assert!(!tab.0.course.is_begun(&first));
}

/// Links and storage know a lesson by its name and a page by its number, so neither may change.
#[test]
fn each_lesson_that_was_finished_in_the_first_release_is_still_finished() {
    for (name, pages) in [
        ("01-owners", 7),
        ("02-follow-one-value", 8),
        ("03-trace-sink", 8),
        ("04-slot-is-not-a-life", 8),
        ("05-what-fixes-cost", 8),
        ("06-buffer-or-queue", 9),
        ("07-message-to-cause", 9),
        ("08-layered-causes", 8),
        ("09-connection-and-session", 8),
        ("10-final-case", 6),
    ] {
        let done: Vec<_> = (0..pages).collect();
        let left = json!({ "page": 1, "seed": 5, "pages": pages, "done": done, "solved": 3 });
        let mut tab = Tab::new(serde_json::from_value(json!({ "lessons": { name: left } })).unwrap());
        tab.apply(CourseAction::Resume(LessonId::BuiltIn(name.into()), 9));
        let mut tab = tab.reloaded();
        assert_eq!((tab.page().bookmark.page, tab.page().bookmark.seed), (1, 5), "{name}");
        assert_eq!(tab.ticks(), pages, "{name}");
        tab.turn_to(4);
        assert_eq!(tab.outcome(), Outcome::Right, "{name}");
    }
}
