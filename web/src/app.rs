//! The root: holds the session, and shows the chosen view.

use std::pin::Pin;
use std::rc::Rc;

use tickscope_format::{Error, message};
use tickscope_session::storage::{Drafts, LessonDrafts};
use tickscope_session::{Action, CodeAction, Command, Debugger, Growth, PanelState, Session, View};
use yew::prelude::*;

use crate::browser::feed::Feed;
use crate::browser::files::{self, SourceFile};
use crate::browser::handle::FileHandle;
use crate::browser::job::Job;
use crate::code::{Code, EditorBar, LineBar, Progress, use_python};
use crate::keys::{Shortcut, use_keys};
use crate::opening::Opener;
use crate::rest::use_gate;
use crate::sources::{Sources, SourcesHandle};
use crate::status::Status;
use crate::views::{
    Build, Compare, Debug, EmbedBar, First, Gallery, Help, Layout, Lessons, Marking, Search, SkipLinks,
    StatusBar, Suite, TopBar, Transport, WatchBar,
};
use crate::{address, jobs, keeping, library, saving};

/// How long an author must stop typing before their program is recorded.
const PAUSE_MS: u32 = 600;

/// Those of a dropped folder take time to list.
type Files = Pin<Box<dyn Future<Output = Vec<SourceFile>>>>;

struct Root(Session);

impl Reducible for Root {
    type Action = Command;

    fn reduce(self: Rc<Self>, command: Command) -> Rc<Self> {
        let mut session = self.0.clone();
        session.apply(command);
        Rc::new(Self(session))
    }
}

