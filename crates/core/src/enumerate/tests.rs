//! The walk against a naive one, the count against the walk, and checkpoints.

mod grades;
mod graphs;

use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::count;
use super::enumeration::Enumeration;
use super::frames::CheckpointError;
use crate::testing::Model;
use crate::testing::puzzle;
use crate::{Monitor, Puzzle};
use rtg_naive::{facility, naive_layers, seeded, vault};

fn finished(mut walk: Enumeration, threads: usize) -> Enumeration {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    while !walk.is_complete() {
        pool.install(|| walk.advance(&Monitor::unlimited())).unwrap();
    }
    walk
}

fn at_depth(puzzle: &Puzzle, symmetry: bool, depth: usize) -> Enumeration {
    let mut walk = Enumeration::new(puzzle, symmetry).unwrap();
    for _ in 0..depth {
        walk.advance(&Monitor::unlimited()).unwrap();
    }
    walk
}

fn saved(walk: &Enumeration) -> Vec<u8> {
    let mut bytes = Vec::new();
    walk.save(&mut bytes).unwrap();
    bytes
}

fn resume(puzzle: &Puzzle, symmetry: bool, bytes: &[u8]) -> Result<Enumeration, CheckpointError> {
    at_depth(puzzle, symmetry, 0).resume(bytes, &Monitor::unlimited())
}

/// The walk of `puzzle`, saved at `depth` and finished from there.
fn resumed(puzzle: &Puzzle, symmetry: bool, depth: usize, threads: usize) -> Enumeration {
    let checkpoint = saved(&at_depth(puzzle, symmetry, depth));
    finished(resume(puzzle, symmetry, &checkpoint).unwrap(), threads)
}

fn walked_total(puzzle: &Puzzle) -> u128 {
    finished(at_depth(puzzle, true, 0), 2).layers().iter().sum::<u64>().into()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_facility_walk_is_the_naive_one(
        start in facility::Naive::any(),
        symmetry: bool,
        depth in 0..12_usize,
        threads in 1..6_usize,
    ) {
        let canonical = |state: &facility::Naive| {
            if symmetry { state.sorted() } else { state.clone() }
        };
        let expected = naive_layers(canonical(&start), |state| {
            state.successors().iter().map(canonical).collect()
        });
        let walk = resumed(&start.puzzle(), symmetry, depth, threads);
        assert_eq!((walk.layers(), walk.goal_depth()), (&expected[..], start.distance()));
    }

    #[test]
    fn a_vault_walk_is_the_naive_one(
        maze in vault::Naive::scattered(),
        depth in 0..12_usize,
        threads in 1..6_usize,
    ) {
        let walk = resumed(&maze.puzzle(), true, depth, threads);
        let expected = naive_layers(maze.start(), |state| maze.steps(state));
        assert_eq!((walk.layers(), walk.goal_depth()), (&expected[..], maze.distance_by_steps()));
    }

    #[test]
    fn a_count_is_the_walked_total(start in facility::Naive::standard()) {
        let puzzle = start.puzzle();
        let walked = walked_total(&puzzle);
        let is_connected = start.distance().is_some() && walked > 1;
        assert_eq!(count(&puzzle, true), is_connected.then_some(walked));
    }
}

#[test]
fn a_count_is_the_walked_total_past_every_cap() {
    for (floors, pairs) in [3, 4].into_iter().cartesian_product([1, 2, 10, 19]) {
        let start = facility::Naive { floors, capacity: 2, elevator: 0, items: vec![0; 2 * pairs] };
        let puzzle = start.puzzle();
        assert_eq!(count(&puzzle, true), Some(walked_total(&puzzle)));
    }
}

#[test]
fn a_walk_that_is_wide_enough_for_dense_ranks_is_the_naive_one() {
    let start = facility::Naive { floors: 4, capacity: 2, elevator: 0, items: vec![0; 14] };
    let puzzle = start.puzzle();
    let expected = naive_layers(start, |state| {
        state.successors().iter().map(facility::Naive::sorted).collect()
    });
    assert!(expected.iter().any(|&width| width > 500));
    for (depth, threads) in [(0, 1), (30, 3)] {
        assert_eq!(resumed(&puzzle, true, depth, threads).layers(), expected);
    }
}

#[test]
fn states_are_listed_in_order() {
    assert_eq!(
        at_depth(&puzzle(FACILITY), true, 1).states(),
        ["E2 (1,1) (1,2)", "E2 (1,1) (2,2)", "E2 (1,2)x2", "E2 (2,1)x2"]
    );
    assert_eq!(at_depth(&puzzle("#a@.#"), true, 1).states(), ["(1,2) keys=a", "(1,4) keys="]);
}

