//! `cargo xtask catalogue`: runs every faulty solver on every candidate puzzle, and stores the
//! results.
//!
//! The facility's starts are few, and all are listed. Of the mazes, a pool is generated for each
//! size, and the most informative are kept.

use rayon::prelude::*;
use rtg_core::enumerate::Enumeration;
use rtg_core::vault::Vault;
use rtg_core::{Answer, Monitor, Part, Puzzle, PuzzleKind};
use rtg_mistakes::{
    Case, FaultySolver, Group, Names, PartAnswers, Prediction, Start, take_most_informative,
    write_cases,
};
use rtg_random::{maze, official_maze};

use crate::generated_file::Mode;

const SHARED_INITIALS_KEPT: usize = 6;

/// Mazes of one size, from which the most informative are kept.
struct Pool {
    group: Group,
    side: u16,
    keys: u8,
    /// How many seeds are tried, and how many of their mazes are kept.
    seeds: u64,
    kept: usize,
    /// A mistake that seldom shows. Only the mazes on which it does are looked at further.
    must_catch: Option<&'static str>,
}

const POOLS: [Pool; 14] = [
    Pool::new(Group::Official, 9, 4, 600, 6),
    Pool::new(Group::Official, 13, 7, 250, 20),
    Pool::new(Group::Official, 17, 8, 60, 12),
    Pool::new(Group::Official, 29, 9, 10, 4),
    Pool::new(Group::Official, 17, 10, 600, 12).catching("quadrants-alone"),
    Pool::new(Group::Official, 17, 11, 2500, 12).catching("visited-per-robot"),
    Pool::new(Group::Official, 13, 6, 1200, 5).catching("longest-leg-estimate"),
    Pool::new(Group::FullSize, 81, 26, 30, 8),
    Pool::new(Group::FullSize, 81, 26, 40, 4).catching("quadrants-alone"),
    Pool::new(Group::Small, 9, 6, 100, 12),
    Pool::new(Group::Small, 13, 7, 30, 8),
    Pool::new(Group::Loops, 9, 5, 60, 8),
    Pool::new(Group::Loops, 13, 6, 30, 8),
    Pool::new(Group::Loops, 13, 5, 300, 8).catching("one-route"),
];

/// A maze is left out if a search from key to key has more states than this in one of its parts.
/// Some solvers flood the whole maze for each state.
const MOST_STATES: u64 = 600;

/// A person cannot work with a wider maze than this. So wider ones are stored with `diagnose`, and
/// not in the catalogue that `solve` and the page also hold.
const LARGEST_SHOWN: usize = 17;

/// Writes or checks the files.
pub fn run(mode: Mode) -> anyhow::Result<()> {
    let (small, large) =
        POOLS.iter().flat_map(Pool::best_cases).partition(|case| case.size() <= LARGEST_SHOWN);
    for (path, cases) in [
        ("crates/mistakes/src/catalogue/facility.txt", facilities()),
        ("crates/mistakes/src/catalogue/vault.txt", small),
        ("crates/diagnose/src/investigation/large_mazes.txt", large),
    ] {
        mode.write_or_check(path, write_cases(&cases).as_bytes(), "catalogue")?;
    }
    Ok(())
}

fn facilities() -> Vec<Case> {
    let names = Names::with_different_initials(0);
    let official = facility_cases(Group::Official, names, Start::all(5, 3));
    let small = facility_cases(Group::Small, names, (1..=3).flat_map(|pairs| Start::all(pairs, 4)));
    let names = Names::SHARING_INITIALS;
    let mixed_up = Start::all(5, 3)
        .filter(|start| start.facility(names).is_some_and(|it| shows("first-letter", &it.into())))
        .take(2 * SHARED_INITIALS_KEPT);
    let shared = facility_cases(Group::SharedInitials, names, mixed_up);
    [official, most_informative(shared, SHARED_INITIALS_KEPT), small].concat()
}

