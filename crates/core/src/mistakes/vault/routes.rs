//! Routes between the landmarks of a maze, found by breadth-first search and remembered.

use std::cell::RefCell;
use std::rc::Rc;

use rtg_search::Cost;
use rustc_hash::FxHashMap;

use crate::vault::model::flood_fill::{FloodRules, Flooder};
use crate::vault::model::grid::{Cell, Heading, Tile};
use crate::vault::model::keys::{ByKey, Key, KeySet};

/// The first shortest route that a breadth-first search finds to a key.
#[derive(Clone, Copy)]
pub(super) struct KeyRoute {
    pub steps: Cost,
    pub doors: KeySet,
    /// The other keys on it.
    pub keys: KeySet,
}

type KeyRoutes = ByKey<Option<KeyRoute>>;
/// Cells, each with the steps to it.
type Landmarks = Rc<[(Cell, Cost)]>;

pub(super) struct Routes<'a> {
    flooder: &'a Flooder<'a>,
    /// By where they start and which doors are shut.
    to_keys: RefCell<FxHashMap<(Cell, KeySet), KeyRoutes>>,
    to_landmarks: RefCell<FxHashMap<Cell, Landmarks>>,
}

impl<'a> Routes<'a> {
    pub fn new(flooder: &'a Flooder<'a>) -> Self {
        Self { flooder, to_keys: RefCell::default(), to_landmarks: RefCell::default() }
    }

    /// The route from a cell to `key` that goes round the `shut` doors and through all others.
    pub fn to_key(&self, from: Cell, key: Key, shut: KeySet) -> Option<KeyRoute> {
        let mut known = self.to_keys.borrow_mut();
        known.entry((from, shut)).or_insert_with(|| self.find_keys(from, shut))[key]
    }

    /// The keys and doors that can be reached from a cell without crossing another.
    pub fn to_next_landmarks(&self, from: Cell) -> Landmarks {
        self.to_landmarks
            .borrow_mut()
            .entry(from)
            .or_insert_with(|| self.find_landmarks(from))
            .clone()
    }

    fn find_keys(&self, from: Cell, shut: KeySet) -> KeyRoutes {
        let flood = self.flooder.flood(from, FloodRules::through(KeySet::ALL - shut), None);
        let mut routes = KeyRoutes::default();
        for key in self.flooder.grid.keys {
            let headings = flood.route(self.flooder.grid.key_cells[key]);
            routes[key] = headings.map(|headings| self.describe(from, &headings, key));
        }
        routes
    }

    fn describe(&self, mut cell: Cell, headings: &[Heading], goal: Key) -> KeyRoute {
        let (mut doors, mut keys) = (KeySet::EMPTY, KeySet::EMPTY);
        for &heading in headings {
            cell = self.flooder.grid.neighbour(cell, heading);
            match self.flooder.grid.tile(cell) {
                Tile::Door(door) => doors |= door,
                Tile::Key(key) if key != goal => keys |= key,
                _ => {}
            }
        }
        KeyRoute { steps: headings.len() as Cost, doors, keys }
    }

    fn find_landmarks(&self, from: Cell) -> Landmarks {
        let grid = self.flooder.grid;
        let is_floor = |cell| cell == from || grid.tile(cell) == Tile::Floor;
        let halts = grid.keys.into_iter().filter(|&key| grid.key_cells[key] != from).collect();
        let flood = self.flooder.flood(from, FloodRules { halts, ..FloodRules::default() }, None);
        // The flood enters no door, so a landmark is reached from the floor beside it.
        let steps_to = |landmark| {
            let beside = Heading::ALL.map(|heading| grid.neighbour(landmark, heading));
            beside
                .into_iter()
                .filter(|&cell| is_floor(cell))
                .filter_map(|cell| flood.steps(cell))
                .min()
        };
        (0..grid.bytes.len() as Cell)
            .filter(|&cell| !is_floor(cell) && grid.tile(cell) != Tile::Wall)
            .filter_map(|landmark| Some((landmark, steps_to(landmark)? + 1)))
            .collect()
    }
}
