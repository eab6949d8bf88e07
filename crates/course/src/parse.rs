//! Reads a lesson file, line by line. Nothing is run.

use tickscope_format::message::code;
use tickscope_format::wording::Language;
use tickscope_format::{Error, limits, message, text};
use tickscope_systems::scenario::Scenario;

use crate::lesson::{Lesson, Page, Panel, Script};
use crate::moment::Moment;
use crate::question::{Ask, Question, SINK_STATES, WrittenChoice};
use crate::words::{Word, Words};
use crate::written::{Text, Written};

/// The newest lesson format that this build reads.
pub const LESSON_VERSION: u64 = 1;

const DIRECTIVES: &str = "@lesson @minutes @en @ko @note @page @scenario @set @show @at @then @follow @sink \
    @unhide @ask @choices @hint @wrong @explain @option @because @solution";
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
}

#[derive(Default)]
struct LessonParser {
    lesson: Lesson,
    section: Section,
    language: Language,
    /// The marks that opened the block of code that the text is in, where `@` begins no directive.
    fence: Option<(&'static str, u32)>,
}

impl Lesson {
    pub fn parse(source: &str) -> Result<Self, Error> {
        let source = text::normalise(source);
        limits::LESSON_BYTES.check(source.len() as u64, 0)?;
        let mut lines = source.lines().zip(1..).skip_while(|(line, _)| line.trim().is_empty()).peekable();
        let (first, first_number) = lines.next().unwrap_or(("", 1));
        check_version(first, first_number)?;
        let mut parser = LessonParser::default();
        while let Some((line, number)) = lines.next() {
            if parser.fence.is_some() || !line.starts_with('@') {
                parser.add_text(line, number);
                continue;
            }
            let block = std::iter::from_fn(|| lines.next_if(|(line, _)| !line.starts_with('@')));
            parser.directive(line, number, block.map(|(line, _)| line))?;
        }
        parser.finish(first_number)
    }
}

/// Whether a file is meant as a lesson, by its name or its first words.
pub fn looks_like_lesson(name: &str, text: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".lesson") || text.trim_start().starts_with("@lesson")
}

fn check_version(line: &str, number: u32) -> Result<(), Error> {
    let mut words = Words::split(line, number).ok().filter(|_| line.starts_with("@lesson"));
    let Some(words) = words.as_mut().and_then(|words| words.keyword("@lesson").map(|_| words)) else {
        return Err(Error::on_line(number, message!("lesson-no-version")));
    };
    let version = words.need("1")?;
    match version.number()? {
        LESSON_VERSION => Ok(()),
        _ => Err(version.error(message!("lesson-other-version", found = code(&version.text)))),
    }
}

impl LessonParser {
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
            _ => return Err(first.unknown(DIRECTIVES.split(' ').skip(1))),
        }
        words.finish()
    }

    fn begin_page(&mut self, line: u32) -> Result<(), Error> {
        let pages = &mut self.lesson.pages;
        limits::LESSON_PAGES.check(pages.len() as u64 + 1, line)?;
        let script = pages.last().and_then(|last| last.script.clone());
        let panels = pages.last().map(|last| last.panels.clone()).unwrap_or_default();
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
        let marks = ["```", "~~~"].into_iter().find(|marks| line.trim_start().starts_with(marks));
        match (self.fence, marks) {
            (None, Some(marks)) => self.fence = Some((marks, number)),
            (Some((open, _)), Some(marks)) if open == marks => self.fence = None,
            _ => {}
        }
        let Lesson { title, summary, pages, .. } = &mut self.lesson;
        let language = self.language;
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

    fn finish(self, first_line: u32) -> Result<Lesson, Error> {
        if let Some((_, line)) = self.fence {
            return Err(Error::on_line(line, message!("lesson-open-fence")));
        }
        if self.lesson.title.is_empty() || self.lesson.pages.is_empty() {
            let id = if self.lesson.title.is_empty() { "lesson-no-title" } else { "lesson-no-page" };
            return Err(Error::on_line(first_line, message!(id)));
        }
        self.lesson.pages.iter().try_for_each(check_page)?;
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
        Section::Opening => None,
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

/// Sees that the page has what its question needs.
fn check_page(page: &Page) -> Result<(), Error> {
    let needs_run = page.question.as_ref().is_some_and(|question| !matches!(question.ask, Ask::Choice));
    if page.script.is_none() && (needs_run || !page.panels.is_empty()) {
        return Err(Error::on_line(page.line, message!("lesson-needs", what = code("@scenario"))));
    }
    let Some(question) = &page.question else { return Ok(()) };
    let hidden = |panel| !page.panels.contains(&panel);
    let rights = question.options.iter().filter(|option| option.right).count();
    let lacking = match question.ask {
        Ask::Line if hidden(Panel::Source) => "@show source",
        Ask::Fail(_) | Ask::Fix(_) if hidden(Panel::Scenario) => "@show scenario",
        Ask::Sink(_) | Ask::Heard if hidden(Panel::Sink) => "@show sink",
        Ask::Fail(_) if question.solution.is_none() => "@solution",
        Ask::Order if page.follow.is_none() => "@follow",
        Ask::Choice if rights != 1 || question.options.len() < 2 => {
            return Err(question.place.error(message!("lesson-options")));
        }
        _ => return Ok(()),
    };
    Err(question.place.error(message!("lesson-needs", what = code(lacking))))
}
