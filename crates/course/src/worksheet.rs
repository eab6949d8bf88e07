//! Which of a lesson goes on paper. On the screen a page hides the next, but a sheet shows all at once.

use crate::lesson::{Lesson, Page};
use crate::question::Ask;
use crate::written::Written;

pub struct Exercise {
    /// The index of its page.
    pub page: usize,
    /// What is printed before the question.
    pub text: Written,
    /// Its program is not that of the exercise before it.
    pub lists_program: bool,
}

impl Lesson {
    /// A page with no question sums up what came before, and a page after a fix shows that fix. So neither is printed.
    pub fn worksheet(&self) -> Vec<Exercise> {
        let mut exercises = Vec::new();
        let mut fixed = Vec::new();
        let mut listed = None;
        let mut reports = Written::default();
        for (index, page) in self.pages.iter().enumerate() {
            let used = self.used_on(page).ok().flatten();
            let subject = used.as_ref().map(|used| &used.program.name.text);
            let source = used.as_ref().map(|used| used.source().clone());
            if fixed.contains(&subject) {
                continue;
            }
            if page.is_program() {
                reports = reports.followed_by(&page.text.quotes());
            }
            let Some(question) = page.question.as_ref().filter(|_| !page.is_off_paper) else { continue };
            fixed.extend(matches!(question.ask, Ask::Fix(_)).then_some(subject));
            let text = std::mem::take(&mut reports).followed_by(text_on_paper(page));
            exercises.push(Exercise {
                page: index,
                text,
                lists_program: source.is_some() && source != listed,
            });
            listed = source.or(listed);
        }
        exercises
    }
}

/// The text beside a program tells of the panels, and of what earlier pages have found. Only its quotes, which are
/// the reports of the bug, are printed.
fn text_on_paper(page: &Page) -> &Written {
    if page.paper.is_empty() && !page.is_program() { &page.text } else { &page.paper }
}
