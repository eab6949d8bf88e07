//! A file that can be read again after it has changed. Only some browsers give one.

use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::FileSystemFileHandle;

use super::files::SourceFile;
use super::window;

#[derive(Clone, PartialEq)]
pub struct FileHandle(FileSystemFileHandle);

impl FileHandle {
    pub fn can_be_picked() -> bool {
        picker().is_some()
    }

    /// `None` if the person picks nothing.
    pub async fn pick() -> Option<Self> {
        let picking: Promise = picker()?.call0(&window()).ok()?.unchecked_into();
        let handles: Array = JsFuture::from(picking).await.ok()?.unchecked_into();
        handles.get(0).dyn_into().ok().map(Self)
    }

    pub fn name(&self) -> String {
        self.0.name()
    }

    /// The file as it is now.
    pub async fn file(&self) -> Option<SourceFile> {
        let file = JsFuture::from(self.0.get_file()).await.ok()?.unchecked_into();
        Some(SourceFile { path: self.name(), file })
    }
}

fn picker() -> Option<Function> {
    Reflect::get(&window(), &"showOpenFilePicker".into()).ok()?.dyn_into().ok()
}
