//! A lesson as homework: it never shows an answer, and keeps what the pupil tried.

use tickscope_course::{Answered, Case, Effort, HandIn, Work};
use tickscope_format::wording::Language;

use super::{Course, OpenPage};
use crate::link::{LessonPlace, Link};

/// How an assignment stands, by its questions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub questions: usize,
    pub tried: usize,
    pub right_at_first: usize,
    pub solved: usize,
}

impl Standing {
    /// Out of 100. With no reveal, anyone can try each choice in turn, so only first answers count.
    pub fn score(self) -> usize {
        (200 * self.right_at_first).checked_div(self.questions).map_or(100, |halves| halves.div_ceil(2))
    }
}

impl Course {
    /// The link that sets the open lesson as homework. Each `id` keeps its pupils' answers apart from any other's.
    pub fn assignment_link(&self, id: u32, language: Language) -> Option<Link> {
        let place =
            LessonPlace { page: 0, seed: 0, assignment: Some(id), ..(&self.open.as_ref()?.bookmark).into() };
        let view = "lessons".to_owned();
        Some(Link { lesson: Some(place), view, language: language.tag().to_owned(), ..Link::default() })
    }

    /// A pupil's first answers are in one language, which then stays.
    pub fn is_code_settled(&self) -> bool {
        let open = self.open.as_ref().filter(|_| self.assignment.is_some());
        open.and_then(|open| self.shown(&open.bookmark.lesson)).is_some_and(|lesson| lesson.code.is_some())
    }

    pub fn standing(&self) -> Option<Standing> {
        let open = self.open.as_ref().filter(|_| self.assignment.is_some())?;
        let key = self.key(&open.bookmark.lesson);
        let cases: Vec<_> = questions(open, &key).collect();
        let efforts = || cases.iter().filter_map(|&case| self.progress.effort(case));
        Some(Standing {
            questions: cases.len(),
            tried: efforts().filter(|effort| effort.tries > 0).count(),
            right_at_first: efforts().filter(|effort| effort.was_first_right).count(),
            solved: cases.iter().filter(|&&case| matches!(self.progress.work(case), Work::Solved(_))).count(),
        })
    }

    pub fn hand_in(&self, name: &str) -> Option<HandIn> {
        let open = self.open.as_ref().filter(|_| self.assignment.is_some())?;
        let key = self.key(&open.bookmark.lesson);
        let answered = |case: Case<'_>, effort: &Effort| Answered {
            page: case.page + 1,
            first: effort.first().cloned(),
            last: effort.last().cloned(),
            tries: effort.tries,
            hints: effort.hints,
        };
        Some(HandIn {
            name: name.trim().to_owned(),
            lesson: open.bookmark.lesson.key(),
            title: open.lesson.title.get(Language::English).1.to_owned(),
            case: if open.case(&key).is_seeded { open.bookmark.seed } else { 0 },
            code: open.lesson.code,
            restarts: self.progress.resets(&key),
            answers: questions(open, &key)
                .filter_map(|case| Some(answered(case, self.progress.effort(case)?)))
                .collect(),
        })
    }
}

pub(super) fn questions<'a>(open: &'a OpenPage, key: &'a str) -> impl Iterator<Item = Case<'a>> {
    let asked = open.lesson.pages.iter().enumerate().filter(|(_, page)| page.question.is_some());
    asked.map(|(page, _)| Case { page, ..open.case(key) })
}
