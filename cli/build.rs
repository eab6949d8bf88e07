//! Puts the page inside the command line, if `TICKSCOPE_SITE` names the folder of a built site.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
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
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("site.rs"), format!("&[{entries}]"))?)
}
