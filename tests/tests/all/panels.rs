//! What Slots, Find and Timeline show. None of them leaves anything out without saying so.

use tickscope_engine::analysis::find::find_lives_near;
use tickscope_engine::recording::{Recording, RowId, SlotId, SpaceId, Step};
use tickscope_engine::slices::{Meter, at_once};
use tickscope_engine::view::arrangement::{Arrangement, Column};
use tickscope_engine::view::palette::Palette;
use tickscope_engine::view::slots::{self, SlotTable};
use tickscope_engine::view::timeline;
use tickscope_format::message::{Arg, Message};
use tickscope_format::numbers::with_grouping;
use tickscope_systems::random::Random;

fn trace(text: &str) -> Recording {
    tickscope_engine::recording::read(text.as_bytes()).unwrap()
}

/// `lines` once for each number below `count`, which takes the place of `%`.
fn repeated(count: usize, lines: &str) -> String {
    (0..count).map(|number| lines.replace('%', &number.to_string()) + "\n").collect()
}

/// The first space, at the end.
fn table(recording: &Recording) -> SlotTable<'_> {
    SlotTable::new(recording, SpaceId::from_index(0), recording.last_step())
}

fn filter(text: &str) -> Arrangement {
    Arrangement { filter: text.into(), ..Arrangement::default() }
}

