//! Sees that a page has what its question needs.

use tickscope_format::message::code;
use tickscope_format::{Error, message};

use crate::lesson::{Page, Panel};
use crate::question::Ask;

pub(super) fn check_page(page: &Page) -> Result<(), Error> {
    let needs_run = page.question.as_ref().is_some_and(|question| !matches!(question.ask, Ask::Choice));
    if page.script.is_none() && (needs_run || !page.panels.is_empty()) {
        return Err(Error::on_line(page.line, message!("lesson-needs", what = code("@scenario"))));
    }
    check_panels(page)?;
    let Some(question) = &page.question else { return Ok(()) };
    let hidden = |panel| !page.panels.contains(&panel);
    let rights = question.options.iter().filter(|option| option.right).count();
    let lacking = match question.ask {
        Ask::Line | Ask::Guilty(_) | Ask::Stop(_) if hidden(Panel::Source) => "@show source",
        Ask::Writer(_) | Ask::Fix(_) if page.is_program() && hidden(Panel::Source) => "@show source",
        Ask::Choice if rights != 1 || question.options.len() < 2 => {
            return Err(question.place.error(message!("lesson-options")));
        }
        _ if page.is_program() => return Ok(()),
        Ask::Fail(_) | Ask::Fix(_) if hidden(Panel::Scenario) => "@show scenario",
        Ask::Sink(_) | Ask::Heard if hidden(Panel::Sink) => "@show sink",
        Ask::Fail(_) if question.solution.is_none() => "@solution",
        Ask::Order if page.follow.is_none() => "@follow",
        _ => return Ok(()),
    };
    Err(question.place.error(message!("lesson-needs", what = code(lacking))))
}

fn check_panels(page: &Page) -> Result<(), Error> {
    let fits = |panel: &Panel| match panel {
        Panel::Source | Panel::Flow => true,
        Panel::Variables | Panel::Output => page.is_program(),
        _ => !page.is_program(),
    };
    match page.panels.iter().all(fits) {
        true => Ok(()),
        false if page.is_program() => Err(Error::on_line(page.line, message!("lesson-program-panels"))),
        false => Err(Error::on_line(page.line, message!("lesson-scenario-panels"))),
    }
}
