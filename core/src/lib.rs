//! Records, replays and explains the bugs that come from a reference outliving its target.
//!
//! This is Tickscope's stable API: [`check`] and [`Checker`], which give the findings in a game's trace; and the
//! [`arena`], with the [`Trace`] sink that it records to.
//!
//! ```
//! use tickscope_core::Trace;
//! use tickscope_core::arena::{CombatWorld, Config, Targeting};
//!
//! fn newcomers_hp(target: Targeting, trace: Trace) -> Result<u64, Box<dyn std::error::Error>> {
//!     let mut world = CombatWorld::new(Config::default().target(target), trace);
//!     let a = world.spawn("Goblin-A", 100)?;
//!     world.schedule_damage(a, 35, 1, "fireball")?;
//!     world.despawn(a)?;
//!     let b = world.spawn("Goblin-B", 100)?; // takes Goblin-A's slot
//!     world.tick();
//!     Ok(world.try_get_entity(b).ok_or("Goblin-B is gone")?.hp())
//! }
//!
//! assert_eq!(newcomers_hp(Targeting::Slot, Trace::off())?, 65);
//!
//! let (sender, log) = std::sync::mpsc::channel();
//! let trace = Trace::to(move |record| {
//!     if let Some(line) = record.log_line() {
//!         sender.send(line.to_owned()).ok();
//!     }
//! });
//! assert_eq!(newcomers_hp(Targeting::Handle, trace)?, 100);
//! assert!(log.iter().any(|line| line.starts_with("T1 DROP DAMAGE 35")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod check;
#[cfg(feature = "js")]
#[doc(hidden)]
pub mod js;

pub use check::{Checker, Clause, Finding, Report, Verdict, check};
#[doc(inline)]
pub use tickscope_format::Error;
#[doc(inline)]
pub use tickscope_systems::systems::arena;
#[doc(inline)]
pub use tickscope_systems::{Record, Trace};
