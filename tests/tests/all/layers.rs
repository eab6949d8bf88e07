//! Each crate knows only the layers below it, and no files of one crate import each other in a ring.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tickscope_tests::imports::Imports;
use tickscope_tests::{files, read, root};

/// Each layer's folder, with the only Tickscope crates that it may depend on.
const LAYERS: [(&str, &[&str]); 7] = [
    ("crates/format", &[]),
    ("crates/record", &[]),
    ("crates/engine", &["format"]),
    ("crates/systems", &["format", "engine"]),
    ("crates/course", &["format", "engine", "systems"]),
    ("crates/session", &["format", "engine", "systems", "course"]),
    ("core", &["format", "engine", "systems"]),
];

/// Crates that reach the page. Only `core` may use them, for the JS API.
const BROWSER: [&str; 5] = ["yew", "web-sys", "js-sys", "wasm-bindgen", "gloo"];

fn dependencies(folder: &str) -> BTreeSet<String> {
    let manifest = read(format!("{folder}/Cargo.toml"));
    let table = manifest.split("[dependencies]").nth(1).expect("it has dependencies");
    let entries = table.lines().take_while(|line| !line.starts_with('['));
    let names = entries.filter_map(|line| line.split(['.', ' ']).next());
    names.map(str::to_owned).collect()
}

#[test]
fn a_layer_depends_only_on_those_below_it() {
    for (folder, below) in LAYERS {
        for name in dependencies(folder) {
            let is_allowed = match name.strip_prefix("tickscope-") {
                Some(layer) => below.contains(&layer),
                None => folder == "core" || !BROWSER.iter().any(|browser| name.starts_with(browser)),
            };
            assert!(is_allowed, "{folder} must not know {name}");
        }
    }
}

/// A system's program calls its notes, and the notes read the program's types.
fn is_notes(module: &str) -> bool {
    module.starts_with("systems/") && module.split('/').any(|part| part == "notes")
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let mut rings = Vec::new();
    for folder in LAYERS.map(|(folder, _)| folder).into_iter().chain(["web", "cli"]) {
        let folder = format!("{folder}/src");
        let source = |path: PathBuf| {
            let name = path.strip_prefix(root().join(&folder)).unwrap().to_str().unwrap().replace('\\', "/");
            (name, read(path))
        };
        let sources: Vec<_> = files(&folder, "rs").into_iter().map(source).collect();
        let imports = Imports::of(sources.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        rings.extend(imports.without(is_notes).rings().into_iter().map(|ring| format!("{folder}: {ring:?}")));
    }
    assert!(rings.is_empty(), "{}", rings.join("\n"));
}

#[test]
fn a_ring_is_seen_through_a_reexport_and_a_full_path() {
    let rings = |text_of_c| {
        let lib = "mod a; mod b; pub use a::A;";
        let sources =
            [("lib.rs", lib), ("a.rs", "use crate::b::{c::C};"), ("b/mod.rs", ""), ("b/c.rs", text_of_c)];
        Imports::of(sources).rings().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(rings("use crate::A;"), [["a", "b/c"]]);
    assert_eq!(rings("fn f() -> super::super::a::A {}"), [["a", "b/c"]]);
    assert!(rings("use std::a::A;").is_empty());
}