fn slots_shown(table: &SlotTable<'_>, arrangement: &Arrangement) -> String {
    let rows = at_once(arrangement.rows(table, &Meter::default()));
    rows.into_iter().map(|row| table.row(row).slot).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check_filters(text: &str, cases: &[(&str, &str)]) {
    let recording = trace(text);
    for (text, expected) in cases {
        assert_eq!(slots_shown(&table(&recording), &filter(text)), *expected, "{text}");
    }
}

const HERD: &str = r#"
    {"ev":"spawn","id":10,"label":"bat 10","set":{"hp":9,"state":"idle"}}
    {"ev":"spawn","id":9,"label":"Bat 9","set":{"hp":-2.5,"state":"Angry"}}
    {"ev":"spawn","id":2,"label":"Wolf","set":{"hp":100}}
    {"ev":"spawn","id":3,"label":"Ghost","set":{"hp":1}}
    {"ev":"spawn","id":4,"label":"Adder","set":{"hp":9}}
    {"ev":"hold","ref":"a","id":2}
    {"ev":"despawn","id":3}"#;

#[track_caller]
fn check_rows(arrangement: &Arrangement, cursor: Step, expected: &str) {
    let recording = trace(HERD);
    let table = SlotTable::new(&recording, SpaceId::from_index(0), cursor);
    assert_eq!(slots_shown(&table, arrangement), expected);
}

#[test]
fn slots_sort_as_people_would_with_blanks_last_and_ties_in_place() {
    let hp = || Column::Field("hp".into());
    let by = |column| Arrangement::default().sorted_by(column);
    check_rows(&by(Column::Slot), 6, "2 3 4 9 10");
    check_rows(&by(Column::Occupant), 6, "4 9 10 2 3");
    check_rows(&by(Column::Pending), 6, "2 10 9 3 4");
    check_rows(&by(Column::Earlier), 6, "3 10 9 2 4");
    check_rows(&by(hp()), 6, "9 10 4 2 3");
    check_rows(&by(hp()), 5, "9 3 10 4 2");
    check_rows(&by(hp()).sorted_by(hp()), 6, "2 10 4 9 3");
    assert_eq!(by(hp()).sorted_by(hp()).sorted_by(hp()), Arrangement::default());
    assert_eq!(by(hp()).sorted_by(hp()).sorted_by(Column::Slot), by(Column::Slot));
}

#[test]
fn slots_are_filtered_by_name_by_field_and_by_occupancy() {
    let cases = [
        (" BAT ", "10 9"),
        ("4", "4"),
        ("hp<9", "9"),
        ("HP <= 9", "10 9 4"),
        ("hp>9", "2"),
        ("hp>=9.0", "10 2 4"),
        ("hp!=9", "9 2"),
        ("state=angry", "9"),
        ("state == idle", "10"),
        ("mana<9", ""),
        ("bat hp>=9", "10"),
        ("hp > 0 slot<9 hp<=9", "4"),
        ("Pending>0", "2"),
        ("pending=0", "10 9 3 4"),
        ("", "10 9 2 3 4"),
    ];
    check_filters(HERD, &cases);
    check_rows(&Arrangement { occupied_only: true, ..Arrangement::default() }, 6, "10 9 2 4");
}

const PLAYERS: &str = r#"
    {"ev":"spawn","id":9007199254740993001,"label":"p","set":{"guid":76561198000000001,"hp":null,"name":"Dire Wolf"}}
    {"ev":"spawn","id":9007199254740993000,"label":"p","set":{"guid":76561198000000000,"hp":150,"name":"Dire"}}
    {"ev":"spawn","id":"7v1","label":"Ref<Bat>"}
    {"ev":"despawn","id":"7v1"}
    {"ev":"spawn","id":"7v2","label":"Ref<Bat>","set":{"hp":"full","max hp":5,"name":"a=b"}}"#;

#[test]
fn a_filter_compares_exactly_and_orders_only_like_with_like() {
    let first = "9007199254740993001";
    let second = "9007199254740993000";
    let cases = [
        ("slot=9007199254740993001", first),
        ("id>9007199254740993000", first),
        ("guid=76561198000000000", second),
        ("guid>76561198000000000", first),
        ("hp>100", second),
        ("hp<1e3", second),
        ("hp>e", "7"),
        ("hp=null", first),
        ("hp!=null slot>7", second),
    ];
    check_filters(PLAYERS, &cases);
    let recording = trace(PLAYERS);
    let by_hp = Arrangement::default().sorted_by(Column::Field("hp".into()));
    assert_eq!(slots_shown(&table(&recording), &by_hp), format!("{second} 7 {first}"));
    let falling = Arrangement { descending: true, ..by_hp };
    assert_eq!(slots_shown(&table(&recording), &falling), format!("7 {second} {first}"));
}

#[test]
fn a_filter_takes_quotes_and_ids_as_people_write_them() {
    let wolf = "9007199254740993001";
    let cases = [
        (r#"name="Dire Wolf""#, wolf),
        ("name = 'dire wolf' p", wolf),
        ("name=“Dire Wolf", wolf),
        ("name=Dire", "9007199254740993000"),
        (r#""max hp">=5"#, "7"),
        ("name=a=b", "7"),
        ("ref<bat", "7"),
        ("7v2", "7"),
        ("7v1", "7"),
        ("7v3", ""),
        ("Entity(7:2)", "7"),
        ("slot=7v2", "7"),
        ("slot!=7v2 hp=null", wolf),
        ("Ref<Bat> · gen 2", "7"),
        ("earlier>0", "7"),
        ("bat hp<", "7"),
    ];
    check_filters(PLAYERS, &cases);
    let numbered = r#"{"ev":"declare","capacity":3,"prefix":"E"}{"ev":"spawn","id":"1v4"}"#;
    check_filters(numbered, &[("slot<2", "E0 E1"), ("slot=e2", "E2"), ("E1v4", "E1")]);
    assert_eq!(filter("hp>1 mana<9").unknown_field(&table(&trace(PLAYERS))).as_deref(), Some("mana"));
}

#[test]
fn numbers_of_any_size_and_spelling_sort_by_value() {
    let mut random = Random::new(1);
    // In thousandths, so that the model is exact.
    let mut values: Vec<i128> = (0..400)
        .map(|_| (i128::from(random.below(41)) - 20) * 10i128.pow(random.below(30) as u32))
        .flat_map(|value| [value, value + 1])
        .collect();
    let spawn = |(id, value): (usize, &i128)| {
        let sign = if *value < 0 { "-" } else { "" };
        let text = match id % 3 {
            0 => format!("{value}e-3"),
            _ => format!("{sign}{}.{:03}", value.abs() / 1000, value.abs() % 1000),
        };
        format!("{{\"ev\":\"spawn\",\"id\":{id},\"set\":{{\"x\":\"{text}\"}}}}\n")
    };
    let recording = trace(&values.iter().enumerate().map(spawn).collect::<String>());
    let by_x = Arrangement::default().sorted_by(Column::Field("x".into()));
    let rows = at_once(by_x.rows(&table(&recording), &Meter::default()));
    let sorted: Vec<_> = rows.into_iter().map(|row| values[row]).collect();
    values.sort_unstable();
    assert_eq!(sorted, values);
}

#[test]
fn a_column_is_shown_if_any_slot_needs_it() {
    let scenery = repeated(3000, r#"{"ev":"spawn","id":%}"#);
    let columns = |rest: &str| table(&trace(&format!("{scenery}{rest}"))).columns().collect::<Vec<_>>();
    assert_eq!(columns(""), [Column::Slot, Column::Occupant]);
    assert!(columns(r#"{"ev":"hold","ref":"a","id":1500}"#).contains(&Column::Pending));
    assert!(columns(r#"{"ev":"despawn","id":1500}"#).contains(&Column::Earlier));
    assert!(columns(r#"{"ev":"despawn","id":9}{"ev":"spawn","id":"9v2"}"#).contains(&Column::Generation));
}

#[test]
fn a_slot_outside_the_declared_capacity_still_has_a_row() {
    for odd in ["9", "boss", "02"] {
        let spawns = ["0", odd, "1"].map(|id| format!(r#"{{"ev":"spawn","id":"{id}"}}"#)).concat();
        let recording = trace(&format!(r#"{{"ev":"declare","capacity":4}}{spawns}"#));
        assert_eq!(slots_shown(&table(&recording), &filter("")), format!("0 {odd} 1"));
    }
}

#[test]
fn every_field_can_be_tested_and_those_left_out_are_counted() {
    let fields = repeated(30, r#""f%":0,"#).replace('\n', "");
    let spawns = repeated(3, &format!(r#"{{"ev":"spawn","id":%,"set":{{{fields}"hp":2%}}}}"#));
    let recording = trace(&format!(r#"{spawns}{{"ev":"use","id":1,"set":{{"f29":1}}}}"#));
    let weak = filter("hp<21");
    let narrow = table(&recording).narrowed(4, &weak.fields(&table(&recording)));
    assert_eq!(narrow.fields, ["hp", "f29", "f0", "f1"]);
    assert_eq!(narrow.omitted_fields(), 27);
    assert_eq!(slots_shown(&table(&recording).narrowed(4, &[]), &weak), "0");
}

#[test]
fn lists_that_are_left_out_are_counted() {
    let recording = trace(&repeated(10, r#"{"ev":"list","name":"l%","insert":1}"#));
    let (lists, omitted) = slots::lists(&recording, None, recording.last_step(), 8);
    assert_eq!([lists.len(), omitted], [8, 2]);
}

/// The numbers of the first three lives found, and how many match.
fn found(recording: &Recording, query: &str, cursor: Step) -> (Vec<usize>, usize) {
    let found = at_once(find_lives_near(recording, query, cursor, 3, &Meter::default()));
    (found.lives.into_iter().map(RowId::index).collect(), found.total)
}

#[test]
fn find_counts_every_match_and_starts_at_the_cursor() {
    let pool = trace(&repeated(
        100,
        r#"{"ev":"spawn","id":7,"label":"bullet"}{"ev":"tick"}{"ev":"despawn","id":7}"#,
    ));
    assert_eq!(found(&pool, "bullet", 0), (vec![0, 1, 2], 100));
    assert_eq!(found(&pool, "7", 151), (vec![50, 49, 51], 100));
    for query in ["bullet #5", "Bul #5", "7 #5", "id 7 #5", "slot 7 #5"] {
        assert_eq!(found(&pool, query, 200), (vec![4], 1), "{query}");
    }
    assert_eq!(found(&pool, "bullet #101", 0), (vec![], 0));
}

const TWO_SPACES: &str = r#"
    {"ev":"spawn","id":"1v1","space":"enemies","label":"Wolf"}
    {"ev":"spawn","id":1,"space":"audio sources"}
    {"ev":"despawn","id":1,"space":"audio sources"}
    {"ev":"spawn","id":1,"space":"audio sources"}
    {"ev":"spawn","id":"Enemy #2","label":"Bat #9"}"#;

#[test]
fn find_takes_back_each_name_that_the_page_gives() {
    let recording = trace(TWO_SPACES);
    for life in recording.lives().ids() {
        let name = recording.life_name(life).plain();
        assert!(found(&recording, &name, 0).0.contains(&life.index()), "{name}");
    }
    let cases = [
        ("Wolf · gen 1", 0),
        ("wolf · 1세대", 0),
        ("enemies 1v1", 0),
        ("audio sources 1 #2", 2),
        ("Enemy #2", 3),
    ];
    for (query, life) in cases {
        assert_eq!(found(&recording, query, 0), (vec![life], 1), "{query}");
    }
}

#[test]
fn a_lane_names_its_space_if_its_own_name_does_not_tell() {
    let spaces = |text: &str| {
        let recording = trace(text);
        let space = |lane| timeline::lane_space(&recording, lane).unwrap_or("-");
        recording.lanes().ids().map(space).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(spaces(TWO_SPACES), "enemies, audio sources, -");
    let prefixed = format!(r#"{{"ev":"declare","space":"enemies","prefix":"E"}}{TWO_SPACES}"#);
    assert_eq!(spaces(&prefixed), "-, audio sources, -");
    assert_eq!(spaces(r#"{"ev":"spawn","id":1,"space":"enemies"}"#), "-");
}

#[test]
fn the_life_that_was_meant_and_the_one_reached_never_share_a_colour() {
    // A pool of 8 gives a slot the same colour each round. One stale reference reaches every later life, and the
    // last life is reached by a reference to each earlier one.
    let hold = r#"{"ev":"hold","ref":"r%","id":0}{"ev":"use","ref":"r0"}{"ev":"despawn","all":true}"#;
    for slots in 1..=9 {
        let spawns = repeated(slots, r#"{"ev":"spawn","id":%}"#);
        let uses = repeated(40, r#"{"ev":"use","ref":"r%"}"#);
        let recording = trace(&format!("{}{spawns}{uses}", repeated(40, &format!("{spawns}{hold}"))));
        let palette = Palette::of(&recording);
        assert_eq!(recording.findings().all.len(), 39 + 40);
        for finding in &recording.findings().all {
            let meant = recording.holds()[finding.hold.unwrap()].life.unwrap();
            assert_ne!(palette.colour(meant), palette.colour(finding.life.unwrap()), "{slots} slots");
        }
    }
}

#[test]
fn a_life_and_the_next_in_its_slot_differ_in_colour() {
    let round = repeated(8, r#"{"ev":"spawn","id":%}"#) + r#"{"ev":"despawn","all":true}"#;
    let recording = trace(&repeated(5, &round));
    let palette = Palette::of(&recording);
    let lives = &recording.slots()[SlotId::from_index(3)].lives;
    assert_eq!(lives.iter().map(|&life| palette.colour(life)).collect::<Vec<_>>(), [3, 4, 3, 4, 3]);
}

#[test]
fn quantities_are_grouped_and_identifiers_are_not() {
    let message = |args| Message { catalogue: &tickscope_format::CATALOGUE, id: "any".into(), args };
    let numbers = |count: Arg| vec![("count", count), ("few", 999u32.into()), ("line", 12345u32.into())];
    let nested = |count: Arg| message(vec![("cause", message(numbers(count)).into())]);
    assert_eq!(with_grouping(&nested(1_002_003u32.into())), nested("1,002,003".into()));
}
