//! Where a teacher writes a lesson: its text, its first mistake, and a preview of one page.

use tickscope_course::{Code, Job, Lesson, Runs, Work};
use tickscope_engine::recording::Recording;
use tickscope_format::Error;

use crate::Text;
use crate::course::{Bookmark, LessonId, OpenPage, PageAction};
use crate::document::Document;
use crate::link::Program;
use crate::shared::Shared;

/// Any seed will do for a preview.
const SEED: u64 = 1;

#[derive(Clone, Default, PartialEq)]
pub struct Workshop {
    /// The whole file, with its recordings.
    pub document: Document,
    pub code: Code,
    pub mistake: Option<Error>,
    /// While there is a mistake, this is of the last text that had none.
    pub preview: Option<OpenPage>,
    /// Python that has no recording, and is run only once the person has typed or asked.
    pub awaits_consent: bool,
    pub(crate) can_run_python: bool,
    recording: Option<(Job, Shared<Program>)>,
    may_run: bool,
    page: usize,
}

#[derive(Clone)]
pub enum WorkshopAction {
    Open(Text),
    /// Works out the preview of the text that it has.
    Resume,
    /// All but the recordings, after a keystroke.
    Edit(Text),
    /// The caret has come to this line.
    Caret(u32),
    Turn(usize),
    Code(Code),
    Record,
    Page(PageAction),
}

impl Workshop {
    pub fn new(text: Text, edited: bool) -> Self {
        let mut document = Document::new(text);
        document.edited = edited;
        Self { document, ..Self::default() }
    }

    /// What the author sees.
    pub fn written(&self) -> &str {
        Runs::split(self.document.text()).0
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub(crate) fn python(&self) -> Option<&Shared<Program>> {
        let previewed = || self.preview.as_ref()?.coding.running.as_ref();
        self.recording.as_ref().map(|(_, program)| program).or_else(previewed)
    }

    pub(crate) fn apply(&mut self, action: WorkshopAction) {
        match action {
            WorkshopAction::Open(text) => {
                let serial = self.document.serial + 1;
                *self =
                    Self { code: self.code, can_run_python: self.can_run_python, ..Self::new(text, false) };
                self.document.serial = serial;
            }
            WorkshopAction::Resume if self.preview.is_some() => return,
            WorkshopAction::Resume => {}
            WorkshopAction::Edit(written) => {
                self.document.replace(Runs::split(self.document.text()).1.after(&written).into());
                self.may_run = true;
            }
            WorkshopAction::Caret(line) => match self.page_at(line) {
                Some(page) if page != self.page => self.page = page,
                _ => return,
            },
            WorkshopAction::Turn(page) => self.page = page,
            WorkshopAction::Code(code) => self.code = code,
            WorkshopAction::Record => self.may_run = true,
            WorkshopAction::Page(action) => {
                return self.preview.iter_mut().for_each(|own| _ = own.apply(action.clone()));
            }
        }
        self.refresh();
    }

    pub(crate) fn take_run(&mut self, recording: Option<Shared<Recording>>) {
        let Some((job, _)) = self.recording.take() else {
            return self.apply(WorkshopAction::Page(PageAction::Ran(recording)));
        };
        self.may_run = recording.is_some();
        let (written, mut runs) = Runs::split(self.document.text());
        if let Some((recording, lesson)) =
            recording.zip(Lesson::parse_in(self.document.text(), Code::Python).ok())
        {
            runs.keep_only(Code::Python, &lesson.jobs());
            runs.add_recording(&job, &recording);
            self.document.replace(runs.after(written).into());
        }
        self.refresh();
    }

    fn page_at(&self, line: u32) -> Option<usize> {
        let lesson = Lesson::parse_in(self.document.text(), self.code).ok()?;
        lesson.page_at(line)
    }

    fn refresh(&mut self) {
        let earlier = self.recording.take();
        let lesson = Lesson::parse_in(self.document.text(), self.code);
        let missing = lesson.as_ref().ok().and_then(|lesson| self.unrecorded_python(lesson));
        self.awaits_consent = missing.is_some() && !self.may_run;
        self.mistake = None;
        if let Some(job) = missing {
            let under_way = earlier.filter(|(own, _)| own.files == job.files);
            let begun = || (job.clone(), Shared::new(Program::of(&job)));
            self.recording = self.may_run.then(|| under_way.unwrap_or_else(begun));
            return;
        }
        self.mistake = lesson.and_then(|lesson| self.show(lesson)).err();
    }

    fn unrecorded_python(&self, lesson: &Lesson) -> Option<Job> {
        let runs = Runs::split(self.document.text()).1;
        let mut jobs =
            lesson.jobs().into_iter().filter(|job| job.code == Code::Python && self.can_run_python);
        jobs.find(|job| !runs.has(job))
    }

    /// A page that plays is shown, even if another has a mistake.
    fn show(&mut self, lesson: Lesson) -> Result<(), Error> {
        let lesson = Shared::new(lesson);
        self.page = self.page.min(lesson.pages.len() - 1);
        let bookmark =
            Bookmark { lesson: LessonId::Own(self.document.text().clone()), page: self.page, seed: SEED };
        let mut preview = OpenPage::new(bookmark, lesson.clone(), self.can_run_python)?;
        preview.restore(Work::Untouched);
        self.preview = Some(preview);
        lesson.check(SEED).map(drop)
    }
}
