//! What is known of the last few files. Steps go back and forth between files, and should not have to read
//! and colour each again.

use std::cell::RefCell;

const MOST: usize = 32;

pub struct Recent<T>(RefCell<Vec<(String, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Recent<T> {
    pub fn get(&self, file: &str) -> Option<T> {
        self.0.borrow().iter().find(|(known, _)| known == file).map(|(_, value)| value.clone())
    }

    pub fn add(&self, file: &str, value: T) {
        let mut known = self.0.borrow_mut();
        known.insert(0, (file.to_owned(), value));
        known.truncate(MOST);
    }
}
