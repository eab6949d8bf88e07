//! The model as a link, and a link as the model.

use std::rc::Rc;

use tickscope_format::message;
use tickscope_format::wording::Language;
use tickscope_session::link::{Comparing, LessonPlace, LessonSource, Link, Moment};
use tickscope_systems::scenario::Scenario;
use tickscope_systems::systems::Settings;

use super::{Action, Bookmark, Deed, Landing, Model, Sitting, Study, View, Which};

/// What a link asked for that must wait until its scenario has run.
#[derive(Clone, Default, PartialEq)]
pub struct Awaited {
    pub place: Option<Moment>,
    /// Of the scrubber in Compare.
    pub position: Option<usize>,
}

impl View {
    const LINKED: &[Self] = &[Self::Debug, Self::Compare, Self::Search, Self::Suite, Self::Lessons];

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Model {
    /// A saved run is linked by its scenario. A game's trace has none, and nothing of it is linked.
    pub fn shows_game_trace(&self) -> bool {
        let ran_here = self.recording.header().system.is_some() && !self.document.text.is_empty();
        self.document.trace.is_some() && !ran_here
    }

    /// Whether an opened document has yet to finish its first run.
    pub fn is_opening(&self) -> bool {
        self.landing == Landing::Opening
    }

    /// What must change for the history to get a new entry.
    pub fn entry(&self) -> impl PartialEq + use<> {
        (self.document.serial, self.view, self.course.sitting.as_ref().map(|open| open.bookmark.clone()))
    }

    pub fn link(&self) -> Link {
        let bare =
            Link { view: self.view.name(), language: self.language.tag().to_owned(), ..Link::default() };
        if self.view == View::Lessons {
            return self.course.sitting.iter().fold(bare, |bare, sitting| sitting.link(bare));
        }
        if self.shows_game_trace() { bare } else { self.scenario_link(bare) }
    }

    fn scenario_link(&self, bare: Link) -> Link {
        let has_run = self.landing == Landing::SamePlace && self.mistake.is_none();
        let place = has_run.then(|| Moment::new(self.cursor, &self.selection));
        let compare = self.comparing().and_then(|compared| {
            let other = Settings::of(&compared.runs[1].header())?;
            let switches = other.changed().map(|(switch, value)| (switch.name.to_owned(), value.to_owned()));
            Some(Comparing { switches: switches.collect(), position: compared.position as u32 })
        });
        let scenario = Some(self.document.text.to_string());
        Link { scenario, place: self.awaited.place.clone().or(place), compare, ..bare }
    }

    /// `draft` tells of a scenario that is the stored draft whether the person wrote some of it.
    pub(super) fn visit(&mut self, link: Link, draft: Option<bool>) {
        self.visits += 1;
        let view = View::LINKED.iter().copied().find(|view| view.name() == link.view);
        let view = if link.lesson.is_some() { View::Lessons } else { view.unwrap_or(View::Debug) };
        self.language = Language::from_tag(&link.language).unwrap_or(self.language);
        if view == View::Lessons {
            self.visit_lesson(link);
        } else if let Some(text) = link.scenario {
            let is_open = self.document.text == text && self.landing == Landing::SamePlace;
            if !is_open || self.shows_game_trace() {
                self.open(text.into(), None, Landing::Opening);
                (self.document.linked, self.document.edited) = (draft.is_none(), draft == Some(true));
            }
            let position = link.compare.as_ref().map(|compare| compare.position as usize);
            self.awaited = Awaited { place: link.place, position };
            self.other = link.compare.and_then(|compare| self.settings_with(&compare));
            if self.landing == Landing::SamePlace {
                self.arrive();
            }
        }
        self.view = view;
    }

    /// A question that this learner has yet to answer starts where the lesson puts it.
    fn visit_lesson(&mut self, link: Link) {
        let Some(LessonPlace { source, page, seed }) = link.lesson else {
            return self.course.apply(Study::Close);
        };
        let which = match source {
            LessonSource::Name(name) if name == Which::Practice.key() => Which::Practice,
            LessonSource::Name(name) => Which::BuiltIn(name.into()),
            LessonSource::Text(text) => Which::Own(text.into()),
        };
        self.course.apply(Study::Open(Bookmark { which, page: page as usize, seed }));
        let Some(sitting) = self.course.sitting.as_mut().filter(|open| open.asking().is_none()) else {
            return;
        };
        if let Some(text) = link.scenario {
            sitting.apply(Deed::Bench(Box::new(Action::Edit(text.into()))));
        }
        let bench = Rc::make_mut(&mut sitting.bench);
        bench.awaited.place = link.place;
        bench.arrive();
    }

    fn settings_with(&self, compare: &Comparing) -> Option<Settings> {
        let mut settings = Settings::new(Scenario::parse(&self.document.text).ok()?.settings.system);
        compare.switches.iter().try_for_each(|(switch, value)| settings.set(switch, value)).ok()?;
        Some(settings)
    }

    /// Goes to the link's place, now that there is a recording to check it against.
    pub(super) fn arrive(&mut self) {
        match self.awaited.place.take().map(|place| place.within(&self.recording)) {
            Some(Some((cursor, selection))) => {
                self.seek(cursor);
                self.selection = selection;
            }
            Some(None) => self.remark = Some(message!("link-misplaced")),
            None => {}
        }
    }
}

impl Sitting {
    /// While a question is open, the link is to the question and not to the attempt.
    fn link(&self, bare: Link) -> Link {
        let Bookmark { which, page, seed } = &self.bookmark;
        let source = match which {
            Which::Own(text) => LessonSource::Text(text.to_string()),
            Which::BuiltIn(_) | Which::Practice => LessonSource::Name(which.key()),
        };
        let lesson = Some(LessonPlace { source, page: *page as u32, seed: *seed });
        if self.asking().is_some() {
            return Link { lesson, ..bare };
        }
        let Link { scenario, place, .. } = self.bench.scenario_link(Link::default());
        Link { lesson, scenario: scenario.filter(|text| *text != self.stage.text), place, ..bare }
    }
}
