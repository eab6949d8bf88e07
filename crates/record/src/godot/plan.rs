//! What the rewriter tells the recorder.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Plan {
    /// It only has Godot parse the scripts.
    pub is_check: bool,
    /// Those that are rewritten.
    pub scripts: Vec<String>,
    pub all_scripts: Vec<String>,
    pub not_recorded: Vec<String>,
    pub sites: Vec<Site>,
    /// By `path:line`, the fields and kept variables that an object on that line can have come by, the likeliest first.
    pub trails: BTreeMap<String, Vec<String>>,
    /// Those that must stand for something in the run.
    pub options: Vec<String>,
    /// The classes that a pool's get says it gives.
    pub pooled: Vec<String>,
}

/// `model.gd` says what each field is.
#[derive(Default, Serialize)]
pub struct Site {
    pub file: String,
    pub line: usize,
    pub name: String,
    pub owner: String,
    pub traits: Vec<&'static str>,
    pub kept_in: String,
    pub set_at: usize,
}

/// In a trail, it stands for a parameter.
pub const FROM_THE_CALLER: &str = "^";
