//! The hand-ins that a teacher has given the page, and their marks.

use std::rc::Rc;

use tickscope_course::marks::Marks;
use tickscope_course::{Job, Runs, own_name};
use tickscope_engine::recording::Recording;

use crate::course::Course;
use crate::link::Program;
use crate::shared::Shared;

/// A file's name and its bytes.
pub type Given = (String, Vec<u8>);

#[derive(Clone, Default, PartialEq)]
pub struct Gradebook {
    pub marks: Rc<Marks>,
    /// The pupils' programs that are yet to be run, the next last.
    pub waiting: Rc<Vec<Job>>,
    pub(crate) running: Option<Shared<Program>>,
    files: Rc<Vec<Given>>,
    lessons: Rc<Vec<String>>,
    runs: Rc<Runs>,
}

#[derive(Clone)]
pub enum GradebookAction {
    /// Hand-ins, and the texts of any lessons that came with them.
    Add(Vec<Given>, Vec<String>),
    Clear,
    RunPython,
    Stop,
}

impl Gradebook {
    pub(crate) fn apply(&mut self, action: GradebookAction, course: &Course) {
        match action {
            GradebookAction::Add(files, lessons) => {
                Rc::make_mut(&mut self.files).extend(files);
                Rc::make_mut(&mut self.lessons).extend(lessons);
            }
            GradebookAction::Clear => *self = Self::default(),
            GradebookAction::RunPython => self.waiting = self.marks.jobs.clone().into(),
            GradebookAction::Stop => self.waiting = Rc::default(),
        }
        self.go_on(course);
    }

    /// With no recording, Python cannot run, and the rest stays unmarked.
    pub(crate) fn take_run(&mut self, recording: Option<Shared<Recording>>, course: &Course) {
        match Rc::make_mut(&mut self.waiting).pop().zip(recording) {
            Some((job, recording)) => Rc::make_mut(&mut self.runs).add_recording(&job, &recording),
            None => self.waiting = Rc::default(),
        }
        self.go_on(course);
    }

    /// Runs the next program, or with none left, marks all afresh.
    pub(crate) fn go_on(&mut self, course: &Course) {
        self.running = self.waiting.last().map(|job| Shared::new(Program::of(job)));
        let Some(library) = course.library().filter(|_| self.running.is_none()) else { return };
        let find = |name: &str, seed| {
            let mut own = self.lessons.iter().map(String::as_str).chain(course.progress.own_lessons());
            library.text(name, seed).or_else(|| own.find(|text| own_name(text) == name)).map(str::to_owned)
        };
        self.marks = Marks::of(&self.files, &find, &self.runs).into();
    }
}
