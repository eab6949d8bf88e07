//! The screens, and the bars around them.

mod breakpoints;
mod compare;
mod debug;
mod drafts;
mod embed;
mod find;
mod gallery;
mod help;
mod layout;
mod lessons;
mod narration;
mod search;
mod share;
mod skip;
mod status;
mod suite;
mod top_bar;
mod transport;
mod watch;
mod why;

pub use compare::Compare;
pub use debug::Debug;
pub use embed::EmbedBar;
pub use gallery::Gallery;
pub use help::Help;
pub use layout::Layout;
pub use lessons::Lessons;
pub use narration::Narration;
pub use search::Search;
pub use skip::SkipLinks;
pub use status::StatusBar;
pub use suite::Suite;
pub use top_bar::TopBar;
pub use transport::Transport;
pub use watch::WatchBar;
pub use why::Why;
