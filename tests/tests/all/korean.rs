//! Korean wording: particles, and the text that systems record.

use std::collections::BTreeSet;

use tickscope_engine::analysis::flow::{self, NodeKind};
use tickscope_engine::analysis::why::{self, Question};
use tickscope_engine::analysis::{findings, narrate};
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::selection::Selection;
use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Catalogue, Message, Part};
use tickscope_format::wording::{Language, Wording};
use tickscope_systems::search::random_scenario;
use tickscope_tests::{bugs, files, gallery, read, run, run_mended, settings};

pub static CATALOGUE: Catalogue =
    Catalogue { files: &[["", PARTICLES]], builds_on: &[&tickscope_session::CATALOGUE] };
const PARTICLES: &str = "
all = { $word }은(는) { $word }이(가) { $word }을(를) { $word }과(와) { $word }(으)로 { $word }(이)라는
";

fn korean() -> Wording {
    Wording::new(Language::Korean)
}

#[test]
fn a_particle_follows_the_last_sound() {
    let vowel = "생애 2 4 5 9 E12 T5 1000000000000 Goblin-A HP hp id Wolf Orc seat event Ana resolve() “큐”";
    let consonant = "슬롯 0 3 6 10 20 100 E0 10000 M N slot tick Goblin item None Kong drop f(3) “틱”";
    let rieul = "핸들 1 7 8 E21 L R handle pool";
    let wording = korean();
    for (words, particles) in [
        (vowel, "는 가 를 와 로 라는"),
        (consonant, "은 이 을 과 으로 이라는"),
        (rieul, "은 이 을 과 로 이라는"),
    ] {
        for word in words.split(' ') {
            let said = wording.text(&message!("all", word = word));
            assert_eq!(said.replace(word, ""), particles, "{word}");
        }
    }
}

#[test]
fn a_persons_text_is_never_taken_for_a_particle() {
    let said = korean().text(&message!("say-log", text = "나은(는)"));
    assert_eq!(said, "로그 출력: 나은(는)");
}

#[test]
fn a_particle_follows_a_life_as_it_is_shown() {
    let recording = run(&gallery("arena/goblin"));
    let message =
        message!("finding-double-despawn", life = recording.life_name(recording.lives().id(0).unwrap()));
    let after = |shown: &str| korean().parts_naming(&message, &|_| shown.to_owned()).remove(1);
    assert_eq!(after("Goblin-A"), Part::Text("가 두 번 제거되었습니다.".into()));
    assert_eq!(after("Goblin-A #3"), Part::Text("이 두 번 제거되었습니다.".into()));
}

#[test]
fn a_systems_text_is_translated_and_a_games_is_not() {
    let finding = |recording| korean().text(&findings::headline(&recording, 0));
    assert_eq!(
        finding(run(&gallery("arena/goblin"))),
        "“피해 35”의 대상은 Goblin-A지만, 나중에 슬롯 E0을 차지한 Goblin-B에 도달했습니다."
    );
    let game = r#"{"ev":"check","name":"a restart keeps every session","ok":false,"detail":"35 damage"}"#;
    assert_eq!(
        finding(tickscope_engine::recording::read(game.as_bytes()).unwrap()),
        "“a restart keeps every session” 규칙이 깨졌습니다. 35 damage."
    );
}

#[test]
fn a_tag_may_have_a_region() {
    let korean = Some(Language::Korean);
    let english = Some(Language::English);
    assert_eq!(
        ["ko-KR", "KO", "en-GB", "kok", ""].map(Language::from_tag),
        [korean, korean, english, None, None]
    );
}

/// Values of fields and arguments, which are code: a scenario writes them so, and Slots shows them so.
const KEYWORDS: &str = "true false none None Ok Err hp HP id AI wait \
    player enemy active syncing disconnected expired deleted accepted wall entrance up down left right \
    no-session too-late wrong-player wrong-match used";

fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    // A single letter, with or without a number, is an id or a coordinate: T3, E0, x.
    runs.map(|run| run.trim_matches('-'))
        .filter(|run| run.chars().filter(char::is_ascii_alphabetic).count() > 1)
}

/// The words that the run's code and its author chose: names of functions, variables, types, files and entities.
fn names(recording: &Recording) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut add = |text: &str| names.extend(words(text).map(str::to_owned));
    add(KEYWORDS);
    recording.header().switches.iter().flat_map(|&(switch, value)| [switch, value]).for_each(&mut add);
    let own = |text: &&str| recording.quote(text).message.is_none();
    for step in 0..=recording.last_step() {
        let event = recording.event(step);
        add(recording.at(step).unwrap_or_default());
        event.writes().iter().for_each(|(field, _)| add(field));
        event
            .values()
            .iter()
            .flat_map(|value| [value.name, value.kind])
            .flatten()
            .filter(own)
            .for_each(&mut add);
        match event {
            Event::Call { function, .. } => add(function),
            Event::Command { text, .. } | Event::Expect { text, .. } => add(text),
            Event::State(state) if !state.path.contains(' ') => add(state.path),
            _ => {}
        }
    }
    names
}

