//! Breadth-first search on the grid itself, from one cell, under the plain rules.
//!
//! The search for the optimum does not use this. It gives the cells of a leg once the order of the
//! keys is known, for our plans and for those that `verify` checks.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;
use rtg_search::{Monitor, Stop};

use super::grid::{Cell, Grid, Heading, Tile};
use super::keys::KeySet;
use super::rules;
use crate::common::periodic_check::PeriodicCheck;

/// The memory that a flood needs for each cell: its three lists, and a little for its queue.
const BYTES_PER_CELL: usize = 10;
/// The limits are checked after this many cells.
const CHECK_EVERY: u32 = 1 << 17;

/// How a flood treats doors and keys.
#[derive(Clone, Copy, Default)]
pub struct FloodRules {
    /// The doors that can be passed. Keys found on the way open no more.
    pub(crate) open: KeySet,
    /// Of equally short routes, the one that crosses the most of these keys wins. If they cross
    /// equally many, the first that is found does.
    pub(crate) sought: KeySet,
    /// Keys at which a route has to end.
    pub(crate) halts: KeySet,
}

impl FloodRules {
    /// A flood that passes the doors that are `open`, and ends at no key.
    pub fn through(open: KeySet) -> Self {
        Self { open, ..Self::default() }
    }
}

/// Makes floods under a monitor's limits.
///
/// Floods are needed where no error can be returned, as in a successor function. So once a limit is
/// reached they reach no cell, and [`run`](Self::run) throws away whatever was made of them.
pub struct Flooder<'a> {
    /// The maze that is flooded.
    pub grid: &'a Grid,
    monitor: &'a Monitor<'a>,
    stopped: std::cell::Cell<Option<Stop>>,
}

impl<'a> Flooder<'a> {
    /// The result of `work`, unless one of its floods was cut short.
    pub fn run<T>(
        grid: &'a Grid,
        monitor: &'a Monitor<'a>,
        work: impl FnOnce(&Self) -> T,
    ) -> Result<T, Stop> {
        let flooder = Self { grid, monitor, stopped: None.into() };
        let result = work(&flooder);
        flooder.stopped.get().map_or(Ok(result), Err)
    }

    /// Floods from `source` until the route to a target is settled, or else everywhere.
    pub(crate) fn flood(
        &self,
        source: Cell,
        rules: FloodRules,
        is_target: impl Fn(Cell) -> bool,
    ) -> FloodFill<'a> {
        if self.stopped.get().is_none() {
            match FloodFill::new(self.grid, source, rules, is_target, self.monitor) {
                Ok(flood) => return flood,
                Err(cause) => self.stopped.set(Some(cause)),
            }
        }
        FloodFill::blank(self.grid, 0)
    }

    /// The first shortest route between two cells that the `rules` allow.
    pub fn route(&self, from: Cell, to: Cell, rules: FloodRules) -> Option<Vec<Heading>> {
        self.flood(from, rules, |cell| cell == to).route(to)
    }

    /// All that a `robot` could reach with every door open.
    pub fn region(&self, robot: Cell) -> FloodFill<'a> {
        self.flood(robot, FloodRules::through(KeySet::ALL), |_| false)
    }
}

/// The shortest routes from one cell.
pub struct FloodFill<'a> {
    grid: &'a Grid,
    /// One more than the steps to each cell; 0 where the flood has not been.
    arrivals: Vec<u32>,
    /// The last step of each cell's route.
    headings: Vec<Heading>,
    /// The sought keys on each cell's route, as bits.
    crossed: Vec<u32>,
}

impl<'a> FloodFill<'a> {
    fn blank(grid: &'a Grid, cells: usize) -> Self {
        let arrivals = vec![0; cells];
        let crossed = vec![0; cells];
        Self { grid, arrivals, headings: vec![Heading::Up; cells], crossed }
    }

