//! Links: what they hold, and what they refuse.

use serde::Deserialize;
use serde_json::json;
use tickscope_engine::analysis::compare::Comparison;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::slices::{Meter, at_once};
use tickscope_engine::view::selection::Selection;
use tickscope_session::link::{LessonPlace, LessonSource, Link, Moment};
use tickscope_session::{Action, Command, Compared, Shared, Visit};
use tickscope_tests::fuzz::fragment_of;
use tickscope_tests::page::Tab;
use tickscope_tests::{gallery, read, run, run_mended};

#[track_caller]
fn refusal(fragment: &str) -> String {
    Link::decode(fragment).expect_err(fragment).to_string()
}

fn of_scenario(text: &str) -> Link {
    Link { scenario: Some(text.to_owned()), view: "debug".into(), language: "ko".into(), ..Link::default() }
}

#[test]
fn a_link_comes_back_whole_and_needs_no_escaping() {
    let lesson = |source| Link {
        lesson: Some(LessonPlace { source, page: 3, seed: u64::MAX, code: None, assignment: None }),
        ..Link::default()
    };
    for link in [
        of_scenario("system arena\ntitle \"고블린 <b> & 🙂\"\n"),
        lesson(LessonSource::Name("01-owners".into())),
        lesson(LessonSource::Text("A teacher's own".into())),
    ] {
        let fragment = link.encode().unwrap();
        assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte)));
        assert_eq!(Link::decode(&fragment), Ok(link));
    }
}

#[test]
fn every_kind_of_selection_comes_back() {
    let recording = run(&gallery("arena/goblin"));
    let life = recording.lives().id(1).unwrap();
    let last = recording.last_step();
    let questions = [
        Question::Field(life, "hp".into()),
        Question::History(life, "hp".into()),
        Question::Item(recording.holds().id(0).unwrap()),
        Question::Event(last),
        Question::Life(life),
        Question::Holders(life),
        Question::Finding(0),
    ];
    let value = Selection::following(&recording, Subject::Value(recording.values().id(0).unwrap()));
    for selection in
        questions.map(|question| Selection::asking(&recording, question, last)).into_iter().chain([value])
    {
        let link = Link { place: Some(Moment::new(&recording, last, &selection)), ..Link::default() };
        let place = Link::decode(&link.encode().unwrap()).unwrap().place.unwrap();
        assert_eq!(place.within(&recording), Some((last, selection)));
    }
}

