//! What the Code view shows of a line trace.

mod changes;
mod diagram;
mod layout;
mod lineage;
mod lookup;
mod motion;
mod output;
mod spelling;
mod uses;

pub use changes::{Note, just_ran, narration, notes};
pub use diagram::{Card, CardKind, Diagram, Row, RowKind};
pub use layout::{Arrow, CHARACTER, HEADING, ROW};
pub use lineage::{Hop, HopKind, Lineage, last_write, next_hop};
pub use lookup::{call_start, did_not_start, find_cell, function_at, is_spelled_alike, loosely, result_at, value_at, writers};
pub use motion::{LineMotion, moved};
pub use output::{Ending, ending, output};
pub use spelling::variables;
pub use uses::{is_name_letter, uses_in};
