//! The streaming check and the cut, against a recording of the same trace.

use std::collections::{BTreeSet, VecDeque};

use serde_json::{Value, json};
use tickscope_engine::analysis::report::{FindingReport, Report, all_findings};
use tickscope_engine::analysis::triage::Policy;
use tickscope_engine::check::{Budget, Check, Detail};
use tickscope_engine::cut::{Cut, Excerpt, Part};
use tickscope_engine::recording::{FindingKind, Recording, Step};
use tickscope_format::jsonl::{Consumer, Reader};
use tickscope_systems::random::Random;
use tickscope_tests::kinds;

use crate::traces::{gallery_runs, open, samples, soup, soup_of, soup_with_additions};

/// It forgets whenever it has grown by a quarter.
const FORGETFUL: Budget = Budget { events: 0, bytes: 0 };

fn fed<C: Consumer>(consumer: C, text: &str) -> C {
    let mut reader = Reader::new(consumer, false);
    reader.feed(text.as_bytes()).unwrap();
    reader.finish().unwrap()
}

fn soups() -> impl Iterator<Item = String> {
    let count = std::env::var("SOUPS").map_or(150, |count| count.parse().unwrap());
    (0..count)
        .map(|seed| if seed % 5 == 0 { soup_of(seed, 400) } else { soup(seed) })
        .chain((0..count).map(soup_with_additions))
}

fn real_traces() -> impl Iterator<Item = String> {
    samples().into_values().chain(gallery_runs().map(|run| run.to_jsonl()))
}

/// A pool of wolves, and arrows that take some ticks to land. Now and then one does not check its target.
fn game(ticks: u64) -> String {
    let mut random = Random::new(1);
    let mut events = vec![json!({"ev": "declare", "in": "arrows", "once": true, "deliver": true})];
    let mut generations = [0; 8];
    let mut arrows = VecDeque::new();
    events.extend((0..8).map(|slot| json!({"ev": "spawn", "id": slot, "gen": 0, "label": "wolf"})));
    for tick in 1..=ticks {
        let slot = random.below(8) as usize;
        generations[slot] += 1;
        events.push(json!({"ev": "tick"}));
        events.push(json!({"ev": "despawn", "id": slot, "at": "Pool.cs:9"}));
        events.push(
            json!({"ev": "spawn", "id": slot, "gen": generations[slot], "label": "wolf", "set": {"hp": 50}}),
        );
        events.push(json!({"ev": "use", "id": random.below(8), "set": {"hp": random.below(50)}}));
        let target = random.below(8) as usize;
        events.push(
            json!({"ev": "hold", "ref": format!("a{tick}"), "id": target, "in": "arrows", "label": "arrow"}),
        );
        arrows.push_back((format!("a{tick}"), target, generations[target]));
        if tick > 4 {
            let (name, target, generation) = arrows.pop_front().unwrap();
            let outcome =
                if generations[target] == generation || random.one_in(20) { "ok" } else { "skipped" };
            events.push(
                json!({"ev": "use", "ref": name, "outcome": outcome, "set": {"hp": 0}, "at": "Bow.cs:7"}),
            );
            events.push(json!({"ev": "release", "ref": name}));
        }
    }
    events.iter().map(|event| format!("{event}\n")).collect()
}

fn groups(report: &Report<'_>) -> Value {
    let groups: Vec<_> = report
        .groups()
        .map(|group| json!([group.first, group.count, group.last_tick, group.last_line]))
        .collect();
    json!([
        groups,
        causes(report),
        report.title,
        report.verdict,
        report.failures,
        report.notices,
        format!("{:?}", Vec::from_iter(report.script()))
    ])
}

/// Each finding must be under exactly one cause.
fn causes(report: &Report<'_>) -> Vec<String> {
    let mut total = 0;
    let mut told = Vec::new();
    for cause in report.causes() {
        told.push(format!("{:?} {}", cause.stack, cause.outer_calls));
        for group in [&cause.group].into_iter().chain(&cause.later) {
            total += group.count;
            told.push(json!([group.first, group.count, group.last_tick, group.last_line]).to_string());
        }
    }
    assert_eq!(total, report.errors + report.warnings);
    told
}

/// Its words and places, without its lines and steps.
fn words(found: FindingReport) -> String {
    let story = found.story.iter().map(|clause| format!("\n{} {:?}", clause.message, clause.at));
    format!("{}{}", found.message, story.collect::<String>())
}

