//! Writing a lesson in the page.

use tickscope_course::{Code, example, outline};
use tickscope_engine::recording;
use tickscope_session::storage::{LessonDrafts, Replica, Shelf, Store};
use tickscope_session::{Command, Progress, Shared, View, Workshop, WorkshopAction};
use tickscope_tests::learner::Tab;
use tickscope_tests::page::Storage;
use tickscope_tests::read;

fn build(tab: &mut Tab, action: WorkshopAction) -> &Workshop {
    tab.0.apply(Command::Build(action));
    &tab.0.workshop
}

fn on(text: String) -> Tab {
    let mut tab = Tab::new(Progress::default());
    build(&mut tab, WorkshopAction::Open(text.into()));
    tab
}

#[test]
fn a_line_trace_becomes_a_lesson_that_plays_with_no_runtime() {
    let trace = recording::read(read("scenarios/programs/csharp-goblin.jsonl").as_bytes()).unwrap();
    let mut tab = on(outline(&trace).unwrap());
    let written = tab.0.workshop.written().replace("@ask line", "@ask count calls Tick");
    let caret = written.lines().position(|line| line.starts_with("@ask")).unwrap() as u32;
    build(&mut tab, WorkshopAction::Edit(written.into()));
    let workshop = build(&mut tab, WorkshopAction::Caret(caret));
    let preview = workshop.preview.as_ref().unwrap();
    let task = preview.stage.task.as_ref().unwrap();
    assert_eq!(
        (&workshop.mistake, preview.lesson.code, task.name_of(&task.key)),
        (&None, Some(Code::CSharp), "3".into())
    );
    assert_eq!(tab.0.view, View::Build);
}

#[test]
fn a_mistake_has_its_line_and_loses_neither_the_preview_nor_the_recordings() {
    let text = read("tests/compat/v2.lesson");
    let mut tab = on(text.clone());
    let written = tab.0.workshop.written().to_owned();
    let workshop = build(&mut tab, WorkshopAction::Edit(written.replace("@minutes", "@minuets").into()));
    assert_eq!((workshop.mistake.as_ref().unwrap().line(), workshop.preview.is_some()), (2, true));
    let workshop = build(&mut tab, WorkshopAction::Edit(written.into()));
    assert_eq!((&workshop.mistake, workshop.document.text().as_str()), (&None, text.as_str()));
}

#[test]
fn python_that_was_opened_runs_only_when_asked_and_a_failure_ends_the_asking() {
    let mut tab = on(example().to_owned());
    assert!(tab.0.workshop.awaits_consent && tab.0.lesson_python().is_none());
    build(&mut tab, WorkshopAction::Record);
    let first = tab.0.lesson_python().cloned().unwrap();
    let trace = recording::read(read("tests/compat/v2-lines.jsonl").as_bytes()).unwrap();
    tab.0.apply(Command::LessonRan(Some(Shared::new(trace))));
    assert!(tab.0.lesson_python().is_some_and(|next| next.text.len() > first.text.len()));
    tab.0.apply(Command::LessonRan(None));
    assert!(tab.0.workshop.awaits_consent && tab.0.lesson_python().is_none());
}

#[test]
fn stored_drafts_of_lessons_come_back() {
    let storage = Storage::new();
    storage.set("tickscope.lessons", &read("tests/compat/v1.lessons.json"));
    let mut stored = Replica::<LessonDrafts>::default().load(&*storage);
    assert_eq!(stored.drafts().all().collect::<Vec<_>>(), ["@lesson 2\n# 초안\n", "@lesson 1\n# Earlier\n"]);
}
