//! Symmetry reduction: the *census*, which is the canonical form of a position.
//!
//! A pair's *placement* is (its generator's floor, its chip's floor). A census is the elevator's
//! floor and the number of pairs in each placement.
//!
//! ```text
//! F3 .  .  .  .  .  CG CM     F3 .  AG AM .  .  .  .
//! F2 .  AG .  BG .  .  .      F2 .  .  .  BG .  CG .
//! F1 E  .  AM .  BM .  .      F1 E  .  .  .  BM .  CM
//! ```
//!
//! Both of these have the census `E1 (2,1)x2 (3,3)`: the elevator on floor 1, two pairs in
//! placement (2,1) and one in (3,3).
//!
//! The rules never mention a name, so two positions that differ only by a renaming of elements are
//! equally far from the goal. They are exactly the positions with the same census.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::facility::model::building::{Floor, ItemKind, MAX_FLOORS, Rules};
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::{PLACEMENTS, Placement};
use crate::facility::model::position::Position;

/// The elevator's floor and the number of pairs in each placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Census {
    pub(crate) elevator: Floor,
    counts: [u32; PLACEMENTS],
}

impl Census {
    #[inline]
    pub(crate) fn empty(elevator: Floor) -> Self {
        Self { elevator, counts: [0; PLACEMENTS] }
    }

    pub(crate) fn of(elevator: Floor, placements: impl IntoIterator<Item = Placement>) -> Self {
        let mut census = Self::empty(elevator);
        for placement in placements {
            census[placement] += 1;
        }
        census
    }

    /// The elevator's floor.
    pub fn elevator(&self) -> Floor {
        self.elevator
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// The placement of each pair, in rising order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        Placement::all(MAX_FLOORS as u8)
            .flat_map(|placement| std::iter::repeat_n(placement, self[placement] as usize))
    }

    /// Whether every item is on the top floor.
    pub fn is_goal(&self, rules: Rules) -> bool {
        self[Placement::new(rules.top(), rules.top())] == self.pairs()
    }

    /// How many items of that `kind` are on `floor`.
    #[inline]
    pub(crate) fn on_floor(&self, kind: ItemKind, floor: Floor, floors: u8) -> u32 {
        (0..floors).map(|other| self[Placement::new(other, other).with(kind, floor)]).sum()
    }

    /// How many items of that `kind` are on each floor.
    #[inline]
    pub fn by_floor(&self, kind: ItemKind) -> [u32; MAX_FLOORS] {
        let (by_generator, _) = self.counts.as_chunks::<MAX_FLOORS>();
        match kind {
            ItemKind::Generator => std::array::from_fn(|floor| by_generator[floor].iter().sum()),
            ItemKind::Microchip => by_generator.iter().fold([0; MAX_FLOORS], |sums, row| {
                std::array::from_fn(|floor| sums[floor] + row[floor])
            }),
        }
    }

    /// How many microchips are above their generators.
    #[inline]
    pub(crate) fn chips_above_their_generators(&self) -> u32 {
        let if_above =
            |(index, &count)| if index % MAX_FLOORS > index / MAX_FLOORS { count } else { 0 };
        self.counts.iter().enumerate().map(if_above).sum()
    }

    /// How many microchips on `floor` are away from their generators.
    #[inline]
    pub(crate) fn unshielded(&self, floor: Floor, floors: u8) -> u32 {
        self.on_floor(ItemKind::Microchip, floor, floors) - self[Placement::new(floor, floor)]
    }

    /// Whether no microchip fries on `floor`.
    #[inline]
    pub(crate) fn is_safe_on(&self, floor: Floor, floors: u8) -> bool {
        self.on_floor(ItemKind::Generator, floor, floors) == 0
            || self.unshielded(floor, floors) == 0
    }

    #[inline]
    pub(crate) fn is_safe(&self, floors: u8) -> bool {
        (0..floors).all(|floor| self.is_safe_on(floor, floors))
    }

    /// Moves one pair between placements.
    #[inline]
    pub(crate) fn shift(&mut self, from: Placement, to: Placement) {
        self[from] -= 1;
        self[to] += 1;
    }
}

/// A census prints in the format `pairs`.
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "E{}", self.elevator + 1)?;
        Placement::all(MAX_FLOORS as u8).try_for_each(|placement| match self[placement] {
            0 => Ok(()),
            1 => write!(f, " {placement}"),
            count => write!(f, " {placement}x{count}"),
        })
    }
}

impl Index<Placement> for Census {
    type Output = u32;

    #[inline]
    fn index(&self, placement: Placement) -> &u32 {
        &self.counts[placement.index()]
    }
}

impl IndexMut<Placement> for Census {
    #[inline]
    fn index_mut(&mut self, placement: Placement) -> &mut u32 {
        &mut self.counts[placement.index()]
    }
}

impl Facility {
    /// The canonical form of the start.
    pub fn census(&self) -> Census {
        Census { elevator: self.elevator, counts: self.counts() }
    }
}

impl Position<'_> {
    /// The canonical form of this position.
    pub fn census(&self) -> Census {
        Census::of(self.elevator, self.placements.iter().copied())
    }
}
