//! Proves a distance table right for every number of pairs, by checking the Bellman equation on
//! finitely many positions.
//!
//! The equation says that a function is 0 at the goal, and elsewhere is 1 + its least value one
//! move away. A solution that is never negative is the true distance: following it down reaches the
//! goal in that many moves, and no move lowers it by more than 1.
//!
//! A move changes a count by at most 2. So once a count is 2 past the largest cap that its
//! placement has in any shape, a position and all its successors have that count capped. One more
//! pair there then leaves their entries alone and adds the same amount, never a negative one, to
//! the growing part of each: the boundaries above that pair's items have at least two items below
//! them already, and from there `crossings` is linear. The equation therefore reads the same for
//! all larger counts, and checking it up to that size checks it everywhere.

use rayon::prelude::*;

use super::layout::{Cap, Layout};
use super::table::{Table, UNSOLVABLE};

/// Checks the equation on every safe census whose counts are within the widened caps. Returns the
/// number of positions checked, or describes one on which it fails.
pub fn prove(layout: &Layout, entries: &[u8]) -> Result<u64, String> {
    let table = Table { layout, entries };
    (layout.shapes.par_iter().enumerate())
        .map(|(shape, caps)| {
            let widened: Vec<_> = caps.iter().map(|cap| widen(cap, layout)).collect();
            layout.censuses(shape, &widened).try_fold(0, |checked, census| {
                let stored = table.safe_distance(&census);
                let implied = table.through_successors(&census);
                let is_negative =
                    stored.is_none() && entries.get(layout.index(&census)) != Some(&UNSOLVABLE);
                if stored == implied && !is_negative {
                    Ok(checked + 1)
                } else {
                    Err(format!("{census:?} has {stored:?}, but its moves imply {implied:?}"))
                }
            })
        })
        .try_reduce(|| 0, |a, b| Ok(a + b))
}

/// The count up to which a placement must be checked: its largest cap in any shape, plus the most
/// that one move can change it.
fn widen(cap: &Cap, layout: &Layout) -> Cap {
    let same_placement =
        layout.shapes.iter().copied().flatten().filter(|other| other.placement == cap.placement);
    let largest = same_placement.map(|other| other.most).max().unwrap_or(cap.most);
    Cap { most: largest + u32::from(layout.rules.capacity), ..*cap }
}

#[cfg(test)]
mod tests {
    use super::super::table::{TABLES, Table};
    use super::prove;
    use crate::facility::canonical::census::Census;
    use crate::facility::model::placement::Placement;

    /// The xtask `table` proves the embedded table itself.
    #[test]
    fn one_wrong_entry_fails_the_proof() {
        for Table { layout, entries } in TABLES {
            let mut entries = entries.to_vec();
            entries[layout.index(&Census::of(0, [Placement::GROUND; 2]))] ^= 2;
            assert!(prove(layout, &entries).is_err());
        }
    }
}
