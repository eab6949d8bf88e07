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
pub use frame::{Frame, Panel, PanelId, Placement, busy};
pub use log::Log;
pub use rules::Rules;
pub use scenario::ScenarioPanel;
pub use slots::Slots;
pub use source::{Source, code_text};
pub use timeline::Timeline;
