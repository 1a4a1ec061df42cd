//! The symmetry-reduced state space, whose states are censuses: a facility's positions up to
//! renaming of elements.

use std::sync::OnceLock;

use rtg_search::{Cost, Ranking, Space};

use super::facility_space::FacilitySpace;
use crate::common::state_codec::StateCodec;
use crate::facility::canonical::census::Census;
use crate::facility::canonical::move_cache::MoveCache;
use crate::facility::canonical::packed_census::{Count, PackedCensus};
use crate::facility::canonical::ranks::CensusRanks;
use crate::facility::model::building::{Floor, MAX_FLOORS, Rules};
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::Placement;

/// A facility of at most `SIDE` floors, with its counts of pairs held in the integer `C`.
pub struct CensusSpace<C, const SIDE: usize> {
    pub(crate) rules: Rules,
    pairs: u32,
    start: PackedCensus<C, SIDE>,
    /// The goal with the elevator on top. Only a start can have it elsewhere.
    goal: PackedCensus<C, SIDE>,
    move_cache: Option<MoveCache<C, SIDE>>,
    /// The dense ranks are worked out on first use, since only a long walk needs them.
    ranks: OnceLock<Option<CensusRanks>>,
}

impl<C: Count, const SIDE: usize> CensusSpace<C, SIDE> {
    /// The space of `facility`, if its floors and its pairs fit.
    pub fn of(facility: &Facility) -> Option<Self> {
        let fits = usize::from(facility.floors()) <= SIDE
            && SIDE <= MAX_FLOORS
            && C::truncated(facility.pairs()).into() == facility.pairs();
        fits.then(|| Self::new(&facility.census(), facility.rules))
    }

    /// The caller must ensure that there are at most `SIDE` floors, and that `C` can hold the
    /// number of pairs.
    pub(crate) fn new(start: &Census, rules: Rules) -> Self {
        let mut goal =
            Census::empty(if start.is_goal(rules) { start.elevator } else { rules.top() });
        goal[Placement::new(rules.top(), rules.top())] = start.pairs();
        Self {
            rules,
            pairs: start.pairs(),
            start: PackedCensus::new(start),
            goal: PackedCensus::new(&goal),
            move_cache: MoveCache::new(rules, start.pairs()),
            ranks: OnceLock::new(),
        }
    }
}

impl<C: Count, const SIDE: usize> Space for CensusSpace<C, SIDE> {
    type State = PackedCensus<C, SIDE>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        std::iter::once(self.start)
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        *state == self.goal
    }

    #[inline]
    fn successors<E>(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.move_cache.as_ref().and_then(|cache| cache.changes(state)) {
            Some(changes) => {
                changes.iter().try_for_each(|change| visit(state.zip_with(change, C::plus), 1))
            }
            None => self.census(state).try_loads(self.rules, |load| visit(state.after(load), 1)),
        }
    }

    fn describe(&self, state: &Self::State) -> String {
        self.census(state).to_string()
    }

    fn ranking(&self) -> Option<&(impl Ranking<Self::State> + Sync)> {
        let ranks = || CensusRanks::new(self.rules.floors, self.pairs).filter(|_| SIDE == 4);
        self.ranks.get_or_init(ranks).as_ref()
    }
}

impl<C: Count, const SIDE: usize> FacilitySpace for CensusSpace<C, SIDE> {
    #[inline]
    fn census(&self, state: &Self::State) -> Census {
        state.census(self.pairs)
    }
}

impl<C: Count, const SIDE: usize> StateCodec for CensusSpace<C, SIDE> {
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>) {
        let census = self.census(state);
        numbers.push(census.elevator.into());
        numbers.extend(Placement::all(self.rules.floors).map(|placement| census[placement]));
    }

    fn read(&self, numbers: &[u32]) -> Option<Self::State> {
        let (&elevator, counts) = numbers.split_first()?;
        let pairs: u64 = counts.iter().copied().map(u64::from).sum();
        if elevator >= self.rules.floors.into() || pairs != u64::from(self.pairs) {
            return None;
        }
        let mut census = Census::empty(elevator as Floor);
        for (placement, &count) in Placement::all(self.rules.floors).zip(counts) {
            census[placement] = count;
        }
        Some(PackedCensus::new(&census))
    }
}
