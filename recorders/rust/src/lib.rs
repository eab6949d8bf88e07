//! Records a game's entities and references as a Tickscope trace.
//!
//! Everything here may be called from any thread, recording or not, and does not panic. While recording
//! is off, nothing is formatted or allocated.
//!
//! ```
//! use tickscope_recorder::{self as tickscope, Container, Space};
//!
//! static ENEMIES: Space = Space::new("enemies");
//! static HITS: Container = Container::new("hits").once();
//!
//! # let path = std::env::temp_dir().join(format!("tickscope-doc-{}.jsonl", std::process::id()));
//! tickscope::start(&path, "A new goblin loses HP");
//! ENEMIES.spawned(0).label("Goblin").set("hp", 100);
//! let hit = ENEMIES.hold(0).container(&HITS).due(1).keep();
//! tickscope::tick();
//! assert_eq!(*hit.value(), 0);
//! hit.used().set("hp", 65);
//! hit.released();
//! tickscope::stop();
//! assert_eq!(tickscope::error(), None);
//! # std::fs::remove_file(path).unwrap();
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs, clippy::dbg_macro, clippy::todo)]

mod events;
mod line;
mod literal;
mod reference;
mod sink;
mod space;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

pub use events::{Check, Despawn, Spawn, Use};
use line::Draft;
pub use reference::{Hold, Ref};
pub use space::{Container, Space};

/// Ends any recording and begins one that replaces the file. If false, see [`error`].
pub fn start(path: impl AsRef<Path>, title: &str) -> bool {
    let path = path.as_ref();
    let mut sink = sink::lock();
    let mut seekable = None;
    let open = || {
        let file = File::create(path)?;
        seekable = file.try_clone().ok();
        Ok(Box::new(file) as _)
    };
    let is_on = sink.start(open, title);
    sink.seekable = seekable.filter(|_| is_on);
    is_on
}

/// Writes what is buffered and closes the file. Nothing does this at exit.
pub fn stop() {
    sink::lock().stop();
}

/// Whether events are being written. Test it before computing a costly argument.
#[inline]
pub fn is_on() -> bool {
    sink::current().is_some()
}

/// Why the last recording could not start, or ended by itself.
pub fn error() -> Option<String> {
    sink::lock().error.clone()
}

/// Moves the clock one on and flushes. Call it while off too, to keep the clock.
pub fn tick() {
    sink::lock().tick(None);
}

/// Sets the clock to `n` and flushes. Call it while off too, to keep the clock.
pub fn tick_to(n: i64) {
    sink::lock().tick(Some(n));
}

/// The game has rolled back to just after its tick numbered `to`. Sets the clock to that.
#[track_caller]
pub fn rewind(to: i64) {
    sink::lock().set_clock(to);
    Draft::new("rewind").with(|line| line.addition("to", to));
}

/// Adds a line to the trace's log.
#[track_caller]
pub fn log(text: impl Display) {
    Draft::new("log").with(|line| line.text("text", text));
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
