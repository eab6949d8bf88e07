//! Wraps the calls of the engine that would otherwise act differently under the recorder.

use tree_sitter::Node;

use super::rewriter::Rewriter;
use super::syntax::{Root, Step, Syntax};
use super::types::is_in;

/// Under a resource pack, these take `res://` for a list that cannot change.
const ON_FOLDERS: &str = "copy_absolute dir_exists_absolute get_directories_at get_files_at make_dir_absolute \
    make_dir_recursive_absolute remove_absolute rename_absolute";

impl<'a> Rewriter<'a> {
    pub fn hide_recorder(&mut self, script: Node<'a>) {
        let recorder = self.recorder.clone();
        for node in script.descendants(&|_| false).into_iter().filter(|node| node.kind() == "attribute") {
            let chain = self.chain(node);
            match (chain.root, chain.steps.first(), node.named_child(1)) {
                (Root::Name("OS"), Some(Step::Call("get_cmdline_args", _)), Some(call)) => {
                    self.insert(node.start_byte(), format!("PackedStringArray({recorder}.own_arguments("));
                    self.insert(call.end_byte(), "))".to_owned());
                }
                (Root::Name("DirAccess"), Some(Step::Call(name, paths)), _) if is_in(ON_FOLDERS, name) => {
                    for path in paths.iter().take(2) {
                        self.insert(path.start_byte(), "ProjectSettings.globalize_path(".to_owned());
                        self.insert(path.end_byte(), ")".to_owned());
                    }
                }
                _ => {}
            }
        }
    }
}
