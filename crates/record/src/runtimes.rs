//! The runtimes that can be recorded.

use crate::runtime::Runtime;

pub static RUNTIMES: [&Runtime; 3] = [&crate::python::PYTHON, &crate::godot::GODOT, &crate::dotnet::DOTNET];

impl Runtime {
    /// `words` are those of a command, and of the `#!` line of its program.
    pub fn of_command<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<&'static Self> {
        words.into_iter().find_map(|word| RUNTIMES.into_iter().find(|runtime| runtime.has_program(word)))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let is_named = |own: &&str| own.eq_ignore_ascii_case(name);
        RUNTIMES.into_iter().find(|runtime| is_named(&runtime.name) || runtime.aliases.iter().any(is_named))
    }
}
