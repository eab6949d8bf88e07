//! The root: holds the model, runs the scenario, and shows the chosen view.

use std::cell::RefCell;
use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::next_stop_in_slices;
use tickscope_engine::slices::Meter;
use tickscope_format::message;
use tickscope_systems::scenario::Scenario;
use yew::prelude::*;

use crate::address;
use crate::browser::files::{self, SourceFile};
use crate::browser::job::{Job, Pace};
use crate::browser::storage::Drafts;
use crate::keys::{Shortcut, use_keys};
use crate::model::{Action, Deed, Document, Model, Study, View};
use crate::opening::{Opener, Status, file_name};
use crate::shared::Shared;
use crate::views::{
    Compare, Debug, EmbedBar, Gallery, Help, Layout, Lessons, Search, StatusBar, Suite, TopBar, Transport,
};

/// The whole page.
#[component]
pub fn App() -> Html {
    let model = use_reducer(address::first_model);
    crate::words::set_language(model.language);
    crate::crash::keep_up_with(&model);
    let act = use_callback(model.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    let layout = use_reducer(Layout::default);
    let status = use_state_eq(|| None);
    let set_status = use_callback(status.setter(), |status, setter| setter.set(status));
    let (gallery, help) = (use_state_eq(|| false), use_state_eq(|| false));
    let run_job = use_run(&model.document, &act, &set_status);
    use_draft(&model.document, &set_status);
    address::use_address(&model, &act, &set_status);
    let embedded = *use_memo((), |()| address::is_embedded());
    let stepping = matches!(model.view, View::Debug | View::Compare);
    let step = use_callback((act.clone(), model.view), |action, (act, view)| {
        act.emit(if *view == View::Lessons {
            Action::Study(Study::Do(Deed::Bench(Box::new(action))))
        } else {
            action
        })
    });
    let stepped = model.stepped();
    use_run_to(stepped, &step, &set_status);
    let on_key = use_callback(
        (step.clone(), help.setter(), stepped.is_some_and(|model| model.playing), stepped.is_some()),
        |key, (act, help, playing, stepping)| match key {
            Shortcut::Help => help.set(true),
            Shortcut::Act(action) if *stepping => act.emit(action),
            Shortcut::TogglePlay if *stepping => act.emit(Action::Play(!playing)),
            Shortcut::Act(_) | Shortcut::TogglePlay => {}
        },
    );
    use_keys(on_key, stepped.is_some_and(Model::can_undo));

    let file_job = use_mut_ref(|| None);
    let opener = Opener { act: act.clone(), status: set_status.clone() };
    let open = {
        let (opener, job) = (opener.clone(), file_job.clone());
        Callback::from(move |(files, despite_mistakes): (Vec<SourceFile>, bool)| {
            job.replace(Some(opener.clone().open(async { files }, despite_mistakes)));
        })
    };
    let ondrop = {
        let (opener, job) = (opener.clone(), file_job.clone());
        move |event: DragEvent| {
            if let Some(transfer) =
                event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))
            {
                event.prevent_default();
                job.replace(Some(opener.clone().open(files::dropped(&transfer), false)));
            }
        }
    };
    let on_save_trace = {
        let (job, recording) = (file_job.clone(), model.recording.clone());
        move |()| {
            drop(job.replace(Some(
                opener.clone().save_trace(recording.clone(), file_name(recording.header().title, "jsonl")),
            )))
        }
    };
    let on_cancel = {
        let (act, busy) = (act.clone(), matches!(*status, Some(Status::Busy(..))));
        let is_seeking = stepped.is_some_and(|model| model.sought.is_some());
        set_status.reform(move |()| {
            if is_seeking {
                step.emit(Action::Play(false));
            }
            file_job.take();
            if busy && run_job.take().is_some() {
                act.emit(Action::Broke(tickscope_format::Error::unplaced(message!("status-cancelled"))));
            }
            None
        })
    };
    let show = |dialog: &UseStateHandle<bool>, shown| {
        let dialog = dialog.setter();
        Callback::from(move |()| dialog.set(shown))
    };
    let (model, on_open) = ((*model).clone(), open.reform(|files| (files, false)));
    html! {
        <div
            class={classes!("app", embedded.then_some("embed"))}
            {ondrop}
            ondragover={|event: DragEvent| event.prevent_default()}
        >
            if embedded {
                <EmbedBar model={model.clone()} layout={layout.clone()} />
            } else {
                <TopBar
                    model={model.clone()}
                    act={&act}
                    layout={layout.clone()}
                    on_open={&on_open}
                    {on_save_trace}
                    on_gallery={show(&gallery, true)}
                    on_help={show(&help, true)}
                />
            }
            <div>
                if stepping { <Transport model={model.clone()} act={&act} /> }
            </div>
            <StatusBar
                status={(*status).clone()}
                {on_cancel}
                on_skip={open.reform(|file| (vec![file], true))}
            />
            // A change of language builds the view anew, but for Search, whose result is not in the model.
            <main key={if model.view == View::Search { "" } else { model.language.tag() }}>
                { match model.view {
                    View::Debug => html! { <Debug {model} act={&act} {layout} {on_open} /> },
                    View::Compare => html! { <Compare {model} act={&act} /> },
                    View::Search => html! {
                        <Search language={model.language} text={model.document.text} act={&act} />
                    },
                    View::Lessons => html! { <Lessons course={model.course} act={&act} /> },
                    View::Suite => html! { <Suite act={&act} /> },
                } }
            </main>
            <div>if *gallery { <Gallery act={&act} on_close={show(&gallery, false)} /> }</div>
            <div>if *help { <Help on_close={show(&help, false)} /> }</div>
        </div>
    }
}

