//! The judge: what is alive and what is stored now, and the rules that turn events into findings.
//!
//! It keeps no event, and knows nothing of lanes, scripts or lessons. It says what each event changed, and a
//! `Recording`, a `Check` and a cut each keep what they need of that.
//!
//! All of its state is in [`Judge`], which only `apply` and `forget` alter. A life or a reference keeps its id and
//! its row when it ends. A life that comes back, by a resuming spawn or a rewind, gets a new row: see `stays`.

mod apply;
mod clock;
mod declared;
mod excuse;
mod fields;
mod finding;
mod forget;
mod journal;
mod lives;
mod notices;
mod references;
mod rewind;
mod rules;
mod stack;
mod state;
mod stays;
mod undo;
mod watch;
mod watching;

pub(crate) use declared::{ContainerRules, SpaceRules};
pub(crate) use finding::Cause;
pub use finding::{Excuse, Finding, FindingKind};
pub(crate) use forget::Kept;
pub use journal::Rewind;
pub use lives::{Life, Slot, Space};
pub use references::{Copied, Reference};
pub use state::Counts;
pub(crate) use state::{Change, Judge, Subject};
pub(crate) use watch::GRACE_TICKS;
