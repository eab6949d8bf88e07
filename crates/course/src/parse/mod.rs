//! Reads a lesson file, line by line. Nothing is run.

mod needs;
mod programs;

use tickscope_format::message::code;
use tickscope_format::wording::Language;
use tickscope_format::{Error, limits, message, text};
use tickscope_systems::scenario::Scenario;

use self::programs::fence;
use crate::code::Code;
use crate::lesson::{Lesson, Page, Panel, Script};
use crate::moment::Moment;
use crate::program::{Edit, Program, Test};
use crate::question::{Question, SINK_STATES, WrittenChoice};
use crate::runs::Runs;
use crate::words::{Word, Words};
use crate::written::{Text, Written};

/// The newest lesson format that this build reads.
pub const LESSON_VERSION: u64 = 2;

const DIRECTIVES: &str = "@lesson @minutes @en @ko @note @page @scenario @set @show @at @then @follow @sink \
    @unhide @ask @choices @hint @wrong @explain @option @because @solution";
/// Those that version 2 added.
const LATER_DIRECTIVES: [&str; 5] = ["@program", "@edit", "@test", "@use", "@paper"];
const MOST_PANELS: usize = 4;
const PANELS: &[(&str, Panel)] = &[
    ("scenario", Panel::Scenario),
    ("slots", Panel::Slots),
    ("timeline", Panel::Timeline),
    ("flow", Panel::Flow),
    ("source", Panel::Source),
    ("log", Panel::Log),
    ("findings", Panel::Findings),
    ("picture", Panel::Picture),
    ("sink", Panel::Sink),
    ("variables", Panel::Variables),
    ("output", Panel::Output),
];

/// Where a line of text goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Opening,
    Prompt,
    Hint,
    Wrong,
    Explanation,
    Option,
    Because,
    Paper,
    Program,
    Edit,
    Test,
}

#[derive(Default)]
struct LessonParser {
    lesson: Lesson,
    version: u64,
    section: Section,
    language: Language,
    /// The marks that opened the block of code that the text is in, where `@` begins no directive.
    fence: Option<(&'static str, u32)>,
}

impl Lesson {
    /// For the first language that its programs are given in.
    pub fn parse(source: &str) -> Result<Self, Error> {
        Self::parse_in(source, Code::default())
    }

    /// For `wanted`, or else for the language that it has.
    pub fn parse_in(source: &str, wanted: Code) -> Result<Self, Error> {
        let source = text::normalise(source);
        limits::LESSON_BYTES.check(source.len() as u64, 0)?;
        let first = source.lines().zip(1..).find(|(line, _)| !line.trim().is_empty());
        let (first, first_number) = first.unwrap_or(("", 1));
        let mut parser = LessonParser { version: version(first, first_number)?, ..LessonParser::default() };
        let written = if parser.version > 1 { parser.prepare(&source, wanted) } else { &source };
        let mut lines = written.lines().zip(1..).skip(first_number as usize).peekable();
        while let Some((line, number)) = lines.next() {
            if let Some((marks, code)) = parser.code_block_at(line) {
                parser.add_code(code, &fenced(&mut lines, marks, number)?, number + 1)?;
                continue;
            }
            let line = parser.lesson.code.map_or(line.into(), |code| programs::variant(line, code));
            if parser.fence.is_some() || !line.starts_with('@') {
                parser.add_text(&line, number);
                continue;
            }
            let block = std::iter::from_fn(|| lines.next_if(|(line, _)| !line.starts_with('@')));
            parser.directive(&line, number, block.map(|(line, _)| line))?;
        }
        parser.finish(first_number)
    }
}

/// The lines up to the one that closes a block of code, which was opened on line `opened`.
fn fenced<'a>(
    lines: &mut impl Iterator<Item = (&'a str, u32)>,
    marks: &str,
    opened: u32,
) -> Result<String, Error> {
    let mut block = String::new();
    for (line, _) in lines {
        if line.trim_start().starts_with(marks) {
            return Ok(block);
        }
        block.extend([line, "\n"]);
    }
    Err(Error::on_line(opened, message!("lesson-open-fence")))
}

/// Whether a file is meant as a lesson, by its name or its first words.
pub fn looks_like_lesson(name: &str, text: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".lesson") || text.trim_start().starts_with("@lesson")
}

