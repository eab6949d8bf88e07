//! Tickscope's page: Yew components that show a `Session`.

#[macro_use]
mod words;

mod address;
mod app;
mod browser;
mod bundled;
mod code;
mod colours;
mod crash;
mod jobs;
mod keeping;
mod keys;
mod language;
mod library;
mod opening;
mod panels;
mod pictures;
mod rest;
mod saving;
mod scene;
mod sources;
mod status;
mod views;
mod widgets;

pub use app::App;
pub use crash::prepare_for_crash;
pub use language::prepare_language;
use words::CATALOGUE;
