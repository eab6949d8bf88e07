//! The list of lessons.

use tickscope_course::{Lesson, Written};

use super::bookmark::LessonId;

/// What the list tells of a lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub id: LessonId,
    pub title: Written,
    pub summary: Written,
    pub minutes: Option<u64>,
    pub pages: usize,
    /// One that was added later has the same title. Each edit of a teacher's file is a lesson of its own.
    pub is_superseded: bool,
}

/// `lessons` come with their texts, the one added last first.
pub(super) fn list<'a>(lessons: impl Iterator<Item = (LessonId, &'a str)>) -> Vec<Listed> {
    let mut listed: Vec<Listed> = Vec::new();
    for (id, text) in lessons {
        let Ok(Lesson { title, summary, minutes, pages, .. }) = Lesson::parse(text) else { continue };
        let is_superseded = listed.iter().any(|later| later.title == title);
        listed.push(Listed { id, title, summary, minutes, pages: pages.len(), is_superseded });
    }
    listed
}
