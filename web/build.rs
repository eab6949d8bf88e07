//! Lists the files that are built into the page: the gallery, the sources that its sample traces point
//! into, and the page's own wording.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // They tell tools/split what refers to what.
    if env::var("PROFILE")? == "release" {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let gallery = files_under(&root, "scenarios")?;
    let mut sources = BTreeSet::new();
    for trace in gallery.iter().filter(|path| path.ends_with(".jsonl")) {
        let text = fs::read_to_string(root.join(trace))?;
        let places = text.split(r#""at":""#).skip(1).filter_map(|rest| rest.split_once(':'));
        sources.extend(places.map(|(file, _)| file.to_owned()).filter(|file| root.join(file).is_file()));
    }
    let mut code = String::new();
    for (name, paths) in [("GALLERY", gallery), ("SAMPLE_SOURCES", sources)] {
        writeln!(code, "pub const {name}: &[(&str, &str)] = &[")?;
        for path in paths {
            writeln!(code, "    ({path:?}, include_str!({:?})),", root.join(&path))?;
        }
        writeln!(code, "];")?;
    }
    writeln!(code, "pub const WORDING: &[[&str; 2]] = &[")?;
    for path in files_under(&root, "web/locales/en")? {
        let name = Path::new(&path).file_stem().unwrap_or_default();
        writeln!(code, "    tickscope_format::locale_file!({name:?}),")?;
    }
    writeln!(code, "];")?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("bundled.rs"), code)?)
}

/// Paths from the root of the repository, with forward slashes.
fn files_under(root: &Path, folder: &str) -> io::Result<BTreeSet<String>> {
    println!("cargo::rerun-if-changed=../{folder}");
    let mut files = BTreeSet::new();
    for entry in root.join(folder).read_dir()? {
        let path = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if root.join(&path).is_dir() {
            files.extend(files_under(root, &path)?);
        } else if [".tick", ".jsonl", ".ftl"].iter().any(|ending| path.ends_with(ending)) {
            files.insert(path);
        }
    }
    Ok(files)
}
