//! What the fuzzer and the seeded mutation tests share. Each reader must refuse an input in words, or give
//! something that every analysis and view can take.

mod mutate;
mod queries;

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
pub use mutate::mutate;
use queries::say;
use tickscope_course::{Answer, Lesson, Stage, Text, markup, sink};
use tickscope_engine::recording::Recording;
use tickscope_format::event::Event;
use tickscope_format::jsonl::Reader;
use tickscope_format::wording::Language;
use tickscope_format::{Error, jsonl, text};
use tickscope_session::link::{LessonSource, Link};
use tickscope_systems::random::Random;
use tickscope_systems::scenario::{Highlighter, Runner, Scenario, complete, edit};

use crate::{files, gallery, read, run};

/// Takes any bytes, and says whether they were accepted.
pub type Target = fn(&[u8]) -> bool;

/// Each reader with its name. `link` takes a link's JSON, since few changes to a fragment survive its checksum.
pub const READERS: [(&str, Target); 4] =
    [("scenario", scenario), ("trace", trace), ("lesson", lesson), ("link", link)];

/// Sound inputs to start from.
pub fn seeds(reader: &str) -> Vec<Vec<u8>> {
    let (folders, ending) = match reader {
        "scenario" => (&["tests/compat", "scenarios"][..], "tick"),
        "trace" => (&["tests/compat", "tests/traces"][..], "jsonl"),
        "lesson" => (&["tests/compat", "lessons"][..], "lesson"),
        _ => return read("tests/compat/v1.links").lines().map(json_of).collect(),
    };
    let mut texts: Vec<_> = folders.iter().flat_map(|folder| files(folder, ending)).map(read).collect();
    if reader == "trace" {
        texts.push(format!("[{}]", texts[0].replace("}\n{", "},\n{")));
        texts.push(run(&gallery("arena/goblin")).to_jsonl());
    }
    texts.into_iter().map(String::into_bytes).collect()
}

/// Gives `target` a mutant of each of `seeds` in turn, `rounds` in all. Some must get through and some must not.
pub fn try_mutants(target: Target, seeds: &[Vec<u8>], rounds: usize) {
    /// Shows the input if a panic unwinds past it.
    struct Witness(Vec<u8>);
    impl Drop for Witness {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("The input was:\n{}", String::from_utf8_lossy(&self.0));
            }
        }
    }
    let mut random = Random::new(1);
    let mutants = seeds.iter().cycle().take(rounds).map(|seed| Witness(mutate(seed, &mut random)));
    let accepted = mutants.filter(|mutant| target(&mutant.0)).count();
    assert!(rounds / 10 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}

fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| say(error.message())).ok()
}

/// The same input always gets the same choices.
fn random_for(bytes: &[u8]) -> Random {
    Random::new(bytes.len() as u64)
}

fn scenario(bytes: &[u8]) -> bool {
    let Some(text) = accepted(text::decode(bytes)) else { return false };
    let mut random = random_for(bytes);
    edit_scenario(&text, &mut random);
    let Some(mut scenario) = accepted(Scenario::parse(&text)) else { return false };
    let Some(recording) = run_briefly(scenario.clone()) else { return false };
    queries::ask_everything(&recording, &mut random);
    assert_reopens(&recording);
    if let Some((switch, value, _)) = edit::flip(&text, &scenario.settings) {
        let rewritten = Scenario::parse(&edit::set_switch(&text, switch.name, value));
        scenario.settings.set(switch.name, value).expect("a switch takes its own value");
        assert!(rewritten.is_ok_and(|rewritten| rewritten.settings == scenario.settings));
    }
    run_briefly(scenario).inspect(|other| queries::compare([&recording, other], &mut random));
    true
}

/// What the editor does with any text, broken or not.
fn edit_scenario(text: &str, random: &mut Random) {
    let highlighter = Highlighter::new(text);
    for (index, line) in text.lines().enumerate() {
        assert_eq!(highlighter.line(index, line).iter().map(|(_, piece)| *piece).collect::<String>(), line);
    }
    complete(text, text.floor_char_boundary(random.below(text.len() as u64 + 1) as usize));
    let _ = (edit::title_of(text), edit::first_comment(text), edit::switches_set(text));
    let _ = (edit::append(text, "tick"), edit::set_switch(text, "target", "slot"));
}

/// Long runs are for the tests of the limits.
fn run_briefly(scenario: Scenario) -> Option<Recording> {
    let mut runner = Runner::new(scenario);
    accepted(runner.advance(3000))?.then(|| runner.finish().recording)
}

fn trace(bytes: &[u8]) -> bool {
    let mut random = random_for(bytes);
    let skip_broken = random.one_in(2);
    let chunk = 1 + random.below(300) as usize;
    jsonl::looks_like_trace("game", bytes);
    let [whole, in_chunks] = [bytes.len().max(1), chunk].map(|chunk| {
        let mut reader = Reader::new(tickscope_engine::recording::Recording::default(), skip_broken);
        bytes.chunks(chunk).try_for_each(|piece| reader.feed(piece)).and_then(|()| reader.finish())
    });
    let written = |read: &Result<Recording, Error>| read.as_ref().map(Recording::to_jsonl).ok();
    assert_eq!(written(&whole), written(&in_chunks), "chunks of {chunk} bytes change the result");
    let Some(recording) = accepted(whole) else { return false };
    queries::ask_everything(&recording, &mut random);
    assert_reopens(&recording);
    let earlier = recording.until(random.below(recording.len() as u64) as u32, random.one_in(2));
    queries::compare([&recording, &earlier], &mut random);
    true
}

