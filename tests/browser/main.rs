//! Runs in headless Chrome, through `./dev test wasm`.

mod api;
mod mutants;
mod page;

use tickscope_core::js::run_scenario;
use tickscope_systems::random::Random;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

/// Each gallery scenario, with the trace that it gave natively.
const RECORDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/recorded.rs"));

#[wasm_bindgen_test]
fn each_gallery_scenario_records_the_same_bytes_as_natively() {
    assert!(RECORDED.len() > 23);
    for (scenario, native) in RECORDED {
        let here = run_scenario((*scenario).into(), wasm_bindgen::JsValue::UNDEFINED).unwrap().to_trace();
        let first_difference = here.lines().zip(native.lines()).find(|(here, native)| here != native);
        assert_eq!((first_difference, here.len()), (None, native.len()), "{scenario}");
    }
}

#[wasm_bindgen_test]
fn seeded_numbers_are_the_same_as_natively() {
    let mut random = Random::new(7);
    assert_eq!([1000; 4].map(|bound| random.below(bound)), [421, 666, 597, 484]);
}