    fn new(
        grid: &'a Grid,
        source: Cell,
        flood_rules: FloodRules,
        is_target: impl Fn(Cell) -> bool,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        monitor.reserve(grid.bytes.len() * BYTES_PER_CELL)?;
        let mut flood = Self::blank(grid, grid.bytes.len());
        flood.arrivals[source as usize] = 1;
        let mut queue = VecDeque::from([source]);
        let mut check = PeriodicCheck::new(monitor, CHECK_EVERY);
        while let Some(cell) = queue.pop_front().filter(|&cell| !is_target(cell)) {
            if !matches!(grid.tile(cell), Tile::Key(key) if flood_rules.halts.contains(key)) {
                flood.spread(cell, flood_rules, &mut queue);
            }
            check.count_turn()?;
        }
        Ok(flood)
    }

    fn spread(&mut self, cell: Cell, flood_rules: FloodRules, queue: &mut VecDeque<Cell>) {
        let arrival = self.arrivals[cell as usize] + 1;
        for heading in Heading::ALL {
            let Ok((next, _)) = rules::step(self.grid, cell, heading, flood_rules.open) else {
                continue;
            };
            let crossed = match self.grid.tile(next) {
                Tile::Key(key) => self.crossed(cell) | (flood_rules.sought & key),
                _ => self.crossed(cell),
            };
            match self.arrivals[next as usize] {
                0 => queue.push_back(next),
                earlier if earlier == arrival && crossed.len() > self.crossed(next).len() => {}
                _ => continue,
            }
            self.arrivals[next as usize] = arrival;
            self.headings[next as usize] = heading;
            self.crossed[next as usize] = crossed.bits();
        }
    }

    pub(crate) fn steps(&self, cell: Cell) -> Option<u32> {
        self.arrivals.get(cell as usize)?.checked_sub(1)
    }

    /// Whether there is a route to `cell`.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.steps(cell).is_some()
    }

    /// The keys that it reaches.
    pub(crate) fn keys(&self) -> KeySet {
        self.grid.keys.into_iter().filter(|&key| self.reaches(self.grid.key_cells[key])).collect()
    }

    /// The sought keys on the route to `cell`, that cell included.
    fn crossed(&self, cell: Cell) -> KeySet {
        KeySet::from_bits(self.crossed[cell as usize])
    }

    /// The *haul* of a route is the `sought` keys on it. These are the hauls of the shortest routes to
    /// `cell`, but for those that lie within another. The routes are followed back a step at a time.
    pub(crate) fn hauls(&self, cell: Cell, sought: KeySet) -> Vec<KeySet> {
        let keys_on = |cell| self.grid.keys_on([cell]) & sought;
        let Some(steps) = self.steps(cell) else { return Vec::new() };
        if self.crossed(cell) == keys_on(cell) {
            return vec![keys_on(cell)];
        }
        let mut layer = vec![(cell, keys_on(cell))];
        for steps in (0..steps).rev() {
            let earlier = layer
                .iter()
                .cartesian_product(Heading::ALL)
                .map(|(&(cell, haul), heading)| (self.grid.neighbour(cell, heading), haul));
            let earlier = earlier.filter(|&(cell, _)| self.steps(cell) == Some(steps));
            let mut found = earlier.map(|(cell, haul)| (cell, haul | keys_on(cell))).collect_vec();
            found.sort_unstable_by_key(|&(cell, haul)| (cell, Reverse(haul.len()), haul.bits()));
            layer.clear();
            for (cell, haul) in found {
                let mut rivals = layer.iter().rev().take_while(|&&(other, _)| other == cell);
                if !rivals.any(|&(_, other)| haul.is_within(other)) {
                    layer.push((cell, haul));
                }
            }
        }
        layer.into_iter().map(|(_, haul)| haul).collect()
    }

    /// The steps from the source to `cell`.
    pub(crate) fn route(&self, mut cell: Cell) -> Option<Vec<Heading>> {
        let mut route = vec![Heading::Up; self.steps(cell)? as usize];
        for step in route.iter_mut().rev() {
            *step = self.headings[cell as usize];
            cell = cell.wrapping_add_signed(-self.grid.offset(*step));
        }
        Some(route)
    }
}