#[test]
fn a_check_reports_what_a_recording_does() {
    for text in soups().chain(real_traces()) {
        let recording = open(&text);
        let whole = json!(Report::of(&recording));
        let grouped = groups(&Report::of(&recording));
        // This one drops needless notes many times along the way, but never forgets.
        let tidy = Budget { events: u64::MAX, bytes: recording.len() / 2 };
        for budget in [Budget::default(), tidy] {
            // A first rewind may go back past notes that were dropped. A story then leaves out an old value.
            if budget.events == u64::MAX && !recording.rewinds().is_empty() {
                let brief = |found: FindingReport| (found.kind, found.step, found.undone);
                let check = fed(Check::within(budget, Detail::All), &text);
                assert!(
                    check.report().findings().map(brief).eq(all_findings(&recording).map(brief)),
                    "{text}"
                );
                continue;
            }
            assert_eq!(json!(fed(Check::within(budget, Detail::All), &text).report()), whole, "{text}");
            assert_eq!(
                groups(&fed(Check::within(budget, Detail::Groups), &text).report()),
                grouped,
                "{text}"
            );
        }
    }
}

#[test]
fn a_check_that_forgets_says_so_and_still_tells_recent_stories_whole() {
    let text = game(2000);
    let whole: Vec<_> = all_findings(&open(&text)).collect();
    let check = fed(Check::within(Budget { events: 1000, bytes: 30_000 }, Detail::All), &text);
    let report = check.report();
    assert!(whole.len() > 20);
    assert_eq!(report.findings().collect::<Vec<_>>(), whole);
    assert_eq!(report.notices.iter().map(|notice| &notice.id).collect::<Vec<_>>(), ["notice-forgotten"]);
}

