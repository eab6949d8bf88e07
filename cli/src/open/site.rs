//! The page's own files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use std::{env, fs, io};

use crate::failure::Failure;
use crate::input;

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));
const FIRST_PAGE: &str = "index.html";

const HOW_TO_GET_IT: &str = "\
run `./dev install` in a clone of Tickscope, or `pip install` the wheel that `./dev package` makes
or set TICKSCOPE_SITE to the folder of a built site, or drop the trace on any copy of the page";

/// All in memory, so that no request ever becomes a path.
pub struct Site(HashMap<String, Cow<'static, [u8]>>);

impl Site {
    /// The one in the folder that `TICKSCOPE_SITE` names, or else the one that is built in.
    pub fn find() -> Result<Self, Failure> {
        let (site, lack) = match env::var_os("TICKSCOPE_SITE").filter(|folder| !folder.is_empty()) {
            Some(folder) => {
                let folder = Path::new(&folder);
                let site = Self::read(folder).map_err(|error| input::unreadable(folder, &error))?;
                (site, format!("TICKSCOPE_SITE names {}, which has no {FIRST_PAGE}", folder.display()))
            }
            None => (Self::built_in(), "this tickscope was built without the page".to_owned()),
        };
        match site.file("") {
            Some(_) => Ok(site),
            None => Err(Failure::new(lack).with_help(Some(HOW_TO_GET_IT))),
        }
    }

    fn built_in() -> Self {
        Self(BUILT_IN.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into())).collect())
    }

    fn read(folder: &Path) -> io::Result<Self> {
        let mut files = HashMap::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                files
                    .insert(entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?.into());
            }
        }
        Ok(Self(files))
    }

    /// A file's media type and bytes. With no name, the first page's.
    pub fn file(&self, name: &str) -> Option<(&'static str, &[u8])> {
        let name = if name.is_empty() { FIRST_PAGE } else { name };
        let media_type = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
        Some((media_type, self.0.get(name)?))
    }
}