/// The narration of a step, and all that Why and Value flow say when it is asked about.
fn told_at(recording: &Recording, step: Step) -> Vec<Message> {
    let about = recording.about(step);
    let mut told = vec![narrate(recording, step)];
    let mut questions = vec![Question::Event(step)];
    questions.extend(about.hold.map(Question::Item));
    questions.extend(about.life.map(Question::Life));
    questions.extend(recording.findings().at(step).map(Question::Finding));
    for question in questions {
        let explanation = why::explain(recording, &question, step);
        told.extend(explanation.because.into_iter().chain([explanation.answer]).map(|clause| clause.message));
    }
    let Some(subject) = Selection::asking(recording, Question::Event(step), step).subject else {
        return told;
    };
    told.push(subject.title(recording));
    for node in flow::flow(recording, subject, step).nodes {
        told.extend(node.incoming.map(|value| message!("subject-value", value = value.label(recording))));
        match node.kind {
            NodeKind::Call { facts, .. } => told.extend(facts.into_iter().map(|fact| fact.text)),
            NodeKind::Store { place: text, .. } | NodeKind::Outcome { text, .. } => told.push(text),
            NodeKind::Wait { .. } | NodeKind::Fork { .. } => {}
        }
    }
    told
}

/// Each sentence with a word in Latin letters that is no name. Every `stride`th step is also asked about.
fn english_in(recording: &Recording, wording: &Wording, stride: Step) -> BTreeSet<String> {
    const ENDS: Step = 800;
    let names = names(recording);
    let last = recording.last_step();
    let steps = (0..=last).filter(|step| *step < ENDS || last - step < ENDS);
    let told = steps.flat_map(|step| match step % stride {
        0 => told_at(recording, step),
        _ => vec![narrate(recording, step)],
    });
    let is_name = |word: &str| {
        names.contains(word) || word.split('-').all(|part| words(part).all(|part| names.contains(part)))
    };
    let with_english = |message| {
        let sentence = wording.text(&message);
        let word = words(&sentence).find(|word| !is_name(word))?;
        Some(format!("{word}: {sentence}"))
    };
    told.filter_map(with_english).collect()
}

#[track_caller]
fn assert_no_english(recordings: impl Iterator<Item = Recording>, stride: Step) {
    let wording = korean();
    let mut found = Vec::from_iter(recordings.flat_map(|recording| english_in(&recording, &wording, stride)));
    found.sort();
    found.dedup_by(|a, b| a.split(':').next() == b.split(':').next());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn no_scenario_is_told_with_english_prose() {
    assert_no_english(files("scenarios", "tick").iter().map(|path| run(&read(path))), 5);
}

#[test]
fn no_mended_or_random_scenario_is_told_with_english_prose() {
    let buggy = files("scenarios", "tick").into_iter().map(read).filter(|text| text.contains("\nset "));
    let mended = buggy.map(|text| run_mended(&text));
    let random = bugs().into_iter().zip(0..).map(|((system, switch, bug), seed)| {
        run(&random_scenario(&settings(system, &[(switch, bug)], 0), seed))
    });
    assert_no_english(mended.chain(random), 101);
}

#[test]
fn english_prose_is_noticed_in_a_run_that_has_lost_its_glossary() {
    let saved = run(&gallery("reconnect/late-input")).to_jsonl();
    let found = english_in(&tickscope_engine::recording::read(saved.as_bytes()).unwrap(), &korean(), 101);
    for prose in ["SEND", "gen", "packets to the server"] {
        assert!(found.iter().any(|sentence| sentence.contains(prose)), "{prose}");
    }
}

#[test]
fn a_value_and_a_label_that_read_like_the_systems_words_stay_as_they_are() {
    let recording = run("system reconnect\nspawn update hp 5\njoin Ana\ninput Ana left\ntick 2\n");
    let said = |text| korean().translate(&recording.quote(text));
    assert_eq!((said("active"), said("update")), (None, None));
    let line = recording
        .logs()
        .iter()
        .filter_map(|&step| recording.log_text(step))
        .find(|line| line.contains("update"));
    assert!(!said(line.unwrap()).unwrap().contains("update"));
}

#[test]
fn a_call_is_one_piece_of_code_in_both_languages() {
    let recording = run("system reconnect\njoin Ana\ndrop Ana\n");
    let is_send =
        |&step: &Step| matches!(recording.event(step), Event::Call { function: "Network::send", .. });
    let told = narrate(&recording, (0..=recording.last_step()).find(is_send).unwrap());
    assert_eq!(told.to_string(), "`drop_out` calls `Network::send(packet: close · gen 1)`.");
    let code = |part| if let Part::Code(code) = part { Some(code) } else { None };
    let in_korean = Vec::from_iter(korean().parts(&told).into_iter().filter_map(code));
    assert_eq!(in_korean, ["drop_out", "Network::send(packet: 종료 알림 · 1세대)"]);
}
