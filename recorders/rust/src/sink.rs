//! The one open trace. None of the game's code runs while its lock is held.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::line::quote;

/// Tells one recording from the next.
pub type Serial = NonZeroUsize;

type File = Box<dyn Write + Send>;

/// The serial of the recording under way, or 0. It is all that an event reads while recording is off.
static CURRENT: AtomicUsize = AtomicUsize::new(0);

static SINK: Mutex<Sink> = Mutex::new(Sink {
    file: None,
    seekable: None,
    has_additions: false,
    declared: BTreeSet::new(),
    recordings: 0,
    references: 0,
    clock: 0,
    error: None,
});

pub struct Sink {
    file: Option<BufWriter<File>>,
    /// The same file, through which to change its header.
    pub seekable: Option<std::fs::File>,
    has_additions: bool,
    declared: BTreeSet<String>,
    recordings: usize,
    references: u64,
    clock: i64,
    pub error: Option<String>,
}

#[inline]
pub fn current() -> Option<Serial> {
    Serial::new(CURRENT.load(Ordering::Relaxed))
}

pub fn lock() -> MutexGuard<'static, Sink> {
    SINK.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sink {
    pub fn start(&mut self, open: impl FnOnce() -> io::Result<File>, title: &str) -> bool {
        self.stop();
        self.declared.clear();
        self.has_additions = false;
        (self.references, self.error) = (0, None);
        match open() {
            Ok(file) => self.file = Some(BufWriter::with_capacity(1 << 16, file)),
            Err(cause) => self.error = Some(cause.to_string()),
        }
        self.write(&format!(r#"{{"ev":"trace","version":1,"title":{}}}"#, quote(title)), true);
        // Otherwise the first tick of a late recording would age every entry by the whole game.
        if self.clock != 0 {
            self.tick(Some(self.clock));
        }
        if self.file.is_some() {
            self.recordings += 1;
            CURRENT.store(self.recordings, Ordering::Relaxed);
        }
        self.file.is_some()
    }

    pub fn stop(&mut self) {
        CURRENT.store(0, Ordering::Relaxed);
        self.seekable = None;
        if let Some(Err(cause)) = self.file.take().map(|mut file| file.flush()) {
            self.error.get_or_insert(cause.to_string());
        }
    }

    /// Ends a recording that lost an event: a trace with a gap could show a fault that never happened.
    pub fn abandon(&mut self, reason: String) {
        self.error = Some(reason);
        self.stop();
    }

    pub fn tick(&mut self, n: Option<i64>) {
        self.clock = n.unwrap_or(self.clock.wrapping_add(1));
        if self.file.is_some() {
            self.write(&format!(r#"{{"ev":"tick","n":{}}}"#, self.clock), true);
        }
    }

    pub fn set_clock(&mut self, n: i64) {
        self.clock = n;
    }

    /// So that an older reader refuses the trace, and does not pass it unchecked.
    pub fn say_version_2(&mut self) {
        const START: &str = r#"{"ev":"trace","version":"#;
        if std::mem::replace(&mut self.has_additions, true) {
            return;
        }
        let change = |mut file: &std::fs::File| {
            file.seek(SeekFrom::Start(START.len() as u64))?;
            file.write_all(b"2")?;
            file.seek(SeekFrom::End(0))
        };
        if !matches!(self.seekable.as_ref().map(change), Some(Ok(_))) {
            self.write(&format!("{START}2}}"), false);
        }
    }

    /// A rewind takes back the rules that were declared since its tick.
    pub fn repeat_rules(&mut self) {
        self.declared.clone().iter().for_each(|rules| self.write(rules, false));
    }

    pub fn next_reference(&mut self) -> u64 {
        self.references += 1;
        self.references
    }

    /// Rules are written where first needed, so a recording that starts late still has them.
    pub fn declare(&mut self, rules: String) {
        if !self.declared.contains(&rules) {
            self.write(&rules, false);
            self.declared.insert(rules);
        }
    }

    pub fn write(&mut self, line: &str, flush: bool) {
        let Some(file) = &mut self.file else { return };
        if let Err(cause) = writeln!(file, "{line}").and_then(|()| if flush { file.flush() } else { Ok(()) })
        {
            self.abandon(cause.to_string());
        }
    }
}
