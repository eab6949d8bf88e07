//! The sequence diagram. Time runs down, a row for each moment, so no two labels can collide.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::recording::{HoldId, LifeId, Step};

use super::moments::{self, Happening, Moment};
use super::player::{Player, SessionState};
use crate::systems::reconnect::facts::{TO_CLIENTS, verdict_path};
use crate::viewpoint::Viewpoint;

const TIGHTEST_ROW: f64 = 14.0;
const LOOSEST_ROW: f64 = 22.0;

pub struct Diagram<'a> {
    player: Player<'a>,
    pub moments: Vec<Moment>,
    /// The height of each, in pixels.
    pub row: f64,
}

/// A packet's way, in pixels from the top. An end that has no row lies beyond the top or the bottom.
#[derive(Debug, PartialEq)]
pub struct Arrow {
    pub packet: HoldId,
    pub sent: f64,
    pub arrives: f64,
}

/// How long something lasted, in pixels from the top.
#[derive(Debug, PartialEq)]
pub struct Bar<T> {
    pub of: T,
    pub began: Step,
    pub top: f64,
    pub bottom: f64,
}

impl<'a> Diagram<'a> {
    pub fn new(player: Player<'a>, height: f64) -> Self {
        let moments = moments::latest(player, ((height / TIGHTEST_ROW) as usize).max(1));
        let row = (height / moments.len() as f64).clamp(TIGHTEST_ROW, LOOSEST_ROW).floor();
        Self { player, moments, row }
    }

    pub fn arrows(&self) -> impl Iterator<Item = Arrow> {
        self.moments.iter().filter_map(|moment| match moment.what {
            Happening::Sent(packet) => Some(self.arrow(packet)),
            Happening::Arrived(packet) | Happening::Due(packet) if !self.shows_sending(packet) => {
                Some(self.arrow(packet))
            }
            _ => None,
        })
    }

    pub fn shows_sending(&self, packet: HoldId) -> bool {
        self.middle_of(Happening::Sent(packet)).is_some()
    }

    pub fn is_for_client(&self, packet: HoldId) -> bool {
        self.player.view.recording.hold_event(packet).container == Some(TO_CLIENTS.english)
    }

    pub fn fate(&self, packet: HoldId) -> Fate {
        Fate::of(self.player.view.recording, packet, self.player.view.cursor)
    }

    /// The keyword of the server's verdict, if the packet that arrives at `moment` is a resume that it refused.
    pub fn refusal(&self, packet: HoldId, moment: Moment) -> Option<&'a str> {
        let Viewpoint { recording, cursor, .. } = self.player.view;
        let is_resume = recording.holds()[packet].life == Some(self.player.session);
        let path = verdict_path(self.player.name);
        let verdicts = recording.state_writes(&path);
        let &next = verdicts.get(verdicts.partition_point(|&step| step < moment.step))?;
        // A resume that meets a server that is down has no verdict, and the next one is another's.
        let is_own = next <= cursor && recording.tick_at(next) == moment.tick;
        recording.state(&path, next).filter(|_| is_resume && is_own && self.fate(packet) == Fate::Dropped)
    }

    pub fn connections(&self) -> impl Iterator<Item = Bar<LifeId>> {
        let Viewpoint { recording, cursor, .. } = self.player.view;
        let lives = recording.lives_of(self.player.connections, cursor);
        lives.iter().rev().take(self.moments.len()).rev().filter_map(move |&life| {
            let connection = &recording.lives()[life];
            // The bar takes in the row where its close arrives.
            let ended = connection.ended + Step::from(connection.ended < cursor);
            self.bar(life, connection.began, ended)
        })
    }

    /// Newest first; `None` stands for a session that is deleted.
    pub fn states(&self) -> impl Iterator<Item = Bar<Option<SessionState>>> {
        let mut until = Step::MAX;
        let changes = moments::state_changes(self.player).take(self.moments.len());
        changes.filter_map(move |(step, state)| self.bar(state, step, std::mem::replace(&mut until, step)))
    }

    fn arrow(&self, packet: HoldId) -> Arrow {
        let end =
            self.middle_of(Happening::Arrived(packet)).or_else(|| self.middle_of(Happening::Due(packet)));
        Arrow {
            packet,
            sent: self.middle_of(Happening::Sent(packet)).unwrap_or(-self.row),
            arrives: end.unwrap_or((self.moments.len() + 2) as f64 * self.row),
        }
    }

    /// `None` if it is out of view.
    fn bar<T>(&self, of: T, began: Step, ended: Step) -> Option<Bar<T>> {
        let bar = Bar { of, began, top: self.top_of(began), bottom: self.top_of(ended) };
        (bar.bottom > bar.top).then_some(bar)
    }

    fn middle_of(&self, what: Happening) -> Option<f64> {
        let index = self.moments.iter().position(|moment| moment.what == what)?;
        Some((index as f64 + 0.5) * self.row)
    }

    /// The top of the first row that is not before `step`. What has not ended runs through the present.
    fn top_of(&self, step: Step) -> f64 {
        let rows = if step > self.player.view.cursor {
            self.moments.iter().position(|moment| moment.what == Happening::Now).unwrap_or(0) + 1
        } else {
            self.moments.partition_point(|moment| moment.step < step)
        };
        rows as f64 * self.row
    }
}
