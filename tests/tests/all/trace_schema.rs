//! The schema and the format's page are held to what is written and read.

use std::collections::BTreeSet;

use serde_json::Value;
use tickscope_engine::analysis::findings;
use tickscope_tests::{files, kinds, read};

use crate::traces::gallery_runs;

fn schema() -> Value {
    serde_json::from_str(&read("docs/trace.schema.json")).unwrap()
}

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler.add_resource("urn:trace", schema()).unwrap();
    let index = compiler.compile("urn:trace", &mut schemas).unwrap();
    move |line| {
        schemas
            .validate(&serde_json::from_str(line).unwrap(), index)
            .map_err(|error| format!("{line}\n{error:#}"))
    }
}

fn examples() -> Vec<String> {
    let page = read("docs/trace-format.md");
    page.split("```jsonl\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn every_saved_run_and_clean_trace_is_valid_and_has_only_documented_fields() {
    let samples =
        ["tests/traces", "scenarios", "recorders"].into_iter().flat_map(|folder| files(folder, "jsonl"));
    let traces: Vec<_> = gallery_runs()
        .map(|run| run.to_jsonl())
        .chain(samples.map(read))
        .chain([read("tests/compat/v2-recorded.jsonl")])
        .chain(examples())
        .collect();
    let validate = validator();
    let schema = schema();
    let mut kinds = BTreeSet::new();
    for line in traces.iter().flat_map(|trace| trace.lines()).collect::<BTreeSet<_>>() {
        validate(line).unwrap_or_else(|error| panic!("{error}"));
        let event: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        let kind = event["ev"].as_str().unwrap();
        let listed = |key: &String| {
            [&schema, &schema["$defs"][kind]].iter().any(|part| part["properties"].get(key).is_some())
        };
        assert!(event.keys().all(listed), "{line}");
        kinds.insert(kind.to_owned());
    }
    assert_eq!(kinds, serde_json::from_value(schema["properties"]["ev"]["enum"].clone()).unwrap());
}

#[test]
fn what_the_reader_refuses_or_leaves_out_is_not_valid() {
    let validate = validator();
    for line in [
        r#"{"id":1}"#,
        r#"{"ev":"sound"}"#,
        r#"{"ev":"trace","version":3}"#,
        r#"{"ev":"rewind"}"#,
        r#"{"ev":"use","outcome":"failed"}"#,
        r#"{"ev":"despawn","id":1,"outcome":"dropped"}"#,
        r#"{"ev":"declare","unique":true}"#,
        r#"{"ev":"declare","gen_bits":12}"#,
        r#"{"ev":"declare","slot_bits":0}"#,
        r#"{"ev":"tick","n":1.5}"#,
        r#"{"ev":"spawn"}"#,
        r#"{"ev":"spawn","id":[3,1]}"#,
        r#"{"ev":"spawn","id":{"index":3}}"#,
        r#"{"ev":"despawn","all":false}"#,
        r#"{"ev":"hold","id":1}"#,
        r#"{"ev":"hold","ref":"r","follows":"owner"}"#,
        r#"{"ev":"use","get":["hp"]}"#,
        r#"{"ev":"use","id":1,"outcome":"dropped"}"#,
        r#"{"ev":"use","id":1,"set":["hp"]}"#,
        r#"{"ev":"release","owner":1}"#,
        r#"{"ev":"check","name":"a"}"#,
        r#"{"ev":"declare","once":true}"#,
        r#"{"ev":"declare","in":"q","max_age":-1}"#,
        r#"{"ev":"state","path":"gold"}"#,
        r#"{"ev":"list","insert":1}"#,
        r#"{"ev":"expect","ok":true}"#,
        r#"{"ev":"notice","text":"hello"}"#,
    ] {
        assert!(
            validate(line).is_err() && tickscope_engine::recording::read(line.as_bytes()).is_err(),
            "{line}"
        );
    }
}

#[test]
fn the_page_names_every_event_and_field_and_its_example_is_true() {
    let page = read("docs/trace-format.md") + &read("docs/line-traces.md");
    let schema = schema();
    for kind in schema["properties"]["ev"]["enum"].as_array().unwrap().iter().filter_map(Value::as_str) {
        let fields = schema["$defs"][kind]["properties"].as_object().unwrap().keys().map(String::as_str);
        for name in fields.chain([kind]) {
            assert!(page.contains(&format!("`{name}`")), "{name} of {kind}");
        }
    }
    let example = tickscope_engine::recording::read(examples()[0].as_bytes()).unwrap();
    assert!(page.contains(&format!("error[wrong-occupant]: {}\n", findings::headline(&example, 0))));
}

/// Each row of the page's table of corner cases is a trace, then the findings that it gives.
#[test]
fn the_pages_corner_cases_are_judged_as_it_says() {
    let page = read("docs/trace-format.md");
    let table = page.split("### Corner cases").nth(1).unwrap().split("\n#").next().unwrap();
    let rows: Vec<_> = table.lines().filter(|row| row.starts_with("| `{")).collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let cells: Vec<_> = row.split(" | ").collect();
        let recording = tickscope_engine::recording::read(cells[0].replace('`', "").as_bytes()).unwrap();
        let found = kinds(&recording).iter().map(|kind| format!("`{kind}`")).collect::<Vec<_>>().join(", ");
        assert_eq!(if found.is_empty() { "None" } else { &found }, cells[1], "{row}");
    }
}
