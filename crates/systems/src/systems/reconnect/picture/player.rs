//! The player whom the picture is about.

use tickscope_engine::recording::{LifeId, SlotId, Step};

use crate::systems::reconnect::facts::{
    CONNECTIONS, DEADLINE, ENTITIES, INPUT, PLAYER, SEAT, SERVER, SESSIONS, STATE, STOPPED,
};
pub use crate::systems::reconnect::session::State as SessionState;
use crate::viewpoint::Viewpoint;

const LOOK_BACK: usize = 300;
const MOST_CHOICES: usize = 8;

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub session: LifeId,
    pub name: &'a str,
    pub(super) view: Viewpoint<'a>,
    /// The slot whose lives are the session's connections.
    pub(super) connections: SlotId,
}

/// A session as it stands.
#[derive(Debug, PartialEq)]
pub struct Summary {
    pub state: SessionState,
    /// The last tick of grace, while it runs.
    pub deadline: Option<i64>,
    pub seat: u64,
    pub last_input: i64,
}

impl<'a> Player<'a> {
    /// The one whose life is selected. Or else the one that the selected item is for, or that the program was last
    /// busy with; if that one has joined again, the new session.
    pub fn in_focus(view: Viewpoint<'a>) -> Option<Self> {
        let Viewpoint { recording, cursor, selection } = view;
        let of_life = |life| Self::of(view, life).or_else(|| Self::playing(view, life));
        let of_item = || of_life(recording.holds()[selection.item()?].life?);
        let mut recent = (0..=cursor).rev().take(LOOK_BACK).filter_map(|step| recording.about(step).life);
        let implied = || {
            let player = of_item().or_else(|| recent.find_map(|life| Self::of(view, life)));
            let player = player.or_else(|| Self::newest_first(view).next())?;
            Some(player.namesakes().next().unwrap_or(player))
        };
        selection.life.and_then(of_life).or_else(implied)
    }

    /// Whose session or connection `life` is. The two have the same slot number.
    pub(super) fn of(view: Viewpoint<'a>, life: LifeId) -> Option<Self> {
        let Viewpoint { recording, cursor, .. } = view;
        let own = recording.lives()[life].slot;
        let sessions = view.slot(SESSIONS.english, recording.slot_name(own))?;
        let connections = view.slot(CONNECTIONS.english, recording.slot_name(own))?;
        if own != sessions && own != connections {
            return None;
        }
        let session = *recording.lives_of(sessions, cursor).first()?;
        let name = recording.field(*recording.lives_of(connections, cursor).first()?, PLAYER, cursor)?;
        Some(Self { session, name, view, connections })
    }

    /// Whose entity `life` is. It is spawned just after its session, under the player's name.
    fn playing(view: Viewpoint<'a>, life: LifeId) -> Option<Self> {
        let entity = &view.recording.lives()[life];
        let is_entity =
            view.slot(ENTITIES.english, view.recording.slot_name(entity.slot)) == Some(entity.slot);
        let player = Self::newest_first(view.at(entity.began.min(view.cursor))).next()?;
        (is_entity && player.name == view.recording.label(life)).then_some(Self { view, ..player })
    }

    fn newest_first(view: Viewpoint<'a>) -> impl Iterator<Item = Self> {
        let slots = view.slots(SESSIONS.english).iter().rev().take(LOOK_BACK);
        slots.filter_map(move |&slot| Self::of(view, *view.recording.lives_of(slot, view.cursor).first()?))
    }

    /// Those who have joined under this name since, newest first.
    pub(super) fn namesakes(self) -> impl Iterator<Item = Self> {
        let later = Self::newest_first(self.view).take_while(move |other| other.session > self.session);
        later.filter(move |other| other.name == self.name)
    }

    /// The last few to join, and this one, oldest first.
    pub fn choices(self) -> Vec<Self> {
        let mut players: Vec<_> = Self::newest_first(self.view).take(MOST_CHOICES).collect();
        if players.iter().all(|other| other.session != self.session) {
            players.truncate(MOST_CHOICES - 1);
            players.push(self);
        }
        players.reverse();
        players
    }

    pub fn has_session(self) -> bool {
        !self.view.has_ended(self.session)
    }

    pub(super) fn joined(self) -> Step {
        self.view.recording.lives()[self.session].began
    }

    /// `None` once the session is deleted.
    pub fn summary(self) -> Option<Summary> {
        let Self { view, session, .. } = self;
        let state = view.field(session, STATE).filter(|_| self.has_session())?;
        Some(Summary {
            state,
            deadline: view.field(session, DEADLINE).filter(|_| state == SessionState::Disconnected),
            seat: view.field(session, SEAT)?,
            last_input: view.field(session, INPUT)?,
        })
    }

    pub fn is_server_down(self) -> bool {
        self.view.recording.state(SERVER.english, self.view.cursor) == Some(STOPPED.english)
    }
}
