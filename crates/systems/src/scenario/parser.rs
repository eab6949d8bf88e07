//! Checks a scenario's text and turns it into statements.

use std::collections::BTreeSet;

use tickscope_format::message::code;
use tickscope_format::{Error, limits, message, text};

use super::expectation::Expectation;
use super::grammar::{self, Attempt, Pattern, Piece, Shape};
use super::lexer::{self, Kind, Token};
use super::line::Line;
use super::mismatch::{self, unknown_name};
use super::syntax::{Action, SCENARIO_VERSION, Scenario, Statement, Ticks};
use crate::systems;
use crate::systems::{Command, Settings, Term};

impl Scenario {
    pub fn parse(source: &str) -> Result<Self, Error> {
        let text = text::normalise(source);
        limits::SCENARIO_BYTES.check(text.len() as u64, 0)?;
        let mut parser = Parser::default();
        let statements = parser.read(&text)?;
        if let Some(open) = parser.repeats.last() {
            return Err(Error::on_line(open.line, message!("scenario-unclosed", word = code("repeat"))));
        }
        let settings = parser.settings.ok_or_else(|| Error::on_line(1, message!("scenario-no-system")))?;
        Ok(Self { settings, title: parser.title, text, statements, ticks: parser.ticks })
    }
}

/// Reads a scenario piece by piece, so that search can grow one a line at a time.
pub(crate) struct Parser {
    patterns: Vec<Pattern>,
    settings: Option<Settings>,
    title: Option<String>,
    names: BTreeSet<String>,
    repeats: Vec<OpenRepeat>,
    /// Commands, ticks and rounds so far.
    work: u64,
    ticks: Ticks,
    started: bool,
    lines_read: u32,
}

struct OpenRepeat {
    line: u32,
    /// How often its body runs in all, outer repeats included.
    times: u64,
}

impl Default for Parser {
    fn default() -> Self {
        Self {
            patterns: grammar::patterns(None),
            settings: None,
            title: None,
            names: BTreeSet::new(),
            repeats: Vec::new(),
            work: 0,
            ticks: Ticks::default(),
            started: false,
            lines_read: 0,
        }
    }
}

impl Parser {
    pub fn read(&mut self, text: &str) -> Result<Vec<Statement>, Error> {
        let mut statements = Vec::new();
        let mut lines = text.lines();
        while let Some(text) = lines.next() {
            self.lines_read += 1;
            let line = Line { number: self.lines_read, text, tokens: lexer::code_tokens(text) };
            if line.tokens.is_empty() {
                continue;
            }
            let times = self.times();
            let action = self.line(&line, &mut lines)?;
            self.started |= action.is_some();
            // The body of a `repeat 0` is left out, so that passing over it takes no time.
            if let Some(action) = action.filter(|_| times > 0 || self.times() > 0) {
                statements.push(Statement { line: line.number, text: line.code().to_owned(), action });
            }
        }
        Ok(statements)
    }

    fn line(&mut self, line: &Line<'_>, rest: &mut std::str::Lines<'_>) -> Result<Option<Action>, Error> {
        if let Some(index) = line.tokens.iter().position(|token| token.kind == Kind::Unclosed) {
            return Err(line.error(index, message!("scenario-unclosed-quote")));
        }
        let attempts = self.patterns.iter().map(|pattern| (pattern, pattern.attempt(&line.tokens)));
        let Some((pattern, attempt)) =
            attempts.into_iter().find(|(_, attempt)| attempt.is_whole(&line.tokens))
        else {
            return Err(mismatch::explain(line, &self.patterns, self.settings.is_some()));
        };
        let mut command = attempt.command(&line.tokens);
        if pattern.common {
            return self.common(line, &command);
        }
        let defined = self.check_names(line, &attempt)?;
        let rows_key = pattern.rows_key();
        self.names.extend(defined);
        if let Some(key) = rows_key {
            command.terms.push((key, Term::Text(self.rows(line, rest)?)));
        }
        self.add_work(1, line)?;
        Ok(Some(Action::Command(command)))
    }

    /// The lines up to `end`. A `#` in them is a wall, not a comment.
    fn rows(&mut self, line: &Line<'_>, rest: &mut std::str::Lines<'_>) -> Result<String, Error> {
        let mut rows = Vec::new();
        for row in rest {
            self.lines_read += 1;
            if ends_rows(row) {
                return Ok(rows.join("\n"));
            }
            rows.extend(Some(row.trim()).filter(|row| !row.is_empty()));
        }
        Err(line.error(0, message!("scenario-unclosed", word = code(&line.tokens[0].value))))
    }

