//! A lesson's text as elements. Nothing in it is ever taken as HTML.

use tickscope_course::markup::{Element, Node};
use tickscope_course::{Text, Written, markup};
use yew::prelude::*;

use crate::scene::prose;
use crate::words;

/// The text in the page's language. Text that falls back to another says so, for screen readers.
pub fn written(text: &Written) -> Html {
    let (language, markdown) = text.get(words::language());
    html! { <div class="markup" lang={language.tag()}>{ nodes(&markup::parse(markdown)) }</div> }
}

/// For a title or a label, where paragraphs have no place.
pub fn inline(text: &Written) -> Html {
    let (language, markdown) = text.get(words::language());
    // A title such as "1. Spawn" is no list.
    let line = format!("\u{2060}{}", markdown.replace('\n', " "));
    let children = markup::parse(&line).into_iter().map(|block| match block {
        Node::Element(_, children) => nodes(&children),
        other => node(&other),
    });
    html! { <span lang={language.tag()}>{ for children }</span> }
}

pub fn block(text: &Text) -> Html {
    match text {
        Text::Written(text) => written(text),
        Text::Said(message) => html! { <div class="markup"><p>{ prose(message) }</p></div> },
    }
}

pub fn label(text: &Text) -> Html {
    match text {
        Text::Written(text) => inline(text),
        Text::Said(message) => html! { <span>{ prose(message) }</span> },
    }
}

fn nodes(nodes: &[Node]) -> Html {
    nodes.iter().map(node).collect()
}

fn node(node: &Node) -> Html {
    let (element, children) = match node {
        Node::Text(text) => return text.trim_start_matches('\u{2060}').into(),
        Node::Code(text) => return html! { <code>{ text }</code> },
        Node::Break => return html! { <br /> },
        Node::Element(element, children) => (element, nodes(children)),
    };
    let tag = match element {
        Element::Link(address) => {
            return html! {
                <a href={address.clone()} target="_blank" rel="noopener noreferrer">{ children }</a>
            };
        }
        Element::Numbers(first) => return html! { <ol start={first.to_string()}>{ children }</ol> },
        Element::Paragraph => "p",
        Element::Heading => "h3",
        Element::Quote => "blockquote",
        Element::CodeBlock => "pre",
        Element::Bullets => "ul",
        Element::Item => "li",
        Element::Emphasis => "em",
        Element::Strong => "strong",
    };
    html! { <@{tag}>{ children }</@> }
}
