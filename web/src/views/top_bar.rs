//! The bar at the top: views, the open document, files and settings.

use tickscope_course::outline;
use tickscope_format::wording::Language;
use tickscope_session::storage::Preferences;
use tickscope_session::{Command, Debugger, Session, View, WorkshopAction};
use yew::prelude::*;

use super::find::Find;
use super::layout::{self, Change, Layout};
use super::share::Share;
use crate::browser::files::{self, SourceFile};
use crate::browser::{document, storage, window};
use crate::scene::Scene;
use crate::widgets::{Icon, Menu, icon};
use crate::{bundled, saving};

const MAIN_VIEWS: [View; 3] = [View::Debug, View::Code, View::Lessons];
const RARE_VIEWS: [View; 3] = [View::Compare, View::Search, View::Suite];

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    /// A change renders it again.
    pub language: Language,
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
    use_effect_with((), |()| show_theme());
    let is_assigned = session.view == View::Lessons && session.course.assignment.is_some();
    let is_full = !is_assigned && session.view != View::First;
    let has_document = is_full && !session.view.is_of_lessons();
    let shared = session.clone();
    let menu = props.clone();
    html! {
        <header class={classes!("top-bar", (!has_document).then_some("bare"))}>
            <h1>{ "Tickscope" }</h1>
            <>if !is_assigned { { tabs(props) } }</>
            <>if has_document { { document_button(props) } }</>
            <span class="gap" />
            <span class="debug-tools">if session.view == View::Debug { { debug_tools(props) } }</span>
            <label class="button" title={t!("open-help")} hidden={is_assigned}>
                { t!("open") }
                <input
                    class="sr-only"
                    type="file"
                    multiple=true
                    onchange={props.on_open.reform(|event| files::take_picked(&event))}
                />
            </label>
            <>if has_document { <Menu label={html! {{t!("save")}}} content={save_list(props)} /> }</>
            <>
                if is_full && !matches!(session.view, View::Build | View::Marks) {
                    <Menu label={html! {{t!("share")}}} content={move |()| html! { <Share session={shared.clone()} /> }} />
                }
            </>
            { language_button(command) }
            <>if is_full { <Menu label={html! {{t!("more")}}} content={move |()| more_list(&menu)} /> }</>
        </header>
    }
}

/// A rare view has a tab while it is on show.
fn tabs(Props { session, command, .. }: &Props) -> Html {
    let current = match session.view {
        View::First => View::Debug,
        view if view.is_of_lessons() => View::Lessons,
        view => view,
    };
    let tab = |view: View| {
        html! {
            <button aria-current={(current == view).then_some("page")} onclick={command.reform(move |_| Command::Show(view))}>
                { t!(format!("view-{}", view.name())) }
            </button>
        }
    };
    let shown = MAIN_VIEWS.into_iter().chain(RARE_VIEWS.into_iter().filter(|&view| view == current));
    html! { <nav aria-label={t!("views")}>{ for shown.map(tab) }</nav> }
}

fn document_button(Props { session, on_gallery, .. }: &Props) -> Html {
    let is_editing = session.view == View::Code && session.playground.is_editing;
    html! {
        <button class="document" title={t!("gallery-open")} aria-haspopup="dialog" onclick={on_gallery.reform(drop)}>
            <span class="clip">{ if is_editing { t!("code-document") } else { document_name(&session.debugger) } }</span>
            { icon(Icon::Caret) }
        </button>
    }
}

fn debug_tools(props: &Props) -> Html {
    let scene = Scene::new(&props.session.debugger, &props.command.reform(Command::Debug));
    html! {
        <>
            <Menu label={html! {{t!("find")}}} content={move |()| html! { <Find scene={scene.clone()} /> }} />
            <Menu label={html! {{t!("panels")}}} content={panel_list(props)} />
        </>
    }
}

fn more_list(Props { session, command, on_watch, on_help, .. }: &Props) -> Html {
    let item = |label: &str, onclick: Callback<MouseEvent>| html! { <button class="item" {onclick}>{ t!(label.to_owned()) }</button> };
    let send = |own: Command| command.reform(move |_| own.clone());
    let view = |view: View| item(&format!("view-{}", view.name()), send(Command::Show(view)));
    let lesson = (session.view == View::Code).then(|| outline(&session.debugger.recording)).flatten();
    html! {
        <>
            { for RARE_VIEWS.map(view) }
            <hr />
            <>{ lesson.map(|text| item("build-on-this", send(Command::Build(WorkshopAction::Open(text.into()))))) }</>
            <>{ on_watch.as_ref().map(|on_watch| item("watch", on_watch.reform(drop))) }</>
            { item("first-again", send(Command::ShowFirst(bundled::first_scenario().into()))) }
            { item("theme", Callback::from(|_| switch_theme())) }
            { item("help", on_help.reform(drop)) }
        </>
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

fn show_theme() {
    if let Some((root, theme)) = document().document_element().zip(storage::load::<Preferences>().theme) {
        root.set_attribute("data-theme", &theme).ok();
    }
}

fn switch_theme() {
    let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let shown = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    let is_dark = shown.map_or_else(|| query.is_some_and(|query| query.matches()), |theme| theme == "dark");
    let next = Some(if is_dark { "light" } else { "dark" }.to_owned());
    storage::change(|stored: &mut Preferences| stored.theme = next.clone());
    document().document_element().zip(next).map(|(root, theme)| root.set_attribute("data-theme", &theme));
}
