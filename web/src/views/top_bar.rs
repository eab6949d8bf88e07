//! The bar at the top: views, the open document, files and settings.

use tickscope_format::wording::Language;
use tickscope_session::storage::Preferences;
use tickscope_session::{Command, Debugger, Session, View};
use yew::prelude::*;

use super::find::Find;
use super::layout::{self, Change, Layout};
use super::share::Share;
use crate::browser::files::{self, SourceFile};
use crate::browser::{document, storage, window};
use crate::saving;
use crate::scene::Scene;
use crate::widgets::{Icon, Menu, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: Session,
    pub command: Callback<Command>,
    pub layout: UseReducerHandle<Layout>,
    pub on_open: Callback<Vec<SourceFile>>,
    /// `None` where no file can be watched, or one is already.
    pub on_watch: Option<Callback<()>>,
    pub on_save_trace: Callback<()>,
    pub on_gallery: Callback<()>,
    pub on_help: Callback<()>,
}

#[component]
pub fn TopBar(props: &Props) -> Html {
    let Props { session, command, .. } = props;
    let tab = |view: View| {
        let name = t!(format!("view-{}", view.name()));
        html! {
            <button
                aria-current={(session.view == view).then_some("page")}
                onclick={command.reform(move |_| Command::Show(view))}
            >
                { name }
            </button>
        }
    };
    let scene = Scene::new(&session.debugger, &command.reform(Command::Debug));
    let shared = session.clone();
    let is_editing = session.view == View::Code && session.playground.is_editing;
    html! {
        <header class="top-bar">
            <h1>{ "Tickscope" }</h1>
            <nav aria-label={t!("views")}>
                { for View::ALL.map(tab) }
            </nav>
            <button
                class="document"
                hidden={session.view == View::Lessons}
                title={t!("gallery-open")}
                aria-haspopup="dialog"
                onclick={props.on_gallery.reform(drop)}
            >
                <span class="clip">{ if is_editing { t!("code-document") } else { document_name(&session.debugger) } }</span>
                { icon(Icon::Caret) }
            </button>
            <span class="gap" />
            <span class="debug-tools">
                if session.view == View::Debug {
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
            if let Some(on_watch) = &props.on_watch {
                <button class="watch" title={t!("watch-help")} onclick={on_watch.reform(drop)}>
                    { t!("watch") }
                </button>
            }
            <Menu label={html! {{t!("save")}}} content={save_list(props)} />
            <Menu
                label={html! {{t!("share")}}}
                content={move |()| html! { <Share session={shared.clone()} /> }}
            />
            { language_button(command) }
            <ThemeButton key={session.language.tag()} />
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

pub(super) fn document_name(debugger: &Debugger) -> String {
    let system = debugger.recording.header().system.and_then(tickscope_systems::systems::find);
    let has_lines = debugger.recording.execution().has_every_line();
    let kind = system.map_or_else(
        || t!(if has_lines { "code-program" } else { "trace" }),
        |system| t!(format!("{}-title", system.name)),
    );
    let title = debugger.title();
    let title = title.as_deref().or(debugger.document.trace.as_deref());
    format!("{kind} › {}", title.map_or_else(|| t!("untitled"), crate::words::document_title))
}

fn panel_list(Props { session, layout, .. }: &Props) -> Callback<(), Html> {
    let panels = layout::offered(&session.debugger);
    let layout = layout.clone();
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

fn save_list(Props { session, on_save_trace, .. }: &Props) -> Callback<(), Html> {
    let debugger = session.debugger.clone();
    let on_save_trace = on_save_trace.clone();
    let playground = &session.playground;
    let has_program =
        (session.view == View::Code && playground.is_editing) || playground.made(&debugger.recording);
    let program = has_program.then(|| playground.document.text().clone());
    Callback::from(move |()| {
        let saved = debugger.clone();
        let note = match (debugger.has_run(), &debugger.mistake) {
            (false, _) => Some(t!("save-no-run")),
            (true, Some(_)) => Some(t!("save-out-of-date")),
            (true, None) => None,
        };
        html! {
            <>
                if let Some(text) = program.clone() {
                    <button class="item" onclick={move |_| saving::save_program(&text)}>{ t!("code-save") }</button>
                }
                <button
                    class="item"
                    disabled={debugger.document.text().is_empty()}
                    onclick={move |_| saving::save_scenario(&saved)}
                >
                    { t!("save-scenario") }
                </button>
                <button class="item" disabled={!debugger.has_run()} onclick={on_save_trace.reform(drop)}>
                    { t!("save-trace") }
                </button>
                if let Some(note) = note { <p class="hint menu-note">{ note }</p> }
            </>
        }
    })
}

/// Names the other language in that language, so that someone who cannot read this one finds it.
fn language_button(command: &Callback<Command>) -> Html {
    let (other, name) = match crate::words::language() {
        Language::English => (Language::Korean, "한국어"),
        Language::Korean => (Language::English, "English"),
    };
    let onclick = command.reform(move |_| {
        storage::change(|stored: &mut Preferences| stored.language = Some(other.tag().to_owned()));
        Command::Speak(other)
    });
    html! { <button lang={other.tag()} {onclick}>{ name }</button> }
}

#[component]
fn ThemeButton() -> Html {
    let theme = use_state_eq(|| storage::load::<Preferences>().theme);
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
        storage::change(|stored: &mut Preferences| stored.theme = next.clone());
        theme.set(next);
    };
    html! {
        <button class="square" aria-label={t!("theme")} title={t!("theme")} {onclick}>
            { icon(Icon::Theme) }
        </button>
    }
}
