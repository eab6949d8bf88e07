//! Long work, done in slices between which the browser can paint and take input.

use std::cell::{Cell, RefCell};
use std::pin::{Pin, pin};
use std::rc::Rc;

use js_sys::Promise;
use tickscope_engine::slices;
use tickscope_format::Error;
use tickscope_systems::scenario::{Run, Runner, Scenario};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;
use yew::prelude::*;

const SLICE_MS: f64 = 12.0;
/// What a component may spend before it is painted without the result.
const FIRST_SLICE_MS: f64 = 8.0;
/// Each report paints, which is time taken from the work.
const REPORT_MS: f64 = 250.0;

/// Work that is under way. Dropping it cancels the work.
pub struct Job {
    cancelled: Rc<Cell<bool>>,
}

/// Tells the work when to pause.
pub struct Pace {
    cancelled: Rc<Cell<bool>>,
    slice_began: f64,
    reported: f64,
}

impl Job {
    pub fn start<F: Future<Output = Option<()>>>(work: impl FnOnce(Pace) -> F + 'static) -> Self {
        let cancelled = Rc::new(Cell::new(false));
        let flag = cancelled.clone();
        yew::platform::spawn_local(async move {
            if !flag.get() {
                work(Pace { cancelled: flag, slice_began: now(), reported: now() }).await;
            }
        });
        Self { cancelled }
    }

    /// Does one slice of `work` now. If that is not enough, gives the job that does the rest and then
    /// calls `finished`.
    fn start_now(
        mut work: Pin<Box<dyn Future<Output = ()>>>,
        finished: UseForceUpdateHandle,
    ) -> Option<Self> {
        let began = now();
        while now() - began < FIRST_SLICE_MS {
            if slices::advance(work.as_mut()).is_some() {
                return None;
            }
        }
        Some(Self::start(|mut pace| async move {
            next_task().await;
            pace.finish(work, &|| ()).await.map(|()| finished.force_update())
        }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancelled.set(true);
    }
}

impl Pace {
    /// Once the slice is used up, lets the browser run, and reports now and then. `None` means the job was
    /// cancelled.
    pub async fn yield_if_due(&mut self, report: impl FnOnce()) -> Option<()> {
        let time = now();
        if !self.cancelled.get() && time - self.slice_began > SLICE_MS {
            if time - self.reported > REPORT_MS {
                self.reported = time;
                report();
            }
            next_task().await;
            self.slice_began = now();
        }
        (!self.cancelled.get()).then_some(())
    }

    /// Does work that pauses, as `tickscope_engine::slices` describes.
    pub async fn finish<T>(&mut self, work: impl Future<Output = T>, report: &dyn Fn()) -> Option<T> {
        let mut work = pin!(work);
        loop {
            self.yield_if_due(report).await?;
            if let Some(result) = slices::advance(work.as_mut()) {
                return Some(result);
            }
        }
    }

    /// Runs a scenario, and reports how many events there are so far. A short one never pauses, so the
    /// page does not paint an empty frame first.
    pub async fn run(&mut self, scenario: Scenario, report: impl Fn(usize)) -> Option<Result<Run, Error>> {
        const EVENTS_AT_A_TIME: u32 = 1000;
        let mut runner = Runner::new(scenario);
        loop {
            match runner.advance(EVENTS_AT_A_TIME) {
                Ok(false) => self.yield_if_due(|| report(runner.events())).await?,
                Ok(true) => return Some(Ok(runner.finish())),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// What [`use_pausing`] has so far.
pub struct Pausing<T> {
    /// While it is busy, this is the result for an earlier input.
    pub result: Option<Rc<T>>,
    pub is_busy: bool,
}

/// Like `use_memo`, for work that pauses. Short work is done in this render; a new input cancels long work.
#[hook]
pub fn use_pausing<D, T, W, F>(input: D, work: W) -> Pausing<T>
where
    D: Clone + PartialEq + 'static,
    T: 'static,
    W: FnOnce(D) -> F,
    F: Future<Output = T> + 'static,
{
    let state: Rc<RefCell<Pausing<T>>> = use_mut_ref(|| Pausing { result: None, is_busy: false });
    let update = use_force_update();
    use_memo(input, |input| {
        state.borrow_mut().is_busy = true;
        let work = work(input.clone());
        let state = state.clone();
        let kept = async move {
            let result = Some(Rc::new(work.await));
            state.replace(Pausing { result, is_busy: false });
        };
        Job::start_now(Box::pin(kept), update)
    });
    let state = state.borrow();
    Pausing { result: state.result.clone(), is_busy: state.is_busy }
}

/// A timer would wait 4 ms each time, and a whole second in a tab that is hidden.
async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let delivered = Promise::new(&mut |done, _| channel.port1().set_onmessage(Some(&done)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        JsFuture::from(delivered).await.ok();
    }
    channel.port1().close();
}

fn now() -> f64 {
    thread_local! {
        static CLOCK: Option<web_sys::Performance> = super::globals::window().performance();
    }
    CLOCK.with(|clock| clock.as_ref().map_or_else(js_sys::Date::now, web_sys::Performance::now))
}
