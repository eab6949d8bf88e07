//! Marks a class's hand-ins afresh, from their answers.

mod table;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use table::{Cell, Column, Mark, Row, Table};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use crate::answer::{Answer, Form};
use crate::code::Code;
use crate::hand_in::{Answered, HandIn};
use crate::lesson::Lesson;
use crate::library::CASES;
use crate::marking::Task;
use crate::runs::{Job, Runs};
use crate::written::Written;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// One for each lesson.
    pub tables: Vec<Table>,
    /// Each with the name of its file.
    pub complaints: Vec<(String, Message)>,
    /// Programs that pupils wrote, and that stay unmarked until they have been run.
    pub jobs: Vec<Job>,
}

/// A lesson's title, and the question of each page with its kind.
type Paper = Rc<(Written, Vec<Option<(String, Task)>>)>;

struct Marker<'a> {
    /// Gives a lesson's text by its name and seed.
    find: &'a dyn Fn(&str, u64) -> Option<String>,
    runs: &'a Runs,
    papers: BTreeMap<(String, u64, Option<Code>), Paper>,
    seen: Vec<(&'a str, HandIn)>,
    marks: Marks,
}

impl Marks {
    /// `files` come with their names. `runs` has what came of earlier [`Self::jobs`].
    pub fn of(files: &[(String, Vec<u8>)], find: &dyn Fn(&str, u64) -> Option<String>, runs: &Runs) -> Self {
        let mut marker =
            Marker { find, runs, papers: BTreeMap::new(), seen: Vec::new(), marks: Self::default() };
        for (name, bytes) in files {
            if let Err(complaint) = HandIn::read(bytes).and_then(|hand_in| marker.add(name, hand_in)) {
                marker.marks.complaints.push((name.clone(), complaint));
            }
        }
        marker.marks.tables.iter_mut().for_each(Table::sort);
        marker.marks
    }
}

impl<'a> Marker<'a> {
    /// Two pupils may have one name, so only a file that is the very same is left out.
    fn add(&mut self, file: &'a str, hand_in: HandIn) -> Result<(), Message> {
        if let Some((other, _)) = self.seen.iter().find(|(_, seen)| *seen == hand_in) {
            return Err(message!("marks-repeated", other = code(*other)));
        }
        let paper = self.paper(&hand_in)?;
        let row = self.row(file, &hand_in, &paper)?;
        self.table(&hand_in.lesson, &paper).rows.push(row);
        let plain = |name: &str| name.trim().to_lowercase();
        let is_namesake =
            |seen: &HandIn| seen.lesson == hand_in.lesson && plain(&seen.name) == plain(&hand_in.name);
        let namesake = self.seen.iter().find(|(_, seen)| is_namesake(seen)).map(|(other, _)| *other);
        self.seen.push((file, hand_in));
        namesake.map_or(Ok(()), |other| Err(message!("marks-same-name", other = code(other))))
    }

    fn paper(&mut self, hand_in: &HandIn) -> Result<Paper, Message> {
        let key = (hand_in.lesson.clone(), hand_in.case, hand_in.code);
        if let Some(known) = self.papers.get(&key) {
            return Ok(known.clone());
        }
        let text = (self.find)(&hand_in.lesson, hand_in.case);
        let text = text.ok_or_else(|| message!("marks-no-lesson", title = code(&hand_in.title)))?;
        let unplayable =
            |error: tickscope_format::Error| message!("marks-unplayable", cause = error.message().clone());
        let lesson = Lesson::parse_in(&text, hand_in.code.unwrap_or_default()).map_err(unplayable)?;
        let stages = lesson.play(hand_in.case).map_err(unplayable)?;
        let kinds = lesson.pages.iter().map(|page| page.question.as_ref().map(|question| question.kind()));
        let questions = kinds.zip(stages).map(|(kind, stage)| kind.zip(stage.task)).collect();
        Ok(self.papers.entry(key).or_insert(Rc::new((lesson.title, questions))).clone())
    }

    fn table(&mut self, lesson: &str, paper: &Paper) -> &mut Table {
        let tables = &mut self.marks.tables;
        let index = tables.iter().position(|table| table.lesson == lesson).unwrap_or(tables.len());
        if index == tables.len() {
            let asked =
                paper.1.iter().zip(1..).filter_map(|(question, page)| Some((page, question.as_ref()?)));
            // Each case has a title and kinds of question of its own.
            let is_shared = lesson != CASES;
            let columns =
                asked.map(|(page, (kind, _))| Column { page, kind: is_shared.then(|| kind.clone()) });
            let title = is_shared.then(|| paper.0.clone());
            tables.push(Table {
                lesson: lesson.to_owned(),
                title,
                columns: columns.collect(),
                rows: Vec::new(),
            });
        }
        &mut tables[index]
    }

    fn row(&mut self, file: &str, hand_in: &HandIn, paper: &Paper) -> Result<Row, Message> {
        let task_on = |page: usize| paper.1.get(page.checked_sub(1)?)?.as_ref().map(|(_, task)| task);
        let fits = |answered: &Answered| {
            let mut given = answered.first.iter().chain(&answered.last);
            task_on(answered.page).is_some_and(|task| given.all(|answer| task.form.admits(answer)))
        };
        if let Some(odd) = hand_in.answers.iter().find(|answered| !fits(answered)) {
            return Err(message!("marks-misfit", page = odd.page));
        }
        let asked = (1..=paper.1.len()).filter_map(|page| Some((page, task_on(page)?)));
        let cells = asked.map(|(page, task)| {
            let answered = hand_in.answers.iter().find(|answered| answered.page == page);
            answered.map_or_else(Cell::default, |answered| self.cell(task, answered))
        });
        let HandIn { name, case, code, restarts, .. } = hand_in.clone();
        Ok(Row { file: file.to_owned(), name, case, code, restarts, cells: cells.collect() })
    }

    fn cell(&mut self, task: &Task, answered: &Answered) -> Cell {
        let [first, last] = [&answered.first, &answered.last]
            .map(|answer| answer.as_ref().map(|answer| self.is_right(task, answer)));
        let mark = match (first, last.or(first)) {
            (None, None) => Mark::Blank,
            (Some(Some(true)), _) => Mark::First,
            (Some(None), _) | (_, Some(None)) => Mark::Unmarked,
            (_, Some(Some(true))) => Mark::Later,
            _ => Mark::Wrong,
        };
        let first_answer = answered.first.as_ref().map(|answer| task.name_of(answer)).unwrap_or_default();
        Cell { mark, first_answer, tries: answered.tries, hints: answered.hints }
    }

    /// `None` for a program that has not been run.
    fn is_right(&mut self, task: &Task, answer: &Answer) -> Option<bool> {
        let (Form::Repair(repair), Answer::Program(source)) = (&task.form, answer) else {
            return Some(task.mark(answer).is_ok());
        };
        let job = repair.job(source);
        let trial = self.runs.trial(&job);
        self.marks.jobs.extend((trial.is_none() && !self.marks.jobs.contains(&job)).then_some(job));
        trial.map(|trial| repair.passes(&trial))
    }
}
