//! The parts of the page that are written in JavaScript, in `web/js`, and are loaded when they are first needed.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub async fn load<T: JsCast>(name: &str) -> Result<T, JsValue> {
    Ok(JsFuture::from(start_loading(name)?).await?.unchecked_into())
}

/// Each one's path and text.
pub async fn load_files(name: &str) -> Option<Vec<(String, String)>> {
    serde_json::from_str(&load::<Files>(name).await.ok()?.files()).ok()
}

/// A newcomer's page starts with only the first of the wasm's two files.
pub fn lacks_rest() -> bool {
    REST.with(|rest| rest.as_ref().is_some_and(Rest::is_missing))
}

pub async fn load_rest() -> Option<()> {
    JsFuture::from(REST.with(|rest| rest.as_ref().map(Rest::load))?).await.ok().map(drop)
}

/// `tickscope.html` has the wasm within it, and neither Python nor other files to pack.
pub fn is_single_file() -> bool {
    super::globals::document().get_element_by_id("wasm").is_some()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = tickscopeLoad, catch)]
    fn start_loading(name: &str) -> Result<Promise, JsValue>;

    type Rest;
    #[wasm_bindgen(thread_local_v2, js_name = tickscopeRest)]
    static REST: Option<Rest>;
    #[wasm_bindgen(method, js_name = isMissing)]
    fn is_missing(this: &Rest) -> bool;
    #[wasm_bindgen(method)]
    fn load(this: &Rest) -> Promise;

    pub type Python;
    #[wasm_bindgen(method, catch)]
    pub fn run(this: &Python, program: &JsValue, on_progress: &JsValue) -> Result<PythonRun, JsValue>;

    #[derive(Clone)]
    pub type PythonRun;
    #[wasm_bindgen(method, getter)]
    pub fn done(this: &PythonRun) -> Promise;
    #[wasm_bindgen(method)]
    pub fn stop(this: &PythonRun);

    type Files;
    /// As JSON.
    #[wasm_bindgen(method, getter)]
    fn files(this: &Files) -> String;

    pub type Scorm;
    #[wasm_bindgen(method)]
    pub fn pack(this: &Scorm, assignment: &JsValue) -> Promise;

    pub type Editors;
    #[wasm_bindgen(method, catch)]
    pub fn mount(this: &Editors, host: &web_sys::Element, settings: &JsValue) -> Result<CodeEditor, JsValue>;

    #[derive(Clone, PartialEq)]
    pub type CodeEditor;
    #[wasm_bindgen(method, js_name = setMistake)]
    pub fn set_mistake(this: &CodeEditor, line: u32, message: &str);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);
}
