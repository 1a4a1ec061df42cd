//! The packed state representation: a census as a small square matrix of counts.
//!
//! The counts add up to the number of pairs, so the last one need not be stored. Its entry holds
//! the elevator's floor instead, and a state with four floors and up to 255 pairs is exactly 16
//! bytes.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use super::census::Census;
use super::move_generator::Load;
use crate::facility::model::building::Floor;
use crate::facility::model::placement::Placement;

/// An integer that holds the number of pairs in a placement. Its arithmetic wraps.
pub trait Count: Copy + Ord + Hash + Into<u32> + Send + Sync + 'static {
    /// The low bits of `count`.
    fn truncated(count: u32) -> Self;

    /// The sum.
    #[inline]
    fn plus(self, other: Self) -> Self {
        Self::truncated(self.into().wrapping_add(other.into()))
    }

    /// The difference.
    #[inline]
    fn minus(self, other: Self) -> Self {
        Self::truncated(self.into().wrapping_sub(other.into()))
    }
}

impl Count for u8 {
    #[inline]
    fn truncated(count: u32) -> Self {
        count as Self
    }
}

impl Count for u16 {
    #[inline]
    fn truncated(count: u32) -> Self {
        count as Self
    }
}

impl Count for u32 {
    #[inline]
    fn truncated(count: u32) -> Self {
        count
    }
}

/// A census of at most `SIDE` floors, by the generator's floor and then the chip's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedCensus<C, const SIDE: usize>([[C; SIDE]; SIDE]);

impl<C: Count, const SIDE: usize> Hash for PackedCensus<C, SIDE> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        C::hash_slice(self.0.as_flattened(), hasher);
    }
}

impl<C: Count, const SIDE: usize> PackedCensus<C, SIDE> {
    /// The placement whose entry holds the elevator's floor instead of its count.
    pub(crate) const LAST: Placement = Placement::new(SIDE as Floor - 1, SIDE as Floor - 1);

    /// The matrix with the `value` of each placement, [`LAST`](Self::LAST) included.
    pub(crate) fn from_fn(value: impl Fn(Placement) -> u32) -> Self {
        Self(from_fn(|generator| {
            from_fn(|chip| C::truncated(value(Placement::new(generator as Floor, chip as Floor))))
        }))
    }

    pub(crate) fn new(census: &Census) -> Self {
        Self::from_fn(|placement| {
            if placement == Self::LAST { census.elevator.into() } else { census[placement] }
        })
    }

    #[inline]
    fn at(&mut self, placement: Placement) -> &mut C {
        &mut self.0[usize::from(placement.generator()) % SIDE]
            [usize::from(placement.microchip()) % SIDE]
    }

    #[inline]
    pub(crate) fn elevator(&self) -> Floor {
        self.0[SIDE - 1][SIDE - 1].into() as Floor
    }

    /// The matrix, row by row.
    #[inline]
    pub(crate) fn entries(&self) -> &[C] {
        self.0.as_flattened()
    }

    /// Whether a generator is on that `floor`, which must not be the last.
    #[inline]
    pub(crate) fn has_generator(&self, floor: usize) -> bool {
        self.0[floor] != [C::truncated(0); SIDE]
    }

    /// The count that is not stored, in a facility of that many `pairs`.
    #[inline]
    pub(crate) fn last_count(&self, pairs: u32) -> u32 {
        // The true result fits a count, so wrapping on the way does no harm.
        let stored =
            self.0.as_flattened().iter().fold(C::truncated(0), |sum, &count| sum.plus(count));
        C::truncated(pairs + u32::from(self.elevator())).minus(stored).into()
    }

    #[inline]
    pub(crate) fn census(&self, pairs: u32) -> Census {
        let mut census = Census::empty(self.elevator());
        for (generator, row) in (0..).zip(&self.0) {
            for (chip, &count) in (0..).zip(row) {
                census[Placement::new(generator, chip)] = count.into();
            }
        }
        census[Self::LAST] = self.last_count(pairs);
        census
    }

    #[inline]
    pub(crate) fn after(mut self, load: Load) -> Self {
        // The last placement takes part like any other, and is overwritten at the end.
        for shift in load.shifts() {
            *self.at(shift.from) = self.at(shift.from).minus(C::truncated(1));
            *self.at(shift.to) = self.at(shift.to).plus(C::truncated(1));
        }
        *self.at(Self::LAST) = C::truncated(load.to.into());
        self
    }

    /// Combines two states entry by entry, which compiles to vector code.
    #[inline]
    pub(crate) fn zip_with(mut self, other: &Self, combine: impl Fn(C, C) -> C) -> Self {
        for (own, &theirs) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = combine(*own, theirs);
        }
        self
    }
}
