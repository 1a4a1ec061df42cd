//! Picks the most informative cases, by greedy partition refinement.
//!
//! The faulty solvers start in one class, together with the right one. A case splits each class by
//! the answers of its members. The next case is the one that splits most solvers off from the right
//! one, and then most from each other. When no case splits any more, all start again as one class,
//! so that later cases give a second opinion.

use std::cmp::Reverse;

use itertools::Itertools;
use rtg_core::Part;

use crate::catalogue::case::Case;

/// For each of the `pairs` of solvers, whether the case tells them apart in one of those `parts`.
/// Solver 0 is the right one, and the faulty ones follow.
fn splits(case: &Case, parts: &[Part], pairs: &[[usize; 2]]) -> Vec<bool> {
    let wanted = case.parts.iter().filter(|answers| parts.contains(&answers.part));
    let is_split = |&[a, b]: &[usize; 2]| {
        wanted.clone().any(|answers| match a {
            0 => answers.catches(b - 1),
            _ => answers.splits(a - 1, b - 1),
        })
    };
    pairs.iter().map(is_split).collect()
}

/// Removes the `count` most informative of the `cases`, and returns them in that order. Of equally
/// informative ones, the earlier comes first.
pub fn take_most_informative(cases: &mut Vec<Case>, parts: &[Part], count: usize) -> Vec<Case> {
    let faulty =
        cases.iter().flat_map(|case| &case.parts).map(|answers| answers.predictions.len()).max();
    let pairs = (0..=faulty.unwrap_or(0)).array_combinations().collect_vec();
    let mut table = cases.iter().map(|case| splits(case, parts, &pairs)).collect_vec();
    let mut unsplit = (0..pairs.len()).collect_vec();
    let mut taken = Vec::new();
    while taken.len() < count {
        let gain = |row: &[bool]| {
            let split = unsplit.iter().filter(|&&pair| row[pair]);
            (split.clone().filter(|&&pair| pairs[pair][0] == 0).count(), split.count())
        };
        let Some(best) = table.iter().position_min_by_key(|row| Reverse(gain(row))) else { break };
        if gain(&table[best]) != (0, 0) {
            let row = table.remove(best);
            unsplit.retain(|&pair| !row[pair]);
            taken.push(cases.remove(best));
        } else if unsplit.len() < pairs.len() {
            unsplit = (0..pairs.len()).collect();
        } else {
            break;
        }
    }
    taken
}
