//! Phases 3 and 4: deaths are announced, then carried out.

use std::mem::take;

use super::config::{Carry, Container};
use super::notes;
use super::types::{DeathEvent, Entity, Location};
use super::world::World;

impl World {
    pub fn collect_deaths(&mut self) {
        let _call = self.trace.call("World::collect_deaths", |a| a);
        for entity in take(&mut self.dead) {
            let event = self.snapshot(entity);
            self.publish(event);
            // Only a request: nothing is destroyed yet.
            self.command_buffer.push(entity);
            self.trace.note(|r| notes::destroy_requested(r, entity));
        }
    }

    /// The entity still exists, so it can be copied from.
    fn snapshot(&self, id: Entity) -> DeathEvent {
        let call = self.trace.call("World::snapshot", |a| a.with("id", id));
        let body = &self.bodies[&id];
        let position = match self.config.death_position {
            Carry::Value => Location::At(body.position),
            // The entity will be gone when this is read.
            Carry::Reference => self.trace.switched(Location::Of(id), "death-position", "reference"),
        };
        let label = body.label.clone();
        let frame = self.now;
        call.returns(DeathEvent { id, label, frame, position })
    }

    fn publish(&mut self, event: DeathEvent) {
        let _call = self.trace.call("World::publish", |a| a.with("event", &event));
        match self.config.deaths {
            Container::Queue => {
                self.death_queue.push_back(event);
                self.trace.note(|r| notes::queued(r, self));
            }
            // This buffer is destroyed with its owner.
            Container::Buffer => {
                let owner = event.id;
                self.trace.switch("deaths", "buffer");
                self.death_buffers.insert(owner, vec![event]);
                self.trace.note(|r| notes::left_on(r, self, owner));
            }
        }
    }

    /// The only place where entities are destroyed.
    pub fn playback(&mut self) {
        let _call = self.trace.call("World::playback", |a| a);
        // No thread may be writing while buffers vanish.
        if self.writers_busy() {
            self.complete_writers();
        }
        for entity in take(&mut self.command_buffer) {
            self.trace.note(|r| notes::request_taken(r, entity));
            self.bodies.remove(&entity);
            self.hit_buffers.remove(&entity);
            self.death_buffers.remove(&entity);
            self.trace.note(|r| notes::destroyed(r, self.now, entity));
        }
    }

    /// Takes every death event that still exists. Each end
    /// of the queue has one thread, so nothing need wait.
    pub fn drain_deaths(&mut self) -> Vec<DeathEvent> {
        let mut events = Vec::from(take(&mut self.death_queue));
        let buffers = take(&mut self.death_buffers);
        events.extend(buffers.into_values().flatten());
        events
    }
}
