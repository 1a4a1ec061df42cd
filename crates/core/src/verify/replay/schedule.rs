//! Settles what a key order leaves open: which robot makes each leg, by which of its shortest routes
//! and, if each robot has an order of its own, whose turn it is. Of all schedules that do what the
//! list states, it finds the shortest, and prefers one that collects every key.
//!
//! The nearest robot is not always the best one, so this is a small shortest-path problem of its
//! own. A state is how much of each order is done, which keys are held, where the robots stand, and
//! what the list calls them. A robot gets its number when it first makes a leg under that number,
//! so the search tries every numbering of the robots and keeps to each one.

use std::cell::RefCell;

use itertools::Itertools;
use rtg_search::{Blind, Cost, Monitor, Outcome, Space, Stop, astar};
use rustc_hash::FxHashMap;

use crate::vault::model::flood_fill::{FloodRules, Flooder};
use crate::vault::model::grid::{Cell, Grid, MAX_ROBOTS};
use crate::vault::model::keys::{Key, KeySet};
use crate::vault::model::leg::{Leg, Pickup};
use crate::vault::model::position::Position;
use crate::vault::model::vault::Vault;
use crate::verify::list::vault::plan::{ListedLeg, RobotName};

/// An unfinished order can have many equally short schedules. This many are compared by what they
/// leave to do, which takes a search for each.
const MOST_TIES: usize = 32;

/// The legs of a list, as far as any schedule gets.
pub(super) struct Schedule {
    /// Each leg that can be made, with its robot and the keys that are held after it. A key that is
    /// held already needs no robot.
    pub turns: Vec<(ListedLeg, Option<usize>, KeySet)>,
    /// The next leg, which no schedule can make, and the robots that the list allows for it.
    pub blocked: Option<(ListedLeg, Vec<usize>)>,
    /// The limit that stopped the search, if one did. The schedule is then only the greedy one.
    pub stopped: Option<Stop>,
}

pub(super) fn schedule(
    vault: &Vault,
    orders: &[Vec<ListedLeg>],
    flooder: &Flooder,
    monitor: &Monitor,
) -> Schedule {
    let mut space = ScheduleSpace::new(orders, flooder);
    let greedy = space.greedy();
    // Without a choice there is nothing to search, so the usual list is judged under any limit.
    if greedy.iter().all(|state| space.turns(state).len() <= 1) {
        return space.schedule_along(&greedy, None);
    }
    match space.best(vault, monitor) {
        Ok(path) => space.schedule_along(&path, None),
        Err(cause) => space.schedule_along(&greedy, Some(cause)),
    }
}

/// The leg of `robot` to `key` that crosses the most of the `sought` keys, if it can get there.
pub(super) fn leg(
    position: &Position,
    Pickup { robot, key }: Pickup,
    sought: KeySet,
    flooder: &Flooder,
) -> Option<Leg> {
    let rules = FloodRules { sought: sought - position.held, ..FloodRules::through(position.held) };
    let route = flooder.route(position.robots[robot], position.grid().key_cells[key], rules)?;
    Some(Leg::new(position, Pickup { robot, key }, route))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Robot {
    cell: Cell,
    name: Option<RobotName>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// For each order, the number of its legs that have been made.
    done: [u16; MAX_ROBOTS],
    held: KeySet,
    robots: [Option<Robot>; MAX_ROBOTS],
}

impl State {
    fn legs_done(&self) -> usize {
        self.done.iter().copied().map(usize::from).sum()
    }

    fn robots(&self) -> impl Iterator<Item = (usize, Robot)> {
        self.robots.iter().enumerate().filter_map(|(index, robot)| Some((index, (*robot)?)))
    }

    /// The robots that may make a leg which the list gives to `name`.
    fn robots_for(&self, name: Option<RobotName>) -> impl Iterator<Item = (usize, Robot)> {
        let is_new_number = matches!(name, Some(RobotName::Number(_)))
            && self.robots().all(|(_, robot)| robot.name != name);
        self.robots().filter(move |(_, robot)| {
            name.is_none() || robot.name == name || (is_new_number && robot.name.is_none())
        })
    }

    /// The same state with its robots sorted, since only their cells and names matter.
    fn canonical(mut self) -> Self {
        self.robots.sort_unstable();
        self
    }

    fn position<'a>(&self, vault: &'a Vault) -> Position<'a> {
        Position {
            vault,
            robots: self.robots().map(|(_, robot)| robot.cell).collect(),
            held: self.held,
        }
    }
}

/// One leg of a schedule, and the state that it leads to.
#[derive(Clone, Copy)]
struct Turn {
    leg: ListedLeg,
    robot: Option<usize>,
    cost: Cost,
    next: State,
}

