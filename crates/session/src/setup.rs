//! How a person has set the debugger up. It goes with an entry of the browser's history and not into a link, so it
//! outlasts a reload and Back.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::{Recording, RowId};
use tickscope_engine::view::arrangement::{Arrangement, Column};

use crate::link::Moment;
use crate::storage::Versioned;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub(crate) breakpoints: Vec<SavedBreakpoint>,
    pub(crate) panels: PanelState,
    pub(crate) projector: bool,
    /// The name of a game's trace, which no link can hold, and the moment in it. With none, it follows the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<(String, Option<Moment>)>,
}

/// What the panels show of a recording. It belongs to the document, and does not carry over to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelState {
    /// The sort and filter of Slots.
    pub arrangement: Arrangement,
    /// The index of the space that Slots shows.
    pub space: Option<usize>,
    /// The stretch of time on the Timeline. With none, it follows the cursor.
    pub zoom: Option<Range<f64>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log_filter: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub findings_filter: String,
    /// The keys of the groups of findings that are muted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub muted: Vec<String>,
    /// Slots and Timeline show only the lives of the open finding.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub only_its_lives: bool,
}

/// Each names only what it changes, since the page that it was made on may be a moment out of date.
#[derive(Clone)]
pub enum PanelChange {
    SortBy(Column),
    Filter(String),
    ToggleOccupiedOnly,
    ShowSpace(usize),
    Zoom(Option<Range<f64>>),
    FilterLog(String),
    FilterFindings(String),
    Mute(String),
    UnmuteAll,
    ToggleOnlyItsLives,
}

impl PanelState {
    pub(crate) fn apply(&mut self, change: PanelChange) {
        match change {
            PanelChange::SortBy(column) => self.arrangement = self.arrangement.sorted_by(column),
            PanelChange::Filter(filter) => self.arrangement.filter = filter,
            PanelChange::ToggleOccupiedOnly => self.arrangement.occupied_only ^= true,
            PanelChange::ShowSpace(space) => self.space = Some(space),
            PanelChange::Zoom(zoom) => self.zoom = zoom,
            PanelChange::FilterLog(filter) => self.log_filter = filter,
            PanelChange::FilterFindings(filter) => self.findings_filter = filter,
            PanelChange::Mute(key) => self.muted.push(key),
            PanelChange::UnmuteAll => self.muted.clear(),
            PanelChange::ToggleOnlyItsLives => self.only_its_lives ^= true,
        }
    }
}

impl Setup {
    pub fn encode(&self) -> String {
        Versioned::encode(self)
    }

    pub fn decode(json: &str) -> Option<Self> {
        Versioned::decode(json)
    }

    /// Whether the two differ in nothing but what changes many times a second, such as a zoom that is dragged.
    pub fn has_same_choices(&self, other: &Self) -> bool {
        self.breakpoints == other.breakpoints && self.projector == other.projector
    }
}

/// A breakpoint as bare numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SavedBreakpoint {
    Source(String, u32),
    Function(String),
    Field(Option<usize>, String),
    Life(usize),
    Slot(usize),
    Finding,
}

impl SavedBreakpoint {
    pub fn new(breakpoint: &Breakpoint) -> Self {
        match breakpoint.clone() {
            Breakpoint::Source { file, line } => Self::Source(file, line),
            Breakpoint::Function(name) => Self::Function(name),
            Breakpoint::Field { life, name } => Self::Field(life.map(RowId::index), name),
            Breakpoint::Life(life) => Self::Life(life.index()),
            Breakpoint::Slot(slot) => Self::Slot(slot.index()),
            Breakpoint::Finding => Self::Finding,
        }
    }

    /// `None` if `recording` lacks what it names.
    pub fn within(self, recording: &Recording) -> Option<Breakpoint> {
        let life = |index| recording.lives().id(index);
        Some(match self {
            Self::Source(file, line) => Breakpoint::Source { file, line },
            Self::Function(name) => Breakpoint::Function(name),
            Self::Field(None, name) => Breakpoint::Field { life: None, name },
            Self::Field(Some(index), name) => Breakpoint::Field { life: Some(life(index)?), name },
            Self::Life(index) => Breakpoint::Life(life(index)?),
            Self::Slot(index) => Breakpoint::Slot(recording.slots().id(index)?),
            Self::Finding => Breakpoint::Finding,
        })
    }
}
