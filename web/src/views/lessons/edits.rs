//! An edit to a program, as the lines that go and the lines that come.

use tickscope_course::{Change, Edit};
use yew::prelude::*;

pub fn diff(edit: &Edit) -> Html {
    let line = |(change, text): (Change, &str)| {
        let class = format!("{change:?}").to_lowercase();
        html! { <span {class}><b>{ change.sign() }</b><span>{ text }</span></span> }
    };
    let hunks = edit.hunks.iter().map(|hunk| {
        html! { <><span class="hint">{ t!("course-line", line = i64::from(hunk.line)) }</span>{ for hunk.outdented().map(line) }</> }
    });
    html! { <code class="diff">{ for hunks }</code> }
}
