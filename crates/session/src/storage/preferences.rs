//! The choices that hold for every document.

use serde::{Deserialize, Serialize};
use tickscope_course::Code;

use super::replica::Stored;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `light` or `dark`; without it, the system's choice.
    pub theme: Option<String>,
    /// A language tag; without it, the browser's choice.
    pub language: Option<String>,
    /// The name of the editor that source places open in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editor: Option<String>,
    /// The language of the lessons' programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
}

impl Stored for Preferences {
    const KEY: &str = "tickscope.preferences";

    fn merge(&mut self, own: Self) {
        self.theme = own.theme.or(self.theme.take());
        self.language = own.language.or(self.language.take());
        self.editor = own.editor.or(self.editor.take());
        self.code = own.code.or(self.code);
    }
}
