//! The state space of censuses, each stored in as little room as the facility allows.
//!
//! The counts add up to the number of pairs, so the last one need not be stored. Its place holds
//! the elevator's floor, and a usual facility's state is exactly 16 bytes.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rtg_search::{Cost, Space};

use super::census::{Cell, Census};
use super::loads::Load;
use super::spaces::FacilitySpace;
use super::{Floor, Rules};
use crate::enumerate::Listable;

/// An integer that holds the number of pairs in a cell.
pub trait Count: Copy + Eq + Hash + Into<u32> + Send + Sync + 'static {
    fn truncated(count: u32) -> Self;
}

impl Count for u8 {
    fn truncated(count: u32) -> Self {
        count as Self
    }
}

impl Count for u32 {
    fn truncated(count: u32) -> Self {
        count
    }
}

/// A census of at most `SIDE` floors, by the generator's floor and then the chip's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed<C, const SIDE: usize>([[C; SIDE]; SIDE]);

impl<C: Count, const SIDE: usize> Hash for Packed<C, SIDE> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        C::hash_slice(self.0.as_flattened(), hasher);
    }
}

impl<C: Count, const SIDE: usize> Packed<C, SIDE> {
    const LAST: Cell = Cell::new(SIDE as Floor - 1, SIDE as Floor - 1);

    fn new(census: &Census) -> Self {
        let count = |cell| if cell == Self::LAST { census.elevator.into() } else { census[cell] };
        Self(from_fn(|generator| {
            from_fn(|chip| C::truncated(count(Cell::new(generator as Floor, chip as Floor))))
        }))
    }

    /// Where a cell's count is among all.
    #[inline]
    fn place(cell: Cell) -> C {
        C::truncated(u32::from(cell.generator()) * SIDE as u32 + u32::from(cell.microchip()))
    }

    /// Changes all counts at once. That compiles to vector code, whereas writing single bytes
    /// would stall the processor when the whole state is read right afterwards.
    #[inline]
    fn update(&mut self, change: impl Fn(C, u32) -> u32) {
        for (place, count) in (0..).zip(self.0.as_flattened_mut()) {
            *count = C::truncated(change(C::truncated(place), (*count).into()));
        }
    }

    #[inline]
    fn after(mut self, load: Load) -> Self {
        // The last cell takes part like any other, and is overwritten at the end.
        for shift in load.shifts() {
            let (from, to) = (Self::place(shift.from), Self::place(shift.to));
            self.update(|place, count| {
                count.wrapping_add((place == to).into()).wrapping_sub((place == from).into())
            });
        }
        self.update(
            |place, count| if place == Self::place(Self::LAST) { load.to.into() } else { count },
        );
        self
    }
}

/// A facility's positions up to renaming of elements.
pub struct CensusSpace<C, const SIDE: usize> {
    pub(crate) rules: Rules,
    pairs: u32,
    start: Packed<C, SIDE>,
    /// The goal with the elevator on top. Only a start can have it elsewhere.
    goal: Packed<C, SIDE>,
}

impl<C: Count, const SIDE: usize> CensusSpace<C, SIDE> {
    /// The caller sees to it that the floors fit `SIDE`, and the pairs `C`.
    pub(crate) fn new(start: &Census, rules: Rules) -> Self {
        let mut goal =
            Census::empty(if start.is_goal(rules) { start.elevator } else { rules.top() });
        goal[Cell::new(rules.top(), rules.top())] = start.pairs();
        Self { rules, pairs: start.pairs(), start: Packed::new(start), goal: Packed::new(&goal) }
    }
}

impl<C: Count, const SIDE: usize> Space for CensusSpace<C, SIDE> {
    type State = Packed<C, SIDE>;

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
        self.census(state).try_loads(self.rules, |load| visit(state.after(load), 1))
    }
}

impl<C: Count, const SIDE: usize> FacilitySpace for CensusSpace<C, SIDE> {
    #[inline]
    fn census(&self, state: &Self::State) -> Census {
        let elevator: u32 = state.0[SIDE - 1][SIDE - 1].into();
        let mut census = Census::empty(elevator as Floor);
        let mut stored = 0;
        for (generator, row) in (0..).zip(&state.0) {
            for (chip, &count) in (0..).zip(row) {
                census[Cell::new(generator, chip)] = count.into();
                stored += count.into();
            }
        }
        census[Packed::<C, SIDE>::LAST] = self.pairs - (stored - elevator);
        census
    }
}

impl<C: Count, const SIDE: usize> Listable for CensusSpace<C, SIDE> {
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>) {
        let census = self.census(state);
        numbers.push(census.elevator.into());
        numbers.extend(Cell::all(self.rules.floors).map(|cell| census[cell]));
    }

    fn read(&self, numbers: &[u32]) -> Option<Self::State> {
        let (&elevator, counts) = numbers.split_first()?;
        let pairs: u64 = counts.iter().copied().map(u64::from).sum();
        if elevator >= self.rules.floors.into() || pairs != u64::from(self.pairs) {
            return None;
        }
        let mut census = Census::empty(elevator as Floor);
        Cell::all(self.rules.floors).zip(counts).for_each(|(cell, &count)| census[cell] = count);
        Some(Packed::new(&census))
    }

    fn describe(&self, state: &Self::State) -> String {
        let census = self.census(state);
        let cells = Cell::all(self.rules.floors).filter_map(|cell| match census[cell] {
            0 => None,
            1 => Some(format!(" {cell}")),
            count => Some(format!(" {cell}x{count}")),
        });
        format!("E{}{}", census.elevator + 1, cells.format(""))
    }
}
