//! Ids as engines spell them, and the files that engines write by themselves.

use serde_json::{Value, json};
use tickscope_engine::analysis::{findings, report};
use tickscope_engine::recording::{Recording, read};
use tickscope_format::event::Id;
use tickscope_format::jsonl::{Reader, is_skippable, looks_like_trace};
use tickscope_session::files::{Likelihood, is_worth_reading, likelihood};
use tickscope_tests::{kinds, utf16};

/// Whole, a byte at a time and as Windows saves it, which must all agree.
#[track_caller]
fn open(text: &str) -> Recording {
    let whole = read(text.as_bytes()).unwrap();
    let mut reader = Reader::new(Recording::default(), false);
    utf16(&text.replace('\n', "\r\n"), false).chunks(1).try_for_each(|byte| reader.feed(byte)).unwrap();
    assert_eq!(reader.finish().unwrap().to_jsonl(), whole.to_jsonl());
    whole
}

fn notices(recording: &Recording) -> Vec<String> {
    findings::notices(recording).iter().map(ToString::to_string).collect()
}

/// The kind, line and source place of each finding.
fn found(recording: &Recording) -> Value {
    report::all_findings(recording).map(|found| json!([found.kind, found.line, found.at])).collect()
}

fn reuse(old: &str, new: &str) -> Recording {
    let events = [
        json!({"ev": "spawn", "id": old}),
        json!({"ev": "hold", "ref": "r", "id": old}),
        json!({"ev": "despawn", "id": old}),
        json!({"ev": "spawn", "id": new}),
        json!({"ev": "use", "ref": "r"}),
    ];
    open(&events.map(|event| format!("{event}\n")).concat())
}

#[test]
fn each_spelling_of_an_id_keeps_its_generation() {
    for form in [
        "7vGEN#4294967303",
        "Entity { index: 7, generation: GEN }",
        "Index { slot: 7, generation: Generation(GEN) }",
        "EnemyKey(7vGEN)",
        "Entity(7:GEN)",
    ] {
        for quote in ["", "\"", "'"] {
            let [old, new] =
                ["1", "2"].map(|generation| format!("{quote}{}{quote}", form.replace("GEN", generation)));
            assert_eq!(Id::parse(&new).generation, Some("2"), "{new}");
            let recording = reuse(&old, &new);
            assert_eq!(kinds(&recording), ["wrong-occupant"], "{new}");
            assert_eq!(kinds(&open(&recording.to_jsonl())), ["wrong-occupant"], "{new}");
            assert_eq!(notices(&recording), [""; 0]);
        }
    }
    for bare in ["\"", "\"7\"", "7v", "7v1#", "7:1#2", "(7v1)", "Vector(7:1)", "곰}", "a b(7v1)"] {
        assert_eq!(Id::parse(bare), Id { slot: bare, generation: None });
    }
}

#[test]
fn keys_of_two_types_are_two_slots() {
    assert_eq!(kinds(&reuse("EnemyKey(1v1)", "ItemKey(1v1)")), ["use-after-despawn"]);
    let said = report::finding(&reuse("EnemyKey(1v1)", "EnemyKey(1v3)"), 0).message.to_string();
    assert!(said.ends_with("slot EnemyKey(1)."), "{said}");
}

#[test]
fn an_id_that_seems_to_hide_a_generation_gets_a_notice() {
    for (old, new, line) in [
        ("3#1", "3#2", Some(1)),
        ("Handle(index=3, gen=1)", "Handle(index=3, gen=2)", Some(1)),
        ("3", "1048579", Some(4)),
        ("3", "4294967299", Some(4)),
        ("3", "4", None),
        ("Enemy#1", "Enemy#2", None),
        ("3,4", "0x7f10a3", None),
    ] {
        let said = notices(&reuse(old, new));
        assert_eq!(said.len(), usize::from(line.is_some()), "{new}: {said:?}");
        assert!(line.is_none_or(|line| said[0].contains(&format!("on line {line} may hide a generation"))));
    }
}

