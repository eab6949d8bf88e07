//! A recording that is fed in pieces, against the same trace opened whole.

use std::rc::Rc;

use serde_json::{Value, json};
use tickscope_engine::analysis::report::Report;
use tickscope_engine::analysis::why::{self, Question};
use tickscope_engine::analysis::{findings, narrate};
use tickscope_engine::recording::{Growing, Recording, Step};
use tickscope_format::jsonl::Reader;
use tickscope_systems::random::Random;

use crate::traces::{gallery_runs, open, samples, soup};

/// Its events, its report, and an answer from each index.
fn contents(recording: &Recording) -> Value {
    let last = recording.last_step();
    let of_life =
        |life| [Question::Life(life), Question::Holders(life), Question::History(life, "hp".into())];
    let questions =
        recording.lives().ids().flat_map(of_life).chain(recording.holds().ids().map(Question::Item));
    let answers: Vec<_> = questions.map(|question| why::explain(recording, &question, last)).collect();
    let narration: Vec<_> = (0..recording.len() as Step).map(|step| narrate(recording, step)).collect();
    let findings: Vec<_> = Report::of(recording).findings().collect();
    json!([answers, narration, findings, findings::coverage(recording)])
}

/// Feeds pieces of random sizes, and keeps some snapshots for a while, as a page does.
fn assert_grows_alike(text: &str, seed: u64) {
    let whole = open(text);
    let mut random = Random::new(seed);
    let mut reader = Reader::new(Growing::default(), false);
    let mut held: Vec<(Rc<Recording>, usize)> = Vec::new();
    let id = reader.consumer().snapshot().revision().id;
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let (piece, later) = rest.split_at(rest.len().min(1 + random.below(text.len() as u64 / 3) as usize));
        rest = later;
        reader.feed(piece).unwrap();
        let snapshot = reader.consumer().snapshot();
        let revision = snapshot.revision();
        assert_eq!(revision.id, id);
        if revision.len > 0 && random.one_in(3) {
            assert_eq!(contents(&snapshot), contents(&whole.until(snapshot.last_step(), false)), "{text}");
        }
        held.retain(|_| random.one_in(3));
        held.push((snapshot, revision.len));
        assert!(held.iter().all(|(snapshot, len)| snapshot.len() == *len), "a snapshot has changed");
    }
    let grown = reader.finish().unwrap().snapshot();
    assert_ne!(grown.revision().id, whole.revision().id);
    assert_eq!(grown.to_jsonl(), whole.to_jsonl());
    assert_eq!(findings::notices(&grown), findings::notices(&whole));
    assert_eq!(contents(&grown), contents(&whole), "{text}");
}

#[test]
fn a_trace_in_pieces_gives_what_it_gives_whole() {
    let runs = gallery_runs().step_by(7).map(|run| run.to_jsonl());
    for (text, seed) in samples().into_values().chain(runs).chain((0..100).map(soup)).zip(0..) {
        assert_grows_alike(&text, seed);
    }
}