#[test]
fn a_number_that_the_run_lacks_is_not_used() {
    let recording = run(&gallery("arena/goblin"));
    let within = |rest: &str| {
        let link = Link::decode(&fragment_of(format!(r#"{{"place":{{{rest}}}}}"#))).unwrap();
        link.place.unwrap().within(&recording)
    };
    // One step, that of the switch, is numbered apart.
    assert_eq!(
        within(&format!(r#""cursor":{}"#, recording.last_step() - 1)).unwrap().0,
        recording.last_step()
    );
    assert_eq!(within(&format!(r#""cursor":{}"#, recording.last_step())), None);
    assert_eq!(within(r#""cursor":{"switch":1}"#), None);
    assert_eq!(within(r#""cursor":4294967295"#), None);
    for rest in [
        r#""life":2"#,
        r#""follow":{"item":1}"#,
        r#""follow":{"value":4294967295}"#,
        r#""follow":{"event":9999}"#,
        r#""ask":[{"field":[2,"hp"]},0]"#,
        r#""ask":[{"history":[2,"hp"]},0]"#,
        r#""ask":[{"item":1},0]"#,
        r#""ask":[{"event":9999},0]"#,
        r#""ask":[{"life":2},0]"#,
        r#""ask":[{"holders":2},0]"#,
        r#""ask":[{"finding":1},0]"#,
        r#""ask":[{"life":0},9999]"#,
    ] {
        assert_eq!(within(&format!(r#""cursor":0,{rest}"#)), None, "{rest}");
    }
}

#[test]
fn a_link_that_is_cut_or_changed_is_damaged() {
    let link = of_scenario(&gallery("arena/goblin"));
    let whole = link.encode().unwrap();
    for end in 0..whole.len() {
        assert!(refusal(&whole[..end]).contains("damaged"), "{end}");
        // A few bits of deflate are padding, so a change may be harmless. It must not give another link.
        let changed = format!("{}A{}", &whole[..end], &whole[end + 1..]);
        assert!(Link::decode(&changed).ok().is_none_or(|read| read == link), "{end}");
    }
    for fragment in
        ["top", "v0.AA", "v-1.AA", "v1.한글", &fragment_of("7"), &fragment_of(r#"{"place":{"cursor":-1}}"#)]
    {
        assert!(refusal(fragment).contains("damaged"), "{fragment}");
    }
}

#[test]
fn a_link_opens_with_the_punctuation_of_the_sentence_that_it_was_in() {
    let link = of_scenario(&gallery("arena/goblin"));
    let whole = link.encode().unwrap();
    for after in [".", ")", ").", ",", "]", "?!", "...", "%22", "%3E.", "%E3%80%82", "。", "%20"] {
        assert_eq!(Link::decode(&format!("#{whole}{after}")).as_ref(), Ok(&link), "{after}");
        assert!(refusal(&format!("{}{after}", &whole[..whole.len() - 8])).contains("damaged"), "{after}");
    }
}

#[test]
fn a_later_version_is_named() {
    assert!(refusal("#v4.anything at all").contains("version 4 link"));
}

/// How version 1 numbered one scenario of its gallery. Each list is a length and a [`digest`].
#[derive(Deserialize)]
struct Numbering {
    scenario: String,
    /// Of each event's kind and scenario line.
    steps: [u32; 2],
    /// Of the pairs of steps in Compare, beside the run with no bug.
    positions: [u32; 2],
}

fn digest(numbers: impl Iterator<Item = u32>) -> u32 {
    numbers.fold(0, |sum, number| sum.wrapping_mul(31).wrapping_add(number))
}

/// The step at which a version 1 link opens, for each cursor that the run has.
fn linked_steps(recording: &Recording) -> Vec<Step> {
    let open = |cursor: u32| Moment::deserialize(json!({ "cursor": cursor })).unwrap().within(recording);
    (0..).map_while(open).map(|(step, _)| step).collect()
}

#[test]
fn a_version_1_link_opens_at_the_same_moment_of_every_scenario_that_it_had() {
    for line in read("tests/compat/v1.steps").lines() {
        let pinned: Numbering = serde_json::from_str(line).unwrap();
        let runs = [&run(&pinned.scenario), &run_mended(&pinned.scenario)];
        let steps = runs.map(linked_steps);
        let trace = runs[0].to_jsonl();
        let kinds: Vec<_> = trace.lines().map(|event| event.split('"').nth(3).unwrap()).collect();
        let facts =
            |&step: &Step| kinds[step as usize].bytes().map(u32::from).chain([runs[0].input_line(step)]);
        assert_eq!([steps[0].len() as u32, digest(steps[0].iter().flat_map(facts))], pinned.steps, "{line}");

        let comparison = Comparison::new(runs);
        let is_old = |(position, _): &(u32, _)| comparison.switch_positions.binary_search(position).is_err();
        let old: Vec<_> = (0..).zip(&comparison.positions).filter(is_old).map(|(_, pair)| pair).collect();
        let cursors =
            |pair: &&[Step; 2]| [0, 1].map(|side| steps[side].binary_search(&pair[side]).unwrap() as u32);
        assert_eq!([old.len() as u32, digest(old.iter().flat_map(cursors))], pinned.positions, "{line}");
    }
}

/// Opens the link, with the run that has no bug as run B.
fn comparing(link: Link) -> Tab {
    let mut tab = Tab::new("system arena\n");
    tab.command(Command::Visit(Box::new(Visit { link, draft: None, setup: None })));
    let runs = [tab.debugger().recording.clone(), Shared::new(run_mended(tab.text()))];
    tab.act(Action::Compared(Some(at_once(Compared::new(runs, &Meter::default())))));
    tab
}

#[test]
fn every_position_of_compare_comes_back_and_only_that_of_a_switch_needs_version_2() {
    let mut tab = comparing(Link { view: "compare".into(), ..of_scenario(&gallery("arena/goblin")) });
    let mut later = Vec::new();
    for position in 0..=tab.debugger().progress().1 {
        tab.act(Action::Scrub(position));
        assert_eq!(comparing(tab.entry().link).debugger().progress().0, position);
        if tab.session.link().encode().unwrap().starts_with("v2.") {
            later.push(tab.debugger().cursor);
        }
    }
    assert_eq!(later, tab.debugger().recording.switch_reads().steps);
    assert_eq!(later.len(), 1);
}

#[test]
fn the_pinned_version_2_link_opens_on_the_line_of_the_switch() {
    let link = Link::decode(read("tests/compat/v2.links").trim()).unwrap();
    let tab = comparing(link.clone());
    let debugger = tab.debugger();
    let [first, second] = debugger.recording.switch_reads().steps[..] else { panic!("there are two hits") };
    assert_eq!(debugger.cursor, second);
    assert_eq!(debugger.selection.subject, Some(Subject::Event(first)));
    assert_eq!(debugger.selection.question, Some((Question::Event(second), second)));
    assert_eq!(tab.session.link(), link);
}
