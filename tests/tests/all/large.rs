//! What keeps a large recording readable, and long work from freezing the page.

use std::fmt::Write;
use std::pin::pin;

use tickscope_engine::analysis::align::carry_over;
use tickscope_engine::analysis::breakpoints::{Breakpoint, next_stop_in_slices};
use tickscope_engine::analysis::compare::Comparison;
use tickscope_engine::analysis::find::find_lives_near;
use tickscope_engine::analysis::why::{Question, explain};
use tickscope_engine::recording::{LaneId, LifeId, Recording, RowId, SpaceId};
use tickscope_engine::slices::{Meter, advance};
use tickscope_engine::view::arrangement::{Arrangement, Column};
use tickscope_engine::view::slots::SlotTable;
use tickscope_engine::view::timeline::Axis;
use tickscope_engine::view::{log, timeline};
use tickscope_tests::{run, run_with};

fn trace(text: &str) -> Recording {
    tickscope_engine::recording::read(text.as_bytes()).unwrap()
}

/// `lines` once for each number below `count`, which takes the place of `#`.
fn repeated(count: usize, lines: &str) -> String {
    (0..count).fold(String::new(), |mut text, number| {
        writeln!(text, "{}", lines.replace('#', &number.to_string())).unwrap();
        text
    })
}

/// The result, and how often the work paused.
fn paused<T>(work: impl Future<Output = T>) -> (T, usize) {
    let mut work = pin!(work);
    (0..).find_map(|pauses| Some((advance(work.as_mut())?, pauses))).unwrap()
}

