//! The mazes that are added to the catalogue when the solver can be run: large ones, which a person
//! could not type in, and random ones.

use rtg_core::vault::Vault;
use rtg_core::{Monitor, Part, PuzzleKind};
use rtg_mistakes::{Case, Catalogue, Group, read_cases};
use rtg_random::{maze, official_maze, with_a_key_locked_in, with_other_letters};

use crate::args::Args;

/// The sides and key counts of the official mazes that each seed adds, and how many it adds of
/// each.
const RANDOM_MAZES: [(u16, u8); 4] = [(13, 7), (17, 8), (25, 9), (41, 10)];
const RANDOM_MAZES_PER_SIZE: usize = 8;
const MAZES_WITH_OTHER_LETTERS: usize = 12;
const UNSOLVABLE_MAZES: usize = 2;

/// The puzzles of that `kind` for these `parts`, with the user's `own`.
pub fn catalogue(args: &Args, kind: PuzzleKind, parts: &[Part], own: Option<Case>) -> Catalogue {
    // A person is shown only the stored cases, which are small enough to type in.
    let added = if args.ask { Vec::new() } else { more_cases(kind, args.seed) };
    Catalogue::new(kind, parts, args.seed, own.into_iter().chain(added).collect())
}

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
    let seeds = || (0..).map(move |nth| seed.rotate_left(32).wrapping_add(nth));
    let official = |(side, keys)| seeds().filter_map(move |seed| official_maze(side, keys, seed));
    let renamed = official(RANDOM_MAZES[0])
        .zip(seeds())
        .filter_map(|(vault, seed)| with_other_letters(&vault, seed));
    let unsolvable = seeds().filter_map(|seed| with_a_key_locked_in(&maze(9, 0, 5, seed).ok()?));
    let case = |group| move |vault: Vault| Case::solve(group, vault.into(), &Monitor::unlimited());
    let mut cases: Vec<_> = RANDOM_MAZES
        .into_iter()
        .flat_map(|size| official(size).take(RANDOM_MAZES_PER_SIZE))
        .map(case(Group::Official))
        .collect();
    cases.extend(renamed.take(MAZES_WITH_OTHER_LETTERS).map(case(Group::OtherLetters)));
    cases.extend(unsolvable.take(UNSOLVABLE_MAZES).map(case(Group::Unsolvable)));
    cases
}