fn version(line: &str, number: u32) -> Result<u64, Error> {
    let mut words = Words::split(line, number).ok().filter(|_| line.starts_with("@lesson"));
    let Some(words) = words.as_mut().and_then(|words| words.keyword("@lesson").map(|_| words)) else {
        return Err(Error::on_line(number, message!("lesson-no-version")));
    };
    let version = words.need("2")?;
    match version.number()? {
        known @ 1..=LESSON_VERSION => Ok(known),
        _ => Err(version.error(message!("lesson-other-version", found = code(&version.text)))),
    }
}

impl LessonParser {
    /// Takes the recordings off, and settles which language is read.
    fn prepare<'a>(&mut self, source: &'a str, wanted: Code) -> &'a str {
        let (written, runs) = Runs::split(source);
        let codes = programs::offered(written);
        let code = codes.iter().find(|&&code| code == wanted).or(codes.first()).copied();
        self.lesson = Lesson { codes, code, runs, ..Lesson::default() };
        written
    }

    /// A block that is no part of the text: a program's own, or one for learners of the other language.
    fn code_block_at(&self, line: &str) -> Option<(&'static str, Code)> {
        let (marks, tag) = fence(line).filter(|_| self.fence.is_none())?;
        let code = Code::from_tag(tag)?;
        let is_for_others = self.lesson.codes.contains(&code) && self.lesson.code != Some(code);
        (is_for_others || matches!(self.section, Section::Program | Section::Edit | Section::Test))
            .then_some((marks, code))
    }

    fn add_code(&mut self, code: Code, block: &str, first_line: u32) -> Result<(), Error> {
        let Some(program) = self.lesson.programs.last_mut().filter(|_| self.lesson.code == Some(code)) else {
            return Ok(());
        };
        match (self.section, program.edits.last_mut(), program.tests.last_mut()) {
            (Section::Edit, Some(edit), _) => return edit.read(block, first_line, &program.source),
            (Section::Test, _, Some(test)) => test.code += block,
            _ => {
                program.source = block.into();
                program.first_line = first_line;
            }
        }
        Ok(())
    }

    fn later_directive(&mut self, first: &Word, words: &mut Words) -> Result<(), Error> {
        if self.version < 2 {
            return Err(first.error(message!("lesson-later-directive", found = code(&first.text))));
        }
        match first.text.to_lowercase().as_str() {
            "@program" => {
                self.lesson.programs.push(Program { name: words.need("NAME")?, ..Program::default() });
                self.enter(Section::Program);
            }
            "@edit" => {
                self.program(first)?.edits.push(Edit { name: words.need("NAME")?, ..Edit::default() });
                self.enter(Section::Edit);
            }
            "@test" => {
                self.program(first)?.tests.push(Test { place: first.clone(), ..Test::default() });
                self.enter(Section::Test);
            }
            "@use" if self.lesson.codes.is_empty() => {
                return Err(first.error(message!("lesson-needs", what = code("@program"))));
            }
            "@use" => {
                let name = Some(words.need("PROGRAM")?);
                let edit = words.keyword("with").map(|_| words.need("EDIT")).transpose()?;
                self.page(first)?.script = Some(Script::Program { name, edit });
            }
            _ if words.keyword("none").is_some() => self.page(first)?.is_off_paper = true,
            _ => {
                self.page(first)?;
                self.enter(Section::Paper);
            }
        }
        Ok(())
    }

    fn program(&mut self, directive: &Word) -> Result<&mut Program, Error> {
        self.lesson.programs.last_mut().ok_or_else(|| misplaced(directive, "@program"))
    }

    /// `block` gives the lines up to the next directive, to those that take them.
    fn directive<'a>(
        &mut self,
        line: &str,
        number: u32,
        block: impl Iterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = name.to_lowercase();
        if let Some(language) = Language::ALL.into_iter().find(|language| language.tag() == &name[1..]) {
            self.language = language;
            self.add_text(rest.trim_start(), number);
            return Ok(());
        }
        if name == "@note" {
            return Ok(());
        }
        let mut words = Words::split(line, number)?;
        let first = words.need("@")?;
        let block = || block.map(|line| format!("{line}\n")).collect::<String>().trim_end().to_owned();
        match name.as_str() {
            "@minutes" => self.lesson.minutes = Some(words.need("N")?.number()?),
            "@page" => self.begin_page(number)?,
            "@scenario" if words.keyword("generated").is_some() => {
                self.page(&first)?.script = Some(Script::Generated)
            }
            "@scenario" => self.page(&first)?.script = Some(written_script(block(), number)?),
            "@set" => self.page(&first)?.sets.push((words.need("SWITCH")?, words.need("VALUE")?)),
            "@show" => self.page(&first)?.panels = panels(&words.all())?,
            "@at" => self.page(&first)?.at = Some(Moment::parse(&mut words)?),
            "@then" => self.page(&first)?.then = Some(Moment::parse(&mut words)?),
            "@follow" if self.version > 1 && words.keyword("value").is_some() => {
                let path = words.need("PATH")?;
                let moment = words.keyword("at").map(|_| Moment::parse(&mut words)).transpose()?;
                self.page(&first)?.followed = Some((path, moment));
            }
            "@follow" => self.page(&first)?.follow = Some(Moment::parse(&mut words)?),
            "@sink" => self.page(&first)?.attached = words.need("attached, detached")?.among(SINK_STATES)?,
            "@unhide" => self.page(&first)?.unhide = true,
            "@ask" if self.page(&first)?.question.is_some() => {
                return Err(first.error(message!("lesson-second-question")));
            }
            "@ask" => {
                self.page(&first)?.question = Some(Question::parse(&mut words)?);
                self.enter(Section::Prompt);
            }
            "@choices" => self.question(&first)?.choices = words.all(),
            "@solution" => self.question(&first)?.solution = Some(block()),
            "@hint" | "@wrong" | "@explain" | "@option" | "@because" => {
                let section = begin_section(self.question(&first)?, &first, &mut words)?;
                self.enter(section);
            }
            _ if LATER_DIRECTIVES.contains(&name.as_str()) => self.later_directive(&first, &mut words)?,
            _ => {
                let later = LATER_DIRECTIVES.into_iter().filter(|_| self.version > 1);
                return Err(first.unknown(DIRECTIVES.split(' ').skip(1).chain(later)));
            }
        }
        words.finish()
    }

    fn begin_page(&mut self, line: u32) -> Result<(), Error> {
        let pages = &mut self.lesson.pages;
        limits::LESSON_PAGES.check(pages.len() as u64 + 1, line)?;
        let (script, panels) = match pages.last() {
            Some(last) => (last.script.clone(), last.panels.clone()),
            None if self.lesson.codes.is_empty() => (None, Vec::new()),
            None => (
                Some(Script::Program { name: None, edit: None }),
                vec![Panel::Source, Panel::Variables, Panel::Output],
            ),
        };
        pages.push(Page { line, script, panels, attached: true, ..Page::default() });
        self.enter(Section::Opening);
        Ok(())
    }

    /// A language tag ends with its section. Text with no tag is English, unless the title has no English.
    fn enter(&mut self, section: Section) {
        self.section = section;
        self.language = self.lesson.title.get(Language::English).0;
    }

    fn page(&mut self, directive: &Word) -> Result<&mut Page, Error> {
        self.lesson.pages.last_mut().ok_or_else(|| misplaced(directive, "@page"))
    }

    fn question(&mut self, directive: &Word) -> Result<&mut Question, Error> {
        self.page(directive)?.question.as_mut().ok_or_else(|| misplaced(directive, "@ask"))
    }

    fn add_text(&mut self, line: &str, number: u32) {
        match (self.fence, fence(line).map(|(marks, _)| marks)) {
            (None, Some(marks)) => self.fence = Some((marks, number)),
            (Some((open, _)), Some(marks)) if open == marks => self.fence = None,
            _ => {}
        }
        let language = self.language;
        if let Some(text) = self.later_section() {
            return text.add_line(language, line);
        }
        if self.section == Section::Program {
            return;
        }
        let Lesson { title, summary, pages, .. } = &mut self.lesson;
        let (title, text, question) = match pages.last_mut() {
            Some(Page { title, text, question, .. }) => (title, text, question.as_mut()),
            None => (title, summary, None),
        };
        // Text copied from a page may have a no-break space here.
        let heading = line.strip_prefix('#').and_then(|rest| rest.strip_prefix(char::is_whitespace));
        match (question.and_then(|question| section_of(question, self.section)), heading) {
            (Some(section), _) => section.add_line(language, line),
            (None, Some(heading)) if !title.has(language) && !text.has(language) => {
                title.add_line(language, heading)
            }
            (None, _) => text.add_line(language, line),
        }
    }

    fn later_section(&mut self) -> Option<&mut Written> {
        let program = self.lesson.programs.last_mut();
        match self.section {
            Section::Paper => Some(&mut self.lesson.pages.last_mut()?.paper),
            Section::Edit => Some(&mut program?.edits.last_mut()?.because),
            Section::Test => Some(&mut program?.tests.last_mut()?.claim),
            _ => None,
        }
    }

    fn finish(self, first_line: u32) -> Result<Lesson, Error> {
        if let Some((_, line)) = self.fence {
            return Err(Error::on_line(line, message!("lesson-open-fence")));
        }
        if self.lesson.title.is_empty() || self.lesson.pages.is_empty() {
            let id = if self.lesson.title.is_empty() { "lesson-no-title" } else { "lesson-no-page" };
            return Err(Error::on_line(first_line, message!(id)));
        }
        programs::check(&self.lesson.programs, self.lesson.code.unwrap_or_default())?;
        self.lesson.pages.iter().try_for_each(needs::check_page)?;
        self.lesson.pages.iter().try_for_each(|page| self.lesson.used_on(page).map(drop))?;
        Ok(self.lesson)
    }
}

