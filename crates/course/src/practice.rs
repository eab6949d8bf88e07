//! Practice questions, one for each seed.

use tickscope_format::message;
use tickscope_systems::random::Random;
use tickscope_systems::scenario::edit;

use crate::generate::{Fight, REUSE, one_of, recording};
use crate::lesson::Lesson;
use crate::run::is_sound;
use crate::written::Text;

/// One question about a small fight, as a lesson of one page.
pub fn practice(seed: u64) -> Lesson {
    let mut random = Random::new(seed);
    let kind = random.below(PRACTICE.len() as u64) as usize;
    let attempt = || {
        let fight = Fight::new(&mut random, 2, 3);
        let target = one_of(&mut random, &["handle", "slot", "slot", "sweep"]);
        let reuse = one_of(&mut random, &REUSE);
        let text = fight.text(&format!("set target {target}\nset reuse {reuse}"));
        let newest = fight.living.last()?;
        let eventful = recording(&edit::set_switch(&text, "target", "slot"));
        let page = PRACTICE[kind].0.replace("NAME", newest);
        let lesson =
            Lesson::parse(&format!("@lesson 1\n# Practice\n@page\n@scenario\n{text}\n{page}")).ok()?;
        (!is_sound(&eventful) && lesson.play(seed).is_ok()).then_some(lesson)
    };
    let mut lesson =
        std::iter::repeat_with(attempt).flatten().next().expect("the attempts go on until one fits");
    if let Some(question) = &mut lesson.pages[0].question {
        question.hints = PRACTICE[kind].1.iter().map(|&id| Text::Said(message!(id))).collect();
    }
    lesson
}

/// The directives of each kind of practice page, where `NAME` is the newest life, and its hints.
const PRACTICE: &[(&str, &[&str])] = &[
    (
        "@show scenario slots timeline\n@at after \"spawn NAME\"\n@ask value NAME.hp",
        &["hint-arcs", "hint-target"],
    ),
    (
        "@show scenario slots\n@at before line \"spawn NAME\"\n@then after \"spawn NAME\"\n@ask value NAME.generation",
        &["hint-free", "hint-generation"],
    ),
    (
        "@show scenario slots timeline\n@at before line \"tick 4\"\n@ask count logs \"DROP\"",
        &["hint-arcs", "hint-target"],
    ),
    (
        "@show scenario slots timeline\n@at before line \"tick 4\"\n@ask finding",
        &["hint-arcs", "hint-target"],
    ),
    (
        "@show scenario slots source\n@at line \"tick 4\" then take\n@ask branch \"victim\"",
        &["hint-stack", "hint-target"],
    ),
    ("@show scenario slots timeline\n@at before line \"tick 4\"\n@ask meant", &["hint-arcs"]),
    ("@show scenario timeline log\n@ask fix", &["hint-target"]),
];
