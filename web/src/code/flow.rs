//! Value flow for a line trace: where the chosen value was made, passed, stored and taken out.

use tickscope_engine::recording::WriteId;
use tickscope_engine::view::code::{Hop, Lineage, last_write};
use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::Action;
use yew::prelude::*;

use crate::browser::viewport::reveal_child;
use crate::panels::{Panel, PanelId, empty};
use crate::scene::{Scene, SceneProps, prose};
use crate::widgets::{Icon, icon_button};

#[component]
pub fn Flow(SceneProps { scene }: &SceneProps) -> Html {
    let followed = scene.selection.write;
    let lineage = use_memo((scene.recording.clone(), followed), |(recording, followed)| {
        followed.map(|write| Lineage::of(recording, write))
    });
    let scroller = use_node_ref();
    use_effect_with((followed, scroller.clone()), |(_, scroller)| reveal_child(scroller, ".followed", 60.0));
    let (Some(lineage), Some(followed)) = (&*lineage, followed) else {
        return html! { <Panel id={PanelId::Flow}>{ empty(t!("code-flow-hint").into()) }</Panel> };
    };
    let tools = html! {
        <>
            <span class="hint">{ prose(&message!("code-following", name = code(&lineage.name))) }</span>
            { icon_button(Icon::Close, t!("code-unfollow"), scene.on(Action::FollowWrite(None))) }
        </>
    };
    let more = |id: &'static str| html! { <li class="more hint">{ t!(id) }</li> };
    html! {
        <Panel id={PanelId::Flow} {tools}>
            <ol class="hops" ref={scroller}>
                if lineage.has_earlier { { more("code-flow-earlier") } }
                { for lineage.hops.iter().map(|own| hop(scene, own)) }
                if lineage.has_later { { more("code-flow-later") } }
            </ol>
            { why(scene, followed) }
        </Panel>
    }
}

fn hop(scene: &Scene, hop: &Hop) -> Html {
    let kind = format!("{:?}", hop.kind).to_lowercase();
    let is_ahead = hop.step > scene.cursor;
    let place = scene.recording.place(hop.line);
    let part = |(write, text): &(WriteId, String)| {
        html! { <button class="part-of" onclick={scene.on(Action::FollowWrite(Some(*write)))}>{ text }</button> }
    };
    html! {
        <li class={classes!("hop", format!("hop-{kind}"), is_ahead.then_some("ahead"), hop.is_followed.then_some("followed"))}>
            if !hop.wait.is_empty() {
                <p class="wait">{ for hop.wait.iter().map(|said| html! { <span>{ scene.phrase(said) }{ " " }</span> }) }</p>
            }
            <button class="deed" title={place.map(|place| place.short())} onclick={scene.seek(hop.step)}>
                <span class="verb">{ t!(format!("code-hop-{kind}")) }</span>
                <code>{ &hop.code }</code>
                if hop.shows_value() { <code class="hint">{ format!("→ {}", hop.value) }</code> }
                <span class="place">{ format!("{}:{}", hop.function, place.map_or(0, |place| place.line)) }</span>
            </button>
            if !hop.parts.is_empty() {
                <p class="parts"><span class="hint">{ t!("code-made-from") }</span>{ for hop.parts.iter().map(part) }</p>
            }
        </li>
    }
}

fn why(scene: &Scene, followed: WriteId) -> Html {
    let (said, line) = last_write(&scene.recording, followed, scene.cursor);
    html! {
        <section class="last-write" aria-label={t!("code-why-title")}>
            <strong>{ t!("code-why-title") }</strong>
            if let Some(line) = line {
                <button onclick={scene.seek(line)}>{ prose(&said) }</button>
            } else {
                <span>{ prose(&said) }</span>
            }
        </section>
    }
}
