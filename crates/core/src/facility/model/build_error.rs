//! Why some data does not make a facility.

use super::building::{MAX_CAPACITY, MAX_FLOORS, MAX_PAIRS};
use crate::common::quote::quote;

/// Why [`Facility::new`](crate::facility::Facility::new) refused its data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// A name is not one word of letters, digits, underscores and inner hyphens, or is a word of
    /// the puzzle's sentences, such as `generator`.
    #[error("{} cannot name an element", quote(.0))]
    InvalidName(String),
    /// Two elements have this name. Letter case does not count.
    #[error("the element {} is given twice", quote(.0))]
    DuplicateName(String),
    /// An item or the elevator is on this floor, which the building does not have.
    #[error("there is no floor {0}")]
    NoSuchFloor(u8),
    /// The number of floors is out of range.
    #[error("the floors must number from 2 to {MAX_FLOORS}")]
    FloorsOutOfRange,
    /// The elevator's capacity is out of range.
    #[error("the capacity must be from 1 to {MAX_CAPACITY}")]
    CapacityOutOfRange,
    /// There are too many pairs, the extra ones included.
    #[error("the facility is past the limit of {} million pairs", MAX_PAIRS / 1_000_000)]
    TooManyPairs,
}
