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
use crate::browser::files::SourceFile;
use crate::browser::handle::FileHandle;
use crate::browser::job::{Job, Pace};
use crate::status::Status;

const POLL_MS: u32 = 300;
/// A read fails if the game writes meanwhile, so only a run of failures means that the file has gone.
const MOST_FAILED_POLLS: u32 = 20;

pub struct Watcher {
    pub handle: FileHandle,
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
            let file = code(self.handle.name());
            let said = |error| message!("watch-ended", file = file, cause = cause(&error));
            self.on_end.emit(stopped_by.or(mistake).map(|error| Status::Failed(said(error), None)));
            Some(())
        })
    }

    async fn follow(&self, pace: &mut Pace, tail: &mut Tail) -> Option<Result<(), Error>> {
        let mut failed_polls = 0;
        loop {
            let is_last = self.stop.get();
            match self.poll(pace, tail).await? {
                Ok(()) => failed_polls = 0,
                Err(error) if error != unreadable() => return Some(Err(error)),
                Err(_) if failed_polls < MOST_FAILED_POLLS => failed_polls += 1,
                Err(_) => return Some(Err(Error::unplaced(message!("watch-unreadable")))),
            }
            if is_last {
                return Some(Ok(()));
            }
            TimeoutFuture::new(POLL_MS).await;
        }
    }

    async fn poll(&self, pace: &mut Pace, tail: &mut Tail) -> Option<Result<(), Error>> {
        let Some(file) = self.handle.file().await else { return Some(Err(unreadable())) };
        match goes_on(&file, tail).await {
            None => return Some(Err(unreadable())),
            Some(false) => *tail = Tail::default(),
            Some(true) => {}
        }
        let known = tail.length();
        let fed = stream(pace, &file, known as f64, &mut |piece| tail.feed(piece), &|_| ()).await?;
        pace.yield_if_due(|| ()).await?;
        if tail.length() > known {
            self.show(tail.recording());
        }
        Some(fed)
    }

    fn show(&self, recording: Option<Shared<Recording>>) {
        if let Some(recording) = recording {
            self.act.emit(Action::Grew(self.handle.name().into(), recording));
        }
    }
}

/// Whether the file still has what was read of it.
async fn goes_on(file: &SourceFile, tail: &Tail) -> Option<bool> {
    let kept = tail.last_bytes();
    let start = tail.length() - kept.len() as u64;
    Some(file.read(start as f64, kept.len() as f64).await? == kept)
}
