//! What every panel and picture is given: a recording, a cursor, the selection, and a way to act.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{LifeId, Recording, RowId, Step};
use tickscope_engine::view::selection::Selection;
use tickscope_format::message::{LifeName, Message, Part};
use tickscope_session::{Action, Debugger, Shared};
use tickscope_systems::pictures::Viewpoint;
use yew::prelude::*;

use crate::words;

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub recording: Shared<Recording>,
    pub cursor: Step,
    pub selection: Selection,
    pub act: Callback<Action>,
}

#[derive(Properties, PartialEq)]
pub struct SceneProps {
    pub scene: Scene,
}

impl Scene {
    pub fn new(debugger: &Debugger, act: &Callback<Action>) -> Self {
        Self {
            recording: debugger.recording.clone(),
            cursor: debugger.cursor,
            selection: debugger.selection.clone(),
            act: act.clone(),
        }
    }

    /// A handler that sends `action`. It keeps the event from the handlers around it, so a chip in a
    /// clickable row does only its own thing.
    pub fn on<E: AsRef<web_sys::Event> + 'static>(&self, action: Action) -> Callback<E> {
        self.act.reform(move |event: E| {
            event.as_ref().stop_propagation();
            action.clone()
        })
    }

    pub fn seek<E: AsRef<web_sys::Event> + 'static>(&self, step: Step) -> Callback<E> {
        self.on(Action::Seek(step))
    }

    pub fn ask<E: AsRef<web_sys::Event> + 'static>(&self, question: Question) -> Callback<E> {
        self.on(Action::Ask(question))
    }

    /// Adds a line to the end of the scenario.
    pub fn append<E: AsRef<web_sys::Event> + 'static>(&self, line: impl Into<String>) -> Callback<E> {
        self.on(Action::Append(line.into()))
    }

    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { recording: &self.recording, cursor: self.cursor, selection: &self.selection }
    }

    /// What Value flow shows: the chosen subject, or else what the program is busy with.
    pub fn subject(&self) -> Option<Subject> {
        self.selection.subject.or_else(|| Subject::near(&self.recording, self.cursor))
    }

    pub fn life_id(&self, life: &LifeName) -> LifeId {
        LifeId::from_index(life.number as usize)
    }

    /// Text from the recording, such as an item's label or a list's name, in the page's language.
    pub fn quote(&self, text: &str) -> String {
        words::quoted(self.recording.quote(text))
    }

    /// A life's label, in the page's language.
    pub fn label(&self, life: LifeId) -> String {
        words::life(&self.recording.life_name(life)).label
    }

    /// The class that sets `--ink` and `--tint` to a life's colours.
    pub fn colour(&self, life: LifeId) -> String {
        crate::colours::life_class(&self.recording, life)
    }

    /// A life's colour class, with `selected` when it is the selected one.
    pub fn life_classes(&self, life: LifeId) -> Classes {
        classes!(self.colour(life), (self.selection.life == Some(life)).then_some("selected"))
    }

    /// A life's name in its colour. A click selects it, and its tooltip has the whole label and id.
    pub fn chip(&self, life: &LifeName, text: String) -> Html {
        let id = self.life_id(life);
        let title = format!("{} · {}", words::life(life).label, life.full_id());
        html! {
            <button
                class={classes!("chip", self.life_classes(id))}
                {title}
                onclick={self.ask(Question::Life(id))}
            >
                { text }
            </button>
        }
    }

    /// A sentence whose lives are chips with their generations.
    pub fn sentence(&self, message: &Message) -> Html {
        rich(words::parts_naming(message, &with_generation), |life| self.chip(&life, with_generation(&life)))
    }

    /// A sentence whose lives are only coloured, for use inside a button.
    pub fn phrase(&self, message: &Message) -> Html {
        rich(words::parts(message), |life| {
            html! {
                <span class={classes!("name", self.colour(self.life_id(&life)))}>{ life.plain() }</span>
            }
        })
    }
}

pub fn with_generation(life: &LifeName) -> String {
    let life = words::life(life);
    match (&life.generation, &life.distinction) {
        (Some(generation), None) => {
            t!("life-generation", label = life.label.as_str(), generation = generation.as_str())
        }
        // Label and generation would not tell it from another life.
        _ => life.plain(),
    }
}

/// A message that is about no recording.
pub fn prose(message: &Message) -> Html {
    rich(words::parts(message), |life| life.plain().into())
}

fn rich(parts: Vec<Part>, life: impl Fn(LifeName) -> Html) -> Html {
    let part = |part| match part {
        Part::Text(text) => text.into(),
        Part::Code(text) => html! { <code>{ text }</code> },
        Part::Life(name) => life(name),
    };
    parts.into_iter().map(part).collect()
}
