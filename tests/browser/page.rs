use gloo_timers::future::TimeoutFuture;
use tickscope_web::App;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::{Document, Element, HtmlElement, KeyboardEvent, KeyboardEventInit};
use yew::{AppHandle, Renderer};

struct Page {
    root: Element,
    app: Option<AppHandle<App>>,
}

fn document() -> Document {
    web_sys::window().unwrap().document().unwrap()
}

impl Page {
    async fn mount() -> Self {
        let window = web_sys::window().unwrap();
        window.local_storage().unwrap().unwrap().clear().unwrap();
        window.history().unwrap().replace_state_with_url(&JsValue::NULL, "", Some("?debug")).unwrap();
        let root = document().create_element("div").unwrap();
        document().body().unwrap().append_child(&root).unwrap();
        let page = Self { app: Some(Renderer::<App>::with_root(root.clone()).render()), root };
        page.shows("Slots", "Goblin-A").await;
        page
    }

    fn text(&self, panel: &str) -> String {
        let found = self.root.query_selector(&format!("[role=region][aria-label='{panel}']")).unwrap();
        found.and_then(|panel| panel.text_content()).unwrap_or_default()
    }

    /// A run is done in slices, so the page settles over a few turns of the event loop.
    async fn shows(&self, panel: &str, expected: &str) {
        for _ in 0..500 {
            if self.text(panel).contains(expected) {
                return;
            }
            TimeoutFuture::new(10).await;
        }
        panic!("{panel} never showed {expected}: {}", self.text(panel));
    }

    fn click(&self, label: &str) {
        let buttons = self.root.query_selector_all("button").unwrap();
        let mut buttons = (0..buttons.length()).filter_map(|index| buttons.item(index));
        buttons
            .find(|button| button.text_content().unwrap() == label)
            .expect(label)
            .unchecked_into::<HtmlElement>()
            .click();
    }

    fn press(&self, code: &str, key: &str) {
        let init = KeyboardEventInit::new();
        init.set_code(code);
        init.set_key(key);
        init.set_bubbles(true);
        self.root
            .dispatch_event(&KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &init).unwrap())
            .unwrap();
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
        self.root.remove();
    }
}

#[wasm_bindgen_test]
async fn the_debugger_has_seven_panels_and_nothing_from_the_future() {
    let page = Page::mount().await;
    for panel in ["Scenario", "Slots", "Timeline", "Value flow", "Source", "Log", "Findings"] {
        assert!(page.text(panel).starts_with(panel), "{panel}");
    }
    for panel in ["Slots", "Timeline", "Value flow", "Log"] {
        assert!(!page.text(panel).contains("Goblin-B"), "{panel}");
    }
    assert!(page.text("Findings").contains("Goblin-B"));
}

#[wasm_bindgen_test]
async fn a_switch_changes_the_outcome_and_the_flow() {
    let page = Page::mount().await;
    page.press("End", "End");
    page.shows("Slots", "Goblin-B65").await;
    page.shows("Value flow", "EntityRegistry::find").await;
    page.click("handle");
    page.shows("Slots", "Goblin-B100").await;
    page.shows("Value flow", "1 ≠ 2").await;
}

#[wasm_bindgen_test]
async fn keys_go_by_position_so_they_work_under_a_korean_layout() {
    let page = Page::mount().await;
    page.press("KeyN", "ㅜ");
    page.shows("Value flow", "Goblin-A was despawned").await;
}
