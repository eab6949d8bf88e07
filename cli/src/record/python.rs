//! Starts Python with the recorder on its path, and reads the game's source beforehand.

use std::env;
use std::path::{Path, PathBuf};

use tickscope_record::{Survey, python};
use walkdir::{DirEntry, WalkDir};

use super::plan::Plan;
use super::staging::{Staged, cannot_start, command_of, find_program};
use crate::failure::Failure;

/// The working folder may be a whole home folder.
const MOST_ENTRIES: usize = 50_000;
const MOST_BYTES: u64 = 4 << 20;

pub fn stage(plan: &Plan, folder: &Path) -> Result<Staged, Failure> {
    find_program(plan, None)?;
    let earlier = env::var_os("PYTHONPATH").filter(|paths| !paths.is_empty());
    let paths =
        env::join_paths([folder.to_owned()].into_iter().chain(earlier.iter().flat_map(env::split_paths)));
    let mut command = command_of(&plan.command);
    command.env("PYTHONPATH", paths.map_err(|error| cannot_start(plan, &error))?);
    Ok(Staged { command, survey: read(plan) })
}

/// `None` if there is too much to read, since a part would not show that a name is missing.
fn read(plan: &Plan) -> Option<Survey> {
    let is_source = |path: &Path| {
        path.extension().is_some_and(|own| python::EXTENSIONS.iter().any(|known| own == *known))
    };
    let scripts = plan.command.iter().map(Path::new).filter(|path| is_source(path));
    let beside_scripts = scripts.filter_map(|script| Some(script.canonicalize().ok()?.parent()?.to_owned()));
    let mut folders: Vec<PathBuf> = beside_scripts.collect();
    folders.extend(
        plan.folders.iter().map(PathBuf::as_path).chain([Path::new(".")]).flat_map(Path::canonicalize),
    );
    folders.sort();
    folders.dedup_by(|inner, outer| {
        inner.starts_with(outer)
            && !plan.folders.iter().any(|given| given.canonicalize().is_ok_and(|given| given == *inner))
    });
    let entries = folders
        .iter()
        .flat_map(|folder| WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_the_games));
    let mut survey = Survey::default();
    for (count, entry) in entries.flatten().enumerate() {
        if count == MOST_ENTRIES {
            return None;
        }
        let path = entry.path();
        let is_small_file = path.metadata().is_ok_and(|about| about.is_file() && about.len() <= MOST_BYTES);
        if is_source(path)
            && is_small_file
            && let Ok(bytes) = std::fs::read(path)
        {
            let module = path.file_stem().unwrap_or_default().to_string_lossy();
            python::read_source(
                &module,
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}'),
                &mut survey,
            );
        }
    }
    Some(survey)
}

fn is_the_games(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0
        || !(name.starts_with('.') || ["site-packages", "dist-packages", "node_modules"].contains(&&*name))
}
