//! Tickscope's page: Yew components that show what `tickscope-core` computed.

#[macro_use]
mod words;

mod address;
mod app;
mod browser;
mod bundled;
mod crash;
mod keys;
mod model;
mod opening;
mod panels;
mod pictures;
mod scene;
mod shared;
mod views;
mod widgets;

pub use app::App;
pub use crash::prepare_for_crash;
use words::CATALOGUE;
