//! A floor as a scenario draws it.

use super::types::Tile;
use crate::sink::say;
use crate::systems::Refusal;

const MOST_COLUMNS: usize = 40;
const MOST_ROWS: usize = 20;

/// For a scenario that draws no floor of its own. The player starts on the stair.
const PLAIN: [&str; 2] =
    ["#######\n#.....#\n#..>...\n#.....#\n#######", "#######\n#.....#\n...<..#\n#.....#\n#######"];

/// A rectangle of ground and walls, with one stair.
pub(super) struct Drawing {
    /// Without the player's mark.
    pub rows: Vec<String>,
    pub stair: Tile,
    /// Where the player starts, if this is the upper floor.
    pub start: Tile,
}

impl Drawing {
    pub fn plain(depth: usize) -> Self {
        Self::parse(depth, PLAIN[depth]).unwrap_or_else(|_| unreachable!("the plain floors are well drawn"))
    }

    /// `depth` is 0 for the upper floor and 1 for the lower.
    pub fn parse(depth: usize, text: &str) -> Result<Self, Refusal> {
        let (number, stair, allowed) = if depth == 0 { (1, '>', "# . > @") } else { (2, '<', "# . <") };
        let width = text.lines().next().map_or(0, |row| row.chars().count());
        if width > MOST_COLUMNS || text.lines().count() > MOST_ROWS {
            return Err(say!(
                "stairs-large-floor",
                "a floor has a limit of {columns} columns and {rows} rows",
                columns = MOST_COLUMNS,
                rows = MOST_ROWS
            ));
        }
        for (y, row) in text.lines().enumerate() {
            let odd = |&(_, mark): &(usize, char)| mark == ' ' || !allowed.contains(mark);
            if let Some((x, mark)) = row.chars().enumerate().find(odd) {
                return Err(say!(
                    "stairs-odd-mark",
                    "tile {x},{y} is {mark}, but floor {number} is drawn with {allowed}",
                    x,
                    y,
                    mark = format!("{mark:?}"),
                    number,
                    allowed
                ));
            }
            if row.len() != width {
                return Err(say!(
                    "stairs-ragged",
                    "row {y} has {count} tiles, but row 0 has {width}",
                    y,
                    count = row.len(),
                    width
                ));
            }
        }
        let stair = match find(text, stair)[..] {
            [only] => only,
            ref all => {
                return Err(say!(
                    "stairs-one-stair",
                    "floor {number} needs one stair ({stair}), and has {count}",
                    number,
                    stair,
                    count = all.len()
                ));
            }
        };
        let start = match find(text, '@')[..] {
            [] => stair,
            [only] => only,
            [_, second, ..] => {
                return Err(say!("stairs-second-player", "tile {second} is a second player (@)", second));
            }
        };
        Ok(Self { rows: text.lines().map(|row| row.replace('@', ".")).collect(), stair, start })
    }

    /// `None` past the edge.
    pub fn mark(&self, tile: Tile) -> Option<char> {
        let row = self.rows.get(usize::try_from(tile.y).ok()?)?;
        row.as_bytes().get(usize::try_from(tile.x).ok()?).copied().map(char::from)
    }
}

fn find(text: &str, wanted: char) -> Vec<Tile> {
    let marks =
        (0..).zip(text.lines()).flat_map(|(y, row)| (0..).map(move |x| Tile { x, y }).zip(row.chars()));
    marks.filter(|&(_, mark)| mark == wanted).map(|(tile, _)| tile).collect()
}
