//! A trace that can be read again after it has grown: a picked file, or the one that `tickscope open` serves.

use js_sys::Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, Response};

use super::files::SourceFile;
use super::handle::FileHandle;
use super::window;

#[derive(Clone, PartialEq)]
pub enum Feed {
    Picked(FileHandle),
    /// With its name.
    Served(String),
}

impl Feed {
    pub fn name(&self) -> String {
        match self {
            Self::Picked(handle) => handle.name(),
            Self::Served(name) => name.clone(),
        }
    }

    /// A file that has all from byte `start` on, and where in it that byte is.
    pub async fn since(&self, start: u64) -> Option<(SourceFile, f64)> {
        match self {
            Self::Picked(handle) => Some((handle.file().await?, start as f64)),
            Self::Served(name) => Some((SourceFile { path: name.clone(), file: fetch(start).await? }, 0.0)),
        }
    }
}

async fn fetch(start: u64) -> Option<File> {
    let asked = window().fetch_with_str(&format!("trace?from={start}"));
    let response: Response = JsFuture::from(asked).await.ok()?.unchecked_into();
    let bytes = JsFuture::from(response.blob().ok().filter(|_| response.ok())?).await.ok()?;
    File::new_with_blob_sequence(&Array::of1(&bytes), "trace").ok()
}
