//! Makes a folder look like another, but for the files that it has already.

use std::path::Path;
use std::{fs, io};

pub fn fill(original: &Path, copy: &Path) -> io::Result<()> {
    for entry in fs::read_dir(original)? {
        let from = entry?.path();
        let to = copy.join(from.file_name().unwrap_or_default());
        if to.is_dir() {
            fill(&from, &to)?;
        } else if !to.exists() {
            link(&from, &to)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(from: &Path, to: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(from, to)
}

/// Windows lets few users make symbolic links.
#[cfg(not(unix))]
fn link(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir(to).and_then(|()| fill(from, to))
    } else {
        fs::copy(from, to).map(drop)
    }
}
