//! The state space without symmetry reduction, in which every element is distinct.
//!
//! It has no move generator of its own. It takes each load of the state's census, and assigns
//! actual pairs to it in every possible way.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rtg_search::{Cost, Space};

use super::facility_space::FacilitySpace;
use crate::common::state_codec::StateCodec;
use crate::facility::canonical::census::Census;
use crate::facility::canonical::move_generator::Shift;
use crate::facility::model::building::{Floor, Rules};
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::Placement;

/// The elevator's floor, and the placements of at most `PAIRS` elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LabelledState<const PAIRS: usize> {
    elevator: Floor,
    placements: [Placement; PAIRS],
}

impl<const PAIRS: usize> Hash for LabelledState<PAIRS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u8(self.elevator);
        hasher.write(&self.placements.map(|placement| placement.index() as u8));
    }
}

impl<const PAIRS: usize> LabelledState<PAIRS> {
    fn new(elevator: Floor, placements: impl Iterator<Item = Placement>) -> Self {
        let mut state = Self { elevator, placements: [Placement::GROUND; PAIRS] };
        for (slot, placement) in state.placements.iter_mut().zip(placements) {
            *slot = placement;
        }
        state
    }
}

/// A facility of at most `PAIRS` pairs, each of which keeps its identity.
pub struct LabelledSpace<const PAIRS: usize> {
    rules: Rules,
    pairs: usize,
    start: LabelledState<PAIRS>,
}

impl<const PAIRS: usize> LabelledSpace<PAIRS> {
    /// The space of `facility`, if its elements fit.
    pub fn new(facility: &Facility) -> Option<Self> {
        let pairs = facility.pairs() as usize;
        let start = LabelledState::new(facility.elevator, facility.placements());
        (pairs <= PAIRS).then_some(Self { rules: facility.rules, pairs, start })
    }

    fn in_use<'a>(
        &self,
        state: &'a LabelledState<PAIRS>,
    ) -> impl Iterator<Item = Placement> + use<'a, PAIRS> {
        state.placements[..self.pairs].iter().copied()
    }

    /// Visits each way to assign the `shifts` to pairs, by backtracking. Equal shifts are adjacent
    /// and go to pairs in rising order, after the `last` one assigned, so that no set of items
    /// comes twice.
    fn assign_pairs<E>(
        &self,
        state: &mut LabelledState<PAIRS>,
        mut shifts: impl Iterator<Item = Shift> + Clone,
        last: Option<(Shift, usize)>,
        visit: &mut impl FnMut(LabelledState<PAIRS>, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(shift) = shifts.next() else { return visit(*state, 1) };
        let first = last.filter(|&(last, _)| last == shift).map_or(0, |(_, pair)| pair + 1);
        for pair in first..self.pairs {
            if state.placements[pair] == shift.from {
                state.placements[pair] = shift.to;
                self.assign_pairs(state, shifts.clone(), Some((shift, pair)), visit)?;
                state.placements[pair] = shift.from;
            }
        }
        Ok(())
    }
}

impl<const PAIRS: usize> Space for LabelledSpace<PAIRS> {
    type State = LabelledState<PAIRS>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        std::iter::once(self.start)
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.in_use(state)
            .all(|placement| placement == Placement::new(self.rules.top(), self.rules.top()))
    }

    fn successors<E>(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.census(state).try_loads(self.rules, |load| {
            let mut next = LabelledState { elevator: load.to, ..*state };
            self.assign_pairs(&mut next, load.shifts(), None, &mut visit)
        })
    }

    fn describe(&self, state: &Self::State) -> String {
        let placements = self
            .in_use(state)
            .format_with("", |placement, show| show(&format_args!(" {placement}")));
        format!("E{}{placements}", state.elevator + 1)
    }
}

impl<const PAIRS: usize> FacilitySpace for LabelledSpace<PAIRS> {
    fn census(&self, state: &Self::State) -> Census {
        Census::of(state.elevator, self.in_use(state))
    }

    fn placements(&self, state: &Self::State) -> Vec<Placement> {
        self.in_use(state).collect()
    }
}

impl<const PAIRS: usize> StateCodec for LabelledSpace<PAIRS> {
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>) {
        let floors =
            self.in_use(state).flat_map(|placement| [placement.generator(), placement.microchip()]);
        numbers.extend([state.elevator].into_iter().chain(floors).map(u32::from));
    }

    fn read(&self, numbers: &[u32]) -> Option<Self::State> {
        let mut floors = numbers.iter().map(|&floor| floor as Floor);
        let elevator = floors.next()?;
        let placements = floors.tuples().map(|(generator, chip)| Placement::new(generator, chip));
        let in_range = numbers.iter().all(|&floor| floor < self.rules.floors.into());
        in_range.then(|| LabelledState::new(elevator, placements))
    }
}
