//! The runtimes that can be recorded.

pub static RUNTIMES: [&Runtime; 3] = [&crate::python::PYTHON, &crate::godot::GODOT, &crate::dotnet::DOTNET];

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
    /// `words` are those of a command, and of the `#!` line of its program.
    pub fn of_command<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<&'static Self> {
        words.into_iter().find_map(|word| RUNTIMES.into_iter().find(|runtime| runtime.has_program(word)))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let is_named = |own: &&str| own.eq_ignore_ascii_case(name);
        RUNTIMES.into_iter().find(|runtime| is_named(&runtime.name) || runtime.aliases.iter().any(is_named))
    }

    pub fn has_program(&self, word: &str) -> bool {
        (self.is_own)(&word.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase())
    }
}
