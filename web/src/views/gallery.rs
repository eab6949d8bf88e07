//! The index of scenarios and sample traces, by system, with the person's own earlier drafts.

use tickscope_session::storage::{Drafts, Programs, Shelf};
use tickscope_session::{Action, CodeAction, Shared, Text};
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems::{SYSTEMS, System};
use yew::prelude::*;

use super::drafts::Draft;
use crate::browser::storage;
use crate::bundled;
use crate::widgets::Dialog;
use crate::words::{gallery_symptom, gallery_title};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Callback<Action>,
    pub on_code: Callback<CodeAction>,
    pub on_close: Callback<()>,
}

struct Section {
    title: String,
    summary: String,
    entries: Vec<Entry>,
}

struct Entry {
    title: String,
    symptom: String,
    /// The bugs that it has on.
    bugs: Vec<String>,
    open: Opening,
    /// The text, if it is a draft.
    draft: Option<Text>,
}

#[derive(Clone)]
enum Opening {
    InDebugger(Action),
    InEditor(CodeAction),
}

#[component]
pub fn Gallery(Props { act, on_code, on_close }: &Props) -> Html {
    let sections = use_memo((), |()| sections());
    let chosen = use_state_eq(|| 0);
    let filter = use_state_eq(String::new);
    let wanted = filter.trim().to_lowercase();
    let card = |entry: &Entry| {
        let act = act.clone();
        let on_code = on_code.clone();
        let on_close = on_close.clone();
        let open = entry.open.clone();
        let onclick = move |_| {
            match open.clone() {
                Opening::InDebugger(action) => act.emit(action),
                Opening::InEditor(action) => on_code.emit(action),
            }
            on_close.emit(());
        };
        let card = html! {
            <button class="card" {onclick}>
                <strong>{ &entry.title }</strong>
                <span>{ &entry.symptom }</span>
                <span class="badges">
                    { for entry.bugs.iter().map(|bug| html! { <span class="badge">{bug}</span> }) }
                </span>
            </button>
        };
        let title = entry.title.clone();
        match (&entry.draft, &entry.open) {
            (Some(text), Opening::InEditor(_)) => {
                html! { <Draft<Programs> {text} {title}>{ card }</Draft<Programs>> }
            }
            (Some(text), _) => html! { <Draft<Drafts> {text} {title}>{ card }</Draft<Drafts>> },
            (None, _) => html! { <li>{ card }</li> },
        }
    };
    let matches = |entry: &&Entry| {
        format!("{} {} {}", entry.title, entry.symptom, entry.bugs.join(" ")).to_lowercase().contains(&wanted)
    };
    let shown = sections.iter().enumerate().filter(|(index, section)| {
        if wanted.is_empty() {
            *index == *chosen
        } else {
            section.entries.iter().any(|entry| matches(&entry))
        }
    });
    let shown: Vec<_> = shown
        .map(|(_, section)| {
            html! {
                <section>
                    <h3>{ &section.title }</h3>
                    <p class="hint">{ &section.summary }</p>
                    <ul>{ for section.entries.iter().filter(matches).map(card) }</ul>
                </section>
            }
        })
        .collect();
    let tab = |(index, section): (usize, &Section)| {
        let chosen_now = *chosen == index && wanted.is_empty();
        let chosen = chosen.setter();
        let filter = filter.setter();
        let onclick = move |_| {
            chosen.set(index);
            filter.set(String::new());
        };
        html! {
            <button class="item spread" aria-pressed={chosen_now.to_string()} {onclick}>
                { &section.title }
                <span class="hint">{ section.entries.len() }</span>
            </button>
        }
    };
    let set_filter = filter.setter();
    html! {
        <Dialog title={t!("gallery")} class="gallery" {on_close}>
            <div class="dialog-body">
                <nav aria-label={t!("gallery-sections")}>
                    <input
                        type="search"
                        value={(*filter).clone()}
                        placeholder={t!("gallery-filter")}
                        aria-label={t!("gallery-filter")}
                        oninput={crate::widgets::on_value(move |text| set_filter.set(text))}
                    />
                    <div>{ for sections.iter().enumerate().map(tab) }</div>
                </nav>
                <div class="entries">
                    if shown.is_empty() {
                        <p class="empty">{ t!("gallery-no-match") }</p>
                    } else {
                        { for shown }
                    }
                </div>
            </div>
        </Dialog>
    }
}

