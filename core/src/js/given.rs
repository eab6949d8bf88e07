//! An argument from JavaScript. The glue would quietly coerce one of the wrong type, so each is checked here.

use js_sys::{Array, ArrayBuffer, Object, Reflect, TypeError, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::thrown::Thrown;

/// A value, and the name by which its caller knows it, such as `question.life`.
pub struct Given {
    name: String,
    value: JsValue,
}

impl Given {
    pub fn new(name: &str, value: JsValue) -> Self {
        Self { name: name.to_owned(), value }
    }

    /// `None` if it was left out.
    pub fn optional(self) -> Option<Self> {
        (!self.value.is_undefined() && !self.value.is_null()).then_some(self)
    }

    pub fn text(&self) -> Thrown<String> {
        self.value.as_string().ok_or_else(|| self.refusal("a string"))
    }

    pub fn number(&self) -> Thrown<f64> {
        self.value.as_f64().ok_or_else(|| self.refusal("a number"))
    }

    pub fn text_or_number(&self) -> Thrown<String> {
        let number = || self.value.as_f64().map(|number| number.to_string());
        self.value.as_string().or_else(number).ok_or_else(|| self.refusal("a string or a number"))
    }

    /// False if it was left out.
    pub fn flag(self) -> Thrown<bool> {
        let Some(given) = self.optional() else { return Ok(false) };
        given.value.as_bool().ok_or_else(|| given.refusal("true or false"))
    }

    pub fn bytes(&self) -> Thrown<Vec<u8>> {
        if self.value.is_instance_of::<Uint8Array>() || self.value.is_instance_of::<ArrayBuffer>() {
            return Ok(Uint8Array::new(&self.value).to_vec());
        }
        let text = self.value.as_string();
        text.map(String::into_bytes).ok_or_else(|| self.refusal("a Uint8Array, an ArrayBuffer or a string"))
    }

    pub fn keys(&self) -> Thrown<Vec<String>> {
        Ok(Object::keys(self.object()?).iter().filter_map(|key| key.as_string()).collect())
    }

    pub fn field(&self, key: &str) -> Thrown<Self> {
        Ok(Self { name: format!("{}.{key}", self.name), value: Reflect::get(self.object()?, &key.into())? })
    }

    /// An array or a `Map` would pass for an object with nothing in it.
    fn object(&self) -> Thrown<&Object> {
        let is_plain = self.value.is_object() && !Reflect::has(&self.value, &js_sys::Symbol::iterator())?;
        if is_plain { Ok(self.value.unchecked_ref()) } else { Err(self.refusal("a plain object")) }
    }

    /// The error that says what it had to be.
    pub fn refusal(&self, wanted: &str) -> JsValue {
        TypeError::new(&format!("`{}` must be {wanted}, but it is {}.", self.name, self.description())).into()
    }

    fn description(&self) -> String {
        const LONGEST_QUOTED: usize = 40;
        match (self.value.as_string(), self.value.js_typeof().as_string().unwrap_or_default().as_str()) {
            (Some(text), _) if text.len() <= LONGEST_QUOTED => format!("{text:?}"),
            (_, "undefined") => "missing".to_owned(),
            _ if self.value.is_null() => "null".to_owned(),
            _ if Array::is_array(&self.value) => "an array".to_owned(),
            (_, "object") => "some other object".to_owned(),
            (_, kind) => format!("a {kind}"),
        }
    }
}
