//! Trace files as games write them, and broken ones.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tickscope_engine::analysis::{findings, report};
use tickscope_engine::recording::Recording;
use tickscope_format::Error;
use tickscope_format::jsonl::{Reader, is_skippable, looks_like_trace};
use tickscope_tests::{gallery, kinds, utf16};

const CLEAN: &str = r#"{"ev":"declare","in":"pending","once":true,"max_age":5}
{"ev":"spawn","id":0,"gen":1,"label":"고블린 👺","set":{"hp":100,"place":"{[\\\""}}
{"ev":"hold","ref":"hit","id":0,"in":"pending","due":3,"at":"C:\\Game\\Combat.cs:41"}
{"ev":"despawn","id":0}
{"ev":"spawn","id":0,"gen":2}
{"ev":"tick","n":3}
{"ev":"use","ref":"hit","get":["hp"],"set":{"hp":65}}
"#;

const MB: usize = 1 << 20;

fn in_chunks(bytes: &[u8], size: usize, skip_broken: bool) -> Result<Recording, Error> {
    let mut reader = Reader::new(tickscope_engine::recording::Recording::default(), skip_broken);
    bytes.chunks(size).try_for_each(|chunk| reader.feed(chunk))?;
    reader.finish()
}

/// Reads whole and in chunks of several sizes, which must all agree.
#[track_caller]
fn open(bytes: impl AsRef<[u8]>) -> Result<Recording, Error> {
    let gist = |read: &Result<Recording, Error>| {
        let lines =
            |read: &Recording| (0..read.len() as u32).map(|step| read.input_line(step)).collect::<Vec<_>>();
        read.as_ref().map(|read| (read.to_jsonl(), notices(read), lines(read))).map_err(Error::clone)
    };
    let (bytes, whole) = (bytes.as_ref(), tickscope_engine::recording::read(bytes.as_ref()));
    let sizes: &[usize] = if bytes.len() < MB / 2 { &[1, 3, 61] } else { &[65_537] };
    for &size in sizes {
        assert!(gist(&in_chunks(bytes, size, false)) == gist(&whole), "in chunks of {size}");
    }
    whole
}

fn notices(recording: &Recording) -> Vec<String> {
    findings::notices(recording).iter().map(ToString::to_string).collect()
}

/// It must give the clean file's events, with its finding on `line`, and these notices.
#[track_caller]
fn assert_clean(bytes: impl AsRef<[u8]>, line: u32, expected_notices: &[&str]) {
    let recording = open(bytes).unwrap();
    assert_eq!(recording.to_jsonl(), CLEAN);
    assert_eq!(report::all_findings(&recording).map(|found| found.line).collect::<Vec<_>>(), [line]);
    assert_eq!(notices(&recording), expected_notices);
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> Error {
    open(bytes).err().expect("a refusal")
}

/// What one event is saved as.
#[track_caller]
fn saved(event: &str) -> String {
    open(event).unwrap().to_jsonl().trim_end().to_owned()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::GzBuilder::new().filename("trace.jsonl").write(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(change).collect()
}

/// The clean file as an array with a line for each key, as an editor would format it.
fn indented_array() -> String {
    let events = CLEAN.trim_end().replace("}\n", "\n  },\n").replace("{\"ev\":", "  {\n    \"ev\": ");
    format!("[\n{}\n]\n", events.replace(",\"", ",\n    \""))
}

#[test]
fn encodings_line_ends_and_gzip_make_no_difference() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n"] {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}{}", CLEAN.replace('\n', end));
            for bytes in [utf16(&text, false), utf16(&text, true), text.into_bytes()] {
                assert_clean(gzip(&bytes), 7, &[]);
                assert_clean(bytes, 7, &[]);
            }
        }
    }
    assert_clean(CLEAN.trim_end(), 7, &[]);
    assert_clean([gzip(&CLEAN[..70]), gzip(&CLEAN[70..])].concat(), 7, &[]);
}

#[test]
fn blank_lines_are_counted_only_as_lines() {
    assert_clean(each_line(|line| format!("\n  \r\n  {line}\n")), 21, &[]);
    assert_clean(format!("{}{CLEAN}", "\n".repeat(5000)), 5007, &[]);
}