fn sections() -> Vec<Section> {
    let mut drafts: Vec<_> =
        storage::load::<Drafts>().all().map(|text| draft(text.to_owned().into())).collect();
    drafts
        .extend(storage::load::<Programs>().drafts().all().map(|text| program_draft(text.to_owned().into())));
    let blank = Entry {
        title: t!("code-write"),
        symptom: t!("gallery-blank-program"),
        bugs: Vec::new(),
        open: Opening::InEditor(CodeAction::Open("\n".into(), Text::default())),
        draft: None,
    };
    let programs =
        bundled::gallery("programs/").filter_map(|(name, text)| trace(name, text)).chain([blank]).collect();
    let traces = bundled::gallery("traces/").filter_map(|(name, text)| trace(name, text)).collect();
    let others = [("gallery-programs", programs), ("gallery-traces", traces), ("gallery-drafts", drafts)];
    let others =
        others.map(|(id, entries)| Section { title: t!(id), summary: t!(format!("{id}-summary")), entries });
    SYSTEMS
        .iter()
        .map(|system| of_system(system))
        .chain(others)
        .filter(|section| !section.entries.is_empty())
        .collect()
}

/// Those that show one bug come first, in the order of the switches. The regression suite has its own view.
fn of_system(system: &'static System) -> Section {
    let folder = format!("{}/", system.name);
    let texts = bundled::gallery(&folder).filter(|(name, _)| !name.contains('/')).map(|(_, text)| text);
    let mut scenarios: Vec<_> = texts.filter_map(|text| Some((Scenario::parse(text).ok()?, text))).collect();
    scenarios.sort_by_key(|(scenario, text)| {
        let first_bug = scenario.settings.iter().position(|(switch, value)| switch.bugs.contains(&value));
        (
            scenario.settings.bugs().count() != 1,
            scenario.settings.changed().count() > 1,
            first_bug,
            text.len(),
        )
    });
    let entry = |(scenario, text): (Scenario, &'static str)| Entry {
        symptom: gallery_symptom(text, &edit::first_comment(text).unwrap_or_default()),
        bugs: scenario.settings.bugs().map(|(switch, value)| format!("{} {value}", switch.name)).collect(),
        title: gallery_title(text, &scenario.title.unwrap_or_default()),
        open: Opening::InDebugger(Action::Open(text.into())),
        draft: None,
    };
    let blank = Entry {
        title: t!("gallery-blank"),
        symptom: t!("gallery-blank-summary"),
        bugs: Vec::new(),
        open: Opening::InDebugger(Action::Open(format!("system {}\n\n", system.name).into())),
        draft: None,
    };
    let entries = scenarios.into_iter().map(entry).chain([blank]).collect();
    Section {
        title: t!(format!("{}-title", system.name)),
        summary: t!(format!("{}-summary", system.name)),
        entries,
    }
}

fn trace(name: &'static str, text: &str) -> Option<Entry> {
    let recording = tickscope_engine::recording::read(text.as_bytes()).ok()?;
    Some(Entry {
        title: gallery_title(text, recording.header().title.unwrap_or(name)),
        symptom: recording
            .logs()
            .first()
            .and_then(|&step| recording.log_text(step))
            .map(|line| gallery_symptom(text, line))
            .unwrap_or_default(),
        bugs: recording
            .findings()
            .all
            .first()
            .map(|fault| fault.kind.name().to_owned())
            .into_iter()
            .collect(),
        open: Opening::InDebugger(Action::OpenTrace(name.into(), Shared::new(recording))),
        draft: None,
    })
}

fn draft(text: AttrValue) -> Entry {
    let last_line = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    Entry {
        title: edit::title_of(&text).unwrap_or_else(|| t!("untitled")),
        symptom: t!(
            "gallery-draft",
            count = text.lines().count(),
            last = last_line.chars().take(60).collect::<String>()
        ),
        bugs: Vec::new(),
        open: Opening::InDebugger(Action::Open(text.clone())),
        draft: Some(text),
    }
}

fn program_draft(text: AttrValue) -> Entry {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    Entry {
        title: format!("Python: {}", first_line.chars().take(40).collect::<String>()),
        open: Opening::InEditor(CodeAction::Open(text.clone(), Text::default())),
        ..draft(text)
    }
}
