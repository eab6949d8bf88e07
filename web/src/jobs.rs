//! The long work that the debugger asks for: running its text, and looking for a stop.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::next_stop_in_slices;
use tickscope_engine::slices::Meter;
use tickscope_format::message;
use tickscope_session::{Action, Debugger, Document, Shared};
use tickscope_systems::scenario::Scenario;
use yew::prelude::*;

use crate::browser::job::{Job, Pace};
use crate::status::Status;

/// Runs the text whenever it changes. Gives the run that is under way, if any.
#[hook]
pub fn use_run(
    document: &Document,
    act: &Callback<Action>,
    status: &Callback<Option<Status>>,
) -> Rc<RefCell<Option<Job>>> {
    let job = use_mut_ref(|| None);
    let act = act.clone();
    let status = status.clone();
    let slot = job.clone();
    let text = document.trace.is_none().then(|| document.text().clone());
    use_effect_with((document.serial, text), move |(_, text)| {
        if slot.take().is_some() {
            status.emit(None);
        }
        let Some(text) = text.clone() else { return };
        let finished = slot.clone();
        slot.replace(Some(Job::start(|pace| async move {
            let outcome = run(&text, pace, &status).await?;
            finished.take();
            act.emit(outcome);
            Some(())
        })));
    });
    job
}

async fn run(text: &str, mut pace: Pace, status: &Callback<Option<Status>>) -> Option<Action> {
    let was_slow = Cell::new(false);
    let report = |events| {
        was_slow.set(true);
        status.emit(Some(Status::Busy(message!("status-running", count = events), None)));
    };
    let result = match Scenario::parse(text) {
        Ok(scenario) => pace.run(scenario, report).await?,
        Err(error) => Err(error),
    };
    if was_slow.get() {
        status.emit(None);
    }
    Some(
        result.map_or_else(Action::Broke, |run| {
            Action::Ran(Shared::new(run.recording), run.next_commands.into())
        }),
    )
}

/// Looks for the next stop, for as long as the debugger asks for one.
#[hook]
pub fn use_run_to(debugger: Option<&Debugger>, act: &Callback<Action>, status: &Callback<Option<Status>>) {
    let asked = debugger.and_then(|debugger| Some((debugger.sought.clone()?, debugger.cursor)));
    // No dependency, or a recording that grows would start a long search again and again.
    let recording = debugger.map(|debugger| debugger.recording.clone());
    let act = act.clone();
    let status = status.clone();
    use_effect_with(asked, move |asked| {
        let was_slow = Rc::new(Cell::new(false));
        let job = asked.clone().zip(recording).map(|((sought, cursor), recording)| {
            let status = status.clone();
            let was_slow = was_slow.clone();
            Job::start(move |mut pace| async move {
                let meter = Meter::default();
                let (stops, forward) = &*sought;
                let report = || {
                    was_slow.set(true);
                    status.emit(Some(Status::Busy(message!("status-seeking"), Some(meter.done()))));
                };
                let search = next_stop_in_slices(&recording, stops, cursor, *forward, &meter);
                let stop = pace.finish(search, &report).await?;
                act.emit(stop.map_or(Action::NoStop { forward: *forward }, Action::Stopped));
                Some(())
            })
        });
        move || {
            drop(job);
            if was_slow.get() {
                status.emit(None);
            }
        }
    });
}
