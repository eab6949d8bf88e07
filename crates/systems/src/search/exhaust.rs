//! Goes through every sequence of offered commands, shortest first.

use super::coverage::Coverage;
use super::walk::Walk;
use crate::systems::Settings;

pub(super) struct Exhaust {
    longest: usize,
    /// The next sequence, as an index into the offered commands at each position: an odometer.
    choices: Vec<usize>,
}

impl Exhaust {
    pub fn new(longest: usize) -> Self {
        Self { longest, choices: vec![0] }
    }

    pub fn next(&mut self, settings: &Settings, coverage: &mut Coverage) -> Option<Walk> {
        let length = self.choices.len();
        if length > self.longest {
            return None;
        }
        let mut walk = Walk::new(settings.clone());
        let mut offered = Vec::new();
        for &choice in &self.choices {
            let moves = walk.moves();
            offered.push(moves.len());
            let Some(next) = moves.into_iter().nth(choice) else { break };
            walk.push(next.text);
        }
        coverage.sequences += 1;
        match (0..offered.len()).rfind(|&position| self.choices[position] + 1 < offered[position]) {
            Some(position) => {
                self.choices[position] += 1;
                self.choices[position + 1..].fill(0);
            }
            None => {
                coverage.exhausted_length = length;
                self.choices = vec![0; length + 1];
            }
        }
        Some(walk)
    }
}
