//! Finds the source files that a trace names.
//!
//! Anyone may have written the trace, and what is printed may go to a public log. So a recorded path is never
//! opened as it stands: it only picks among the visible files of code below the user's own folders.

use std::cell::OnceCell;
use std::path::{Component, Path, PathBuf};

use tickscope_engine::view::source::{SourceFile, best_match, is_rooted, path_ends_with, path_parts};
use tickscope_format::text;
use walkdir::WalkDir;

use crate::failure::Failure;
use crate::input;

/// Not those of settings, data or shell scripts, which is where secrets are kept.
const EXTENSIONS: &str = "as c cc cjs clj cpp cr cs cxx d dart erl ex exs fnl fs gd gml go h hh hpp hs hx hxx inl java jl \
    js jsx kt lisp lua luau m mjs ml mm nim nut odin pas py pyx rb rs scala swift ts tsx v vb wren zig";
const MOST_BYTES: u64 = 4 << 20;
/// Of a recorded path, how many last parts are tried.
const MOST_PARTS: usize = 32;

pub struct Folders {
    /// Each `--source`. These are searched to any depth.
    given: Vec<PathBuf>,
    /// The working folder and the trace's. Either could be a whole home folder, so they are not searched.
    nearby: Vec<PathBuf>,
    working: Option<PathBuf>,
    /// The files of code in `given`, each with its path from there.
    listing: OnceCell<Vec<(PathBuf, String)>>,
}

impl Folders {
    pub fn new(given: &[PathBuf], trace: &Path) -> Result<Self, Failure> {
        let given = given.iter().map(|folder| open_folder(folder)).collect::<Result<_, _>>()?;
        let working = Path::new(".").canonicalize().ok();
        let trace = trace.canonicalize().ok().filter(|_| trace != "-" && trace.is_file());
        let beside = trace.as_deref().and_then(Path::parent).map(Path::to_owned);
        let nearby = working.iter().cloned().chain(beside).collect();
        Ok(Self { given, nearby, working, listing: OnceCell::new() })
    }

    pub fn find(&self, recorded: &str) -> Option<SourceFile> {
        let (folder, path) = (follow(&self.given, recorded))
            .or_else(|| self.search(recorded))
            .or_else(|| follow(&self.nearby, recorded))?;
        let bytes = std::fs::read(&path).ok()?;
        // Old files have comments in other encodings, and their code is still worth showing.
        let text = text::decode(&bytes).unwrap_or_else(|_| text::normalise(&String::from_utf8_lossy(&bytes)));
        Some(SourceFile { path: self.below_working(&path).or_else(|| relative(&path, folder))?, text })
    }

    /// The path of a file from the working folder, if it is below that.
    pub fn below_working(&self, path: &Path) -> Option<String> {
        relative(&path.canonicalize().ok()?, self.working.as_ref()?)
    }

    /// The one file that fits best, for a recorder that writes a file's name without all of its folders.
    fn search(&self, recorded: &str) -> Option<(&Path, PathBuf)> {
        let listing =
            self.listing.get_or_init(|| self.given.iter().flat_map(|folder| list(folder)).collect());
        let found = best_match(recorded, listing.iter().map(|(_, path)| path.as_str()))?;
        let path = Some(&listing[found.index].0).filter(|_| !found.is_doubtful)?;
        self.given.iter().find_map(|folder| Some((folder.as_path(), permitted(folder, path)?)))
    }
}

fn open_folder(folder: &Path) -> Result<PathBuf, Failure> {
    let path = folder.canonicalize().map_err(|error| input::unreadable(folder, &error))?;
    let not_one =
        || Failure::new(format_args!("--source needs a folder, and {} is not one", folder.display()));
    path.is_dir().then_some(path).ok_or_else(not_one)
}

/// The file in one of `folders` that has the most of the recorded path. Only a path from another machine's root may
/// lose its first folders, or `engine/util.py` would be taken for the game's own `util.py`.
fn follow<'a>(folders: &'a [PathBuf], recorded: &str) -> Option<(&'a Path, PathBuf)> {
    let parts = path_parts(recorded);
    let mut tails = (parts.len().saturating_sub(MOST_PARTS)..parts.len()).map(|start| &parts[start..]);
    tails.find_map(|tail| {
        folders.iter().find_map(|folder| {
            // On Windows, joining `C:x` would start afresh, and `x:y` is a stream of `x`.
            let tail = Some(tail.join(std::path::MAIN_SEPARATOR_STR)).filter(|tail| !tail.contains(':'))?;
            let path = folder.join(tail);
            let agrees = is_rooted(recorded) || path_ends_with(&path.to_string_lossy(), recorded);
            Some((folder.as_path(), permitted(folder, agrees.then_some(&path)?)?))
        })
    })
}

/// The real path of a file, if a trace may have its lines printed. A link is judged by where it leads.
fn permitted(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let is_visible = path.strip_prefix(folder).ok()?.components().all(|part| !is_hidden(part));
    let about = path.metadata().ok()?;
    (is_visible && is_code(&path) && about.is_file() && about.len() <= MOST_BYTES).then_some(path)
}

fn list(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !is_hidden(Component::Normal(entry.file_name()))).flatten();
    let code = visible.filter(|entry| entry.file_type().is_file() && is_code(entry.path()));
    code.filter_map(move |entry| Some((entry.path().to_owned(), relative(entry.path(), folder)?)))
}

fn is_hidden(part: Component<'_>) -> bool {
    part.as_os_str().as_encoded_bytes().starts_with(b".")
}

fn is_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| EXTENSIONS.split_whitespace().any(|known| own.eq_ignore_ascii_case(known)))
}

fn relative(path: &Path, folder: &Path) -> Option<String> {
    let parts: Vec<_> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}
