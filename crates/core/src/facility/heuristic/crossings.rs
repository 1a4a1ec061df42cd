//! The `crossings` bound: a count of how often the elevator must still cross each boundary between
//! two floors, in the relaxed puzzle where nothing fries.
//!
//! Every move crosses exactly one boundary, so bounds for the separate boundaries add up. Over one
//! boundary the elevator goes up and down in turn, with at most k items (its capacity) up and at
//! least one down: a round trip gains at most k − 1. With b > 0 items below the boundary:
//!
//! - If the elevator is above, round trips must gain all b. That is 2⌈b / (k − 1)⌉ crossings.
//! - If it is below, the last ride up has no return, so r rides up gain r(k − 1) + 1. That is 2⌈(b
//!   − 1) / (k − 1)⌉ − 1 crossings, and at least one.
//!
//! ```text
//! F4 .  .  .  .  .
//! -----------------    b = 4: 5 crossings
//! F3 .  .  .  LG .
//! -----------------    b = 3: 3 crossings
//! F2 .  HG .  .  .
//! -----------------    b = 2: 1 crossing
//! F1 E  .  HM .  LM
//! ```
//!
//! With k = 2 the bound here is 9, and the true distance is 11. Frying only takes moves away, so
//! the bound holds for the real puzzle too.

use crate::facility::canonical::census::Census;
use crate::facility::model::building::{Floor, ItemKind, Rules};

/// A lower bound on the moves left, or `None` if it shows that the goal cannot be reached.
#[inline]
pub(crate) fn crossings(census: &Census, rules: Rules) -> Option<u32> {
    over_boundaries(census, rules, census.elevator)
}

/// The sum over all boundaries, with the elevator taken to be on floor `elevator`. It is `None` if
/// a round trip is needed and the capacity is 1, so that none gains anything.
#[inline]
pub(super) fn over_boundaries(census: &Census, rules: Rules, elevator: Floor) -> Option<u32> {
    let (mut below, mut total) = (0, 0);
    for floor in 0..rules.top() {
        below += census.on_floor(ItemKind::Generator, floor, rules.floors)
            + census.on_floor(ItemKind::Microchip, floor, rules.floors);
        total += over_one_boundary(below, elevator > floor, rules)?;
    }
    Some(total)
}

/// The crossings of one boundary that has that many items `below` it.
#[inline]
pub(super) fn over_one_boundary(below: u32, is_elevator_above: bool, rules: Rules) -> Option<u32> {
    let gain = u32::from(rules.capacity) - 1;
    let round_trips = |items: u32| (gain > 0).then(|| items.div_ceil(gain));
    Some(match below {
        0 => 0,
        _ if is_elevator_above => 2 * round_trips(below)?,
        1 => 1,
        _ => 2 * round_trips(below - 1)? - 1,
    })
}
