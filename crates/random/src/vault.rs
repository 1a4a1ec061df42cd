//! Random vaults.
//!
//! The keys get a random order, and a door only ever stands in the way of keys that come after its
//! own. So the keys can be collected in that order, by one robot or by four.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rtg_core::vault::{BuildError, Vault};

use crate::grid::{FLOOR, Grid, ROBOT, WALL};
use crate::trees::{Trees, is_gap};

const ALCOVES: usize = 3;
const SMALLEST_ROOM: usize = 17;

/// The letters of that many `keys`, in random order.
pub(crate) fn letters(keys: u8, random: &mut impl Rng) -> Vec<u8> {
    let mut letters = (b'a'..=b'z').take(keys.into()).collect_vec();
    letters.shuffle(random);
    letters
}

/// Four trees round an open centre, with walls knocked out to make that many `loops`. The `size`
/// of a side is at least 9, and is rounded up to one more than a multiple of 4. There are that many
/// `keys`, or as many as fit.
pub fn maze(size: u16, loops: u32, keys: u8, seed: u64) -> Result<Vault, BuildError> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut trees = Trees::new(size, random);
    place_keys_and_doors(&mut trees, &letters(keys, random), random);

    let walls = trees.grid.cells(|tile| tile == WALL);
    let mut shut_gaps =
        walls.filter(|&cell| is_gap(cell) && trees.is_in_a_quadrant(cell)).collect_vec();
    shut_gaps.shuffle(random);
    for &cell in shut_gaps.iter().take(loops as usize) {
        trees.grid.tiles[cell] = FLOOR;
    }
    trees.grid.vault()
}

fn place_keys_and_doors(trees: &mut Trees, letters: &[u8], random: &mut impl Rng) {
    let mut key_cells = trees.cells().filter(|&cell| !is_gap(cell)).collect_vec();
    key_cells.shuffle(random);
    // The keys go into dead ends first.
    key_cells.sort_by_cached_key(|&cell| !trees.grid.is_dead_end(cell));
    key_cells.truncate(letters.len());
    for (&cell, &letter) in key_cells.iter().zip(letters) {
        trees.grid.tiles[cell] = letter;
    }

    let mut is_needed_earlier = vec![false; trees.grid.tiles.len()];
    for (nth, (&key_cell, letter)) in key_cells.iter().zip(letters).enumerate() {
        for cell in trees.way_back(key_cell) {
            is_needed_earlier[cell] = true;
        }
        let Some(&later) = key_cells[nth + 1..].choose(random) else { break };
        let is_free = |&cell: &usize| !is_needed_earlier[cell] && trees.grid.tiles[cell] == FLOOR;
        let free = trees.way_back(later).filter(is_free).collect_vec();
        if let Some(&door) = free.choose(random) {
            trees.grid.tiles[door] = letter.to_ascii_uppercase();
        }
    }
}

/// An open room with a `size` of at least 17, and with the last few of its `keys` in locked
/// alcoves.
pub fn room(size: u16, keys: u8, seed: u64) -> Result<Vault, BuildError> {
    let size = usize::from(size).max(SMALLEST_ROOM);
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut grid = Grid::solid(size);
    for row in 1..size - 1 {
        grid.tiles[row * size + 1..(row + 1) * size - 1].fill(FLOOR);
    }
    let centre = grid.centre();
    grid.tiles[centre] = ROBOT;
    let mut taken = grid.block(centre).to_vec();
    let letters = letters(keys, random);
    // The last keys in the order go into alcoves. They are placed first, while there is space.
    for (nth, &letter) in letters.iter().enumerate().rev() {
        let is_locked = nth > 0 && nth + ALCOVES >= letters.len();
        // An alcove takes 5 × 5 cells: the key, a ring of wall, and a way round that.
        let cell = take_square(&grid, if is_locked { 2 } else { 0 }, &mut taken, random);
        if is_locked {
            for wall in grid.block(cell) {
                grid.tiles[wall] = WALL;
            }
            let earlier_key = letters[random.random_range(0..nth as u32) as usize];
            grid.tiles[cell + size] = earlier_key.to_ascii_uppercase();
        }
        grid.tiles[cell] = letter;
    }
    grid.vault()
}

/// Seven by seven small rooms for that many `robots`, with 26 keys. Half of the doorways have a door.
/// Each key is put into a room that the keys before it have opened.
pub fn grid_of_rooms(robots: usize, seed: u64) -> Result<Vault, BuildError> {
    const PITCH: usize = 6;
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let letters = letters(26, random);
    let mut grid = Grid::solid(7 * PITCH + 1);
    let mut inside = Vec::new();
    for (row, column) in (1..7 * PITCH).cartesian_product(1..7 * PITCH) {
        let cell = grid.cell(row, column);
        let offsets = [row % PITCH, column % PITCH];
        if !offsets.contains(&0) {
            grid.tiles[cell] = FLOOR;
            inside.push(cell);
        } else if offsets.contains(&(PITCH / 2)) {
            let door = letters.choose(random).filter(|_| random.random());
            grid.tiles[cell] = door.map_or(FLOOR, u8::to_ascii_uppercase);
        }
    }
    inside.shuffle(random);
    let mut reached: Vec<_> = inside.iter().copied().take(robots).collect();
    reached.iter().for_each(|&cell| grid.tiles[cell] = ROBOT);
    for (nth, &letter) in letters.iter().enumerate() {
        let is_shut = |tile: u8| {
            tile.is_ascii_uppercase() && letters[nth..].contains(&tile.to_ascii_lowercase())
        };
        let mut is_reached = vec![false; grid.tiles.len()];
        while let Some(cell) = reached.pop() {
            if !is_shut(grid.tiles[cell]) && !std::mem::replace(&mut is_reached[cell], true) {
                reached.extend(grid.open_neighbours(cell));
            }
        }
        reached.extend(inside.iter().filter(|&&cell| is_reached[cell]));
        let free = reached.iter().filter(|&&cell| grid.tiles[cell] == FLOOR).collect_vec();
        if let Some(&&cell) = free.choose(random) {
            grid.tiles[cell] = letter;
        }
    }
    grid.vault()
}

/// Draws squares of that `radius` inside the outer wall, until one has no cell that is `taken`.
/// Its cells are then taken too, and its centre is returned.
fn take_square(grid: &Grid, radius: usize, taken: &mut Vec<usize>, random: &mut impl Rng) -> usize {
    let lines = radius as u32 + 1..(grid.width - radius - 1) as u32;
    loop {
        let row = random.random_range(lines.clone()) as usize;
        let column = random.random_range(lines.clone()) as usize;
        let square = (row - radius..=row + radius)
            .cartesian_product(column - radius..=column + radius)
            .map(|(row, column)| grid.cell(row, column));
        if !square.clone().any(|cell| taken.contains(&cell)) {
            taken.extend(square);
            return grid.cell(row, column);
        }
    }
}
