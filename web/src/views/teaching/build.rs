//! A lesson's text beside a preview of the page that the caret is in.

use tickscope_course::{Lesson, Runs, example};
use tickscope_session::storage::{LessonDrafts, Shelf};
use tickscope_session::{Command, CourseAction, LessonId, Workshop, WorkshopAction};
use yew::prelude::*;

use crate::browser::files::Download;
use crate::browser::{fresh_seed, storage};
use crate::code::{Editor, Progress, Running};
use crate::opening::cause;
use crate::saving::file_name;
use crate::scene::prose;
use crate::views::lessons::{LessonPage, code_choice};
use crate::widgets::{Icon, Menu, icon};
use crate::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub workshop: Workshop,
    pub command: Callback<Command>,
}

#[component]
pub fn Build(Props { workshop, command }: &Props) -> Html {
    let on_build = use_callback(command.clone(), |action, command| command.emit(Command::Build(action)));
    let on_page =
        use_callback(on_build.clone(), |action, on_build| on_build.emit(WorkshopAction::Page(action)));
    let progress = use_context::<Option<Progress>>().flatten();
    let mistake =
        workshop.mistake.as_ref().map(|error| (error.line().max(1), words::text(error.message()).into()));
    let preview = workshop.preview.as_ref().map(|open_page| {
        html! { <LessonPage key={open_page.bookmark.page} open_page={open_page.clone()} {on_page} /> }
    });
    html! {
        <div class="workshop">
            { bar(workshop, command, &on_build) }
            <section class="panel writing" aria-label={t!("build-editor")}>
                <Editor
                    key={workshop.document.serial}
                    text={workshop.written().to_owned()}
                    {mistake}
                    on_change={on_build.reform(|text: String| WorkshopAction::Edit(text.into()))}
                    on_caret={on_build.reform(WorkshopAction::Caret)}
                />
                { state(workshop, progress, &on_build) }
            </section>
            <section class="lesson preview" aria-label={t!("build-preview")}>
                { preview.unwrap_or_else(|| html! { <p class="empty">{ t!("build-no-preview") }</p> }) }
            </section>
        </div>
    }
}

fn state(workshop: &Workshop, progress: Option<Progress>, on_build: &Callback<WorkshopAction>) -> Html {
    let (tone, said) = match (&workshop.mistake, progress.filter(|_| workshop.is_recording())) {
        (_, Some(progress)) => ("tone-plain", html! { <Running {progress} /> }),
        (Some(error), _) => ("tone-fault", html! { <p>{ prose(&cause(error)) }</p> }),
        _ if workshop.awaits_consent => (
            "tone-caution",
            html! {
                <>
                    <p>{ t!("build-unrecorded") }</p>
                    <button class="button primary" onclick={on_build.reform(|_| WorkshopAction::Record)}>{ t!("build-record") }</button>
                </>
            },
        ),
        _ => ("tone-good", html! { <p>{ t!("build-plays") }</p> }),
    };
    html! { <div class={classes!("state", tone)} aria-live="polite">{ said }</div> }
}

fn bar(workshop: &Workshop, command: &Callback<Command>, on_build: &Callback<WorkshopAction>) -> Html {
    let text = workshop.document.text().clone();
    let lesson = workshop.preview.as_ref().map(|open_page| &open_page.lesson);
    let current = workshop.preview.as_ref().map(|open_page| open_page.bookmark.page);
    let dot = |page: usize| {
        html! {
            <button
                aria-label={t!("course-page", number = page + 1)}
                aria-current={(Some(page) == current).then_some("step")}
                onclick={on_build.reform(move |_| WorkshopAction::Turn(page))}
            >
                { page + 1 }
            </button>
        }
    };
    let plays = workshop.mistake.is_none() && !workshop.awaits_consent && !workshop.is_recording();
    let open = CourseAction::Resume(LessonId::Own(text.clone()), fresh_seed());
    let choice = lesson.filter(|lesson| lesson.codes.len() > 1).and_then(|lesson| lesson.code);
    let on_open = on_build.clone();
    html! {
        <div class="lesson-bar">
            <button class="button" onclick={command.reform(|_| Command::Course(CourseAction::Close))}>
                { icon(Icon::Left) }
                { t!("course-all") }
            </button>
            <h2 class="lesson-name">{ t!("build") }</h2>
            <nav class="pages" aria-label={t!("course-pages")}>{ for (0..lesson.map_or(0, |lesson| lesson.pages.len())).map(dot) }</nav>
            <span class="choices">
                <>{ choice.map(|code| code_choice(code, &on_build.reform(WorkshopAction::Code))) }</>
                <Menu label={html! {{t!("build-guide")}}} content={|()| guide()} />
                <Menu label={html! {{t!("build-drafts")}}} content={move |()| drafts(&on_open)} />
                <button onclick={move |_| save(&text)}>{ t!("build-save") }</button>
                <button class="primary" disabled={!plays} onclick={command.reform(move |_| Command::Course(open.clone()))}>
                    { t!("build-try") }
                </button>
            </span>
        </div>
    }
}

/// It may have a mistake, and so not parse.
fn title_of(text: &str) -> Option<String> {
    let parsed = Lesson::parse(text).ok().map(|lesson| lesson.title.get(words::language()).1.to_owned());
    parsed.or_else(|| Runs::split(text).0.lines().find_map(|line| line.strip_prefix("# ")).map(str::to_owned))
}

fn save(text: &str) {
    let download = Download::default();
    download.add(text);
    download.offer(&file_name(title_of(text).as_deref(), "lesson"));
}

fn drafts(on_build: &Callback<WorkshopAction>) -> Html {
    let item = |label: String, text: &str| {
        let text = AttrValue::from(text.to_owned());
        html! { <button class="item" onclick={on_build.reform(move |_| WorkshopAction::Open(text.clone()))}>{ label }</button> }
    };
    let mut stored: LessonDrafts = storage::load();
    let kept = stored.drafts().all().map(|text| item(title_of(text).unwrap_or_else(|| t!("untitled")), text));
    html! { <>{ item(t!("build-new"), example()) }{ for kept }<p class="hint menu-note">{ t!("build-drafts-help") }</p></> }
}

fn guide() -> Html {
    const DIRECTIVES: [(&str, &str); 11] = [
        ("@page", "page"),
        ("@at line \"TEXT\"", "at"),
        ("@ask value PATH", "value"),
        ("@ask line", "line"),
        ("@ask writer PATH", "writer"),
        ("@ask stop line \"TEXT\"", "stop"),
        ("@ask guilty \"TEXT\"", "guilty"),
        ("@ask fix", "fix"),
        ("@hint  @explain", "hint"),
        ("@program NAME", "program"),
        ("@edit NAME  @test", "edit"),
    ];
    let row = |(written, id): (&str, &str)| html! { <><dt><code>{ written }</code></dt><dd>{ t!(format!("build-guide-{id}")) }</dd></> };
    html! { <dl class="guide">{ for DIRECTIVES.map(row) }</dl> }
}
