//! What the numbers 0 to 3 mean.

use super::config::{Directions, Opposite};
use super::dungeon::Dungeon;
use super::map::{Direction, Offset};
use super::notes::{self, index_in_range};

/// x grows leftwards, and y upwards.
pub(super) const OFFSETS: [Offset; 4] = [
    Offset(0, 1),  // 0 is up
    Offset(1, 0),  // 1 is left
    Offset(0, -1), // 2 is down
    Offset(-1, 0), // 3 is right
];

/// The same four steps, in another order.
const OWN_OFFSETS: [Offset; 4] = [
    Offset(1, 0),  // 0 is left
    Offset(0, -1), // 1 is down
    Offset(-1, 0), // 2 is right
    Offset(0, 1),  // 3 is up
];

impl Dungeon {
    /// Which way from its room a border stands.
    pub fn border_offset(&self, d: Direction) -> Offset {
        let call = self.trace.call("Dungeon::border_offset", |a| a.with("d", d));
        match self.config.directions {
            Directions::Shared => {
                let offset = OFFSETS[d.0];
                self.trace.note(|r| r.read(format_args!("OFFSETS[{}]", d.0), offset));
                call.returns(offset)
            }
            Directions::Mismatched => {
                self.trace.switch("directions", "mismatched");
                // Links still go by the first table.
                let offset = OWN_OFFSETS[d.0];
                self.trace.note(|r| r.read(format_args!("OWN_OFFSETS[{}]", d.0), offset));
                call.returns(offset)
            }
        }
    }

    /// Up for down, and left for right.
    pub fn opposite(&self, d: Direction) -> Direction {
        let call = self.trace.call("Dungeon::opposite", |a| a.with("d", d));
        let Direction(d) = d;
        match self.config.opposite {
            Opposite::Parenthesised => {
                // 0, 1, 2, 3 give 2, 3, 0, 1.
                call.returns(Direction((d + 2) % 4))
            }
            Opposite::Precedence => {
                self.trace.switch("opposite", "precedence");
                // % goes before +, so this is d + 2.
                call.returns(Direction(d + 2 % 4))
            }
        }
    }

    /// C++ would not ask, and would corrupt memory.
    pub fn in_range(&mut self, index: Direction) -> bool {
        let call = self.trace.call("Dungeon::in_range", |a| a.with("index", index));
        if self.trace.branch(index.0 < 4, |fits| index_in_range(index, fits)) {
            return call.returns(true);
        }
        self.skipped += 1;
        self.trace.note(|r| notes::skipped(r, self, index));
        call.returns(false)
    }
}
