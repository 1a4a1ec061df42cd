//! The moves of the leg space with their lengths, from any cells at all.
//!
//! A *landmark* is a key, a door or a start. A flood from a cell gives its *links*: the steps to
//! each landmark, passing no key and no door. Every route is a chain of links, so Dijkstra's
//! algorithm on the few landmarks gives exact lengths, whichever doors are open.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rtg_search::{Cost, Space};
use rustc_hash::FxHashMap;

use super::cell_space::CellState;
use crate::vault::model::flood_fill::{FloodRules, Flooder};
use crate::vault::model::grid::{Cell, Grid, Heading, MAX_ROBOTS, Tile};
use crate::vault::model::keys::KeySet;
use crate::vault::model::robot_cells::RobotCells;

/// A position in which each robot is on a key or on its start.
pub type LegState = CellState<MAX_ROBOTS>;

const MOST_CACHED_STEPS: usize = 1 << 21;

/// The index of a landmark, and the steps to it.
type Link = (usize, Cost);
/// The steps to each landmark.
type Steps = Vec<Option<Cost>>;

/// The keys, doors and starts of a maze, and the steps between them.
pub struct Landmarks<'a> {
    /// What measures the links.
    pub flooder: &'a Flooder<'a>,
    /// In rising order.
    cells: Vec<Cell>,
    /// The links of each landmark, and of other cells. Each flood is made when it is first needed.
    links: Vec<OnceCell<Rc<[Link]>>>,
    other_links: RefCell<FxHashMap<Cell, Rc<[Link]>>>,
    /// The keys that have doors.
    doors: KeySet,
    /// The latest results of `steps_from` without halts, by their landmark and open doors.
    routes: RefCell<FxHashMap<(Cell, KeySet), Steps>>,
}

impl<'a> Landmarks<'a> {
    /// The landmarks of the maze that `flooder` floods.
    pub fn new(flooder: &'a Flooder<'a>) -> Self {
        let grid = flooder.grid;
        let is_landmark = |cell: &Cell| {
            matches!(grid.tile(*cell), Tile::Key(_) | Tile::Door(_)) || grid.robots.contains(cell)
        };
        let cells: Vec<_> = (0..grid.bytes.len() as Cell).filter(is_landmark).collect();
        let door =
            |&cell: &Cell| if let Tile::Door(key) = grid.tile(cell) { Some(key) } else { None };
        Self {
            flooder,
            links: vec![OnceCell::new(); cells.len()],
            doors: cells.iter().filter_map(door).collect(),
            cells,
            other_links: RefCell::default(),
            routes: RefCell::default(),
        }
    }

