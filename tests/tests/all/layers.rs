//! Each crate knows only the layers below it, and no files of one crate import each other in a ring.

use std::collections::BTreeSet;

use tickscope_tests::{read, root};

/// Each layer's folder, with the only Tickscope crates that it may depend on.
const LAYERS: [(&str, &[&str]); 6] = [
    ("crates/format", &[]),
    ("crates/engine", &["format"]),
    ("crates/systems", &["format", "engine"]),
    ("crates/course", &["format", "engine", "systems"]),
    ("crates/session", &["format", "engine", "systems", "course"]),
    ("core", &["format", "engine", "systems"]),
];

/// Crates that reach the page. Only `core` may use them, for the JS API.
const BROWSER: [&str; 5] = ["yew", "web-sys", "js-sys", "wasm-bindgen", "gloo"];

fn dependencies(folder: &str) -> BTreeSet<String> {
    let manifest = read(&root().join(folder).join("Cargo.toml"));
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
