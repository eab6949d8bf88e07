//! The panels.

mod attention;
mod containers;
mod editor;
mod findings;
mod flow;
mod frame;
mod log;
mod rules;
mod scenario;
mod slots;
mod source;
mod timeline;

pub use containers::Containers;
pub use editor::highlighted;
pub use findings::Findings;
pub use flow::ValueFlow;
pub use frame::{Frame, Panel, PanelId, Placement, busy, empty};
pub use log::Log;
pub use rules::Rules;
pub use scenario::ScenarioPanel;
pub use slots::Slots;
pub use source::{
    FileOnShow, Shown, Source, code_text, colour_of, listing_at_hand, use_file, use_picked_file,
};
pub use timeline::Timeline;
