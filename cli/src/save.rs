//! Writing a file, without losing what was there.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tickscope_course::Lesson;
use tickscope_format::{jsonl, text};
use tickscope_systems::scenario::Scenario;

use crate::failure::Failure;
use crate::input;
use crate::print::Quiet;

/// Refuses a `target` that is the command's own `source`, by any name, or that someone wrote by hand.
pub fn check_target(option: &str, target: &Path, source: &Path) -> Result<(), Failure> {
    let Some(existing) = input::regular_file(target).filter(|_| target != "-") else { return Ok(()) };
    let is_source = input::regular_file(source).is_some_and(|source| source == existing);
    let Some(victim) = written_by_hand(target).or(is_source.then_some("the input")) else { return Ok(()) };
    let failure = Failure::new(format_args!("{option} would overwrite {victim} {}", target.display()));
    Err(failure.with_help(Some("give the trace a name of its own, such as out.jsonl")))
}

/// One with a mistake in it is known by its name.
fn written_by_hand(path: &Path) -> Option<&'static str> {
    let bytes = input::read_start(path).ok().filter(|bytes| !bytes.is_empty())?;
    let text = text::decode(&bytes).unwrap_or_default();
    let is_named = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let is_trace = jsonl::looks_like_trace(&input::name_of(path), &bytes);
    if Scenario::parse(&text).is_ok() || is_named("tick") && !is_trace {
        Some("the scenario")
    } else {
        (Lesson::parse(&text).is_ok() || is_named("lesson")).then_some("the lesson")
    }
}

pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let buffered = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    replace(path, buffered)
        .map_err(|error| Failure::new(format_args!("cannot write {}: {error}", path.display())))
}

/// Writes beside the file and then renames, so that a failure leaves an existing file whole.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device is written to, never replaced.
        return write(&mut Quiet::new(File::create(path)?));
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, not private as temporary files usually are.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write(&mut draft)?;
    // Some file systems report a full disk only now.
    draft.as_file().sync_all()?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
