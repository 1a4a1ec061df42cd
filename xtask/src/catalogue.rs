//! `cargo xtask catalogue`: runs every faulty solver on every candidate puzzle, and stores the results.
//!
//! The facility's starts are few, and all are listed. Of the mazes, a pool is generated for each
//! size, and the most informative are kept.

use rayon::prelude::*;
use rtg_core::{Answer, Monitor, Part, Puzzle, PuzzleKind};
use rtg_diagnosis::{Case, FaultySolver, Group, Names, Start, take_most_informative, write_cases};
use rtg_generate::{framed, has_a_key_in_each_quadrant, maze};

use crate::generated_file::Mode;

/// A puzzle on which a faulty solver needs more is left out. A limit in time would make the files
/// depend on the machine.
const MOST_EXPANSIONS: u64 = 1_000_000;
const SHARED_INITIALS_KEPT: usize = 6;

/// Mazes of one size: how many seeds are tried, and how many mazes are kept.
struct Pool {
    group: Group,
    side: u16,
    loops: u32,
    keys: u8,
    seeds: u64,
    kept: usize,
}

const POOLS: [Pool; 8] = [
    Pool { group: Group::Official, side: 9, loops: 0, keys: 6, seeds: 600, kept: 16 },
    Pool { group: Group::Official, side: 13, loops: 0, keys: 8, seeds: 600, kept: 20 },
    Pool { group: Group::Official, side: 17, loops: 0, keys: 9, seeds: 200, kept: 12 },
    Pool { group: Group::Official, side: 25, loops: 0, keys: 9, seeds: 60, kept: 6 },
    Pool { group: Group::Official, side: 41, loops: 0, keys: 9, seeds: 20, kept: 4 },
    Pool { group: Group::FullSize, side: 13, loops: 0, keys: 7, seeds: 100, kept: 16 },
    Pool { group: Group::Loops, side: 9, loops: 3, keys: 5, seeds: 200, kept: 8 },
    Pool { group: Group::Loops, side: 13, loops: 5, keys: 7, seeds: 200, kept: 12 },
];

/// Where more mazes are sought for a faulty solver that the pools seldom catch, and how many
/// wrong answers it should end up with.
const SEARCHED: Pool =
    Pool { group: Group::Official, side: 15, loops: 0, keys: 9, seeds: 20_000, kept: 8 };

/// Mazes with a longer side are of no use to a person, so only `diagnose` holds them.
const LARGEST_SHOWN: usize = 17;

/// Writes or checks the files.
pub fn run(mode: Mode) -> anyhow::Result<()> {
    let mazes = with_rare_failures(POOLS.iter().flat_map(Pool::best_cases).collect());
    let (small, large) = mazes.into_iter().partition(|case| case.size() <= LARGEST_SHOWN);
    for (path, cases) in [
        ("crates/diagnosis/src/catalogue/facility.txt", facilities()),
        ("crates/diagnosis/src/catalogue/vault.txt", small),
        ("crates/diagnose/src/large_mazes.txt", large),
    ] {
        mode.write_or_check(path, write_cases(&cases).as_bytes(), "catalogue")?;
    }
    Ok(())
}

fn facilities() -> Vec<Case> {
    let cases = |group, names, starts: Vec<Start>| -> Vec<Case> {
        starts
            .par_iter()
            .filter_map(|start| with_predictions(group, start.facility(names)?.into()))
            .collect()
    };
    let names = Names::with_different_initials(0);
    let official = cases(Group::Official, names, Start::all(5, 3).collect());
    let small =
        cases(Group::Small, names, (1..=3).flat_map(|pairs| Start::all(pairs, 4)).collect());
    let mut shared =
        cases(Group::SharedInitials, Names::SHARING_INITIALS, Start::all(5, 3).collect());
    // Shared initials matter only where they change what some faulty solver gives.
    let mut with_other_names = official.iter();
    shared.retain(|case| {
        with_other_names
            .next()
            .is_some_and(|other| other.keys[0].predictions != case.keys[0].predictions)
    });
    [official, most_informative(shared, SHARED_INITIALS_KEPT), small].concat()
}

impl Pool {
    fn maze(&self, seed: u64) -> Option<Puzzle> {
        let vault =
            maze(self.side, self.loops, self.keys, seed).ok().filter(has_a_key_in_each_quadrant)?;
        Some(if self.group == Group::FullSize { framed(&vault)? } else { vault }.into())
    }

    fn case(&self, seed: u64) -> Option<Case> {
        with_predictions(self.group, self.maze(seed)?)
    }

    fn best_cases(&self) -> Vec<Case> {
        most_informative(
            (0..self.seeds).into_par_iter().filter_map(|seed| self.case(seed)).collect(),
            self.kept,
        )
    }
}

/// Adds mazes to the `cases` until each faulty solver is wrong often enough to be recognised.
fn with_rare_failures(mut cases: Vec<Case>) -> Vec<Case> {
    let mut seeds = 0..SEARCHED.seeds;
    for (index, solver) in FaultySolver::all(PuzzleKind::Vault).into_iter().enumerate() {
        let keys = cases.iter().flat_map(|case| &case.keys);
        let failures = keys.filter(|key| key.predictions[index] != key.expected).count();
        let catching = seeds
            .by_ref()
            .filter(|&seed| SEARCHED.maze(seed).is_some_and(|maze| is_wrong_on(solver, maze)));
        cases.extend(
            catching
                .filter_map(|seed| SEARCHED.case(seed))
                .take(SEARCHED.kept.saturating_sub(failures)),
        );
    }
    cases
}

fn is_wrong_on(solver: FaultySolver, maze: Puzzle) -> bool {
    let monitor = Monitor::unlimited().with_expansion_limit(MOST_EXPANSIONS);
    let case = Case::solve(SEARCHED.group, maze, &monitor);
    case.keys.iter().any(|key| {
        let Some(steps) = key.expected else { return false };
        let predicted = solver.predict(&case.puzzle, key.part, &Answer::Solved { steps }, &monitor);
        predicted.is_ok_and(|predicted| predicted != key.expected)
    })
}

fn most_informative(mut cases: Vec<Case>, count: usize) -> Vec<Case> {
    take_most_informative(&mut cases, &[Part::One, Part::Two], count)
}

/// The case of a `puzzle`, if its parts can be solved as its `group` needs: part 1 for a small
/// facility, and both for all others.
fn with_predictions(group: Group, puzzle: Puzzle) -> Option<Case> {
    let monitor = Monitor::unlimited().with_expansion_limit(MOST_EXPANSIONS);
    let mut case = Case::solve(group, puzzle, &monitor);
    case.keys.retain(|key| key.expected.is_some());
    let has_moves = case.key(Part::One).is_some_and(|key| key.expected > Some(0));
    if !(has_moves && (group == Group::Small || case.has_both_plans())) {
        return None;
    }
    let solvers = FaultySolver::all(case.puzzle.kind());
    for key in &mut case.keys {
        let answer = Answer::Solved { steps: key.expected? };
        let predict =
            |solver: &FaultySolver| solver.predict(&case.puzzle, key.part, &answer, &monitor).ok();
        key.predictions = solvers.iter().map(predict).collect::<Option<_>>()?;
    }
    Some(case)
}
