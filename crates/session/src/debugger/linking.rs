//! The debugger as a link, and a link as the debugger.

use tickscope_engine::recording;
use tickscope_format::jsonl::without_root;
use tickscope_format::message;
use tickscope_systems::scenario::Scenario;
use tickscope_systems::systems::Settings;

use super::{Awaited, Debugger, Growth, Landing};
use crate::link::{Comparing, Link, Moment};
use crate::setup::{SavedBreakpoint, Setup};
use crate::shared::Shared;

const MOST_LINKED_EVENTS: usize = 5000;
const MOST_LINKED_BYTES: usize = 500_000;

impl Debugger {
    /// A saved run is linked by its scenario. A game's trace has none.
    pub fn shows_game_trace(&self) -> bool {
        let ran_here = self.recording.header().system.is_some() && !self.document.text().is_empty();
        self.document.trace.is_some() && !ran_here
    }

    pub(crate) fn link(&self, bare: Link) -> Link {
        if self.shows_game_trace() {
            // The address of one that is being watched must go on meaning its file.
            return if self.growth == Growth::Ended { self.with_trace(bare) } else { bare };
        }
        let is_settled = self.landing == Landing::SamePlace && self.mistake.is_none();
        let moment = is_settled.then(|| self.moment());
        let compare = self.comparing().and_then(|compared| {
            let other = Settings::of(&compared.runs[1].header())?;
            let switches = other.changed().map(|(switch, value)| (switch.name.to_owned(), value.to_owned()));
            Some(Comparing { switches: switches.collect(), position: compared.linked_position() })
        });
        let scenario = Some(self.document.text().to_string());
        Link { scenario, place: self.awaited.moment.clone().or(moment), compare, ..bare }
    }

    /// Puts a line trace into the link, if it is small.
    pub(crate) fn with_trace(&self, bare: Link) -> Link {
        let is_short =
            self.recording.execution().has_every_line() && self.recording.len() <= MOST_LINKED_EVENTS;
        let text = is_short.then(|| without_root(&self.recording.to_jsonl()));
        match text.filter(|text| text.len() <= MOST_LINKED_BYTES) {
            Some(text) => Link { trace: Some(text), place: Some(self.moment()), ..bare },
            None => bare,
        }
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment::new(&self.recording, self.cursor, &self.selection)
    }

    pub(crate) fn setup(&self) -> Setup {
        let breakpoints = self.breakpoints.iter().map(SavedBreakpoint::new).collect();
        let moment = || self.moment();
        let name = self.document.trace.as_ref().filter(|_| self.shows_game_trace());
        let trace = name.map(|name| (name.to_string(), (self.growth != Growth::CursorFollows).then(moment)));
        let own = self.has_run().then(|| Setup {
            breakpoints,
            panels: self.panels.clone(),
            projector: false,
            trace,
        });
        self.awaited.setup.clone().or(own).unwrap_or_default()
    }

    /// `draft` tells of a scenario that is a stored draft whether the person wrote some of it.
    pub(crate) fn visit(&mut self, link: Link, draft: Option<bool>, setup: Option<Setup>) {
        if let Some(text) = &link.trace {
            return self.visit_trace(text, link.place, setup);
        }
        let Some(text) = link.scenario else {
            self.awaited.trace = setup;
            return;
        };
        let is_open = *self.document.text() == text && self.landing == Landing::SamePlace;
        if !is_open || self.shows_game_trace() {
            self.open(text.into(), Landing::Opening);
            self.document.edited |= draft == Some(true);
            self.document.linked = draft.is_none();
        }
        self.awaited.position = link.compare.as_ref().map(|compare| compare.position);
        self.other = link.compare.and_then(|compare| self.settings_with(&compare));
        self.go_to(link.place, setup);
    }

    fn visit_trace(&mut self, text: &str, moment: Option<Moment>, setup: Option<Setup>) {
        match recording::read(text.as_bytes()) {
            Ok(recording) => {
                let name = recording.program().source_paths().next().unwrap_or("trace.jsonl").to_owned();
                self.open_trace(name.into(), Shared::new(recording));
                self.go_to(moment, setup);
            }
            Err(error) => self.remark = Some(error.message().clone()),
        }
    }

    /// At once if the text has run, and else when it has.
    pub(crate) fn go_to(&mut self, moment: Option<Moment>, setup: Option<Setup>) {
        self.awaited = Awaited { moment, setup, position: self.awaited.position, trace: None };
        if self.landing == Landing::SamePlace {
            self.arrive();
        }
    }

    fn settings_with(&self, compare: &Comparing) -> Option<Settings> {
        let mut settings = Settings::new(Scenario::parse(self.document.text()).ok()?.settings.system);
        compare.switches.iter().try_for_each(|(switch, value)| settings.set(switch, value)).ok()?;
        Some(settings)
    }

    /// Goes to what was awaited, now that there is a recording to check it against.
    pub(super) fn arrive(&mut self) {
        if let Some(Setup { breakpoints, panels, .. }) = self.awaited.setup.take() {
            self.breakpoints =
                breakpoints.into_iter().filter_map(|saved| saved.within(&self.recording)).collect();
            self.panels = panels;
        }
        match self.awaited.moment.take().map(|moment| moment.within(&self.recording)) {
            Some(Some((cursor, selection))) => {
                self.seek(cursor);
                self.selection = selection;
            }
            Some(None) => self.remark = Some(message!("link-misplaced")),
            None => {}
        }
    }
}
