//! Which panels are shown, where, and how large.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tickscope_engine::view::{containers, slots};
use tickscope_session::Debugger;
use yew::prelude::*;

use crate::panels::PanelId;
use crate::pictures;

/// In a low window these share the room under a picture, since each would have only two rows of its own.
const TABBED: [PanelId; 3] = [PanelId::Slots, PanelId::Timeline, PanelId::Log];

/// From the top, in a narrow window. What changes at each step comes first, to share the screen with the narration.
const STACKED: [PanelId; 9] = {
    use PanelId::{Containers, Findings, Flow, Log, Picture, Scenario, Slots, Source, Timeline};
    [Picture, Slots, Source, Findings, Containers, Flow, Timeline, Log, Scenario]
};

/// Something with a size of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Column(usize),
    Panel(PanelId),
    /// The place that [`TABBED`] panels share.
    Tabs,
}

#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    pub hidden: BTreeSet<PanelId>,
    pub maximised: Option<PanelId>,
    /// The tab that a person chose.
    tab: Option<PanelId>,
    /// How much a person has stretched each part.
    stretch: BTreeMap<Part, f64>,
}

pub enum Change {
    Toggle(PanelId),
    Maximise(PanelId),
    ShowTab(PanelId),
    /// Divides the room of two neighbours, given with their weights, so that the first has this share.
    Divide([(Part, f64); 2], f64),
    Reset,
}

impl Reducible for Layout {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut next = (*self).clone();
        match change {
            Change::Toggle(panel) => {
                next.maximised = None;
                if !next.hidden.remove(&panel) {
                    next.hidden.insert(panel);
                }
            }
            Change::Maximise(panel) => next.maximised = Some(panel).filter(|_| self.maximised != Some(panel)),
            Change::ShowTab(panel) => next.tab = Some(panel),
            Change::Divide(pair, share) => {
                let total = pair[0].1 + pair[1].1;
                let share = share.clamp(0.12, 0.88);
                for ((part, weight), share) in pair.into_iter().zip([share, 1.0 - share]) {
                    *next.stretch.entry(part).or_insert(1.0) *= total * share / weight;
                }
            }
            Change::Reset => next = Self::default(),
        }
        Rc::new(next)
    }
}

pub struct Column {
    pub part: Part,
    pub weight: f64,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub panel: PanelId,
    pub part: Part,
    pub weight: f64,
}

impl Layout {
    /// The panels that share one place, if any do.
    pub fn tabs(&self, debugger: &Debugger, is_low: bool) -> Vec<PanelId> {
        let shown = self.shown(debugger);
        let has_own_place =
            |panel: &PanelId| *panel == PanelId::Slots && pictures::is_strip(&debugger.recording);
        let tabs: Vec<_> =
            TABBED.into_iter().filter(|panel| shown.contains(panel) && !has_own_place(panel)).collect();
        if is_low && shown.contains(&PanelId::Picture) && tabs.len() > 1 { tabs } else { Vec::new() }
    }

    fn shown(&self, debugger: &Debugger) -> Vec<PanelId> {
        let offered = offered(debugger);
        match self.maximised.filter(|panel| offered.contains(panel)) {
            Some(only) => vec![only],
            None => offered.into_iter().filter(|panel| !self.hidden.contains(panel)).collect(),
        }
    }

    /// One column of all the panels. The style sheet gives each its height.
    pub fn stack(&self, debugger: &Debugger) -> Vec<Column> {
        let shown = self.shown(debugger);
        let mut panels: Vec<_> = STACKED.into_iter().filter(|panel| shown.contains(panel)).collect();
        if pictures::is_strip(&debugger.recording) {
            // It shows what Slots does, and would push the code off the screen.
            panels.sort_by_key(|panel| !matches!(panel, PanelId::Slots | PanelId::Source));
        }
        // A game's trace is opened for its findings.
        panels.sort_by_key(|&panel| !(panel == PanelId::Findings && debugger.shows_game_trace()));
        let cell = |panel| Cell { panel, part: Part::Panel(panel), weight: 1.0 };
        let column =
            Column { part: Part::Column(0), weight: 1.0, cells: panels.into_iter().map(cell).collect() };
        if shown.is_empty() { Vec::new() } else { vec![column] }
    }

