//! Phase 1: hits are written to their victims' buffers.
//!
//! Hits on the player go through parallel writers. This
//! is a model of threads: the work is cut into batches,
//! and the seed says in what order they finish.

use super::notes::{self, victim_exists};
use super::types::{Batch, Hit};
use super::world::World;

const THREADS: usize = 8;

impl World {
    pub fn run_writers(&mut self) {
        let _call = self.trace.call("World::run_writers", |a| a);
        let mut on_player = Vec::new();
        let due = self.in_flight.remove(&self.now);
        for attack in due.unwrap_or_default() {
            self.trace.note(|r| r.take(&attack.name()));
            self.arrived += attack.hits.len() as u64;
            let victim = self.bodies.get(&attack.victim);
            if self.trace.branch(victim, |found| victim_exists(&attack, found)).is_none() {
                self.trace.note(|r| notes::missed(r, self, &attack));
                continue;
            }
            self.trace.note(|r| notes::arrived(r, &attack));
            if self.player == Some(attack.victim) {
                on_player.extend(attack.hits);
            } else {
                self.append(attack.hits);
            }
        }
        if !on_player.is_empty() {
            self.start_writers(&on_player);
        }
    }

    /// Returns while some threads may still be at work.
    fn start_writers(&mut self, hits: &[Hit]) {
        let _call = self.trace.call("World::start_writers", |a| a.with("hits", hits.len()));
        let share = hits.len().div_ceil(THREADS);
        for (number, hits) in (1..).zip(hits.chunks(share)) {
            let hits = hits.to_vec();
            self.unwritten.push(Batch { number, hits });
            self.trace.note(|r| notes::batch_started(r, number));
        }
        self.threads.shuffle(&mut self.unwritten);
        // Any number of them may be quick, even none.
        let count = self.unwritten.len() as u64;
        for _ in 0..self.threads.below(count + 1) {
            self.write_next_batch();
        }
    }

    pub fn writers_busy(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Waits until every batch is written.
    pub fn complete_writers(&mut self) {
        let _call = self.trace.call("World::complete_writers", |a| a);
        while self.writers_busy() {
            self.write_next_batch();
        }
    }

    fn write_next_batch(&mut self) {
        if let Some(batch) = self.unwritten.pop() {
            self.append(batch.hits);
            self.trace.note(|r| notes::batch_written(r, batch.number));
        }
    }

    fn append(&mut self, hits: Vec<Hit>) {
        let _call = self.trace.call("World::append", |a| a.with("hits", hits.len()));
        for hit in hits {
            let buffer = self.hit_buffers.entry(hit.victim);
            buffer.or_default().push(hit);
            self.trace.note(|r| notes::buffered(r, &hit));
        }
    }
}
