//! A vault solver as people write one, with a switch for each thing that they get wrong.

use std::cell::Cell;

use arrayvec::ArrayVec;
use itertools::Itertools;
use rtg_core::vault::{MAX_ROBOTS, Vault};
use rtg_search::{Cost, Monitor, Outcome, Space, Stop, astar, bfs};
use rustc_hash::FxHashMap;

use super::maze::{Barrier, DIRECTION_ORDERS, LETTERS, Maze, places};
use super::moves::{PlainSpace, Reach, State, WalkOrder};
use crate::mistakes::filtered::{Filter, Filtered, Reached, TICKS_PER_STEP, first_with_each};
use crate::mistakes::shuffle::rank;
use crate::mistakes::trial::Trial;

/// The orders of search that are tried. Every other one takes the shortest moves first.
const ORDERS: u8 = 12;

/// How a solver departs from a correct search.
#[derive(Clone, Copy)]
pub(in crate::mistakes) struct VaultSwitches {
    pub reach: Reach,
    pub search: Search,
}

/// The queue and the visited set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Search {
    /// A* with a correct visited set.
    AStar(Estimate),
    /// Dijkstra's algorithm with a faulty visited set.
    Dijkstra(Seen),
    /// A* with a faulty visited set, or with one that never reopens a state.
    Guided(Estimate, Seen),
    /// A first-in, first-out search that goes on to its end, and keeps the shortest plan.
    Exhaustive(Seen),
    /// Breadth-first search, which takes no notice of how long a move is.
    BreadthFirst,
    /// Only the first move of each state is tried.
    Greedy,
}

/// The heuristic of A*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Estimate {
    /// The steps to the farthest key. That is admissible, so it only saves time.
    FarthestKey,
    /// The steps to the farthest key, plus one for each other key.
    FarthestKeyPlusOthers,
    /// The sum of the Manhattan distances from each key that is left to its nearest robot.
    ManhattanSum,
}

/// When a state is taken to have been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mistakes) enum Seen {
    /// Once it has been expanded. That is right for Dijkstra, but with an inconsistent heuristic
    /// a state can be expanded before its shortest way is known.
    OnceExpanded,
    /// Once it has been queued, at whatever cost.
    OnceQueued,
    /// Once a state with the same keys has been queued at no higher cost.
    SameKeysQueued,
    /// Once a state with the same keys has been expanded.
    SameKeysExpanded,
    /// Once the robot that moved has been there with the same keys, wherever the others were.
    RobotQueued,
    /// Once the robot that is to move has set out from there with the same keys.
    RobotExpanded,
}

impl VaultSwitches {
    /// What a solver with these switches prints for `vault`, in each order that matters. The
    /// orders share the limit on expansions, and only the first has to fit into it.
    pub fn solve(self, vault: &Vault, monitor: &Monitor) -> Vec<Trial> {
        let orders = match self.search {
            Search::Dijkstra(Seen::RobotQueued | Seen::RobotExpanded)
                if vault.start().robots().count() == 1 =>
            {
                return vec![Ok(None)];
            }
            // Which of several shortest routes is stored depends on the order of the directions.
            _ if matches!(self.reach, Reach::KeyByOneRoute { .. }) => {
                let order = WalkOrder { is_shortest_first: false, number: 0 };
                let mazes = DIRECTION_ORDERS.iter().map(|&tried| Maze::new(vault, tried, monitor));
                let trials = mazes.map(|maze| self.solve_in(order, &maze, monitor));
                // If one of these runs passes a limit, so would the others.
                return trials.take_while_inclusive(Result::is_ok).collect();
            }
            // These searches are slow, and their order matters little.
            Search::AStar(_) => 2,
            _ if self.reach == Reach::Cell => 2,
            _ if self.reach == Reach::Corner => ORDERS / 2,
            _ => ORDERS,
        };
        let maze = Maze::new(vault, DIRECTION_ORDERS[0], monitor);
        let order = |nth| WalkOrder {
            is_shortest_first: nth % 2 == 1 || self.search == Search::Greedy,
            number: nth / 2,
        };
        let run = |nth| {
            self.solve_in(order(nth), &maze, &monitor.after_expansions(maze.expansions.get()))
        };
        let mut trials = (0..orders).map(run).take_while_inclusive(Result::is_ok).collect_vec();
        if let [_, .., Err(Stop::Expansions)] = trials[..] {
            trials.pop();
        }
        trials
    }

