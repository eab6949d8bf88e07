//! The link that opens the line on show in the person's own editor.

use tickscope_engine::recording::{Place, Recording};
use tickscope_engine::view::source::EDITORS;
use tickscope_session::storage::Preferences;
use yew::prelude::*;

use crate::browser::storage;
use crate::widgets::on_value;

pub fn open_in(recording: &Recording, place: Option<Place<'_>>) -> Html {
    let root = recording.header().root;
    let links = place
        .and_then(|place| EDITORS.iter().map(|editor| editor.link(root, place)).collect::<Option<Vec<_>>>());
    links
        .zip(place)
        .map_or_else(Html::default, |(links, place)| html! { <OpenIn {links} place={place.short()} /> })
}

#[derive(Properties, PartialEq)]
struct Props {
    /// One for each editor.
    links: Vec<String>,
    place: String,
}

#[component]
fn OpenIn(Props { links, place }: &Props) -> Html {
    let name = use_state(|| storage::load::<Preferences>().editor.unwrap_or_default());
    let chosen = EDITORS.iter().position(|editor| editor.name == *name).unwrap_or(0);
    let onchange = on_value(move |editor| {
        storage::change(|preferences: &mut Preferences| preferences.editor = Some(editor.clone()));
        name.set(editor);
    });
    let option = |index: usize| html! { <option selected={index == chosen}>{ EDITORS[index].name }</option> };
    html! {
        <p class="open-in">
            <a href={links[chosen].clone()}>{ t!("source-open-in", place = place.as_str()) }</a>
            <select aria-label={t!("source-editor")} {onchange}>{ for (0..EDITORS.len()).map(option) }</select>
        </p>
    }
}
