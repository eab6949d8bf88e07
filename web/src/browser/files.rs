//! Local files: picked, dropped, read and saved. Nothing leaves the machine.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlAnchorElement, Url,
};

/// A file that a person gave the page. It is read only when it is needed.
#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// Within the folder that was given, if it came in one.
    pub path: String,
    pub file: File,
}

const SOURCE_ENDINGS: &str = "cs rs py gd c cc cpp cxx h hpp js mjs ts lua java kt go swift zig rb";
/// Folders of generated files, which in a game project outnumber the source many times over.
const SKIPPED_FOLDERS: [&str; 7] = [".git", ".godot", "Library", "Temp", "node_modules", "obj", "target"];

impl SourceFile {
    pub fn is_source(&self) -> bool {
        SOURCE_ENDINGS.split(' ').any(|known| self.has_ending(known))
    }

    pub fn has_ending(&self, wanted: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case(wanted))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn in_folder(&self) -> bool {
        self.path.contains('/')
    }

    /// The bytes from `start` on, at most `length` of them. `None` if the browser can no longer read the file.
    pub async fn read(&self, start: f64, length: f64) -> Option<Vec<u8>> {
        Some(self.request(start, length).await?.to_vec())
    }

    /// As [`Self::read`], but the browser starts at once, and the bytes stay outside the wasm memory.
    pub fn request(&self, start: f64, length: f64) -> impl Future<Output = Option<Uint8Array>> + use<> {
        let slice = self.file.slice_with_f64_and_f64(start, start + length).ok();
        let reading = slice.map(|slice| JsFuture::from(slice.array_buffer()));
        async { Some(Uint8Array::new(&reading?.await.ok()?)) }
    }
}

/// The files of a file input, which is cleared so that picking the same file again is a change too.
pub fn take_picked(event: &web_sys::Event) -> Vec<SourceFile> {
    let input = event.target().and_then(|target| target.dyn_into::<web_sys::HtmlInputElement>().ok());
    let files = picked(input.as_ref().and_then(web_sys::HtmlInputElement::files));
    input.iter().for_each(|input| input.set_value(""));
    files
}

fn picked(list: Option<FileList>) -> Vec<SourceFile> {
    let files = list.into_iter().flat_map(|list| (0..list.length()).filter_map(move |index| list.get(index)));
    let with_path = |file: File| {
        let path =
            js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        SourceFile { path: path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file }
    };
    files.map(with_path).collect()
}

/// The dropped files, and those in dropped folders. A drop's items can be read only during its event,
/// so they are taken before the future is made.
pub fn dropped(transfer: &DataTransfer) -> impl Future<Output = Vec<SourceFile>> + use<> {
    let items = transfer.items();
    let entries = (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
    let mut folders: Vec<_> = entries.filter(FileSystemEntry::is_directory).collect();
    let mut files = picked(transfer.files());
    files.retain(|file| folders.iter().all(|folder| folder.name() != file.path));
    async move {
        while let Some(folder) = folders.pop() {
            for entry in entries_of(folder.unchecked_ref()).await {
                if entry.is_file() {
                    files.extend(file_of(entry.unchecked_ref()).await);
                } else if !SKIPPED_FOLDERS.contains(&entry.name().as_str()) {
                    folders.push(entry);
                }
            }
        }
        files
    }
}

async fn entries_of(folder: &FileSystemDirectoryEntry) -> Vec<FileSystemEntry> {
    let reader = folder.create_reader();
    let mut entries = Vec::new();
    loop {
        // A reader gives a folder in batches, and an empty one at the end.
        let batch = Promise::new(&mut |done, failed| {
            drop(reader.read_entries_with_callback_and_callback(&done, &failed))
        });
        match JsFuture::from(batch).await.map(Array::unchecked_from_js) {
            Ok(batch) if batch.length() > 0 => entries.extend(batch.iter().map(JsValue::unchecked_into)),
            _ => return entries,
        }
    }
}

async fn file_of(entry: &FileSystemFileEntry) -> Option<SourceFile> {
    let file = Promise::new(&mut |done, failed| entry.file_with_callback_and_callback(&done, &failed));
    Some(SourceFile {
        path: entry.full_path().trim_start_matches('/').to_owned(),
        file: JsFuture::from(file).await.ok()?.unchecked_into(),
    })
}

/// A file that is put together in pieces, outside the wasm memory, and then offered as a download.
#[derive(Default)]
pub struct Download(Array);

impl Download {
    pub fn of_bytes(bytes: &Uint8Array) -> Self {
        Self(Array::of1(bytes))
    }

    /// Each piece is a blob of its own, so that joining them copies nothing.
    pub fn add(&self, text: &str) {
        let bytes = Uint8Array::from(text.as_bytes());
        let piece = Blob::new_with_u8_array_sequence(&Array::of1(&bytes));
        self.0.push(&piece.map_or_else(|_| JsValue::from(bytes), JsValue::from));
    }

    pub fn offer(self, name: &str) -> Option<()> {
        const KEEP_MS: u32 = 60_000;
        let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&self.0).ok()?).ok()?;
        let link: HtmlAnchorElement = super::globals::document().create_element("a").ok()?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        gloo_timers::callback::Timeout::new(KEEP_MS, move || drop(Url::revoke_object_url(&url))).forget();
        Some(())
    }
}
