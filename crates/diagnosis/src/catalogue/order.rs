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

/// What each solver prints for those `parts`, the right one first; nothing if that is not known.
fn answers(case: &Case, parts: &[Part]) -> Vec<Vec<Option<u32>>> {
    let keys = case.keys.iter().filter(|key| parts.contains(&key.part)).collect_vec();
    let solvers = keys.first().map_or(0, |key| key.predictions.len());
    let right = keys.iter().map(|key| key.expected).collect();
    let faulty =
        (0..solvers).map(|solver| keys.iter().map(|key| key.predictions[solver]).collect());
    std::iter::once(right).chain(faulty).collect()
}

/// Removes the `count` most informative of the `cases`, and returns them in that order. Of equally
/// informative ones, the earlier comes first.
pub fn take_most_informative(cases: &mut Vec<Case>, parts: &[Part], count: usize) -> Vec<Case> {
    let mut table = cases.iter().map(|case| answers(case, parts)).collect_vec();
    let solvers = table.iter().map(Vec::len).max().unwrap_or(0);
    let all_pairs = (0..solvers).array_combinations::<2>().collect_vec();
    let mut unsplit = all_pairs.clone();
    let mut taken = Vec::new();
    while taken.len() < count {
        let splits = |row: &[Vec<_>], [a, b]: [usize; 2]| row.len() == solvers && row[a] != row[b];
        let gain = |row: &Vec<_>| {
            let split = unsplit.iter().filter(|&&pair| splits(row, pair));
            (split.clone().filter(|&&[first, _]| first == 0).count(), split.count())
        };
        let Some(best) = table.iter().position_min_by_key(|row| Reverse(gain(row))) else { break };
        if gain(&table[best]) != (0, 0) {
            let row = table.remove(best);
            unsplit.retain(|&pair| !splits(&row, pair));
            taken.push(cases.remove(best));
        } else if unsplit != all_pairs {
            unsplit.clone_from(&all_pairs);
        } else {
            break;
        }
    }
    taken
}
