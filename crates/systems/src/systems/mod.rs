//! The built-in systems: small, real, deterministic programs with known bugs behind switches.
//!
//! A system records what it does and never reports its own bug; the general rules find that.

pub mod arena;
pub(crate) mod events;
mod kit;
pub(crate) mod reconnect;
pub(crate) mod rooms;
pub(crate) mod stairs;
mod words;

pub(crate) use kit::{Command, Move, Reading, Refusal, Simulation, Term};
pub use kit::{Path, PathKind, Settings, Switch, System, with_hint};
use tickscope_format::event::Header;
use tickscope_format::message::code;
use tickscope_format::{Error, message, translation};

macro_rules! systems {
    ($($name:ident),*) => {
        pub static SYSTEMS: &[&System] = &[$(&$name::SYSTEM),*];

        /// Each system's `NAME-title`, `NAME-switch-SWITCH` and `NAME-command-WORD`.
        pub(crate) static CATALOGUE: message::Catalogue = message::Catalogue {
            files: &[$([
                include_str!(concat!(stringify!($name), "/en.ftl")),
                translation!("src/systems/", stringify!($name), "/ko.ftl"),
            ]),*],
            builds_on: &[],
        };

        /// What the systems record. Its English is in their code.
        pub(crate) static RECORDED: message::Catalogue = message::Catalogue {
            files: &[
                ["", translation!("src/systems/recorded.ko.ftl")],
                $(["", translation!("src/systems/", stringify!($name), "/recorded.ko.ftl")]),*
            ],
            builds_on: &[],
        };
    };
}
systems!(arena, events, stairs, rooms, reconnect);

pub fn find(name: &str) -> Option<&'static System> {
    SYSTEMS.iter().copied().find(|system| system.name.eq_ignore_ascii_case(name))
}

impl Settings {
    /// The switches that a recording ran with, if a system of this build made it.
    pub fn of(header: &Header<'_>) -> Option<Self> {
        let mut settings = Self::new(find(header.system?)?);
        header.switches.iter().try_for_each(|(switch, value)| settings.set(switch, value)).ok()?;
        Some(settings)
    }
}

/// As [`find`], with an error for a name that comes from outside a scenario.
pub fn named(name: &str) -> Result<&'static System, Error> {
    find(name).ok_or_else(|| {
        let names: Vec<_> = SYSTEMS.iter().map(|system| system.name).collect();
        Error::unplaced(with_hint(
            message!("system-unknown", found = code(name), systems = names.join(", ")),
            name,
            names,
        ))
    })
}
