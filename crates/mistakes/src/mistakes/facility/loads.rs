//! Which loads a solver tries, and in which order.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use itertools::Itertools;
use rtg_core::facility::{Direction, ItemKind, MAX_CAPACITY};

use super::layout::Layout;
use crate::mistakes::shuffle::{OrderNumber, rank};

/// A move of the plain solver, and where it leads.
#[derive(Clone)]
pub(super) struct Ride {
    /// Each item's pair and kind.
    pub items: ArrayVec<(u8, ItemKind), MAX_CAPACITY>,
    pub next: Layout,
}

impl Ride {
    fn has_a_pair(&self) -> bool {
        self.items.iter().tuple_windows().any(|((first, _), (second, _))| first == second)
    }
}

/// Which of the safe loads a solver tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Loads {
    Correct,
    MayBeEmpty,
    /// Only the largest safe loads up, and only the smallest down.
    Greedy,
    NoPair,
    NoPairDown,
    NeverTwoDown,
    NeverOneUp,
    TwoUpOneDown,
}

impl Loads {
    /// Drops those of the safe `rides` in one `direction` that are not tried.
    pub(super) fn prune(self, direction: Direction, rides: &mut Vec<Ride>) {
        let is_up = direction == Direction::Up;
        rides.retain(|ride| !ride.items.is_empty() || self == Self::MayBeEmpty);
        let sizes = rides.iter().map(|ride| ride.items.len());
        let greedy_size = if is_up { sizes.max() } else { sizes.min() };
        rides.retain(|ride| {
            let is_single = ride.items.len() == 1;
            match self {
                Self::Correct | Self::MayBeEmpty => true,
                Self::Greedy => Some(ride.items.len()) == greedy_size,
                Self::NoPair => !ride.has_a_pair(),
                Self::NoPairDown => is_up || !ride.has_a_pair(),
                Self::NeverTwoDown => is_up || is_single,
                Self::NeverOneUp => !(is_up && is_single),
                Self::TwoUpOneDown => is_up != is_single,
            }
        });
    }
}

/// The order in which moves are tried. It matters only to a faulty visited set.
#[derive(Clone, Copy)]
pub(super) enum RideOrder {
    /// The move that looks best comes first: up before down, large loads up and small ones down.
    Greedy,
    /// The first four numbers combine up or down first with small or large loads first. The later
    /// ones shuffle the loads.
    Numbered(OrderNumber),
}

impl RideOrder {
    pub fn directions(self) -> [Direction; 2] {
        match self {
            Self::Numbered(number) if number % 2 == 1 => [Direction::Down, Direction::Up],
            _ => [Direction::Up, Direction::Down],
        }
    }

    pub fn sort(self, direction: Direction, rides: &mut [Ride]) {
        let largest_first = match self {
            Self::Greedy => direction == Direction::Up,
            Self::Numbered(number) => number / 2 % 2 == 1,
        };
        if let Self::Numbered(number @ 4..) = self {
            rides.sort_by_cached_key(|ride| rank(number, ride.next.floors().map(u32::from)));
        } else if largest_first {
            rides.sort_by_key(|ride| Reverse(ride.items.len()));
        } else {
            rides.sort_by_key(|ride| ride.items.len());
        }
    }
}
