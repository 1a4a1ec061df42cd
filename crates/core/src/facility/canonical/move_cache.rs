//! Memoises the move generator, for walks and searches with millions of states.
//!
//! The legal loads depend only on the elevator's floor and on capped counts. In a placement with an
//! item on the elevator's floor, all counts above the capacity are alike: there are enough pairs
//! for any load, and some stay behind. In any other placement it only matters whether there is a
//! pair. States with the same capped counts, their *cache key*, have the same loads, and each load
//! changes their counts by the same amounts. The cache stores those differences.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use super::packed_census::{Count, PackedCensus};
use crate::facility::model::building::{Floor, Rules};
use crate::facility::model::placement::Placement;

/// The size of the table. Under the standard rules, nearly every key then finds a slot.
const SLOTS: usize = 1 << 14;
/// The limit of linear probing. A key that finds this many slots taken is not cached.
const PROBES: usize = 16;

/// A state with its counts capped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CacheKey<Packed> {
    capped: Packed,
    /// The one count that a packed census does not store.
    last_count: u8,
}

struct CachedMoves<C, const SIDE: usize> {
    key: CacheKey<PackedCensus<C, SIDE>>,
    /// What each legal load adds to a state.
    changes: Box<[PackedCensus<C, SIDE>]>,
}

/// An open-addressing hash table that fills as it is used. Each slot is written once, and threads
/// read it without locks from then on.
pub(crate) struct MoveCache<C, const SIDE: usize> {
    rules: Rules,
    pairs: u32,
    /// The cap of each placement, by the elevator's floor. The last entry of a packed census holds
    /// that floor and not a count, so its cap is high enough to leave it unchanged.
    caps: [PackedCensus<C, SIDE>; SIDE],
    slots: Box<[OnceLock<CachedMoves<C, SIDE>>]>,
}

impl<C: Count, const SIDE: usize> MoveCache<C, SIDE> {
    /// A cache, or `None` if there are too few states for one to pay off, or too many keys.
    pub fn new(rules: Rules, pairs: u32) -> Option<Self> {
        let caps = |elevator| {
            PackedCensus::from_fn(|placement| {
                if placement == PackedCensus::<C, SIDE>::LAST {
                    SIDE as u32
                } else {
                    cap(placement, elevator as Floor, rules)
                }
            })
        };
        (pairs >= 10 && SIDE <= 4 && rules.capacity <= 3).then(|| Self {
            rules,
            pairs,
            caps: std::array::from_fn(caps),
            slots: std::iter::repeat_with(OnceLock::new).take(SLOTS).collect(),
        })
    }

    /// What each legal load adds to `state`, in the move generator's order; `None` if the cache has
    /// no room for its key.
    #[inline]
    pub fn changes(&self, state: &PackedCensus<C, SIDE>) -> Option<&[PackedCensus<C, SIDE>]> {
        let key = self.key(state);
        let first = FxBuildHasher.hash_one(key) as usize;
        (0..PROBES).find_map(|probe| {
            let slot = &self.slots[first.wrapping_add(probe) % SLOTS];
            let entry = slot.get_or_init(|| CachedMoves { key, changes: self.generate(state) });
            (entry.key == key).then_some(&*entry.changes)
        })
    }

    #[inline]
    fn key(&self, state: &PackedCensus<C, SIDE>) -> CacheKey<PackedCensus<C, SIDE>> {
        let elevator = state.elevator();
        let last = state.last_count(self.pairs).min(cap(
            PackedCensus::<C, SIDE>::LAST,
            elevator,
            self.rules,
        ));
        let capped = state.zip_with(&self.caps[usize::from(elevator) % SIDE], C::min);
        CacheKey { capped, last_count: last as u8 }
    }

    #[cold]
    fn generate(&self, state: &PackedCensus<C, SIDE>) -> Box<[PackedCensus<C, SIDE>]> {
        let loads = state.census(self.pairs).loads(self.rules);
        loads.into_iter().map(|load| state.after(load).zip_with(state, C::minus)).collect()
    }
}

/// The count past which `placement` makes no difference to the loads.
#[inline]
fn cap(placement: Placement, elevator: Floor, rules: Rules) -> u32 {
    let is_in_reach = placement.generator() == elevator || placement.microchip() == elevator;
    if is_in_reach { u32::from(rules.capacity) + 1 } else { 1 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::facility::canonical::census::Census;

    proptest! {
        #![proptest_config(rtg_naive::seeded(5))]

        #[test]
        fn remembered_loads_are_the_generators(
            capacity in 1..=3_u8,
            censuses in prop::collection::vec(
                (0..4_u8, prop::collection::vec((0..4_u8, 0..4_u8, 0..6_u32), 1..5)),
                3000,
            ),
        ) {
            const PAIRS: u32 = 24;
            let rules = Rules { floors: 4, capacity };
            let cache = MoveCache::<u8, 4>::new(rules, PAIRS).unwrap();
            for (elevator, piles) in censuses {
                let mut census = Census::empty(elevator);
                for &(generator, chip, count) in &piles {
                    census[Placement::new(generator, chip)] += count;
                }
                let (floor, ..) = piles[0];
                census[Placement::new(floor, floor)] += PAIRS - census.pairs();
                let state = PackedCensus::new(&census);
                let changes = cache.changes(&state).unwrap().iter();
                let cached = changes.map(|change| state.zip_with(change, u8::plus).census(PAIRS));
                assert!(cached.eq(census.loads(rules).into_iter().map(|load| census.after(load))));
            }
        }
    }
}
