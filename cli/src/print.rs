//! Text for a terminal. All text from the input goes through `printable`.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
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

/// `1 event`, or `25,000 events`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, PrintableJson))?;
    writeln!(out)
}

/// A line on standard error. No result depends on its getting through.
pub fn remark(text: impl Display) {
    writeln!(anstream::stderr(), "{text}").ok();
}
