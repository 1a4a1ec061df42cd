//! A position as the plain solver holds it: the elevator's floor and a short list of pairs.

use itertools::Itertools;
use rtg_core::facility::{Facility, ItemKind, MAX_FLOORS};

const MOST_PAIRS: usize = 31;

/// A floor, counted from 0.
pub(super) type Floor = u8;

/// The floors of one element's two items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair {
    pub generator: Floor,
    pub microchip: Floor,
}

impl Pair {
    pub fn is_split(self) -> bool {
        self.generator != self.microchip
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub elevator: Floor,
    length: u8,
    pairs: [Pair; MOST_PAIRS],
}

impl Layout {
    /// The start of `facility`, unless it has too many pairs.
    pub fn start(facility: &Facility) -> Option<Self> {
        if facility.pairs() as usize > MOST_PAIRS {
            return None;
        }
        let start = facility.start();
        let mut pairs = [Pair { generator: 0, microchip: 0 }; MOST_PAIRS];
        let floors = start.items().map(|(_, floor)| floor - 1);
        for (pair, (generator, microchip)) in pairs.iter_mut().zip(floors.tuples()) {
            *pair = Pair { generator, microchip };
        }
        Some(Self { elevator: start.elevator() - 1, length: facility.pairs() as u8, pairs })
    }

    pub fn with_elevator(self, elevator: Floor) -> Self {
        Self { elevator, ..self }
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs[..self.length.into()]
    }

    pub fn pairs_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs[..self.length.into()]
    }

    pub fn floor(&self, pair: u8, kind: ItemKind) -> Floor {
        let Pair { generator, microchip } = self.pairs[usize::from(pair)];
        if kind == ItemKind::Generator { generator } else { microchip }
    }

    pub fn floor_mut(&mut self, pair: u8, kind: ItemKind) -> &mut Floor {
        let Pair { generator, microchip } = &mut self.pairs[usize::from(pair)];
        if kind == ItemKind::Generator { generator } else { microchip }
    }

    /// The floor of every item.
    pub fn floors(&self) -> impl Iterator<Item = Floor> {
        self.pairs().iter().flat_map(|pair| [pair.generator, pair.microchip])
    }

    /// The number of items on each floor.
    pub fn totals(&self) -> [u32; MAX_FLOORS] {
        totals(self.floors())
    }
}

/// How often each floor occurs among these `floors`.
pub(super) fn totals(floors: impl Iterator<Item = Floor>) -> [u32; MAX_FLOORS] {
    let mut totals = [0; MAX_FLOORS];
    for floor in floors {
        totals[usize::from(floor)] += 1;
    }
    totals
}
