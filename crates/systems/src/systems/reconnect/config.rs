//! The switches, as the server reads them.

use crate::systems::Settings;

#[derive(Clone, Copy)]
pub struct Config {
    pub check_generation: bool,
    pub tied_session: bool,
    pub delta_resync: bool,
    pub early_input: EarlyInput,
    pub reusable_grant: bool,
    pub client_clock: bool,
    pub forget_sessions: bool,
    pub on_expiry: OnExpiry,
    pub grace: u64,
}

/// What becomes of input that arrives during the handshake.
#[derive(Clone, Copy)]
pub enum EarlyInput {
    Drop,
    Queue,
    Apply,
}

/// The game's rule for a player who did not come back.
#[derive(Clone, Copy)]
pub enum OnExpiry {
    Ai,
    Forfeit,
    FreeSeat,
}

impl Config {
    pub fn new(settings: &Settings) -> Self {
        Self {
            check_generation: settings.get("check-generation") == "on",
            tied_session: settings.get("session") == "tied",
            delta_resync: settings.get("resync") == "delta",
            early_input: match settings.get("handshake-input") {
                "queue" => EarlyInput::Queue,
                "apply" => EarlyInput::Apply,
                _ => EarlyInput::Drop,
            },
            reusable_grant: settings.get("grant") == "reusable",
            client_clock: settings.get("deadline-clock") == "client",
            forget_sessions: settings.get("restart") == "forget",
            on_expiry: match settings.get("on-expiry") {
                "forfeit" => OnExpiry::Forfeit,
                "free-seat" => OnExpiry::FreeSeat,
                _ => OnExpiry::Ai,
            },
            grace: settings.number("grace"),
        }
    }
}
