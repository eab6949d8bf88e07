//! The bar of a trace that is being watched.

use std::cell::Cell;

use tickscope_format::message;
use tickscope_format::message::code;
use tickscope_session::{Action, Debugger, Growth};
use yew::prelude::*;

use crate::browser::feed::Feed;
use crate::opening::Watcher;
use crate::scene::prose;
use crate::status::Status;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub feed: Feed,
    pub debugger: Debugger,
    pub act: Callback<Action>,
    /// Takes the reason, if the watch ended by itself.
    pub on_end: Callback<Option<Status>>,
}

#[component]
pub fn WatchBar(Props { feed, debugger, act, on_end }: &Props) -> Html {
    let stop = use_memo(feed.clone(), |_| Cell::new(false));
    use_effect_with(feed.clone(), {
        let watcher =
            Watcher { feed: feed.clone(), act: act.clone(), stop: stop.clone(), on_end: on_end.clone() };
        move |_| {
            let job = watcher.start();
            move || drop(job)
        }
    });
    let is_on_show = debugger.growth != Growth::Ended;
    use_end_when_replaced(debugger.document.serial, is_on_show, on_end);
    let file = code(feed.name());
    let said = match is_on_show {
        true => message!("watch-events", file = file, count = debugger.recording.len()),
        false => message!("watch-waiting", file = file),
    };
    let follows = debugger.growth == Growth::CursorFollows;
    html! {
        <div class="watch-bar" role="region" aria-label={t!("watch-bar")}>
            <p>{ prose(&said) }</p>
            <label class="check">
                <input
                    type="checkbox"
                    checked={follows}
                    disabled={!is_on_show}
                    onchange={act.reform(move |_| Action::FollowEnd(!follows))}
                />
                { t!("watch-follow") }
            </label>
            <button class="button" onclick={move |_| stop.set(true)}>{ t!("watch-stop") }</button>
        </div>
    }
}

/// Whatever a person opens or edits meanwhile must not be pushed aside by the next event.
#[hook]
fn use_end_when_replaced(serial: u32, is_on_show: bool, on_end: &Callback<Option<Status>>) {
    let is_first = use_mut_ref(|| true);
    let on_end = on_end.clone();
    use_effect_with((serial, is_on_show), move |_| {
        if !is_first.replace(false) && !is_on_show {
            on_end.emit(None);
        }
    });
}
