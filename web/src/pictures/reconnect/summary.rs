//! The players to choose from, then the chosen one's session in a line.

use tickscope_engine::analysis::why::Question;
use tickscope_systems::pictures::reconnect::{Player, SessionState};
use yew::prelude::*;

use crate::scene::Scene;

pub fn draw(scene: &Scene, player: Player<'_>) -> Html {
    let chip = |choice: Player<'_>| {
        let deleted = !choice.has_session();
        let class = classes!("chip", scene.life_classes(choice.session), deleted.then_some("deleted"));
        let pressed = choice.session == player.session;
        let title = deleted.then(|| t!("reconnect-state", state = state_name(None)));
        let onclick = scene.ask(Question::Life(choice.session));
        html! { <button {class} {title} aria-pressed={pressed.to_string()} {onclick}>{ choice.name }</button> }
    };
    let session = describe(player);
    html! {
        <div class="summary">
            <span class="players">{ for player.choices().into_iter().map(chip) }</span>
            if player.is_server_down() { <span class="badge">{ t!("reconnect-down") }</span> }
            <span class="session" title={session.clone()}>{ session }</span>
        </div>
    }
}

fn describe(player: Player<'_>) -> String {
    let Some(summary) = player.summary() else { return t!("reconnect-state", state = state_name(None)) };
    let state = match summary.deadline {
        Some(deadline) => t!("reconnect-grace", deadline = deadline),
        None => t!("reconnect-state", state = state_name(Some(summary.state))),
    };
    let seat = t!("reconnect-seat", seat = summary.seat);
    [state, seat, t!("reconnect-last-input", input = summary.last_input)].join(" · ")
}

/// `None` stands for a session that is deleted.
pub fn state_keyword(state: Option<SessionState>) -> &'static str {
    state.map_or("deleted", SessionState::keyword)
}

pub fn state_name(state: Option<SessionState>) -> String {
    t!(format!("reconnect-{}", state_keyword(state)))
}
