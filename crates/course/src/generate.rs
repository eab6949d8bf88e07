//! Arena fights made from a seed.

use tickscope_engine::recording::Recording;
use tickscope_systems::random::Random;
use tickscope_systems::scenario::edit;

use crate::run::run;

const CAST: [&str; 12] =
    ["bat", "elf", "imp", "ogre", "orc", "rat", "slime", "troll", "wolf", "yeti", "ghoul", "wisp"];
pub(crate) const REUSE: [&str; 3] = ["lifo", "fifo", "lowest"];

/// A fight under way. Each life has a name of its own and each hit an amount of its own, so that every
/// question about one has a single answer.
pub(crate) struct Fight {
    random: Random,
    waiting: Vec<&'static str>,
    pub living: Vec<&'static str>,
    amounts: Vec<u64>,
    lines: Vec<String>,
}

impl Fight {
    /// Ends with every hit fallen due.
    pub fn new(random: &mut Random, lives: usize, rounds: usize) -> Self {
        const LONGEST_DELAY: u64 = 4;
        let mut random = Random::new(random.below(u64::MAX));
        let mut waiting = CAST.to_vec();
        let mut amounts: Vec<_> = (1..=9).map(|step| step * 5).collect();
        random.shuffle(&mut waiting);
        random.shuffle(&mut amounts);
        let mut fight = Self { random, waiting, living: Vec::new(), amounts, lines: Vec::new() };
        (0..lives).for_each(|_| fight.spawn());
        for _ in 0..rounds {
            let target = fight.someone();
            let delay = 1 + fight.random.below(LONGEST_DELAY);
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

    pub fn text(&self, switches: &str) -> String {
        format!("system arena\n{switches}\n{}", self.lines.join("\n"))
    }
}

pub(crate) fn recording(text: &str) -> Recording {
    run(text).expect("a generated fight is a valid scenario").recording
}

pub(crate) fn one_of<T: Copy>(random: &mut Random, items: &[T]) -> T {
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
        let [finding] = faulty.findings().all[..] else { return None };
        let victim = finding.life.filter(|&life| !faulty.has_ended(life, faulty.last_step()))?;
        let sound = recording(&fight.text(&format!("set reuse {reuse}")));
        let hp = sound.field(victim, "hp", sound.last_step())?;
        let text = edit::append(&text, &format!("expect {}.hp = {hp}", faulty.label(victim).to_lowercase()));
        (!recording(&text).script().failures.is_empty()).then(|| text.trim_end().to_owned())
    };
    std::iter::repeat_with(attempt).flatten().next().expect("the attempts go on until one fits")
}
