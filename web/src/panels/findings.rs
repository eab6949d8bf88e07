//! The Findings panel. Alone among the panels, it covers the whole run.

use tickscope_engine::analysis::report::{self, Verdict};
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{Clause, findings, narrate};
use tickscope_engine::recording::Recording;
use tickscope_engine::view::selection::Selection;
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_session::{Action, Shared};
use tickscope_systems::systems::Settings;
use yew::prelude::*;

use super::frame::{Panel, PanelId};
use crate::browser::viewport::{reveal_child, use_viewport};
use crate::scene::{Scene, prose};
use crate::widgets::{Icon, grouped, icon_button, set_to};

const PAGE: usize = 50;
const MOST_FAILURES: usize = 5;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// The scenario's text, or nothing for a trace that has none.
    pub text: AttrValue,
    /// The text does not run, so the recording is not its own.
    #[prop_or_default]
    pub is_broken: bool,
}

#[component]
pub fn Findings(Props { scene, text, is_broken }: &Props) -> Html {
    let recording = &scene.recording;
    let is_broken = *is_broken;
    let node = use_node_ref();
    let shown = use_state_eq(|| PAGE);
    let height = use_viewport(&node).height;
    use_effect_with((scene.selection.finding(), height, node.clone()), |(.., node)| {
        reveal_child(node, ".open", 0.0)
    });
    let found = recording.findings();
    let failures = if found.all.is_empty() { &recording.script().failures[..] } else { &[] };
    let unlisted = failures.len().saturating_sub(MOST_FAILURES);
    let failure = |&step| {
        html! {
            <li>
                <button class="row failure" onclick={scene.seek(step)}>
                    { "✗ " }
                    { scene.phrase(&narrate(recording, step)) }
                </button>
            </li>
        }
    };
    // A closed group is given no cursor and no selection, so a step does not render it again.
    let still = Scene { cursor: 0, selection: Selection::default(), ..scene.clone() };
    let group = |(group, members): (usize, &Vec<u32>)| {
        let opened = scene.selection.finding().and_then(|index| members.binary_search(&(index as u32)).ok());
        html! { <Group scene={if opened.is_some() { scene } else { &still }.clone()} {group} {opened} /> }
    };
    // They qualify every finding, so they do not scroll away with the list.
    let notices = findings::notices(recording);
    let notice = |notice| html! { <p>{ prose(notice) }</p> };
    let tools = html! {
        <span class={classes!("count", (!found.all.is_empty()).then_some("bad"))}>
            { grouped(found.all.len()) }
        </span>
    };
    html! {
        <Panel id={PanelId::Findings} {tools}>
            <div class="notices" tabindex="0" hidden={notices.is_empty()}>{ for notices.iter().map(notice) }</div>
            <div class="findings" ref={node}>
                <ul>{ for found.groups.iter().take(*shown).enumerate().map(group) }</ul>
                <div>
                    if found.groups.len() > *shown {
                        <button class="link" onclick={set_to(&shown, *shown + PAGE)}>
                            { t!("findings-more") }
                        </button>
                    }
                </div>
                <div>if found.all.is_empty() { <Summary recording={recording.clone()} {is_broken} /> }</div>
                <ul>{ for failures.iter().take(MOST_FAILURES).map(failure) }</ul>
                <p class="hint" hidden={unlisted == 0}>{ t!("findings-more-failures", count = unlisted) }</p>
            </div>
            <>{ next_move(scene, text) }</>
        </Panel>
    }
}

#[derive(Properties, PartialEq)]
struct SummaryProps {
    recording: Shared<Recording>,
    is_broken: bool,
}

/// What a run with no finding has shown. It is green only if something was checked, and says what.
#[component]
fn Summary(SummaryProps { recording, is_broken }: &SummaryProps) -> Html {
    let (class, verdict, reasons) = match report::verdict(recording) {
        _ if *is_broken => ("caution", t!("findings-unchecked"), vec![message!("findings-broken")]),
        Verdict::NothingChecked | Verdict::Incomplete => {
            ("caution", t!("findings-unchecked"), gaps(recording))
        }
        Verdict::Failed | Verdict::Warnings | Verdict::Excused => ("bad", t!("findings-failed"), Vec::new()),
        Verdict::NoFaults => ("good", format!("✓ {}", t!("findings-none")), findings::coverage(recording)),
    };
    html! {
        <p>
            <strong {class}>{ verdict }</strong>
            { for reasons.iter().map(|said| html! { <>{" "}{prose(said)}</> }) }
        </p>
    }
}

/// What the run lacks. The count of what was checked would read as a denial of the verdict.
fn gaps(recording: &Recording) -> Vec<Message> {
    findings::coverage(recording).into_iter().filter(|said| said.id != "coverage").collect()
}

#[derive(Properties, PartialEq)]
struct GroupProps {
    scene: Scene,
    group: usize,
    /// Which of its occurrences is selected.
    opened: Option<usize>,
}

/// One kind of fault at one place. Opened, it tells the story of one occurrence.
#[component]
fn Group(GroupProps { scene, group, opened }: &GroupProps) -> Html {
    let recording = &scene.recording;
    let opened = *opened;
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
            }
        </li>
    }
}

/// The fix for a bug that is on, or with none on, the bug that the scenario is about.
fn next_move(scene: &Scene, text: &str) -> Option<Html> {
    let settings = Settings::of(&scene.recording.header()).filter(|_| !text.is_empty())?;
    let (switch, value, mends) = tickscope_systems::scenario::edit::flip(text, &settings)?;
    let mends = mends && !report::passed(&scene.recording);
    let label = message!(
        if mends { "findings-fix" } else { "findings-break" },
        setting = code(format!("{} {value}", switch.name))
    );
    Some(html! {
        <div class="next-move">
            <button
                class={classes!(mends.then_some("accent"))}
                onclick={scene.on(Action::SetSwitch(switch.name, value.to_owned()))}
            >
                <span>{ prose(&label) }</span>
            </button>
        </div>
    })
}
