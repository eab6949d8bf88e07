//! Whole traces: the samples in `tests/traces`, saved runs, and random events.

use std::collections::BTreeMap;

use expect_test::expect_file;
use serde_json::{Value, json};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{Clause, findings, flow, narrate, report, tone, why};
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion::Motion;
use tickscope_engine::view::slots::SlotTable;
use tickscope_engine::view::timeline::Axis;
use tickscope_engine::view::{motion, slots, timeline};
use tickscope_format::event::Event;
use tickscope_systems::random::Random;
use tickscope_tests::{files, kinds, read, root, run, run_mended};

pub fn open(text: &str) -> Recording {
    tickscope_engine::recording::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The text of each sample, by its file name.
pub fn samples() -> BTreeMap<String, String> {
    let named =
        |path: std::path::PathBuf| (path.file_name().unwrap().to_str().unwrap().to_owned(), read(path));
    files("tests/traces", "jsonl").into_iter().map(named).collect()
}

/// Each gallery scenario, run as written and with its bugs mended.
pub fn gallery_runs() -> impl Iterator<Item = Recording> {
    files("scenarios", "tick").into_iter().map(read).flat_map(|text| [run(&text), run_mended(&text)])
}

#[test]
fn each_sample_gives_exactly_its_findings() {
    let listed = |text: &String| {
        report::all_findings(&open(text))
            .map(|found| json!({"kind": found.kind, "line": found.line}))
            .collect()
    };
    let found: BTreeMap<_, Value> =
        samples().iter().map(|(name, text)| (name.clone(), listed(text))).collect();
    assert_eq!(found, serde_json::from_str(&read("tests/traces/expected.json")).unwrap());
}

#[test]
fn each_sample_is_told_in_plain_words() {
    let mut told = String::new();
    for (name, text) in samples() {
        let recording = open(&text);
        told += &format!("{name}\n");
        for found in report::all_findings(&recording) {
            told += &format!("  {}\n", found.message);
            told.extend(
                found.story.iter().map(|clause| format!("    {}: {}\n", clause.line, clause.message)),
            );
        }
        if recording.findings().all.is_empty() {
            told.extend(findings::coverage(&recording).iter().map(|said| format!("  {said}\n")));
        }
    }
    expect_file![root().join("tests/traces/stories.txt")].assert_eq(&told);
}

#[track_caller]
fn assert_reads_back(recording: &Recording) {
    let saved = recording.to_jsonl();
    let opened = open(&saved);
    // A trace that has additions and no header is given one.
    let added = Step::from(
        !matches!(recording.event(0), Event::Header(_)) && saved.starts_with(r#"{"ev":"trace","version":2}"#),
    );
    assert_eq!((opened.len() - added as usize, kinds(&opened)), (recording.len(), kinds(recording)));
    for step in 0..recording.len() as Step {
        assert_eq!(
            (opened.event(step + added), opened.at(step + added)),
            (recording.event(step), recording.at(step))
        );
    }
    assert!(opened.to_jsonl() == saved);
}

#[test]
fn a_saved_run_reads_back_to_the_same_events_and_bytes() {
    for recording in gallery_runs() {
        assert_reads_back(&recording);
        assert_eq!(findings::notices(&open(&recording.to_jsonl())), []);
    }
    samples().values().for_each(|text| assert_reads_back(&open(text)));
}

#[test]
fn a_run_of_the_longest_scenario_can_be_saved_and_opened() {
    let text = format!("system arena\ntick\n{}", "# \"\"\n".repeat(200_000));
    let recording = run(&text);
    assert_eq!(open(&recording.to_jsonl()).len(), recording.len());
}

/// Events that make findings. Each `$` and letter stands for one of the `FILLERS`.
const CORE_EVENTS: &[&str] = &[
    r#""spawn","id":$i,"space":$s,"label":$l,"set":$w"#,
    r#""spawn","id":$i,"gen":$n"#,
    r#""despawn","id":$i,"via":$R,"space":$s,"set":$w"#,
    r#""despawn","via":$r,"space":$s"#,
    r#""despawn","all":true,"space":$s"#,
    r#""hold","ref":$r,"id":$i,"space":$s,"in":$C,"due":$n,"label":$l,"value":$v"#,
    r#""hold","ref":$r,"id":$i,"follows":"slot","owner":$i,"in":$c"#,
    r#""hold","ref":$r,"from":$R,"in":$C,"owner":$i,"value":$v"#,
    r#""use","ref":$r,"outcome":$o,"space":$s,"set":$w"#,
    r#""use","ref":$r"#,
    r#""use","ref":$R,"id":$i,"outcome":$o,"get":["hp","x"],"set":$w"#,
    r#""release","ref":$r"#,
    r#""release","in":$c"#,
    r#""release","in":$c,"owner":$i,"space":$s"#,
    r#""tick","n":$n"#,
    r#""tick""#,
    r#""check","name":"rule","ok":$b,"ids":[$i,$i],"detail":$l"#,
    r#""declare","in":$c,"once":$b,"deliver":$b,"max_age":$k"#,
    r#""declare","space":$s,"pooled":true,"capacity":$k,"prefix":$l,"watch":$l"#,
];

/// What version 2 adds to those.
const ADDED_EVENTS: &[&str] = &[
    r#""spawn","id":$i,"resumes":true,"replaces":$b,"set":$w"#,
    r#""spawn","id":$i,"replaces":true,"label":$l"#,
    r#""despawn","id":$i,"via":$R,"outcome":$o,"pending":$b,"set":$w"#,
    r#""hold","ref":$r,"id":$i,"follows":"object","in":$C,"due":$n"#,
    r#""use","outcome":"failed","detail":"thrown""#,
    r#""declare","in":$c,"on_time":$b,"unique":$b,"every_tick":$b,"max_dead":$k"#,
    r#""declare","space":$s,"hold_live":$b,"max_dead":$k"#,
    r#""tick","n":$t"#,
    r#""tick","n":$t"#,
    r#""rewind","to":$t"#,
    r#""rewind","to":$t"#,
];

const PANEL_EVENTS: &[&str] = &[
    r#""trace","title":$l"#,
    r#""call","fn":$f,"args":[$v,$v],"at":"game.cs:7""#,
    r#""call","fn":$f,"args":{"a":$v}"#,
    r#""return","fn":$f,"result":$v"#,
    r#""return","result":$v"#,
    r#""value","value":$v"#,
    r#""take","ref":$r"#,
    r#""state","path":$f,"write":$k"#,
    r#""state","path":$f,"read":$k"#,
    r#""list","name":"free","insert":$k,"rank":$n"#,
    r#""list","name":"free","remove":$k"#,
    r#""branch","test":"alive","taken":"yes","not_taken":["no"],"id":$i,"space":$s"#,
    r#""command","line":$k,"text":"tick""#,
    r#""expect","line":$k,"ok":$b"#,
    r#""refused","line":$k,"expected":$b"#,
    r#""log","text":"hello","at":$l"#,
];

const FILLERS: &[(char, &[&str])] = &[
    ('i', &["0", "0", "1", r#""0v1""#, r#""0v2""#, r#""1:1""#, r#"{"id":"bat","gen":"x"}"#]),
    ('s', &["null", "null", "null", r#""other""#]),
    ('r', &[r#""a""#, r#""b""#, r#""c""#]),
    ('R', &[r#""a""#, r#""b""#, r#""never held""#, "null"]),
    ('c', &[r#""p""#, r#""q""#]),
    ('C', &[r#""p""#, r#""q""#, "null"]),
    ('l', &["null", "null", r#""고블린""#, r#""""#, r#""<b>\"\u001b`""#]),
    ('w', &["null", r#"{"hp":1}"#, r#"{"hp":-0.50,"x":[1,{"y":null}]}"#]),
    ('o', &["null", "null", r#""skipped""#, r#""failed""#]),
    ('n', &["null", "0", "1", "2", "7", "-9223372036854775808", "9223372036854775807"]),
    ('t', &["1", "2", "40"]),
    ('k', &["0", "1", "3", "4294967295", "18446744073709551615"]),
    ('b', &["true", "true", "false"]),
    ('f', &[r#""Pool.Get""#, r#""update""#, r#""""#]),
    ('v', &["null", "7", r#"{"identity":1,"text":"x"}"#, r#"{"identity":2,"from":[1,2,9],"type":"Id"}"#]),
];

/// A short trace of random events.
pub fn soup(seed: u64) -> String {
    soup_of(seed, 50)
}

pub fn soup_of(seed: u64, most_events: u64) -> String {
    // Half of the traces have no panel events, as most games' do.
    let templates =
        if seed.is_multiple_of(2) { CORE_EVENTS.to_vec() } else { [CORE_EVENTS, PANEL_EVENTS].concat() };
    soup_from(&templates, seed, most_events)
}

pub fn soup_with_additions(seed: u64) -> String {
    soup_from(&[CORE_EVENTS, ADDED_EVENTS].concat(), seed, 120)
}

fn soup_from(templates: &[&str], seed: u64, most_events: u64) -> String {
    let mut random = Random::new(seed);
    let mut text = String::new();
    for _ in 0..2 + random.below(most_events) {
        let mut pieces = random.pick(templates).unwrap().split('$');
        text += &format!("{{\"ev\":{}", pieces.next().unwrap());
        for piece in pieces {
            let (_, choices) = FILLERS.iter().find(|(letter, _)| piece.starts_with(*letter)).unwrap();
            text += &format!("{}{}", random.pick(choices).unwrap(), &piece[1..]);
        }
        text += "}\n";
    }
    text + "{\"ev\":\"tick\"}\n"
}

/// Puts each clause into words, which a debug build checks, and sees that it points at an event by `latest`.
fn assert_told<'a>(clauses: impl IntoIterator<Item = &'a Clause>, latest: Step) {
    for clause in clauses {
        let text = clause.message.to_string();
        assert!(clause.step <= latest && !text.is_empty(), "step {}, after {latest}: {text}", clause.step);
    }
}

fn ask_everything(recording: &Recording, cursor: Step) {
    let of_life = |life| {
        let field = || "hp".to_owned();
        [
            Question::Life(life),
            Question::Holders(life),
            Question::Field(life, field()),
            Question::History(life, field()),
        ]
    };
    let items = recording.holds().ids().map(Question::Item);
    for question in recording.lives().ids().flat_map(of_life).chain(items).chain([Question::Event(cursor)]) {
        let explanation = why::explain(recording, &question, cursor);
        assert_told([&explanation.answer], recording.last_step());
        assert_told(&explanation.because, cursor);
    }
    let lives = recording.lives().ids().filter_map(|life| Subject::of_life(recording, life, cursor));
    for subject in
        Subject::recent(recording, cursor, 4).into_iter().chain(lives).chain(Subject::near(recording, cursor))
    {
        let graph = flow::flow(recording, subject, cursor);
        assert!(graph.nodes.iter().all(|node| node.step <= cursor));
        serde_json::to_string(&(subject.title(recording), graph)).unwrap();
        assert!(
            flow::next_step(recording, subject, cursor, true)
                .is_none_or(|next| next <= recording.last_step())
        );
    }
}

fn draw_everything(recording: &Recording, cursor: Step) {
    for space in slots::spaces(recording, cursor) {
        let table = SlotTable::new(recording, space, cursor);
        assert!(table.len() <= 1_000_000);
        (0..table.len().min(5))
            .for_each(|index| assert_eq!(table.row(index).cells.len(), table.fields.len()));
    }
    let axis = Axis(recording);
    let window = Axis(recording).extent();
    assert!(window.start < window.end && !axis.marks(&window, 8).is_empty());
    assert_eq!(axis.step_at(axis.position(cursor)), cursor);
    for lane in recording.lanes().ids().take(timeline::lane_count(recording, cursor)) {
        let view = timeline::lane(recording, lane, &window, cursor, &[]);
        let mut spans = view.bars.iter().map(|bar| &bar.span).chain(view.arcs.iter().map(|arc| &arc.span));
        assert!(spans.all(|span| span.start <= span.end));
    }
    for motion in [Motion::Over, Motion::BackOver, Motion::Out, Motion::NextTick, Motion::PreviousTick] {
        assert!(motion::moved(recording, cursor, motion) <= recording.last_step());
    }
}

fn assert_explorable(recording: &Recording, stride: usize) {
    for found in report::all_findings(recording) {
        assert!(found.message.to_string().ends_with('.') && !found.story.is_empty());
        // These two go on to the rewind, and to the target's spawn.
        let looks_ahead = found.undone || found.kind.name() == "failed-use";
        assert_told(&found.story, if looks_ahead { recording.last_step() } else { found.step });
    }
    for step in 0..recording.len() as Step {
        assert!(!narrate(recording, step).to_string().is_empty(), "{:?}", tone(recording, step));
    }
    for cursor in (0..recording.len() as Step).rev().step_by(stride) {
        ask_everything(recording, cursor);
        draw_everything(recording, cursor);
    }
}

#[test]
fn every_step_of_each_sample_can_be_explained_and_drawn() {
    samples().values().for_each(|text| assert_explorable(&open(text), 1));
}

#[test]
fn random_events_can_be_saved_explained_and_drawn() {
    let mut found = std::collections::BTreeSet::new();
    for seed in 0..std::env::var("SOUPS").map_or(200, |count| count.parse().unwrap()) {
        let text = if seed % 3 == 0 { soup_with_additions(seed) } else { soup(seed) };
        let recording = open(&text);
        found.extend(kinds(&recording));
        let explored = std::panic::catch_unwind(|| {
            assert_reads_back(&recording);
            assert_explorable(&recording, 7);
        });
        assert!(explored.is_ok(), "seed {seed}:\n{text}");
    }
    // The samples have the rarest kinds.
    assert!(found.len() >= 18, "the events are too tame to give most kinds: {found:?}");
}
