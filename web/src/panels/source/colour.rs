//! The text of one line of code, coloured.

use tickscope_engine::view::source::{Class, SourceLine, Span};
use yew::prelude::*;

pub fn code_text(line: &SourceLine, wraps: bool) -> Html {
    let text = line.text();
    let blank = &text[..text.len() - text.trim_start().len()];
    // Half the indent leaves a narrow panel more of the code.
    let indent = blank.matches('\t').count() * 2 + blank.matches(' ').count() / 2;
    let mut started = false;
    let span = |span: &Span| {
        let text = if started { &span.text } else { span.text.trim_start() };
        started |= !text.is_empty();
        let class = colour_of(span.class);
        let text = if wraps { breakable(text) } else { text.into() };
        if class.is_none() && !span.recording {
            return text;
        }
        html! { <span class={classes!(class, span.recording.then_some("recording"))}>{ text }</span> }
    };
    html! {
        <span class="text" style={format!("margin-left:{indent}ch")}>
            { for line.spans.iter().map(span) }
        </span>
    }
}

pub fn colour_of(class: Class) -> Option<&'static str> {
    Some(match class {
        Class::Plain => return None,
        Class::Keyword => "c-keyword",
        Class::Type => "c-type",
        Class::Function => "c-function",
        Class::Literal => "c-literal",
        Class::Comment => "c-comment",
    })
}

/// A chain such as `self.slots[id.slot()]` has no space to wrap at, and must not wrap within a word.
fn breakable(text: &str) -> Html {
    const JOINTS: [&str; 5] = [".", "::", "(", "[", "<"];
    let mut pieces = Vec::new();
    let mut start = 0;
    for (index, next) in text.char_indices().chain([(text.len(), 'a')]) {
        let piece = &text[start..index];
        if (next.is_alphabetic() || next == '_') && JOINTS.iter().any(|joint| piece.ends_with(joint)) {
            pieces.extend([piece.into(), html! { <wbr /> }]);
            start = index;
        }
    }
    pieces.push(text[start..].into());
    pieces.into_iter().collect()
}
