//! Links: what they hold, and what they refuse.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::view::selection::Selection;
use tickscope_session::link::{LessonPlace, LessonSource, Link, Moment};
use tickscope_tests::fuzz::fragment_of;
use tickscope_tests::{gallery, run};

#[track_caller]
fn refusal(fragment: &str) -> String {
    Link::decode(fragment).expect_err(fragment).to_string()
}

fn of_scenario(text: &str) -> Link {
    Link { scenario: Some(text.to_owned()), view: "debug".into(), language: "ko".into(), ..Link::default() }
}

#[test]
fn a_link_comes_back_whole_and_needs_no_escaping() {
    let lesson =
        |source| Link { lesson: Some(LessonPlace { source, page: 3, seed: u64::MAX }), ..Link::default() };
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
    assert!(refusal("#v3.anything at all").contains("version 3 link"));
}
