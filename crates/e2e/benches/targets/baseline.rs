//! Our searches against the `pathfinding` crate's, on the very same successor function and bound.

use std::convert::Infallible;

use anyhow::{Context, bail, ensure};
use rtg_core::enumerate::Enumeration;
use rtg_core::facility::{CensusSpace, FacilitySpace, Rules, estimate};
use rtg_core::{Heuristic, Monitor, Puzzle, Settings};
use rtg_search::{Cost, Space};

use crate::timing::{print_ratio, race};

/// `inputs/facility.txt`, grown to that many `pairs`, and its space.
fn facility(pairs: u32) -> anyhow::Result<(Puzzle, CensusSpace<u8, 4>)> {
    let settings = Settings::default().with_extra_pairs(pairs - 5);
    let puzzle =
        rtg_core::read(&std::fs::read(e2e::root().join("inputs/facility.txt"))?, &settings)?.puzzle;
    let Puzzle::Facility(facility) = puzzle.clone() else { bail!("facility.txt is no facility") };
    Ok((puzzle, CensusSpace::of(&facility).context("too many pairs")?))
}

fn successors<S: Space, T>(
    space: &S,
    state: &S::State,
    entry: impl Fn(S::State, Cost) -> T,
) -> Vec<T> {
    let mut all = Vec::with_capacity(24);
    let Ok(()) = space.successors::<Infallible>(state, |next, cost| {
        all.push(entry(next, cost));
        Ok(())
    });
    all
}

pub fn astar() -> anyhow::Result<()> {
    for pairs in [5, 7, 15] {
        let (_, space) = facility(pairs)?;
        let start = space.starts().next().context("no start")?;
        let bound =
            |state: &_| estimate(Heuristic::Crossings, &space.census(state), Rules::STANDARD);
        let ours = || rtg_search::astar(&space, bound, &Monitor::unlimited()).outcome.cost();
        let theirs = || {
            let moves = |state: &_| successors(&space, state, |next, cost| (next, cost));
            let bound = |state: &_| bound(state).unwrap_or(0);
            pathfinding::prelude::astar(&start, moves, bound, |state| space.is_goal(state))
                .map(|(_, cost)| cost)
        };
        ensure!(ours() == theirs(), "the two searches disagree");
        print_ratio(&format!("{pairs} pairs: our A*, pathfinding's"), race(21, [&ours, &theirs]));
    }
    Ok(())
}

pub fn walk() -> anyhow::Result<()> {
    let (puzzle, space) = facility(40)?;
    let start = space.starts().next().context("no start")?;
    let expected = rtg_core::enumerate::count(&puzzle, true);
    let check = |total: Option<u64>| assert_eq!(total.map(u128::from), expected);
    let ours = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
        let mut walk = Enumeration::new(&puzzle, true).ok()?;
        while !walk.is_complete() {
            pool.install(|| walk.advance(&Monitor::unlimited())).ok()?;
        }
        Some(walk.layers().iter().sum())
    };
    let theirs = || {
        pathfinding::prelude::bfs_reach(start, |state| successors(&space, state, |next, _| next))
            .count()
    };
    let [two, one, baseline] =
        race(3, [&|| check(ours(2)), &|| check(ours(1)), &|| check(Some(theirs() as u64))]);
    print_ratio("40 pairs: two threads, one thread", [two, one]);
    print_ratio("40 pairs: one thread, pathfinding's bfs_reach", [one, baseline]);
    print_ratio("40 pairs: two threads, pathfinding's bfs_reach", [two, baseline]);
    Ok(())
}
