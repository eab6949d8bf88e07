//! One tab's access to one stored value.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::versioned::{Versioned, is_later};

/// Texts by key, shared with other tabs.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// False if the store is full or blocked.
    fn set(&self, key: &str, json: &str) -> bool;
}

pub trait Stored: Clone + Default + Serialize + DeserializeOwned {
    const KEY: &str;

    /// Takes in what this tab has, and loses nothing of either.
    fn merge(&mut self, own: Self);
}

#[derive(Default)]
pub struct Replica<T> {
    /// What the store would not take. It lasts the visit, and is tried again with each change.
    unsaved: Option<T>,
}

impl<T: Stored> Replica<T> {
    pub fn load(&self, store: &impl Store) -> T {
        let mut value = read::<T>(store);
        if let Some(unsaved) = &self.unsaved {
            value.merge(unsaved.clone());
        }
        value
    }

    /// False if the result will last only for this visit.
    pub fn change(&mut self, store: &impl Store, change: impl Fn(&mut T)) -> bool {
        let mut value = self.load(store);
        change(&mut value);
        let is_saved = write(store, &value);
        if !is_saved {
            // The change alone may fit, and a deletion must make room.
            let mut stored = read(store);
            change(&mut stored);
            write(store, &stored);
        }
        self.unsaved = (!is_saved).then_some(value);
        is_saved
    }

    /// Whether a later Tickscope has stored this value, which is then left alone.
    pub fn is_from_later(store: &impl Store) -> bool {
        store.get(T::KEY).is_some_and(|json| is_later(&json))
    }
}

fn read<T: Stored>(store: &impl Store) -> T {
    store.get(T::KEY).and_then(|json| Versioned::decode(&json)).unwrap_or_default()
}

fn write<T: Stored>(store: &impl Store, value: &T) -> bool {
    !Replica::<T>::is_from_later(store) && store.set(T::KEY, &Versioned::encode(value))
}