/// The length of the shortest routes, and each set of new keys that one of them picks up.
type Route = (Cost, Vec<KeySet>);
/// Where a route starts, the key that it leads to, the keys that are held, and the open doors.
type RouteQuery = (Cell, Key, KeySet, KeySet);

struct ScheduleSpace<'a> {
    flooder: &'a Flooder<'a>,
    orders: &'a [Vec<ListedLeg>],
    /// Whether each robot has an order of its own, and no two robots can meet.
    are_orders_apart: bool,
    /// A state is a goal once this many legs are done.
    legs_wanted: usize,
    /// Whether a goal also has to hold every key.
    wants_all_keys: bool,
    /// The most legs that any state has done.
    most_legs_done: std::cell::Cell<usize>,
    /// Goals that have been found already. Searching again without them finds the next tie.
    excluded_goals: Vec<State>,
    routes: RefCell<FxHashMap<RouteQuery, Option<Route>>>,
}

impl<'a> ScheduleSpace<'a> {
    fn new(orders: &'a [Vec<ListedLeg>], flooder: &'a Flooder<'a>) -> Self {
        Self {
            flooder,
            orders,
            are_orders_apart: orders.len() > 1 && are_apart(orders, flooder),
            legs_wanted: orders.iter().map(Vec::len).sum(),
            wants_all_keys: true,
            most_legs_done: 0.into(),
            excluded_goals: Vec::new(),
            routes: RefCell::default(),
        }
    }

    /// The state before the first leg, with the robots in reading order.
    fn start(&self) -> State {
        let grid = self.flooder.grid;
        let names = || self.orders.iter().flatten().filter_map(|leg| leg.robot);
        let robot = |&cell: &Cell| Robot {
            cell,
            name: names().find(|&name| is_corner_of(grid, cell, name)),
        };
        let robots = std::array::from_fn(|index| grid.robots.get(index).map(robot));
        State { done: [0; MAX_ROBOTS], held: KeySet::EMPTY, robots }
    }

