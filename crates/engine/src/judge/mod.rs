//! The judge: what is alive and what is stored now, and the rules that turn events into findings.
//!
//! It keeps no event, and knows nothing of lanes, scripts or lessons. It says what each event changed, and a
//! `Recording`, a `Check` and a cut each keep what they need of that.
//!
//! All of its state is in [`Judge`], which only `apply` and `forget` alter. A life or a reference keeps its id and
//! its row when it ends, so going back to an earlier state is a matter of undoing [`Change`]s, or of keeping a clone.

mod apply;
mod clock;
mod fields;
mod finding;
mod forget;
mod lives;
mod notices;
mod references;
mod rules;
mod stack;
mod state;

pub(crate) use clock::Now;
pub use finding::{Finding, FindingKind};
pub(crate) use forget::Kept;
pub use lives::{Life, Slot, Space};
pub use state::Counts;
pub(crate) use state::{Change, Judge, Subject};
