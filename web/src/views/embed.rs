//! The top bar of the compact page that goes in an iframe, where one panel is shown at a time.

use tickscope_format::wording::Language;
use tickscope_session::{Session, View};
use web_sys::HtmlAnchorElement;
use yew::prelude::*;

use super::layout::{self, Change, Layout};
use super::top_bar::document_name;
use crate::panels::PanelId;
use crate::{address, pictures};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// A change renders it again.
    pub language: Language,
    pub session: Session,
    pub layout: UseReducerHandle<Layout>,
}

#[component]
pub fn EmbedBar(Props { session, layout, .. }: &Props) -> Html {
    let recording = &session.debugger.recording;
    let panels = match session.view {
        View::Debug => layout::offered(&session.debugger),
        View::Compare => {
            let picture = pictures::find(recording).map(|_| PanelId::Picture);
            picture.into_iter().chain([PanelId::Slots, PanelId::Flow, PanelId::Differences]).collect()
        }
        _ => Vec::new(),
    };
    let chosen = use_state_eq(|| None);
    let picture = (!pictures::is_strip(recording)).then_some(PanelId::Picture);
    let liked = chosen.into_iter().chain(picture).chain([PanelId::Timeline, PanelId::Slots]);
    let shown = liked.into_iter().find(|panel| panels.contains(panel));
    use_effect_with((shown, layout.clone()), |(shown, layout)| {
        if let Some(panel) = shown.filter(|_| layout.maximised != *shown) {
            layout.dispatch(Change::Maximise(panel));
        }
    });
    let tab = |&panel: &PanelId| {
        let pressed = shown == Some(panel);
        let onclick = crate::widgets::set_to(&chosen, Some(panel));
        html! { <button aria-pressed={pressed.to_string()} {onclick}>{ panel.title() }</button> }
    };
    // The link is made when it is wanted, and not at every step.
    let aim = {
        let session = session.clone();
        Callback::from(move |event: Event| {
            if let Ok(fragment) = session.link().encode() {
                let anchor: HtmlAnchorElement = event.target_unchecked_into();
                anchor.set_href(&format!("{}#{fragment}", address::home()));
            }
        })
    };
    let title = if panels.is_empty() { "Tickscope".to_owned() } else { document_name(&session.debugger) };
    html! {
        // Compare renders all of its panels, and the style sheet hides all but this one.
        <header class="top-bar embed-bar" data-shown={shown.map(PanelId::key)}>
            <h1 class="clip">{ title }</h1>
            <a
                href={address::home()}
                target="_blank"
                rel="noopener"
                onpointerdown={aim.reform(Event::from)}
                onclick={aim.reform(Event::from)}
            >
                { t!("embed-open") }
            </a>
            if !panels.is_empty() {
                <div class="segments small" role="group" aria-label={t!("panels")}>
                    { for panels.iter().map(tab) }
                </div>
            }
        </header>
    }
}
