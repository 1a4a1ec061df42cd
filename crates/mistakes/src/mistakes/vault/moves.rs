//! The state space of the plain vault solver: how far one move goes, and which moves are tried.
//!
//! It has none of the exact solver's reductions, which would change what a fault does.

use rtg_core::vault::MAX_ROBOTS;
use rtg_search::{Cost, Space};

use super::maze::{Barrier, Cell, Letters, Maze, Route, letter};
use crate::mistakes::shuffle::{OrderNumber, rank};

/// Few states have more moves than this, so their list seldom has to grow.
const USUAL_MOVES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// Each robot's cell. Unused entries are 0, which is a cell of the outer wall.
    pub robots: [Cell; MAX_ROBOTS],
    pub held: Letters,
}

impl State {
    pub fn robots(&self) -> impl Iterator<Item = Cell> {
        self.robots.into_iter().take_while(|&cell| cell != 0)
    }
}

/// How far one move goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::mistakes) enum Reach {
    /// To a key, round the shut doors.
    Key,
    /// To a key by the one route that is stored for it, once its doors are open. If the solver
    /// `ends_when_stuck`, it takes a state without a move for a goal.
    KeyByOneRoute { ends_when_stuck: bool },
    /// To any key that can be reached, past other keys without taking them.
    KeyPastOthers,
    /// To the next key or door.
    Landmark,
    /// Straight on, to the next corner, junction, key or door.
    Corner,
    /// To the next cell.
    Cell,
}

/// The order in which a state's moves are tried.
#[derive(Clone, Copy)]
pub(super) struct WalkOrder {
    /// Whether shorter moves come first, so that the `number` only breaks ties.
    pub is_shortest_first: bool,
    /// Order 0 is alphabetical, and order 1 is the reading order. The others are shuffled.
    pub number: OrderNumber,
}

/// One robot's move to a cell.
struct Walk {
    robot: usize,
    to: Cell,
    steps: Cost,
}

pub(super) struct PlainSpace<'a> {
    pub maze: &'a Maze<'a>,
    reach: Reach,
    order: WalkOrder,
}

impl<'a> PlainSpace<'a> {
    pub fn new(maze: &'a Maze<'a>, reach: Reach, order: WalkOrder) -> Self {
        Self { maze, reach, order }
    }

    /// Calls `visit` with each cell that a robot can go to in one move, and with the steps to it.
    fn destinations(&self, from: Cell, held: Letters, visit: impl FnMut((Cell, Cost))) {
        let maze = self.maze;
        let can_enter = |&(cell, _): &(Cell, Cost)| {
            let tile = maze.tile(cell);
            !tile.is_ascii_uppercase() || held & letter(tile) != 0
        };
        match self.reach {
            Reach::Key | Reach::KeyByOneRoute { .. } | Reach::KeyPastOthers => {
                let direct = maze.routes(from, Barrier::Doors(0));
                let leg =
                    |(_, route): (_, Route)| Some((route.to, self.steps_of(route, from, held)?));
                direct.to_keys(maze.unlocked_keys(held)).filter_map(leg).for_each(visit);
            }
            Reach::Landmark => {
                let routes = maze.routes(from, Barrier::EveryKeyAndDoor);
                let ends = routes.all.iter().map(|route| (route.to, route.steps));
                ends.filter(can_enter).for_each(visit);
            }
            Reach::Corner => {
                let ends = maze.open_neighbours(from).map(|next| maze.straight_on(from, next));
                ends.filter(can_enter).for_each(visit);
            }
            Reach::Cell => {
                maze.open_neighbours(from).map(|cell| (cell, 1)).filter(can_enter).for_each(visit);
            }
        }
    }

    /// The steps to the key at the end of `route`, which is the shortest way with all doors open.
    /// It is `None` if a shut door cannot be avoided, or if another key would be collected first.
    ///
    /// Shut doors are avoided one at a time, as the routes meet them. If a shortest route round
    /// some of them meets no other, it is a shortest route round all. So few sets of doors are
    /// searched.
    fn steps_of(&self, mut route: Route, from: Cell, held: Letters) -> Option<Cost> {
        let mut avoided = 0;
        loop {
            let shut = route.doors & !held;
            if shut == 0 {
                return (route.keys & !held == 0 || self.reach == Reach::KeyPastOthers)
                    .then_some(route.steps);
            }
            if matches!(self.reach, Reach::KeyByOneRoute { .. }) {
                return None;
            }
            avoided |= 1 << shut.trailing_zeros();
            route = self.maze.route(from, route.to, avoided)?;
        }
    }

    fn walks(&self, state: &State) -> Vec<Walk> {
        let mut walks = Vec::with_capacity(USUAL_MOVES);
        for (robot, from) in state.robots().enumerate() {
            self.destinations(from, state.held, |(to, steps)| {
                walks.push(Walk { robot, to, steps })
            });
        }
        match self.order.number {
            0 => {}
            1 => walks.sort_by_key(|walk| (walk.robot, walk.to)),
            number => walks.sort_by_key(|walk| rank(number, [walk.to])),
        }
        if self.order.is_shortest_first {
            walks.sort_by_key(|walk| walk.steps);
        }
        walks
    }
}

impl Space for PlainSpace<'_> {
    type State = State;

    fn starts(&self) -> impl Iterator<Item = State> {
        let mut robots = [0; MAX_ROBOTS];
        for (robot, cell) in robots.iter_mut().zip(self.maze.cells(|tile| tile == b'@')) {
            *robot = cell;
        }
        std::iter::once(State { robots, held: 0 })
    }

    fn is_goal(&self, state: &State) -> bool {
        match self.reach {
            Reach::KeyByOneRoute { ends_when_stuck: true } => self.walks(state).is_empty(),
            _ => state.held == self.maze.all_keys,
        }
    }

    fn successors<E>(
        &self,
        state: &State,
        mut visit: impl FnMut(State, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        self.maze.expansions.update(|count| count + 1);
        self.walks(state).into_iter().try_for_each(|Walk { robot, to, steps }| {
            let mut next = *state;
            next.robots[robot] = to;
            if self.maze.tile(to).is_ascii_lowercase() {
                next.held |= letter(self.maze.tile(to));
            }
            visit(next, steps)
        })
    }
}
