use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickscope_core::arena::{ArenaError, CombatWorld, Config, EntityId, EntityRegistry, Reuse, Targeting};
use tickscope_engine::analysis::report;
use tickscope_systems::Trace;
use tickscope_tests::{assert_passes, files, gallery, kinds, read, run, run_with};

#[test]
fn goblin_b_is_hit_only_under_slot() {
    for (target, hp, findings) in
        [("slot", "65", &["wrong-occupant"][..]), ("handle", "100", &[]), ("sweep", "100", &[])]
    {
        let recording = run_with(&gallery("arena/goblin"), &[("target", target)]);
        assert_eq!(report::expectations(&recording).last().unwrap().actual, hp);
        assert_eq!(kinds(&recording), findings);
    }
}

#[test]
fn the_suite_fails_five_cases_under_slot_and_none_otherwise() {
    let suite: Vec<_> = files("scenarios/arena/suite", "tick").iter().map(read).collect();
    assert_eq!(suite.len(), 13);
    let failing = |target| -> Vec<_> {
        (1..)
            .zip(&suite)
            .filter(|(_, text)| !report::passed(&run_with(text, &[("target", target)])))
            .map(|(case, _)| case)
            .collect()
    };
    assert_eq!(failing("slot"), [8, 9, 10, 11, 12]);
    assert_eq!(failing("handle"), [0; 0]);
    assert_eq!(failing("sweep"), [0; 0]);
}

#[test]
fn the_gallery_shows_what_it_says() {
    assert_eq!(kinds(&run(&gallery("arena/wrap-around"))), ["wrong-occupant"]);
    assert_passes(&run_with(&gallery("arena/wrap-around"), &[("generation-bits", "3")]));
    assert_passes(&run(&gallery("arena/reuse-never")));
    assert_passes(&run(&gallery("arena/sweep-cost")));
    assert_eq!(kinds(&run(&gallery("arena/crowded-fight"))), ["wrong-occupant"; 3]);
}

#[test]
fn a_handle_dies_with_its_life() {
    let mut registry = EntityRegistry::new(Config::default(), Trace::off());
    let id = registry.spawn("first", 1).unwrap();
    let handle = registry.capture(id).unwrap();
    assert_eq!((handle.id(), handle.generation()), (EntityId(0), 1));
    registry.despawn(id).unwrap();
    assert_eq!((registry.resolve(handle), registry.capture(id)), (None, None));
    registry.spawn("second", 1).unwrap();
    assert_eq!(registry.resolve(handle), None);
    assert_eq!(registry.find(id).unwrap().label(), "second");
    assert_eq!(registry.despawn(EntityId(8)), Err(ArenaError::UnknownSlot(EntityId(8))));
}

#[derive(Clone, Debug)]
enum Op {
    Spawn(u64),
    Despawn(u32),
    Damage(u32, u64, u64),
    Tick,
}

const CAPACITY: u32 = 4;

/// The arena as one would first explain it: every life has a number that is never used again.
#[derive(Default)]
struct Model {
    /// Slot to life number and HP.
    living: BTreeMap<u32, (u64, u64)>,
    freed: Vec<u32>,
    used: u32,
    lives: u64,
    /// Due tick, slot, life number, amount.
    hits: Vec<(u64, u32, u64, u64)>,
    now: u64,
}

impl Model {
    fn free_slot(&mut self, reuse: Reuse) -> Option<u32> {
        let index = match reuse {
            Reuse::Lifo => self.freed.len().checked_sub(1),
            Reuse::Fifo => (!self.freed.is_empty()).then_some(0),
            Reuse::Lowest => (0..self.freed.len()).min_by_key(|&index| self.freed[index]),
            _ => None,
        };
        if let Some(index) = index {
            return Some(self.freed.remove(index));
        }
        self.used += 1;
        (self.used <= CAPACITY).then(|| self.used - 1)
    }

    /// The slot concerned, or `None` for a refusal.
    fn apply(&mut self, op: &Op, target: Targeting, reuse: Reuse) -> Option<u32> {
        match *op {
            Op::Spawn(0) | Op::Damage(_, 0, _) | Op::Damage(_, _, 0) => None,
            Op::Spawn(hp) => {
                let slot = self.free_slot(reuse)?;
                self.lives += 1;
                self.living.insert(slot, (self.lives, hp));
                Some(slot)
            }
            Op::Despawn(slot) => {
                self.living.remove(&slot)?;
                self.freed.push(slot);
                self.hits.retain(|hit| target != Targeting::Sweep || hit.1 != slot);
                Some(slot)
            }
            Op::Damage(slot, amount, delay) => {
                self.hits.push((self.now + delay, slot, self.living.get(&slot)?.0, amount));
                Some(slot)
            }
            Op::Tick => {
                self.now += 1;
                for (_, slot, meant, amount) in self.hits.extract_if(.., |hit| hit.0 == self.now) {
                    if let Some((_, hp)) = self
                        .living
                        .get_mut(&slot)
                        .filter(|(life, _)| target == Targeting::Slot || *life == meant)
                    {
                        *hp = hp.saturating_sub(amount);
                    }
                }
                Some(0)
            }
        }
    }
}

fn apply(world: &mut CombatWorld, op: &Op) -> Option<u32> {
    match *op {
        Op::Spawn(hp) => world.spawn("x", hp).ok().map(|id| id.0),
        Op::Despawn(slot) => world.despawn(EntityId(slot)).ok().map(|()| slot),
        Op::Damage(slot, amount, delay) => {
            world.schedule_damage(EntityId(slot), amount, delay, "").ok().map(|()| slot)
        }
        Op::Tick => {
            world.tick();
            Some(0)
        }
    }
}

fn op() -> impl Strategy<Value = Op> {
    prop_oneof![
        (0..60u64).prop_map(Op::Spawn),
        (0..=CAPACITY).prop_map(Op::Despawn),
        (0..=CAPACITY, 0..40u64, 0..5u64).prop_map(|(slot, amount, delay)| Op::Damage(slot, amount, delay)),
        Just(Op::Tick),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_arena_matches_a_plain_model_with_or_without_a_sink(
        ops in prop::collection::vec(op(), 0..80),
        target in prop::sample::select(&[Targeting::Handle, Targeting::Slot, Targeting::Sweep][..]),
        reuse in prop::sample::select(&[Reuse::Lifo, Reuse::Fifo, Reuse::Lowest, Reuse::Never][..]),
    ) {
        let config = Config::default().target(target).reuse(reuse).capacity(CAPACITY);
        let mut worlds = [Trace::off(), Trace::to(|_| ())].map(|trace| CombatWorld::new(config, trace));
        let mut model = Model::default();
        for op in &ops {
            let expected = model.apply(op, target, reuse);
            for world in &mut worlds {
                prop_assert_eq!(apply(world, op), expected);
                prop_assert_eq!((world.now(), world.pending()), (model.now, model.hits.len()));
                for slot in 0..CAPACITY {
                    let hp = world.try_get_entity(EntityId(slot)).map(|entity| entity.hp());
                    prop_assert_eq!(hp, model.living.get(&slot).map(|living| living.1));
                }
            }
        }
    }
}
