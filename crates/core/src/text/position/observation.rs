//! What a path or a log shows of one position, without the elements' names.
//!
//! It may show less than a whole state: the elevator may be left out, and counts for each floor do
//! not say which chip goes with which generator. So several states can look alike.

use itertools::Itertools;

use crate::facility::canonical::census::Census;
use crate::facility::model::building::{Floor, ItemKind, MAX_FLOORS};
use crate::facility::model::placement::Placement;
use crate::facility::model::position::Position;

/// The generators and the microchips on each floor.
pub(crate) type Counts = [[u32; 2]; MAX_FLOORS];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Observation {
    pub elevator: Option<Floor>,
    pub counts: Counts,
    /// The pairs, if the path shows which chip goes with which generator. The elevator of this
    /// census is always 0, so that two of them can be compared.
    pub pairs: Option<Census>,
}

impl Observation {
    pub fn of_pairs(elevator: Option<Floor>, placements: &[Placement]) -> Self {
        let mut counts = Counts::default();
        for (placement, kind) in placements.iter().cartesian_product(ItemKind::BOTH) {
            counts[usize::from(placement.floor(kind))][kind as usize] += 1;
        }
        Self { elevator, counts, pairs: Some(Census::of(0, placements.iter().copied())) }
    }

    pub fn of(position: &Position) -> Self {
        Self::of_pairs(Some(position.elevator), &position.placements)
    }

    pub fn of_census(census: &Census) -> Self {
        let [generators, chips] = ItemKind::BOTH.map(|kind| census.by_floor(kind));
        let counts = std::array::from_fn(|floor| [generators[floor], chips[floor]]);
        let mut pairs = *census;
        pairs.elevator = 0;
        Self { elevator: Some(census.elevator), counts, pairs: Some(pairs) }
    }

    /// The census, if all of it is shown.
    pub fn census(&self) -> Option<Census> {
        let mut census = self.pairs?;
        census.elevator = self.elevator?;
        Some(census)
    }

    /// Whether `position` would look like this.
    pub fn shows(&self, position: &Position) -> bool {
        self.fits(&Self::of(position))
    }

    /// Whether the `actual` position, of which all is known, would look like this.
    pub fn fits(&self, actual: &Self) -> bool {
        self.counts == actual.counts
            && (self.elevator.is_none() || self.elevator == actual.elevator)
            && (self.pairs.is_none() || self.pairs == actual.pairs)
    }

    pub fn is_goal(&self, floors: u8) -> bool {
        self.counts[..usize::from(floors) - 1].iter().all(|&items| items == [0, 0])
    }

    /// The position in words, for a building with that many `floors`.
    pub fn describe(&self, floors: u8) -> String {
        let counts = self.counts[..floors.into()]
            .iter()
            .map(|[generators, chips]| format!("{generators}+{chips}"));
        let elevator =
            self.elevator.map(|floor| format!(", and the elevator on floor {}", floor + 1));
        format!(
            "{} generators+microchips from the ground up{}",
            counts.format(", "),
            elevator.unwrap_or_default()
        )
    }
}
