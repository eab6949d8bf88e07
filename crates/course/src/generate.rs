//! Arena fights made from a seed: the final case, and practice questions.

use tickscope_engine::recording::Recording;
use tickscope_format::message;
use tickscope_systems::random::Random;
use tickscope_systems::scenario::edit;

use crate::stage::{is_sound, run};
use crate::{Lesson, Text};

const CAST: [&str; 12] =
    ["bat", "elf", "imp", "ogre", "orc", "rat", "slime", "troll", "wolf", "yeti", "ghoul", "wisp"];
const REUSE: [&str; 3] = ["lifo", "fifo", "lowest"];

/// A fight under way. Each life has a name of its own and each hit an amount of its own, so that every
/// question about one has a single answer.
struct Fight {
    random: Random,
    waiting: Vec<&'static str>,
    living: Vec<&'static str>,
    amounts: Vec<u64>,
    lines: Vec<String>,
}

impl Fight {
    /// Ends with every hit fallen due.
    fn new(random: &mut Random, lives: usize, rounds: usize) -> Self {
        const LONGEST_DELAY: u64 = 4;
        let mut random = Random::new(random.below(u64::MAX));
        let (mut waiting, mut amounts) = (CAST.to_vec(), (1..=9).map(|step| step * 5).collect::<Vec<_>>());
        random.shuffle(&mut waiting);
        random.shuffle(&mut amounts);
        let mut fight = Self { random, waiting, living: Vec::new(), amounts, lines: Vec::new() };
        (0..lives).for_each(|_| fight.spawn());
        for _ in 0..rounds {
            let (target, delay) = (fight.someone(), 1 + fight.random.below(LONGEST_DELAY));
            let amount = fight.amounts.pop().unwrap_or(1);
            fight.lines.push(format!("damage {} {amount} after {delay}", fight.living[target]));
            if fight.random.one_in(2) {
                fight.lines.push("tick".to_owned());
            }
            if !fight.random.one_in(3) {
                let leaver = fight.someone();
                fight.lines.push(format!("despawn {}", fight.living.remove(leaver)));
                fight.spawn();
            }
        }
        fight.lines.push(format!("tick {LONGEST_DELAY}"));
        fight
    }

    fn spawn(&mut self) {
        let name = self.waiting.pop().expect("the cast outnumbers the rounds");
        let label = name[..1].to_uppercase() + &name[1..];
        self.lines.push(format!("spawn {name} \"{label}\" hp 100"));
        self.living.push(name);
    }

    fn someone(&mut self) -> usize {
        self.random.below(self.living.len() as u64) as usize
    }

    fn text(&self, switches: &str) -> String {
        format!("system arena\n{switches}\n{}", self.lines.join("\n"))
    }
}

fn recording(text: &str) -> Recording {
    run(text).expect("a generated fight is a valid scenario").recording
}

fn one_of<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len() as u64) as usize]
}

/// A fight with one wrong switch, one hit on the wrong life, and one expectation that fails for it.
pub(crate) fn case(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (target, bits) = one_of(&mut random, &[("slot", 64), ("handle", 1)]);
    let reuse = one_of(&mut random, &REUSE);
    let switches = format!("set target {target}\nset reuse {reuse}\nset generation-bits {bits}");
    let attempt = || {
        let fight = Fight::new(&mut random, 3, 4);
        let text = fight.text(&switches);
        let faulty = recording(&text);
        let [fault] = faulty.findings().all[..] else { return None };
        let victim = fault.life.filter(|&life| !faulty.has_ended(life, faulty.last_step()))?;
        let sound = recording(&fight.text(&format!("set reuse {reuse}")));
        let hp = sound.field(victim, "hp", sound.last_step())?;
        let text = edit::append(&text, &format!("expect {}.hp = {hp}", faulty.label(victim).to_lowercase()));
        (!recording(&text).script().failures.is_empty()).then(|| text.trim_end().to_owned())
    };
    std::iter::repeat_with(attempt).flatten().next().expect("the attempts go on until one fits")
}

/// One question about a small fight, as a lesson of one page.
pub fn practice(seed: u64) -> Lesson {
    let mut random = Random::new(seed);
    let kind = random.below(PRACTICE.len() as u64) as usize;
    let attempt = || {
        let fight = Fight::new(&mut random, 2, 3);
        let (target, reuse) =
            (one_of(&mut random, &["handle", "slot", "slot", "sweep"]), one_of(&mut random, &REUSE));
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