    /// The maze.
    pub fn grid(&self) -> &'a Grid {
        self.flooder.grid
    }

    /// The place of `cell` among the [`cells`](Self::cells), if it is a landmark.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// A name for the landmark on `cell`, like `key-a`, or `door-a-3-5` with its row and column.
    pub fn name(&self, cell: Cell) -> String {
        let (row, column) = self.grid().row_and_column(cell);
        match self.grid().tile(cell) {
            Tile::Key(key) => format!("key-{key}"),
            Tile::Door(key) => format!("door-{key}-{}-{}", row + 1, column + 1),
            _ => format!("start-{}-{}", row + 1, column + 1),
        }
    }

    fn flood(&self, source: Cell) -> Rc<[Link]> {
        let grid = self.grid();
        let halts = KeySet::ALL - grid.keys_on([source]);
        let flood =
            self.flooder.flood(source, FloodRules { halts, ..FloodRules::default() }, |_| false);
        let steps_to_door = |door| {
            let beside = Heading::ALL.map(|heading| grid.neighbour(door, heading)).into_iter();
            let floor = beside.filter(|&cell| !grid.keys_on([cell]).meets(halts));
            floor.filter_map(|cell| Some(flood.steps(cell)? + 1)).min()
        };
        let link =
            |(index, &cell)| Some((index, flood.steps(cell).or_else(|| steps_to_door(cell))?));
        self.cells.iter().enumerate().filter_map(link).collect()
    }

    /// The cells of the landmarks, in rising order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The landmarks that `cell` is linked to, each with the steps to it.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Cell, Cost)> {
        let links = self.links(cell);
        (0..links.len()).map(move |nth| (self.cells[links[nth].0], links[nth].1))
    }

    fn links(&self, cell: Cell) -> Rc<[Link]> {
        Rc::clone(self.other_links.borrow_mut().entry(cell).or_insert_with(|| self.flood(cell)))
    }

    /// The fewest steps `from` a landmark `to` any cell, through the doors that are `open`.
    pub fn steps(&self, from: Cell, to: Cell, open: KeySet) -> Option<Cost> {
        let mut routes = self.routes.borrow_mut();
        if routes.len() * self.cells.len() > MOST_CACHED_STEPS {
            routes.clear();
        }
        let entry = routes.entry((from, open & self.doors));
        let steps = entry.or_insert_with(|| self.steps_from(from, open, KeySet::EMPTY));
        match self.index(to) {
            Some(index) => steps[index],
            None => {
                self.links(to).iter().filter_map(|&(last, more)| Some(steps[last]? + more)).min()
            }
        }
    }

    /// The fewest steps from `source` to each landmark, through the doors that are `open`. A route
    /// ends at any key among the `halts`.
    fn steps_from(&self, source: Cell, open: KeySet, halts: KeySet) -> Steps {
        let grid = self.grid();
        let is_shut = |cell| matches!(grid.tile(cell), Tile::Door(key) if !open.contains(key));
        let mut steps = vec![None; self.cells.len()];
        let mut queue = BinaryHeap::new();
        let mut offer = |queue: &mut BinaryHeap<_>, (index, cost): Link| {
            if !is_shut(self.cells[index]) && steps[index].is_none_or(|known| cost < known) {
                steps[index] = Some(cost);
                queue.push(Reverse((cost, index)));
            }
        };
        match self.index(source) {
            Some(index) => offer(&mut queue, (index, 0)),
            None => self.links(source).iter().for_each(|&link| offer(&mut queue, link)),
        }
        // An outdated entry is rare here, and offers nothing that is accepted.
        while let Some(Reverse((cost, index))) = queue.pop() {
            let cell = self.cells[index];
            if !grid.keys_on([cell]).meets(halts) {
                for &(next, more) in self.links[index].get_or_init(|| self.flood(cell)).iter() {
                    offer(&mut queue, (next, cost + more));
                }
            }
        }
        steps
    }
}

/// The vault in which only the `wanted` keys can be picked up. The others are walked over.
pub struct LandmarkSpace<'a> {
    /// The maze.
    pub landmarks: &'a Landmarks<'a>,
    /// The keys that make a goal.
    pub wanted: KeySet,
}

impl Space for LandmarkSpace<'_> {
    type State = LegState;

    fn starts(&self) -> impl Iterator<Item = LegState> {
        let robots = RobotCells::new(&self.landmarks.grid().robots);
        std::iter::once(CellState { robots, held: KeySet::EMPTY })
    }

    fn is_goal(&self, state: &LegState) -> bool {
        state.held == self.wanted
    }

    fn successors<E>(
        &self,
        state: &LegState,
        mut visit: impl FnMut(LegState, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        let left = self.wanted - state.held;
        for (robot, &cell) in state.robots.as_slice().iter().enumerate() {
            let steps = self.landmarks.steps_from(cell, state.held, left);
            for key in left {
                let end = self.landmarks.grid().key_cells[key];
                if let Some(cost) = self.landmarks.index(end).and_then(|index| steps[index]) {
                    visit(
                        CellState { robots: state.robots.with(robot, end), held: state.held | key },
                        cost,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn describe(&self, state: &LegState) -> String {
        state.by_keys(self.landmarks.grid())
    }
}
