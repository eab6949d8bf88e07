//! Runs the program that the session asks for, and reads its trace.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use tickscope_engine::recording::Recording;
use tickscope_format::jsonl::Reader;
use tickscope_format::message;
use tickscope_format::message::Message;
use tickscope_session::link::Program;
use tickscope_session::{CodeAction, Shared};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use crate::browser::fresh_seed;
use crate::browser::job::{Job, Pace};
use crate::browser::parts::{self, Python, PythonRun};
use crate::status::Status;

const FEED_BYTES: u32 = 65_536;

#[derive(Clone, PartialEq)]
pub struct Progress {
    /// How much of Python has come, until the program runs.
    pub loaded: Option<f64>,
    pub stop: Callback<()>,
}

pub fn run() -> CodeAction {
    CodeAction::Run(fresh_seed() as u32)
}

/// `on_done` gets no recording if the program could not run. While someone types, `wait_ms` saves needless runs.
#[hook]
pub fn use_python(
    wanted: &Option<Shared<Program>>,
    wait_ms: u32,
    on_done: &Callback<Option<Shared<Recording>>>,
    status: &Callback<Option<Status>>,
) -> Option<Progress> {
    let loaded = use_state_eq(|| None);
    let current: Rc<RefCell<Option<PythonRun>>> = use_mut_ref(|| None);
    let runner = Runner { current: current.clone(), loaded: loaded.setter() };
    let report = on_done.clone();
    let status = status.clone();
    use_effect_with(wanted.clone(), move |wanted| {
        let current = runner.current.clone();
        let job = wanted.clone().map(|program| {
            status.emit(None);
            Job::start(move |mut pace| async move {
                TimeoutFuture::new(wait_ms).await;
                let outcome = runner.record(&program, &mut pace).await?;
                status.emit(outcome.as_ref().err().map(|why| Status::Failed(why.clone(), None)));
                report.emit(outcome.ok().map(Shared::new));
                Some(())
            })
        });
        move || {
            drop(job);
            current.take().iter().for_each(PythonRun::stop);
        }
    });
    // What has run is worth stepping through. Before that, there is nothing to keep.
    let is_loading = loaded.is_some();
    let on_done = on_done.clone();
    let stop = Callback::from(move |()| match current.borrow().clone().filter(|_| !is_loading) {
        Some(run) => run.stop(),
        None => on_done.emit(None),
    });
    wanted.as_ref().map(|_| Progress { loaded: *loaded, stop })
}

struct Runner {
    current: Rc<RefCell<Option<PythonRun>>>,
    loaded: UseStateSetter<Option<f64>>,
}

impl Runner {
    /// `None` if the work was cancelled.
    async fn record(&self, program: &Program, pace: &mut Pace) -> Option<Result<Recording, Message>> {
        let python = parts::load::<Python>("python").await;
        pace.yield_if_due(|| ()).await?;
        let trace = match python {
            Ok(python) => self.trace(&python, program).await,
            Err(thrown) => Err(thrown),
        };
        pace.yield_if_due(|| ()).await?;
        match trace {
            Ok(bytes) => read(&Uint8Array::new(&bytes), pace).await,
            Err(thrown) => Some(Err(refusal(&thrown))),
        }
    }

    async fn trace(&self, python: &Python, program: &Program) -> Result<JsValue, JsValue> {
        let Program { text, options, inputs, seed } = program;
        let request = serde_json::json!({"source": text, "options": options, "inputs": inputs, "seed": seed});
        let loaded = self.loaded.clone();
        // A download may go on after the run has been stopped, so the collector frees this.
        let on_progress = Closure::<dyn Fn(Option<f64>)>::new(move |done| loaded.set(done)).into_js_value();
        let run = python.run(&js_sys::JSON::parse(&request.to_string())?, &on_progress)?;
        self.current.replace(Some(run.clone()));
        JsFuture::from(run.done()).await
    }
}

async fn read(bytes: &Uint8Array, pace: &mut Pace) -> Option<Result<Recording, Message>> {
    let mut reader = Reader::new(Recording::default(), true);
    for start in (0..bytes.length()).step_by(FEED_BYTES as usize) {
        pace.yield_if_due(|| ()).await?;
        if reader.feed(&bytes.subarray(start, start + FEED_BYTES).to_vec()).is_err() {
            break;
        }
    }
    let (recording, _) = reader.finish_or_stop();
    Some(if recording.execution().is_empty() { Err(message!("code-nothing-ran")) } else { Ok(recording) })
}

fn refusal(thrown: &JsValue) -> Message {
    let error = thrown.unchecked_ref::<js_sys::Error>();
    match String::from(error.name()).as_str() {
        "Unavailable" => message!("code-no-python"),
        "Options" => message!("code-wrong-options", cause = String::from(error.message())),
        _ => message!("code-not-loaded"),
    }
}
