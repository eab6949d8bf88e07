//! Files and standard input, and the scenarios and lessons in them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;
use tickscope_format::{Error, jsonl, limits, text};

use crate::failure::Failure;

/// The name by which messages refer to an input.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The file behind an input, unless it is a pipe or a device.
pub fn regular_file(path: &Path) -> Option<Handle> {
    // A named pipe would wait for a writer if it were opened again.
    let handle =
        if path == "-" { Handle::stdin() } else { path.is_file().then(|| Handle::from_path(path))? };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot read {}: {error}", name_of(path)))
}

/// As much as a scenario or a lesson may have, and a byte more.
pub fn read_start(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut input = open(path)?.take(limits::SCENARIO_FILE_BYTES.most + 1);
    input.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

/// Reads a whole text file, and gives what `parse` makes of it.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Failure> {
    let name = name_of(path);
    let bytes = read_start(path)?;
    let refused = |text, error| {
        let is_trace = jsonl::looks_like_trace(&name, &bytes);
        Failure::in_file(&name, text, error)
            .with_help(is_trace.then_some("for a trace, use `tickscope check`"))
    };
    let text = limits::SCENARIO_FILE_BYTES.check(bytes.len() as u64, 0).and_then(|()| text::decode(&bytes));
    let text = text.map_err(|error| refused(None, error))?;
    parse(&text).map_err(|error| refused(Some(&text), error))
}
