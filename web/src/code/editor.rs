//! The place in the page where an editor is put. It has the text from then on, and reports each change.

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::job::Job;
use crate::browser::parts::{self, CodeEditor, Editors};
use crate::panels::empty;

/// All but `mistake` are read once.
#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub text: AttrValue,
    /// A line, and what is wrong there.
    pub mistake: Option<(u32, AttrValue)>,
    pub on_change: Callback<String>,
    #[prop_or_default]
    pub on_run: Callback<()>,
    /// With this, the text is a lesson and not Python. It gets the line that the caret is on.
    #[prop_or_default]
    pub on_caret: Option<Callback<u32>>,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let host = use_node_ref();
    let mounted = use_state(|| None::<Result<CodeEditor, ()>>);
    use_effect_with(host.clone(), {
        let props = props.clone();
        let mounted = mounted.setter();
        move |host| {
            let host = host.cast::<Element>();
            let job = Job::start(move |mut pace| async move {
                let editors = parts::load::<Editors>("editor").await;
                pace.yield_if_due(|| ()).await?;
                let host = host?;
                let editor = editors.and_then(|editors| editors.mount(&host, &settings(props)?));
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
    // An edit takes the mark away, and the mistake may still be there.
    use_effect_with((editor, props.mistake.clone(), props.text.clone()), |(editor, mistake, _)| {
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

fn settings(Props { text, on_change, on_run, on_caret, .. }: Props) -> Result<JsValue, JsValue> {
    let label = t!(if on_caret.is_some() { "build-editor" } else { "code-editor" });
    let on_caret =
        on_caret.map(|own| Closure::<dyn Fn(u32)>::new(move |line| own.emit(line)).into_js_value());
    let settings = Object::new();
    for (name, value) in [
        ("text", text.as_str().into()),
        ("label", label.into()),
        ("onChange", Closure::<dyn Fn(String)>::new(move |text| on_change.emit(text)).into_js_value()),
        ("onRun", Closure::<dyn Fn()>::new(move || on_run.emit(())).into_js_value()),
        ("onCaret", on_caret.unwrap_or_default()),
    ] {
        Reflect::set(&settings, &name.into(), &value)?;
    }
    Ok(settings.into())
}
