//! What the program has printed so far, how it ends, and the box for the input that it waits for.

use tickscope_engine::view::code::{Ending, ending, output, raised_at};
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Text;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::panels::{Panel, PanelId};
use crate::scene::{Scene, prose};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    /// `None` if the program cannot be run again.
    pub on_answer: Option<Callback<Text>>,
}

#[component]
pub fn Output(Props { scene, on_answer }: &Props) -> Html {
    let (text, is_cut) = output(&scene.recording, scene.cursor);
    let end = ending(&scene.recording);
    let scroller = use_node_ref();
    use_effect_with((text.clone(), scroller.clone()), |(_, scroller)| {
        scroller.cast::<Element>().iter().for_each(|own| own.set_scroll_top(own.scroll_height()));
    });
    let is_asking = end == Some((scene.cursor, Ending::NeedsInput));
    html! {
        <Panel id={PanelId::Output} tools={outcome(scene, end)}>
            <div class="output" ref={scroller} tabindex="0">
                if is_cut { <p class="hint">{ t!("code-output-cut") }</p> }
                if text.is_empty() && !is_asking { <p class="hint">{ t!("code-output-none") }</p> }
                <pre>{ text }</pre>
            </div>
            if let Some(on_answer) = on_answer.as_ref().filter(|_| is_asking) {
                <Answer key={scene.recording.revision().id} {on_answer} />
            }
        </Panel>
    }
}

/// A run that ends badly says so from its first line on, and offers the way there.
fn outcome(scene: &Scene, end: Option<(u32, Ending)>) -> Html {
    let Some((step, end)) = end else { return Html::default() };
    let line = i64::from(scene.recording.place(step).map_or(0, |place| place.line));
    let (class, said) = match end {
        Ending::Finished => return Html::default(),
        Ending::Failed(error) => {
            let kind = error.split(':').next().unwrap_or_default();
            ("bad", message!("code-outcome-failed", error = code(kind), line = line))
        }
        Ending::Stopped(limit) if limit == "stop" => ("caution", message!("code-outcome-halted")),
        Ending::Stopped(_) => ("caution", message!("code-outcome-stopped")),
        Ending::NeedsInput => ("caution", message!("code-outcome-input")),
    };
    html! { <button class={classes!("outcome", class)} onclick={scene.seek(raised_at(&scene.recording).unwrap_or(step))}>{ prose(&said) }</button> }
}

#[derive(Properties, PartialEq)]
struct AnswerProps {
    on_answer: Callback<Text>,
}

#[component]
fn Answer(AnswerProps { on_answer }: &AnswerProps) -> Html {
    let field = use_node_ref();
    use_effect_with(field.clone(), |field| _ = field.cast::<HtmlInputElement>().map(|field| field.focus()));
    let typed = field.clone();
    let onsubmit = on_answer.reform(move |event: SubmitEvent| {
        event.prevent_default();
        typed.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default().into()
    });
    html! {
        <form class="answer-box" {onsubmit}>
            <input ref={field} aria-label={t!("code-input")} placeholder={t!("code-input")} autocapitalize="off" />
            <button class="button primary">{ t!("code-input-send") }</button>
        </form>
    }
}
