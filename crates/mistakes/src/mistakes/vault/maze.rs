//! The maze as the plain solver holds it, with the routes that breadth-first search finds in it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use itertools::Itertools;
use rtg_core::vault::Vault;
use rtg_search::{Cost, Monitor, Stop};
use rustc_hash::FxHashMap;

const WALL: u8 = b'#';
pub(super) const LETTERS: usize = 26;

/// An index into the tiles, in reading order.
pub(super) type Cell = u32;

/// An order in which to try the neighbours of a cell, as indices into up, down, left and right.
type DirectionOrder = [usize; 4];

pub(super) const DIRECTION_ORDERS: [DirectionOrder; 4] =
    [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2], [2, 0, 3, 1]];

/// A set of keys, or of their doors. Bit 0 stands for `a`.
pub(super) type Letters = u32;

/// The set that holds just the letter of a key or a door.
pub(super) fn letter(tile: u8) -> Letters {
    1 << (tile.to_ascii_lowercase() - b'a')
}

/// The first shortest route that a breadth-first search finds to a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Route {
    pub to: Cell,
    pub steps: Cost,
    /// The doors and the keys on the way, without the tile that it ends on.
    pub doors: Letters,
    pub keys: Letters,
}

/// What one breadth-first search finds.
#[derive(Default)]
pub(super) struct Routes {
    /// The routes to each key and door, in the reading order of their ends.
    pub all: Vec<Route>,
    /// The keys among those ends, and the route to each by its place in the alphabet.
    keys: Letters,
    by_key: [Route; LETTERS],
}

impl Routes {
    /// The routes to those of the `keys` that were found, each with its key's place in the
    /// alphabet.
    pub fn to_keys(&self, keys: Letters) -> impl Iterator<Item = (usize, Route)> {
        places(keys & self.keys).map(|place| (place, self.by_key[place]))
    }
}

/// The places in the alphabet of these `letters`, in rising order.
pub(super) fn places(mut letters: Letters) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (letters != 0).then(|| letters.trailing_zeros())?;
        letters ^= 1 << place;
        Some(place as usize)
    })
}

/// The tiles that a breadth-first search reaches, but does not go beyond.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Barrier {
    Doors(Letters),
    EveryKeyAndDoor,
}

struct Key {
    cell: Cell,
    letter: Letters,
    /// The doors that are on every way to it from the start.
    locks: Letters,
}

pub(super) struct Maze<'a> {
    /// The rows, with a ring of wall round them.
    tiles: Vec<u8>,
    width: u32,
    /// In alphabetical order.
    keys: Vec<Key>,
    pub all_keys: Letters,
    /// How many states all searches of this maze have expanded.
    pub expansions: std::cell::Cell<u64>,
    directions: DirectionOrder,
    routes: RefCell<FxHashMap<(Cell, Barrier), Rc<Routes>>>,
    monitor: Monitor<'a>,
}

impl<'a> Maze<'a> {
    pub fn new(vault: &Vault, directions: DirectionOrder, monitor: &Monitor<'a>) -> Self {
        let rows = vault.rows();
        let width = rows.first().map_or(0, String::len) + 2;
        let edge = "#".repeat(width);
        let tiles = format!("{edge}#{}#{edge}", rows.join("##")).into_bytes();
        let mut maze = Self {
            tiles,
            width: width as u32,
            keys: Vec::new(),
            all_keys: 0,
            expansions: 0.into(),
            directions,
            routes: RefCell::default(),
            monitor: *monitor,
        };
        maze.keys = maze.find_keys();
        maze.all_keys = maze.keys.iter().map(|key| key.letter).sum();
        maze
    }

    fn find_keys(&self) -> Vec<Key> {
        let starts = self.cells(|tile| tile == b'@').collect_vec();
        let cells = self.cells(|tile| tile.is_ascii_lowercase());
        let key = |cell| {
            let is_lock = |&door: &Letters| {
                starts.iter().all(|&start| self.route(start, cell, door).is_none())
            };
            let locks = (b'a'..=b'z').map(letter).filter(is_lock).sum();
            Key { cell, letter: letter(self.tile(cell)), locks }
        };
        cells.map(key).sorted_by_key(|key| key.letter).collect()
    }

