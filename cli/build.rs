//! Puts the lessons inside the command line, and the page too if `TICKSCOPE_SITE` names the folder of a built site.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("site.rs"), format!("&[{}]", site()?))?;
    Ok(fs::write(out.join("lessons.rs"), format!("&[{}]", lessons()?))?)
}

fn site() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=TICKSCOPE_SITE");
    let mut entries = String::new();
    if let Some(folder) = env::var_os("TICKSCOPE_SITE").map(PathBuf::from) {
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                let path = fs::canonicalize(entry.path())?;
                writeln!(entries, "({:?}, include_bytes!({path:?})),", entry.file_name())?;
            }
        }
    }
    Ok(entries)
}

fn lessons() -> Result<String, Box<dyn Error>> {
    // Where Git makes no symbolic links, as on Windows, `lessons` is a file.
    let root = PathBuf::from(if fs::metadata("lessons")?.is_dir() { "lessons" } else { "../lessons" });
    println!("cargo::rerun-if-changed={}", root.display());
    let mut entries = String::new();
    for shelf in ["", "cases/", "systems/"] {
        for entry in fs::read_dir(root.join(shelf))? {
            let entry = entry?;
            let name = format!("{shelf}{}", entry.file_name().display());
            if name.ends_with(".lesson") {
                writeln!(entries, "({name:?}, include_str!({:?})),", fs::canonicalize(entry.path())?)?;
            }
        }
    }
    Ok(entries)
}
