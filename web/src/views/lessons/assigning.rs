//! Setting a lesson as homework: by a link, or as a SCORM package.

use js_sys::Uint8Array;
use tickscope_format::message;
use tickscope_session::{Course, LessonId};
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use crate::browser::files::Download;
use crate::browser::fresh_seed;
use crate::browser::job::Job;
use crate::browser::parts::{self, Scorm};
use crate::saving::file_name;
use crate::scene::prose;
use crate::views::share::offers;
use crate::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
}

#[component]
pub fn Assign(Props { course }: &Props) -> Html {
    let id = *use_memo((), |()| fresh_seed() as u32);
    let packing = use_state(|| None::<Job>);
    let outcome = use_state_eq(|| None::<&'static str>);
    let (Some(open), Some(link)) = (&course.open, course.assignment_link(id, words::language())) else {
        return Html::default();
    };
    let fragment = match link.encode() {
        Ok(fragment) => fragment,
        Err(error) => {
            return html! { <p>{ prose(&message!("share-failed", cause = error.message().clone())) }</p> };
        }
    };
    let is_case = open.bookmark.lesson == LessonId::cases();
    let title =
        if is_case { t!("course-final") } else { open.lesson.title.get(words::language()).1.to_owned() };
    let request = serde_json::json!({
        "title": title,
        "language": words::language().tag(),
        "fragment": fragment,
        "id": id,
        "needsPython": open.lesson.may_run_python(),
    });
    let onclick = {
        let outcome = outcome.setter();
        move |_| {
            outcome.set(Some("assign-packing"));
            let request = request.to_string();
            let outcome = outcome.clone();
            let name = file_name(Some(&title), "zip");
            packing.set(Some(Job::start(|_| async move {
                let saved = pack(&request).await.and_then(|bytes| Download::of_bytes(&bytes).offer(&name));
                outcome.set(Some(if saved.is_some() { "assign-packed" } else { "assign-not-packed" }));
                saved
            })));
        }
    };
    html! {
        <div class="picker share">
            { offers(&fragment, "assign-link", None) }
            <div>
                <p><strong>{ t!("assign-scorm") }</strong><span role="status">{ outcome.map(|said| t!(said)) }</span></p>
                <div class="choices">
                    <button class="wide" disabled={parts::is_single_file()} {onclick}>{ t!("assign-scorm-save") }</button>
                </div>
                <p class="hint">{ t!(if parts::is_single_file() { "assign-scorm-needs-site" } else { "assign-scorm-help" }) }</p>
            </div>
            <p class="hint">{ t!("marks-not-proctoring") }</p>
        </div>
    }
}

async fn pack(request: &str) -> Option<Uint8Array> {
    let scorm = parts::load::<Scorm>("scorm").await.ok()?;
    let packed = JsFuture::from(scorm.pack(&js_sys::JSON::parse(request).ok()?)).await;
    Some(Uint8Array::new(&packed.ok()?))
}