fn facility_cases(group: Group, names: Names, starts: impl Iterator<Item = Start>) -> Vec<Case> {
    let facilities: Vec<_> = starts.filter_map(|start| start.facility(names)).collect();
    facilities.into_par_iter().filter_map(|start| with_predictions(group, start.into())).collect()
}

impl Pool {
    const fn new(group: Group, side: u16, keys: u8, seeds: u64, kept: usize) -> Self {
        Self { group, side, keys, seeds, kept, must_catch: None }
    }

    const fn catching(self, mistake: &'static str) -> Self {
        Self { must_catch: Some(mistake), ..self }
    }

    fn case(&self, seed: u64) -> Option<Case> {
        let puzzle = Puzzle::from(match self.group {
            Group::Loops => maze(self.side, u32::from(self.side) / 3, self.keys, seed).ok()?,
            Group::Small => maze(self.side, 0, self.keys, seed).ok()?,
            _ => official_maze(self.side, self.keys, seed)?,
        });
        let is_quick =
            |part| matches!(puzzle.part(part), Ok(Puzzle::Vault(vault)) if has_few_states(&vault));
        let is_wanted = self.must_catch.is_none_or(|mistake| shows(mistake, &puzzle))
            && is_quick(Part::One)
            && is_quick(Part::Two);
        is_wanted.then(|| with_predictions(self.group, puzzle.clone()))?
    }

    fn best_cases(&self) -> Vec<Case> {
        let cases = (0..self.seeds).into_par_iter().filter_map(|seed| self.case(seed));
        most_informative(cases.collect(), self.kept)
    }
}

fn has_few_states(vault: &Vault) -> bool {
    let monitor = Monitor::unlimited();
    let Ok(mut walk) = Enumeration::by_keys(vault, &monitor) else { return false };
    while walk.layers().iter().sum::<u64>() <= MOST_STATES && walk.advance(&monitor).is_ok() {
        if walk.is_complete() {
            return true;
        }
    }
    false
}

/// Whether every solver with that `mistake` is sure to be wrong in some part of `puzzle`.
fn shows(mistake: &str, puzzle: &Puzzle) -> bool {
    let case = Case::solve(Group::Official, puzzle.clone(), &Monitor::unlimited());
    let solvers = FaultySolver::all(puzzle.kind());
    solvers.into_iter().filter(|solver| solver.mistake() == mistake).all(|solver| {
        case.parts.iter().any(|answers| {
            let prediction = predict(solver, puzzle, answers);
            !prediction.is_empty() && !prediction.contains(&answers.expected)
        })
    })
}

/// What the `solver` can give in the part of those `answers`. It is empty if that takes too long.
fn predict(solver: FaultySolver, puzzle: &Puzzle, answers: &PartAnswers) -> Prediction {
    // A limit in time would make the files depend on the machine.
    let most_expansions = if puzzle.kind() == PuzzleKind::Vault { 20_000 } else { 1_000_000 };
    let monitor = Monitor::unlimited().with_expansion_limit(most_expansions);
    let prediction = answers.expected.and_then(|steps| {
        solver.predict(puzzle, answers.part, &Answer::Solved { steps }, &monitor).ok()
    });
    prediction.unwrap_or_default()
}

fn most_informative(mut cases: Vec<Case>, count: usize) -> Vec<Case> {
    take_most_informative(&mut cases, &[Part::One, Part::Two], count)
}

/// The case of a `puzzle`, if its parts can be solved as its `group` needs: part 1 for a small
/// facility, and both for all others.
fn with_predictions(group: Group, puzzle: Puzzle) -> Option<Case> {
    let mut case = Case::solve(group, puzzle, &Monitor::unlimited());
    case.parts.retain(|answers| answers.expected.is_some());
    let has_moves = case.part(Part::One).is_some_and(|answers| answers.expected > Some(0));
    if !(has_moves && (group == Group::Small || case.has_both_plans())) {
        return None;
    }
    let solvers = FaultySolver::all(case.puzzle.kind());
    for answers in &mut case.parts {
        answers.predictions =
            solvers.iter().map(|&solver| predict(solver, &case.puzzle, answers)).collect();
    }
    Some(case)
}
