//! The mazes that only a solver that can be run is given: large ones, and random ones.

use rtg_core::{Monitor, PuzzleKind};
use rtg_diagnosis::{Case, Group, read_cases};
use rtg_generate::{has_a_key_in_each_quadrant, maze, with_a_key_locked_in};

/// The sides and key counts of the mazes that each seed adds, and how many it adds of each.
const RANDOM_MAZES: [(u16, u8); 5] = [(9, 5), (13, 7), (17, 8), (25, 9), (41, 9)];
const RANDOM_MAZES_PER_SIZE: usize = 8;
const UNSOLVABLE_MAZES: usize = 2;

/// The cases that are added to the catalogue of that `kind` of puzzle.
pub fn more_cases(kind: PuzzleKind, seed: u64) -> Vec<Case> {
    match kind {
        PuzzleKind::Facility => Vec::new(),
        PuzzleKind::Vault => {
            [read_cases(include_str!("large_mazes.txt"), seed), random_mazes(seed)].concat()
        }
    }
}

/// Random mazes, to catch bugs that the catalogue does not list.
fn random_mazes(seed: u64) -> Vec<Case> {
    let mazes = |(side, keys)| {
        let seeds = (0..).map(move |nth| seed.rotate_left(32).wrapping_add(nth));
        seeds
            .filter_map(move |seed| maze(side, 0, keys, seed).ok())
            .filter(has_a_key_in_each_quadrant)
    };
    let official =
        RANDOM_MAZES.into_iter().flat_map(|size| mazes(size).take(RANDOM_MAZES_PER_SIZE));
    let unsolvable = mazes(RANDOM_MAZES[0]).filter_map(|vault| with_a_key_locked_in(&vault));
    let official = official.map(|vault| (Group::Official, vault));
    official
        .chain(unsolvable.take(UNSOLVABLE_MAZES).map(|vault| (Group::Unsolvable, vault)))
        .map(|(group, vault)| Case::solve(group, vault.into(), &Monitor::unlimited()))
        .collect()
}
