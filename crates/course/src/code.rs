//! The languages that a lesson's programs are written in.

use serde::{Deserialize, Serialize};

/// It is stored in links, progress and hand-ins, so its names may not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Code {
    #[default]
    Python,
    CSharp,
}

impl Code {
    pub const ALL: [Self; 2] = [Self::Python, Self::CSharp];

    /// By what follows the marks of a block of code, or by a file's ending.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.trim().to_lowercase().as_str() {
            "python" | "py" => Some(Self::Python),
            "csharp" | "cs" | "c#" => Some(Self::CSharp),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::CSharp => "csharp",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::CSharp => "C#",
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Python => "main.py",
            Self::CSharp => "Program.cs",
        }
    }
}