    /// The cells of the keys that are not yet `held`.
    pub fn keys_left(&self, held: Letters) -> impl Iterator<Item = Cell> {
        self.keys.iter().filter(move |key| key.letter & held == 0).map(|key| key.cell)
    }

    /// The keys that are not yet `held`, and whose locks are all open. No other key can be reached,
    /// since no robot has passed a shut door.
    pub fn unlocked_keys(&self, held: Letters) -> Letters {
        let if_unlocked = |key: &Key| if key.locks & !held == 0 { key.letter } else { 0 };
        self.keys.iter().map(if_unlocked).sum::<Letters>() & !held
    }

    /// Fails if a limit has been reached. No routes are found from then on, so a result that rests
    /// on them can be trusted only after this check.
    pub fn check_limits(&self) -> Result<(), Stop> {
        self.monitor.check(self.tiles.len())
    }

    pub fn tile(&self, cell: Cell) -> u8 {
        self.tiles[cell as usize]
    }

    /// The cells whose tile `is_wanted`, in reading order.
    pub fn cells(&self, is_wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Cell> {
        self.tiles.iter().positions(move |&tile| is_wanted(tile)).map(|cell| cell as Cell)
    }

    /// The row and the column that `cell` has in the vault's own rows.
    pub fn row_and_column(&self, cell: Cell) -> (u32, u32) {
        (cell / self.width - 1, cell % self.width - 1)
    }

    pub fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = [cell - self.width, cell + self.width, cell - 1, cell + 1];
        self.directions
            .map(|index| around[index])
            .into_iter()
            .filter(|&next| self.tile(next) != WALL)
    }

    /// The end and the length of the straight corridor that leads `from` a cell through the `next`.
    pub fn straight_on(&self, from: Cell, next: Cell) -> (Cell, Cost) {
        let stride = next.wrapping_sub(from);
        let mut end = (next, 1);
        while !self.tile(end.0).is_ascii_alphabetic()
            && self.open_neighbours(end.0).count() == 2
            && self.tile(end.0.wrapping_add(stride)) != WALL
        {
            end = (end.0.wrapping_add(stride), end.1 + 1);
        }
        end
    }

    /// The routes `from` a cell to each other key and door.
    pub fn routes(&self, from: Cell, barrier: Barrier) -> Rc<Routes> {
        let mut known = self.routes.borrow_mut();
        Rc::clone(known.entry((from, barrier)).or_insert_with(|| self.find_routes(from, barrier)))
    }

    fn find_routes(&self, from: Cell, barrier: Barrier) -> Rc<Routes> {
        if self.check_limits().is_err() {
            return Rc::default();
        }
        let mut is_seen = vec![false; self.tiles.len()];
        is_seen[from as usize] = true;
        let mut queue = VecDeque::from([Route { to: from, ..Route::default() }]);
        let mut found = Routes::default();
        while let Some(mut route) = queue.pop_front() {
            let tile = self.tile(route.to);
            if tile.is_ascii_alphabetic() && route.to != from {
                found.all.push(route);
                if tile.is_ascii_lowercase() {
                    found.keys |= letter(tile);
                    found.by_key[usize::from(tile - b'a')] = route;
                }
                match barrier {
                    Barrier::EveryKeyAndDoor => continue,
                    _ if tile.is_ascii_lowercase() => route.keys |= letter(tile),
                    Barrier::Doors(shut) if shut & letter(tile) != 0 => continue,
                    Barrier::Doors(_) => route.doors |= letter(tile),
                }
            }
            for to in self.open_neighbours(route.to) {
                if !std::mem::replace(&mut is_seen[to as usize], true) {
                    queue.push_back(Route { to, steps: route.steps + 1, ..route });
                }
            }
        }
        found.all.sort_by_key(|route| route.to);
        found.into()
    }

    /// The route to the cell of a `key` that goes round the `shut` doors and through all others.
    pub fn route(&self, from: Cell, key: Cell, shut: Letters) -> Option<Route> {
        let routes = self.routes(from, Barrier::Doors(shut));
        routes.to_keys(letter(self.tile(key))).next().map(|(_, route)| route)
    }
}
