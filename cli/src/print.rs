//! Findings for a terminal. All text from the input goes through `printable`.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use tickscope_engine::analysis::{findings, report};
use tickscope_engine::recording::Recording;
use tickscope_format::event::Event;
use tickscope_format::text::{PrintableJson, printable};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Output that goes nowhere once its reader has gone, so that `| head` still gets the true exit status.
pub struct Quiet<W> {
    inner: W,
    closed: bool,
}

impl<W> Quiet<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, closed: false }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match if self.closed { Ok(()) } else { action(&mut self.inner) } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            other => other?,
        }
        Ok(())
    }
}

impl<W: Write> Write for Quiet<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|inner| inner.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

pub fn safe(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, PrintableJson))?;
    writeln!(out)
}

/// Expectations and unexpected refusals, in the order they ran.
pub fn scenario_lines(out: &mut impl Write, recording: &Recording) -> io::Result<()> {
    let script = recording.script();
    let mut steps = [script.expectations.as_slice(), &script.failures].concat();
    steps.sort_unstable();
    steps.dedup();
    for &step in &steps {
        match recording.event(step) {
            Event::Expect { line, text, ok: true, .. } => {
                writeln!(out, "{GOOD}ok{GOOD:#}      line {line}: {}", safe(text))?
            }
            Event::Expect { line, text, actual, .. } => {
                writeln!(out, "{BAD}FAILED{BAD:#}  line {line}: {}, found {}", safe(text), safe(actual))?
            }
            Event::Refused { line, reason, .. } => {
                writeln!(out, "{BAD}REFUSED{BAD:#} line {line}: {}", safe(reason))?
            }
            _ => {}
        }
    }
    if steps.is_empty() { Ok(()) } else { writeln!(out) }
}

/// Each group of findings as a compiler would print it, or what was checked if there are none.
pub fn findings(out: &mut impl Write, recording: &Recording, file: &str) -> io::Result<()> {
    for notice in findings::notices(recording) {
        writeln!(out, "{STRONG}note{STRONG:#}: {}", safe(notice))?;
    }
    for group in &recording.findings().groups {
        finding(out, recording, group, file)?;
    }
    if recording.findings().all.is_empty() {
        let coverage: Vec<_> = findings::coverage(recording).iter().map(safe).collect();
        writeln!(out, "{GOOD}No faults.{GOOD:#} {}", coverage.join(" "))?;
    }
    Ok(())
}

fn finding(out: &mut impl Write, recording: &Recording, group: &[u32], file: &str) -> io::Result<()> {
    let (first, file) = (report::finding(recording, group[0] as usize), safe(file));
    let style = if first.kind.is_error() { BAD } else { WARNING };
    writeln!(
        out,
        "{style}{}[{}]{style:#}: {STRONG}{}{STRONG:#}",
        first.severity,
        first.kind.name(),
        safe(&first.message)
    )?;
    let place = |at: Option<&str>, line| {
        at.map_or(format!("{file}:{line}"), |at| format!("{} ({file}:{line})", safe(at)))
    };
    writeln!(out, "  --> {}", place(first.at.as_deref(), first.line))?;
    for (number, clause) in (1..).zip(&first.story) {
        writeln!(
            out,
            "  {number}. {}\n       {FAINT}at {}{FAINT:#}",
            safe(&clause.message),
            place(clause.at.as_deref(), clause.line)
        )?;
    }
    if let [_, .., last] = group {
        let last = recording.findings().all[*last as usize].step;
        let (tick, line) = (recording.tick_at(last), recording.input_line(last));
        writeln!(out, "  = {} times in all; the last at T{tick} ({file}:{line})", group.len())?;
    }
    writeln!(out)
}
