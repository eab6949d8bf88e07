//! The answer to what was clicked, and the questions and stops that follow from it.

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{Clause, why};
use tickscope_session::Action;
use yew::prelude::*;

use super::breakpoints::stop_row;
use crate::scene::Scene;
use crate::widgets::{Icon, Menu, icon_button};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// With none, it offers no stops.
    #[prop_or_default]
    pub breakpoints: Option<Rc<[Breakpoint]>>,
    /// In Compare, the name of the run.
    #[prop_or_default]
    pub side: Option<AttrValue>,
}

#[component]
pub fn Why(Props { scene, breakpoints, side }: &Props) -> Html {
    // A finding's story is told in its own panel.
    let asked = scene.selection.question.clone().filter(|_| scene.selection.finding().is_none());
    // The answer stays whole while its clauses take the cursor back, and grows when the cursor goes on.
    let asked = asked.map(|(question, asked_at)| (question, asked_at.max(scene.cursor)));
    let explanation = use_memo((scene.recording.clone(), asked.clone()), |(recording, asked)| {
        asked.as_ref().map(|(question, cursor)| why::explain(recording, question, *cursor))
    });
    let (Some(explanation), Some((question, asked_at))) = (&*explanation, asked) else {
        return Html::default();
    };
    let clause = |clause: &Clause, class: &'static str| {
        let class = classes!("clause", class, (clause.step == scene.cursor).then_some("current"));
        html! {
            <button {class} title={clause.at.clone()} onclick={scene.seek(clause.step)}>
                { scene.phrase(&clause.message) }
            </button>
        }
    };
    let follow_up = |(label, question): (&'static str, Question)| {
        html! { <button onclick={scene.on(Action::AskAt(asked_at, question))}>{ t!(label) }</button> }
    };
    let earlier = explanation.because.first().filter(|_| explanation.omitted > 0).map(|first| {
        let onclick = scene.on(Action::AskAt(first.step.saturating_sub(1), question.clone()));
        html! { <button class="link" {onclick}>{ t!("why-omitted", count = explanation.omitted) }</button> }
    });
    let stops = if breakpoints.is_some() { stops(scene, &question) } else { Vec::new() };
    let content = {
        let scene = scene.clone();
        let stops = stops.clone();
        let set = breakpoints.clone().unwrap_or_default();
        move |()| stops.iter().map(|stop| stop_row(&scene, stop, &set)).collect::<Html>()
    };
    html! {
        <section class="why" role="region" aria-label={t!("why")}>
            <h2>{ t!("why") }{ side.as_ref().map(|side| format!(" · {side}")) }</h2>
            { clause(&explanation.answer, "answer") }
            <div class="follow-ups">
                <>{ for follow_ups(&question).into_iter().map(follow_up) }</>
                <span>if !stops.is_empty() { <Menu label={html! {{t!("why-run-to")}}} {content} /> }</span>
            </div>
            { icon_button(Icon::Close, t!("close"), scene.on(Action::Dismiss)) }
            <div class="clauses" hidden={explanation.because.is_empty()}>
                <span>{ earlier }</span>
                <>{ for explanation.because.iter().map(|because| clause(because, "because")) }</>
            </div>
        </section>
    }
}

fn follow_ups(question: &Question) -> Vec<(&'static str, Question)> {
    match question.clone() {
        Question::Field(life, field) => vec![
            ("why-ask-history", Question::History(life, field)),
            ("why-ask-holders", Question::Holders(life)),
        ],
        Question::History(life, field) => vec![("why-ask-value", Question::Field(life, field))],
        Question::Life(life) => vec![("why-ask-holders", Question::Holders(life))],
        Question::Holders(life) => vec![("why-ask-life", Question::Life(life))],
        Question::Item(_) | Question::Event(_) | Question::Finding(_) => Vec::new(),
    }
}

fn stops(scene: &Scene, question: &Question) -> Vec<Breakpoint> {
    let mut stops = Vec::new();
    match question {
        Question::Field(life, name) | Question::History(life, name) => {
            stops.extend([Some(*life), None].map(|life| Breakpoint::Field { life, name: name.clone() }));
        }
        Question::Event(step) => {
            let place = scene.recording.place(*step);
            stops.extend(
                place.map(|place| Breakpoint::Source { file: place.file.to_owned(), line: place.line }),
            );
        }
        _ => {}
    }
    if let Some(life) = scene.selection.life {
        stops.extend([Breakpoint::Life(life), Breakpoint::Slot(scene.recording.lives()[life].slot)]);
    }
    stops
}
