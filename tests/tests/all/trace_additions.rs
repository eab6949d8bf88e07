//! Each rule that version 2 adds, beside the correct code that comes closest to breaking it.

use tickscope_engine::analysis::{findings, narrate, report};

use crate::trace_rules::{check, recorded};

fn notices(events: &str) -> Vec<String> {
    findings::notices(&recorded(events)).iter().map(ToString::to_string).collect()
}

#[test]
fn a_despawn_that_is_skipped_failed_or_pending_ends_nothing() {
    check("spawn id=0; despawn id=0 outcome=skipped; despawn id=0 pending=true; use id=0; despawn id=0");
    check("spawn id=0; despawn id=0 outcome=failed !failed-use; despawn all=true pending=true; use id=0");
    check("despawn id=0; despawn id=0 outcome=skipped; despawn id=0 outcome=failed !double-despawn");
    check("despawn id=0; despawn id=0 pending=true !double-despawn");
}

#[test]
fn a_request_is_of_one_stay() {
    let asked = "spawn id=0; despawn id=0 pending=true";
    check(&format!("{asked}; despawn id=0 pending=true !requested-twice"));
    check(&format!("{asked}; despawn id=0 pending=true outcome=skipped"));
    check(&format!("{asked}; despawn id=0; spawn id=0 resumes=true; despawn id=0 pending=true"));
}

#[test]
fn a_spawn_may_replace_or_resume() {
    check("spawn id=0; hold ref=r id=0; spawn id=0 replaces=true; use ref=r !wrong-occupant");
    check("spawn id=0; hold ref=r id=0; despawn id=0; spawn id=0 resumes=true; use ref=r");
    check("spawn id=0 resumes=true; hold ref=r id=0; spawn id=0 resumes=true; use ref=r");
    let other = "spawn id=0v1; hold ref=r id=0v1; despawn id=0v1; spawn id=0v2";
    check(&format!("{other}; spawn id=0v1 resumes=true !id-collision; use ref=r"));
    check(&format!("{other}; despawn id=0v2; spawn id=0v3 resumes=true; use ref=r !wrong-occupant"));
}

