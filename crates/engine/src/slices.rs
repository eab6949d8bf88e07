//! Work whose cost grows with a recording is an `async fn` that pauses every so often. It waits for nothing:
//! a page lets the browser run at the pauses, or drops the work, and other callers go straight through.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

const ITEMS_BETWEEN_PAUSES: u32 = 256;

/// Counts the items that some work has dealt with, and knows how far it has got.
#[derive(Default)]
pub struct Meter {
    items: Cell<u32>,
    done: Cell<(usize, usize)>,
}

/// Pending once, or not at all.
pub struct Pause(bool);

impl Meter {
    /// Await this for each item, which should take some microseconds at most.
    pub fn item(&self) -> Pause {
        self.items.set((self.items.get() + 1) % ITEMS_BETWEEN_PAUSES);
        Pause(self.items.get() == 0)
    }

    /// As [`Self::item`], with how much of the whole is done.
    pub fn item_of(&self, done: usize, total: usize) -> Pause {
        self.done.set((done, total));
        self.item()
    }

    /// From 0 to 1.
    pub fn done(&self) -> f64 {
        let (done, total) = self.done.get();
        done as f64 / total.max(1) as f64
    }
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        if std::mem::take(&mut self.0) { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// Goes on to the next pause. Gives the result if the work ends first.
pub fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of the work.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}
