//! Spawn, resolve and despawn with no sink, against `slotmap` and `thunderdome` holding the same entity.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tickscope_core::arena::{Config, EntityHandle, EntityId, EntityRegistry};
use tickscope_systems::Trace;
use tickscope_systems::random::Random;

const SLOTS: u32 = 5_000;
const ROUNDS: usize = 2_000;
const TARGET: f64 = 1.5;

/// The fields of the arena's own entity.
struct Entity {
    _id: EntityId,
    _label: String,
    hp: u64,
}

fn entity(label: &str, hp: u64) -> Entity {
    Entity { _id: EntityId(0), _label: label.to_owned(), hp }
}

trait Arena {
    type Key: Copy;
    fn spawn(&mut self, label: &str, hp: u64) -> Self::Key;
    fn resolve(&self, key: Self::Key) -> Option<u64>;
    fn despawn(&mut self, key: Self::Key) -> Option<u64>;
}

impl Arena for EntityRegistry {
    type Key = EntityHandle;

    /// The others' insert gives a key with a generation, so the capture is timed too.
    #[inline]
    fn spawn(&mut self, label: &str, hp: u64) -> EntityHandle {
        let id = self.spawn(label, hp).expect("there is room");
        self.capture(id).expect("it has just spawned")
    }

    #[inline]
    fn resolve(&self, key: EntityHandle) -> Option<u64> {
        self.resolve(key).map(|entity| entity.hp())
    }

    #[inline]
    fn despawn(&mut self, key: EntityHandle) -> Option<u64> {
        self.despawn(key.id()).ok().map(|entity| entity.hp())
    }
}

macro_rules! rival {
    ($arena:ty, $key:ty) => {
        impl Arena for $arena {
            type Key = $key;

            #[inline]
            fn spawn(&mut self, label: &str, hp: u64) -> $key {
                self.insert(entity(label, hp))
            }

            #[inline]
            fn resolve(&self, key: $key) -> Option<u64> {
                self.get(key).map(|entity| entity.hp)
            }

            #[inline]
            fn despawn(&mut self, key: $key) -> Option<u64> {
                self.remove(key).map(|entity| entity.hp)
            }
        }
    };
}

rival!(slotmap::SlotMap<slotmap::DefaultKey, Entity>, slotmap::DefaultKey);
rival!(thunderdome::Arena<Entity>, thunderdome::Index);

/// Fills the arena, resolves every key in `order`, and empties it in that order. Gives the three times.
#[inline(never)]
fn round<A: Arena>(arena: &mut A, label: &str, order: &[usize]) -> [Duration; 3] {
    let mut keys = Vec::with_capacity(order.len());
    let start = Instant::now();
    keys.extend(order.iter().map(|_| arena.spawn(black_box(label), 1)));
    let spawn = start.elapsed();
    let keys: Vec<_> = order.iter().map(|&index| keys[index]).collect();
    let start = Instant::now();
    let found: u64 = keys.iter().filter_map(|&key| arena.resolve(black_box(key))).sum();
    let resolve = start.elapsed();
    let start = Instant::now();
    let removed: u64 = keys.iter().filter_map(|&key| arena.despawn(black_box(key))).sum();
    let despawn = start.elapsed();
    assert_eq!([found, removed], [order.len() as u64; 2]);
    [spawn, resolve, despawn]
}

fn median_nanoseconds(rounds: &[[Duration; 3]], operation: usize) -> f64 {
    let mut times: Vec<_> = rounds.iter().map(|round| round[operation]).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e9 / f64::from(SLOTS)
}

fn main() {
    let mut order: Vec<_> = (0..SLOTS as usize).collect();
    Random::new(1).shuffle(&mut order);
    println!(
        "Arena with no sink, {SLOTS} slots, median ns. Target: {TARGET} times the faster of the other two."
    );
    println!("{:<22}{:>10}{:>10}{:>13}{:>8}", "", "tickscope", "slotmap", "thunderdome", "ratio");
    // An empty label allocates nothing, which leaves only the arenas' own work.
    for (case, label) in [("labelled", "Goblin"), ("no label", "")] {
        let mut ours = EntityRegistry::new(Config::default().capacity(SLOTS), black_box(Trace::off()));
        let mut slotmap = slotmap::SlotMap::with_capacity(order.len());
        let mut thunderdome = thunderdome::Arena::with_capacity(order.len());
        let mut times = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            times[0].push(round(&mut ours, label, &order));
            times[1].push(round(&mut slotmap, label, &order));
            times[2].push(round(&mut thunderdome, label, &order));
        }
        for (index, operation) in ["spawn", "resolve", "despawn"].into_iter().enumerate() {
            let [ours, slotmap, thunderdome] =
                times.each_ref().map(|rounds| median_nanoseconds(rounds, index));
            let ratio = ours / slotmap.min(thunderdome);
            let verdict = if ratio <= TARGET { "met" } else { "MISSED" };
            let name = format!("{operation}, {case}");
            println!("{name:<22}{ours:>10.2}{slotmap:>10.2}{thunderdome:>13.2}{ratio:>8.2}  {verdict}");
        }
    }
}
