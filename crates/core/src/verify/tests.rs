//! Verdicts against a naive replay, and the forms of list that are read.

mod facility;
mod list;
mod notations;
mod vault;

use proptest::prelude::*;
use proptest::sample::Index;

use super::report::{Report, Verdict, Waste};
use super::verify;
use crate::{Monitor, Part, Puzzle, ReadError};

fn judge<'a>(puzzle: &'a Puzzle, list: &str) -> Result<Report<'a>, ReadError> {
    verify(puzzle, Part::One, list.as_bytes(), &Monitor::unlimited(), drop)
}

/// The report on a readable `list`, under the limits of a `monitor`.
fn judge_within<'a>(puzzle: &'a Puzzle, list: &str, monitor: &Monitor) -> Report<'a> {
    verify(puzzle, Part::One, list.as_bytes(), monitor, drop).unwrap()
}

/// The report on a readable `list`, and its wasteful moves.
fn judge_with_wastes<'a>(puzzle: &'a Puzzle, list: &str) -> (Report<'a>, Vec<Waste<'a>>) {
    let mut wastes = Vec::new();
    let on_waste = |waste| wastes.push(waste);
    let report = verify(puzzle, Part::One, list.as_bytes(), &Monitor::unlimited(), on_waste);
    (report.unwrap(), wastes)
}

/// A slip in a plan.
#[derive(Clone, Copy, Debug)]
enum Change {
    Drop,
    Swap,
    Repeat,
    /// Give a move another item, or another key.
    Replace,
    /// Undo a move and make it again; for keys, end the list.
    Detour,
}

fn changes() -> impl Strategy<Value = (Change, [Index; 2])> {
    let all = &[Change::Drop, Change::Swap, Change::Repeat, Change::Replace, Change::Detour];
    (prop::sample::select(all), any::<[Index; 2]>())
}

/// Makes the changes that are the same for both puzzles. Returns the place, for the others.
fn change<T: Clone>(plan: &mut Vec<T>, (change, [at, other]): (Change, [Index; 2])) -> usize {
    let at = at.index(plan.len());
    let other = other.index(plan.len());
    match change {
        Change::Drop => drop(plan.remove(at)),
        Change::Swap => plan.swap(at, other),
        Change::Repeat => plan.insert(at, plan[at].clone()),
        Change::Replace | Change::Detour => {}
    }
    at
}

/// The verdict on a legal list, from its `best_totals`: for each position, the steps made and the
/// fewest left. Also the first move that lost steps.
fn naive_verdict(best_totals: &[(u32, Option<u32>)]) -> (Verdict, Option<u64>) {
    let total = |&(made, left): &(u32, Option<u32>)| left.map(|left| made + left);
    let loss =
        best_totals.iter().position(|best_total| total(best_total) != total(&best_totals[0]));
    let verdict = match (best_totals[best_totals.len() - 1].1, loss) {
        (Some(0), None) => Verdict::Optimal,
        (Some(0), Some(_)) => Verdict::Suboptimal,
        _ => Verdict::Incomplete,
    };
    (verdict, loss.map(|number| number as u64))
}
