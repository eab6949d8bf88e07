//! The vocabulary in which a system describes what it did. It only runs when a sink is attached.

use std::cell::Cell;
use std::fmt::{Display, Write};
use std::panic::Location;

use rustc_hash::FxHashMap;
use tickscope_format::event::{
    Branch, Check, Declare, Despawn, Event, Field, Hold, Id, List, Outcome, Release, Spawn, State, Use, Value,
};

use super::record::Record;
use super::text::{Fixed, SharedGlossary, Text};
use super::values::{Args, Known, Scopes, Shown, Traced};
use crate::program::logic_line;

/// An entity's id in the recording.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordedId {
    /// Empty for the default space.
    pub space: &'static str,
    pub slot: u64,
    pub generation: Option<u64>,
}

/// A reference or queue entry that is being stored.
#[derive(Default)]
pub(crate) struct Entry<'a> {
    /// Unique in the run; later notes refer to the entry by it.
    pub name: &'a str,
    pub container: Text,
    /// What people call it: `35 damage`.
    pub label: Text,
    /// The life it refers to; plain data has none.
    pub target: Option<RecordedId>,
    /// The life whose despawn takes the entry with it. It must be in the target's space.
    pub owner: Option<RecordedId>,
    pub due: Option<u64>,
    /// The field that the value goes into, and the value.
    pub stores: Option<(&'a str, &'a dyn Traced)>,
}

/// How a test went.
pub(crate) struct Fork {
    test: Fixed,
    values: Text,
    taken: Fixed,
    not_taken: Vec<Fixed>,
    about: Option<RecordedId>,
}

impl Fork {
    /// `test` asks the question, `values` says what it saw, and `taken` is an index into `arms`.
    pub fn new(test: Fixed, values: impl Into<Text>, arms: &[Fixed], taken: usize) -> Self {
        let mut not_taken = arms.to_vec();
        Self { test, values: values.into(), taken: not_taken.remove(taken), not_taken, about: None }
    }

    /// A test with two arms: the first for `true`, the second for `false`.
    pub fn either(test: Fixed, values: impl Into<Text>, arms: [Fixed; 2], result: bool) -> Self {
        Self::new(test, values, &arms, usize::from(!result))
    }

    /// Names the life that the test was about, so that "why" can go on from there.
    pub fn about(self, life: Option<RecordedId>) -> Self {
        Self { about: life, ..self }
    }
}

