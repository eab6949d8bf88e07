//! What is known of a runtime that can be recorded.

pub struct Runtime {
    pub name: &'static str,
    pub kind: Kind,
    /// The recorder's files, by their paths. They are put in a temporary folder, beside its settings.
    pub files: &'static [(&'static str, &'static str)],
    /// Why the recorder may not have started.
    pub if_not_started: &'static str,
    /// What else `--runtime` may call it.
    pub(crate) aliases: &'static [&'static str],
    /// Whether a file's name, in lower case, is that of one of its programs or scripts.
    pub(crate) is_own: fn(&str) -> bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Python,
    Godot,
    DotNet,
}

impl Runtime {
    pub fn has_program(&self, word: &str) -> bool {
        (self.is_own)(&word.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase())
    }
}
