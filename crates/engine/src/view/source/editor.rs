//! Links that open a source place in the user's own editor.

use super::paths::is_rooted;
use crate::recording::Place;

pub struct Editor {
    pub name: &'static str,
    /// What goes before the path, and between that and the line.
    form: [&'static str; 2],
}

pub const EDITORS: [Editor; 6] = [
    Editor { name: "VS Code", form: ["vscode://file/", ":"] },
    Editor { name: "Cursor", form: ["cursor://file/", ":"] },
    Editor { name: "Zed", form: ["zed://file/", ":"] },
    Editor { name: "PyCharm", form: ["pycharm://open?file=", "&line="] },
    Editor { name: "IntelliJ IDEA", form: ["idea://open?file=", "&line="] },
    Editor { name: "Sublime Text", form: ["subl://open?url=file://", "&line="] },
];

impl Editor {
    /// `root` is the folder that the trace's relative places start from. With no whole path, there is no link.
    pub fn link(&self, root: Option<&str>, place: Place<'_>) -> Option<String> {
        let path = match root {
            _ if is_rooted(place.file) => place.file.to_owned(),
            Some(root) => format!("{}/{}", root.trim_end_matches(['/', '\\']), place.file),
            None => return None,
        };
        let path = path.replace('\\', "/");
        // Anyone may have written the trace, and a path on another machine would have the editor call there.
        if !is_rooted(&path) || path.starts_with("//") || path.starts_with("file:") {
            return None;
        }
        let [before, between] = self.form;
        let path = if before.ends_with("file/") { path.trim_start_matches('/') } else { &path };
        Some(format!(
            "{before}{}{between}{}",
            percent_encoding::utf8_percent_encode(path, ESCAPED),
            place.line.max(1)
        ))
    }
}

const ESCAPED: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
