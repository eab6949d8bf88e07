//! What the Code view shows of a line trace.

mod cards;
mod change;
mod changes;
mod diagram;
mod edits;
mod layout;
mod lineage;
mod lookup;
mod mentions;
mod motion;
mod naming;
mod output;
mod spelling;
mod statement;
mod uses;

pub use cards::{Arrow, Card, CardKind, Diagram, Row, RowKind};
pub use changes::{Note, just_ran, narration, notes};
pub use layout::{CHARACTER, HEADING, ROW};
pub use lineage::{Hop, HopKind, Lineage, last_write, next_hop};
pub use lookup::{
    call_start, did_not_start, find_cell, function_at, is_spelled_alike, loosely, result_at, value_at,
    writers,
};
pub use motion::{LineMotion, moved};
pub use output::{Ending, ending, output, raised_at};
pub use spelling::variables;
pub use uses::{is_name_letter, uses_in};
