//! The page with no browser: a session, and the work that the page does after each command.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::next_stop;
use tickscope_format::wording::Language;
use tickscope_session::link::Link;
use tickscope_session::storage::{DraftKeeper, Drafts, Replica, Store};
use tickscope_session::{Action, Command, Course, Debugger, Progress, Session, Setup, Shared, Visit};
use tickscope_systems::scenario::Scenario;

/// The storage that a browser's tabs share.
pub struct Storage {
    items: RefCell<BTreeMap<String, String>>,
    /// The most bytes that a value may have.
    pub quota: Cell<usize>,
}

impl Storage {
    pub fn new() -> Rc<Self> {
        Rc::new(Self { items: RefCell::default(), quota: Cell::new(usize::MAX) })
    }
}

impl Store for Storage {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, json: &str) -> bool {
        let fits = json.len() <= self.quota.get();
        if fits {
            self.items.borrow_mut().insert(key.to_owned(), json.to_owned());
        }
        fits
    }
}

pub struct Tab {
    pub session: Session,
    /// Whether the last text was stored.
    pub is_kept: bool,
    storage: Rc<Storage>,
    drafts: Replica<Drafts>,
    keeper: DraftKeeper,
}

impl Tab {
    pub fn new(text: &str) -> Self {
        Self::sharing(text, &Storage::new())
    }

    pub fn sharing(text: &str, storage: &Rc<Storage>) -> Self {
        let course = Course::new(Progress::default());
        let session = Session::new(text.to_owned().into(), false, Language::English, course);
        let mut tab = Self {
            session,
            is_kept: true,
            storage: storage.clone(),
            drafts: Replica::default(),
            keeper: DraftKeeper::default(),
        };
        tab.run();
        tab
    }

    pub fn debugger(&self) -> &Debugger {
        &self.session.debugger
    }

    pub fn text(&self) -> &str {
        self.debugger().document.text()
    }

    pub fn command(&mut self, command: Command) {
        let before = self.debugger().document.clone();
        self.session.apply(command);
        if self.debugger().document != before {
            self.run();
        }
        if let Some(sought) = self.debugger().sought.clone() {
            let (stops, forward) = &*sought;
            let stop = next_stop(&self.debugger().recording, stops, self.debugger().cursor, *forward);
            self.act(stop.map_or(Action::NoStop { forward: *forward }, Action::Stopped));
        }
    }

    pub fn act(&mut self, action: Action) {
        self.command(Command::Debug(action));
    }

    pub fn open(&mut self, text: &str) {
        self.act(Action::Open(text.to_owned().into()));
    }

    /// Types at the end of the text, a key at a time.
    pub fn type_in(&mut self, keys: &str) {
        for key in keys.chars() {
            self.act(Action::Edit(format!("{}{key}", self.text()).into()));
        }
    }

    /// The entry of the browser's history, after a trip through its text.
    pub fn entry(&self) -> Visit {
        let link = Link::decode(&self.session.link().encode().expect("a small link")).expect("a whole link");
        Visit { link, draft: None, setup: Setup::decode(&self.session.setup().encode()) }
    }

    pub fn drafts(&self) -> Vec<String> {
        self.drafts.load(&*self.storage).all().map(str::to_owned).collect()
    }

    pub fn change_drafts(&mut self, change: impl Fn(&mut Drafts)) {
        self.drafts.change(&*self.storage, change);
    }

    fn run(&mut self) {
        let document = &self.session.debugger.document;
        self.is_kept = self.keeper.keep(document, &mut self.drafts, &*self.storage);
        if document.trace.is_none() {
            let outcome = match Scenario::parse(document.text()).and_then(Scenario::run) {
                Ok(run) => Action::Ran(Shared::new(run.recording), run.next_commands.into()),
                Err(error) => Action::Broke(error),
            };
            self.session.apply(Command::Debug(outcome));
        }
    }
}
