//! The real panels, showing the lesson's own run.

use tickscope_course::{Answer, Form, Panel};
use tickscope_session::{OpenPage, PageAction};
use yew::prelude::*;

use super::sink::Sink;
use crate::panels::{Findings, Log, PanelId, Rules, ScenarioPanel, Slots, Source, Timeline, ValueFlow};
use crate::pictures::Picture;
use crate::scene::Scene;
use crate::views::Transport;
use crate::views::narration::Narration;
use crate::views::why::Why;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub open_page: OpenPage,
    pub on_page: Callback<PageAction>,
}

#[component]
pub fn PagePanels(Props { open_page, on_page }: &Props) -> Html {
    let act =
        use_callback(on_page.clone(), |action, on_page| on_page.emit(PageAction::Debug(Box::new(action))));
    let on_line =
        use_callback(on_page.clone(), |line, on_page| on_page.emit(PageAction::Give(Answer::Line(line))));
    let debugger = &*open_page.debugger;
    let panels = &open_page.page().panels;
    let rules = Rules {
        may_edit: open_page.may_edit(),
        may_switch: open_page.may_switch(),
        names_bugs: open_page.may_name_bugs(),
        picking: match open_page.asking() {
            Some(Form::Line { file, .. }) => Some((file.path.into(), on_line)),
            _ => None,
        },
        picked: match open_page.attempt.answer {
            Some(Answer::Line(line)) => Some(line),
            _ => None,
        },
    };
    let panel = |panel: &Panel| {
        let scene = Scene::new(debugger, &act);
        let text = debugger.document.text();
        match panel {
            Panel::Scenario => html! {
                <ScenarioPanel
                    {scene}
                    {text}
                    mistake={debugger.mistake.clone()}
                    next_commands={&debugger.next_commands}
                />
            },
            Panel::Findings if open_page.hides_verdicts() => covered(PanelId::Findings),
            Panel::Flow if matches!(open_page.asking(), Some(Form::Order(_))) => covered(PanelId::Flow),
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
                    breakpoints={&debugger.breakpoints}
                />
            },
            Panel::Sink => html! { <Sink open_page={open_page.clone()} {on_page} /> },
            Panel::Variables | Panel::Output => Html::default(),
        }
    };
    let column = |panels: &Vec<Panel>| {
        let class = classes!("column", panels.iter().all(|panel| is_narrow(*panel)).then_some("narrow"));
        html! { <div {class}>{ for panels.iter().map(panel) }</div> }
    };
    // The sink's runs are its own, and have no cursor.
    let steps = !panels.contains(&Panel::Sink)
        || panels.iter().any(|panel| !matches!(panel, Panel::Sink | Panel::Scenario));
    let what_is_hidden = if open_page.stage.cursor == open_page.stage.recording.last_step() {
        "course-findings-hidden"
    } else {
        "course-future-hidden"
    };
    html! {
        <div class="lesson-panels">
            <div hidden={!steps}><Transport debugger={debugger.clone()} act={&act} /></div>
            <div hidden={!steps}>
                if open_page.hides_verdicts() {
                    <div class="narration withheld"><p>{ t!(what_is_hidden) }</p></div>
                } else {
                    <Narration
                        scene={Scene::new(debugger, &act)}
                        remark={debugger.remark.clone()}
                        playing={debugger.playing}
                    />
                }
            </div>
            <ContextProvider<Rules> context={rules.clone()}>
                <div class={classes!("columns", debugger.mistake.is_some().then_some("out-of-date"))}>
                    { for columns(panels).iter().map(column) }
                </div>
            </ContextProvider<Rules>>
            if !open_page.hides_verdicts() { <Why scene={Scene::new(debugger, &act)} breakpoints={debugger.breakpoints.clone()} /> }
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
