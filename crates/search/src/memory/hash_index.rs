//! A hash table of indices into a list that is kept elsewhere.
//!
//! Each slot keeps 32 bits of its value's hash beside the index. So the table can grow without
//! reading the values, and a look-up reads a value only if those bits match.

use hashbrown::{HashTable, TryReserveError};

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    index: u32,
}

/// `HashTable` uses both ends of a 64-bit hash, so the stored bits are spread over all of it.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Finds a value's index from the low 32 bits of its hash.
#[derive(Clone, Debug, Default)]
pub(super) struct HashIndex(HashTable<Slot>);

impl HashIndex {
    /// The index that was inserted with this `hash`, and for which `is_wanted` holds.
    #[inline]
    pub fn find(&self, hash: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let slot = self.0.find(spread(hash), |slot| slot.hash == hash && is_wanted(slot.index))?;
        Some(slot.index)
    }

    /// Adds the `index` of a value that is not there yet.
    #[inline]
    pub fn insert(&mut self, hash: u32, index: u32) {
        self.0.insert_unique(spread(hash), Slot { hash, index }, |slot| spread(slot.hash));
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.0.len() == self.0.capacity()
    }

    pub fn try_reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(more, |slot| spread(slot.hash))
    }

    /// The size of an index for that many `values`. Seven slots in eight can be used, and each has
    /// a control byte.
    pub fn bytes_for(values: usize) -> usize {
        (values * 8 / 7).next_power_of_two() * (size_of::<Slot>() + 1)
    }
}
