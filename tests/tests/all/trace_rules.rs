//! Each rule of the trace format, beside the correct code that comes closest to breaking it.

use tickscope_engine::analysis::{findings, narrate, report};
use tickscope_engine::recording::Recording;

/// Reads events written as `use ref=r get=["hp"]`, with `;` between them. A `!kind` word is left out.
pub fn recorded(events: &str) -> Recording {
    let line = |event: &str| {
        let mut words = event.split_whitespace().filter(|word| !word.starts_with('!'));
        let kind = words.next().expect("an event");
        let field = |word: &str| match word.split_once('=').expect("a field") {
            (key, value) if value.starts_with(['{', '[']) => format!(r#","{key}":{value}"#),
            (key, value) => format!(r#","{key}":"{value}""#),
        };
        format!("{{\"ev\":\"{kind}\"{}}}\n", words.map(field).collect::<String>())
    };
    tickscope_engine::recording::read(events.split(';').map(line).collect::<String>().as_bytes()).unwrap()
}

/// The findings must be exactly those that are marked `!kind`, each at its own event.
#[track_caller]
pub fn check(events: &str) {
    let marks = (1..).zip(events.split(';')).flat_map(|(line, event)| {
        event.split_whitespace().filter_map(move |word| Some((line, word.strip_prefix('!')?)))
    });
    let recording = recorded(events);
    let found: Vec<_> =
        report::all_findings(&recording).map(|found| (found.line, found.kind.name())).collect();
    assert_eq!(found, marks.collect::<Vec<_>>(), "{events}");
}

/// Slot 0 is in its second life, and `r` is for the first.
const STALE: &str = "spawn id=0; hold ref=r id=0; despawn id=0; spawn id=0";

#[test]
fn every_spelling_of_an_id_names_the_same_life() {
    for id in ["id=3v1", "id=3:1", "id=Entity(3:1)", "id=3 gen=1", "id=3"] {
        check(&format!("spawn id=3v1; despawn id=3v1; use {id} !use-after-despawn"));
    }
    check("spawn id=-3v1; despawn id=-3:1; use id=-3 !use-after-despawn");
    check("spawn id=3v1; despawn id=3v1; use id=3v2; use id=31; use id=Entity(3); use id=3v1x");
    check("spawn id=a:1; spawn id=a:2; spawn id=cave1; spawn id=cave2");
    check("spawn id=bat gen=1; spawn id=bat gen=2 !id-collision");
}

#[test]
fn generations_are_only_compared_for_equality() {
    check("spawn id=0v9; despawn id=0v9; spawn id=0v2; hold ref=r id=0v2; use ref=r");
    check("spawn id=0v1; despawn id=0v1; spawn id=0v1; use id=0v1; despawn id=0v1");
}

#[test]
fn an_id_names_the_occupant_if_either_has_no_generation() {
    check("spawn id=0v1; despawn id=0v1; spawn id=0v2; use id=0");
    check("spawn id=0v1; despawn id=0v1; spawn id=0; use id=0v1");
    check("hold ref=r id=0v1; spawn id=0; use ref=r id=0v2");
}

#[test]
fn an_id_names_the_most_recent_life_that_fits_however_far_back() {
    let history = "spawn id=0v1; despawn id=0; spawn id=0v2; despawn id=0; spawn id=0v3";
    check(&format!("{history}; use id=0v1 !use-after-despawn; use id=0v3"));
    let wrapped =
        "spawn id=0v1; hold ref=old id=0; despawn id=0; spawn id=0v1; hold ref=new id=0; despawn id=0";
    check(&format!(
        "{wrapped}; spawn id=0v2; use ref=new id=0v1 !use-after-despawn; use ref=old id=0v1 !wrong-occupant"
    ));
}

#[test]
fn a_life_not_seen_yet_is_unknown_and_its_first_spawn_claims_it() {
    check(
        "hold ref=r id=5; use ref=r outcome=failed !failed-use; use ref=r outcome=skipped; spawn id=5; use ref=r",
    );
    check("spawn id=5v1; hold ref=r id=5v2; despawn id=5v1; spawn id=5v2; use ref=r");
    check("hold ref=r id=5v1; spawn id=5v2; use ref=r !wrong-occupant");
    check("hold ref=r id=5; spawn id=5; despawn id=5; spawn id=5; use ref=r !wrong-occupant");
    check(r#"check name=c ok=true ids=[5]; branch test=t taken=a id=5; hold ref=e owner=5; spawn id=5"#);
}

#[test]
fn a_use_or_a_despawn_proves_that_a_life_began_before_the_recording() {
    check("use id=5; spawn id=5 !id-collision");
    check("hold ref=r id=5; despawn id=5; spawn id=5; use ref=r !wrong-occupant");
    check("despawn id=5; despawn id=5 !double-despawn");
    check("despawn id=5; spawn id=5; use id=5");
    // It takes the slot only if that is empty.
    check(
        "spawn id=5v2; hold ref=r id=5v2; use id=5v1; despawn id=5v1; use ref=r; spawn id=5v3 !id-collision",
    );
}

#[test]
fn a_copy_keeps_the_life_the_space_and_the_following_of_its_source() {
    check(&format!("{STALE}; hold ref=c from=r; use ref=c !wrong-occupant"));
    check(&format!("{STALE}; hold ref=r from=r; use ref=r !wrong-occupant"));
    check("spawn id=0; hold ref=r id=0; hold ref=c from=r; hold ref=r id=1; use ref=c id=0");
    check("spawn id=0 space=a; hold ref=r id=0 space=a; hold ref=c from=r; use ref=c space=a");
    check("hold ref=r id=0 space=a; hold ref=c from=r space=b; use ref=c space=b !wrong-space");
    check("spawn id=0; hold ref=r id=0 follows=slot; hold ref=c from=r; despawn id=0; spawn id=0; use ref=c");
}

#[test]
fn holding_a_name_again_releases_it_and_a_released_name_is_still_judged() {
    check(&format!("{STALE}; hold ref=r id=0; use ref=r"));
    check(&format!("{STALE}; release ref=r; release ref=r; use ref=r !wrong-occupant"));
    check("declare in=q deliver=true; hold ref=e in=q; hold ref=e in=q !lost-entry; use ref=e; hold ref=e");
}

#[test]
fn a_reference_that_follows_its_slot_means_whoever_is_there() {
    let camera = "spawn id=0v1; hold ref=r id=0v1 follows=slot; despawn id=0v1";
    check(&format!(
        "{camera}; spawn id=0v2; use ref=r; use ref=r id=0v2; use ref=r outcome=failed !failed-use; despawn via=r"
    ));
    check(&format!("{camera}; use ref=r !use-after-despawn"));
    check(&format!("{camera}; spawn id=0v2; spawn id=1; use ref=r id=1 !wrong-occupant"));
}

#[test]
fn plain_data_and_unknown_references_are_bound_to_nothing() {
    check("spawn id=0; hold ref=e; use ref=e id=0; use ref=e space=b; despawn via=e; use id=0");
    check("spawn id=0; use ref=x id=0; despawn via=x; hold ref=c from=x; use ref=c; release ref=x; use id=0");
    check("despawn id=0 via=x; use ref=x id=0 !use-after-despawn");
}

#[test]
fn an_event_is_in_the_space_of_its_reference_or_else_the_default() {
    check("spawn id=0; spawn id=0 space=a; hold ref=r id=0 space=a; despawn id=0; use ref=r; use ref=r id=0");
    check(
        "spawn id=0 space=a; hold ref=r id=0 space=a; despawn via=r; use id=0; use id=0 space=a !use-after-despawn",
    );
}

#[test]
fn despawn_all_ends_every_life_of_one_space() {
    check("spawn id=0; hold ref=r id=0; despawn all=true; spawn id=0; use ref=r !wrong-occupant");
    check("hold ref=r id=0; despawn all=true; use ref=r !use-after-despawn");
    check("spawn id=0; spawn id=0 space=a; despawn all=true space=a; despawn all=true space=a; use id=0");
    check("spawn id=0; spawn id=1; despawn id=0 all=false; use id=1");
}

#[test]
fn wrong_space() {
    let held = "spawn id=0 space=a; spawn id=0 space=b; hold ref=r id=0 space=a";
    check(&format!("{held}; use ref=r space=b !wrong-space; use ref=r space=c outcome=failed !wrong-space"));
    check(&format!("{held}; despawn via=r space=b !wrong-space; use ref=r; spawn id=0 space=b"));
    check(&format!("{held}; use ref=r space=a; use ref=r space=b outcome=skipped"));
}

#[test]
fn wrong_occupant() {
    check(&format!("{STALE}; use ref=r !wrong-occupant; use ref=r id=0 !wrong-occupant"));
    check(&format!("{STALE}; despawn via=r !wrong-occupant; spawn id=0"));
    check("spawn id=0; spawn id=1; hold ref=r id=0; use ref=r id=1 !wrong-occupant");
    check(&format!("{STALE}; use ref=r outcome=skipped; use id=0; release ref=r"));
}

#[test]
fn use_after_despawn() {
    check("spawn id=0; hold ref=r id=0; despawn id=0; use ref=r !use-after-despawn");
    check(&format!("{STALE}; use ref=r outcome=failed !use-after-despawn"));
    check("spawn id=0; despawn id=0; use id=0 outcome=failed !use-after-despawn; use id=0 outcome=skipped");
    check(
        "spawn id=0; hold ref=r id=0; use ref=r outcome=failed !failed-use; use id=1 outcome=failed !failed-use",
    );
}

#[test]
fn double_despawn() {
    check("spawn id=0; hold ref=r id=0; despawn via=r; despawn via=r !double-despawn");
    check("spawn id=0v1; despawn id=0v1; spawn id=0v2; despawn id=0v1 !double-despawn; use id=0v2");
    check("spawn id=0; despawn id=0; spawn id=0; despawn id=0; despawn all=true");
}

#[test]
fn id_collision() {
    check("spawn id=0v1; spawn id=0v2 !id-collision; use id=0v1 !use-after-despawn; use id=0v2");
    check("spawn id=0; spawn id=0 space=a; spawn id=1; despawn id=0; spawn id=0");
}

#[test]
fn used_twice() {
    let entry = "declare in=q once=true; hold ref=e id=0 in=q";
    check(&format!("{entry}; use ref=e; tick; use ref=e !used-twice; tick; use ref=e"));
    check(&format!("{entry}; use ref=e; release ref=e; tick; despawn via=e !used-twice"));
    check(&format!("{entry}; tick n=9; use ref=e; tick n=1; use ref=e !used-twice"));
    check(&format!("{entry}; tick n=1; use ref=e; use ref=e; tick n=1; use ref=e"));
    check(&format!(
        "{entry}; use ref=e; tick; use ref=e outcome=skipped; use ref=e outcome=failed !failed-use"
    ));
    check(&format!("{entry}; use ref=e outcome=failed !failed-use; tick; use ref=e"));
    check(&format!("{entry}; use ref=e; tick; hold ref=e id=0 in=q; use ref=e"));
    check("declare in=q once=true; hold ref=e in=other; use ref=e; tick; use ref=e");
}

#[test]
fn lost_entry() {
    let entry = "declare in=q deliver=true; spawn id=0; hold ref=e id=0 in=q owner=0";
    for end in ["release ref=e", "release in=q", "release in=q owner=0", "despawn id=0", "despawn all=true"] {
        check(&format!("{entry}; {end} !lost-entry; release ref=e"));
        for outcome in ["ok", "skipped", "failed !failed-use"] {
            check(&format!("{entry}; use ref=e outcome={outcome}; {end}"));
        }
    }
    check(&format!("{entry}; despawn via=e"));
    check(&format!("{entry}; release in=q owner=1; release in=other; despawn id=0 space=a; tick n=999"));
    check("declare in=q deliver=true; hold ref=e id=0 in=q; despawn id=0; use ref=e outcome=skipped");
    check("declare in=q deliver=true; hold ref=e in=q owner=0 space=a; despawn id=0 space=a !lost-entry");
    check(&format!(
        "{entry}; release in=q owner=0 !lost-entry; hold ref=f in=q owner=0; despawn id=0 !lost-entry"
    ));
}

#[test]
fn lost_entries_come_on_top_and_once_for_each_container() {
    let entries = "declare in=p deliver=true; declare in=q deliver=true; spawn id=0;
        hold ref=a in=p owner=0; hold ref=b in=q owner=0; hold ref=c in=p owner=0";
    check(&format!("{entries}; despawn id=0 !lost-entry !lost-entry"));
    check(&format!("{entries}; spawn id=0 !id-collision !lost-entry !lost-entry"));
    check(&format!("{entries}; release ref=a !lost-entry; release ref=c !lost-entry"));
}

#[test]
fn not_drained() {
    let entry = "declare in=q max_age=2; hold ref=e in=q";
    check(&format!("{entry}; tick n=2; tick !not-drained; release ref=e; hold ref=f in=q; tick n=99"));
    check(&format!("{entry}; use ref=e; tick n=50 !not-drained"));
    check(&format!("{entry}; tick; hold ref=f in=q; release ref=e; tick n=3; tick !not-drained"));
    check(&format!(
        "{entry}; tick n=2; release ref=e; tick n=50; hold ref=f in=q; tick n=52; tick !not-drained"
    ));
    check(&format!("{entry}; declare in=p max_age=0; hold ref=f in=p; tick n=3 !not-drained !not-drained"));
    check(&format!("{entry}; tick n=2; hold ref=e in=q; tick n=4; release in=q; tick n=99"));
    check("declare in=q max_age=18446744073709551615; tick; hold ref=e in=q; tick n=9223372036854775807");
}

#[test]
fn ages_keep_counting_when_the_tick_goes_back() {
    let entry = "declare in=q max_age=2; tick n=100; hold ref=e in=q; tick";
    check(&format!("{entry}; tick n=0; tick n=1; tick n=2 !not-drained"));
}

#[test]
fn failed_check() {
    check("check name=a ok=false !failed-check; check name=a ok=false !failed-check; check name=a ok=true");
}

#[test]
fn inherited_state() {
    let first = r#"declare pooled=true; spawn id=0; use id=0 set={"hp":1}"#;
    let reused = format!("{first}; despawn id=0; spawn id=0");
    check(&format!(
        r#"{reused}; use id=0 get=["x","hp"] set={{"hp":2}} !inherited-state; use id=0 get=["hp"]"#
    ));
    check(&format!(r#"{reused}; despawn id=0; spawn id=0; use id=0 get=["hp"] !inherited-state"#));
    check(&format!(
        r#"{reused}; use id=0 set={{"hp":2}} outcome=failed !failed-use; use id=0 get=["hp"] !inherited-state"#
    ));
    check(&format!(
        r#"{reused}; use id=0 get=["x"]; use id=0 get=["hp"] outcome=failed !failed-use; use id=1 get=["hp"]"#
    ));
    check(&format!(r#"{reused} set={{"hp":null}}; use id=0 get=["hp"]"#));
    check(&format!(r#"{first}; despawn id=0 set={{"hp":0}}; spawn id=0; use id=0 get=["hp"]"#));
    check(
        r#"declare space=a pooled=true; spawn id=0 set={"hp":1}; despawn id=0; spawn id=0; use id=0 get=["hp"]"#,
    );
    check(r#"declare pooled=true; spawn id=0v2 set={"hp":1}; use id=0v1 get=["hp"]"#);
}

#[test]
fn rules_hold_from_their_declaration_until_the_next() {
    check("hold ref=e in=q; release ref=e; declare in=q deliver=true");
    check("hold ref=e in=q; declare in=q deliver=true; declare in=q once=true; release ref=e !lost-entry");
    check("declare in=q deliver=true; hold ref=e in=q; declare in=q deliver=false; release ref=e");
    check("hold ref=e in=q; tick n=9; declare in=q max_age=2; tick !not-drained");
    check(
        "declare in=q max_age=9; hold ref=e in=q; declare in=q max_age=1; tick n=2 !not-drained; tick n=20",
    );
    check("declare in=q max_age=1; hold ref=e in=q; declare in=q max_age=9; tick n=9; tick !not-drained");
}

#[test]
fn an_event_gives_only_the_first_finding_that_fits() {
    check(&format!("{STALE}; despawn id=0; use ref=r space=b !wrong-space; use ref=r id=0 !wrong-occupant"));
    check(&format!(
        "{STALE}; despawn id=0; despawn via=r id=0 !wrong-occupant; despawn via=r !double-despawn"
    ));
    let inherited = r#"declare pooled=true; declare in=q once=true; spawn id=0 set={"hp":1}; despawn id=0;
        spawn id=0; hold ref=e id=0 in=q; use ref=e; tick"#;
    check(&format!(
        r#"{inherited}; use ref=e get=["hp"] !used-twice; use ref=e get=["hp"] !inherited-state"#
    ));
    check(&format!(r#"{inherited}; despawn id=0; use ref=e get=["hp"] !use-after-despawn"#));
}

#[test]
fn repeats_at_one_place_are_one_group() {
    let recording = recorded(&format!("{STALE}; use ref=r at=a:1; use ref=r at=a:2; use ref=r at=a:1"));
    assert_eq!(recording.findings().groups, [vec![0, 2], vec![1]]);
}

#[test]
fn a_return_that_names_its_function_unwinds_to_it() {
    let recording =
        recorded("call fn=a; call fn=b; call fn=c; return fn=x; return fn=b; log text=t; return; return");
    let stack = |step| recording.stack(step).map(|frame| recording.function(frame)).collect::<String>();
    assert_eq!([stack(3), stack(5), stack(7)], ["cba", "a", ""]);
    assert_eq!(recording.counts().stray_returns, 2);
}

#[test]
fn a_quiet_trace_says_what_it_could_not_show() {
    let said =
        |events| findings::coverage(&recorded(events)).into_iter().map(|said| said.id).collect::<Vec<_>>();
    assert_eq!(said("spawn id=0; use id=0"), ["coverage", "coverage-no-holds", "coverage-no-despawns"]);
    assert_eq!(said(STALE), ["coverage", "coverage-no-uses"]);
    assert_eq!(said("hold ref=r id=0; despawn via=r"), ["coverage"]);
    let counted = findings::coverage(&recorded("hold ref=r id=0; use id=0; despawn via=r"))[0].to_string();
    assert_eq!(counted, "Checked 1 life, 1 stored reference and 2 uses.");
}

#[test]
fn a_headline_does_not_call_an_earlier_life_a_later_one() {
    let events =
        "spawn id=0v1 label=old; despawn id=0; spawn id=0v2 label=new; hold ref=r id=0; use ref=r id=0v1";
    let said = findings::headline(&recorded(events), 0).to_string();
    assert_eq!(said, "“r” was meant for new, but reached old, in slot 0.");
}

#[test]
fn the_story_of_a_long_chain_of_copies_starts_at_the_original() {
    let copies = "; hold ref=r from=r".repeat(20);
    let story = findings::story(&recorded(&format!("{STALE}{copies}; use ref=r")), 0);
    assert_eq!(
        story.iter().map(|clause| clause.line).collect::<Vec<_>>(),
        [2, 3, 4, 19, 20, 21, 22, 23, 24, 25]
    );
}

#[test]
fn narration_does_not_claim_more_than_happened() {
    let recording = recorded("use id=0 outcome=skipped; use id=0 outcome=failed; release in=q owner=0");
    assert_eq!(
        [0, 1, 2].map(|step| narrate(&recording, step).to_string()),
        [
            "The program checks for id 0, and leaves it untouched.",
            "A use of id 0 failed.",
            "One owner's entries are cleared from `q`."
        ]
    );
}

#[test]
fn two_lives_in_one_sentence_never_read_alike() {
    let said = |events| findings::headline(&recorded(events), 0).to_string();
    assert_eq!(
        said("spawn id=1v0; hold ref=t id=1v0; use ref=t id=1v1"),
        "“t” was meant for id 1 (1v0), but reached id 1 (1v1), in slot 1."
    );
    assert_eq!(
        said("spawn id=1 label=bat; spawn id=2 label=bat; hold ref=t id=1; use ref=t id=2"),
        "“t” was meant for bat (1), but reached bat (2)."
    );
}

#[test]
fn a_finding_lists_its_lives_with_their_ids_and_generations() {
    let events =
        "spawn id=3v1 label=wolf; hold ref=r id=3; despawn id=3; spawn id=3v2 label=sheep; use ref=r";
    let lives = serde_json::to_value(report::finding(&recorded(events), 0).lives).unwrap();
    let expected = serde_json::json!([
        {"number": 1, "label": "sheep", "id": "3", "generation": "2", "space": ""},
        {"number": 0, "label": "wolf", "id": "3", "generation": "1", "space": ""},
    ]);
    assert_eq!(lives, expected);
}

#[test]
fn an_item_that_is_skipped_again_is_not_counted_as_another_item() {
    let said = |events| findings::coverage(&recorded(events))[1].to_string();
    let two_items = "hold ref=a id=0; hold ref=b id=0; use ref=a outcome=skipped; use ref=b outcome=skipped";
    assert_eq!(said(two_items), "2 items were checked and dropped.");
    let one_item = "hold ref=a id=0; use ref=a outcome=skipped; use ref=a outcome=skipped";
    assert_eq!(said(one_item), "2 uses were checked and dropped.");
}

#[test]
fn a_hold_that_takes_the_space_of_an_earlier_one_gets_a_notice_with_its_line() {
    let notices = |events| findings::notices(&recorded(events));
    let said = notices("hold ref=t id=1 space=ui; release ref=t; hold ref=t id=7");
    assert!(said[0].to_string().starts_with("The `hold` on line 3 gives no `space`, so it is in `ui`"));
    assert_eq!(notices("hold ref=t id=1 space=ui; hold ref=t id=7 space=ui; hold ref=t from=t"), []);
    assert_eq!(notices("hold ref=t id=1; hold ref=t id=7"), []);
}
