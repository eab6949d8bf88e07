//! One cause of findings, as a compiler would print it.

use std::io::{self, Write};

use tickscope_engine::analysis::causes::Cause;
use tickscope_engine::analysis::report::{FindingReport, Group};
use tickscope_engine::recording::Place;
use tickscope_engine::view::source::Sources;
use tickscope_format::message::LifeName;

use crate::print::{BAD, FAINT, STRONG, WARNING, counted, safe};

pub struct CausePrinter<'a> {
    /// The name of the trace or scenario, ready to print.
    pub file: &'a str,
    pub sources: &'a Sources<'a>,
}

impl CausePrinter<'_> {
    pub fn print(&self, out: &mut impl Write, cause: &Cause<'_>) -> io::Result<()> {
        let first = &cause.group.first;
        self.print_headline(out, first, "")?;
        for (number, clause) in (1..).zip(&first.story) {
            writeln!(out, "  {number}. {}", safe(&clause.message))?;
            writeln!(out, "       {FAINT}at {}{FAINT:#}", self.place(clause.at.as_deref(), clause.line))?;
            self.print_code(out, clause.at.as_deref(), "       ")?;
        }
        self.print_stack(out, cause)?;
        print_lives(out, first)?;
        self.print_tally(out, &cause.group, "")?;
        if !cause.later.is_empty() {
            let count: u64 = cause.later.iter().map(|group| group.count).sum();
            writeln!(out, "  = followed by {}:", counted(count, "later fault"))?;
        }
        for group in &cause.later {
            self.print_headline(out, &group.first, "    ")?;
            self.print_tally(out, group, "    ")?;
        }
        writeln!(out)
    }

    fn print_headline(&self, out: &mut impl Write, finding: &FindingReport, indent: &str) -> io::Result<()> {
        let style = if finding.kind.is_error() { BAD } else { WARNING };
        let label = format!("{}[{}]", finding.severity, finding.kind.name());
        writeln!(out, "{indent}{style}{label}{style:#}: {STRONG}{}{STRONG:#}", safe(&finding.message))?;
        writeln!(out, "{indent}  --> {}", self.place(finding.at.as_deref(), finding.line))?;
        self.print_code(out, finding.at.as_deref(), &format!("{indent}      "))
    }

    fn print_stack(&self, out: &mut impl Write, cause: &Cause<'_>) -> io::Result<()> {
        if !cause.stack.is_empty() {
            writeln!(out, "  = call stack, innermost first:")?;
        }
        for caller in &cause.stack {
            let place = caller.at.map(|at| format!(" {FAINT}at {}{FAINT:#}", safe(at)));
            writeln!(out, "      {}{}", safe(caller.function), place.unwrap_or_default())?;
            self.print_code(out, caller.at, "        ")?;
        }
        if cause.outer_calls > 0 {
            writeln!(out, "      and {}", counted(cause.outer_calls, "outer call"))?;
        }
        Ok(())
    }

    fn print_tally(&self, out: &mut impl Write, group: &Group, indent: &str) -> io::Result<()> {
        write!(out, "{indent}  = finding {}", group.first.number)?;
        if group.count > 1 {
            let times = counted(group.count, "time");
            write!(
                out,
                "; {times} in all; the last at T{} ({}:{})",
                group.last_tick, self.file, group.last_line
            )?;
        }
        writeln!(out)
    }

    fn print_code(&self, out: &mut impl Write, at: Option<&str>, indent: &str) -> io::Result<()> {
        let Some(place) = at.map(Place::parse) else { return Ok(()) };
        let Some(code) = self.sources.line(place) else { return Ok(()) };
        writeln!(out, "{indent}{FAINT}{} |{FAINT:#} {}", place.line, safe(code.replace('\t', " ")))
    }

    fn place(&self, at: Option<&str>, line: u32) -> String {
        match at {
            Some(at) => format!("{} ({}:{line})", safe(at), self.file),
            None => format!("{}:{line}", self.file),
        }
    }
}

fn print_lives(out: &mut impl Write, finding: &FindingReport) -> io::Result<()> {
    let mut lives: Vec<_> = finding.lives.iter().collect();
    lives.sort_by_key(|life| life.number);
    let lives: Vec<_> = lives.into_iter().filter_map(identity).collect();
    if lives.is_empty() { Ok(()) } else { writeln!(out, "  = {}", safe(lives.join("; "))) }
}

/// The id and generation of a life whose name does not give them.
fn identity(life: &LifeName) -> Option<String> {
    let name = life.plain();
    let id = life.full_id();
    let space = if life.space.is_empty() { String::new() } else { format!(" in {}", life.space) };
    let is_given = name.ends_with(&format!("id {id}")) || name.ends_with(&format!("({id})"));
    (!is_given).then(|| format!("{name} is id {id}{space}"))
}