#[test]
fn work_that_grows_with_the_recording_pauses() {
    let recording =
        trace(&repeated(3000, r#"{"ev":"spawn","id":#,"label":"Rat #"}{"ev":"log","text":"Line #"}"#));
    let meter = &Meter::default();
    let (found, pauses) = paused(find_lives_near(&recording, "rat 2999", 0, 9, meter));
    assert!(found.lives == [LifeId::from_index(2999)] && pauses > 10);
    let (found, pauses) = paused(log::matching(&recording, "LINE 2999", str::to_owned, meter));
    assert!(found == Some(vec![5999]) && pauses > 10);
    let stops = [Breakpoint::Life(LifeId::from_index(1500))];
    let (found, pauses) = paused(next_stop_in_slices(&recording, &stops, 0, true, meter));
    assert!(found == Some(3000) && pauses > 10 && (meter.done() - 0.5).abs() < 0.01);
    let table = SlotTable::new(&recording, SpaceId::from_index(0), 5999);
    let falling = Arrangement { sort: Some(Column::Occupant), descending: true, ..Arrangement::default() };
    let (rows, pauses) = paused(falling.rows(&table, meter));
    assert!(rows.into_iter().eq((0..3000).rev()) && pauses > 20);
}

const ONE_LONG_TICK: &str = "system arena\nspawn a hp 9999\nrepeat 900\ndamage a 1 after 1\nend\ntick";

#[test]
fn comparing_pauses_within_one_long_tick() {
    let runs = [&run(ONE_LONG_TICK), &run_with(ONE_LONG_TICK, &[("target", "slot")])];
    let (comparison, pauses) = paused(Comparison::in_slices(runs, &Meter::default()));
    assert_eq!(comparison.positions.last(), Some(&runs.map(Recording::last_step)));
    assert!(pauses > runs[0].len() * 3 / 256, "{pauses}");
}

#[test]
fn a_place_deep_in_a_long_tick_is_kept() {
    let recording = run(ONE_LONG_TICK);
    let step = recording.last_step() - 5;
    assert!(step - recording.clock().at(step).step > 4000);
    assert_eq!(carry_over(&recording, &recording, step), step);
}

#[test]
fn a_crowded_lane_is_summarised_up_to_the_cursor() {
    let each = r#"{"ev":"spawn","id":0}{"ev":"hold","ref":"r#","id":0}{"ev":"despawn","id":0}{"ev":"tick"}"#;
    let recording = trace(&repeated(960, each));
    let view = |window, cursor| timeline::lane(&recording, LaneId::from_index(0), &window, cursor, &[]);
    let half = view(0.0..960.0, 480 * 4 - 2);
    let lives = half.life_crowd.unwrap();
    let items = half.item_crowd.unwrap();
    assert_eq!((lives.total, items.total, half.bars.len(), half.arcs.len()), (480, 480, 0, 0));
    assert_eq!((lives.parts[47], items.parts[47], lives.parts[49], items.parts[49]), (10, 480, 0, 0));
    // What was stored before the window is still pending in it.
    let near = view(900.0..904.0, recording.last_step());
    assert_eq!((near.bars.len(), near.item_crowd.unwrap().total), (4, 904));
}

#[test]
fn a_trace_with_no_ticks_is_paged_and_labelled_by_steps() {
    let recording = trace(&repeated(10_000, r#"{"ev":"hold","ref":"r#","id":0,"due":500}"#));
    let axis = Axis(&recording);
    let extent = Axis(&recording).extent();
    assert_eq!(extent, 0.0..1.0);
    let window = axis.window(&extent, 5000, None);
    assert_eq!([window.start, window.end].map(|edge| axis.step_at(edge)), [4600, 5400]);
    let steps: Vec<_> = axis.step_marks(&window, 5).unwrap().into_iter().map(|(_, step)| step).collect();
    assert_eq!(steps, [4600, 4800, 5000, 5200, 5400]);
    assert_eq!(axis.fitted(&extent, -3.0, 9.0), extent);
    let closest = axis.fitted(&extent, 0.50005, 0.0);
    assert_eq!([closest.start, closest.end].map(|edge| axis.step_at(edge)), [4998, 5002]);
}

#[test]
fn finding_marks_are_thinned_out() {
    let recording = trace(&repeated(1000, r#"{"ev":"check","ok":false}"#));
    assert_eq!(timeline::finding_marks(&recording, 100..500, 4).collect::<Vec<_>>(), [100, 200, 300, 400]);
}

#[test]
fn a_long_history_gives_its_latest_writes_and_counts_the_rest() {
    let writes =
        repeated(100, r#"{"ev":"use","id":"0v2","set":{"hp":#}}{"ev":"use","id":"0v1","set":{"hp":-1}}"#);
    let start = r#"{"ev":"spawn","id":"0v1"}{"ev":"despawn","id":"0v1"}{"ev":"spawn","id":"0v2"}"#;
    let recording = trace(&format!("{start}\n{writes}{}", r#"{"ev":"despawn","id":"0v2","set":{"hp":0}}"#));
    let told =
        explain(&recording, &Question::History(LifeId::from_index(1), "hp".into()), recording.last_step());
    assert_eq!((told.omitted, told.because.len()), (70, 30));
    assert_eq!([&told.because[0], &told.because[29]].map(|write| write.step), [143, 201]);
}

#[test]
fn writes_are_counted_as_they_are_listed() {
    let start = r#"
        {"ev":"spawn","id":"0v1","set":{"hp":1}}
        {"ev":"use","id":"0v1","set":{"hp":2}}
        {"ev":"despawn","id":"0v1","set":{"hp":0}}
        {"ev":"use","id":"0v1","set":{"hp":3}}
        {"ev":"spawn","id":"0v2","set":{"hp":4}}
        {"ev":"use","id":"0v9"}
        {"ev":"spawn","id":"0v3","set":{"hp":5}}"#;
    for end in ["", r#"{"ev":"use","id":"0v1","set":{"hp":6}}"#] {
        let recording = trace(&format!("{start}\n{end}"));
        for life in recording.lives().ids() {
            for cursor in recording.lives()[life].began..=recording.last_step() {
                let listed = recording.field_writes(life, "hp", cursor).count();
                assert_eq!(recording.field_write_count(life, "hp", cursor), listed, "{life:?} at {cursor}");
            }
        }
    }
}

#[test]
fn the_references_of_a_crowded_slot_are_counted_by_life() {
    let holds = |name| repeated(400, &format!(r#"{{"ev":"hold","ref":"{name}#","id":0}}"#));
    let releases = |name| repeated(150, &format!(r#"{{"ev":"release","ref":"{name}#"}}"#));
    let early = r#"{"ev":"spawn","id":0}{"ev":"hold","ref":"gone","id":0}{"ev":"release","ref":"gone"}"#;
    let next = r#"{"ev":"despawn","id":0}{"ev":"spawn","id":0}"#;
    let recording =
        trace(&[early, &holds("a"), next, &releases("a"), &holds("b"), &releases("b")].join("\n"));
    let counts = |cursor| [0, 1].map(|life| recording.holder_count(LifeId::from_index(life), cursor));
    assert_eq!(
        [1, 2, 102, 402, 414, 954].map(counts),
        [[1, 0], [0, 0], [100, 0], [400, 0], [390, 0], [250, 400]]
    );
    assert_eq!(counts(recording.last_step()), [250, 250]);
}

#[test]
fn a_long_list_gives_its_first_items_at_any_cursor() {
    let rank = |item: usize| item * 7919 % 1000;
    let insert = |item| format!(r#"{{"ev":"list","name":"free","insert":{item},"rank":{}}}"#, rank(item));
    let inserts: Vec<_> = (0..1000).map(insert).collect();
    let recording =
        trace(&(inserts.join("\n") + &repeated(1000, r#"{"ev":"list","name":"free","remove":#}"#)));
    for cursor in (0..2000_usize).step_by(37) {
        let mut items: Vec<_> = (cursor.saturating_sub(999)..=cursor.min(999)).collect();
        items.sort_by_key(|&item| rank(item));
        let first: Vec<_> = items.iter().take(5).map(usize::to_string).collect();
        assert_eq!(recording.list("free", cursor as u32, 5), first);
    }
}
