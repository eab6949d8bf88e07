//! Reads the game's source before it runs, so that nobody plays for ten minutes with a slip in an option.

use std::path::{Path, PathBuf};

use tickscope_record::{Names, Survey, suggest};
use walkdir::{DirEntry, WalkDir};

use super::plan::Plan;
use crate::failure::Failure;

/// The working folder may be a whole home folder.
const MOST_ENTRIES: usize = 50_000;
const MOST_BYTES: u64 = 4 << 20;

pub fn check(plan: &Plan) -> Result<(), Failure> {
    let names = &plan.names;
    let Some(survey) = read(plan).filter(|survey| !survey.is_empty()) else { return Ok(()) };
    if let Some(slip) = survey.unmatched(names) {
        let nearest = slip.nearest.map_or(String::new(), |name| format!("; the nearest is {name}"));
        let said = format!("{} matches no {} in the game's source{nearest}", slip.option, slip.wanted);
        return Err(Failure::new(said).with_help(Some("code outside this folder needs --source")));
    }
    let lack = match (names.tell_of_entities(), names.tell_of_deaths()) {
        _ if survey.needs_no_options() => return Ok(()),
        (true, true) => return Ok(()),
        (true, false) => "nothing says how an entity dies: give --dies, --dead or --alive",
        (false, _) => "nothing says which objects are entities: give --entity",
    };
    let guess = as_options(&names.clone().or(suggest(&survey)));
    let example = match guess.filter(|guess| Some(guess) != as_options(names).as_ref()) {
        Some(guess) => {
            format!("going by the names in the source, try\ntickscope record {guess} -- {}", plan.title())
        }
        None => {
            "for example: --entity Monster --dies Monster.die --dead is_dead --tick Game.update".to_owned()
        }
    };
    Err(Failure::new(lack).with_advice(example))
}

/// The options that the source suggests.
pub fn suggestion(plan: &Plan) -> Option<String> {
    as_options(&suggest(&read(plan)?))
}

fn as_options(names: &Names) -> Option<String> {
    let options: Vec<_> = names.all().map(|(option, name)| format!("--{option} {name}")).collect();
    (!options.is_empty()).then(|| options.join(" "))
}

/// `None` if there is too much to read, since a part would not show that a name is missing.
fn read(plan: &Plan) -> Option<Survey> {
    let is_source = |path: &Path| {
        path.extension().is_some_and(|own| plan.runtime.extensions.iter().any(|known| own == *known))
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
            plan.runtime.read_source(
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
