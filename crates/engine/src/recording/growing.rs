//! A recording that is shown while it grows.

use std::rc::Rc;

use tickscope_format::Error;
use tickscope_format::context::{Context, Definition};
use tickscope_format::event::Event;
use tickscope_format::jsonl::Consumer;
use tickscope_format::message::Message;

use super::history::Recording;

/// Gives out snapshots, which never change, at a cost that follows the new events and not the whole.
///
/// It keeps two copies. While one is on show, the other catches up and takes the new events. Only if both are
/// still held does it make a third.
#[derive(Default)]
pub struct Growing {
    newest: Rc<Recording>,
    spare: Option<Rc<Recording>>,
}

impl Growing {
    pub fn snapshot(&mut self) -> Rc<Recording> {
        Consumer::settle(self);
        self.newest.clone()
    }

    /// What the reader has had to say about the file so far.
    pub fn set_notices(&mut self, notices: Vec<Message>) {
        if self.newest.notices != notices {
            self.unshared().notices = notices;
        }
    }

    fn unshared(&mut self) -> &mut Recording {
        if Rc::strong_count(&self.newest) > 1 {
            let spare = self.spare.take().and_then(|spare| Rc::try_unwrap(spare).ok());
            let mut next = spare.unwrap_or_else(|| Recording::clone(&self.newest));
            next.catch_up(&self.newest, self.newest.store.len());
            next.notices.clone_from(&self.newest.notices);
            self.spare = Some(std::mem::replace(&mut self.newest, Rc::new(next)));
        }
        Rc::make_mut(&mut self.newest)
    }
}

impl Consumer for Growing {
    fn event(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Result<(), Error> {
        self.unshared().push_unsettled(event, context, line)
    }

    fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error> {
        self.unshared().define(definition, line)
    }

    fn settle(&mut self) {
        // One that is shared was settled when it was given out.
        if let Some(recording) = Rc::get_mut(&mut self.newest) {
            recording.settle();
        }
    }

    fn end(&mut self, notices: Vec<Message>) {
        self.set_notices(notices);
        self.spare = None;
    }
}
