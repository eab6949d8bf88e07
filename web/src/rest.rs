//! Holds back whatever leaves the first screen, until the rest of the wasm has come.

use std::cell::RefCell;
use std::rc::Rc;

use tickscope_format::message;
use tickscope_session::Command;
use yew::prelude::*;

use crate::browser::parts;
use crate::status::Status;

type Work = Box<dyn FnOnce()>;

#[derive(Clone)]
pub struct Gate {
    waiting: Rc<RefCell<Vec<Work>>>,
    status: Callback<Option<Status>>,
}

#[hook]
pub fn use_gate(status: &Callback<Option<Status>>) -> Gate {
    Gate { waiting: use_mut_ref(Vec::new), status: status.clone() }
}

impl Gate {
    /// Does `work` now if it can, and otherwise in its turn.
    pub fn pass(&self, work: impl FnOnce() + 'static) {
        let is_first = self.waiting.borrow().is_empty();
        if is_first && !parts::lacks_rest() {
            return work();
        }
        self.waiting.borrow_mut().push(Box::new(work));
        if is_first {
            self.status.emit(Some(Status::Busy(message!("rest-loading"), None)));
            yew::platform::spawn_local(self.clone().load());
        }
    }

    pub fn send(&self, command: Command, apply: impl FnOnce(Command) + 'static) {
        match command {
            Command::GoOn | Command::Speak(_) | Command::Debug(_) | Command::Step(_) => apply(command),
            _ => self.pass(|| apply(command)),
        }
    }

    pub fn cancel(&self) {
        self.waiting.take();
    }

    async fn load(self) {
        let has_come = parts::load_rest().await.is_some();
        let waiting = self.waiting.take();
        if waiting.is_empty() {
            return;
        }
        self.status.emit((!has_come).then(|| Status::Failed(message!("rest-not-loaded"), None)));
        if has_come {
            waiting.into_iter().for_each(|work| work());
        }
    }
}
