//! Finds the imports that only recording text uses.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{File, Item, UseTree};

use crate::spans::{Source, name};

/// The names that occur in the `hidden` bytes of a file, and nowhere else but in its imports.
pub fn only_recorded(source: &Source<'_>, file: &File, hidden: &[Range<usize>]) -> BTreeSet<String> {
    let items = file.items.iter().filter(|item| !matches!(item, Item::Use(_)));
    let is_hidden = |ident: &Ident| hidden.iter().any(|bytes| bytes.contains(&source.bytes(ident).start));
    let is_member = |ident: &Ident| {
        let before = &source.text[..source.bytes(ident).start];
        before.ends_with('.') && !before.ends_with("..")
    };
    let (recording, logic): (Vec<_>, Vec<_>) = items
        .flat_map(|item| idents(item.to_token_stream()))
        .filter(|ident| !is_member(ident))
        .partition(is_hidden);
    let logic: BTreeSet<_> = logic.iter().map(name).collect();
    recording.iter().map(name).filter(|name| !logic.contains(name)).collect()
}

/// Whether all that `tree` imports is among `names`. In it, `self` stands for `parent`.
pub fn is_among(tree: &UseTree, parent: &str, names: &BTreeSet<String>) -> bool {
    match tree {
        UseTree::Path(path) => is_among(&path.tree, &name(&path.ident), names),
        UseTree::Name(last) if last.ident == "self" => names.contains(parent),
        UseTree::Name(last) => names.contains(&name(&last.ident)),
        UseTree::Rename(last) => names.contains(&name(&last.rename)),
        UseTree::Glob(_) => false,
        UseTree::Group(group) => group.items.iter().all(|tree| is_among(tree, parent, names)),
    }
}

fn idents(tokens: TokenStream) -> Vec<Ident> {
    let idents_of = |token| match token {
        TokenTree::Group(group) => idents(group.stream()),
        TokenTree::Ident(ident) => vec![ident],
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(idents_of).collect()
}
