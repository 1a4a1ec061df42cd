//! The order of a search, on which the result of some mistakes depends.
//!
//! Solvers differ in the order in which they try moves, and in how their queues break ties. No
//! single order stands for them all, so such a mistake is run in several.

use fastrand::Rng;

/// The number of one of the orders that are tried.
pub(super) type OrderNumber = u8;

/// A number that looks random, but depends only on the `order` and on these small `numbers`. It is
/// the same on every machine.
pub(super) fn rank(order: OrderNumber, numbers: impl IntoIterator<Item = u32>) -> u32 {
    let mix = |seed: u64, number| Rng::with_seed(seed ^ u64::from(number)).u64(..);
    numbers.into_iter().fold(u64::from(order) << 32, mix) as u32
}
