//! The runtimes that can be recorded. To add one, write its recorder and a module like `python`, and list it here.

use crate::runtime::Runtime;

pub static RUNTIMES: [&Runtime; 1] = [&crate::python::PYTHON];

impl Runtime {
    /// `words` are those of a command, and of the `#!` line of its program.
    pub fn of_command<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<&'static Self> {
        let mut names = words.into_iter().filter_map(|word| word.rsplit(['/', '\\']).next());
        names.find_map(|name| RUNTIMES.into_iter().find(|runtime| (runtime.is_own)(&name.to_lowercase())))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        RUNTIMES.into_iter().find(|runtime| runtime.name.eq_ignore_ascii_case(name))
    }
}
