//! Tells when a source file has been saved. It polls, which also sees an editor that saves by renaming.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::plan::Plan;

const POLL: Duration = Duration::from_millis(250);
const ENDINGS: [&str; 5] = ["py", "cs", "csproj", "gd", "tscn"];
const GENERATED: [&str; 5] = ["bin", "obj", "site-packages", "node_modules", "__pycache__"];
/// The working folder may be a whole home folder.
const MOST_ENTRIES: usize = 20_000;

pub struct Saves {
    roots: Vec<PathBuf>,
    known: BTreeMap<PathBuf, SystemTime>,
    looked_at: Cell<Instant>,
    has_changed: Cell<bool>,
}

impl Saves {
    pub fn from_now(plan: &Plan) -> Self {
        let named = plan.command.iter().map(Path::new).filter(|path| is_source(path));
        let beside = named.clone().filter_map(Path::parent).chain(named).map(Path::to_owned);
        let roots: Vec<_> = beside.chain(plan.folders.iter().cloned()).chain([".".into()]).collect();
        Self {
            known: times(&roots),
            roots,
            looked_at: Cell::new(Instant::now()),
            has_changed: Cell::new(false),
        }
    }

    pub fn has_any(&self) -> bool {
        if !self.has_changed.get() && self.looked_at.get().elapsed() > POLL {
            self.has_changed.set(times(&self.roots) != self.known);
            self.looked_at.set(Instant::now());
        }
        self.has_changed.get()
    }
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|own| ENDINGS.iter().any(|known| own == *known))
}

fn times(roots: &[PathBuf]) -> BTreeMap<PathBuf, SystemTime> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || GENERATED.contains(&&*name))
    };
    let entries =
        roots.iter().flat_map(|root| WalkDir::new(root).into_iter().filter_entry(is_own).take(MOST_ENTRIES));
    let sources = entries.flatten().map(DirEntry::into_path).filter(|path| is_source(path));
    sources
        .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
        .map(|(time, path)| (path, time))
        .collect()
}
