//! The `carry` bound: `crossings` without regard to where the elevator is.
//!
//! It takes the elevator to be below every boundary, which is never the side that needs more
//! crossings. With a capacity of 2 it is the well-known sum of 2b − 3 over the boundaries, where b
//! ≥ 2 is the number of items below each.

use super::crossings::{crossings_bound, items_on_floors};
use crate::facility::canonical::census::Census;
use crate::facility::model::building::Rules;

/// A lower bound on the moves left, or `None` if it shows that the goal cannot be reached.
pub(crate) fn carry(census: &Census, rules: Rules) -> Option<u32> {
    crossings_bound(items_on_floors(census, rules), 1, rules)
}
