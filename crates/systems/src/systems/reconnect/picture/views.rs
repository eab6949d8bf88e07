//! What the server has near the player, beside what the client shows.

use std::collections::BTreeMap;

use tickscope_engine::recording::{LifeId, up_to};

use super::player::Player;
use crate::systems::reconnect::facts::{ENTITIES, HP, SIGHT, Seen, X, sees_path};
use crate::viewpoint::Viewpoint;

/// One entity in both views.
#[derive(Debug, PartialEq)]
pub struct Comparison {
    pub entity: LifeId,
    pub server: Option<Seen>,
    pub client: Option<Seen>,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.server != self.client
    }
}

/// In order of spawning. `None` if the run has no facts for what the client shows.
pub fn compare_views(player: Player<'_>) -> Option<Vec<Comparison>> {
    let server = on_server(player).unwrap_or_default();
    let client = on_client(player)?;
    let mut entities: Vec<_> = server.keys().chain(client.keys()).copied().collect();
    entities.sort_unstable();
    entities.dedup();
    let compare = |entity| Comparison {
        entity,
        server: server.get(&entity).copied(),
        client: client.get(&entity).copied(),
    };
    Some(entities.into_iter().map(compare).collect())
}

/// The living entities within sight of the player's own, if there is one.
fn on_server(player: Player<'_>) -> Option<BTreeMap<LifeId, Seen>> {
    let view = player.view;
    let living = view.recording.lives_in(ENTITIES.english, view.cursor).filter(|&life| !view.has_ended(life));
    let seen = |life| Some((life, Seen { hp: view.field(life, HP)?, x: view.field(life, X)? }));
    let mut entities: BTreeMap<_, _> = living.filter_map(seen).collect();
    let is_own = |life| player.has_session() && view.recording.label(life) == player.name;
    let centre = entities.iter().find(|&(&life, _)| is_own(life))?.1.x;
    let sight: u64 = view.state(SIGHT.english)?;
    entities.retain(|_, seen| seen.x.abs_diff(centre) <= sight);
    Some(entities)
}

/// Players of one name share their paths, so only what was written between two joins is this one's.
fn on_client(player: Player<'_>) -> Option<BTreeMap<LifeId, Seen>> {
    let view = player.namesakes().last().map_or(player.view, |next| player.view.at(next.joined()));
    let Viewpoint { recording, cursor, .. } = view;
    let prefix = sees_path(player.name);
    let mut entities = BTreeMap::new();
    for (path, value) in recording.states_under(&prefix, cursor) {
        if *up_to(recording.state_writes(path), cursor).last()? > player.joined() {
            let slot = view.slot(ENTITIES.english, &path[prefix.len()..])?;
            let life = *recording.lives_of(slot, cursor).first()?;
            entities.extend(view.fact::<Option<Seen>>(value)?.map(|seen| (life, seen)));
        }
    }
    Some(entities)
}
