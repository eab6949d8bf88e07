//! The Code view: a large Source, and beside it the variables and the way of one value.

mod bar;
mod editor;
mod finder;
mod flow;
mod lines;
mod output;
mod running;
mod source;
mod variables;

use tickscope_session::{Action, CodeAction, Debugger, Playground};
use yew::prelude::*;

pub use self::bar::{EditorBar, LineBar, Running};
pub use self::editor::Editor;
pub use self::flow::Flow;
pub use self::output::Output;
pub use self::running::{Progress, use_python};
pub use self::source::LargeSource;
pub use self::variables::Variables;
use crate::panels::{Panel, PanelId, ValueFlow, empty};
use crate::scene::Scene;
use crate::views::{Narration, Why};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub playground: Playground,
    pub act: Callback<Action>,
    pub on_code: Callback<CodeAction>,
}

#[component]
pub fn Code(Props { debugger, playground, act, on_code }: &Props) -> Html {
    if playground.is_editing {
        return editing(playground, on_code);
    }
    let scene = Scene::new(debugger, act);
    let has_lines = !scene.recording.execution().is_empty();
    let (label, action) = match playground.way_to_edit(&scene.recording) {
        Some(action) => ("code-edit", action),
        None => ("code-write", CodeAction::ShowEditor(true)),
    };
    let tools = html! { <button class="button" onclick={on_code.reform(move |_| action.clone())}>{ t!(label) }</button> };
    let is_behind = playground.is_ahead_of(&scene.recording);
    let can_answer = playground.made(&scene.recording) && playground.running.is_none();
    let on_answer = can_answer.then(|| on_code.reform(CodeAction::Answer));
    html! {
        <>
            <Narration scene={scene.clone()} remark={debugger.remark.clone()} playing={debugger.playing} />
            <>if is_behind { <p class="behind tone-caution">{ t!("code-behind-editor") }</p> }</>
            <div class="code-view">
                <div class="code-column">
                    <LargeSource key={debugger.document.serial} scene={scene.clone()} breakpoints={&debugger.breakpoints} {tools} />
                    <Output key="output" scene={scene.clone()} {on_answer} />
                </div>
                <div class="code-column">
                    <Variables scene={scene.clone()} />
                    if has_lines {
                        <Flow scene={scene.clone()} />
                    } else {
                        <ValueFlow scene={scene.clone()} />
                    }
                </div>
            </div>
            <Why {scene} breakpoints={debugger.breakpoints.clone()} />
        </>
    }
}

fn editing(playground: &Playground, on_code: &Callback<CodeAction>) -> Html {
    let (tone, said) = match &playground.mistake {
        Some((line, _)) => ("tone-fault", t!("code-did-not-start", line = i64::from(*line))),
        None if playground.document.linked => ("tone-caution", t!("code-from-link")),
        None => ("tone-plain", t!("code-invitation")),
    };
    let waiting =
        |id: PanelId| html! { <Panel {id}>{ empty(t!(format!("code-before-{}", id.key())).into()) }</Panel> };
    html! {
        <>
            <div class={classes!("narration", tone)} role="status"><p>{ said }</p></div>
            <div class="code-view editing">
                <div class="code-column">
                    <Panel id={PanelId::Source} tools={html! { <span class="file-name">{ "main.py" }</span> }}>
                        <Editor
                            key={playground.document.serial}
                            text={playground.document.text()}
                            mistake={playground.mistake.clone()}
                            on_change={on_code.reform(|text: String| CodeAction::Edit(text.into()))}
                            on_run={on_code.reform(|()| running::run())}
                        />
                    </Panel>
                    { waiting(PanelId::Output) }
                </div>
                <div class="code-column">{ waiting(PanelId::Variables) }{ waiting(PanelId::Flow) }</div>
            </div>
        </>
    }
}
