//! An assignment from its link to the teacher's table, and what counts as solved.

use expect_test::expect;
use tickscope_course::marks::{Mark, Marks};
use tickscope_course::{Answer, Code, Form, HandIn, Runs, Trial, own_name};
use tickscope_format::wording::Language;
use tickscope_session::link::Link;
use tickscope_session::{
    Command, Course, CourseAction, Erasure, LessonId, Outcome, PageAction, Progress, Session, Shared, Visit,
};
use tickscope_tests::learner::{LIBRARY, Tab};
use tickscope_tests::read;

fn lesson() -> String {
    read("tests/compat/v2.lesson")
}

fn visit(tab: &mut Tab, link: Link) {
    tab.0.apply(Command::Visit(Box::new(Visit { link, ..Visit::default() })));
}

fn pupil_of(lesson: LessonId, code: Code) -> Tab {
    let link = Tab::at(lesson, 1).0.course.assignment_link(7, Language::English).unwrap();
    let mut pupil = Tab::new(Progress::default());
    visit(&mut pupil, Link::decode(&link.encode().unwrap()).unwrap());
    pupil.apply(CourseAction::Code(code));
    pupil
}

fn pupil(code: Code) -> Tab {
    pupil_of(LessonId::Own(lesson().into()), code)
}

fn act(tab: &mut Tab, action: PageAction) {
    tab.apply(CourseAction::Page(action));
}

fn marks(files: &[(&str, String)], runs: &Runs) -> Marks {
    let files: Vec<_> =
        files.iter().map(|(name, text)| ((*name).to_owned(), text.clone().into_bytes())).collect();
    let find = |name: &str, seed| {
        (name == own_name(&lesson())).then(lesson).or(LIBRARY.text(name, seed).map(str::to_owned))
    };
    Marks::of(&files, &find, runs)
}

fn signs(marks: &Marks) -> Vec<String> {
    let rows = marks.tables.iter().flat_map(|table| &table.rows);
    rows.map(|row| row.cells.iter().map(|cell| cell.mark.sign()).collect()).collect()
}

fn pinned_hand_in() -> HandIn {
    HandIn::read(read("tests/compat/v1.hand-in.json").as_bytes()).unwrap()
}

#[test]
fn an_answer_that_was_shown_never_counts_in_either_language_or_after_a_reload() {
    let mut tab = Tab::at(LessonId::cases(), 1);
    act(&mut tab, PageAction::Reveal);
    act(&mut tab, PageAction::Again);
    tab.solve();
    assert_eq!((tab.outcome(), tab.page().was_revealed, tab.ticks()), (Outcome::Right, true, 0));
    let mut tab = tab.reloaded();
    tab.apply(CourseAction::Code(Code::CSharp));
    tab.open(LessonId::cases(), 1, 13);
    tab.solve();
    assert_eq!((tab.page().bookmark.seed, tab.ticks()), (1, 0));
    tab.turn_to(2);
    tab.solve();
    tab.apply(CourseAction::RevealAll);
    tab.finish();
    assert_eq!(tab.0.course.solved_in_case(1), 1);
}

#[test]
fn an_assignment_has_no_reveal_no_key_and_no_second_first_answer() {
    let mut pupil = pupil(Code::CSharp);
    pupil.answer(Answer::Typed("987".into()));
    [PageAction::Reveal, PageAction::Again].into_iter().for_each(|action| act(&mut pupil, action));
    [CourseAction::Worksheet(true), CourseAction::Projector(true), CourseAction::Code(Code::Python)]
        .into_iter()
        .for_each(|action| pupil.apply(action));
    let course = &pupil.0.course;
    assert!(!course.worksheet && !course.projector && course.own_lessons().is_empty());
    assert_eq!((pupil.outcome(), pupil.page().lesson.code), (Outcome::Unanswered, Some(Code::CSharp)));
    let mut pupil = pupil.reloaded();
    act(&mut pupil, PageAction::Hint);
    pupil.solve();
    let answered = pupil.0.course.hand_in("Ana").unwrap().answers.remove(0);
    assert_eq!((answered.first, answered.tries, answered.hints), (Some(Answer::Typed("987".into())), 2, 1));
    pupil.apply(CourseAction::Erase(pupil.page().bookmark.lesson.clone(), Erasure::Reset));
    let again = pupil.0.course.hand_in("Ana").unwrap();
    assert_eq!((again.restarts, again.answers.len()), (1, 0));
}

#[test]
fn a_pupil_keeps_their_case_and_their_own_progress_is_another_matter() {
    let mut pupil = pupil_of(LessonId::cases(), Code::CSharp);
    let mut link = pupil.0.link();
    pupil.finish();
    link.lesson.as_mut().unwrap().seed = 5;
    visit(&mut pupil, link);
    let standing = pupil.0.course.standing().unwrap();
    assert_eq!((pupil.page().bookmark.seed, standing.solved, standing.score()), (0, 4, 100));
    assert_eq!(
        signs(&marks(&[("ana", pupil.0.course.hand_in("Ana").unwrap().to_json())], &Runs::default())),
        ["✓✓✓✓"]
    );
    pupil.apply(CourseAction::Close);
    assert_eq!(pupil.0.course.solved_in_case(0), 0);
}

