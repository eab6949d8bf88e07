//! From the map's coordinates to pixels.

use super::plan::{Plan, Point};
use crate::viewpoint::Size;

const MARGIN: f64 = 12.0;
const LARGEST_CELL: f64 = 150.0;

pub struct Projection {
    /// Half a cell, in pixels.
    pub half: f64,
    origin: (f64, f64),
}

impl Projection {
    /// Puts the rooms in the middle, as large as they can be.
    pub fn fitting(plan: &Plan, size: Size) -> Self {
        let (middle_x, columns) = span(plan, |at| at.0);
        let (middle_y, rows) = span(plan, |at| at.1);
        let cell = ((size.width - 2.0 * MARGIN) / columns).min((size.height - 2.0 * MARGIN) / rows);
        let half = (cell.clamp(2.0, LARGEST_CELL) / 2.0).floor();
        let x = (size.width / 2.0 - middle_x * half).round();
        let y = (size.height / 2.0 - middle_y * half).round();
        Self { half, origin: (x, y) }
    }

    pub fn pixel(&self, (x, y): Point) -> (f64, f64) {
        (self.origin.0 + x as f64 * self.half, self.origin.1 + y as f64 * self.half)
    }
}

/// The middle of the rooms along one axis, and how many cells they take.
fn span(plan: &Plan, axis: fn(Point) -> i64) -> (f64, f64) {
    let values = || plan.rooms.values().map(|room| axis(room.at));
    let least = values().min().unwrap_or(0);
    let most = values().max().unwrap_or(0);
    ((least + most) as f64 / 2.0, (most - least) as f64 / 2.0 + 1.0)
}