fn begin_section(question: &mut Question, directive: &Word, words: &mut Words) -> Result<Section, Error> {
    Ok(match directive.text.to_lowercase().as_str() {
        "@hint" => {
            question.hints.push(Text::Written(Written::default()));
            Section::Hint
        }
        "@wrong" => {
            question.wrongs.push((words.maybe(|_| true), Written::default()));
            Section::Wrong
        }
        "@option" => {
            question
                .options
                .push(WrittenChoice { right: words.keyword("right").is_some(), ..WrittenChoice::default() });
            Section::Option
        }
        "@because" if question.options.is_empty() => return Err(misplaced(directive, "@option")),
        "@because" => Section::Because,
        _ => Section::Explanation,
    })
}

fn section_of(question: &mut Question, section: Section) -> Option<&mut Written> {
    match section {
        Section::Opening | Section::Paper | Section::Program | Section::Edit | Section::Test => None,
        Section::Prompt => Some(&mut question.prompt),
        Section::Explanation => Some(&mut question.explanation),
        Section::Hint => match question.hints.last_mut()? {
            Text::Written(text) => Some(text),
            Text::Said(_) => None,
        },
        Section::Wrong => question.wrongs.last_mut().map(|(_, text)| text),
        Section::Option => question.options.last_mut().map(|option| &mut option.text),
        Section::Because => question.options.last_mut().map(|option| &mut option.because),
    }
}

fn misplaced(directive: &Word, after: &str) -> Error {
    directive.error(message!("lesson-misplaced", found = code(&directive.text), after = code(after)))
}

fn written_script(text: String, after: u32) -> Result<Script, Error> {
    Scenario::parse(&text).map_err(|error| {
        Error::at(after + error.line(), error.column().max(1), error.width(), error.message().clone())
    })?;
    Ok(Script::Written { text: text.into(), after })
}

fn panels(words: &[Word]) -> Result<Vec<Panel>, Error> {
    let mut panels = Vec::new();
    for word in words {
        let panel = word.among(PANELS)?;
        if panels.contains(&panel) || panels.len() == MOST_PANELS {
            return Err(word.error(message!("lesson-many-panels", most = MOST_PANELS)));
        }
        panels.push(panel);
    }
    Ok(panels)
}
