//! Where in a file's text each node of its syntax tree is.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;

/// Each name in the tree ends in this and the number of its token.
const TAG: &str = "__at";

pub struct Source<'a> {
    pub text: &'a str,
    tokens: Vec<Range<usize>>,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> syn::Result<(Self, syn::File)> {
        let mut source = Self { text, tokens: Vec::new() };
        let tagged = source.tag(text.replace("///", "// ").replace("//!", "// ").parse()?);
        Ok((source, syn::parse2(tagged)?))
    }

    pub fn bytes(&self, node: &impl ToTokens) -> Range<usize> {
        let leaves = leaves(node.to_token_stream());
        let first = leaves.iter().enumerate().find_map(|(index, leaf)| {
            Some(leaf.as_ref()?.to_string().split_once(TAG)?.1.parse::<usize>().ok()? - index)
        });
        first.map_or(0..0, |first| self.tokens[first].start..self.tokens[first + leaves.len() - 1].end)
    }

    fn tag(&mut self, tokens: TokenStream) -> TokenStream {
        let tag = |token| match token {
            TokenTree::Group(group) => {
                self.pass(1);
                let inside = self.tag(group.stream());
                self.pass(1);
                Group::new(group.delimiter(), inside).into()
            }
            token => {
                let text = token.to_string();
                let number = self.tokens.len();
                self.pass(text.len());
                match syn::parse2::<Ident>(token.clone().into()) {
                    Ok(ident) => Ident::new(&format!("{text}{TAG}{number}"), ident.span()).into(),
                    Err(_) if text == "true" || text == "false" => {
                        Ident::new(&format!("{text}{TAG}{number}"), token.span()).into()
                    }
                    Err(_) => token,
                }
            }
        };
        tokens.into_iter().map(tag).collect()
    }

    fn pass(&mut self, length: usize) {
        let mut rest = self.text[self.tokens.last().map_or(0, |last| last.end)..].trim_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, below)| below.trim_start());
        }
        let start = self.text.len() - rest.len();
        self.tokens.push(start..start + length);
    }
}

pub fn name(ident: &Ident) -> String {
    ident.to_string().split(TAG).next().unwrap_or_default().to_owned()
}

fn leaves(tokens: TokenStream) -> Vec<Option<Ident>> {
    let leaves_of = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => leaves(group.stream()),
        TokenTree::Group(group) => [vec![None], leaves(group.stream()), vec![None]].concat(),
        TokenTree::Ident(ident) => vec![Some(ident)],
        _ => vec![None],
    };
    tokens.into_iter().flat_map(leaves_of).collect()
}