/// The whole page.
#[component]
pub fn App() -> Html {
    let root = use_reducer(|| Root(address::first_session()));
    let session = &root.0;
    let debugger = &session.debugger;
    let status = use_state_eq(|| None);
    let set_status = use_callback(status.setter(), |status, setter| setter.set(status));
    let gate = use_gate(&set_status);
    let command = use_callback(root.dispatcher(), {
        let gate = gate.clone();
        move |command, dispatcher| {
            let dispatcher = dispatcher.clone();
            gate.send(command, move |command| dispatcher.dispatch(command));
        }
    });
    let act = use_wrapped(&command, Command::Debug);
    let step = use_wrapped(&command, Command::Step);
    let on_code = use_wrapped(&command, Command::Code);
    let on_search = use_wrapped(&command, Command::Search);
    let layout = use_reducer(Layout::default);
    let sources = use_reducer(Sources::default);
    let language = crate::language::use_language(session.language, &command, &set_status);
    crate::crash::keep_up_with(session);
    let gallery = use_state_eq(|| false);
    let help = use_state_eq(|| false);
    let embedded = *use_memo((), |()| address::is_embedded());
    let stepped = session.stepped();

    let run_job = jobs::use_run(&debugger.document, &act, &set_status);
    jobs::use_run_to(stepped, &step, &set_status);
    let on_ran = use_wrapped(&command, |ran: Option<_>| {
        Command::Code(ran.map_or(CodeAction::DidNotRun, CodeAction::Ran))
    });
    let python = use_python(&session.playground.running, 0, &on_ran, &set_status);
    let pause = if session.view == View::Build { PAUSE_MS } else { 0 };
    let on_lesson_ran = use_wrapped(&command, Command::LessonRan);
    let lesson_python = use_python(&session.lesson_python().cloned(), pause, &on_lesson_ran, &set_status);
    library::use_library(session, &command, &set_status);
    keeping::use_draft::<LessonDrafts>(
        (session.view == View::Build).then_some(&session.workshop.document),
        &set_status,
    );
    keeping::use_draft::<Drafts>(Some(&debugger.document), &set_status);
    keeping::use_program(&session.playground, &set_status);
    keeping::use_progress(&session.course.progress, &command);
    address::use_address(session, &command, &set_status, &gate);
    let on_key = use_callback(
        (step.clone(), help.setter(), stepped.map(|stepped| stepped.playing)),
        |key, (step, help, playing)| match (key, playing) {
            (Shortcut::Help, _) => help.set(true),
            (Shortcut::Act(action), Some(_)) => step.emit(action),
            (Shortcut::TogglePlay, Some(playing)) => step.emit(Action::Play(!playing)),
            (_, None) => {}
        },
    );
    use_keys(on_key, session.view == View::Code || stepped.is_some_and(Debugger::steps_by_line));

    let file_job = use_mut_ref(|| None);
    let choices = use_state(Vec::new);
    let opener = Opener {
        command: command.clone(),
        sources: sources.dispatcher(),
        status: set_status.clone(),
        choices: choices.setter(),
        recording: debugger.recording.clone(),
        view: session.view,
    };
    let start = {
        let job = file_job.clone();
        Callback::from(move |started: Job| drop(job.replace(Some(started))))
    };
    let open = {
        let opener = opener.clone();
        let start = start.clone();
        let gate = gate.clone();
        Callback::from(move |files: Files| {
            let opener = opener.clone();
            let start = start.clone();
            gate.pass(move || start.emit(opener.open(files)));
        })
    };
    let on_open = open.reform(|files: Vec<SourceFile>| Box::pin(async { files }));
    let open_one = |despite_mistakes| {
        let opener = opener.clone();
        start.reform(move |file| opener.clone().open_one(file, despite_mistakes))
    };
    let ondrop = move |event: DragEvent| {
        let transfer = event.data_transfer();
        if let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            open.emit(Box::pin(files::dropped(&transfer)));
        }
    };
    let on_save_trace = {
        let debugger = debugger.clone();
        let status = set_status.clone();
        start.reform(move |()| saving::save_trace(&debugger, status.clone()))
    };
    let on_cancel = {
        let act = act.clone();
        let is_busy = matches!(*status, Some(Status::Busy(..)));
        let is_seeking = stepped.is_some_and(|stepped| stepped.sought.is_some());
        set_status.reform(move |()| {
            if is_seeking {
                step.emit(Action::Play(false));
            }
            file_job.take();
            gate.cancel();
            if is_busy && run_job.take().is_some() {
                act.emit(Action::Broke(Error::unplaced(message!("status-cancelled"))));
            }
            None
        })
    };
    let watched = use_state(|| address::served_trace().map(Feed::Served));
    use_effect_with((session.visits, watched.setter()), |(_, watched)| {
        if let Some(name) = address::served_trace() {
            watched.set(Some(Feed::Served(name)));
        }
    });
    let is_waiting = matches!(*watched, Some(Feed::Served(_))) && debugger.growth == Growth::Ended;
    let on_watch = (FileHandle::can_be_picked() && watched.is_none()).then(|| {
        let watched = watched.setter();
        start.reform(move |()| pick_to_watch(watched.clone()))
    });
    let on_watch_end =
        use_callback((watched.setter(), set_status.clone()), |reason: Option<Status>, (watched, status)| {
            watched.set(None);
            if reason.is_some() {
                status.emit(reason);
            }
        });
    let show = |dialog: &UseStateHandle<bool>, shown| {
        let dialog = dialog.setter();
        Callback::from(move |()| dialog.set(shown))
    };
    let view = match session.view {
        View::Debug | View::Code if is_waiting => html! { <p class="empty">{ t!("watch-first") }</p> },
        View::Debug => html! {
            <Debug debugger={debugger.clone()} act={&act} layout={layout.clone()} />
        },
        View::Code => html! {
            <Code debugger={debugger.clone()} playground={session.playground.clone()} act={&act} on_code={&on_code} />
        },
        View::Compare => html! { <Compare debugger={debugger.clone()} act={&act} /> },
        View::Search => html! { <Search search={session.search.clone()} {on_search} act={&act} /> },
        View::Lessons => html! { <Lessons course={session.course.clone()} command={&command} /> },
        View::First => html! { <First debugger={debugger.clone()} act={&act} command={&command} /> },
        View::Build => html! { <Build workshop={session.workshop.clone()} command={&command} /> },
        View::Marks => html! {
            <Marking gradebook={session.gradebook.clone()} can_run_python={session.course.can_run_python} command={&command} on_open={&on_open} />
        },
        View::Suite => html! { <Suite act={&act} /> },
    };
    html! {
        <div
            class={classes!("app", embedded.then_some("embed"))}
            {ondrop}
            ondragover={|event: DragEvent| event.prevent_default()}
        >
            <SkipLinks {language} />
            if embedded {
                <EmbedBar {language} session={session.clone()} {layout} />
            } else {
                <TopBar
                    {language}
                    session={session.clone()}
                    {command}
                    {layout}
                    {on_open}
                    {on_watch}
                    {on_save_trace}
                    on_gallery={show(&gallery, true)}
                    on_help={show(&help, true)}
                />
            }
            <div key={format!("controls {}", language.tag())}>
                if !is_waiting { { controls(session, python, &act, &on_code) } }
            </div>
            <div>
                if let Some(feed) = (*watched).clone() {
                    <WatchBar {feed} debugger={debugger.clone()} act={&act} on_end={on_watch_end} />
                }
            </div>
            <StatusBar
                status={(*status).clone()}
                {on_cancel}
                on_skip={open_one(true)}
                choices={choices.clone()}
                on_choose={open_one(false)}
            />
            // A change of language builds the view anew, so what must outlast one belongs in the session.
            <main key={language.tag()}>
                <ContextProvider<SourcesHandle> context={sources}>
                    <ContextProvider<PanelState> context={stepped.unwrap_or(debugger).panels.clone()}>
                        <ContextProvider<Option<Progress>> context={lesson_python}>{ view }</ContextProvider<Option<Progress>>>
                    </ContextProvider<PanelState>>
                </ContextProvider<SourcesHandle>>
            </main>
            <div>if *gallery { <Gallery act={&act} on_code={&on_code} on_close={show(&gallery, false)} /> }</div>
            <div>if *help { <Help on_close={show(&help, false)} /> }</div>
        </div>
    }
}

fn controls(
    session: &Session,
    progress: Option<Progress>,
    act: &Callback<Action>,
    on_code: &Callback<CodeAction>,
) -> Html {
    let debugger = session.debugger.clone();
    match session.view {
        View::Code if session.playground.is_editing || progress.is_some() => {
            html! { <EditorBar playground={session.playground.clone()} {progress} {on_code} /> }
        }
        View::Code if debugger.steps_by_line() => html! { <LineBar {debugger} {act} /> },
        View::Debug | View::Code | View::Compare => {
            html! { <Transport {debugger} {act} offers_stops={session.view != View::Compare} /> }
        }
        View::Search | View::Suite | View::Lessons | View::First | View::Build | View::Marks => {
            Html::default()
        }
    }
}

fn pick_to_watch(watched: UseStateSetter<Option<Feed>>) -> Job {
    Job::start(
        |_| async move { FileHandle::pick().await.map(|handle| watched.set(Some(Feed::Picked(handle)))) },
    )
}

/// A callback for one kind of command. It keeps its identity, so that it makes no component render again.
#[hook]
fn use_wrapped<T: 'static>(command: &Callback<Command>, wrap: fn(T) -> Command) -> Callback<T> {
    use_callback(command.clone(), move |inner, command| command.emit(wrap(inner)))
}
