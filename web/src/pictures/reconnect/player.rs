//! The player whom the picture is about.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{LifeId, SlotId, up_to};
use yew::prelude::*;

use crate::scene::Scene;

const LOOK_BACK: usize = 300;
const MOST_CHIPS: usize = 8;

pub struct Player<'a> {
    pub scene: &'a Scene,
    pub session: LifeId,
    /// The slot whose lives are the session's connections.
    pub connections: Option<SlotId>,
    pub name: &'a str,
}

impl<'a> Player<'a> {
    /// The selected one, or else the one that the program was last busy with.
    pub fn in_focus(scene: &'a Scene) -> Option<Self> {
        let recording = &scene.recording;
        let selected = scene.selection.life.or_else(|| recording.holds()[scene.selection.item()?].life);
        let by_entity = || {
            let label = recording.label(selected?);
            Self::latest(scene).find(|player| player.name == label)
        };
        let recent = (0..=scene.cursor).rev().take(LOOK_BACK).filter_map(|step| recording.about(step).life);
        (selected.and_then(|life| Self::of(scene, life)).or_else(by_entity))
            .or_else(|| recent.filter_map(|life| Self::of(scene, life)).next())
            .or_else(|| Self::latest(scene).next())
    }

    /// Whose session or connection `life` is. The two have the same slot number.
    pub fn of(scene: &'a Scene, life: LifeId) -> Option<Self> {
        let (recording, cursor) = (&*scene.recording, scene.cursor);
        let own = recording.lives()[life].slot;
        let slot = |space| recording.find_slot(recording.find_space(space)?, recording.slot_name(own));
        let (session, connections) = (slot("sessions")?, slot("connections"));
        if own != session && Some(own) != connections {
            return None;
        }
        let first = connections.and_then(|slot| recording.lives_of(slot, cursor).first());
        let name = recording.field(*first?, "player", cursor)?;
        Some(Self { scene, session: *recording.lives_of(session, cursor).first()?, connections, name })
    }

    /// The last few to join, newest first.
    fn latest(scene: &'a Scene) -> impl Iterator<Item = Self> {
        let (recording, cursor) = (&scene.recording, scene.cursor);
        let slots =
            recording.find_space("sessions").map_or(&[][..], |space| recording.slots_seen(space, cursor));
        let sessions = slots.iter().rev().filter_map(move |&slot| recording.lives_of(slot, cursor).first());
        sessions.take(MOST_CHIPS).filter_map(move |&session| Self::of(scene, session))
    }

    pub fn has_session(&self) -> bool {
        !self.scene.recording.has_ended(self.session, self.scene.cursor)
    }

    /// Whether the path was last written for this player, not for an earlier one of the same name.
    pub fn wrote(&self, path: &str) -> bool {
        let recording = &self.scene.recording;
        let latest = up_to(recording.state_writes(path), self.scene.cursor).last();
        latest.is_some_and(|&step| step >= recording.lives()[self.session].began)
    }

    /// The players to choose from, then this one's session in a line.
    pub fn summary(&self) -> Html {
        let Self { scene, session, .. } = *self;
        let mut players: Vec<_> = Self::latest(scene).collect();
        players.reverse();
        let chip = |player: &Player| {
            let class = classes!("chip", scene.life_classes(player.session));
            let (shown, onclick) = (player.session == session, scene.ask(Question::Life(player.session)));
            html! { <button {class} aria-pressed={shown.to_string()} {onclick}>{ player.name }</button> }
        };
        let down = scene.recording.state("server", scene.cursor) == Some("down");
        let facts = self.facts().join(" · ");
        html! {
            <div class="summary">
                <span class="players">{ for players.iter().map(chip) }</span>
                if down { <span class="badge">{ t!("reconnect-down") }</span> }
                <span class="clip" title={facts.clone()}>{ facts }</span>
            </div>
        }
    }

    fn facts(&self) -> Vec<String> {
        let (recording, cursor) = (&self.scene.recording, self.scene.cursor);
        let field = |name| recording.field(self.session, name, cursor).filter(|_| self.has_session());
        let state = match (field("state"), field("deadline")) {
            (Some("disconnected"), Some(deadline)) => t!("reconnect-grace", deadline = deadline),
            (state, _) => t!("reconnect-state", state = state_name(state)),
        };
        let seat = field("seat").map(|seat| t!("reconnect-seat", seat = seat));
        let input = field("input").map(|input| t!("reconnect-last-input", input = input));
        [Some(state), seat, input].into_iter().flatten().collect()
    }
}

/// A session's state in the reader's language; `None` once the session is gone.
pub fn state_name(state: Option<&str>) -> String {
    match state {
        Some(known @ ("active" | "syncing" | "disconnected" | "expired")) => t!(format!("reconnect-{known}")),
        Some(other) => other.to_owned(),
        None => t!("reconnect-deleted"),
    }
}
