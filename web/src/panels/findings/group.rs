//! One group of findings, and its story.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{Clause, findings};
use tickscope_engine::view::findings::mute_key;
use tickscope_session::{Action, PanelChange, PanelState};
use yew::prelude::*;

use crate::scene::Scene;
use crate::widgets::{Icon, grouped, icon_button};

#[derive(Properties, PartialEq)]
pub struct GroupProps {
    pub scene: Scene,
    pub group: usize,
    /// Which of its occurrences is selected.
    pub opened: Option<usize>,
    pub has_tools: bool,
}

/// One kind of fault at one place. Opened, it tells the story of one occurrence.
#[component]
pub fn Group(GroupProps { scene, group, opened, has_tools }: &GroupProps) -> Html {
    let recording = &scene.recording;
    let opened = *opened;
    let number = *group;
    let group = &recording.findings().groups[*group];
    let index = group[opened.unwrap_or(0)] as usize;
    let finding = recording.findings().all[index];
    let open = |position: usize| {
        let index = group[position % group.len()] as usize;
        scene.on(Action::AskAt(recording.findings().all[index].step, Question::Finding(index)))
    };
    let clause = |clause: Clause| {
        let place = recording.place(clause.step).map(|place| place.short());
        html! {
            <li>
                <button
                    class={classes!("row", (clause.step == scene.cursor).then_some("current"))}
                    onclick={scene.seek(clause.step)}
                >
                    { scene.phrase(&clause.message) }
                    { " " }
                    <span class="place">{ place }</span>
                </button>
            </li>
        }
    };
    // Groups of one kind differ by their place, which an open one has in its story.
    let place = recording.place(finding.step).map(|place| place.short()).filter(|_| opened.is_none());
    html! {
        <li class={classes!("finding", finding.kind.severity(), opened.map(|_| "open"))}>
            <button
                class="row"
                aria-expanded={opened.is_some().to_string()}
                onclick={if opened.is_some() { scene.on(Action::Dismiss) } else { open(0) }}
            >
                <span class="badge">
                    { finding.kind.name() }
                    { (group.len() > 1).then(|| format!(" ×{}", grouped(group.len()))) }
                </span>
                { " " }
                { scene.phrase(&findings::headline(recording, index)) }
                { " " }
                <span class="place">{ place }</span>
            </button>
            if let Some(position) = opened {
                <ol class="story">{ for findings::story(recording, index).into_iter().map(clause) }</ol>
                if group.len() > 1 {
                    <div class="pager">
                        { icon_button(Icon::Left, t!("findings-previous"), open(position + group.len() - 1)) }
                        { t!("findings-occurrence", number = position + 1, count = group.len()) }
                        { icon_button(Icon::Right, t!("findings-next"), open(position + 1)) }
                    </div>
                }
                if *has_tools { <Tools scene={scene.clone()} group={number} /> }
            }
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct ToolsProps {
    scene: Scene,
    group: usize,
}

#[component]
fn Tools(ToolsProps { scene, group }: &ToolsProps) -> Html {
    let only_its_lives = use_context::<PanelState>().is_some_and(|panels| panels.only_its_lives);
    let act = scene.act.clone();
    let key = mute_key(&scene.recording, *group);
    let mute = move |_| {
        act.emit(Action::Panel(PanelChange::Mute(key.clone())));
        act.emit(Action::Select(None));
    };
    html! {
        <div class="finding-tools">
            <button
                class="toggle"
                aria-pressed={only_its_lives.to_string()}
                title={t!("findings-only-help")}
                onclick={scene.on(Action::Panel(PanelChange::ToggleOnlyItsLives))}
            >
                { t!("findings-only") }
            </button>
            <button class="toggle" title={t!("findings-mute-help")} onclick={mute}>{ t!("findings-mute") }</button>
        </div>
    }
}
