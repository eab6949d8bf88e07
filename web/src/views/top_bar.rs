//! The bar at the top: views, the open document, files and settings.

use tickscope_format::wording::Language;
use yew::prelude::*;

use super::find::Find;
use super::layout::{self, Change, Layout};
use super::share::Share;
use crate::browser::files::{self, Download, SourceFile};
use crate::browser::storage::Preferences;
use crate::browser::{document, window};
use crate::model::{Action, Model, View};
use crate::opening::file_name;
use crate::widgets::{Icon, Menu, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub model: Model,
    pub act: Callback<Action>,
    pub layout: UseReducerHandle<Layout>,
    pub on_open: Callback<Vec<SourceFile>>,
    pub on_save_trace: Callback<()>,
    pub on_gallery: Callback<()>,
    pub on_help: Callback<()>,
}

#[component]
pub fn TopBar(props: &Props) -> Html {
    let Props { model, act, .. } = props;
    let tab = |view: View| {
        let name = t!(format!("view-{view:?}").to_lowercase());
        html! {
            <button
                aria-current={(model.view == view).then_some("page")}
                onclick={act.reform(move |_| Action::Show(view))}
            >
                { name }
            </button>
        }
    };
    let (scene, shared) = (model.scene(act), model.clone());
    html! {
        <header class="top-bar">
            <h1>{ "Tickscope" }</h1>
            <nav aria-label={t!("views")}>
                { for [View::Debug, View::Compare, View::Search, View::Suite, View::Lessons].map(tab) }
            </nav>
            <button
                class="document"
                hidden={model.view == View::Lessons}
                title={t!("gallery-open")}
                aria-haspopup="dialog"
                onclick={props.on_gallery.reform(drop)}
            >
                <span class="clip">{ document_name(model) }</span>
                { icon(Icon::Caret) }
            </button>
            <span class="gap" />
            <span class="debug-tools">
                if model.view == View::Debug {
                    <Menu
                        label={html! {{t!("find")}}}
                        content={move |()| html! { <Find scene={scene.clone()} /> }}
                    />
                    <Menu label={html! {{t!("panels")}}} content={panel_list(props)} />
                }
            </span>
            <label class="button" title={t!("open-help")}>
                { t!("open") }
                <input
                    class="sr-only"
                    type="file"
                    multiple=true
                    onchange={props.on_open.reform(|event| files::take_picked(&event))}
                />
            </label>
            <Menu label={html! {{t!("save")}}} content={save_list(props)} />
            <Menu
                label={html! {{t!("share")}}}
                content={move |()| html! { <Share model={shared.clone()} /> }}
            />
            { language_button(act) }
            <ThemeButton key={model.language.tag()} />
            <button
                class="square"
                aria-label={t!("help")}
                title={t!("help")}
                onclick={props.on_help.reform(drop)}
            >
                { "?" }
            </button>
        </header>
    }
}

pub(super) fn document_name(model: &Model) -> String {
    let header = model.recording.header();
    let system = header.system.and_then(tickscope_systems::systems::find);
    let kind = system.map_or_else(|| t!("trace"), |system| t!(format!("{}-title", system.name)));
    let title = header
        .title
        .or(model.document.trace.as_deref())
        .map_or_else(|| t!("untitled"), crate::words::of_gallery);
    format!("{kind} › {title}")
}

fn panel_list(Props { model, layout, .. }: &Props) -> Callback<(), Html> {
    let (panels, layout) = (layout::offered(model), layout.clone());
    Callback::from(move |()| {
        let change = Callback::from({
            let layout = layout.dispatcher();
            move |change| layout.dispatch(change)
        });
        let row = |&panel: &crate::panels::PanelId| {
            let onchange = change.reform(move |_| Change::Toggle(panel));
            html! {
                <label class="check">
                    <input type="checkbox" checked={!layout.hidden.contains(&panel)} {onchange} />
                    { panel.title() }
                </label>
            }
        };
        html! {
            <>
                { for panels.iter().map(row) }
                <button class="item" onclick={change.reform(|_| Change::Reset)}>
                    { t!("panels-reset") }
                </button>
            </>
        }
    })
}

fn save_list(Props { model, on_save_trace, .. }: &Props) -> Callback<(), Html> {
    let (text, recording, on_save_trace) =
        (model.document.text.clone(), model.recording.clone(), on_save_trace.clone());
    Callback::from(move |()| {
        let (saved, name) = (text.clone(), file_name(recording.header().title, "tick"));
        let save_scenario = move |_| {
            let download = Download::default();
            download.add(&saved);
            download.offer(&name);
        };
        html! {
            <>
                <button class="item" disabled={text.is_empty()} onclick={save_scenario}>
                    { t!("save-scenario") }
                </button>
                <button class="item" onclick={on_save_trace.reform(drop)}>{ t!("save-trace") }</button>
            </>
        }
    })
}

/// Names the other language in that language, so that someone who cannot read this one finds it.
fn language_button(act: &Callback<Action>) -> Html {
    let (other, name) = match crate::words::language() {
        Language::English => (Language::Korean, "한국어"),
        Language::Korean => (Language::English, "English"),
    };
    let onclick = act.reform(move |_| {
        Preferences { language: Some(other.tag().to_owned()), ..Preferences::load() }.save();
        Action::Speak(other)
    });
    html! { <button lang={other.tag()} {onclick}>{ name }</button> }
}

#[component]
fn ThemeButton() -> Html {
    let theme = use_state_eq(|| Preferences::load().theme);
    use_effect_with((*theme).clone(), |theme| {
        document()
            .document_element()
            .zip(theme.as_ref())
            .map(|(root, theme)| root.set_attribute("data-theme", theme));
    });
    let onclick = move |_| {
        let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let system_is_dark = || query.is_some_and(|query| query.matches());
        let is_dark = theme.as_ref().map_or_else(system_is_dark, |theme| theme == "dark");
        let next = Some(if is_dark { "light" } else { "dark" }.to_owned());
        Preferences { theme: next.clone(), ..Preferences::load() }.save();
        theme.set(next);
    };
    html! {
        <button class="square" aria-label={t!("theme")} title={t!("theme")} {onclick}>
            { icon(Icon::Theme) }
        </button>
    }
}
