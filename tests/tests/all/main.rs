//! One test binary, since each one costs a link.

mod catalogues;
mod code_view;
mod compat;
mod every_system;
mod growing;
mod korean;
mod layers;
mod lessons;
mod links;
mod model;
mod mutants;
mod playground;
mod scenario_files;
mod streaming;
mod trace_additions;
mod trace_files;
mod trace_rules;
mod trace_schema;
mod traces;

mod arena;
mod course;
mod drafts;
mod engine_files;
mod events;
mod explaining;
mod language;
mod large;
mod panels;
mod pictures;
mod progress;
mod reconnect;
mod recorded;
mod rooms;
mod seeking;
mod session;
mod source;
mod stairs;
mod studying;
mod undo;
mod watching;

use korean::CATALOGUE;