#[test]
fn a_reference_that_is_still_stored_keeps_its_story_however_old() {
    let start = r#"{"ev":"spawn","id":"boss","label":"dragon","set":{"hp":9}}
{"ev":"hold","ref":"camera","id":"boss"}
{"ev":"use","id":"boss","set":{"hp":5}}
{"ev":"despawn","id":"boss"}
"#;
    let text = format!("{start}{}{}\n", game(300), r#"{"ev":"use","ref":"camera","set":{"hp":1}}"#);
    let last = fed(Check::within(FORGETFUL, Detail::All), &text).report().findings().last().unwrap();
    assert_eq!(words(last.clone()), words(all_findings(&open(&text)).last().unwrap()));
    assert!(words(last).contains("hp 5 → 1"));
}

#[test]
fn random_events_can_be_told_and_cut_whatever_is_forgotten() {
    for text in soups() {
        let survived = std::panic::catch_unwind(|| {
            let check = fed(Check::within(FORGETFUL, Detail::All), &text);
            let report = check.report();
            let told = report
                .findings()
                .inspect(|found| assert!(!found.story.is_empty() && !words(found.clone()).contains("``")));
            assert_eq!(told.count() as u64, check.findings());
            for part in [Part::Finding(check.findings() as u32 / 2 + 1), Part::Ticks(2..=7)] {
                fed(Cut::within(FORGETFUL, part), &text)
                    .excerpt()
                    .iter()
                    .for_each(|cut| drop(open(&cut.trace)));
            }
        });
        assert!(survived.is_ok(), "{text}");
    }
}

#[test]
fn a_life_that_was_first_seen_through_a_forgotten_reference_can_be_cut() {
    let start = r#"{"ev":"hold","ref":"old","id":"boss"}
{"ev":"use","ref":"old"}
{"ev":"release","ref":"old"}
"#;
    let text = format!("{start}{}{}\n", game(4), r#"{"ev":"spawn","id":"boss"}"#);
    let excerpt = fed(Cut::within(FORGETFUL, Part::Finding(1)), &text).excerpt().unwrap();
    assert_eq!(excerpt.notices.iter().map(|notice| &notice.id).collect::<Vec<_>>(), ["notice-forgotten"]);
    assert_eq!(kinds(&open(&excerpt.trace)), ["id-collision"]);
}

#[test]
fn findings_that_there_is_no_room_for_are_counted() {
    let uses = "{\"ev\":\"use\",\"id\":1}\n".repeat(15_100);
    let text = format!(
        "{{\"ev\":\"despawn\",\"id\":1}}\n{uses}{{\"ev\":\"despawn\",\"id\":1}}\n{}",
        "{\"ev\":\"tick\"}\n".repeat(9)
    );
    let check = fed(Check::within(Budget { events: 15_105, bytes: 0 }, Detail::All), &text);
    let report = check.report();
    assert_eq!(report.errors, 15_101);
    assert_eq!(report.groups().map(|group| group.count).collect::<Vec<_>>(), [15_100, 1]);
    assert!(report.notices[1].to_string().starts_with("100 findings are counted but not listed"));
}

#[test]
fn a_check_that_a_limit_stops_has_its_findings_so_far() {
    let text = format!("{}{}", game(200), "{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(2000));
    let mut reader = Reader::new(Check::new(Detail::All), false);
    assert!(reader.feed(text.as_bytes()).is_err());
    let (check, _) = reader.finish_or_stop();
    let before: Vec<_> = all_findings(&open(&game(200))).collect();
    assert!(!before.is_empty());
    assert_eq!(check.report().findings().collect::<Vec<_>>(), before);
}

fn cut(text: &str, part: Part) -> Excerpt {
    fed(Cut::new(part), text).excerpt().unwrap()
}

/// Whether the cut for a finding tells it as the trace up to there does.
fn is_told_alike(whole: &Recording, index: usize, excerpt: &Excerpt) -> bool {
    let until = whole.until(whole.findings().all[index].step, false);
    let expected = words(all_findings(&until).nth(index).unwrap());
    all_findings(&open(&excerpt.trace)).any(|found| words(found) == expected)
}

#[test]
fn the_cut_for_a_finding_tells_the_same_story() {
    let mut kinds = BTreeSet::new();
    for text in real_traces() {
        let whole = open(&text);
        for (index, finding) in whole.findings().all.iter().enumerate().take(4) {
            let excerpt = cut(&text, Part::Finding(index as u32 + 1));
            assert!(is_told_alike(&whole, index, &excerpt), "{index}: {text}\n{}", excerpt.trace);
            assert_eq!(excerpt.notices, []);
            kinds.insert(finding.kind.name());
        }
    }
    assert_eq!(kinds.len(), FindingKind::ALL.len());
}

#[test]
fn a_cut_that_words_a_finding_differently_says_so() {
    let mut alike = 0;
    let mut all = 0;
    for text in soups() {
        let whole = open(&text);
        for index in (0..whole.findings().all.len()).step_by(5).take(3) {
            let excerpt = cut(&text, Part::Finding(index as u32 + 1));
            let is_alike = is_told_alike(&whole, index, &excerpt);
            assert_eq!(is_alike, excerpt.notices.iter().all(|notice| notice.id != "cut-differs"), "{text}");
            alike += usize::from(is_alike);
            all += 1;
        }
    }
    assert!(alike * 100 > all * 97, "{alike} of {all}");
}

#[test]
fn a_cut_is_small_and_has_no_finding_but_its_own() {
    let text = game(1000);
    let whole = open(&text);
    let last = whole.findings().all.len() - 1;
    let excerpt = fed(Cut::new(Part::Finding(last as u32 + 1)), &text).excerpt().unwrap();
    assert!(is_told_alike(&whole, last, &excerpt));
    assert_eq!(open(&excerpt.trace).findings().all.len(), 1);
    assert_eq!(open(&excerpt.trace).len() as u64, excerpt.events);
    assert!(excerpt.events < whole.len() as u64 / 10);
}

#[test]
fn a_cut_of_ticks_has_their_events_and_their_findings() {
    let text = game(1000);
    let whole = open(&text);
    for ticks in [0..=150, 400..=600, 900..=5000] {
        let part = open(&cut(&text, Part::Ticks(ticks.clone())).trace);
        let events = |recording: &Recording| -> Vec<_> {
            let steps = (0..recording.len() as Step).filter(|&step| ticks.contains(&recording.tick_at(step)));
            steps
                .map(|step| format!("{:?}", recording.event(step)))
                .filter(|event| !event.starts_with("Header"))
                .collect()
        };
        assert_eq!(events(&part), events(&whole));
        let inside = all_findings(&whole).filter(|found| ticks.contains(&found.tick));
        let expected: Vec<_> = inside.map(words).collect();
        assert!(!expected.is_empty());
        assert_eq!(all_findings(&part).map(words).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_part_that_is_not_there_is_refused_with_what_is() {
    let text = game(3);
    let refusal = |part| fed(Cut::new(part), &text).excerpt().err().unwrap().to_string();
    assert_eq!(refusal(Part::Finding(1)), "There is no finding 1: the trace has none.");
    assert_eq!(refusal(Part::Finding(0)), "There is no finding 0: the trace has none.");
    assert_eq!(refusal(Part::Ticks(5..=9)), "No event is in ticks 5 to 9. The trace ends at tick 3.");
}

#[test]
fn a_finding_that_there_is_no_room_to_tell_apart_is_never_known() {
    let failed = |line| {
        format!("{}\n", json!({"ev": "check", "name": "hp", "ok": false, "at": format!("a.c:{line}")}))
    };
    let ticks = "{\"ev\":\"tick\"}\n".repeat(9);
    let text = ticks + &(1..=20_007).map(failed).collect::<String>();
    let check = fed(Check::within(Budget { events: 5, bytes: 0 }, Detail::Groups), &text);
    let mut report = check.report();
    let sources = check.sources(|_| None);
    report.apply(&Policy { baseline: Some(report.baseline(&[], &sources)), ..Policy::default() }, &sources);
    assert_eq!(report.unsorted(), 7);
    assert_eq!(report.triage.map(|triage| [triage.known, triage.new_errors]), Some([20_000, 7]));
    assert!(!report.verdict.passed());
}
