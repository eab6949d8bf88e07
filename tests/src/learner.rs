//! A tab of the page that is in the course, with no browser.

use std::sync::LazyLock;

use tickscope_course::{Answer, Library};
use tickscope_format::wording::Language;
use tickscope_session::{
    Bookmark, Command, Course, CourseAction, LessonId, OpenPage, Outcome, PageAction, Progress, Session,
    Shared, Visit,
};

use crate::{files, read, root};

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let name = |path: &std::path::Path| {
        path.strip_prefix(root().join("lessons")).unwrap().to_string_lossy().replace('\\', "/")
    };
    Library::new(files("lessons", "lesson").iter().map(|path| (name(path), read(path))))
});

pub struct Tab(pub Session);

impl Tab {
    pub fn new(progress: Progress) -> Self {
        let mut session =
            Session::new("system arena".into(), false, Language::English, Course::new(progress));
        session.apply(Command::Install(Shared::new(LIBRARY.clone())));
        Self(session)
    }

    /// At a page by the number that a learner sees.
    pub fn at(lesson: LessonId, page: usize) -> Self {
        let mut tab = Self::new(Progress::default());
        tab.open(lesson, page, 1);
        tab
    }

    pub fn stored(&self) -> Progress {
        serde_json::from_str(&serde_json::to_string(&*self.0.course.progress).unwrap()).unwrap()
    }

    pub fn reloaded(&self) -> Self {
        let mut tab = Self::new(self.stored());
        tab.0.start_at(Visit { link: self.0.link(), draft: None, setup: Some(self.0.setup()) });
        tab
    }

    pub fn apply(&mut self, action: CourseAction) {
        self.0.apply(Command::Course(action));
    }

    pub fn hear(&mut self, other: &Self) {
        self.apply(CourseAction::Merge(other.stored()));
    }

    pub fn open(&mut self, lesson: LessonId, page: usize, seed: u64) {
        self.apply(CourseAction::Open(Bookmark { lesson, page: page - 1, seed }));
    }

    pub fn turn_to(&mut self, page: usize) {
        let Bookmark { lesson, seed, .. } = self.page().bookmark.clone();
        self.open(lesson, page, seed);
    }

    pub fn page(&self) -> &OpenPage {
        self.0.course.open.as_ref().expect("a lesson is open")
    }

    pub fn give(&mut self, answer: Answer) {
        self.apply(CourseAction::Page(PageAction::Give(answer)));
    }

    pub fn answer(&mut self, answer: Answer) {
        self.give(answer);
        self.apply(CourseAction::Page(PageAction::Check));
    }

    pub fn solve(&mut self) {
        if let Some(task) = &self.page().stage.task {
            self.answer(task.key.clone());
        }
    }

    pub fn finish(&mut self) {
        for page in 1..=self.page().lesson.pages.len() {
            self.turn_to(page);
            self.solve();
        }
    }

    /// How many pages of the open lesson have a tick.
    pub fn ticks(&self) -> usize {
        self.0.course.done(&self.page().bookmark.lesson, self.page().lesson.pages.len()).len()
    }

    pub fn outcome(&self) -> Outcome {
        self.page().attempt.outcome
    }
}
