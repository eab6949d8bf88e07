//! Trace files as games write them, and broken ones.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tickscope_engine::analysis::{findings, report};
use tickscope_engine::recording::{Recording, read};
use tickscope_format::Error;
use tickscope_format::jsonl::{Reader, is_skippable, looks_like_trace, too_large};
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
    let mut reader = Reader::new(Recording::default(), skip_broken);
    bytes.chunks(size).try_for_each(|chunk| reader.feed(chunk))?;
    reader.finish()
}

/// Reads whole and in chunks of several sizes, which must all agree.
#[track_caller]
fn open(bytes: impl AsRef<[u8]>) -> Result<Recording, Error> {
    let gist = |read: &Result<Recording, Error>| {
        read.as_ref().map(|read| (read.to_jsonl(), notices(read), lines(read))).map_err(Error::clone)
    };
    let bytes = bytes.as_ref();
    let whole = read(bytes);
    let sizes: &[usize] = if bytes.len() < MB / 2 { &[1, 3, 61] } else { &[65_537] };
    for &size in sizes {
        assert!(gist(&in_chunks(bytes, size, false)) == gist(&whole), "in chunks of {size}");
    }
    whole
}

fn lines(recording: &Recording) -> Vec<u32> {
    (0..recording.len() as u32).map(|step| recording.input_line(step)).collect()
}

/// The saved trace, without its notices.
fn events(recording: &Recording) -> String {
    recording.to_jsonl().split_inclusive('\n').take(recording.len()).collect()
}

fn notices(recording: &Recording) -> Vec<String> {
    findings::notices(recording).iter().map(ToString::to_string).collect()
}