    /// The shortest path. If it leaves keys uncollected, ties go to the path that ends nearest to
    /// the puzzle's goal.
    fn best(&mut self, vault: &Vault, monitor: &Monitor) -> Result<Vec<State>, Stop> {
        let listed = self.legs_wanted;
        let (least, mut path) = self.shortest(monitor)?;
        let mut ties = vec![path.clone()];
        while let Some(&end) = path.last().filter(|end| end.held != self.flooder.grid.keys)
            && self.legs_wanted == listed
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

    /// The shortest path that collects every key, or else through as many legs as can be made.
    fn shortest(&mut self, monitor: &Monitor) -> Result<(Cost, Vec<State>), Stop> {
        loop {
            match astar(self, Blind, monitor).outcome {
                Outcome::Solved { cost, path } => return Ok((cost, path)),
                Outcome::Stopped { cause, .. } => return Err(cause),
                Outcome::Unsolvable => {
                    self.legs_wanted = self.most_legs_done.get();
                    self.wants_all_keys = false;
                }
            }
        }
    }

    /// The path that always takes the shortest turn.
    fn greedy(&self) -> Vec<State> {
        let next = |state: &State| {
            Some(self.turns(state).iter().min_by_key(|turn| turn.cost)?.next.canonical())
        };
        std::iter::successors(self.starts().next(), next).collect()
    }

    /// The schedule of a `path`. Its states have their robots sorted, so it is replayed with the
    /// robots in reading order, to see which robot makes each leg.
    fn schedule_along(&self, path: &[State], stopped: Option<Stop>) -> Schedule {
        let mut state = self.start();
        let mut turns = Vec::new();
        for wanted in path.iter().skip(1) {
            let fitting =
                self.turns(&state).into_iter().filter(|turn| turn.next.canonical() == *wanted);
            let Some(turn) = fitting.min_by_key(|turn| turn.cost) else { break };
            turns.push((turn.leg, turn.robot, turn.next.held));
            state = turn.next;
        }
        let blocked = self
            .next_legs(&state)
            .next()
            .map(|(_, leg)| (leg, state.robots_for(leg.robot).map(|(index, _)| index).collect()));
        Schedule { turns, blocked, stopped }
    }

    /// The next leg of each order that has one left, with the index of that order.
    fn next_legs(&self, state: &State) -> impl Iterator<Item = (usize, ListedLeg)> {
        let orders = self.orders.iter().zip(state.done).enumerate();
        orders.filter_map(|(index, (order, done))| Some((index, *order.get(usize::from(done))?)))
    }

    /// The turns to try from `state`.
    ///
    /// Where robots cannot meet, only doors tie their orders together. A leg that is already the
    /// same as with every door open would be the same at any later time, and making it now only
    /// opens doors sooner for the others. So no other turn has to be tried beside it.
    fn turns(&self, state: &State) -> Vec<Turn> {
        let turns =
            self.next_legs(state).flat_map(|(order, leg)| self.ways_to_make(state, order, leg));
        let turns = turns.collect_vec();
        let cannot_gain =
            |turn: &&Turn| self.are_orders_apart && self.gains_nothing_by_waiting(state, turn);
        match turns.iter().find(cannot_gain) {
            Some(&Turn { robot, .. }) if robot.is_some() => {
                turns.into_iter().filter(|turn| turn.robot == robot).collect()
            }
            Some(&turn) => vec![turn],
            None => turns,
        }
    }

    fn gains_nothing_by_waiting(&self, state: &State, turn: &Turn) -> bool {
        turn.robot.and_then(|index| state.robots[index]).is_none_or(|robot| {
            let route = |open| self.route((robot.cell, turn.leg.key, state.held, open));
            route(state.held) == route(self.flooder.grid.keys)
        })
    }

    /// A turn for each robot and each route that can make `leg`, which is the next of that `order`.
    fn ways_to_make(&self, state: &State, order: usize, leg: ListedLeg) -> Vec<Turn> {
        let mut after = *state;
        after.done[order] += 1;
        if state.held.contains(leg.key) && leg.steps.unwrap_or(0) == 0 {
            return vec![Turn { leg, robot: None, cost: 0, next: after }];
        }
        let turn = |(index, robot): (usize, Robot)| {
            let (length, hauls) = self.route((robot.cell, leg.key, state.held, state.held))?;
            // A stated length adds the same to every schedule, so the search leaves it out.
            let cost = leg.steps.map_or(Some(length), |stated| (stated >= length).then_some(0))?;
            let mut next = after;
            let cell = self.flooder.grid.key_cells[leg.key];
            next.robots[index] = Some(Robot { cell, name: leg.robot.or(robot.name) });
            Some(hauls.into_iter().map(move |haul| {
                let mut next = next;
                next.held |= haul;
                Turn { leg, robot: Some(index), cost, next }
            }))
        };
        state.robots_for(leg.robot).filter_map(turn).flatten().collect()
    }

    fn route(&self, query: RouteQuery) -> Option<Route> {
        let (from, key, held, open) = query;
        let find = || {
            let grid = self.flooder.grid;
            let (to, sought) = (grid.key_cells[key], grid.keys - held);
            let flood = self.flooder.flood(
                from,
                FloodRules { sought, ..FloodRules::through(open) },
                |cell| cell == to,
            );
            Some((flood.steps(to)?, flood.hauls(to, sought)))
        };
        self.routes.borrow_mut().entry(query).or_insert_with(find).clone()
    }
}

impl Space for ScheduleSpace<'_> {
    type State = State;

    fn starts(&self) -> impl Iterator<Item = State> {
        std::iter::once(self.start().canonical())
    }

    fn is_goal(&self, state: &State) -> bool {
        state.legs_done() == self.legs_wanted
            && (!self.wants_all_keys || state.held == self.flooder.grid.keys)
            && !self.excluded_goals.contains(state)
    }

    fn successors<E>(
        &self,
        state: &State,
        mut visit: impl FnMut(State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.most_legs_done.update(|most| most.max(state.legs_done()));
        self.turns(state).into_iter().try_for_each(|turn| visit(turn.next.canonical(), turn.cost))
    }
}

/// Whether no two robots can meet, even with every door open, and no robot can reach keys of two
/// of the `orders`.
fn are_apart(orders: &[Vec<ListedLeg>], flooder: &Flooder) -> bool {
    let robots = &flooder.grid.robots;
    robots.iter().all(|&robot| {
        let region = flooder.region(robot);
        let is_in_reach =
            |order: &&Vec<ListedLeg>| order.iter().any(|leg| region.keys().contains(leg.key));
        robots.iter().filter(|&&other| region.reaches(other)).count() == 1
            && orders.iter().filter(is_in_reach).count() <= 1
    })
}

/// Whether `name` is a corner, and the robot that starts at `cell` stands in it.
fn is_corner_of(grid: &Grid, cell: Cell, name: RobotName) -> bool {
    let RobotName::Corner { is_top, is_left } = name else { return false };
    let (row, column) = grid.row_and_column(cell);
    grid.robots.iter().map(|&other| grid.row_and_column(other)).all(|(other_row, other_column)| {
        (if is_top { row <= other_row } else { row >= other_row })
            && (if is_left { column <= other_column } else { column >= other_column })
    })
}
