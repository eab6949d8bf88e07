//! Phase 2: each hit buffer is summed, then cleared.

use super::config::Knockback;
use super::notes::{self, source_found};
use super::types::{Entity, Hit, Point};
use super::world::World;

impl World {
    pub fn apply_damage(&mut self) {
        let _call = self.trace.call("World::apply_damage", |a| a);
        self.trace.switch_if(!self.config.complete_writers && self.writers_busy(), "complete-writers", "off");
        // A reader that does not wait sees only some hits.
        if self.config.complete_writers && self.writers_busy() {
            self.complete_writers();
        }
        let victims = self.hit_buffers.keys().copied();
        self.trace.note(|r| notes::check_writers(r, self));
        for victim in victims.collect::<Vec<_>>() {
            self.read_buffer(victim);
            self.trace.switch_if(!self.config.clear_buffer, "clear-buffer", "off");
            // Hits left here land again next frame.
            if self.config.clear_buffer {
                self.clear_buffer(victim);
            }
        }
    }

    /// Amounts add up in any order. Directions do not.
    fn read_buffer(&mut self, victim: Entity) {
        let _call = self.trace.call("World::read_buffer", |a| a.with("victim", victim));
        let hits = &self.hit_buffers[&victim];
        let start = self.bodies[&victim].position;
        let mut end = start;
        let mut total: u64 = 0;
        for hit in hits {
            total = total.saturating_add(hit.blow.amount);
            self.trace.note(|r| r.used(Some(&hit.name()), None, &[]));
            if self.config.knockback == Knockback::Each {
                self.trace.switch("knockback", "each");
                // This push changes the next one's angle.
                end = self.push(end, hit);
            }
        }
        if self.config.knockback == Knockback::Strongest {
            end = self.push(start, strongest(hits));
        }
        self.trace.note(|r| notes::check_push(r, self, hits, start, end));
        self.hurt(victim, total, end);
    }

    /// Where the hit sends a victim that stands at `from`.
    fn push(&self, from: Point, hit: &Hit) -> Point {
        let call = self.trace.call("World::push", |a| a.with("from", from).with("hit", hit));
        let found = self.locate(hit.source);
        let Some(source) = self.trace.branch(found, |found| source_found(hit, found)) else {
            self.trace.note(|r| notes::source_lost(r, self, hit));
            return call.returns(from);
        };
        let to = from.away_from(source, hit.blow.knockback);
        self.trace.note(|r| notes::pushed(r, hit, [source, from, to]));
        call.returns(to)
    }

    /// One subtraction, however many hits there were.
    fn hurt(&mut self, victim: Entity, total: u64, to: Point) {
        if let Some(body) = self.bodies.get_mut(&victim) {
            body.position = to;
            body.hp = body.hp.saturating_sub(total);
            self.trace.note(|r| notes::hurt(r, self, victim, total));
        }
        if self.bodies[&victim].hp == 0 {
            self.mark_dead(victim);
        }
    }

    fn clear_buffer(&mut self, victim: Entity) {
        if let Some(hits) = self.hit_buffers.remove(&victim) {
            self.trace.note(|r| notes::cleared(r, victim, &hits));
        }
    }
}

/// A tie goes by what the hits carry, never by their order.
pub(super) fn strongest(hits: &[Hit]) -> &Hit {
    let strength = |hit: &&Hit| (hit.blow, hit.source);
    let best = hits.iter().max_by_key(strength);
    best.expect("a buffer is made by its first hit")
}