type Set<'a> = &'a [(&'a str, &'a dyn Display)];
type Sink = Box<dyn FnMut(&Record<'_>)>;

pub(crate) struct Emitter {
    sink: Sink,
    pub(super) wanted: Cell<bool>,
    pub(super) glossary: SharedGlossary,
    place: String,
    /// For each call under way, its function and the place of its latest event.
    calls: Vec<(&'static str, &'static Location<'static>)>,
    location: &'static Location<'static>,
    scopes: Scopes,
    stored: FxHashMap<String, Known>,
}

/// Lives.
impl Emitter {
    pub fn tick(&mut self, number: u64) {
        self.emit(Event::Tick(number.try_into().ok()));
    }

    /// Declares a space whose slots are shown as `prefix` and a number.
    pub fn declare_space(&mut self, space: impl Into<Text>, prefix: &str, capacity: Option<u32>) {
        let space = space.into();
        let space = Some(self.glossary.enter(&space)).filter(|space| !space.is_empty());
        self.emit(Event::Declare(Declare { space, prefix: Some(prefix), capacity, ..Declare::default() }));
    }

    pub fn declare_container(&mut self, container: Fixed, rules: Declare<'_>) {
        let container = Some(self.enter_fixed(container));
        self.emit(Event::Declare(Declare { container, ..rules }));
    }

    /// Has a path shown beside the slots.
    pub fn watch(&mut self, path: Fixed) {
        let watch = Some(self.enter_fixed(path));
        self.emit(Event::Declare(Declare { watch, ..Declare::default() }));
    }

    /// A label that is no message is a person's own.
    pub fn spawn(&mut self, life: RecordedId, label: impl Into<Text>, set: Set<'_>) {
        let label = label.into();
        if !label.is_message() {
            self.keep_verbatim(label.english());
        }
        let label = Some(self.glossary.enter(&label));
        let id = IdText::new(life);
        let values = texts(set);
        self.emit(Event::Spawn(Spawn {
            space: id.space,
            id: id.id(),
            label,
            set: fields(set, &values),
            ..Spawn::default()
        }));
    }

    /// `via` names the stored reference that the despawn came through.
    pub fn despawn(&mut self, life: RecordedId, via: Option<&str>) {
        let id = IdText::new(life);
        self.emit(Event::Despawn(Despawn { space: id.space, id: Some(id.id()), via, ..Despawn::default() }));
    }

    /// A despawn that leaves `set` in the slot, for whatever still refers to the life.
    pub fn despawn_leaving(&mut self, life: RecordedId, set: Set<'_>) {
        let id = IdText::new(life);
        let values = texts(set);
        let set = fields(set, &values);
        self.emit(Event::Despawn(Despawn { space: id.space, id: Some(id.id()), set, ..Despawn::default() }));
    }

    /// A successful use, through the reference `via` or directly, that reached `life` and wrote `set`.
    pub fn used(&mut self, via: Option<&str>, life: Option<RecordedId>, set: Set<'_>) {
        let id = life.map(IdText::new);
        let values = texts(set);
        let (space, id) = split(id.as_ref());
        self.emit(Event::Use(Use { space, name: via, id, set: fields(set, &values), ..Use::default() }));
    }

    /// A use of the reference `name` that reached nothing.
    pub fn missed(&mut self, name: &str, outcome: Outcome) {
        self.emit(Event::Use(Use { name: Some(name), outcome, ..Use::default() }));
    }

    /// One of the system's own rules. `about` must all be in one space.
    pub fn check(&mut self, name: Fixed, ok: bool, detail: Text, about: &[RecordedId]) {
        let name = self.enter_fixed(name);
        let detail = Some(self.glossary.enter(&detail));
        let ids: Vec<_> = about.iter().copied().map(IdText::new).collect();
        let (space, _) = split(ids.first());
        let ids = ids.iter().map(IdText::id).collect();
        self.emit(Event::Check(Check { space, name, ok, detail, ids }));
    }
}

/// References.
impl Emitter {
    pub fn hold(&mut self, entry: Entry<'_>) {
        let target = entry.target.map(IdText::new);
        let owner = entry.owner.map(IdText::new);
        let stored = entry.stores.map(|(field, value)| (field, self.scopes.identify(value.show())));
        self.emit(Event::Hold(Hold {
            space: split(target.as_ref().or(owner.as_ref())).0,
            name: entry.name,
            id: split(target.as_ref()).1,
            container: Some(self.glossary.enter(&entry.container)),
            owner: split(owner.as_ref()).1,
            due: entry.due.and_then(|due| due.try_into().ok()),
            label: Some(self.glossary.enter(&entry.label)),
            value: stored.as_ref().map(|(field, known)| self.recorded(known, Some(field))),
            ..Hold::default()
        }));
        if let Some((_, known)) = stored {
            self.stored.insert(entry.name.to_owned(), known);
        }
    }

    /// The entry is read back: the running call now has its value in hand.
    pub fn take(&mut self, name: &str) {
        if let Some(known) = self.stored.get(name) {
            self.scopes.keep(known);
        }
        self.emit(Event::Take { name });
    }

    pub fn release(&mut self, name: &str) {
        self.stored.remove(name);
        self.emit(Event::Release(Release { name: Some(name), ..Release::default() }));
    }

    /// Releases all of `owner`'s entries in `container` with one event, however many there are.
    pub fn release_owned(&mut self, container: Fixed, owner: RecordedId) {
        let owner = IdText::new(owner);
        let (space, owner) = split(Some(&owner));
        self.emit(Event::Release(Release { space, name: None, container: Some(container.english), owner }));
    }
}

/// State, values and text.
impl Emitter {
    pub fn read(&mut self, path: impl Into<Text>, value: impl Into<Text>) {
        self.state(&path.into(), false, &value.into());
    }

    pub fn write(&mut self, path: impl Into<Text>, value: impl Into<Text>) {
        self.state(&path.into(), true, &value.into());
    }

    pub(super) fn switch(&mut self, name: &str, value: &dyn Display) {
        self.emit(Event::State(State::of_switch(name, &value.to_string())));
    }

    /// Lists are ordered by `rank`, then by time of insertion.
    pub fn insert(&mut self, list: impl Into<Text>, item: impl Into<Text>, rank: i64) {
        self.list(&list.into(), &item.into(), false, rank);
    }

    pub fn remove(&mut self, list: impl Into<Text>, item: impl Into<Text>) {
        self.list(&list.into(), &item.into(), true, 0);
    }

    /// A new value, made in the running call from others that it has in hand.
    pub fn value(&mut self, name: &str, value: impl Traced, from: &[&dyn Traced]) {
        let from = from.iter().filter_map(|source| self.scopes.in_hand(&source.show())?.identity).collect();
        let known = self.scopes.make(value.show(), from);
        self.scopes.keep(&known);
        self.emit(Event::Value(self.recorded(&known, Some(name))));
    }

    pub fn log(&mut self, text: Text) {
        self.emit(Event::Log { text: self.glossary.enter(&text) });
    }

    pub fn branch(&mut self, fork: &Fork) {
        let about = fork.about.map(IdText::new);
        let (space, id) = split(about.as_ref());
        self.emit(Event::Branch(Branch {
            test: self.enter_fixed(fork.test),
            values: self.glossary.enter(&fork.values),
            taken: self.enter_fixed(fork.taken),
            not_taken: fork.not_taken.iter().map(|&arm| self.enter_fixed(arm)).collect(),
            space,
            id,
        }));
    }

    /// Keeps a person's own words from being taken for a message that reads the same.
    pub fn keep_verbatim(&self, text: &str) {
        self.glossary.change(|glossary| glossary.keep_verbatim(text));
    }

    /// The owner of the state is the type whose method is running.
    fn state(&mut self, path: &Text, write: bool, value: &Text) {
        let owner = self.calls.last().and_then(|(function, _)| Some(function.rsplit_once("::")?.0));
        let path = self.glossary.enter(path);
        let value = self.glossary.enter(value);
        self.emit(Event::State(State { owner, path, write, value }));
    }

    fn list(&mut self, name: &Text, item: &Text, remove: bool, rank: i64) {
        let name = self.glossary.enter(name);
        let item = self.glossary.enter(item);
        self.emit(Event::List(List { name, item, remove, rank }));
    }

    fn enter_fixed(&self, fixed: Fixed) -> &'static str {
        self.glossary.change(|glossary| Text::from(fixed).enter_in(glossary));
        fixed.english
    }

    fn recorded<'a>(&self, known: &'a Known, name: Option<&'a str>) -> Value<'a> {
        self.glossary.enter(known.text());
        known.recorded(name)
    }
}

impl Emitter {
    pub(super) fn new(sink: Sink) -> Self {
        Self {
            sink,
            wanted: Cell::new(true),
            glossary: SharedGlossary::default(),
            place: String::new(),
            calls: Vec::new(),
            location: Location::caller(),
            scopes: Scopes::default(),
            stored: FxHashMap::default(),
        }
    }

    /// Places start at the system's folder, so they are the same wherever the crate was built.
    pub(super) fn move_to(&mut self, location: &'static Location<'static>) {
        let mut path = location.file().rsplit(['/', '\\']);
        let file = path.next().unwrap_or_default();
        let folder = path.next().unwrap_or_default();
        self.location = location;
        self.place.clear();
        self.place.extend([folder, "/", file]);
        let line = logic_line(&self.place, location.line());
        write!(self.place, ":{line}").expect("a String takes any text");
    }

    pub(super) fn enter(&mut self, function: &'static str, args: Args) {
        let (names, shown): (Vec<_>, Vec<_>) = args.0.into_iter().unzip();
        let known: Vec<_> = shown.into_iter().map(|shown| self.scopes.identify(shown)).collect();
        self.scopes.enter(&known);
        self.calls.push((function, self.location));
        let args = known.iter().zip(names).map(|(known, name)| self.recorded(known, Some(name))).collect();
        self.emit(Event::Call { function, args });
    }

    pub(super) fn leave(&mut self, result: Option<Shown>) {
        let Some((function, latest)) = self.calls.last().copied() else { return };
        if result.is_none() {
            // A dropped guard has no line of its own.
            self.move_to(latest);
        }
        let result = self.scopes.leave(result);
        let result = result.as_ref().map(|known| self.recorded(known, None));
        self.emit(Event::Return { function: Some(function), result });
        self.calls.pop();
    }

    fn emit(&mut self, event: Event<'_>) {
        if let Some((_, latest)) = self.calls.last_mut() {
            *latest = self.location;
        }
        (self.sink)(&Record { event: &event, at: Some(&self.place), wants_more: &self.wanted });
    }
}

/// A [`RecordedId`] as the text that an event borrows.
struct IdText {
    space: Option<&'static str>,
    slot: String,
    generation: Option<String>,
}

impl IdText {
    fn new(id: RecordedId) -> Self {
        let generation = id.generation.map(|generation| generation.to_string());
        Self {
            space: Some(id.space).filter(|space| !space.is_empty()),
            slot: id.slot.to_string(),
            generation,
        }
    }

    fn id(&self) -> Id<'_> {
        Id { slot: &self.slot, generation: self.generation.as_deref() }
    }
}

fn split(id: Option<&IdText>) -> (Option<&str>, Option<Id<'_>>) {
    (id.and_then(|id| id.space), id.map(IdText::id))
}

fn texts(set: Set<'_>) -> Vec<String> {
    set.iter().map(|(_, value)| value.to_string()).collect()
}

fn fields<'a>(set: Set<'a>, values: &'a [String]) -> Vec<Field<'a>> {
    set.iter().zip(values).map(|((name, _), value)| (*name, value.as_str())).collect()
}
