//! The browser's local storage. The page works just as well when that is blocked or full.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;

use tickscope_session::Progress;
use tickscope_session::storage::{Drafts, LessonDrafts, Preferences, Programs, Replica, Store, Stored};

pub struct Local;

impl Store for Local {
    fn get(&self, key: &str) -> Option<String> {
        local_storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, json: &str) -> bool {
        local_storage().is_some_and(|storage| storage.set_item(key, json).is_ok())
    }
}

fn local_storage() -> Option<web_sys::Storage> {
    super::globals::window().local_storage().ok()?
}

pub fn load<T: Stored + 'static>() -> T {
    with_replica(|replica| replica.load(&Local))
}

pub fn has<T: Stored>() -> bool {
    Local.get(T::KEY).is_some()
}

/// False if the result will last only for this visit.
pub fn change<T: Stored + 'static>(change: impl Fn(&mut T)) -> bool {
    with_replica(|replica| replica.change(&Local, change))
}

pub fn with_replica<T: Stored + 'static, R>(work: impl FnOnce(&mut Replica<T>) -> R) -> R {
    thread_local! {
        static REPLICAS: RefCell<BTreeMap<&'static str, Box<dyn Any>>> = RefCell::default();
    }
    REPLICAS.with_borrow_mut(|replicas| {
        let replica = replicas.entry(T::KEY).or_insert_with(|| Box::new(Replica::<T>::default()));
        work(replica.downcast_mut().expect("each key has one type"))
    })
}

/// Whether a later Tickscope has stored anything here.
pub fn is_from_later() -> bool {
    Replica::<Drafts>::is_from_later(&Local)
        || Replica::<LessonDrafts>::is_from_later(&Local)
        || Replica::<Preferences>::is_from_later(&Local)
        || Replica::<Programs>::is_from_later(&Local)
        || Replica::<Progress>::is_from_later(&Local)
}
