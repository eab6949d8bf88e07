//! The place in the page where the Python editor is put. It has the text from then on, and reports each change.

use js_sys::{Object, Reflect};
use tickscope_session::{CodeAction, Playground};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::running::run;
use crate::browser::job::Job;
use crate::browser::parts::{self, CodeEditor, Editors};
use crate::panels::empty;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub playground: Playground,
    pub on_code: Callback<CodeAction>,
}

#[component]
pub fn Editor(Props { playground, on_code }: &Props) -> Html {
    let host = use_node_ref();
    let mounted = use_state(|| None::<Result<CodeEditor, ()>>);
    use_effect_with(host.clone(), {
        let text = playground.document.text().clone();
        let on_code = on_code.clone();
        let mounted = mounted.setter();
        move |host| {
            let host = host.cast::<Element>();
            let job = Job::start(move |mut pace| async move {
                let editors = parts::load::<Editors>("editor").await;
                pace.yield_if_due(|| ()).await?;
                let host = host?;
                let editor = editors.and_then(|editors| editors.mount(&host, &settings(&text, &on_code)?));
                mounted.set(Some(editor.map_err(drop)));
                Some(())
            });
            move || drop(job)
        }
    });
    let editor = (*mounted).clone().and_then(Result::ok);
    use_effect_with(editor.clone(), |editor| {
        let editor = editor.clone();
        move || editor.iter().for_each(CodeEditor::destroy)
    });
    use_effect_with((editor, playground.mistake.clone()), |(editor, mistake)| {
        let (line, message) = mistake.clone().unwrap_or_default();
        editor.iter().for_each(|editor| editor.set_mistake(line, &message));
    });
    html! {
        <>
            <div class="code-editor" ref={host} hidden={*mounted == Some(Err(()))} />
            if *mounted == Some(Err(())) { { empty(t!("code-no-editor").into()) } }
        </>
    }
}

fn settings(text: &str, on_code: &Callback<CodeAction>) -> Result<JsValue, JsValue> {
    let edit = on_code.reform(|text: String| CodeAction::Edit(text.into()));
    let start = on_code.reform(|()| run());
    let settings = Object::new();
    for (name, value) in [
        ("text", text.into()),
        ("label", t!("code-editor").into()),
        ("onChange", Closure::<dyn Fn(String)>::new(move |text| edit.emit(text)).into_js_value()),
        ("onRun", Closure::<dyn Fn()>::new(move || start.emit(())).into_js_value()),
    ] {
        Reflect::set(&settings, &name.into(), &value)?;
    }
    Ok(settings.into())
}
