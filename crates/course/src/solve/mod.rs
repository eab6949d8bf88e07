//! Works out the answer to each kind of question from the run.

mod context;
mod picks;
mod programs;
mod tasks;
mod values;

pub(crate) use context::Context;
use tickscope_format::{Error, message};

use crate::marking::Task;
use crate::question::Ask;
use crate::recorded::Used;

pub(crate) fn solve_in(context: &Context<'_>, used: &Used<'_>) -> Result<Task, Error> {
    programs::solve(context, &|| used.repair(&context.question.place))?.with_writing(context.question)
}

pub(crate) fn solve(context: &Context<'_>) -> Result<Task, Error> {
    let task = match &context.question.ask {
        Ask::Value(path) => values::value(context, path),
        Ask::State(path) => values::state(context, path),
        Ask::Count(kind, name) => values::count(context, *kind, name),
        Ask::Findings => Ok(values::findings(context)),
        Ask::Entries(container) => values::entries(context, container),
        Ask::Result(function) => values::result(context, function),
        Ask::Least(switch) => values::least(context, switch),
        Ask::Heard => values::heard(context),
        Ask::Branch(test) => picks::branch(context, test),
        Ask::Owner(path) => picks::changer(context, path, true),
        Ask::Writer(path) => picks::changer(context, path, false),
        Ask::Printer(text) => picks::printer(context, text),
        Ask::Entry => picks::under_way(context, true),
        Ask::Caller => picks::under_way(context, false),
        Ask::Finding => Ok(picks::finding(context)),
        Ask::Reached => picks::life(context, true),
        Ask::Meant => picks::life(context, false),
        Ask::Origin => picks::origin(context),
        Ask::Choice => Ok(picks::written(context)),
        Ask::Line => tasks::line(context),
        Ask::Order => tasks::order(context),
        Ask::Fail(kind) => tasks::fail(context, *kind),
        Ask::Fix(switches) => tasks::fix(context, switches),
        Ask::Sink(attached) => Ok(tasks::sink(*attached)),
        Ask::Stop(_) | Ask::Guilty(_) => Err(context.error(message!("lesson-only-for-programs"))),
    };
    task?.with_writing(context.question)
}
