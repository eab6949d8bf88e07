//! A scenario that is written while it runs, one offered command at a time.

use std::fmt::Write;

use tickscope_engine::analysis::report;
use tickscope_engine::recording::FindingKind;

use crate::random::Random;
use crate::scenario::{Parser, Runner};
use crate::systems::{Move, Settings};

const SHORTEST: u64 = 8;
const LONGEST: u64 = 120;
/// A scenario that has grown this large is too slow to be worth shrinking.
const MOST_EVENTS: usize = 60_000;

pub(super) struct Walk {
    settings: Settings,
    parser: Parser,
    runner: Runner,
    commands: Vec<String>,
}

/// A scenario of commands that the system offered, chosen by `seed`. It does not stop at a fault.
pub fn random_scenario(settings: &Settings, seed: u64) -> String {
    let walk = Walk::random(settings.clone(), &mut Random::new(seed), false);
    heading(settings) + &walk.lines().join("\n") + "\n"
}

impl Walk {
    pub fn new(settings: Settings) -> Self {
        let mut parser = Parser::default();
        parser.read(&heading(&settings)).expect("the settings were checked");
        Self { runner: Runner::empty(&settings), settings, parser, commands: Vec::new() }
    }

    /// Each walk favours some commands and shuns others, which reaches states that an even mix rarely would.
    pub fn random(settings: Settings, random: &mut Random, stop_at_fault: bool) -> Self {
        let mut walk = Self::new(settings);
        let mut tastes: Vec<(String, u64)> = Vec::new();
        for _ in 0..SHORTEST + random.below(LONGEST - SHORTEST + 1) {
            let mut moves = walk.moves();
            for Move { text, weight } in &mut moves {
                let word = text.split_whitespace().next().unwrap_or_default();
                if !tastes.iter().any(|(known, _)| known == word) {
                    tastes.push((word.to_owned(), 1 << random.below(4)));
                }
                *weight *= tastes.iter().find(|(known, _)| known == word).map_or(1, |(_, taste)| *taste);
            }
            let Some(chosen) = choose(moves, random) else { break };
            walk.push(chosen);
            if stop_at_fault && walk.fault().is_some() || walk.events() > MOST_EVENTS {
                break;
            }
        }
        walk
    }

    pub fn moves(&self) -> Vec<Move> {
        self.runner.moves()
    }

    pub fn push(&mut self, command: String) {
        self.runner.append(self.parser.read(&command).expect("a system offers only commands that parse"));
        // A walk is far too short to cross a limit.
        while self.runner.advance(u32::MAX) == Ok(false) {}
        self.commands.push(command);
    }

    pub fn fault(&self) -> Option<FindingKind> {
        self.runner.inspect(|recording| {
            report::first_error(recording).map(|index| recording.findings().all[index].kind)
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn len(&self) -> usize {
        self.commands.len()
    }

    pub fn events(&self) -> usize {
        self.runner.events()
    }

    /// Everything after the heading, a line each.
    pub fn lines(&self) -> Vec<String> {
        let seed = (self.settings.seed != 0).then(|| format!("seed {}", self.settings.seed));
        seed.into_iter()
            .chain(self.commands.iter().flat_map(|command| command.lines().map(str::to_owned)))
            .collect()
    }
}

fn choose(moves: Vec<Move>, random: &mut Random) -> Option<String> {
    let mut ticket = random.below(moves.iter().map(|next| next.weight).sum());
    let chosen =
        moves.into_iter().find(|next| ticket.checked_sub(next.weight).map(|rest| ticket = rest).is_none());
    chosen.map(|next| next.text)
}

/// The lines that name the system and its switches.
pub(super) fn heading(settings: &Settings) -> String {
    let mut text = format!("system {}\n", settings.system.name);
    for (switch, value) in settings.changed() {
        writeln!(text, "set {} {value}", switch.name).expect("a String takes any text");
    }
    text
}
