//! Mazes that have what all real inputs have, so that a solver may rely on it. At every size:
//!
//! - the maze is four `trees` round an open centre, and each of them holds a key;
//! - keys stand in rooms and doors in gaps;
//! - every key has its door, and no two letters are adjacent.
//!
//! With all 26 keys, each tree also has two keys and a door, and one to five keys are in dead ends.
//!
//! The keys are placed in an order in which they can be collected. A door is never put on the way
//! to its own key, or to one that comes before its own.

use itertools::Itertools;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rtg_core::vault::Vault;

use crate::grid::{FLOOR, Grid};
use crate::trees::{Trees, is_gap};
use crate::vault::letters;

const ALL_KEYS: u8 = 26;
const MANY_KEYS: u8 = 10;

/// An official maze with that many `keys`, if the `seed` leads to one. The `side` is rounded as for
/// [`maze`](crate::maze). With ten keys or more, most of them are locked at first. Robots then wait
/// for each other as in a real input, and even a slow solver has few orders to try.
pub fn official_maze(side: u16, keys: u8, seed: u64) -> Option<Vault> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let trees = Trees::new(side, random);
    let mut maze = Builder { is_needed: vec![false; trees.grid.tiles.len()], trees };
    let locked_in_ten = if keys >= MANY_KEYS { 8 } else { 4 };
    let mut spare_doors = Vec::new();
    for key in letters(keys, random) {
        let way = maze.add_key(key, random)?;
        let gap = maze.free_cells(way.into_iter().filter(|&cell| is_gap(cell)), random).next();
        if let Some(gap) = gap.filter(|_| random.random_ratio(locked_in_ten, 10)) {
            maze.trees.grid.tiles[gap] = spare_doors.pop().unwrap_or(FLOOR);
        }
        spare_doors.push(key.to_ascii_uppercase());
    }
    for door in spare_doors {
        let gaps = maze.unneeded_cells().filter(|&cell| is_gap(cell));
        let gap = maze.free_cells(gaps, random).next()?;
        maze.trees.grid.tiles[gap] = door;
    }
    let grid = maze.trees.grid;
    is_spread_like_a_real_input(&grid, keys == ALL_KEYS).then(|| grid.vault().ok())?
}

/// A maze whose keys and doors are being placed.
struct Builder {
    trees: Trees,
    /// For each cell, whether it is on the way to a key.
    is_needed: Vec<bool>,
}

impl Builder {
    fn unneeded_cells(&self) -> impl Iterator<Item = usize> {
        self.trees.cells().filter(|&cell| !self.is_needed[cell])
    }

    /// The cells that are not yet needed on the way back from `cell` to the centre.
    fn new_way(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.trees.way_back(cell).take_while(|&cell| !self.is_needed[cell])
    }

    /// Those of the `cells` that have no letter on them or beside them, in random order.
    fn free_cells(
        &self,
        cells: impl Iterator<Item = usize>,
        random: &mut impl Rng,
    ) -> impl Iterator<Item = usize> {
        let grid = &self.trees.grid;
        let has_letter = |cell: usize| grid.tiles[cell].is_ascii_alphabetic();
        let mut cells = cells.collect_vec();
        let shuffled = (0..cells.len() as u32)
            .rev()
            .map(move |last| cells.swap_remove(random.random_range(0..=last) as usize));
        shuffled.filter(move |&cell| !has_letter(cell) && !grid.neighbours(cell).any(has_letter))
    }

    /// Puts the `key` in a room not far from the earlier ways, and returns the new part of its way.
    fn add_key(&mut self, key: u8, random: &mut impl Rng) -> Option<Vec<usize>> {
        let is_near = |&cell: &usize| self.new_way(cell).nth(self.trees.grid.width).is_none();
        let rooms = self.unneeded_cells().filter(|&cell| !is_gap(cell));
        let room = self.free_cells(rooms, random).find(is_near)?;
        self.trees.grid.tiles[room] = key;
        let way = self.new_way(room).collect_vec();
        for &cell in &way {
            self.is_needed[cell] = true;
        }
        Some(way)
    }
}

fn is_spread_like_a_real_input(grid: &Grid, has_all_keys: bool) -> bool {
    let side = grid.width;
    let quadrant = |cell: usize| (cell / side < side / 2, cell % side < side / 2);
    let keys = || grid.cells(|tile| tile.is_ascii_lowercase());
    let keys_by_quadrant = keys().counts_by(quadrant);
    let doors_by_quadrant = grid.cells(|tile| tile.is_ascii_uppercase()).counts_by(quadrant);
    let dead_ends = keys().filter(|&cell| grid.is_dead_end(cell)).count();
    let suits_all_keys = keys_by_quadrant.values().all(|&keys| keys >= 2)
        && doors_by_quadrant.len() == 4
        && (1..=5).contains(&dead_ends);
    keys_by_quadrant.len() == 4 && (suits_all_keys || !has_all_keys)
}
