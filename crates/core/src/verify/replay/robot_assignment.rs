//! Decides which robot goes for each key of an order, so that the total is least.
//!
//! The nearest robot is not always the best one, so this is a small shortest-path problem of its
//! own: a state is how much of the order is done, where the robots stand and which keys are held.

use std::cell::RefCell;

use itertools::Itertools;
use rtg_search::{Blind, Cost, Monitor, Outcome, Space, Stop, astar};
use rustc_hash::FxHashMap;

use crate::vault::model::flood_fill::{FloodRules, Flooder};
use crate::vault::model::grid::{Cell, Grid};
use crate::vault::model::keys::{Key, KeySet};
use crate::vault::model::leg::{Leg, Pickup};
use crate::vault::model::position::Position;
use crate::vault::model::robot_cells::RobotCells;
use crate::vault::model::vault::Vault;

/// Equally cheap ways to share out an unfinished order that are compared. Each costs a solve.
const MOST_TIES: usize = 32;

/// A leg takes a shortest route through the doors that are open at its start, and of those routes
/// the one that crosses most keys.
fn flood_rules(grid: &Grid, held: KeySet) -> FloodRules {
    FloodRules { sought: grid.keys - held, ..FloodRules::through(held) }
}

/// The leg of `robot` to `key`, if it can get there.
pub(crate) fn leg(position: &Position, robot: usize, key: Key, flooder: &Flooder) -> Option<Leg> {
    let grid = position.grid();
    let route = flooder.route(
        position.robots[robot],
        grid.key_cells[key],
        flood_rules(grid, position.held),
    )?;
    Some(Leg::new(position, Pickup { robot, key }, route))
}

/// A robot for each entry, as far as any choice of robots gets.
pub(crate) struct Assignment {
    pub robots: Vec<usize>,
    /// The limit that left it a guess, which a better choice of robots might beat.
    pub doubt: Option<Stop>,
}

pub(crate) fn assign(
    vault: &Vault,
    entries: &[Entry],
    flooder: &Flooder,
    monitor: &Monitor,
) -> Assignment {
    let grid = vault.grid();
    if grid.robots.len() == 1 {
        return Assignment { robots: vec![0; entries.len()], doubt: None };
    }
    let mut space = AssignmentSpace {
        flooder,
        entries,
        furthest: std::cell::Cell::new(0),
        excluded_goals: Vec::new(),
        ways: RefCell::default(),
    };
    let (path, doubt) = if are_apart(flooder) {
        (space.greedy(), None)
    } else {
        match space.best(vault, monitor) {
            Ok(path) => (path, None),
            Err(cause) => (AssignmentSpace { entries, ..space }.greedy(), Some(cause)),
        }
    };
    Assignment { robots: robots_along(&path, entries, grid), doubt }
}

/// Whether no two robots can meet. Then each key has one robot, and there is nothing to choose.
fn are_apart(flooder: &Flooder) -> bool {
    let robots = &flooder.grid.robots;
    robots.iter().enumerate().all(|(nth, &robot)| {
        let region = flooder.region(robot);
        robots[nth + 1..].iter().all(|&other| !region.reaches(other))
    })
}

/// The robot that makes each move of `path`.
fn robots_along(path: &[State], entries: &[Entry], grid: &Grid) -> Vec<usize> {
    let mut cells = grid.robots.clone();
    let robot = |(before, after): (&State, &State)| {
        // For a key that is already held no robot moves, and any will do.
        let Some(robot) = cells.iter().position(|cell| !after.robots.as_slice().contains(cell))
        else {
            return 0;
        };
        cells[robot] = grid.key_cells[entries[usize::from(before.done)].key];
        robot
    };
    path.iter().tuple_windows().map(robot).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    done: u16,
    held: KeySet,
    /// Sorted, since it does not matter which robot is where.
    robots: RobotCells,
}

impl State {
    fn position<'a>(&self, vault: &'a Vault) -> Position<'a> {
        Position {
            vault,
            robots: self.robots.as_slice().iter().copied().collect(),
            held: self.held,
        }
    }
}

/// The length of a way and the keys that it picks up.
type LengthAndKeys = Option<(Cost, KeySet)>;

struct AssignmentSpace<'a> {
    flooder: &'a Flooder<'a>,
    entries: &'a [Entry],
    /// The most entries that any state has done.
    furthest: std::cell::Cell<usize>,
    /// Goals that have been found already. Searching again without them finds the next tie.
    excluded_goals: Vec<State>,
    ways: RefCell<FxHashMap<(Cell, Key, KeySet), LengthAndKeys>>,
}

impl AssignmentSpace<'_> {
    /// The cheapest path. If it leaves keys, then of equally cheap ones that with least left to do.
    fn best(&mut self, vault: &Vault, monitor: &Monitor) -> Result<Vec<State>, Stop> {
        let listed = self.entries.len();
        let (least, mut path) = self.cheapest(monitor)?;
        let mut ties = vec![path.clone()];
        while let Some(&end) = path.last().filter(|end| end.held != self.flooder.grid.keys)
            && self.entries.len() == listed
            && ties.len() < MOST_TIES
        {
            self.excluded_goals.push(end);
            match astar(self, Blind, monitor).outcome {
                Outcome::Solved { cost, path: other } if cost == least => path = other,
                _ => break,
            }
            ties.push(path.clone());
        }
        if ties.len() > 1 {
            ties.sort_by_cached_key(|path| {
                path.last().and_then(|end| end.position(vault).distance(monitor).ok())
            });
        }
        Ok(ties.swap_remove(0))
    }

    /// The cheapest path through as many entries as can be done. It drops the others.
    fn cheapest(&mut self, monitor: &Monitor) -> Result<(Cost, Vec<State>), Stop> {
        loop {
            match astar(self, Blind, monitor).outcome {
                Outcome::Solved { cost, path } => return Ok((cost, path)),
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
        let go = move |(robot, &from): (usize, &Cell)| {
            let key = key.filter(|_| stay.is_none())?;
            let (cost, crossed) = self.way(from, key, next.held)?;
            let robots = next.robots.with(robot, self.flooder.grid.key_cells[key]).sorted();
            Some((State { held: next.held | crossed, robots, ..next }, cost))
        };
        stay.into_iter().chain(state.robots.as_slice().iter().enumerate().filter_map(go))
    }

    fn way(&self, from: Cell, key: Key, held: KeySet) -> LengthAndKeys {
        *self.ways.borrow_mut().entry((from, key, held)).or_insert_with(|| {
            let to = self.flooder.grid.key_cells[key];
            let flood = self.flooder.flood(from, flood_rules(self.flooder.grid, held), Some(to));
            Some((flood.steps(to)?, flood.crossed(to)))
        })
    }
}

impl Space for AssignmentSpace<'_> {
    type State = State;

    fn starts(&self) -> impl Iterator<Item = State> {
        let robots = RobotCells::new(&self.flooder.grid.robots).sorted();
        std::iter::once(State { done: 0, held: KeySet::EMPTY, robots })
    }

    fn is_goal(&self, state: &State) -> bool {
        usize::from(state.done) == self.entries.len() && !self.excluded_goals.contains(state)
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

pub(crate) struct Entry {
    pub key: Key,
    pub line: usize,
    /// The robot that the list names for it, counted from 1. It is only a hint.
    pub robot: Option<usize>,
}