/// It must give the clean file's events, with its finding on `line`, and these notices.
#[track_caller]
fn assert_clean(bytes: impl AsRef<[u8]>, line: u32, expected_notices: &[&str]) {
    let recording = open(bytes).unwrap();
    assert_eq!(events(&recording), CLEAN);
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
    assert_eq!(read(long.as_bytes()).unwrap().len(), 80_000);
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
fn text_of_any_kind_may_come_before_and_after_an_event() {
    for form in [
        "EVENT game.js:41:13",
        r#"EVENT "from the pool" {main}"#,
        r#"[INFO] ctx={"scene": Main} EVENT"#,
        r#"{"scene": Main, "at": (1, 2)} EVENT {"fps": n/a}"#,
        "{'ev': 'spawn'} is written as EVENT",
    ] {
        assert_clean(each_line(|line| form.replace("EVENT", line) + "\n"), 7, &[]);
    }
    let others = "prev: tick, ev: 3\ninput ev: tick\nif (a) {\nctx={\"scene\":\n";
    assert_eq!(events(&open(each_line(|line| format!("{others}INFO: {line}\n"))).unwrap()), CLEAN);
    assert_eq!(events(&open(each_line(|line| format!("{others}{line}\n"))).unwrap()), CLEAN);
}

#[test]
fn an_event_may_be_inside_a_loggers_object_or_string() {
    let quoted = |text: &str| Value::from(text).to_string();
    let forms: [&dyn Fn(&str) -> String; 7] = [
        &|event| format!(r#"{{"level":"info","msg":{event}}}"#),
        &|event| format!(r#"12:00 {{"fields":{{"args":[1,{event}]}},"level":30}}"#),
        &|event| json!({"log": format!("{event}\n"), "stream": "stdout"}).to_string(),
        &|event| json!({"log": json!({"msg": format!("[game] {event}")}).to_string()}).to_string(),
        &|event| format!(r#"{{"Message":{}}}"#, quoted(event).replace(r#"\"ev\""#, r"\u0022ev\u0022")),
        &|event| format!("level=info msg={} source=\"game\"", quoted(event)),
        &quoted,
    ];
    for form in forms {
        assert_clean(each_line(|line| form(line) + "\n"), 7, &[]);
    }
    let own = r#"{"ev":"use","id":1,"set":{"ev":"tick","last":"{\"ev\":\"tick\"}"}}"#;
    assert_eq!(saved(own), own);
    assert_eq!(
        saved(&format!(
            "{{\n{}",
            own[1..].replace(r#""ev":"use","#, "").replace("}}", "},\n\"ev\":\"use\"}")
        )),
        own
    );
}

#[test]
fn an_array_of_events_may_be_inside_an_object_of_any_length() {
    let list = CLEAN.trim_end().replace('\n', ",");
    assert_clean(format!(r#"{{"events":[{list}]}}"#), 1, &[]);
    assert_clean(format!(r#"{{"version":1,"run":{{"tags":[{{}}],"Items":[{list}]}},"count":7}}"#), 1, &[]);
    assert_clean(format!("{{\"events\":[\n{}\n]}}\n", CLEAN.trim_end().replace('\n', ",\n")), 8, &[]);
    let indented = format!("{{\n  \"version\": 1,\n  \"events\": {}}}\n", indented_array());
    assert_clean(&indented, indented.lines().position(|line| line.contains("\"use\"")).unwrap() as u32, &[]);
    assert_clean(
        format!(r#"{{"events":[{list},{{"ev":"ti"#),
        1,
        &["The file is cut off at line 1, as by a crash."],
    );
    let long = format!(r#"{{"events":[{}]}}"#, vec![r#"{"ev":"tick"}"#; 80_000].join(","));
    let long = open(long).unwrap();
    assert_eq!((long.len(), notices(&long)), (80_000, Vec::new()));
}

#[test]
fn an_event_may_go_on_below_wherever_it_starts() {
    for (before, indent) in [("", "  "), ("", ""), ("[12:00] ", "\t")] {
        let folded = |line: &str| format!("{before}{}\n", line.replacen(",\"", &format!(",\n{indent}\""), 1));
        assert_clean(each_line(folded).replace("{\"ev", "{ \"ev"), 13, &[]);
        let (first, rest) = CLEAN.split_once('\n').unwrap();
        assert_eq!(lines(&open(format!("{first}\nready\n{}{rest}", folded(first))).unwrap())[..3], [1, 3, 5]);
    }
    assert_eq!(saved("{\"n\":\n3\n,\"ev\"\n:\"tick\"\n}"), r#"{"ev":"tick","n":3}"#);
    let latin_1 = open(b"\xE9\xE9 {x} {\"ev\":\"log\",\n\"text\":\"\xE9\"}").unwrap();
    assert_eq!(latin_1.log_text(0), Some("é"));
}

#[test]
fn an_empty_string_stands_for_an_absent_field() {
    let keys = "outcome space via from in follows owner id gen ref all once max_age n at".split(' ');
    let filled = each_line(|line| {
        let mut event: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        for key in keys.clone() {
            event.entry(key).or_insert("".into());
        }
        format!("{}\n", Value::from(event))
    });
    assert_clean(filled, 7, &[]);
    let elsewhere = r#"{"ev":"hold","ref":"r","id":1,"space":"ui"} {"ev":"use","ref":"r","space":""}"#;
    assert_eq!(kinds(&open(elsewhere).unwrap()), [""; 0]);
    for needed in [r#"{"ev":"spawn","id":""}"#, r#"{"ev":"use","ref":""}"#, r#"{"ev":"release","in":""}"#] {
        assert_eq!(saved(needed), needed);
    }
}

#[test]
fn a_change_of_encoding_is_refused_at_its_line() {
    let (start, rest) = CLEAN.split_at(CLEAN.find(r#"{"ev":"hold""#).unwrap());
    let marked = format!("\u{FEFF}{rest}");
    for (start, rest) in [
        (start.into(), utf16(rest, false)),
        (start.into(), utf16(&marked, false)),
        (start.into(), utf16(rest, true)),
        (utf16(start, false), rest.into()),
        (utf16(start, false), format!(" {}", rest.repeat(4000)).into()),
        (utf16(start, true), rest.into()),
        (utf16(start, true), utf16(rest, false)),
    ] {
        let error = in_chunks(&[start, rest].concat(), 4096, true).err().unwrap();
        assert!(error.line() == 3 && error.to_string().contains("part of the file is UTF-16"), "{error}");
    }
}

#[test]
fn an_archive_and_a_line_cut_by_logcat_are_refused_with_the_cause() {
    let stored = [b"PK\x03\x04\x14\0\0\0trace.jsonl", CLEAN.as_bytes()].concat();
    assert!(refusal(stored).to_string().contains("This is a zip file. Extract"));
    assert!(refusal(b"\x28\xB5\x2F\xFD").to_string().contains("Zstandard"));
    let long = format!(r#"{{"ev":"log","text":"{}"}}"#, "x".repeat(5000));
    for (length, cause) in [(4000, "logcat"), (4068, "logcat"), (3000, "stops short of")] {
        let error = refusal(format!("12-25 10:00:00.000  7  7 I Unity   : {}\n{CLEAN}", &long[..length]));
        assert!(error.line() == 1 && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_count_of_skipped_events_is_the_count_that_was_lost() {
    let tick = r#"{"ev":"tick"}"#;
    for (line, kept, lost) in [
        (format!("{tick} game.js:1"), 1, 0),
        (format!("{tick}}}"), 0, 1),
        (format!(r#"{{"ev":"spawn"}} {tick} {{"ev":"use"}}"#), 1, 2),
        (format!(r#"[{tick},{{"ev":"tick","n":?}},{tick}]"#), 2, 1),
        (format!(r#"{{"events":[{tick},{{"ev":"tick" "n":1}},{tick}]}}"#), 2, 1),
        (format!(r#"{{"ev":"spawn","id{tick}"#), 0, 2),
    ] {
        let recording = in_chunks(format!("{line}\n{tick}").as_bytes(), 7, true).unwrap();
        let said = notices(&recording).first().map_or(0, |notice| notice[..1].parse().unwrap());
        assert_eq!((recording.len() - 1, said), (kept, lost), "{line}");
    }
}

#[test]
fn a_saved_trace_still_says_what_its_original_lost() {
    let odd = b"ready\n{\"ev\":?}\n{\"ev\":\"sound\"}\n{\"ev\":\"log\",\"text\":\"\xE9\"}\n{\"ev\":\"ti";
    let original = in_chunks(&[CLEAN.as_bytes(), odd].concat(), 9, true).unwrap();
    let copy = open(original.to_jsonl()).unwrap();
    let expected = notices(&original)[..4]
        .iter()
        .map(|said| format!("In the file that this one was saved from: {said}"))
        .collect::<Vec<_>>();
    assert_eq!((copy.len(), notices(&copy)), (8, expected));
    assert_eq!(copy.to_jsonl(), original.to_jsonl());
    assert_eq!(
        notices(&read(tickscope_tests::read("tests/compat/v1-notices.jsonl").as_bytes()).unwrap()),
        notices(&copy)
    );
}

#[test]
fn a_file_that_is_too_large_is_known_by_its_size() {
    const GB: u64 = 1 << 30;
    let judged = |size, start: &[u8], end: &[u8]| {
        let found = too_large(size, start, end)?;
        assert!(found.message.to_string().contains("`tickscope cut FILE --finding N`"));
        Some(found.is_certain)
    };
    let long = format!(r#"{{"ev":"log","text":"{}"}}"#, "x".repeat(200)).repeat(200);
    let short = CLEAN.repeat(100);
    assert_eq!([2 * GB, 2 * GB + 1].map(|size| judged(size, long.as_bytes(), b"")), [None, Some(true)]);
    assert_eq!([GB / 2, 3 * GB / 2].map(|size| judged(size, short.as_bytes(), b"")), [None, Some(false)]);
    assert_eq!(judged(0, b"", b""), None);
    let packed = gzip(&long);
    let packed_size = |unpacked: u64| unpacked * packed.len() as u64 / long.len() as u64;
    let stating = |about, stated: u64| judged(packed_size(about), &packed, &(stated as u32).to_le_bytes());
    assert_eq!([stating(2 * GB, 2 * GB - 9), stating(2 * GB, 2 * GB + 9)], [None, Some(false)]);
    // The stated size wraps, and in a cut file it is noise.
    assert_eq!([stating(4 * GB, 4 * GB + 9), stating(GB / 8, 3 * GB)], [Some(false), None]);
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
            "The tick number goes back once. Events stay in file order, and ages keep counting. If this is rollback, findings may be false: record a `rewind` with `to` where the game restores a tick.",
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
        (r#"{"id":1 "ev":"use"}"#, "expected `,` or `}`"),
        (r#"{"id":1,"la{"ev":"tick"}"#, "expected `:`"),
        (r#"{"id":1,"ev":"use"},"set":{"hp":1}}"#, "comes after its closing"),
        (r#"{ "ev": "spawn", "id": 4, "set": { "pos": (1.5, 2) } }"#, "`JSON.stringify(event)`"),
        (r#"{ "ev": "hold", "ref": &"a", "id": Wolf:<Node2D#24> }"#, "how Godot prints"),
        (r#"{ &"ev": "spawn", &"id": 4 }"#, "how Godot prints"),
        (
            "INFO:root:{'ev': 'spawn', 'id': 4}",
            "`{'ev': 'spawn', 'id': 4}` is not JSON, but an object as Python",
        ),
        ("{ id: 4, ev: 'spawn' }", "`JSON.stringify(event)`"),
        (r#"Object { ev: "spawn", id: 4 } game.js:41:13"#, "JavaScript"),
        ("  ev: 'despawn',", "JavaScript"),
        ("{ ev = spawn, id = 4 }", "another language"),
        (r#"{"ev"=>"spawn", "id"=>4}"#, "expected `:`"),
        (r#"{"log":"{'ev': 'tick'}\n"}"#, "Python"),
        (r#"{"log":"{\"ev\":\"spawn\",\"id\n"}"#, "stops short"),
        (r#"{\"ev\":\"tick\"}"#, "is not JSON"),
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
        assert_eq!(events(&skipped), CLEAN);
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
        assert_eq!(events(&in_chunks(text.as_bytes(), 5, true).unwrap()), CLEAN);
    }
}

#[test]
fn a_file_with_no_events_or_a_later_version_is_refused() {
    for text in ["", "\n", "\u{FEFF}", "[]", "hello\n", r#"{"ev":"sound"}"#, r#"{"ev":"spa"#] {
        let error = refusal(text);
        assert!(error.to_string().contains("no events") && !is_skippable(&error), "{error}");
    }
    let later = format!("{{\"ev\":\"trace\",\"version\":3}}\n{CLEAN}");
    assert!(in_chunks(later.as_bytes(), 9, true).err().unwrap().to_string().contains("format version 3"));
    assert_eq!(saved(r#"{"ev":"trace","version":"1"}"#), r#"{"ev":"trace","version":1}"#);
}

#[test]
fn a_reader_that_has_failed_stays_failed() {
    let mut reader = Reader::new(Recording::default(), false);
    let error = reader.feed(b"{\"ev\":\"tick\"}\n{\"ev\":?}\n").unwrap_err();
    assert_eq!(reader.feed(CLEAN.as_bytes()), Err(error.clone()));
    assert_eq!(reader.finish().err(), Some(error));
}

#[test]
fn a_reader_that_stops_keeps_the_events_so_far_and_says_where() {
    let mut reader = Reader::new(Recording::default(), false);
    reader.feed(format!("ready\n{CLEAN}").as_bytes()).unwrap();
    assert_eq!(reader.notices()[0].to_string(), "1 line is not an event, and was passed over.");
    reader.feed(format!("{{\"ev\":?}}\n{CLEAN}").as_bytes()).unwrap_err();
    let (recording, error) = reader.finish_or_stop();
    assert_eq!(error.unwrap().line(), 9);
    assert_eq!(events(&recording), CLEAN);
    let stopped = "Reading stopped at line 9, so later events are missing.";
    assert_eq!(notices(&recording)[0], stopped);
    assert!(notices(&open(recording.to_jsonl()).unwrap())[0].ends_with(stopped));
}

#[test]
fn a_huge_line_is_passed_over_unless_it_is_an_event() {
    let noise = "x".repeat(MB + MB / 4);
    let items = r#"{"x":1,"y":Main},"#.repeat(MB / 16);
    for line in [&noise, &format!(r#"{{"save":"{noise}"}}"#), &format!(r#"{{"map":[{items}0]}}"#)] {
        assert_clean(format!("{line}\n{CLEAN}{line}"), 8, &["2 lines are not events, and were passed over."]);
    }
    assert_eq!(events(&open(format!("{noise}{CLEAN}")).unwrap()), CLEAN);
    for event in [r#"{"ev":"log","text":"NOISE"}"#, r#"{"text":"NOISE","set":{"a":1},"ev":"log"}"#] {
        let error = refusal(format!("{CLEAN}{}", event.replace("NOISE", &noise)));
        assert!(error.line() == 8 && error.to_string().contains("limit of 1 MB"), "{error}");
    }
}

#[test]
fn gzip_is_read_as_it_is_inflated() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(format!("{{\"ev\":\"log\",\"text\":\"{}", "x".repeat(2 * MB)).as_bytes()).unwrap();
    // Were the chunk inflated first, its damaged end would be found before the long event.
    let packed = [encoder.finish().unwrap(), vec![0xFF; 64]].concat();
    assert!(
        Reader::new(Recording::default(), false)
            .feed(&packed)
            .unwrap_err()
            .to_string()
            .contains("limit of 1 MB")
    );
}

#[test]
fn a_trace_is_told_from_a_scenario() {
    let scenario = gallery("arena/goblin");
    let boot = "System info: 8 cores\n".repeat(3000);
    let commented = format!("# {CLEAN}").replace('\n', " ") + "\n" + &scenario;
    for name in ["a.tick", "a.jsonl", "a.txt", "a", ""] {
        for trace in [
            CLEAN.into(),
            gzip(CLEAN),
            utf16(CLEAN, true),
            indented_array().into(),
            b"PK\x03\x04\x14\0".into(),
            b"{'ev': 'tick'}".into(),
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
        let recording = read(json!({"ev": "log", "text": value}).to_string().as_bytes()).unwrap();
        if !value.is_null() {
            prop_assert_eq!(recording.log_text(0).unwrap(), value.as_str().map_or(value.to_string(), str::to_owned));
        }
    }

    #[test]
    fn what_is_not_json_is_refused(text in r#"([\[\]{}:,"\\ 01.+-]|"a":|true|null|e1|\\u00e9){1,7}"#) {
        let line = format!(r#"{{"ev":"tick","x":[{text}]}}"#);
        let read = read(format!("{line}\n{CLEAN}").as_bytes());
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
