//! Parses the programs that learners read, to tell their recording text from their logic.

mod imports;
mod recording;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

const SYSTEMS: &str = "src/systems";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SYSTEMS}");
    let mut files = String::new();
    let mut places = Vec::new();
    for path in program_paths()? {
        let text = fs::read_to_string(format!("{SYSTEMS}/{path}"))?;
        // The compiler gives the better account of a file that does not parse.
        let found = recording::find(&text).unwrap_or_default();
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{SYSTEMS}/{path}\"))");
        let file = format!("$crate::program::ProgramFile::new({path:?}, {text}, &{:?})", found.bytes);
        writeln!(files, "    ({path:?}) => {{ {file} }};")?;
        places.extend(found.places.into_iter().map(|(line, told)| (line, path.clone(), told)));
    }
    places.sort();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("program_file.rs"), format!("macro_rules! program_file {{\n{files}}}\n"))?;
    Ok(fs::write(out.join("places.rs"), format!("&{places:?}"))?)
}

/// `folder/file.rs` for each Rust file in a system's folder.
fn program_paths() -> Result<Vec<String>, Box<dyn Error>> {
    let mut paths = Vec::new();
    for folder in fs::read_dir(SYSTEMS)? {
        let folder = folder?;
        if !folder.file_type()?.is_dir() {
            continue;
        }
        for file in fs::read_dir(folder.path())? {
            paths.push(format!("{}/{}", folder.file_name().display(), file?.file_name().display()));
        }
    }
    paths.retain(|path| path.ends_with(".rs"));
    paths.sort();
    Ok(paths)
}
