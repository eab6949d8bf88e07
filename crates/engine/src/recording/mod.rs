//! A recording: the judge, and beside it a history of every event, indexed as it grows.
//!
//! Nothing is replayed and no snapshot is kept. Every index holds step numbers in rising order, so the
//! state at any cursor is a few binary searches away, and a seek costs the same as a step.
//!
//! A recording is never finished. It can be queried after any event, and every step and id stays valid as it grows.

mod append;
mod calls;
mod clock;
mod crowd;
mod execution;
mod file;
mod findings;
mod growing;
mod history;
mod holds;
mod memory;
mod query;
mod rollback;
mod script;
mod state;
mod store;
mod writes;

pub use calls::{Frame, Tracked};
pub use clock::{Clock, Tick};
pub use execution::Execution;
pub(crate) use execution::{LineRun, Moment};
pub use file::read;
pub use findings::Findings;
pub use growing::Growing;
pub use history::{Recording, Revision};
pub use holds::{Container, Lane, LaneOf, Past};
pub use memory::Memory;
pub(crate) use memory::{Content, Origin};
pub use query::Place;
pub use script::Script;
pub use store::About;

pub use crate::judge::{Copied, Counts, Finding, FindingKind, Life, Reference, Rewind, Slot, Space};
pub use crate::program::{Caller, Program};
pub use crate::spans::Spans;
pub use crate::switches::SwitchReads;
pub use crate::table::{
    ContainerId, FrameId, HoldId, LaneId, LifeId, NEVER, ObjectId, RowId, SlotId, SpaceId, Step, Table,
    ValueId, WriteId, up_to,
};
