//! Decides what can wait.
//!
//! Whatever can be reached only through a deferred function waits with it. That is safe for constants too, since
//! the page loads the rest before any such function runs.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_demangle::demangle;

use crate::graph::{Graph, Item};

/// Code below the page that the first screen never runs. Their types are still cloned and dropped with the session.
const LAYERS: &[&str] = &[
    "tickscope_course",
    "tickscope_engine::view::code",
    "tickscope_format::jsonl",
    "tickscope_session::course",
    "tickscope_session::gradebook",
    "tickscope_session::link::Link::decode",
    "tickscope_session::session::Session::visit",
    "tickscope_session::workshop",
    "tickscope_systems::search",
    "tickscope_systems::systems::events",
    "tickscope_systems::systems::reconnect",
    "tickscope_systems::systems::rooms",
    "tickscope_systems::systems::stairs",
];

/// Parts of the page that it never runs. What Yew makes for their components waits too.
const PARTS: &[&str] = &[
    "tickscope_web::address::visit",
    "tickscope_web::code",
    "tickscope_web::opening",
    "tickscope_web::pictures::events",
    "tickscope_web::pictures::reconnect",
    "tickscope_web::pictures::rooms",
    "tickscope_web::pictures::stairs",
    "tickscope_web::saving",
    "tickscope_web::views::compare",
    "tickscope_web::views::debug",
    "tickscope_web::views::embed",
    "tickscope_web::views::find",
    "tickscope_web::views::gallery",
    "tickscope_web::views::lessons",
    "tickscope_web::views::search",
    "tickscope_web::views::share",
    "tickscope_web::views::suite",
    "tickscope_web::views::teaching",
    "tickscope_web::views::transport",
    "tickscope_web::views::watch",
];

/// What of those the page runs as it starts.
const AT_START: &[&str] = &[
    "tickscope_course::progress",
    "tickscope_session::course::Course::new",
    "tickscope_session::workshop::Workshop::new",
    "tickscope_web::code::running::Progress",
    "tickscope_web::code::running::use_python",
];

/// The compiler makes one function of several that are alike, and gives it the name of any. Those are small.
const LEAST_BYTES: usize = 256;

pub struct Deferred {
    /// By their mangled names.
    pub functions: Vec<String>,
    /// Rising, and apart from each other.
    pub addresses: Vec<Range<usize>>,
}

impl Deferred {
    pub fn of(graph: &Graph) -> Self {
        Self::beyond(graph, is_deferred)
    }

    fn beyond(graph: &Graph, is_deferred: impl Fn(&Item) -> bool) -> Self {
        let reached = graph.reached(is_deferred);
        let items = |wanted| graph.items.iter().zip(&reached).filter(move |(_, own)| **own == wanted);
        let (kept_names, kept_bytes) = contents(items(true).map(|(item, _)| item));
        let (names, bytes) = contents(items(false).map(|(item, _)| item));
        let bytes: Vec<_> = bytes.difference(&kept_bytes).copied().collect();
        let runs = bytes.chunk_by(|before, after| before + 1 == *after);
        Self {
            functions: names.difference(&kept_names).map(|&name| name.to_owned()).collect(),
            addresses: runs.map(|run| run[0]..run[0] + run.len()).collect(),
        }
    }
}

/// The listed paths that no function has: renamed since, or wholly inlined.
pub fn unmatched(graph: &Graph) -> impl Iterator<Item = &'static str> {
    let paths: Vec<_> = graph.items.iter().filter_map(path).collect();
    let listed = LAYERS.iter().chain(PARTS).copied();
    listed.filter(move |listed| !paths.iter().any(|path| mentions(path, listed)))
}

/// The functions' names, and the constants' addresses.
fn contents<'a>(items: impl Iterator<Item = &'a Item>) -> (BTreeSet<&'a str>, BTreeSet<usize>) {
    let mut names = BTreeSet::new();
    let mut bytes = BTreeSet::new();
    for item in items {
        match item {
            Item::Function { mangled_name, .. } => names.extend([mangled_name.as_str()]),
            Item::Constant { addresses } => bytes.extend(addresses.clone()),
        }
    }
    (names, bytes)
}

fn is_deferred(item: &Item) -> bool {
    let is_large = matches!(item, Item::Function { size, .. } if *size >= LEAST_BYTES);
    let Some(path) = path(item).filter(|_| is_large) else { return false };
    let is_of_layer = LAYERS.iter().any(|listed| is_within(&path, listed)) && !is_derived(&path);
    let is_of_part = PARTS.iter().any(|listed| mentions(&path, listed));
    (is_of_layer || is_of_part) && !AT_START.iter().any(|listed| mentions(&path, listed))
}

fn is_derived(path: &str) -> bool {
    [" as core::clone::", " as core::cmp::", " as core::default::"].iter().any(|of| path.contains(of))
}

/// With no angle brackets, so that a method's path starts with that of its type.
fn path(item: &Item) -> Option<String> {
    let Item::Function { mangled_name, .. } = item else { return None };
    Some(format!("{:#}", demangle(mangled_name)).replace(['<', '>'], ""))
}

fn is_within(path: &str, listed: &str) -> bool {
    let goes_on = |next: char| next.is_alphanumeric() || next == '_';
    path.strip_prefix(listed).is_some_and(|rest| !rest.starts_with(goes_on))
}

fn mentions(path: &str, listed: &str) -> bool {
    path.match_indices(listed).any(|(start, _)| is_within(&path[start..], listed))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn function(name: &str, size: usize) -> Item {
        Item::Function { mangled_name: name.to_owned(), size }
    }

    #[test]
    fn what_only_deferred_code_reaches_waits_with_it() {
        let graph = Graph {
            items: vec![
                function("main", 1),
                function("later", 1),
                function("its_helper", 1),
                function("shared", 1),
                Item::Constant { addresses: 10..20 },
                Item::Constant { addresses: 14..16 },
            ],
            references: vec![vec![1, 3], vec![2, 3], vec![4], vec![5], vec![], vec![]],
            roots: vec![0],
        };
        let deferred = Deferred::beyond(&graph, |item| path(item).is_some_and(|path| path == "later"));
        assert_eq!(deferred.functions, ["its_helper", "later"]);
        assert_eq!(deferred.addresses, [10..14, 16..20]);
    }

    #[test]
    fn only_large_functions_of_the_named_modules_are_deferred() {
        for (name, size, expected) in [
            ("tickscope_web::code::flow::rows", LEAST_BYTES, true),
            ("<tickscope_web::code::Code as yew::FunctionProvider>::run", LEAST_BYTES, true),
            ("<yew::CreateRunner<tickscope_web::code::Code>>::run", LEAST_BYTES, true),
            ("core::ptr::drop_in_place::<tickscope_session::course::Course>", LEAST_BYTES, false),
            ("tickscope_web::code::flow::rows", LEAST_BYTES - 1, false),
            ("tickscope_web::coder::rows", LEAST_BYTES, false),
            ("<tickscope_session::course::Course>::new", LEAST_BYTES, false),
            ("<tickscope_session::course::Course as core::clone::Clone>::clone", LEAST_BYTES, false),
        ] {
            assert_eq!(is_deferred(&function(name, size)), expected, "{name}");
        }
    }
}
