//! Decides which robot goes for each key of an order, so that the total is least.
//!
//! The nearest robot is not always the best one, so this is a small shortest-path problem of its
//! own: a state is how much of the order is done, where the robots stand and which keys are held.

use std::cell::{Cell as Shared, RefCell};

use rtg_search::{Blind, Cost, Monitor, Outcome, Space, Stop, astar};
use rustc_hash::FxHashMap;

use super::order::Entry;
use crate::input::Notes;
use crate::vault::flood::{self, Flood, Terrain};
use crate::vault::grid::{Cell, Grid};
use crate::vault::keys::{Key, KeySet};
use crate::vault::plan::Errand;
use crate::vault::rules::Position;
use crate::vault::{Leg, MAX_ROBOTS};

/// The shortest way through the doors that are open at its start, and of those the one with most keys.
fn terrain(grid: &Grid, held: KeySet) -> Terrain {
    Terrain { sought: grid.keys - held, ..Terrain::through(held) }
}

/// The leg of `robot` to `key`, if it can get there.
pub(super) fn leg(grid: &Grid, position: &Position, robot: usize, key: Key) -> Option<Leg> {
    let route = flood::route(
        grid,
        position.robots[robot],
        grid.key_cells[key],
        terrain(grid, position.held),
    )?;
    Some(Leg::new(grid, position, Errand { robot, key }, route))
}

/// A robot for each entry, as far as any choice of robots gets.
pub(super) fn assign(
    grid: &Grid,
    entries: &[Entry],
    monitor: &Monitor,
    notes: &mut Notes,
) -> Vec<usize> {
    if grid.robots.len() == 1 {
        return vec![0; entries.len()];
    }
    let mut space = Dispatch { grid, entries, furthest: Shared::new(0), ways: RefCell::default() };
    let path = space.cheapest(monitor).unwrap_or_else(|cause| {
        notes.add(format!(
            "each key goes to the nearest robot, since {cause} before the best were found"
        ));
        space.entries = entries;
        space.greedy()
    });
    let mut cells = grid.robots.clone();
    let robot = |[before, after]: &[State; 2]| {
        // For a key that is already held no robot moves, and any will do.
        let Some(robot) = cells.iter().position(|cell| !after.robots.contains(cell)) else {
            return 0;
        };
        cells[robot] = grid.key_cells[entries[usize::from(before.done)].key];
        robot
    };
    path.array_windows().map(robot).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    done: u16,
    held: KeySet,
    /// Sorted, since it does not matter which robot is where. Unused places hold 0.
    robots: [Cell; MAX_ROBOTS],
}

/// The length of a way and the keys that it picks up.
type Way = Option<(Cost, KeySet)>;

struct Dispatch<'a> {
    grid: &'a Grid,
    entries: &'a [Entry],
    /// The most entries that any state has done.
    furthest: Shared<usize>,
    ways: RefCell<FxHashMap<(Cell, Key, KeySet), Way>>,
}

impl Dispatch<'_> {
    fn cheapest(&mut self, monitor: &Monitor) -> Result<Vec<State>, Stop> {
        loop {
            match astar(self, Blind, monitor).outcome {
                Outcome::Solved { path, .. } => return Ok(path),
                Outcome::Stopped { cause, .. } => return Err(cause),
                Outcome::Unsolvable => self.entries = &self.entries[..self.furthest.get()],
            }
        }
    }

    fn greedy(&self) -> Vec<State> {
        let nearest =
            |state: &State| self.moves(state).min_by_key(|&(_, cost)| cost).map(|(next, _)| next);
        std::iter::successors(self.starts().next(), nearest).collect()
    }

    fn moves(&self, state: &State) -> impl Iterator<Item = (State, Cost)> {
        let key = self.entries.get(usize::from(state.done)).map(|entry| entry.key);
        let next = State { done: state.done + 1, ..*state };
        let stay = key.filter(|&key| state.held.contains(key)).map(|_| (next, 0));
        let go = move |robot: usize| {
            let key = key.filter(|_| stay.is_none() && next.robots[robot] != 0)?;
            let (cost, crossed) = self.way(next.robots[robot], key, next.held)?;
            let mut next = State { held: next.held | crossed, ..next };
            next.robots[robot] = self.grid.key_cells[key];
            next.robots.sort_unstable();
            Some((next, cost))
        };
        stay.into_iter().chain((0..MAX_ROBOTS).filter_map(go))
    }

    fn way(&self, from: Cell, key: Key, held: KeySet) -> Way {
        *self.ways.borrow_mut().entry((from, key, held)).or_insert_with(|| {
            let to = self.grid.key_cells[key];
            let flood = Flood::new(self.grid, from, terrain(self.grid, held), Some(to));
            Some((flood.steps(to)?, flood.crossed(to)))
        })
    }
}

impl Space for Dispatch<'_> {
    type State = State;

    fn starts(&self) -> impl Iterator<Item = State> {
        let mut robots =
            std::array::from_fn(|robot| self.grid.robots.get(robot).copied().unwrap_or(0));
        robots.sort_unstable();
        std::iter::once(State { done: 0, held: KeySet::EMPTY, robots })
    }

    fn is_goal(&self, state: &State) -> bool {
        usize::from(state.done) == self.entries.len()
    }

    fn successors<E>(
        &self,
        state: &State,
        mut visit: impl FnMut(State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.furthest.set(self.furthest.get().max(state.done.into()));
        self.moves(state).try_for_each(|(next, cost)| visit(next, cost))
    }
}
