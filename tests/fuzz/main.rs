//! Fuzzes the reader that the variable `READER` names.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tickscope_systems::random::Random;
use tickscope_tests::fuzz::{READERS, Target, mutate, seeds};

static READER: LazyLock<(&str, Target)> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    READERS.into_iter().find(|(name, _)| *name == wanted).expect("READER names a reader")
});
static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| seeds(READER.0));

fuzz_target!(|bytes: &[u8]| {
    READER.1(bytes);
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = Random::new(seed.into());
    let mutant = match random.below(10) {
        0 => random.pick(&SEEDS).cloned().unwrap_or_default(),
        1..=5 => mutate(&bytes[..size], &mut random),
        _ => return fuzzer_mutate(bytes, size, most),
    };
    let size = mutant.len().min(most);
    bytes[..size].copy_from_slice(&mutant[..size]);
    size
});
