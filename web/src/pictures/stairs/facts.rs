//! What the recording says of the dungeon at a cursor.

use tickscope_engine::recording::{HoldId, LifeId, Recording, Step, up_to};
use tickscope_format::message::LifeName;

/// Column and row.
pub type Tile = (i32, i32);

pub struct Floor<'a> {
    pub number: u32,
    pub rows: Vec<&'a str>,
    /// Those who died here come first, so that they are drawn underneath.
    pub figures: Vec<Figure>,
    /// Fastest first.
    pub arrivals: Vec<(HoldId, LifeId)>,
}

/// The player or a monster.
pub struct Figure {
    pub life: LifeId,
    pub name: LifeName,
    pub floor: u32,
    pub tile: Tile,
    pub standing: Standing,
    pub listed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Player,
    Alive,
    /// Dead and taken off its floor. Its tile is where it fell.
    Gone,
    /// Dead, and on a floor all the same.
    Dead,
}

impl<'a> Floor<'a> {
    /// The floors that are drawn by `cursor`.
    pub fn all(recording: &'a Recording, cursor: Step) -> Vec<Self> {
        let lists = [1, 2].map(|number| arrivals(recording, number, cursor));
        let waiting: Vec<_> = lists.iter().flatten().map(|&(_, life)| life).collect();
        let floors = (1..).zip(lists);
        floors.filter_map(|(number, list)| Self::at(recording, number, list, &waiting, cursor)).collect()
    }

    /// `waiting` has the monsters on either floor's list.
    fn at(
        recording: &'a Recording,
        number: u32,
        arrivals: Vec<(HoldId, LifeId)>,
        waiting: &[LifeId],
        cursor: Step,
    ) -> Option<Self> {
        // More than a scenario may draw; it only bounds the work for an edited trace.
        const MOST: usize = 64;
        let rows = recording.state(&format!("floor {number}"), cursor)?.split(' ');
        let rows = rows.take(MOST).map(|row| row.get(..MOST).unwrap_or(row)).collect();
        let figures = recording
            .lives_in("", cursor)
            .take(MOST * MOST)
            .filter_map(|life| Figure::at(recording, life, waiting.contains(&life), cursor));
        let mut figures: Vec<_> = figures.filter(|figure| figure.floor == number).collect();
        figures.sort_by_key(|figure| figure.standing != Standing::Gone);
        Some(Self { number, rows, figures, arrivals })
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
    fn at(recording: &Recording, life: LifeId, listed: bool, cursor: Step) -> Option<Self> {
        let moved = recording.field_writes(life, "at", cursor).next_back()?;
        let (floor, tile) = recording.written(moved, "at")?.strip_prefix('F')?.split_once(' ')?;
        let entry = &recording.lives()[life];
        let standing = match recording.has_ended(life, cursor) {
            true if moved > entry.ended => Standing::Dead,
            true => Standing::Gone,
            false if recording.slot_name(entry.slot) == "0" => Standing::Player,
            false => Standing::Alive,
        };
        let name = recording.life_name(life);
        Some(Self { life, name, floor: floor.parse().ok()?, tile: parse_tile(tile)?, standing, listed })
    }
}

/// The tile that the player failed to enter in the turn at `cursor`.
pub fn blocked_tile(recording: &Recording, cursor: Step) -> Option<Tile> {
    const PATH: &str = "blocked tile";
    let &write = up_to(recording.state_writes(PATH), cursor).last()?;
    parse_tile(recording.state(PATH, cursor).filter(|_| write > recording.clock().at(cursor).step)?)
}

fn arrivals(recording: &Recording, floor: u32, cursor: Step) -> Vec<(HoldId, LifeId)> {
    const MOST: usize = 200;
    let name = format!("arrival list of floor {floor}");
    let entries = recording.entries(&name, cursor).take(MOST);
    let mut entries: Vec<_> =
        entries.filter_map(|hold| Some((hold, recording.holds()[hold].life?))).collect();
    // An entry is held from one step before its monster joins the list until some steps after it is taken off.
    let listed = recording.list(&name, cursor, usize::MAX);
    entries.retain(|&(hold, life)| {
        let id = format!("E{} ", recording.slot_name(recording.lives()[life].slot));
        recording.holds()[hold].step == cursor || listed.iter().any(|item| item.starts_with(&id))
    });
    let speed = |life| recording.field(life, "speed", cursor).and_then(|speed| speed.parse::<u32>().ok());
    entries.sort_by_key(|&(_, life)| std::cmp::Reverse(speed(life)));
    entries
}

fn parse_tile(text: &str) -> Option<Tile> {
    let (x, y) = text.split_once(',')?;
    Some((x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into()))
}
