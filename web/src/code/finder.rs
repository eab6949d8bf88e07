//! Lists the lines that use a name, in every file whose text is at hand.

use tickscope_engine::recording::{Place, Recording};
use tickscope_engine::view::code::uses_in;
use tickscope_engine::view::source::recorded_files;
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Shared;
use yew::prelude::*;

use crate::panels::{Shown, listing_at_hand};
use crate::scene::prose;

const MOST_LISTED: usize = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub recording: Shared<Recording>,
    pub shown: Option<Shared<Shown>>,
    pub name: AttrValue,
    pub on_pick: Callback<String>,
}

#[component]
pub fn Uses(Props { recording, shown, name, on_pick }: &Props) -> Html {
    let uses = use_memo((recording.clone(), shown.clone(), name.clone()), |_| {
        let lines = |file: &str| match shown.as_ref().filter(|shown| shown.file == file) {
            Some(shown) => uses_in(&shown.listing, name),
            None => {
                listing_at_hand(recording, file).map(|listing| uses_in(&listing, name)).unwrap_or_default()
            }
        };
        let files = recorded_files(recording).into_iter();
        files
            .flat_map(|file| lines(file).into_iter().map(move |line| (file.to_owned(), line)))
            .collect::<Vec<_>>()
    });
    let link = |(file, line): &(String, u32)| {
        let is_on_show = shown.as_ref().is_some_and(|shown| shown.file == *file);
        let label = if is_on_show { line.to_string() } else { Place { file, line: *line }.short() };
        let place = format!("{file}:{line}");
        html! { <button class="link" onclick={on_pick.reform(move |_| place.clone())}>{ label }</button> }
    };
    html! {
        <p class="uses">
            <span role="status">{ prose(&message!("code-uses", name = code(&**name), count = uses.len())) }</span>
            { for uses.iter().take(MOST_LISTED).map(link) }
            if uses.len() > MOST_LISTED { <span>{ "…" }</span> }
        </p>
    }
}