    pub fn columns(&self, debugger: &Debugger, tabs: &[PanelId]) -> Vec<Column> {
        let shown = self.shown(debugger);
        let front = self.tab.filter(|tab| tabs.contains(tab)).or(tabs.first().copied());
        let stretched = |part, weight: f64| weight * self.stretch.get(&part).unwrap_or(&1.0);
        let cell = |panel, part, weight| Cell { panel, part, weight: stretched(part, weight) };
        let column = |(index, (weight, panels)): (usize, (f64, Vec<(PanelId, f64)>))| {
            let own = panels.into_iter().filter(|(panel, _)| shown.contains(panel) && !tabs.contains(panel));
            let mut cells: Vec<_> =
                own.map(|(panel, weight)| cell(panel, Part::Panel(panel), weight)).collect();
            if cells.iter().any(|cell| cell.panel == PanelId::Picture) {
                cells.extend(front.map(|panel| cell(panel, Part::Tabs, 50.0)));
            }
            Column { part: Part::Column(index), weight: stretched(Part::Column(index), weight), cells }
        };
        plan(debugger).into_iter().enumerate().map(column).filter(|column| !column.cells.is_empty()).collect()
    }
}

/// The panels that have something to say about the recording.
pub fn offered(debugger: &Debugger) -> Vec<PanelId> {
    plan(debugger).into_iter().flat_map(|(_, panels)| panels).map(|(panel, _)| panel).collect()
}

/// Each column's weight, and its panels with theirs. A panel with nothing to say gives up its room.
fn plan(debugger: &Debugger) -> [(f64, Vec<(PanelId, f64)>); 3] {
    use PanelId::{Containers, Findings, Flow, Log, Picture, Scenario, Slots, Source, Timeline};
    let recording = &debugger.recording;
    let has_picture = pictures::find(recording).is_some();
    let has_scenario = debugger.document.trace.is_none() || !debugger.document.text().is_empty();
    let has_timeline = !recording.holds().is_empty() || recording.counts().despawns > 0;
    let has_slots = !slots::spaces(recording, recording.last_step()).is_empty();
    let most_rows =
        recording.spaces().ids().map(|space| recording.spaces()[space].slots.len()).max().unwrap_or(0);
    let slots = (12.0 + 4.0 * most_rows as f64).clamp(28.0, 36.0)
        + if pictures::is_strip(recording) { 6.0 } else { 0.0 };
    let has_log = has_scenario || !recording.logs().is_empty();
    let has_containers = !has_scenario && containers::named(recording).next().is_some();
    let is_strip = pictures::is_strip(recording);
    let log_goes_left = has_picture && has_timeline && !is_strip || !has_scenario;
    let findings = if debugger.selection.finding().is_some() || !has_scenario { 94.0 } else { 32.0 };
    // A trace with no calls has little to draw, and may have call stacks to list.
    let flow = if has_scenario {
        62.0
    } else if recording.frames().is_empty() {
        36.0
    } else {
        45.0
    };
    let [left, middle, right] =
        if has_picture && !is_strip { [25.0, 43.0, 32.0] } else { [23.5, 40.5, 36.0] };
    let column = |panels: &[(PanelId, f64, bool)]| {
        panels.iter().filter(|(.., shown)| *shown).map(|&(panel, weight, _)| (panel, weight)).collect()
    };
    [
        (
            left,
            column(&[
                (Scenario, 73.0, has_scenario),
                (Findings, findings, true),
                (Containers, 38.0, has_containers),
                (Log, 24.0, has_log && log_goes_left),
            ]),
        ),
        (
            middle,
            column(&[
                (Picture, if is_strip { 32.0 } else { 74.0 }, has_picture),
                (Slots, slots, has_slots || !has_picture),
                (Timeline, 43.0, has_timeline || !has_picture),
                (Log, 23.0, has_log && !log_goes_left),
            ]),
        ),
        (right, column(&[(Flow, flow, true), (Source, 100.0 - flow, true)])),
    ]
}
