//! The plain state space: each robot's cell and the keys held, a step at a time.
//!
//! It uses the rules and no reduction. That makes it slow, and the reference for the key space.

use itertools::Itertools;
use rtg_search::{Cost, Space};

use crate::common::state_codec::StateCodec;
use crate::vault::model::grid::{Cell, Grid, Heading, MAX_ROBOTS, Tile};
use crate::vault::model::keys::KeySet;
use crate::vault::model::leg::Pickup;
use crate::vault::model::robot_cells::RobotCells;
use crate::vault::model::rules;
use crate::vault::model::vault::Vault;

/// A position of at most `ROBOTS` robots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellState<const ROBOTS: usize> {
    /// Where the robots stand.
    pub robots: RobotCells<ROBOTS>,
    /// The keys that they have picked up.
    pub held: KeySet,
}

impl<const ROBOTS: usize> CellState<ROBOTS> {
    /// This state as text, given that each robot is on a key or on its start.
    pub fn by_keys(&self, grid: &Grid) -> String {
        let place = |&cell: &Cell| grid.keys_on([cell]).first().map_or('@', |key| key.letter());
        let places: String = self.robots.as_slice().iter().map(place).collect();
        format!("{places} keys={}", self.held.into_iter().format(""))
    }

    /// This state as text, with each robot's row and column counted from 1.
    pub(crate) fn by_cells(&self, grid: &Grid) -> String {
        let places = self.robots.as_slice().iter().map(|&cell| grid.row_and_column(cell));
        let places = places.map(|(row, column)| format!("({},{})", row + 1, column + 1));
        format!("{} keys={}", places.format(" "), self.held.into_iter().format(""))
    }

    /// Which robot picks up which key along `path`, in order.
    pub(crate) fn pickups(path: &[Self]) -> Vec<Pickup> {
        let pickup = |(before, after): (&Self, &Self)| {
            let key = (after.held - before.held).first()?;
            let mut cells = before.robots.as_slice().iter().zip(after.robots.as_slice());
            let robot = cells.position(|(from, to)| from != to)?;
            Some(Pickup { robot, key })
        };
        path.iter().tuple_windows().filter_map(pickup).collect()
    }
}

/// A vault of at most `ROBOTS` robots, in which a move is one step of one robot.
pub struct CellSpace<const ROBOTS: usize>(Vault);

/// Code that is generic over the size of the state. A closure cannot be, so this is a trait.
pub(crate) trait CellSpaceVisitor {
    type Output;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Self::Output;
}

impl Vault {
    /// Runs `visitor` on the cell space with the smallest states that hold this vault's robots.
    pub(crate) fn on_cells<J: CellSpaceVisitor>(&self, visitor: J) -> J::Output {
        match self.grid().robots.len() {
            1 => visitor.visit(CellSpace::<1>(self.clone())),
            ..=4 => visitor.visit(CellSpace::<4>(self.clone())),
            _ => visitor.visit(CellSpace::<MAX_ROBOTS>(self.clone())),
        }
    }
}

impl<const ROBOTS: usize> CellSpace<ROBOTS> {
    /// The space of `vault`, if it has at most `ROBOTS` robots.
    pub fn of(vault: &Vault) -> Option<Self> {
        (vault.grid().robots.len() <= ROBOTS).then(|| Self(vault.clone()))
    }

    /// The maze.
    pub fn grid(&self) -> &Grid {
        self.0.grid()
    }

    fn state(cells: &[Cell], held: KeySet) -> CellState<ROBOTS> {
        CellState { robots: RobotCells::new(cells), held }
    }
}

impl<const ROBOTS: usize> Space for CellSpace<ROBOTS> {
    type State = CellState<ROBOTS>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        std::iter::once(Self::state(&self.grid().robots, KeySet::EMPTY))
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.held == self.grid().keys
    }

    fn successors<E>(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        for (robot, &cell) in state.robots.as_slice().iter().enumerate() {
            for heading in Heading::ALL {
                if let Ok((cell, held)) = rules::step(self.grid(), cell, heading, state.held) {
                    visit(CellState { robots: state.robots.with(robot, cell), held }, 1)?;
                }
            }
        }
        Ok(())
    }

    fn describe(&self, state: &Self::State) -> String {
        state.by_cells(self.grid())
    }
}

impl<const ROBOTS: usize> StateCodec for CellSpace<ROBOTS> {
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>) {
        numbers.push(state.held.bits());
        for &cell in state.robots.as_slice() {
            numbers.extend(<[u32; 2]>::from(self.grid().row_and_column(cell)));
        }
    }

    fn read(&self, numbers: &[u32]) -> Option<Self::State> {
        let grid = self.grid();
        let (&held, places) = numbers.split_first()?;
        let cell = |(&row, &column): (&u32, &u32)| {
            let is_inside =
                column < grid.stride - 2 && row < grid.bytes.len() as u32 / grid.stride - 2;
            is_inside.then(|| grid.cell(row, column)).filter(|&cell| grid.tile(cell) != Tile::Wall)
        };
        let cells: Vec<_> = places.iter().tuples().map(cell).collect::<Option<_>>()?;
        (held & !grid.keys.bits() == 0).then(|| Self::state(&cells, KeySet::from_bits(held)))
    }
}