/// Saved and opened again, it has the same events and the same findings.
fn assert_reopens(recording: &Recording) {
    let saved = recording.to_jsonl();
    assert!(!saved.contains(|character| character != '\n' && text::is_unprintable(character)));
    let again = tickscope_engine::recording::read(saved.as_bytes())
        .unwrap_or_else(|error| panic!("{error}\n{saved}"));
    assert_eq!(again.to_jsonl().lines().zip(saved.lines()).find(|(again, first)| again != first), None);
    // A trace that has additions and no header is given one.
    let is_headed = |recording: &Recording| matches!(recording.event(0), Event::Header(_));
    let added = u32::from(is_headed(&again) && !is_headed(recording));
    let found = |recording: &Recording, added: u32| -> Vec<_> {
        let all = recording.findings().all.iter();
        all.map(|found| (found.kind, found.step + added, found.hold, found.life)).collect()
    };
    assert_eq!((again.len(), found(&again, 0)), (recording.len() + added as usize, found(recording, added)));
}

fn lesson(bytes: &[u8]) -> bool {
    let Some(lesson) = accepted(text::decode(bytes).and_then(|text| Lesson::parse(&text))) else {
        return false;
    };
    let mut random = random_for(bytes);
    for written in lesson.pages.iter().flat_map(|page| page.texts()).chain([&lesson.title, &lesson.summary]) {
        Language::ALL.into_iter().for_each(|language| drop(markup::parse(written.get(language).1)));
    }
    // A link can open any page, though an earlier one cannot be played.
    for _ in 0..lesson.pages.len().min(3) {
        let page = random.below(lesson.pages.len() as u64) as usize;
        accepted(lesson.stage(page, random.below(u64::MAX))).inspect(|stage| sit(stage, &mut random));
    }
    true
}

/// Does on a page what a learner can.
fn sit(stage: &Stage, random: &mut Random) {
    assert!(stage.cursor.max(stage.then) <= stage.recording.last_step());
    queries::ask_everything(&stage.recording.until(stage.cursor, true), random);
    accepted(sink::trial(&stage.text, random.one_in(2))).map(|trial| trial.readings().count());
    let Some(task) = &stage.task else { return };
    let changed = String::from_utf8_lossy(&mutate(stage.text.as_bytes(), random)).into_owned();
    let mut number = |bound| random.below(bound) as usize;
    let answers = [
        task.key.clone(),
        Answer::Typed(changed.clone()),
        Answer::Typed(number(4).to_string()),
        Answer::Pick(number(4)),
        Answer::Line(number(200) as u32),
        Answer::Order((0..number(6)).rev().collect()),
        Answer::Scenario(changed),
        Answer::Attached(number(2) == 0),
    ];
    if let Text::Said(prompt) = &task.prompt {
        say(prompt);
    }
    for reason in answers.iter().filter_map(|answer| task.mark(answer).err()) {
        assert!(reason.computed.inspect(say).is_some() || reason.written.is_some());
    }
}

fn link(json: &[u8]) -> bool {
    accepted(Link::decode(&String::from_utf8_lossy(json)));
    accepted(Link::decode(&format!("#v1.{}", URL_SAFE_NO_PAD.encode(json))));
    let Some(link) = accepted(Link::decode(&fragment_of(json))) else { return false };
    assert_eq!(
        Link::decode(&link.encode().expect("it is small")).map(|again| again.place),
        Ok(link.place.clone())
    );
    if let Some(LessonSource::Text(text)) = link.lesson.as_ref().map(|lesson| &lesson.source) {
        lesson(text.as_bytes());
    }
    let scenario = accepted(Scenario::parse(link.scenario.as_deref().unwrap_or_default()));
    let Some((mut scenario, recording)) = scenario.clone().zip(scenario.and_then(run_briefly)) else {
        return true;
    };
    if let Some((cursor, selection)) = link.place.and_then(|place| place.within(&recording)) {
        queries::show(&recording, &selection, cursor);
    }
    for (switch, value) in link.compare.iter().flat_map(|compare| &compare.switches) {
        accepted(scenario.settings.set(switch, value));
    }
    run_briefly(scenario).inspect(|other| queries::compare([&recording, other], &mut random_for(json)));
    true
}

/// The version 1 link that holds `json`.
pub fn fragment_of(json: impl AsRef<[u8]>) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let packed =
        packer.write_all(json.as_ref()).and_then(|()| packer.finish()).expect("a Vec takes any bytes");
    format!("v1.{}", URL_SAFE_NO_PAD.encode(packed))
}

/// The JSON in a sound link.
pub fn json_of(fragment: &str) -> Vec<u8> {
    let packed = URL_SAFE_NO_PAD.decode(fragment.trim_start_matches("#v1.")).expect("base64");
    let mut json = Vec::new();
    flate2::read::ZlibDecoder::new(&packed[..]).read_to_end(&mut json).expect("deflated data");
    json
}
