//! What the recording says of the dungeon at a cursor.

use std::cmp::Reverse;

use tickscope_engine::recording::{HoldId, LifeId, up_to};
use tickscope_format::message::LifeName;

use crate::systems::stairs::facts::{
    AT, BLOCKED_TILE, DEAD, HOSTILE, SEES_PLAYER, SPEED, arrival_list, floor_path, list_item,
};
use crate::systems::stairs::types::{self, Position};
use crate::viewpoint::Viewpoint;

pub const MONSTER_FIELDS: [&str; 3] = [DEAD, SEES_PLAYER, HOSTILE];

/// More rows or columns than a scenario may draw; it only bounds the work for an edited trace.
const LARGEST: usize = 64;
const MOST_ARRIVALS: usize = 200;

/// Column and row.
pub type Tile = (i32, i32);

#[derive(Debug, PartialEq)]
pub struct Floor<'a> {
    pub number: usize,
    pub rows: Vec<&'a str>,
    /// Those who died here come first, so that they are drawn underneath.
    pub figures: Vec<Figure>,
    /// Fastest first.
    pub arrivals: Vec<(HoldId, LifeId)>,
}

/// The player or a monster.
#[derive(Debug, PartialEq)]
pub struct Figure {
    pub life: LifeId,
    pub name: LifeName,
    pub tile: Tile,
    pub standing: Standing,
    /// It is on an arrival list.
    pub listed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Player,
    Alive,
    /// Dead and taken off its floor. Its tile is where it fell.
    Gone,
    /// Dead, and on a floor all the same.
    Dead,
}

impl<'a> Floor<'a> {
    /// The floors that are drawn by the cursor.
    pub fn all(view: Viewpoint<'a>) -> Vec<Self> {
        let mut floors: Vec<_> = (0..2).filter_map(|depth| Self::without_figures(view, depth)).collect();
        let listed: Vec<_> = floors.iter().flat_map(|floor| &floor.arrivals).map(|&(_, life)| life).collect();
        let lives = view.recording.lives_in("", view.cursor).take(LARGEST * LARGEST);
        let figures: Vec<_> =
            lives.filter_map(|life| Figure::read(view, life, listed.contains(&life))).collect();
        for (number, figure) in figures {
            if let Some(floor) = floors.iter_mut().find(|floor| floor.number == number) {
                floor.figures.push(figure);
            }
        }
        for floor in &mut floors {
            floor.figures.sort_by_key(|figure| figure.standing != Standing::Gone);
        }
        floors
    }

    fn without_figures(view: Viewpoint<'a>, depth: usize) -> Option<Self> {
        let rows = view.recording.state(floor_path(depth).english(), view.cursor)?.split(' ');
        let rows = rows.take(LARGEST).map(|row| row.get(..LARGEST).unwrap_or(row)).collect();
        Some(Self { number: depth + 1, rows, figures: Vec::new(), arrivals: arrivals(view, depth) })
    }

    pub fn columns(&self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Tile, u8)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| (0..).map(move |x| (x, y)).zip(row.bytes()))
    }

    pub fn stair(&self) -> Option<Tile> {
        self.tiles().find(|(_, mark)| b"<>".contains(mark)).map(|(tile, _)| tile)
    }

    pub fn player(&self) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.standing == Standing::Player)
    }
}

impl Figure {
    /// With the number of its floor.
    fn read(view: Viewpoint<'_>, life: LifeId, listed: bool) -> Option<(usize, Self)> {
        let recording = view.recording;
        let Position { floor, tile } = view.field(life, AT)?;
        let moved = recording.field_writes(life, AT, view.cursor).next_back()?;
        let entry = &recording.lives()[life];
        let standing = match view.has_ended(life) {
            true if moved > entry.ended => Standing::Dead,
            true => Standing::Gone,
            false if recording.slot_name(entry.slot) == "0" => Standing::Player,
            false => Standing::Alive,
        };
        Some((
            floor,
            Self { life, name: recording.life_name(life), tile: (tile.x, tile.y), standing, listed },
        ))
    }
}

/// The `most` monsters of most interest, in order of spawning.
pub fn roster<'a>(floors: &'a [Floor<'_>], selected: Option<LifeId>, most: usize) -> Vec<&'a Figure> {
    let figures = floors.iter().flat_map(|floor| &floor.figures);
    let mut monsters: Vec<_> = figures.filter(|figure| figure.standing != Standing::Player).collect();
    monsters.sort_by_key(|&&Figure { life, standing, listed, .. }| {
        let lingers = standing == Standing::Dead || standing == Standing::Gone && listed;
        (Reverse((selected == Some(life), lingers, listed, standing == Standing::Alive)), life)
    });
    monsters.truncate(most);
    monsters.sort_by_key(|monster| monster.life);
    monsters
}

/// The tile that the player failed to enter in the turn at the cursor.
pub fn blocked_tile(view: Viewpoint<'_>) -> Option<Tile> {
    let &write = up_to(view.recording.state_writes(BLOCKED_TILE.english), view.cursor).last()?;
    let types::Tile { x, y } = view.state(BLOCKED_TILE.english)?;
    (write > view.tick_start()).then_some((x, y))
}

/// A move carries on from the end of the run, wherever the cursor is.
pub fn can_take_stairs(view: Viewpoint<'_>) -> bool {
    let floors = Floor::all(view.at_end());
    floors.iter().all(|floor| floor.player().is_none_or(|player| Some(player.tile) == floor.stair()))
}

fn arrivals(view: Viewpoint<'_>, depth: usize) -> Vec<(HoldId, LifeId)> {
    let Viewpoint { recording, cursor, .. } = view;
    let list = arrival_list(depth);
    let entries = recording.entries(list.english(), cursor).take(MOST_ARRIVALS);
    let mut entries: Vec<_> =
        entries.filter_map(|hold| Some((hold, recording.holds()[hold].life?))).collect();
    // An entry is held from one step before its monster joins the list until some steps after it is taken off.
    let listed = recording.list(list.english(), cursor, usize::MAX);
    entries.retain(|&(hold, life)| {
        let item = list_item(recording.slot_name(recording.lives()[life].slot), &recording.label(life));
        recording.holds()[hold].step == cursor || listed.contains(&item.as_str())
    });
    entries.sort_by_key(|&(_, life)| Reverse(view.field::<u32>(life, SPEED)));
    entries
}
