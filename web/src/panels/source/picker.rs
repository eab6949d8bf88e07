//! The choice of the file on show.

use std::collections::BTreeMap;
use std::rc::Rc;

use tickscope_engine::recording::{Place, Recording};
use tickscope_engine::view::source::recorded_files;
use tickscope_session::Shared;
use yew::prelude::*;

use super::text::system_of;
use crate::widgets::on_value;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub recording: Shared<Recording>,
    pub file: AttrValue,
    pub on_pick: Callback<String>,
}

#[component]
pub fn Picker(Props { recording, file, on_pick }: &Props) -> Html {
    let node = use_node_ref();
    let options = use_memo(recording.clone(), |recording| options(recording));
    // An option's `selected` attribute has no effect once a person has picked.
    use_effect_with((node.clone(), file.clone(), Rc::as_ptr(&options)), |(node, file, _)| {
        if let Some(select) = node.get() {
            js_sys::Reflect::set(&select, &"value".into(), &file.as_str().into()).ok();
        }
    });
    let on_pick = on_pick.clone();
    html! {
        <select
            class="source-file"
            ref={node}
            aria-label={t!("source-file")}
            title={file}
            onchange={on_value(move |file| on_pick.emit(file))}
        >
            { (*options).clone() }
        </select>
    }
}

/// Each file by its name, or by its path where two have one name.
fn options(recording: &Recording) -> Html {
    let paths: Vec<_> = match system_of(recording) {
        Some(system) => system.sources.iter().map(|file| file.path).collect(),
        None => recorded_files(recording).into_iter().collect(),
    };
    let name = |file| Place { file, line: 0 }.file_name();
    let mut counts = BTreeMap::<_, usize>::new();
    paths.iter().for_each(|path| *counts.entry(name(path)).or_default() += 1);
    let option = |path| {
        let label = if counts[name(path)] > 1 { path } else { name(path) };
        html! { <option value={path.to_owned()}>{ label }</option> }
    };
    paths.iter().copied().map(option).collect()
}
