//! What has to be known of a runtime to record it.

use crate::survey::Survey;

pub struct Runtime {
    pub name: &'static str,
    /// Those of its source files.
    pub extensions: &'static [&'static str],
    /// The recorder's files, by their paths. They are put in a temporary folder, beside its settings.
    pub files: &'static [(&'static str, &'static str)],
    /// What has the runtime load them.
    pub variables: &'static [(&'static str, Variable)],
    /// Why the recorder may not have started.
    pub if_not_started: &'static str,
    /// Whether a word of a command is one of its programs or scripts.
    pub(crate) is_own: fn(&str) -> bool,
    /// Notes what a source file declares. It is given the file's name without its extension, and its text.
    pub(crate) survey: fn(&str, &str, &mut Survey),
}

/// The value of an environment variable.
#[derive(Clone, Copy)]
pub enum Variable {
    /// The recorder's folder, and then the paths that the variable had.
    FolderFirst,
    SettingsFile,
}

impl Runtime {
    /// Notes what a source file declares. `module` is its name without its extension.
    pub fn read_source(&self, module: &str, text: &str, survey: &mut Survey) {
        (self.survey)(module, text, survey);
    }
}
