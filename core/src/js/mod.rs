//! The wasm side of the JavaScript API; see `docs/js-api.md`. `npm/index.js` wraps it, and `npm/index.d.ts` types
//! and documents it. Values cross as plain objects.

mod given;
mod input;
mod state;
mod thrown;

use given::Given;
use serde::Serialize;
use thrown::{Thrown, thrown};
use tickscope_engine::analysis::compare::{Comparison, Difference};
use tickscope_engine::analysis::report::Report;
use tickscope_engine::analysis::{breakpoints, find, flow, report, why};
use tickscope_engine::recording;
use tickscope_engine::recording::Step;
use tickscope_format::jsonl;
use tickscope_systems::scenario::Scenario;
use tickscope_systems::search::{Coverage, Found, Search};
use tickscope_systems::systems;
use tickscope_systems::systems::Settings;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Recording(recording::Recording);

#[wasm_bindgen(js_name = runScenario)]
pub fn run_scenario(text: JsValue, switches: JsValue) -> Thrown<Recording> {
    let mut scenario = Scenario::parse(&Given::new("text", text).text()?).map_err(thrown)?;
    input::set_switches(&mut scenario.settings, Given::new("switches", switches))?;
    Ok(Recording(scenario.run_in_english().map_err(thrown)?.recording))
}

#[wasm_bindgen(js_name = openTrace)]
pub fn open_trace(trace: JsValue, skip_broken: JsValue) -> Thrown<Recording> {
    let bytes = Given::new("trace", trace).bytes()?;
    let skip_broken = Given::new("skipBroken", skip_broken).flag()?;
    let mut reader = jsonl::Reader::new(recording::Recording::default(), skip_broken);
    reader.feed(&bytes).and_then(|()| reader.finish()).map(Recording).map_err(thrown)
}

#[wasm_bindgen]
pub fn search(system: JsValue, switches: JsValue, seed: JsValue) -> Thrown<JsValue> {
    #[derive(Serialize)]
    struct Outcome {
        found: Option<Found>,
        coverage: Coverage,
    }
    let mut settings = Settings::new(systems::named(&Given::new("system", system).text()?).map_err(thrown)?);
    input::set_switches(&mut settings, Given::new("switches", switches))?;
    settings.seed = input::seed(Given::new("seed", seed))?;
    let mut search = Search::new(settings);
    to_js(&Outcome { found: search.finish(), coverage: search.coverage() })
}

#[wasm_bindgen]
impl Recording {
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> u32 {
        self.0.len() as u32
    }

    #[wasm_bindgen(js_name = stateAt)]
    pub fn state_at(&self, step: JsValue) -> Thrown<JsValue> {
        to_js(&state::at(&self.0, self.step_or_last(step)?))
    }

    pub fn lines(&self) -> Thrown<JsValue> {
        to_js(&state::lines(&self.0))
    }

    pub fn flow(&self, subject: JsValue, step: JsValue) -> Thrown<JsValue> {
        let subject = input::subject(&self.0, Given::new("subject", subject))?;
        to_js(&flow::flow(&self.0, subject, self.step_or_last(step)?))
    }

    pub fn findings(&self) -> Thrown<JsValue> {
        to_js(&report::all_findings(&self.0).collect::<Vec<_>>())
    }

    pub fn report(&self) -> Thrown<JsValue> {
        to_js(&Report::of(&self.0))
    }

    pub fn why(&self, question: JsValue, step: JsValue) -> Thrown<JsValue> {
        let question = input::question(&self.0, Given::new("question", question))?;
        to_js(&why::explain(&self.0, &question, self.step_or_last(step)?))
    }

    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&self, breakpoint: JsValue, from: JsValue, backward: JsValue) -> Thrown<Option<u32>> {
        let stop = input::breakpoint(&self.0, Given::new("breakpoint", breakpoint))?;
        let from = input::step(&self.0, Given::new("from", from))?;
        Ok(breakpoints::next_stop(&self.0, &[stop], from, !Given::new("backward", backward).flag()?))
    }

    #[wasm_bindgen(js_name = findLives)]
    pub fn find_lives(&self, query: JsValue) -> Thrown<JsValue> {
        let query = Given::new("labelOrId", query).text_or_number()?;
        let found = find::find_lives(&self.0, &query, usize::MAX);
        to_js(&found.into_iter().map(|life| state::stay(&self.0, life)).collect::<Vec<_>>())
    }

    pub fn compare(&self, other: &Recording) -> Thrown<JsValue> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Outcome {
            first_path: Option<[Step; 2]>,
            first_state: Option<[Step; 2]>,
            differences: Vec<Difference>,
        }
        let runs = [&self.0, &other.0];
        let comparison = Comparison::new(runs);
        let differences = comparison
            .first_state
            .map_or_else(Vec::new, |steps| comparison.differences(runs, steps, usize::MAX));
        to_js(&Outcome {
            first_path: comparison.first_path,
            first_state: comparison.first_state,
            differences,
        })
    }

    #[wasm_bindgen(js_name = toTrace)]
    pub fn to_trace(&self) -> String {
        self.0.to_jsonl()
    }
}

impl Recording {
    fn step_or_last(&self, step: JsValue) -> Thrown<Step> {
        Given::new("step", step).optional().map_or(Ok(self.0.last_step()), |step| input::step(&self.0, step))
    }
}

fn to_js(value: &impl Serialize) -> Thrown<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