#[test]
fn broken_json_that_is_no_event_is_passed_over() {
    for other in [r#"{"bag":[{"item":1},{"it<message truncated>"#, r#"{"id":1 "gen":2}"#, r#"{"at":(1, 2)}"#]
    {
        let recording = open(&format!("{other}\n{{\"ev\":\"tick\"}}\n{other}\n{{\"ev\":\"tick\"}}\n"));
        assert_eq!(recording.len(), 2);
        assert_eq!(notices(&recording), ["2 lines are not events, and were passed over."]);
    }
}

#[test]
fn an_event_printed_by_unity_gets_the_place_of_the_games_own_frame() {
    let log = r#"{"ev":"spawn","id":1}
UnityEngine.Debug:Log (object)
Cysharp.Logs:Write (string) (at ./Library/PackageCache/com.cysharp.logs/Logs.cs:9)
Pool/<Fill>d__3:MoveNext () (at Assets/My Game/Pool.cs:21)
Waves:Update () (at Assets/Waves.cs:5)

{"ev":"tick","at":"Own.cs:1"}
UnityEngine.Debug:Log (object)
Clock:Update () (at Assets/Clock.cs:3)

{"ev":"tick"}
Loading the level
UnityEngine.Debug:Log (object)
Menu:Start () (at Assets/Menu.cs:7)

{"ev":"despawn","id":1}
 
(Filename: ./Runtime/Export/Debug/Debug.bindings.h Line: 35)

{"ev":"use","id":1}
UnityEngine.Debug:Log(Object)

(Filename: Assets/Arrow.cs Line: 52)
{"ev":"tick"}"#;
    let recording = open(log);
    let places: Vec<_> = (0..6).map(|step| recording.at(step).unwrap_or_default()).collect();
    assert_eq!(places, ["Assets/My Game/Pool.cs:21", "Own.cs:1", "", "", "Assets/Arrow.cs:52", ""]);
    assert_eq!(found(&recording), json!([["use-after-despawn", 20, "Assets/Arrow.cs:52"]]));
}

#[test]
fn an_engines_report_is_a_failed_use_with_or_without_events() {
    let missing = "MissingReferenceException: The object of type 'Boss' has been destroyed but you are still trying \
                   to access it.\nYour script should either check if it is null or you should not destroy the object.";
    let freed = "Invalid access to property or key 'hp' on a base object of type 'previously freed'.";
    let gone = "Could not despawn entity 4v1 because it doesn't exist in this World.";
    for (report, detail, place) in [
        (
            format!("{missing}\nUnityEngine.Component.get_transform () (at <ab12>:0)\nAim.Update () (at Assets/Aim.cs:8)"),
            "'Boss' has been destroyed",
            Some("Assets/Aim.cs:8"),
        ),
        (format!("{missing}\n  at Aim.Update () [0x00001] in C:\\Game\\Aim.cs:8 "), "'Boss'", Some("C:\\Game\\Aim.cs:8")),
        (format!("{missing}\n  at Aim.Update () [0x00001] in <ab12>:0 "), "'Boss'", None),
        (format!("SCRIPT ERROR: {freed}\n          at: _process (res://aim.gd:8)"), freed, Some("res://aim.gd:8")),
        (
            format!("\x1b[1;35mSCRIPT ERROR:\x1b[0;95m {freed}\n\x1b[0;90m   at: _process (res://aim.gd:8)\x1b[0m"),
            freed,
            Some("res://aim.gd:8"),
        ),
        (
            format!("ERROR: {freed}\n   at: call (core/object.cpp:9)\n   GDScript backtrace (most recent call first):\n       [0] hit (res://aim.gd:8)"),
            freed,
            Some("res://aim.gd:8"),
        ),
        (format!("E 0:00:01:234   hit: {freed}\n  <GDScript Source>aim.gd:8 @ hit()"), freed, Some("aim.gd:8")),
        (format!("10:00Z  WARN bevy_ecs::world: error[B0003]: src/aim.rs:8:11: {gone}"), gone, Some("src/aim.rs:8")),
        (format!("thread 'main' panicked at /me/.cargo/registry/mod.rs:1:1:\nerror[B0003]: {gone}"), gone, None),
        (
            "WARN bevy_ecs::error::handler: Encountered an error in command `x`: The entity with ID 4v1 was despawned by a.rs:3:1".to_owned(),
            "despawned by a.rs:3:1",
            None,
        ),
    ] {
        for before in ["starting", r#"{"ev":"spawn","id":1}"#] {
            let log = format!("{before}\n{report}\nsaved\nMenu:Start () (at Assets/Menu.cs:7)\n");
            let recording = open(&log);
            assert_eq!(found(&recording), json!([["failed-use", 2, place]]), "{log}");
            assert!(recording.to_jsonl().contains(detail), "{}", recording.to_jsonl());
            assert_eq!(kinds(&open(&recording.to_jsonl())), ["failed-use"]);
            assert!(looks_like_trace("output.txt", log.as_bytes()));
        }
    }
}

#[test]
fn a_games_own_words_about_freed_objects_are_no_report() {
    let log = r#"skipping a previously freed target
The entity with ID 4 does not exist in the save
{"ev":"log","text":"MissingReferenceException: none yet"}"#;
    assert_eq!(found(&open(log)), json!([]));
}

const JOURNAL: &str = r#"Index,RecordType,FrameIndex,World,ExecutingSystem,OriginSystem,Entities,ComponentTypes,Data
70,GetComponentDataRW,3,"Main World",Regen,,Entity(2:1);Entity(5:4),Health,"[{Value=1} {Value=2}]"
71,CreateEntity,3,"Main World",Spawner,,"Bat; red (6:1)",Health,
72,CreateEntity,3,Other,Spawner,,Entity(6:1),Health,
73,SetComponentData,4,"Main World",Hits,,"Bat; red (6:1)",Health,[{Value=0}]
74,DestroyEntity,4,"Main World",Playback,Deaths,"Bat; red (6:1)",,
75,RemoveComponent,5,"Main World",Cleanup,,"Bat; red (6:1)",View,
76,CreateEntity,6,"Main World",Spawner,,Entity(6:3),,
77,DestroyEntity,7,"Main World",Deaths,,Entity(5:4),,
"#;

#[test]
fn unitys_journal_gives_lives_reuse_and_the_system_that_acted() {
    let recording = open(JOURNAL);
    assert_eq!(found(&recording), json!([]));
    assert_eq!(notices(&recording), [""; 0]);
    assert_eq!(recording.lives().len(), 5);
    let saved = recording.to_jsonl();
    assert!(
        saved.contains(r#""label":"Bat; red""#) && saved.contains(r#"{"Health":"{Value=0}"}"#),
        "{saved}"
    );
    assert!(!saved.contains("Value=1"), "the values of two entities are in another order");
    let again = format!("{JOURNAL}78,DestroyEntity,7,\"Main World\",Playback,Timers,Entity(5:4),,\n");
    assert_eq!(found(&open(&again)), json!([["requested-twice", 10, "Timers"]]));
    assert!(looks_like_trace("export.csv", JOURNAL.as_bytes()) && is_worth_reading("Logs/export.csv"));
    assert_eq!(likelihood("export.csv", JOURNAL.as_bytes()), Some(Likelihood::Sure));
    assert_eq!(likelihood("items.csv", b"Index,Name\n1,Sword"), None);
}

#[test]
fn a_journal_may_be_saved_again_cut_off_or_broken() {
    let saved = open(JOURNAL).to_jsonl();
    assert_eq!(open(&format!("{},,\n", JOURNAL).replace(',', "\t")).to_jsonl(), saved);
    let cut = open(&format!("{JOURNAL}78,DestroyEnt"));
    assert_eq!(notices(&cut), ["The file is cut off at line 10, as by a crash."]);
    for (from, to, cause) in
        [("Entity(6:3)", "Entity(6", "`Entities` must be"), (",6,", ",x,", "`FrameIndex`")]
    {
        let error = read(JOURNAL.replace(from, to).as_bytes()).err().unwrap();
        assert!(error.line() == 8 && is_skippable(&error) && error.to_string().contains(cause), "{error}");
    }
}