    fn solve_in<'a>(self, order: WalkOrder, maze: &'a Maze<'a>, monitor: &Monitor) -> Trial {
        let space = PlainSpace::new(maze, self.reach, order);
        let tie_break = |Reached { state, .. }: &Reached<State>| {
            let shuffled = rank(order.number, state.robots().chain([state.held])) % TICKS_PER_STEP;
            Some(if order.number == 0 { 0 } else { shuffled })
        };
        let filtered = |seen: Seen| Filtered::new(&space, seen.filter());
        let steps = match self.search {
            Search::AStar(estimate) => {
                astar(&space, |state: &_| estimate.of(state, maze), monitor).outcome.distance()?
            }
            Search::Dijkstra(seen) => cost(astar(&filtered(seen), tie_break, monitor).outcome)?,
            Search::Guided(estimate, seen) => {
                let heuristic = |reached: &Reached<State>| {
                    let ticks = estimate.of(&reached.state, maze)?.saturating_mul(TICKS_PER_STEP);
                    Some(ticks + tie_break(reached)?)
                };
                cost(astar(&filtered(seen), heuristic, monitor).outcome)?
            }
            Search::Exhaustive(seen) => shortest_of_all(&space, seen, monitor)?,
            Search::BreadthFirst => cost(bfs(&filtered(Seen::OnceQueued), monitor).outcome)?,
            Search::Greedy => {
                // Each move gains a key, so this lets only the first move of each state through.
                let first_move = first_with_each(|_, next: &State| next.held.count_ones());
                cost(bfs(&Filtered::new(&space, first_move), monitor).outcome)?
            }
        };
        maze.check_limits()?;
        Ok(Some(steps.into()))
    }
}

/// The steps of the plan that a search of a [`Filtered`] space found.
fn cost(outcome: Outcome<Reached<State>>) -> Result<Option<Cost>, Stop> {
    Ok(outcome.into_path()?.and_then(|path| Some(path.last()?.cost)))
}

/// The filter notes each goal and holds it back, so the search ends only when its queue is empty.
fn shortest_of_all(
    space: &PlainSpace,
    seen: Seen,
    monitor: &Monitor,
) -> Result<Option<Cost>, Stop> {
    let shortest = Cell::new(None);
    let mut is_new = seen.filter();
    let filter = |parent: &Reached<State>, next: &Reached<State>| {
        let is_goal = space.is_goal(&next.state);
        if is_goal && shortest.get().is_none_or(|steps| next.cost < steps) {
            shortest.set(Some(next.cost));
        }
        !is_goal && is_new(parent, next)
    };
    bfs(&Filtered::new(space, Box::new(filter)), monitor).outcome.distance()?;
    Ok(shortest.get())
}

impl Estimate {
    fn of(self, state: &State, maze: &Maze) -> Option<Cost> {
        let keys_left = (maze.all_keys & !state.held).count_ones();
        match self {
            Self::FarthestKey => farthest_key(state, maze),
            Self::FarthestKeyPlusOthers => {
                Some(farthest_key(state, maze)? + keys_left.saturating_sub(1))
            }
            Self::ManhattanSum => manhattan_sum(state, maze),
        }
    }
}

/// The most steps from a key that is left to its nearest robot, with all doors open.
fn farthest_key(state: &State, maze: &Maze) -> Option<Cost> {
    let left = maze.all_keys & !state.held;
    let mut nearest = [Cost::MAX; LETTERS];
    for robot in state.robots() {
        for (key, route) in maze.routes(robot, Barrier::Doors(0)).to_keys(left) {
            nearest[key] = route.steps.min(nearest[key]);
        }
    }
    Some(places(left).map(|key| nearest[key]).max().unwrap_or(0))
        .filter(|&steps| steps != Cost::MAX)
}

fn manhattan_sum(state: &State, maze: &Maze) -> Option<Cost> {
    let robots: ArrayVec<_, MAX_ROBOTS> =
        state.robots().map(|robot| maze.row_and_column(robot)).collect();
    let to_nearest = |key| {
        let (row, column) = maze.row_and_column(key);
        robots.iter().map(|&(down, across)| row.abs_diff(down) + column.abs_diff(across)).min()
    };
    maze.keys_left(state.held).map(to_nearest).sum()
}

impl Seen {
    fn filter(self) -> Filter<'static, State> {
        match self {
            Self::OnceQueued => first_with_each(|_, &next| next),
            Self::OnceExpanded => {
                let mut costs = FxHashMap::default();
                Box::new(move |parent, _| {
                    *costs.entry(parent.state).or_insert(parent.cost) == parent.cost
                })
            }
            Self::SameKeysQueued => {
                let mut cheapest = FxHashMap::default();
                Box::new(move |_, next| {
                    let best = cheapest.entry(next.state.held).or_insert(Cost::MAX);
                    let is_cheaper = next.cost < *best;
                    *best = next.cost.min(*best);
                    is_cheaper
                })
            }
            Self::SameKeysExpanded => {
                let mut expanded = FxHashMap::default();
                Box::new(move |parent, _| {
                    expanded.entry(parent.state.held).or_insert(*parent) == parent
                })
            }
            Self::RobotQueued => first_with_each(|parent: &State, next: &State| {
                (mover(parent, next).map(|robot| next.robots[robot]), next.held)
            }),
            Self::RobotExpanded => {
                let mut expanded = FxHashMap::default();
                Box::new(move |parent, next| {
                    let cell =
                        mover(&parent.state, &next.state).map(|robot| parent.state.robots[robot]);
                    expanded.entry((cell, parent.state.held)).or_insert(*parent) == parent
                })
            }
        }
    }
}

/// The robot that stands elsewhere in the `next` state.
fn mover(parent: &State, next: &State) -> Option<usize> {
    parent.robots.iter().zip(&next.robots).position(|(from, to)| from != to)
}
