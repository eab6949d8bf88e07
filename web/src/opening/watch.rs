//! Reading a trace again and again while its game writes it.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use tickscope_engine::recording::Recording;
use tickscope_format::message::code;
use tickscope_format::{Error, message};
use tickscope_session::{Action, Shared, Tail};
use yew::prelude::*;

use super::document::cause;
use super::stream::{stream, unreadable};
use crate::browser::feed::Feed;
use crate::browser::job::{Job, Pace};
use crate::status::Status;

const POLL_MS: u32 = 300;
/// A read fails if the game writes meanwhile, so only a run of failures means that the file has gone.
const MOST_FAILED_POLLS: u32 = 20;

pub struct Watcher {
    pub feed: Feed,
    pub act: Callback<Action>,
    /// Set to end the watch, with all that the file has by then.
    pub stop: Rc<Cell<bool>>,
    /// Takes the reason, if it ended by itself.
    pub on_end: Callback<Option<Status>>,
}

impl Watcher {
    pub fn start(self) -> Job {
        Job::start(move |mut pace| async move {
            let mut tail = Tail::default();
            let stopped_by = self.follow(&mut pace, &mut tail).await?.err();
            let (recording, mistake) = tail.finish();
            self.show(recording);
            self.act.emit(Action::GrowthEnded);
            self.on_end.emit(stopped_by.or(mistake).map(|error| self.why_it_ended(&error)));
            Some(())
        })
    }

    fn why_it_ended(&self, error: &Error) -> Status {
        let file = code(self.feed.name());
        match self.feed {
            Feed::Served(_) if *error == gone() => Status::Note(message!("watch-server-gone", file = file)),
            _ => Status::Failed(message!("watch-ended", file = file, cause = cause(error)), None),
        }
    }

    async fn follow(&self, pace: &mut Pace, tail: &mut Tail) -> Option<Result<(), Error>> {
        let mut failed_polls = 0;
        let mut settled_at = 0;
        loop {
            let is_last = self.stop.get();
            let known = tail.length();
            match self.poll(pace, tail).await? {
                Ok(()) if tail.length() == known && known != settled_at => {
                    settled_at = known;
                    if let Err(error) = tail.settle() {
                        return Some(Err(error));
                    }
                    self.show(tail.recording());
                }
                Ok(()) => failed_polls = 0,
                Err(error) if error != unreadable() => return Some(Err(error)),
                Err(_) if failed_polls < MOST_FAILED_POLLS => failed_polls += 1,
                Err(_) => return Some(Err(gone())),
            }
            if is_last {
                return Some(Ok(()));
            }
            TimeoutFuture::new(POLL_MS).await;
        }
    }

    async fn poll(&self, pace: &mut Pace, tail: &mut Tail) -> Option<Result<(), Error>> {
        let kept = tail.last_bytes().len();
        let Some((file, start)) = self.feed.since(tail.length() - kept as u64).await else {
            return Some(Err(unreadable()));
        };
        let Some(overlap) = file.read(start, kept as f64).await else { return Some(Err(unreadable())) };
        // The file no longer has what was read of it, so the game has started again.
        if overlap != tail.last_bytes() {
            *tail = Tail::default();
            return Box::pin(self.poll(pace, tail)).await;
        }
        let known = tail.length();
        let fed = stream(pace, &file, start + kept as f64, &mut |piece| tail.feed(piece), &|_| ()).await?;
        pace.yield_if_due(|| ()).await?;
        if tail.length() > known {
            self.show(tail.recording());
        }
        Some(fed)
    }

    fn show(&self, recording: Option<Shared<Recording>>) {
        if let Some(recording) = recording {
            self.act.emit(Action::Grew(self.feed.name().into(), recording));
        }
    }
}

fn gone() -> Error {
    Error::unplaced(message!("watch-unreadable"))
}
