//! Finds the imports that only recording text uses.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{File, Item, UseTree};

/// The names that occur in the `hidden` bytes of a file, and nowhere else but in its imports.
pub fn only_recorded(text: &str, file: &File, hidden: &[Range<usize>]) -> BTreeSet<String> {
    let items = file.items.iter().filter(|item| !matches!(item, Item::Use(_)));
    let is_hidden =
        |ident: &Ident| hidden.iter().any(|bytes| bytes.contains(&ident.span().byte_range().start));
    let is_member = |ident: &Ident| {
        let before = &text[..ident.span().byte_range().start];
        before.ends_with('.') && !before.ends_with("..")
    };
    let (recording, logic): (Vec<_>, Vec<_>) = items
        .flat_map(|item| idents(item.to_token_stream()))
        .filter(|ident| !is_member(ident))
        .partition(is_hidden);
    let logic: BTreeSet<_> = logic.iter().map(Ident::to_string).collect();
    recording.iter().map(Ident::to_string).filter(|name| !logic.contains(name)).collect()
}

/// Whether all that `tree` imports is among `names`. In it, `self` stands for `parent`.
pub fn is_among(tree: &UseTree, parent: &str, names: &BTreeSet<String>) -> bool {
    match tree {
        UseTree::Path(path) => is_among(&path.tree, &path.ident.to_string(), names),
        UseTree::Name(last) if last.ident == "self" => names.contains(parent),
        UseTree::Name(last) => names.contains(&last.ident.to_string()),
        UseTree::Rename(last) => names.contains(&last.rename.to_string()),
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
