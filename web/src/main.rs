//! Starts the page.

fn main() {
    tickscope_web::prepare_for_crash();
    wasm_bindgen_futures::spawn_local(async {
        tickscope_web::prepare_language().await;
        yew::Renderer::<tickscope_web::App>::new().render();
    });
}