const FACILITY: &str = "F1 E AG AM BG BM";
const VAULT: &str = "#a.@.A.b#\n#@#######";

/// Written by format version 1 at depth 4. They are never to be regenerated.
#[test]
fn checkpoints_of_version_1_still_resume() {
    let samples: [(_, _, &[u8]); 3] = [
        (FACILITY, true, include_bytes!("samples/v1-census.checkpoint")),
        (FACILITY, false, include_bytes!("samples/v1-named.checkpoint")),
        (VAULT, true, include_bytes!("samples/v1-vault.checkpoint")),
    ];
    for (text, symmetry, sample) in samples {
        let walk = resume(&puzzle(text), symmetry, sample).unwrap();
        assert_eq!(walk.states(), at_depth(&puzzle(text), symmetry, 4).states());
        assert_eq!(finished(walk, 1).layers(), resumed(&puzzle(text), symmetry, 0, 1).layers());
    }
}

/// Written by format version 1 at depth 1. It is never to be regenerated.
#[test]
fn a_checkpoint_by_keys_of_version_1_still_resumes() {
    let fresh =
        Enumeration::by_keys(crate::testing::vault(&puzzle(VAULT)), &Monitor::unlimited()).unwrap();
    let sample: &[u8] = include_bytes!("samples/v1-by-keys.checkpoint");
    let walk = fresh.resume(sample, &Monitor::unlimited()).unwrap();
    assert_eq!(walk.states(), ["@a keys=a", "a@ keys=a"]);
    assert_eq!(finished(walk, 1).layers(), [1, 2, 4]);
}

#[test]
fn resuming_heeds_the_memory_limit() {
    let mut rows = vec![vec![b'.'; 600]; 600];
    rows[300][300] = b'@';
    let room = Puzzle::from(crate::vault::Vault::new(&rows).unwrap());
    let checkpoint = saved(&at_depth(&room, true, 400));
    let resume = |bytes| {
        let monitor = Monitor::unlimited().with_memory_limit(bytes);
        at_depth(&room, true, 0).resume(&checkpoint[..], &monitor)
    };
    assert!(matches!(resume(1 << 20), Err(CheckpointError::Stopped(crate::Stop::Memory))));
    assert_eq!(resume(4 << 20).unwrap().layers().len(), 401);
}

#[test]
fn any_damage_is_noticed() {
    let puzzle = puzzle(FACILITY);
    let good = saved(&at_depth(&puzzle, true, 3));
    let flipped = (0..good.len()).cartesian_product([0x01, 0x80]).map(|(at, bit)| {
        let mut bytes = good.clone();
        bytes[at] ^= bit;
        bytes
    });
    let cut = (0..good.len()).map(|length| good[..length].to_vec());
    for bytes in flipped.chain(cut).chain([[&good[..], b"\0"].concat()]) {
        assert!(resume(&puzzle, true, &bytes).is_err());
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let good = saved(&at_depth(&puzzle(FACILITY), true, 3));
    for (text, symmetry, bytes, says) in [
        (FACILITY, false, &good[..], "another puzzle"),
        ("F2 AM\nF1 E AG BG BM", true, &good, "another puzzle"),
        (FACILITY, true, FACILITY.as_bytes(), "not a checkpoint"),
        (FACILITY, true, b"RTGWALK\n\x02\0\0\0", "format version 2"),
        (FACILITY, true, &good[..good.len() - 1], "damaged"),
    ] {
        let refusal = resume(&puzzle(text), symmetry, bytes).unwrap_err().to_string();
        assert!(refusal.contains(says), "{refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_walk_by_keys_counts_what_a_naive_one_does_and_resumes(
        maze in prop_oneof![vault::Naive::scattered(), vault::Naive::corridors()],
    ) {
        let puzzle = maze.puzzle();
        let start = || Enumeration::by_keys(crate::testing::vault(&puzzle), &Monitor::unlimited()).unwrap();
        let mut walk = start();
        let mut layer = HashSet::from([maze.start()]);
        while !layer.is_empty() {
            assert_eq!(walk.states().len(), layer.len());
            layer = layer.iter().flat_map(|state| maze.next_keys(state)).map(|(next, _)| next).collect();
            let checkpoint = saved(&walk);
            assert!(resume(&puzzle, true, &checkpoint).is_err());
            walk = start().resume(&checkpoint[..], &Monitor::unlimited()).unwrap();
            walk.advance(&Monitor::unlimited()).unwrap();
        }
        assert!(walk.is_complete());
    }
}