    fn common(&mut self, line: &Line<'_>, command: &Command) -> Result<Option<Action>, Error> {
        let word = command.word();
        if matches!(word, "system" | "set" | "seed" | "title" | "version") {
            return self.heading(line, command).map(|()| None);
        }
        let settings = self.settings.as_ref().ok_or_else(|| line.error(0, message!("scenario-no-system")))?;
        let count = command.maybe_number("count").unwrap_or(1);
        let count = u64::try_from(count).map_err(|_| line.error(1, message!("scenario-negative")))?;
        let action = match word {
            "tick" => Action::Tick(count),
            "repeat" => Action::Repeat(count),
            "end" => Action::End,
            _ => Action::Expect(Expectation::parse(line, command, settings.system, &self.names)?),
        };
        if let Action::End = action {
            self.repeats.pop().ok_or_else(|| line.error(0, message!("scenario-stray-end")))?;
            return Ok(Some(action));
        }
        // `tick 0` and `repeat 0` still take a moment each time they are met.
        self.add_work(count.max(1), line)?;
        if let Action::Tick(_) = action {
            let ticks = count * self.times();
            self.ticks.total += ticks;
            self.ticks.busiest = self.ticks.busiest.max((ticks, line.number));
        }
        if let Action::Repeat(_) = action {
            limits::REPEAT_DEPTH.check(self.repeats.len() as u64 + 1, line.number)?;
            self.repeats.push(OpenRepeat { line: line.number, times: self.times().saturating_mul(count) });
        }
        Ok(Some(action))
    }

    /// The lines that set a scenario up.
    fn heading(&mut self, line: &Line<'_>, command: &Command) -> Result<(), Error> {
        match (command.word(), &mut self.settings) {
            ("title", _) => self.title = Some(command.text("title").to_owned()),
            ("version", _) if (1..=SCENARIO_VERSION).contains(&command.number("version")) => {}
            ("version", _) => {
                let found = command.number("version");
                return Err(
                    line.error(1, message!("scenario-version", found = found, known = SCENARIO_VERSION))
                );
            }
            ("system", Some(_)) => return Err(line.error(0, message!("scenario-second-system"))),
            ("system", None) => {
                let system = systems::find(command.text("system"));
                self.patterns = grammar::patterns(system);
                self.settings = system.map(Settings::new);
            }
            (_, None) => return Err(line.error(0, message!("scenario-no-system"))),
            (word, _) if self.started => {
                return Err(line.error(0, message!("scenario-too-late", word = code(word))));
            }
            ("seed", Some(settings)) => {
                let seed = command.number("seed").try_into();
                settings.seed = seed.map_err(|_| line.error(1, message!("scenario-negative")))?;
            }
            (_, Some(settings)) => {
                let switch = command.text("switch");
                let known = settings.iter().any(|(known, _)| known.name.eq_ignore_ascii_case(switch));
                let result = settings.set(switch, command.text("value"));
                result.map_err(|error| line.error(if known { 2 } else { 1 }, error.message().clone()))?;
            }
        }
        Ok(())
    }

    /// Checks the names that a command uses, and gives those that it defines.
    fn check_names(&self, line: &Line<'_>, attempt: &Attempt<'_>) -> Result<Vec<String>, Error> {
        let is_id =
            |name| self.settings.as_ref().is_some_and(|settings| settings.system.id_in(name).is_some());
        let mut defined = Vec::new();
        for (index, (piece, Token { value: name, .. })) in
            attempt.matched.iter().zip(&line.tokens).enumerate()
        {
            match piece {
                Piece::Term(_, Shape::NewName) if name.contains('.') => {
                    return Err(line.error(index, message!("scenario-dotted-name")));
                }
                Piece::Term(_, Shape::NewName) => defined.push(name.clone()),
                Piece::Term(_, Shape::Name) if !self.names.contains(name) && !is_id(name) => {
                    return Err(line.error(index, unknown_name(name, &self.names)));
                }
                _ => {}
            }
        }
        Ok(defined)
    }

    fn times(&self) -> u64 {
        self.repeats.last().map_or(1, |repeat| repeat.times)
    }

    fn add_work(&mut self, amount: u64, line: &Line<'_>) -> Result<(), Error> {
        self.work = self.work.saturating_add(amount.saturating_mul(self.times()));
        limits::SCENARIO_WORK.check(self.work, line.number)
    }
}

pub(super) fn ends_rows(line: &str) -> bool {
    matches!(&lexer::code_tokens(line)[..], [only] if only.is_word("end"))
}