#[test]
fn a_lost_field_is_found_among_any_number() {
    let set = |count| (0..count).map(|n| format!(r#""f{n}":1"#)).collect::<Vec<_>>().join(",");
    let gone = format!(r#"spawn id=0 set={{{}}}; despawn id=0 set={{"reset":0}}"#, set(40));
    check(&format!("{gone}; spawn id=0 resumes=true set={{{}}} !lost-field", set(39)));
    check(&format!("{gone}; spawn id=0 resumes=true set={{{}}}", set(40)));
    check(&format!("{gone}; spawn id=0 resumes=true"));
}

#[test]
fn a_reference_to_an_object_reaches_its_own_life() {
    let stale = "spawn id=0; hold ref=r id=0 follows=object; despawn id=0; spawn id=0; hold ref=c from=r";
    check(&format!("{stale}; use ref=c !use-after-despawn; use ref=r id=0 !use-after-despawn"));
    check(&format!("{stale}; despawn via=r !double-despawn; use id=0; use ref=r id=1 !wrong-occupant"));
}

#[test]
fn packed_ids_are_unpacked_only_where_declared() {
    let reused = "spawn id=5; hold ref=r id=5; despawn id=5; spawn id=1048581";
    check(&format!("{reused}; use ref=r !use-after-despawn"));
    check(&format!("declare space=other slot_bits=20; {reused}; use ref=r !use-after-despawn"));
    check(&format!("declare slot_bits=20 gen_bits=12; {reused}; use ref=r !wrong-occupant; use id=5v1"));
    check("declare slot_bits=32 gen_bits=16; despawn id=7; use id=281474976710663 !use-after-despawn");
    check("declare slot_bits=24 gen_bits=39; despawn id=7; use id=-9223372036854775801 !use-after-despawn");
}

#[test]
fn a_skip_before_a_spawn_has_thirty_ticks_from_that_spawn() {
    let early = "hold ref=r id=7; use ref=r outcome=skipped; tick n=100; spawn id=7; tick n=130";
    check(&format!("{early}; tick !use-before-spawn; tick n=999"));
    check(&format!("{early}; use ref=r; tick"));
    check(&format!("{early}; hold ref=r id=7; use ref=r; tick"));
    check("hold ref=r id=7; use ref=r outcome=skipped; tick n=100; use id=7; tick n=999");
}

#[test]
fn a_rewind_puts_generations_back_and_ends_what_it_undid() {
    let undone = "spawn id=0v1; hold ref=r id=0v1; tick n=1; despawn id=0v1; spawn id=0v2; hold ref=u id=0v2";
    check(&format!("{undone}; rewind to=1; use ref=r; use id=0v1; use id=0v2 !use-after-despawn"));
    check(&format!(
        "{undone}; rewind to=1; despawn via=r; spawn id=0v2; use ref=u !wrong-occupant; use id=0v2"
    ));
}

#[test]
fn a_finding_on_an_undone_tick_stays_and_is_marked() {
    let again = "use id=0 !use-after-despawn";
    let events =
        format!("despawn id=0; tick n=1; {again}; tick n=2; {again}; rewind to=2; rewind to=1; {again}");
    check(&events);
    let recording = recorded(&events);
    let marks: Vec<_> = report::all_findings(&recording).map(|found| found.undone).collect();
    assert_eq!(marks, [true, true, false]);
    assert_eq!(recording.undone_steps().collect::<Vec<_>>(), vec![2..6; 1]);
    assert_eq!([4, 5, 6].map(|cursor| recording.is_undone(2, cursor)), [false, false, true]);
    assert_eq!([4, 5, 6].map(|cursor| recording.is_undone(4, cursor)), [false, true, true]);
}

#[test]
fn what_cannot_be_honoured_gets_a_notice() {
    assert!(notices("tick n=1; tick n=2; rewind to=1; rewind to=2")[0].starts_with("The `rewind` on line 4"));
    assert!(notices("declare in=q max_ded=1")[0].contains("`max_ded`, which is no known rule"));
    assert!(notices("tick n=2; tick n=1")[0].contains("record a `rewind`"));
    assert_eq!(notices("tick n=1; tick n=2; rewind to=1; tick n=2"), [""; 0]);
    let unused = "trace uses=dead; declare in=q deliver=true; hold ref=e in=q; release ref=e";
    check(unused);
    assert!(notices(unused)[0].contains("were not checked"));
}

#[test]
fn a_saved_trace_is_version_2_exactly_when_it_has_an_addition() {
    let first_line = |events| recorded(events).to_jsonl().lines().next().unwrap().to_owned();
    assert_eq!(first_line("trace version=2; despawn id=0"), r#"{"ev":"trace","version":1}"#);
    assert_eq!(first_line("trace; despawn id=0 pending=true"), r#"{"ev":"trace","version":2}"#);
    assert_eq!(first_line("despawn id=0 pending=true"), r#"{"ev":"trace","version":2}"#);
    assert_eq!(first_line("despawn id=0"), r#"{"ev":"despawn","id":0}"#);
}

#[test]
fn slots_are_spoken_of_only_where_one_is_reused() {
    let said = |events| narrate(&recorded(events), 0).to_string();
    assert_eq!(said("spawn id=0 label=a; despawn id=0; spawn id=0 resumes=true"), "a is spawned.");
    assert_eq!(said("spawn id=0 label=a; despawn id=0; spawn id=0"), "a is spawned in slot 0.");
}

#[test]
fn a_hold_made_after_its_target_ended_may_have_been_for_the_next() {
    let story =
        findings::story(&recorded("spawn id=0; despawn id=0; hold ref=r id=0; spawn id=0; use ref=r"), 0);
    assert!(story[2].message.to_string().contains("may have been meant for the next life"));
}
