//! The Code view's panels, showing a lesson's program; or in their place, the editor for a fix.

use tickscope_course::{Answer, Form, Panel as Shown};
use tickscope_engine::view::code::{ending, narration};
use tickscope_format::message;
use tickscope_format::message::Message;
use tickscope_session::{OpenPage, PageAction};
use yew::prelude::*;

use super::panels::Props;
use crate::code::{Editor, Flow, LargeSource, LineBar, Output, Progress, Running, Variables};
use crate::panels::{Panel, PanelId, Rules};
use crate::scene::{Scene, prose};
use crate::views::narration::Narration;
use crate::widgets::{Icon, icon};

#[component]
pub fn ProgramPanels(Props { open_page, on_page }: &Props) -> Html {
    let act =
        use_callback(on_page.clone(), |action, on_page| on_page.emit(PageAction::Debug(Box::new(action))));
    let on_line =
        use_callback(on_page.clone(), |line, on_page| on_page.emit(PageAction::Give(Answer::Line(line))));
    let debugger = &*open_page.debugger;
    let scene = Scene::new(debugger, &act);
    let shows = |panel| open_page.page().panels.contains(&panel);
    let file = debugger.recording.program().source_paths().next().unwrap_or_default().to_owned();
    let rules = Rules {
        may_edit: false,
        may_switch: false,
        names_bugs: false,
        picking: matches!(open_page.asking(), Some(Form::ProgramLine(_))).then(|| (file.into(), on_line)),
        picked: if let Some(Answer::Line(line)) = open_page.attempt.answer { Some(line) } else { None },
    };
    let tools = html! {
        if open_page.written_repair().is_some() {
            <button class="button accent" onclick={on_page.reform(|_| PageAction::ShowEditor)}>{ t!("code-edit") }</button>
        }
    };
    let is_held =
        debugger.recording.len() < open_page.stage.recording.len() && open_page.written_repair().is_none();
    html! {
        <div class="lesson-panels program">
            <LineBar debugger={debugger.clone()} act={&act} />
            if debugger.cursor == open_page.stage.cursor && debugger.remark.is_none() {
                // Nobody has stepped here, so what the line before did would be news out of nowhere.
                <div class="narration tone-plain" role="status">
                    <p>{ prose(&where_now(&scene)) }{ " " }<span class="hint">{ is_held.then(|| t!("course-future-hidden")) }</span></p>
                </div>
            } else {
                <Narration scene={scene.clone()} remark={debugger.remark.clone()} playing={debugger.playing} />
            }
            <ContextProvider<Rules> context={rules}>
                <div class="code-view">
                    <div class="code-column" hidden={!shows(Shown::Source) && !shows(Shown::Output)}>
                        <>if shows(Shown::Source) { <LargeSource scene={scene.clone()} breakpoints={&debugger.breakpoints} {tools} /> }</>
                        <>if shows(Shown::Output) { <Output scene={scene.clone()} on_answer={None} /> }</>
                    </div>
                    <div class="code-column" hidden={!shows(Shown::Variables) && !shows(Shown::Flow)}>
                        <>if shows(Shown::Variables) { <Variables scene={scene.clone()} /> }</>
                        <>if shows(Shown::Flow) || scene.selection.write.is_some() { <Flow scene={scene.clone()} /> }</>
                    </div>
                </div>
            </ContextProvider<Rules>>
        </div>
    }
}

fn where_now(Scene { recording, cursor, .. }: &Scene) -> Message {
    match (ending(recording).filter(|(step, _)| step == cursor), recording.place(*cursor)) {
        (None, Some(place)) => message!("code-next", line = i64::from(place.line)),
        _ => narration(recording, *cursor),
    }
}

#[component]
pub fn Mending(Props { open_page, on_page }: &Props) -> Html {
    let progress = use_context::<Option<Progress>>().flatten();
    let OpenPage { coding, .. } = open_page;
    let tools = html! { <span class="file-name">{ "main.py" }</span> };
    html! {
        <div class="lesson-panels mending">
            <div class="transport editor-bar" role="region" aria-label={t!("code-controls")}>
                if let Some(progress) = progress {
                    <Running {progress} />
                } else {
                    <button class="button" onclick={on_page.reform(|_| PageAction::Run)}>{ icon(Icon::Play) }{ t!("course-run") }</button>
                    <span class="hint">{ t!("course-run-help") }</span>
                }
            </div>
            <Panel id={PanelId::Source} {tools}>
                <Editor
                    key={coding.edition}
                    text={open_page.program().to_owned()}
                    mistake={coding.mistake.clone()}
                    on_change={on_page.reform(|text| PageAction::Give(Answer::Program(text)))}
                    on_run={on_page.reform(|()| PageAction::Check)}
                />
            </Panel>
        </div>
    }
}
