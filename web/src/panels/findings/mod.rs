//! The Findings panel. Alone among the panels, it covers the whole run.

mod excused;
mod group;

use group::Group;
use tickscope_engine::analysis::report::{self, Verdict};
use tickscope_engine::analysis::{findings, narrate};
use tickscope_engine::recording::Recording;
use tickscope_engine::view::findings::Listed;
use tickscope_engine::view::selection::Selection;
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_session::{Action, PanelChange, PanelState, Shared};
use tickscope_systems::systems::Settings;
use yew::prelude::*;

use super::frame::{Panel, PanelId};
use super::rules::Rules;
use crate::browser::viewport::{reveal_child, use_viewport};
use crate::scene::{Scene, prose};
use crate::widgets::{grouped, on_value, set_to};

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
    let PanelState { findings_filter, muted, .. } = use_context().unwrap_or_default();
    let listed =
        use_memo((recording.clone(), findings_filter.clone(), muted), |(recording, filter, muted)| {
            Listed::of(recording, filter, muted, crate::words::text)
        });
    // A lesson's run has one fault, which is the point of it.
    let has_tools = use_context::<Rules>().is_none() && (text.is_empty() || found.groups.len() > 1);
    let group = |&group: &usize| {
        let members = &found.groups[group];
        let opened = scene.selection.finding().and_then(|index| members.binary_search(&(index as u32)).ok());
        html! { <Group scene={if opened.is_some() { scene } else { &still }.clone()} {group} {opened} {has_tools} /> }
    };
    // They qualify every finding, so they do not scroll away with the list.
    let notices = findings::notices(recording);
    let notice = |notice| html! { <p>{ prose(notice) }</p> };
    let on_filter = scene.act.reform(|filter| Action::Panel(PanelChange::FilterFindings(filter)));
    let tools = html! {
        <>
            if has_tools && !found.all.is_empty() {
                <input
                    class="filter"
                    type="search"
                    placeholder={t!("log-filter")}
                    aria-label={t!("findings-filter")}
                    value={findings_filter}
                    oninput={on_value(move |filter| on_filter.emit(filter))}
                />
            }
            <span class={classes!("count", (!found.all.is_empty()).then_some("bad"))}>
                { grouped(found.all.len()) }
            </span>
        </>
    };
    let filtered_out = found.groups.len() - listed.groups.len() - listed.muted;
    html! {
        <Panel id={PanelId::Findings} {tools}>
            <div class="notices" tabindex="0" hidden={notices.is_empty()}>{ for notices.iter().map(notice) }</div>
            <div class="findings" ref={node}>
                <ul>{ for listed.groups.iter().take(*shown).map(group) }</ul>
                <div>
                    if listed.groups.len() > *shown {
                        <button class="link" onclick={set_to(&shown, *shown + PAGE)}>
                            { t!("findings-more") }
                        </button>
                    }
                </div>
                <div>
                    if filtered_out > 0 { <p class="hint">{ t!("findings-filtered", count = filtered_out) }</p> }
                    if listed.muted > 0 {
                        <button class="link" onclick={scene.on(Action::Panel(PanelChange::UnmuteAll))}>
                            { t!("findings-unmute", count = listed.muted) }
                        </button>
                    }
                </div>
                <div>if found.all.is_empty() { <Summary recording={recording.clone()} {is_broken} /> }</div>
                <ul>{ for failures.iter().take(MOST_FAILURES).map(failure) }</ul>
                <p class="hint" hidden={unlisted == 0}>{ t!("findings-more-failures", count = unlisted) }</p>
                <div>{ excused::excused(scene) }</div>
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
