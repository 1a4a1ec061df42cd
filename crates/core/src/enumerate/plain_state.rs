//! A state of either puzzle in plain numbers, as a user's heuristic is given it.

use serde::Serialize;

use crate::Puzzle;
use crate::facility::{FacilitySpace, FloorPicture, Placement, Position};
use crate::vault::{CellState, Grid, Key};

/// A state that needs nothing but its puzzle to be understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum PlainState {
    /// A state of a facility. Floors count from 1.
    Facility {
        /// The elevator's floor.
        elevator: u8,
        /// The floor of each generator, and then that of its microchip.
        pairs: Vec<[u8; 2]>,
    },
    /// A state of a vault.
    Vault {
        /// Each robot's row and column, counted from 0.
        robots: Vec<(usize, usize)>,
        /// The keys that are held, in alphabetical order.
        keys: String,
    },
}

impl PlainState {
    pub(super) fn of_facility<S: FacilitySpace>(space: &S, state: &S::State) -> Self {
        let floors = |pair: Placement| [pair.generator() + 1, pair.microchip() + 1];
        let pairs = space.placements(state).into_iter().map(floors).collect();
        Self::Facility { elevator: space.census(state).elevator + 1, pairs }
    }

    pub(super) fn of_vault<const ROBOTS: usize>(grid: &Grid, state: &CellState<ROBOTS>) -> Self {
        let robots = state.robots.as_slice().iter().map(|&cell| grid.coordinates(cell)).collect();
        Self::Vault { robots, keys: state.held.into_iter().map(Key::letter).collect() }
    }

    /// This state of `puzzle` as a picture. A maze is drawn without the keys that are held and
    /// their doors.
    pub(super) fn draw(&self, puzzle: &Puzzle) -> String {
        match (self, puzzle) {
            (Self::Facility { elevator, pairs }, Puzzle::Facility(facility)) => {
                let pairs = pairs.iter().map(|pair| Placement::new(pair[0] - 1, pair[1] - 1));
                let position = Position::new(facility, elevator - 1, pairs.collect());
                FloorPicture::new(facility).draw(&position)
            }
            (Self::Vault { robots, keys }, Puzzle::Vault(vault)) => {
                let cell = |&(row, column): &_| vault.grid().cell(row as u32, column as u32);
                let mut position = vault.start();
                position.robots = robots.iter().map(cell).collect();
                position.held = keys.bytes().filter_map(Key::of).collect();
                position.remainder().to_string()
            }
            _ => String::new(),
        }
    }
}
