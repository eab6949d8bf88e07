//! The sentence about the current step.

use tickscope_engine::analysis::{Tone, narrate, tone};
use tickscope_format::message::Message;
use yew::prelude::*;

use crate::scene::{Scene, prose};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    #[prop_or_default]
    pub remark: Option<Message>,
    pub playing: bool,
}

#[component]
pub fn Narration(Props { scene, remark, playing }: &Props) -> Html {
    let (tone, text) = match remark {
        Some(remark) => (Tone::Caution, prose(remark)),
        None => {
            (tone(&scene.recording, scene.cursor), scene.sentence(&narrate(&scene.recording, scene.cursor)))
        }
    };
    // During play a screen reader would fall ever further behind.
    html! {
        <div
            class={classes!("narration", format!("tone-{tone:?}").to_lowercase())}
            role="status"
            aria-live={if *playing { "off" } else { "polite" }}
        >
            <p>{ text }</p>
        </div>
    }
}
