//! One file of each stored format, as version 1 wrote it. Users have such files, so those in `tests/compat`
//! never change: a new version gets a new file. `compat.test.mjs` opens the links and the storage in the page.

use expect_test::expect;
use tickscope_course::Lesson;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{findings, report};
use tickscope_engine::recording::FindingKind;
use tickscope_engine::view::selection::Selection;
use tickscope_format::wording::Language;
use tickscope_session::link::Link;
use tickscope_systems::scenario::Scenario;
use tickscope_tests::fuzz::json_of;
use tickscope_tests::{kinds, read, run};

fn pinned(ending: &str) -> String {
    read(format!("tests/compat/v1.{ending}"))
}

#[test]
fn the_scenario_runs_as_it_did() {
    let scenario = Scenario::parse(&pinned("tick")).unwrap();
    assert_eq!(scenario.title.unwrap(), "A \"pinned\" fight, 고블린 # not a comment");
    let switches: Vec<_> = scenario.settings.changed().map(|(_, value)| value).collect();
    assert_eq!((switches, scenario.settings.seed), (vec!["slot", "fifo", "8", "3"], 7));
    let recording = run(&pinned("tick"));
    let failed = report::expectations(&recording).filter(|expectation| !expectation.ok);
    assert_eq!(failed.map(|failed| (failed.line, failed.actual)).collect::<Vec<_>>(), [(37, "65")]);
    assert_eq!((report::expectations(&recording).count(), kinds(&recording)), (11, vec!["wrong-occupant"]));
}

#[test]
fn the_trace_loses_no_field_and_gives_each_kind_of_finding() {
    let recording = tickscope_engine::recording::read(pinned("jsonl").as_bytes()).unwrap();
    assert_eq!((recording.len(), findings::notices(&recording)), (42, Vec::new()));
    for (given, written) in pinned("jsonl").lines().zip(recording.to_jsonl().lines()) {
        let [given, written] =
            [given, written].map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        // An id and a value each have several spellings.
        let is_kept = |(key, value): (&String, _)| match key.as_str() {
            "id" | "owner" | "result" => written.get(key).is_some(),
            _ => written.get(key) == Some(value),
        };
        assert!(given.as_object().unwrap().iter().all(is_kept), "{given}\n{written}");
    }
    let found: Vec<_> = report::all_findings(&recording).map(|found| (found.kind, found.line)).collect();
    let lines = [31, 26, 19, 20, 38, 35, 16, 34, 39, 30];
    assert!(
        FindingKind::ALL.into_iter().zip(lines).all(|fault| found.contains(&fault)) && found.len() == 10,
        "{found:?}"
    );
}

#[test]
fn the_lesson_plays_and_has_the_same_answers() {
    let lesson = Lesson::parse(&pinned("lesson")).unwrap();
    assert_eq!((lesson.title.get(Language::Korean).1, lesson.minutes), ("고정된 레슨", Some(5)));
    let tasks = lesson.play(1).unwrap().into_iter().filter_map(|stage| stage.task);
    expect![[r#"
        65
        2
        4
        1
        E0
        return None
        EntityRegistry
        EntityRegistry::spawn
        CombatWorld::despawn
        CombatWorld::spawn
        CombatWorld::despawn
        CombatWorld::schedule_damage → ScheduledDamage.target → CombatWorld::tick → EntityRegistry::find → found a victim?
        wrong-occupant
        Goblin-B
        Goblin-A
        damage a 35 after 3
        target=handle
        1
        occupant
        0
        detached
        damage a 1 after 1
        despawn a
        spawn b hp 100
        tick
        1
        2
    "#]].assert_eq(&tasks.map(|task| task.name_of(&task.key) + "\n").collect::<String>());
}

#[test]
fn each_link_loses_no_field_and_finds_its_place() {
    let places = pinned("links")
        .lines()
        .map(|fragment| {
            let link = Link::decode(fragment).unwrap();
            let given: serde_json::Value = serde_json::from_slice(&json_of(fragment)).unwrap();
            assert_eq!(serde_json::to_value(&link).unwrap(), given);
            let recording = run(&link.scenario?);
            Some((link.place?.within(&recording).unwrap(), recording))
        })
        .collect::<Vec<_>>();
    assert_eq!(places.iter().flatten().count(), 7);
    let (place, recording) = places[0].as_ref().unwrap();
    let life = recording.lives().id(0);
    let item = recording.holds().id(0);
    let question = life.map(|life| (Question::Field(life, "hp".into()), 11));
    assert_eq!(*place, (12, Selection { life, subject: item.map(Subject::Item), question, write: None }));
}

#[test]
fn a_later_version_of_each_is_refused_by_its_number() {
    let later =
        |ending, version: &str| pinned(ending).replacen(&format!("{version}1"), &format!("{version}27"), 1);
    for error in [
        Scenario::parse(&(later("tick", "version ") + "a new command")).err(),
        tickscope_engine::recording::read((later("jsonl", "\"version\":") + "{\"ev\":?}\n").as_bytes()).err(),
        Lesson::parse(&(later("lesson", "@lesson ") + "@new")).err(),
        Link::decode(&later("links", "#v")).err(),
    ] {
        let said = error.unwrap().to_string();
        assert!(said.contains("27") && said.contains("this Tickscope reads"), "{said}");
    }
}

#[test]
fn the_version_2_trace_has_each_added_finding_and_is_saved_whole() {
    let text = read("tests/compat/v2.jsonl");
    let recording = tickscope_engine::recording::read(text.as_bytes()).unwrap();
    assert_eq!(findings::notices(&recording), []);
    assert_eq!(recording.to_jsonl(), text);
    let found: Vec<_> = report::all_findings(&recording).map(|found| (found.kind, found.line)).collect();
    let lines = [18, 17, 11, 27, 28, 28, 23, 20, 25, 34];
    let mut expected: Vec<_> = FindingKind::ALL.into_iter().skip(10).zip(lines).collect();
    expected.sort_by_key(|&(_, line)| line);
    assert_eq!(found, expected);
    assert_eq!(recording.undone_steps().collect::<Vec<_>>(), vec![28..30; 1]);
}

#[test]
fn the_options_of_record_open_whole() {
    let config =
        tickscope_record::Config::parse(&tickscope_tests::read("tests/compat/v1.tickscope.toml")).unwrap();
    let names = config.names();
    let given: Vec<_> = names.all().map(|(option, name)| format!("{option}={name}")).collect();
    let expected =
        "entity=Hero entity=Drone born=Pool.take dies=Pool.give dead=dead alive=active tick=Game.update";
    assert_eq!(given.join(" "), expected);
    assert_eq!(
        (config.source(), config.out.as_deref()),
        (&["../engine".to_owned()][..], Some("runs/last.jsonl"))
    );
    assert_eq!((config.no_source, config.open, config.excused, config.last), (true, true, true, Some(600)));
    assert_eq!(config.runtime.as_deref(), Some("python"));
}
