//! The state space that most vault solvers search: a move takes one robot to a new key.
//!
//! A state is each robot's last key, or its start, and the keys held. No move crosses a key that is
//! not held, so each adds one key. Nothing is pruned, which sets it apart from the key space.

use rtg_search::{Cost, Monitor, Space, Stop};

use super::cell_space::{CellSpace, CellState};
use super::landmark_space::Landmarks;
use crate::common::state_codec::StateCodec;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::grid::{Cell, Tile};
use crate::vault::model::keys::KeySet;

/// Its states are those of the cell space, with every robot on a key or on its start.
pub(crate) struct LegSpace<const ROBOTS: usize> {
    cells: CellSpace<ROBOTS>,
    /// The cells of the [`Landmarks`], in rising order.
    landmarks: Vec<Cell>,
    /// What each landmark is, and the indices of those that it is linked to.
    links: Vec<(Tile, Vec<usize>)>,
}

impl<const ROBOTS: usize> LegSpace<ROBOTS> {
    /// Finds all links at once, so that the threads of a walk can share them.
    pub fn new(cells: CellSpace<ROBOTS>, monitor: &Monitor) -> Result<Self, Stop> {
        let (landmarks, links) = Flooder::run(cells.grid(), monitor, |flooder| {
            let landmarks = Landmarks::new(flooder);
            let links = |&cell: &Cell| {
                let linked = landmarks.neighbours(cell).filter_map(|(to, _)| landmarks.index(to));
                (flooder.grid.tile(cell), linked.collect())
            };
            (landmarks.cells().to_vec(), landmarks.cells().iter().map(links).collect())
        })?;
        Ok(Self { cells, landmarks, links })
    }

    /// The new keys that can be reached from the landmark on `cell` without crossing another.
    fn next_keys(&self, cell: Cell, held: KeySet) -> KeySet {
        let mut found = KeySet::EMPTY;
        let mut is_seen = vec![false; self.links.len()];
        let mut stack = Vec::with_capacity(self.links.len());
        stack.extend(self.landmarks.binary_search(&cell));
        while let Some(index) = stack.pop() {
            match &self.links[index] {
                &(Tile::Key(key), _) if !held.contains(key) => found |= key,
                &(Tile::Door(key), _) if !held.contains(key) => {}
                (_, linked) => {
                    let is_new = |&&next: &&usize| !std::mem::replace(&mut is_seen[next], true);
                    stack.extend(linked.iter().filter(is_new));
                }
            }
        }
        found
    }
}

impl<const ROBOTS: usize> Space for LegSpace<ROBOTS> {
    type State = CellState<ROBOTS>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        self.cells.starts()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.cells.is_goal(state)
    }

    fn successors<E>(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        for (robot, &cell) in state.robots.as_slice().iter().enumerate() {
            for key in self.next_keys(cell, state.held) {
                let robots = state.robots.with(robot, self.cells.grid().key_cells[key]);
                visit(CellState { robots, held: state.held | key }, 1)?;
            }
        }
        Ok(())
    }

    fn describe(&self, state: &Self::State) -> String {
        state.by_keys(self.cells.grid())
    }
}

impl<const ROBOTS: usize> StateCodec for LegSpace<ROBOTS> {
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>) {
        self.cells.write(state, numbers);
    }

    fn read(&self, numbers: &[u32]) -> Option<Self::State> {
        self.cells.read(numbers)
    }
}