#[test]
fn a_link_waits_for_the_lessons_to_come() {
    let link = Link::decode(read("tests/compat/v3-assignment.links").trim()).unwrap();
    let mut tab =
        Tab(Session::new("system arena".into(), false, Language::English, Course::new(Progress::default())));
    visit(&mut tab, link.clone());
    assert_eq!(tab.0.link(), link);
    tab.0.apply(Command::Install(Shared::new(LIBRARY.clone())));
    assert_eq!(
        (tab.0.link(), tab.page().is_assigned, tab.page().lesson.code),
        (link.clone(), true, Some(Code::CSharp))
    );
    assert!(link.encode().unwrap().starts_with("v3."));
}

#[test]
fn stored_work_on_an_assignment_comes_back_whole() {
    let stored: serde_json::Value =
        serde_json::from_str(&read("tests/compat/v1-assignment.progress.json")).unwrap();
    let progress: Progress = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(&progress).unwrap()["lessons"], stored["lessons"]);
    let mut pupil = Tab::new(progress);
    visit(&mut pupil, Link::decode(read("tests/compat/v3-assignment.links").trim()).unwrap());
    let standing = pupil.0.course.standing().unwrap();
    assert_eq!((standing.tried, standing.right_at_first, pupil.page().attempt.hints), (1, 0, 1));
}

#[test]
fn marks_come_from_the_answers_and_a_program_stays_unmarked_until_it_is_run() {
    let file = [("ana.json", pinned_hand_in().to_json())];
    assert_eq!(file[0].1, read("tests/compat/v1.hand-in.json"));
    let unrun = marks(&file, &Runs::default());
    assert_eq!((signs(&unrun), unrun.jobs.len()), (vec!["✗○–?".to_owned()], 1));
    let mut tab = pupil(Code::Python);
    tab.turn_to(4);
    let Some(Form::Repair(repair)) = tab.page().asking() else { panic!("a fix") };
    let right = repair.edits.iter().map(|(_, trial)| trial).find(|trial| repair.passes(trial)).unwrap();
    for (trial, mark) in [(right.clone(), Mark::First), (Trial::default(), Mark::Wrong)] {
        let mut runs = Runs::default();
        runs.add_trial(&unrun.jobs[0], &trial);
        assert_eq!(marks(&file, &runs).tables[0].rows[0].cells[3].mark, mark);
    }
}

#[test]
fn each_file_that_is_damaged_or_repeated_is_named() {
    let sound = pinned_hand_in().to_json();
    let files = [
        ("ana", sound.clone()),
        ("copy", format!("\u{FEFF}{}", sound.replace('\n', "\r\n"))),
        ("namesake", sound.replace("Ana", " ana").replace("\"tries\": 1", "\"tries\": 4")),
        ("cut", sound[..200].to_owned()),
        ("empty", String::new()),
        ("other", "{}".to_owned()),
        ("later", sound.replace("hand_in\": 1", "hand_in\": 27")),
        ("misfit", sound.replace("\"page\": 2", "\"page\": 9")),
        ("unknown", sound.replace("own-", "own-0")),
    ];
    let marks = marks(&files, &Runs::default());
    assert_eq!(marks.tables[0].rows.len(), 2);
    let told: String = marks.complaints.iter().map(|(file, said)| format!("{file}: {said}\n")).collect();
    expect![[r#"
        copy: It is the same as `ana`, and is counted once.
        namesake: It has the same name as `ana`, with other answers. Both are in the table.
        cut: It is cut short or damaged, and is left out. Ask the pupil to save it again.
        empty: It is cut short or damaged, and is left out. Ask the pupil to save it again.
        other: It is not a hand-in, and is left out.
        later: It is in format 27, and this Tickscope reads format 1. It is left out.
        misfit: Its answer for page 9 does not fit the lesson. It is left out.
        unknown: It is for the lesson `A potion that nobody bought`. Give that lesson's file too, as it was when it was assigned.
    "#]].assert_eq(&told);
}

#[test]
fn names_stay_text_in_the_csv() {
    let names = ["=1+1", "@SUM(A1)", "-2", "007", "Kim, \"Jo\"\nx", "a;=1", "김민준", "\t=1"];
    let files = names.map(|name| {
        ("file", HandIn { name: name.into(), answers: Vec::new(), ..pinned_hand_in() }.to_json())
    });
    let csv = String::from_utf8(marks(&files, &Runs::default()).to_csv()).unwrap();
    assert!(csv.starts_with("\u{FEFF}name,lesson,"));
    let names: Vec<_> = csv.lines().skip(1).map(|row| row.split(",A potion").next().unwrap()).collect();
    assert_eq!(
        names,
        ["' =1", "'-2", "'007", "'=1+1", "'@SUM(A1)", "a;'=1", "\"Kim, \"\"Jo\"\" x\"", "김민준"]
    );
}

#[test]
fn a_word_for_a_number_is_no_try_and_a_decimal_needs_no_last_digit() {
    let mut pupil = pupil(Code::Python);
    pupil.answer(Answer::Typed("three".into()));
    assert!(pupil.page().attempt.reason.is_some() && pupil.page().attempt.wrongs == 0);
    pupil.answer(Answer::Typed("3.0000000000000004".into()));
    assert_eq!(pupil.0.course.standing().unwrap().right_at_first, 1);
}
