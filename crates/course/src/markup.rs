//! Markdown as a small tree. There is no node for raw HTML or an image, so neither can reach a page.

use pulldown_cmark::{Event, Parser, Tag};

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    Code(String),
    Break,
    Element(Element, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Paragraph,
    Heading,
    Quote,
    CodeBlock,
    Bullets,
    Numbers(u64),
    Item,
    Emphasis,
    Strong,
    /// Always to an `https` address.
    Link(String),
}

/// Deeper nesting keeps its text and loses its form, so that walking the tree needs little stack.
const DEEPEST: usize = 16;

pub fn parse(markdown: &str) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut open: Vec<(Option<Element>, usize)> = Vec::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(tag) => open.push((element(tag).filter(|_| open.len() < DEEPEST), nodes.len())),
            Event::End(_) => {
                if let Some((Some(element), first)) = open.pop() {
                    let children = nodes.split_off(first);
                    nodes.push(Node::Element(element, children));
                }
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                nodes.push(Node::Text(text.into_string()))
            }
            Event::Code(text) => nodes.push(Node::Code(text.into_string())),
            Event::SoftBreak => nodes.push(Node::Text(" ".to_owned())),
            Event::HardBreak => nodes.push(Node::Break),
            _ => {}
        }
    }
    nodes
}

fn element(tag: Tag<'_>) -> Option<Element> {
    Some(match tag {
        Tag::Paragraph | Tag::HtmlBlock => Element::Paragraph,
        Tag::Heading { .. } => Element::Heading,
        Tag::BlockQuote(_) => Element::Quote,
        Tag::CodeBlock(_) => Element::CodeBlock,
        Tag::List(first) => first.map_or(Element::Bullets, Element::Numbers),
        Tag::Item => Element::Item,
        Tag::Emphasis => Element::Emphasis,
        Tag::Strong => Element::Strong,
        Tag::Link { dest_url, .. } if dest_url.starts_with("https://") => {
            Element::Link(dest_url.into_string())
        }
        _ => return None,
    })
}
