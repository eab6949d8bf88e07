//! How the floors, the roster and the buttons share the picture. Lengths are in pixels, as in the style sheet.

use super::floors::Floor;
use crate::viewpoint::Size;

/// Above and to the left of a grid, for the numbers of its columns and rows.
pub const RULER: f64 = 14.0;
/// Below and to the right, for the mark of a move over the edge.
pub const MARGIN: f64 = 4.0;

const PADDING: f64 = 8.0;
const GAP: f64 = 12.0;
/// A floor's heading and its arrival list.
const CAPTIONS: f64 = 46.0;
const NARROWEST_FLOOR: f64 = 180.0;
const SMALLEST_TILE: u32 = 2;
const LARGEST_TILE: u32 = 56;
/// In a smaller tile, a monster's initial cannot be read.
const READABLE_TILE: f64 = 16.0;
/// From this height the buttons go under the floors, beside three monsters.
const TALL: f64 = 290.0;
const TALL_FOOT: f64 = 88.0;
/// Below this height only a selected monster is worth a row.
const LOW: f64 = 210.0;
/// Below this width there is no room for the roster beside the buttons.
const NARROW: f64 = 520.0;
/// From this height a narrow picture has room for three monsters above its buttons.
const VERY_TALL: f64 = 480.0;
const ONE_ROW: f64 = 22.0;
const SIDE_PAD: f64 = 116.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    SideBySide,
    Stacked,
    /// Both floors together would be too small to read.
    OneAtATime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Buttons {
    BesideFloors,
    BesideRoster,
    UnderRoster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub tile: f64,
    pub arrangement: Arrangement,
    pub buttons: Buttons,
    /// How many monsters the roster has rows for.
    pub monsters: usize,
}

impl Layout {
    pub fn new(floors: &[Floor<'_>], size: Size, has_buttons: bool, has_selection: bool) -> Self {
        let (buttons, monsters) = match size {
            Size { height: ..TALL, .. } => {
                (Buttons::BesideFloors, usize::from(size.height >= LOW || has_selection))
            }
            Size { width: ..NARROW, height: ..VERY_TALL } if has_buttons => (Buttons::UnderRoster, 1),
            Size { width: ..NARROW, .. } if has_buttons => (Buttons::UnderRoster, 3),
            _ => (Buttons::BesideRoster, 3),
        };
        let roster = monsters as f64 * ONE_ROW;
        let [beside, under] = match buttons {
            Buttons::BesideFloors => [if has_buttons { SIDE_PAD } else { 0.0 }, roster],
            Buttons::BesideRoster => [0.0, TALL_FOOT],
            Buttons::UnderRoster => [0.0, roster + TALL_FOOT + 4.0],
        };
        let room =
            Size { width: size.width - 2.0 * PADDING - beside, height: size.height - 2.0 * PADDING - under };
        let largest = |arrangement| {
            let with_tile = |tile| Self { tile: f64::from(tile), arrangement, buttons, monsters };
            let mut layouts = (SMALLEST_TILE..=LARGEST_TILE).rev().map(with_tile);
            layouts.find(|layout| layout.fits(floors, room)).unwrap_or(with_tile(SMALLEST_TILE))
        };
        let [side_by_side, stacked, single] =
            [Arrangement::SideBySide, Arrangement::Stacked, Arrangement::OneAtATime].map(largest);
        let both = if stacked.tile > side_by_side.tile { stacked } else { side_by_side };
        if both.tile < READABLE_TILE && single.tile > both.tile { single } else { both }
    }

    /// Of a floor with its captions.
    pub fn width_of(&self, floor: &Floor<'_>) -> f64 {
        (RULER + floor.columns() as f64 * self.tile + MARGIN).max(NARROWEST_FLOOR)
    }

    fn height_of(&self, floor: &Floor<'_>) -> f64 {
        RULER + floor.rows.len() as f64 * self.tile + MARGIN + CAPTIONS
    }

    fn fits(&self, floors: &[Floor<'_>], room: Size) -> bool {
        let widths = || floors.iter().map(|floor| self.width_of(floor));
        let heights = || floors.iter().map(|floor| self.height_of(floor));
        let each_fits = widths().all(|own| own <= room.width) && heights().all(|own| own <= room.height);
        each_fits
            && match self.arrangement {
                Arrangement::SideBySide => widths().sum::<f64>() + GAP <= room.width,
                Arrangement::Stacked => heights().sum::<f64>() + GAP <= room.height,
                Arrangement::OneAtATime => true,
            }
    }
}