/// Runs the text whenever it changes. Gives the run that is under way, if any.
#[hook]
fn use_run(
    document: &Document,
    act: &Callback<Action>,
    status: &Callback<Option<Status>>,
) -> Rc<RefCell<Option<Job>>> {
    let job = use_mut_ref(|| None);
    let (act, status, slot) = (act.clone(), status.clone(), job.clone());
    use_effect_with(document.clone(), move |document| {
        if slot.take().is_some() {
            status.emit(None);
        }
        let (text, finished) = (document.text.clone(), slot.clone());
        let start = |mut pace: Pace| async move {
            let slow = std::cell::Cell::new(false);
            let report = |events| {
                slow.set(true);
                status.emit(Some(Status::Busy(message!("status-running", count = events), None)));
            };
            let result = match Scenario::parse(&text) {
                Ok(scenario) => pace.run(scenario, report).await?,
                Err(error) => Err(error),
            };
            finished.take();
            if slow.get() {
                status.emit(None);
            }
            act.emit(result.map_or_else(Action::Broke, |run| {
                Action::Ran(Shared::new(run.recording), run.next_commands.into())
            }));
            Some(())
        };
        slot.replace(document.trace.is_none().then(|| Job::start(start)));
    });
    job
}

/// Looks for the next stop, for as long as the model asks for one.
#[hook]
fn use_run_to(model: Option<&Model>, act: &Callback<Action>, status: &Callback<Option<Status>>) {
    let asked = model.and_then(|model| Some((model.sought.clone()?, model.recording.clone(), model.cursor)));
    let (act, status) = (act.clone(), status.clone());
    use_effect_with(asked, move |asked| {
        let slow = Rc::new(std::cell::Cell::new(false));
        let job = asked.clone().map(|(sought, recording, cursor)| {
            let (status, slow) = (status.clone(), slow.clone());
            Job::start(move |mut pace| async move {
                let (meter, forward) = (Meter::default(), sought.1);
                let report = || {
                    slow.set(true);
                    status.emit(Some(Status::Busy(message!("status-seeking"), Some(meter.done()))));
                };
                let search = next_stop_in_slices(&recording, &sought.0, cursor, forward, &meter);
                act.emit(
                    pace.finish(search, &report).await?.map_or(Action::NoStop { forward }, Action::Seek),
                );
                Some(())
            })
        });
        move || {
            drop(job);
            if slow.get() {
                status.emit(None);
            }
        }
    });
}

/// Keeps the editor's text in the browser, and says so once if that cannot be done.
#[hook]
fn use_draft(document: &Document, status: &Callback<Option<Status>>) {
    let kept = use_mut_ref(|| None::<Document>);
    let (warned, status) = (use_mut_ref(|| false), status.clone());
    use_effect_with(document.clone(), move |document| {
        if document.trace.is_some() || document.linked || address::is_embedded() {
            return;
        }
        let before = kept.replace(Some(document.clone())).filter(|before| before.serial == document.serial);
        let stored =
            Drafts::keep(&document.text, document.edited, before.as_ref().map(|before| before.text.as_str()));
        if !stored && document.edited && !warned.replace(true) {
            status.emit(Some(Status::Note(message!("status-not-kept"))));
        }
    });
}
