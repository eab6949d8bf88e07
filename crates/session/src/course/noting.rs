//! Keeps the open page and the learner's progress in step.

use std::rc::Rc;

use tickscope_course::{Case, Progress, Work};

use super::attempt::Checked;
use super::{Course, LessonId, OpenPage, PageAction, assignment};

impl Course {
    /// Shows the open page as the progress in use has it.
    pub(super) fn start_page_afresh(&mut self) {
        let Some(mut open) = self.open.take() else { return };
        let name = self.key(&open.bookmark.lesson);
        let case = open.case(&name);
        open.is_assigned = self.assignment.is_some();
        let progress = self.note_visit(&open, case);
        if open.stage.task.is_none() {
            progress.finish(case);
        }
        open.was_revealed = progress.is_revealed(case);
        open.restore(progress.work(case));
        open.attempt.hints = progress.effort(case).map_or(0, |effort| effort.hints as usize);
        self.open = Some(open);
    }

    pub(super) fn act_on_page(&mut self, action: PageAction) {
        let Some(mut open) = self.open.take() else { return };
        let earlier_draft = open.draft();
        let earlier_hints = open.attempt.hints;
        let starts_over = matches!(action, PageAction::Again);
        let checked = open.apply(action);
        let name = self.key(&open.bookmark.lesson);
        let case = open.case(&name);
        if open.was_revealed && !self.in_use().is_revealed(case) {
            self.note_visit(&open, case).reveal(case);
        }
        if open.is_assigned && open.attempt.hints > earlier_hints {
            self.note_visit(&open, case).note_hints(case, open.attempt.hints as u32);
        }
        if let Some(checked) = checked {
            self.note_check(&open, case, checked);
        } else if open.asking().is_some() && (starts_over || open.draft() != earlier_draft) {
            self.note_visit(&open, case).draft(case, open.draft());
        }
        self.open = Some(open);
    }

    fn note_check(&mut self, open: &OpenPage, case: Case<'_>, Checked { answer, is_right }: Checked) {
        let progress = self.note_visit(open, case);
        if open.is_assigned {
            progress.note_try(case, answer.clone(), is_right);
        }
        if is_right {
            progress.accept(case, answer);
        }
    }

    /// Notes that the learner is on this page, and gives the progress in use.
    fn note_visit(&mut self, open: &OpenPage, case: Case<'_>) -> &mut Progress {
        // In the list, an assignment could be opened with its key.
        if let (LessonId::Own(text), None) = (&open.bookmark.lesson, self.assignment) {
            Rc::make_mut(&mut self.progress).add_own(case.lesson, text);
        }
        let progress = self.in_use_mut();
        progress.visit(case, open.lesson.pages.len());
        progress
    }

    pub(super) fn reveal_all(&mut self) {
        let Some(mut open) = self.open.take() else { return };
        let name = self.key(&open.bookmark.lesson);
        let is_solved = |case: &Case<'_>| matches!(self.in_use().work(*case), Work::Solved(_));
        let unsolved: Vec<_> = assignment::questions(&open, &name).filter(|case| !is_solved(case)).collect();
        unsolved.into_iter().for_each(|case| self.in_use_mut().reveal(case));
        open.was_revealed = self.in_use().is_revealed(open.case(&name));
        self.open = Some(open);
    }

    /// Nothing is recorded here, or two tabs would answer each other for ever.
    pub(super) fn merge(&mut self, stored: Progress) {
        let name = self.open.as_ref().map(|open| self.key(&open.bookmark.lesson));
        if let Some((open, name)) = self.open.as_mut().zip(name).filter(|_| !self.projector) {
            if stored.resets(&name) > self.progress.resets(&name) {
                open.was_revealed = false;
                open.restore(stored.work(open.case(&name)));
            }
            let is_same_round = stored.resets(&name) >= self.progress.resets(&name);
            open.was_revealed |= is_same_round && stored.is_revealed(open.case(&name));
        }
        Rc::make_mut(&mut self.progress).merge(stored);
    }
}
