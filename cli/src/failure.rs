//! Why a command could not do its work.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use tickscope_format::Error;
use tickscope_format::text::{is_unprintable, printable};

/// Whether a command found nothing wrong, or else why it could not tell.
pub type Outcome = Result<bool, Failure>;

pub struct Failure {
    message: String,
    location: Option<Box<Location>>,
    help: Option<String>,
}

struct Location {
    file: String,
    error: Error,
    /// The line at fault, when it is at hand.
    line: Option<String>,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), location: None, help: None }
    }

    /// A mistake in `file`, whose `text` is given when it could be read.
    pub fn in_file(file: &str, text: Option<&str>, error: Error) -> Self {
        let index = (error.line() as usize).checked_sub(1);
        let Some(index) = index else { return Self::new(format_args!("{file}: {error}")) };
        let line = text.and_then(|text| text.lines().nth(index)).map(str::to_owned);
        Self {
            message: error.message().to_string(),
            location: Some(Box::new(Location { file: file.to_owned(), error, line })),
            help: None,
        }
    }

    /// Adds what the user could do about it.
    pub fn with_help(self, help: Option<&'static str>) -> Self {
        Self { help: help.map(str::to_owned), ..self }
    }

    /// The same, in words that may quote the input.
    pub fn with_advice(self, advice: String) -> Self {
        Self { help: Some(advice.lines().map(printable).collect::<Vec<_>>().join("\n")), ..self }
    }

    pub fn render(&self) -> String {
        let message = printable(&self.message);
        let title = |text| Level::ERROR.primary_title(text);
        let report = match self.location.as_deref() {
            None => annotate_snippets::Group::with_title(title(message)),
            Some(Location { file, error, line: None }) => {
                let column = if error.width() == 0 { String::new() } else { format!(":{}", error.column()) };
                let text = format!("{}:{}{column}: {message}", printable(file), error.line());
                annotate_snippets::Group::with_title(title(text.into()))
            }
            Some(Location { file, error, line: Some(line) }) => {
                // One character stands for each control character, so that the columns stay right.
                let plain = |c: char| if c == '\t' || !is_unprintable(c) { c } else { '\u{FFFD}' };
                let line: String = line.chars().map(plain).collect();
                let offset = |column: u32| {
                    line.char_indices().nth(column as usize - 1).map_or(line.len(), |(offset, _)| offset)
                };
                let end =
                    if error.width() == 0 { line.len() } else { offset(error.column() + error.width()) };
                let mark = AnnotationKind::Primary.span(offset(error.column())..end);
                title(message).element(
                    Snippet::source(line)
                        .line_start(error.line() as usize)
                        .path(printable(file))
                        .annotation(mark),
                )
            }
        };
        Renderer::styled()
            .render(&[report.elements(self.help.as_deref().map(|help| Level::HELP.message(help)))])
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::new(format_args!("cannot write the output: {error}"))
    }
}
