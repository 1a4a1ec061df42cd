//! The `walls` bound for a position that has generators on every floor, and so has no gap.
//!
//! There every chip is beside its own generator. A chip that rides alone would fry where it arrives,
//! and one that is left alone would fry where it stays. So only whole pairs can ride, until all the
//! generators of some floor leave it together. That has to happen, since the goal has empty floors.
//! Call the moment before that ride the *opening*: the elevator is then on a floor with at most k
//! pairs, where k is the capacity.
//!
//! Until the opening, a ride takes from 1 to p = ⌊k/2⌋ pairs, so a round trip moves at most p − 1.
//! After it, `crossings` counts what is left. Its round trips gain k − 1 items, which is no less. So
//! for each floor that may be opened, the fewest rides that open it cost least:
//!
//! - Each boundary between the elevator and that floor is crossed once: upwards with p pairs, or
//!   downwards with one. Only the last ride up may do better with fewer, so each load is tried.
//! - Round trips take the surplus pairs to the floor above. A trip to the floor below would remove
//!   no more of them, and would leave more items under both boundaries. Only the top floor has to
//!   send its pairs down.
//!
//! The bound is the least of those costs.

use super::crossings::over_one_boundary;
use crate::facility::canonical::census::Census;
use crate::facility::model::building::{ItemKind, MAX_FLOORS, Rules};

/// A safe position with generators on every floor.
pub(super) struct WholePairs {
    rules: Rules,
    elevator: usize,
    pairs: [u32; MAX_FLOORS],
}

impl WholePairs {
    /// The position of a safe `census`, if it has generators on every floor.
    pub fn of(census: &Census, rules: Rules) -> Option<Self> {
        let pairs = census.by_floor(ItemKind::Generator);
        let is_full = !pairs[..rules.floors.into()].contains(&0);
        is_full.then_some(Self { rules, elevator: census.elevator.into(), pairs })
    }

    /// A lower bound on the moves left, or `None` if no floor can be opened.
    pub fn bound(&self) -> Option<u32> {
        let openings = (0..self.rules.floors.into()).flat_map(|floor| {
            let loads = match floor.cmp(&self.elevator) {
                std::cmp::Ordering::Less => 1..=self.most_pairs().min(1),
                std::cmp::Ordering::Equal => 0..=0,
                std::cmp::Ordering::Greater => 1..=self.most_pairs(),
            };
            loads.filter_map(move |load| self.by_opening(floor, load))
        });
        openings.min()
    }

    fn most_pairs(&self) -> u32 {
        u32::from(self.rules.capacity) / 2
    }

    /// The bound if the `opened` floor is the first to lose its generators, and the elevator gets
    /// there with a `load` of that many pairs.
    fn by_opening(&self, opened: usize, load: u32) -> Option<u32> {
        let top = usize::from(self.rules.top());
        let surplus = (self.pairs[opened] + load).saturating_sub(self.rules.capacity.into());
        let per_trip = self.most_pairs().saturating_sub(1);
        let trips =
            if surplus == 0 { 0 } else { (per_trip > 0).then(|| surplus.div_ceil(per_trip))? };
        let mut steps = self.elevator.abs_diff(opened) as u32 + 2 * trips;
        let mut pairs_below = 0;
        // Each boundary is named after the floor under it.
        for boundary in 0..top {
            pairs_below += self.pairs[boundary];
            let taken_up = match boundary {
                _ if boundary == opened => trips * per_trip,
                _ if boundary < self.elevator || boundary > opened => 0,
                _ if boundary + 1 == opened => load,
                _ => self.most_pairs(),
            };
            let brought_down = u32::from((opened..self.elevator).contains(&boundary))
                + if opened == top && boundary + 1 == top { surplus } else { 0 };
            // The first floor has a pair until the opening.
            let left = (pairs_below + brought_down).saturating_sub(taken_up).max(1);
            steps += over_one_boundary(2 * left, opened > boundary, self.rules)?;
        }
        Some(steps)
    }
}
