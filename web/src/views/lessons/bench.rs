//! The real panels, showing the lesson's own run.

use tickscope_course::{Answer, Form, Panel};
use yew::prelude::*;

use super::sink::Sink;
use crate::model::{Deed, Sitting};
use crate::panels::{Findings, Log, PanelId, Rules, ScenarioPanel, Slots, Source, Timeline, ValueFlow};
use crate::pictures::Picture;
use crate::views::Transport;
use crate::views::narration::Narration;
use crate::views::why::Why;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub sitting: Sitting,
    pub deed: Callback<Deed>,
}

#[component]
pub fn Bench(Props { sitting, deed }: &Props) -> Html {
    let act = use_callback(deed.clone(), |action, deed| deed.emit(Deed::Bench(Box::new(action))));
    let on_line = use_callback(deed.clone(), |line, deed| deed.emit(Deed::Give(Answer::Line(line))));
    let (model, panels) = (&*sitting.bench, &sitting.page().panels);
    let rules = Rules {
        may_edit: sitting.may_edit(),
        may_switch: sitting.may_switch(),
        names_bugs: sitting.may_name_bugs(),
        picking: match sitting.asking() {
            Some(Form::Line { file, .. }) => Some((*file, on_line)),
            _ => None,
        },
        picked: match sitting.attempt.answer {
            Some(Answer::Line(line)) => Some(line),
            _ => None,
        },
    };
    let panel = |panel: &Panel| {
        let (scene, text) = (model.scene(&act), &model.document.text);
        match panel {
            Panel::Scenario => html! {
                <ScenarioPanel
                    {scene}
                    {text}
                    mistake={model.mistake.clone()}
                    next_commands={&model.next_commands}
                />
            },
            Panel::Findings if sitting.hides_verdicts() => covered(PanelId::Findings),
            Panel::Flow if matches!(sitting.asking(), Some(Form::Order(_))) => covered(PanelId::Flow),
            // Without the text, the panel offers no fix.
            Panel::Findings => {
                html! { <Findings {scene} text={if rules.names_bugs { text.clone() } else { "".into() }} /> }
            }
            Panel::Slots => html! { <Slots {scene} /> },
            Panel::Timeline => html! { <Timeline {scene} /> },
            Panel::Flow => html! { <ValueFlow {scene} /> },
            Panel::Log => html! { <Log {scene} /> },
            Panel::Picture => html! { <Picture {scene} /> },
            Panel::Source => html! {
                <Source
                    {scene}
                    sources={model.sources.clone()}
                    breakpoints={&model.breakpoints}
                    on_open={Callback::noop()}
                />
            },
            Panel::Sink => html! { <Sink sitting={sitting.clone()} {deed} /> },
        }
    };
    let column = |panels: &Vec<Panel>| {
        let class = classes!("column", panels.iter().all(|panel| is_narrow(*panel)).then_some("narrow"));
        html! { <div {class}>{ for panels.iter().map(panel) }</div> }
    };
    // The sink's runs are its own, and have no cursor.
    let steps = !panels.contains(&Panel::Sink)
        || panels.iter().any(|panel| !matches!(panel, Panel::Sink | Panel::Scenario));
    let veil = if sitting.stage.cursor == sitting.stage.recording.last_step() {
        "course-veil-result"
    } else {
        "course-veil"
    };
    html! {
        <div class="bench">
            <div hidden={!steps}><Transport model={model.clone()} act={&act} /></div>
            <div hidden={!steps}>
                if sitting.hides_verdicts() {
                    <div class="narration veiled"><p>{ t!(veil) }</p></div>
                } else {
                    <Narration
                        scene={model.scene(&act)}
                        remark={model.remark.clone()}
                        playing={model.playing}
                    />
                }
            </div>
            <ContextProvider<Rules> context={rules.clone()}>
                <div class={classes!("columns", model.mistake.is_some().then_some("out-of-date"))}>
                    { for columns(panels).iter().map(column) }
                </div>
            </ContextProvider<Rules>>
            if !sitting.hides_verdicts() { <Why scene={model.scene(&act)} breakpoints={&model.breakpoints} /> }
        </div>
    }
}

fn covered(id: PanelId) -> Html {
    html! { <crate::panels::Panel {id}><p class="empty">{ t!("course-hidden") }</p></crate::panels::Panel> }
}

fn is_narrow(panel: Panel) -> bool {
    matches!(panel, Panel::Scenario | Panel::Findings)
}

/// Code and graphs want height, and tables and lanes want width: the tall ones stand beside the rest.
fn columns(panels: &[Panel]) -> Vec<Vec<Panel>> {
    let is_tall =
        |panel: &Panel| matches!(panel, Panel::Scenario | Panel::Source | Panel::Flow | Panel::Sink);
    let (mut tall, mut wide): (Vec<_>, Vec<_>) = panels.iter().copied().partition(is_tall);
    if tall.len() > 1 {
        wide.splice(0..0, tall.pop());
    }
    [tall, wide].into_iter().filter(|column| !column.is_empty()).collect()
}
