//! Errors as JavaScript gets them.

use tickscope_format::Error;
use wasm_bindgen::JsValue;

pub type Thrown<T> = Result<T, JsValue>;

pub fn thrown(error: Error) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    thrown.set_name("TickscopeError");
    for (key, number) in [("line", error.line()), ("column", error.column())] {
        js_sys::Reflect::set(&thrown, &key.into(), &number.into()).expect("a new error takes properties");
    }
    thrown.into()
}
