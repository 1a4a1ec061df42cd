//! Both puzzles' rules as naively as they can be written, for the tests of the other crates.
//!
//! The models work on plain numbers and characters. This crate depends on no other of ours, so no
//! expected value can come from the code under test.
#![expect(missing_docs, clippy::unwrap_used, reason = "only tests use this crate")]

pub mod facility;
pub mod vault;

use proptest::test_runner::{Config, RngSeed};

/// How many times the usual number of cases a test tries. The variable `RTG_TEST_EFFORT` sets it.
pub fn effort() -> u32 {
    std::env::var("RTG_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// The configuration of a property test that usually tries that many `cases`.
pub fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(2016),
        failure_persistence: None,
        ..Config::with_cases(cases * effort())
    }
}

/// The sizes of the layers of a breadth-first search.
pub fn naive_layers<T: Clone + Eq + std::hash::Hash>(
    start: T,
    next: impl Fn(&T) -> Vec<T>,
) -> Vec<u64> {
    let mut seen = std::collections::HashSet::from([start.clone()]);
    let layers = std::iter::successors(Some(vec![start]), |layer| {
        let fresh: Vec<_> =
            layer.iter().flat_map(&next).filter(|state| seen.insert(state.clone())).collect();
        (!fresh.is_empty()).then_some(fresh)
    });
    layers.map(|layer| layer.len() as u64).collect()
}
