//! Godot. The scripts are rewritten here, and the recorder in `godot/` lays them over the project in memory.

mod command;
mod hiding;
mod keeping;
mod named;
mod outline;
mod plan;
mod rewriter;
mod scope;
mod statement;
mod stores;
mod syntax;
mod touches;
mod types;

use std::collections::BTreeMap;

use tree_sitter::Tree;

pub use self::command::{Command, OLDEST, Refusal, setting, version};
use self::outline::Outline;
use self::plan::Plan;
use self::rewriter::Rewriter;
use crate::options::Names;
use crate::runtime::{Kind, Runtime};
use crate::survey::Survey;

macro_rules! recorder {
    ($($script:literal)*) => {
        &[$((concat!($script, ".gd"), include_str!(concat!("../../godot/", $script, ".gd"))),)*]
    };
}

pub static GODOT: Runtime = Runtime {
    name: "Godot",
    kind: Kind::Godot,
    aliases: &["gdscript"],
    files: recorder!(
        "boot" "calls" "classes" "contents" "failures" "holds" "lives" "model" "never_compiles" "nodes" "overlay"
        "recorder" "script_check" "state" "storing" "touches" "trace"
    ),
    if_not_started: "Godot's own messages above may say why",
    is_own: |word| word.contains("godot") && !word.ends_with(".godot"),
};

/// A project's scripts.
#[derive(Default)]
pub struct Project {
    /// By `res://` path.
    scripts: BTreeMap<String, (String, Tree)>,
    outline: Outline,
    not_recorded: Vec<String>,
}

/// What is put beside the recorder.
pub struct Overlay {
    /// By their paths within the project.
    pub scripts: Vec<(String, String)>,
    pub plan: String,
}

impl Project {
    /// `path` is from the project's folder, with `/` between its parts.
    pub fn add_script(&mut self, path: &str, text: &str) {
        let path = format!("res://{path}");
        let Some(tree) = syntax::parse(text) else { return self.leave_out(&path, "it could not be parsed") };
        self.outline.add_script(&path, tree.root_node(), text);
        self.scripts.insert(path, (text.to_owned(), tree));
    }

    /// A scene can have scripts inside it.
    pub fn add_scene(&mut self, path: &str, text: &str) {
        if text.contains("[sub_resource type=\"GDScript\"") {
            self.not_recorded.push(format!("the built-in scripts of res://{path}"));
        }
    }

    /// Has the script at this `res://` path run as it is.
    pub fn leave_out(&mut self, path: &str, why: &str) {
        self.scripts.remove(path);
        self.not_recorded.push(format!("{path} ({why})"));
    }

    pub fn into_survey(self) -> Survey {
        Survey { uses_engine: true, has_engine_entities: true, ..self.outline.survey }
    }

    /// `folder` has the recorder. With `is_check`, Godot only says which of the scripts it refuses.
    pub fn overlay(&self, names: &Names, folder: &str, is_check: bool) -> Overlay {
        let literal = |script| serde_json::Value::from(format!("{folder}/{script}.gd")).to_string();
        let mut plan = self.plan(names, is_check);
        let mut scripts = Vec::new();
        for (path, (text, tree)) in &self.scripts {
            plan.all_scripts.push(path.clone());
            let number = plan.all_scripts.len();
            let rewritten = Rewriter::new(path, text, tree.root_node(), &self.outline, names, &mut plan)
                .rewrite(&literal("state"));
            let stop = |own: &str| {
                format!("{own}\nconst _tickscope{number}_stop = preload({})\n", literal("never_compiles"))
            };
            let whole = if is_check { Some(stop(rewritten.as_deref().unwrap_or(text))) } else { rewritten };
            plan.scripts.extend(whole.is_some().then(|| path.clone()));
            scripts.extend(whole.map(|own| (path.trim_start_matches("res://").to_owned(), own)));
        }
        Overlay { scripts, plan: serde_json::to_string(&plan).expect("it is plain data") }
    }

    fn plan(&self, names: &Names, is_check: bool) -> Plan {
        let is_only_a_check = |option| matches!(option, "dead" | "alive") && !names.dies.is_empty();
        let gets = names.born.iter().filter_map(|name| self.outline.functions.get(name.rsplit('.').next()?));
        let is_the_games = |name: &String| self.outline.survey.classes().any(|class| class.name == *name);
        Plan {
            is_check,
            not_recorded: self.not_recorded.clone(),
            options: names
                .all()
                .filter(|own| !is_only_a_check(own.0))
                .map(|(option, name)| format!("--{option} {name}"))
                .collect(),
            pooled: gets.map(|get| get.return_type.clone()).filter(is_the_games).collect(),
            ..Plan::default()
        }
    }
}
