//! Reading scenarios and writing traces.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tickscope_engine::recording::{Recording, Step};
use tickscope_format::{jsonl, limits, text};
use tickscope_systems::scenario::Scenario;
use tickscope_systems::systems::Settings;

use crate::failure::Failure;
use crate::print::Quiet;

/// A `--set` argument.
#[derive(Clone)]
pub struct Assignment {
    pub switch: String,
    pub value: String,
}

impl Assignment {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (switch, value) = text.split_once('=').ok_or("expected SWITCH=VALUE, as in target=slot")?;
        Ok(Self { switch: switch.trim().to_owned(), value: value.trim().to_owned() })
    }
}

pub fn apply(assignments: &[Assignment], settings: &mut Settings) -> Result<(), Failure> {
    assignments.iter().try_for_each(|Assignment { switch, value }| {
        settings
            .set(switch, value)
            .map_err(|error| Failure::new(format_args!("--set {switch}={value}: {error}")))
    })
}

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

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot read {}: {error}", name_of(path)))
}

pub fn read_scenario(path: &Path) -> Result<Scenario, Failure> {
    read_text(path, Scenario::parse)
}

/// Reads a whole text file, and gives what `parse` makes of it.
pub fn read_text<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, tickscope_format::Error>,
) -> Result<T, Failure> {
    let name = name_of(path);
    let mut bytes = Vec::new();
    let mut input = open(path)?.take(limits::SCENARIO_FILE_BYTES.most + 1);
    input.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    let refused = |text, error| {
        let is_trace = jsonl::looks_like_trace(&name, &bytes);
        Failure::in_file(&name, text, error)
            .with_help(is_trace.then_some("for a trace, use `tickscope check`"))
    };
    let text = limits::SCENARIO_FILE_BYTES.check(bytes.len() as u64, 0).and_then(|()| text::decode(&bytes));
    let text = text.map_err(|error| refused(None, error))?;
    parse(&text).map_err(|error| refused(Some(&text), error))
}

pub fn record(path: &Path, scenario: Scenario) -> Result<Recording, Failure> {
    let text = scenario.text().to_owned();
    scenario
        .run_in_english()
        .map(|run| run.recording)
        .map_err(|error| Failure::in_file(&name_of(path), Some(&text), error))
}

pub fn write_trace(recording: &Recording, out: impl Write) -> io::Result<()> {
    let (mut out, mut line) = (BufWriter::new(out), String::new());
    for step in 0..recording.len() as Step {
        line.clear();
        recording.write_line(step, &mut line);
        out.write_all(line.as_bytes())?;
    }
    out.flush()
}

pub fn save_trace(recording: &Recording, path: &Path) -> Result<(), Failure> {
    replace(recording, path)
        .map_err(|error| Failure::new(format_args!("cannot write {}: {error}", path.display())))
}

/// Writes beside the file and then renames, so that a failure leaves an existing file whole.
fn replace(recording: &Recording, path: &Path) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device is written to, never replaced.
        return write_trace(recording, Quiet::new(File::create(path)?));
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, not private as temporary files usually are.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write_trace(recording, &mut draft)?;
    // Some file systems report a full disk only now.
    draft.as_file().sync_all()?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
