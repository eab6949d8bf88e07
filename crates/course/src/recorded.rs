//! What a page that stands on a program needs of the lesson's recordings.

use std::rc::Rc;

use tickscope_engine::recording::Recording;
use tickscope_engine::view::code::did_not_start;
use tickscope_format::message::code;
use tickscope_format::{Error, limits, message};

use crate::code::Code;
use crate::lesson::{Lesson, Page, Script};
use crate::program::{Edit, Program};
use crate::question::Ask;
use crate::repair::Repair;
use crate::runs::Job;
use crate::trial::Trial;
use crate::words::Word;

/// A page's program, as it is written or with one edit made.
pub(crate) struct Used<'a> {
    lesson: &'a Lesson,
    pub code: Code,
    pub program: &'a Program,
    pub edit: Option<&'a Edit>,
}

impl Lesson {
    /// All that must be run for the language that it was read in.
    pub fn jobs(&self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for page in &self.pages {
            let Ok(Some(used)) = self.used_on(page) else { continue };
            let is_fixed = page.question.as_ref().is_some_and(|question| matches!(question.ask, Ask::Fix(_)));
            let tests = used.test_jobs().filter(|_| is_fixed);
            for job in [used.trace_job()].into_iter().chain(tests) {
                jobs.extend((!jobs.contains(&job)).then_some(job));
            }
        }
        jobs
    }

    /// `None` for a page that stands on no program.
    pub(crate) fn used_on(&self, page: &Page) -> Result<Option<Used<'_>>, Error> {
        let (Some(Script::Program { name, edit }), Some(code)) = (&page.script, self.code) else {
            return Ok(None);
        };
        let names = || self.programs.iter().map(|program| program.name.text.as_str());
        let program = match name {
            Some(name) => {
                let found = self.programs.iter().find(|program| program.name.text == name.text);
                found.ok_or_else(|| name.unknown(names()))?
            }
            None => &self.programs[0],
        };
        let find = |name: &Word| {
            let found = program.edits.iter().find(|edit| edit.name.text == name.text);
            found.ok_or_else(|| name.unknown(program.edits.iter().map(|edit| edit.name.text.as_str())))
        };
        Ok(Some(Used { lesson: self, code, program, edit: edit.as_ref().map(find).transpose()? }))
    }
}

impl Used<'_> {
    pub fn source(&self) -> &Rc<str> {
        self.edit.map_or(&self.program.source, |edit| &edit.source)
    }

    pub fn recording(&self) -> Result<Recording, Error> {
        let job = self.trace_job();
        let recording = self.lesson.runs.trace(&job).ok_or_else(|| unrecorded(&job))?;
        limits::LESSON_EVENTS.check(recording.len() as u64, job.line)?;
        did_not_start(&recording).map_or(Ok(recording), |(line, error)| Err(self.refusal(line, &error)))
    }

    /// At the line of the lesson that has the mistake.
    fn refusal(&self, line: u32, error: &str) -> Error {
        let within = self.edit.map_or(self.program.first_line + line - 1, |edit| edit.name.line());
        Error::on_line(within, message!("lesson-did-not-start", error = code(error)))
    }

    pub fn repair(&self, question: &Word) -> Result<Repair, Error> {
        let Program { source, edits, tests, .. } = self.program;
        if edits.is_empty() || tests.is_empty() || self.edit.is_some() {
            return Err(question.error(message!("lesson-needs-edits")));
        }
        let trial = |job: Job| self.lesson.runs.trial(&job).ok_or_else(|| unrecorded(&job));
        let mut trials = self.test_jobs().map(trial).collect::<Result<Vec<Trial>, _>>()?;
        let unedited = trials.remove(0);
        let edits = edits.iter().cloned().zip(trials).collect();
        let repair = Repair { code: self.code, source: source.clone(), edits, tests: tests.clone() };
        if repair.passes(&unedited) {
            return Err(question.error(message!("lesson-tests-pass")));
        }
        Ok(repair)
    }

    fn trace_job(&self) -> Job {
        Job::trace(self.code, self.source(), self.edit.map_or(&self.program.name, |edit| &edit.name).line())
    }

    /// For the program as it is, and then for each edit.
    fn test_jobs(&self) -> impl Iterator<Item = Job> {
        let Program { name, source, edits, tests, .. } = self.program;
        let versions =
            [(name, source)].into_iter().chain(edits.iter().map(|edit| (&edit.name, &edit.source)));
        versions.map(|(name, source)| Job::test(self.code, source, tests, name.line()))
    }
}

fn unrecorded(job: &Job) -> Error {
    Error::on_line(job.line, message!("lesson-unrecorded", language = job.code.title()))
}