#[test]
fn one_array_of_events_is_a_trace_in_any_layout() {
    let events: Vec<_> = CLEAN.lines().collect();
    assert_clean(format!("[{}]", events.join(",")), 1, &[]);
    assert_clean(format!("\u{FEFF}[\r\n{}\r\n]\r\n", events.join(",\r\n")), 8, &[]);
    assert_clean(format!("[\n{},\n", events.join(",\n")), 8, &[]);
    assert_clean(each_line(|line| format!("{line},\n")), 7, &[]);
    let indented = indented_array();
    let line = indented.lines().position(|line| line.contains("\"use\"")).unwrap() as u32;
    assert_clean(&indented, line, &[]);
    assert_clean(indented[1..indented.len() - 2].replace("},\n", "}\n"), line, &[]);
    let long = format!("[{}]", vec![r#"{"ev":"tick"}"#; 80_000].join(","));
    assert_eq!(tickscope_engine::recording::read(long.as_bytes()).unwrap().len(), 80_000);
}

#[test]
fn fields_may_come_in_any_order_case_and_type() {
    let hold = r#"{"ev":"hold","ref":"7","id":3,"gen":1,"due":9}"#;
    for variant in [
        r#"{"due":9,"gen":1,"id":3,"ref":"7","ev":"hold"}"#,
        r#"{ "Ev" : "HOLD", "Ref": 7, "ID": "3", "Gen": "1", "Due": "9" }"#,
        r#"{"ev":" Hold ","ref":7.0,"id":3.0,"gen":1.00,"due":9.0,"in":null,"from":null,"at":null}"#,
        r#"{"\u0065v":"hold","ref":"7","id":"Entity(3:1)","ID":4,"due":0.9e1,"frame":{"id":5,"ev":[]}}"#,
    ] {
        assert_eq!(saved(variant), hold);
    }
    assert_eq!(
        saved(r#"{"ev":"check","name":"a","ok":"False","ids":4}"#),
        r#"{"ev":"check","name":"a","ok":false,"ids":[4]}"#
    );
    assert_eq!(
        saved(r#"{"ev":"use","id":1,"outcome":"OK","get":"hp","set":[]}"#),
        r#"{"ev":"use","id":1,"get":["hp"]}"#
    );
    assert_eq!(
        saved(r#"{"ev":"use","id":1,"set":{"a":NaN,"b":-inf,"c":1.50,"d":[1,2],"e":"\ud83d"}}"#),
        r#"{"ev":"use","id":1,"set":{"a":"NaN","b":"-inf","c":"1.50","d":"[1,2]","e":"�"}}"#
    );
}

#[test]
fn ids_never_pass_through_a_float() {
    for id in ["9007199254740993", "-9223372036854775809", "340282366920938463463374607431768211455", "1.5"] {
        let event = format!(r#"{{"ev":"spawn","id":{id},"gen":{id}}}"#);
        assert_eq!(saved(&event), format!(r#"{{"ev":"spawn","id":"{id}","gen":"{id}"}}"#));
    }
}

#[test]
fn a_call_may_have_plain_arguments_and_results() {
    assert_eq!(
        saved(
            r#"{"ev":"call","fn":"hit","args":{"who":{"identity":"4","text":"E0"},"at":{"x":1},"by":null}}"#
        ),
        r#"{"ev":"call","fn":"hit","args":[{"name":"who","identity":4,"text":"E0"},{"name":"at","text":"{\"x\":1}"},{"name":"by","text":"null"}]}"#
    );
    assert_eq!(
        saved(r#"{"ev":"call","args":[3,"a"]}"#),
        r#"{"ev":"call","fn":"?","args":[{"text":3},{"text":"a"}]}"#
    );
    assert_eq!(saved(r#"{"ev":"return","result":true}"#), r#"{"ev":"return","result":{"text":true}}"#);
}

#[test]
fn events_are_picked_out_of_an_engines_log() {
    let log = each_line(|line| {
        format!(
            "[12:00:01] loaded {{level}}\n{{\"fps\":60}}\n\x1b[32m[{{main}}] {{\"t\":1}} {line}\x1b[0m (at Log.cs:9)\n"
        )
    });
    assert_clean(log, 21, &["14 lines are not events, and were passed over."]);
    let other_encoding = [b"\xB0\xED\xBA\xED {\n", CLEAN.as_bytes()].concat();
    assert_clean(other_encoding, 8, &["1 line is not an event, and was passed over."]);
    assert_clean(CLEAN.replace('\n', ""), 1, &[]);
}

#[test]
fn text_that_is_not_utf8_keeps_names_apart() {
    let recording = open(b"{\"ev\":\"spawn\",\"id\":\"\xE9\"}\n{\"ev\":\"spawn\",\"id\":\"\xE8\"}").unwrap();
    assert_eq!(kinds(&recording), [""; 0]);
    assert_eq!(
        notices(&recording),
        ["2 events, from line 1 on, are not UTF-8, so their text may look wrong."]
    );
}

#[test]
fn a_last_line_may_be_cut_off_anywhere() {
    let last = r#"{"ev":"spawn","id":-1.5e3,"label":"곰\n\ud83d\ude00","set":{"a":[true,null]}}"#.as_bytes();
    for cut in 1..last.len() {
        for after in ["", "\0\0\0"].into_iter().chain((cut > 1).then_some("\r\n")) {
            let bytes = [CLEAN.as_bytes(), &last[..cut], after.as_bytes()].concat();
            assert_clean(bytes, 7, &["The file is cut off at line 8, as by a crash."]);
        }
    }
    let crashed = open(format!("{CLEAN}{{\"ev\":\"ti\nSegmentation fault\n")).unwrap();
    assert_eq!((crashed.len(), notices(&crashed).len()), (7, 2));
}

#[test]
fn a_cut_array_or_gzip_file_opens_up_to_the_cut() {
    let packed = gzip(CLEAN.repeat(3));
    for (bytes, whole) in [(indented_array().trim_end_matches(['\n', ']']).into(), 7), (packed, 21)] {
        let mut events = 0;
        for cut in 0..bytes.len() {
            let opened = in_chunks(&bytes[..cut], 61, false).map_or(0, |recording| recording.len());
            assert!(opened >= events, "at {cut}");
            events = opened;
        }
        let recording = open(&bytes[..bytes.len() - 1]).unwrap();
        assert!(recording.len() >= whole - 1 && notices(&recording)[0].contains("cut off"));
    }
}

#[test]
fn damaged_gzip_is_refused() {
    let mut packed = gzip(CLEAN);
    let checksum = packed.len() - 6;
    packed[checksum] ^= 1;
    let error = refusal(packed);
    assert_eq!(
        (error.message().to_string().as_str(), is_skippable(&error)),
        ("The gzip data is damaged.", false)
    );
}

#[test]
fn what_is_unknown_is_counted_in_a_notice() {
    let odd = r#"{"ev":"sound"} {"ev":"sound"} {"ev":"state","x":1} {"ev":"use","ref":"?"} {"ev":"return"}
        {"ev":"tick","n":1} {"ev":"trace"}"#;
    assert_eq!(
        notices(&open(format!("{CLEAN}{odd}")).unwrap()),
        [
            "3 events, from line 8 on, are of an unknown kind or form and were left out: `sound, state`.",
            "Another `trace` header is on line 9. If several runs were written to one file, findings that span them are false.",
            "1 event names a reference that no `hold` stored.",
            "1 `return` has no `call`.",
            "The tick number goes back once. Events stay in file order, and ages keep counting.",
        ]
    );
}

#[test]
fn rules_for_a_name_that_is_spelt_another_way_get_a_notice() {
    let said = |text: String| notices(&open(text).unwrap());
    assert_eq!(
        said(CLEAN.replacen("pending", "Pending ", 1)),
        ["Rules are declared for `Pending `, but the events say `pending`. Names must match exactly."]
    );
    let spaces = r#"{"ev":"declare","space":"Pool","pooled":true} {"ev":"spawn","id":0,"space":"pool"}"#;
    assert_eq!(said(spaces.to_owned()).len(), 1);
    assert_eq!(said(CLEAN.replacen("pending", "pending2", 1)), [""; 0]);
}

#[test]
fn an_empty_label_is_no_label() {
    let text = r#"{"ev":"spawn","id":4,"label":""} {"ev":"hold","ref":"r","id":4,"label":""}
        {"ev":"despawn","id":4} {"ev":"use","ref":"r"}"#;
    let said = findings::headline(&open(text).unwrap(), 0).to_string();
    assert_eq!(said, "“r” reached id 4 after it was despawned.");
}

#[test]
fn a_broken_event_is_refused_with_line_and_cause_unless_skipped() {
    let (first, rest) = CLEAN.split_once('\n').unwrap();
    for (line, cause) in [
        (r#"{"ev":"spawn","id":"#, "stops short of its closing `}`"),
        (r#"12:00 {"ev":"spawn","id":1,}"#, "expected a key in double quotes, found `}`"),
        (r#"{"id":1 "gen":2}"#, "expected `,` or `}`"),
        (r#"{"ev":"spawn","id{"ev":"tick"}"#, "expected `:`"),
        (r#""ev":"spawn","set":{"hp":1}}"#, "expected a JSON value"),
        (r#"{"ev":"check","ok":False}"#, "expected a JSON value, found `False}`"),
        (r#"{"ev":"log","text":"C:\Game"}"#, r"write a backslash as `\\`"),
        ("{\"ev\":\"log\",\"text\":\"\x1b\"}", "control character"),
        (r#"{"ev":"sound"}}"#, "`}` comes after"),
        (r#"{"ev":"spawn"}"#, "a `spawn` needs an `id`"),
        (r#"{"ev":"despawn","id":null}"#, "needs an `id`, a `via` or"),
        (r#"{"ev":"hold","id":1}"#, "needs a `ref`"),
        (r#"{"ev":"use"}"#, "needs a `ref` or an `id`"),
        (r#"{"ev":"release","owner":1}"#, "needs a `ref` or an `in`"),
        (r#"{"ev":"check","name":"a"}"#, "needs `ok`"),
        (r#"{"ev":"declare","once":true}"#, "needs an `in`"),
        (r#"{"ev":"declare","in":"q","max_age":-1}"#, "`max_age` must be a whole number from 0"),
        (r#"{"ev":"tick","n":1.5}"#, "`n` must be a whole number that fits in 64 bits, not `1.5`"),
        (r#"{"ev":"tick","n":9223372036854775808}"#, "`n` must be"),
        (r#"{"ev":"spawn","id":[1]}"#, "`id` must be a number or a string"),
        (r#"{"ev":"use","id":1,"outcome":"skip"}"#, "`ok`, `skipped` or `failed`, not `skip`"),
        (r#"{"ev":"use","id":1,"set":4}"#, "`set` must be an object"),
    ] {
        let text = format!("{first}\n{line}\n{rest}");
        let error = refusal(&text);
        assert!(
            error.line() == 2 && error.to_string().contains(cause) && is_skippable(&error),
            "{line}: {error}"
        );
        let skipped = in_chunks(text.as_bytes(), 5, true).unwrap();
        assert_eq!(skipped.to_jsonl(), CLEAN);
        assert!(notices(&skipped)[0].starts_with("1 broken event was skipped, on line 2."));
    }
    assert_eq!(refusal(r#"{"ev":"곰" 1}"#).column(), 11);
    assert_eq!(refusal(format!("{CLEAN}{{\"ev\":\"tick\",}}")).line(), 8);
}

#[test]
fn a_broken_event_in_an_array_does_not_take_the_rest_with_it() {
    for broken in [r#"{"ev":"tick","#, r#"{"ev":"ti"#, r#"{"ev":"tick","n":1 2},"#] {
        let text = format!("[\n{broken}\n{}]", CLEAN.replace('\n', ",\n"));
        assert_eq!(refusal(&text).line(), 2);
        assert_eq!(in_chunks(text.as_bytes(), 5, true).unwrap().to_jsonl(), CLEAN);
    }
}

#[test]
fn a_file_with_no_events_or_a_later_version_is_refused() {
    for text in ["", "\n", "\u{FEFF}", "[]", "hello\n", r#"{"ev":"sound"}"#, r#"{"ev":"spa"#] {
        let error = refusal(text);
        assert!(error.to_string().contains("no events") && !is_skippable(&error), "{error}");
    }
    let later = format!("{{\"ev\":\"trace\",\"version\":2}}\n{CLEAN}");
    assert!(in_chunks(later.as_bytes(), 9, true).err().unwrap().to_string().contains("format version 2"));
    assert_eq!(saved(r#"{"ev":"trace","version":"1"}"#), r#"{"ev":"trace","version":1}"#);
}

#[test]
fn a_reader_that_has_failed_stays_failed() {
    let mut reader = Reader::new(tickscope_engine::recording::Recording::default(), false);
    let error = reader.feed(b"{\"ev\":\"tick\"}\n{\"ev\":?}\n").unwrap_err();
    assert_eq!(reader.feed(CLEAN.as_bytes()), Err(error.clone()));
    assert_eq!(reader.finish().err(), Some(error));
}

#[test]
fn a_huge_line_of_other_text_is_passed_over_unless_it_hides_an_event() {
    let noise = "x".repeat(MB + MB / 4);
    assert_clean(format!("{noise}\n{CLEAN}{noise}"), 8, &["2 lines are not events, and were passed over."]);
    assert!(refusal(format!("{noise}{CLEAN}")).to_string().contains("limit of 1 MB"));
}

#[test]
fn gzip_is_read_as_it_is_inflated() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(format!("{{\"ev\":\"log\",\"text\":\"{}", "x".repeat(2 * MB)).as_bytes()).unwrap();
    // Were the chunk inflated first, its damaged end would be found before the long event.
    let packed = [encoder.finish().unwrap(), vec![0xFF; 64]].concat();
    assert!(
        Reader::new(tickscope_engine::recording::Recording::default(), false)
            .feed(&packed)
            .unwrap_err()
            .to_string()
            .contains("limit of 1 MB")
    );
}

#[test]
fn a_trace_is_told_from_a_scenario() {
    let (scenario, boot) = (gallery("arena/goblin"), "System info: 8 cores\n".repeat(3000));
    let commented = format!("# {CLEAN}").replace('\n', " ") + "\n" + &scenario;
    for name in ["a.tick", "a.jsonl", "a.txt", "a", ""] {
        for trace in [
            CLEAN.into(),
            gzip(CLEAN),
            utf16(CLEAN, true),
            indented_array().into(),
            format!("{boot}1: {CLEAN}").into(),
        ] {
            assert!(looks_like_trace(name, &trace), "{name}");
        }
        for text in
            [scenario.clone().into(), utf16(&format!("\u{FEFF}{scenario}"), false), commented.clone().into()]
        {
            assert!(!looks_like_trace(name, &text), "{name}");
        }
    }
    assert!(looks_like_trace("output.txt", boot.as_bytes()) && looks_like_trace("Player.LOG", b"starting"));
    assert!(!looks_like_trace("a.tick", boot.as_bytes()) && !looks_like_trace("notes.txt", b"sytem arena"));
}

fn any_json() -> impl Strategy<Value = Value> {
    let text = || prop::collection::vec(any::<char>(), 0..12).prop_map(String::from_iter);
    let leaf = prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
        any::<bool>().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 12, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn any_json_is_read_as_serde_json_reads_it(value in any_json()) {
        let recording = tickscope_engine::recording::read(json!({"ev": "log", "text": value}).to_string().as_bytes()).unwrap();
        if !value.is_null() {
            prop_assert_eq!(recording.log_text(0).unwrap(), value.as_str().map_or(value.to_string(), str::to_owned));
        }
    }

    #[test]
    fn what_is_not_json_is_refused(text in r#"([\[\]{}:,"\\ 01.+-]|"a":|true|null|e1|\\u00e9){1,7}"#) {
        let line = format!(r#"{{"ev":"tick","x":[{text}]}}"#);
        let read = tickscope_engine::recording::read(format!("{line}\n{CLEAN}").as_bytes());
        prop_assert_eq!(read.is_ok(), serde_json::from_str::<serde::de::IgnoredAny>(&line).is_ok(), "{}", line);
    }

    #[test]
    fn damage_gives_one_result_however_the_file_arrives(
        form in 0..4_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"{}[]\",:\\\r\n\0 0\xFF\xD8"[..])), 1..4),
    ) {
        let mut bytes = match form {
            0 => indented_array().into_bytes(),
            1 => utf16(CLEAN, false),
            _ => CLEAN.into(),
        };
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        if let Err(error) = open(&bytes) {
            prop_assert!(error.line() > 0 && !error.to_string().is_empty());
            prop_assert!(!in_chunks(&bytes, 7, true).is_err_and(|error| is_skippable(&error)));
        }
    }
}
