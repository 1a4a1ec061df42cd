//! Slightly smaller versions of a puzzle, for shrinking an example on which a solver fails.
//!
//! Each keeps as much of the official look as the puzzle had: a facility's top floor stays empty,
//! and a maze stays square and centred, gains no loop, and has its keys from `a` on without a gap.
//! Whether a version can be solved is for the caller to find out.

use std::ops::Range;

use itertools::Itertools;
use rtg_core::facility::{Facility, Rules};
use rtg_core::{Puzzle, Settings};

use crate::grid::{FLOOR, Grid, ROBOT, WALL};

/// The versions of `puzzle` that are one step smaller, the largest steps first.
pub fn smaller(puzzle: &Puzzle) -> Vec<Puzzle> {
    match puzzle {
        Puzzle::Facility(facility) if fits_the_official_wording(facility) => {
            smaller_facilities(facility).map(Puzzle::from).collect()
        }
        Puzzle::Facility(_) => Vec::new(),
        Puzzle::Vault(vault) => {
            smaller_mazes(&Grid::of(vault)).iter().flat_map(Grid::vault).map(Puzzle::from).collect()
        }
    }
}

/// A solver gets each version in the words of a real input. Those can state neither other rules nor
/// the elevator's floor, so it would be judged on another puzzle than the one that it was given.
fn fits_the_official_wording(facility: &Facility) -> bool {
    facility.rules() == Rules::STANDARD && facility.start().elevator() == 1
}

/// The versions with one pair fewer, and then those with an item or a pair one floor higher.
/// Nothing is moved onto the top floor.
fn smaller_facilities(facility: &Facility) -> impl Iterator<Item = Facility> {
    let start = facility.start();
    let pairs = start
        .items()
        .tuples()
        .map(|((item, generator), (_, chip))| (item.element.to_string(), generator, chip))
        .collect_vec();
    let mut versions = Vec::new();
    for nth in (0..pairs.len()).filter(|_| pairs.len() > 1) {
        versions.push([&pairs[..nth], &pairs[nth + 1..]].concat());
    }
    for (nth, (generator_up, chip_up)) in
        (0..pairs.len()).cartesian_product([(1, 1), (1, 0), (0, 1)])
    {
        let mut version = pairs.clone();
        let (_, generator, chip) = &mut version[nth];
        *generator += generator_up;
        *chip += chip_up;
        if *generator.max(chip) < facility.floors() {
            versions.push(version);
        }
    }
    versions.into_iter().flat_map(|pairs| Facility::new(pairs, 1, &Settings::default()))
}

fn smaller_mazes(grid: &Grid) -> Vec<Grid> {
    let letters = grid.tiles.iter().copied().filter(u8::is_ascii_alphabetic).sorted().dedup();
    let (doors, keys): (Vec<_>, Vec<_>) = letters.partition(u8::is_ascii_uppercase);
    let without_keys = keys.iter().filter(|_| keys.len() > 1).map(|&key| without_key(grid, key));
    let versions = std::iter::once(grid.clone())
        .chain(without_keys)
        .chain(doors.iter().map(|&door| grid.without(door)))
        .chain(shortened(grid));
    versions.map(without_dead_ends).map(cropped).filter(|version| version != grid).collect()
}

/// The maze without that `key` and its doors. Later letters move down to close the gap.
fn without_key(grid: &Grid, key: u8) -> Grid {
    grid.map(|tile| match tile.to_ascii_lowercase() {
        letter if letter == key => FLOOR,
        letter if letter.is_ascii_lowercase() && letter > key => tile - 1,
        _ => tile,
    })
}

/// Each version with two neighbouring rows, or columns, cut out of one quadrant.
fn shortened(grid: &Grid) -> Vec<Grid> {
    let side = grid.width;
    if grid.height() != side || grid.tiles[grid.centre()] != ROBOT {
        return Vec::new();
    }
    let mut versions = Vec::new();
    // Four quarter turns bring each half of the maze to the top, and end where they began.
    let mut turned = grid.clone();
    for turns in 0..4 {
        let halves = [0..side / 2, side / 2 + 1..side];
        for (first, columns) in (1..(side / 2).saturating_sub(2)).cartesian_product(halves) {
            let cut = cut_two_rows(&turned, first, columns);
            if has_same_shape(&turned, &cut) {
                versions.push((turns..4).fold(cut, |grid, _| quarter_turn(&grid)));
            }
        }
        turned = quarter_turn(&turned);
    }
    versions
}

/// Within those `columns`, drops the row `first` and the next, and moves what is above them down.
fn cut_two_rows(grid: &Grid, first: usize, columns: Range<usize>) -> Grid {
    let mut cut = grid.clone();
    for (row, column) in (0..first + 2).cartesian_product(columns) {
        let tile = if row < 2 { WALL } else { grid.tiles[grid.cell(row - 2, column)] };
        cut.tiles[grid.cell(row, column)] = tile;
    }
    cut
}

/// A square maze, turned clockwise.
fn quarter_turn(grid: &Grid) -> Grid {
    let cells = (0..grid.width).cartesian_product((0..grid.width).rev());
    let tiles = cells.map(|(column, row)| grid.tiles[grid.cell(row, column)]).collect();
    Grid { tiles, width: grid.width }
}

/// Whether the `cut` maze is smaller than `grid`, but has the same letters and as many loops. Seen
/// as a connected graph, a maze has `edges - cells + 1` independent loops.
fn has_same_shape(grid: &Grid, cut: &Grid) -> bool {
    let open = |grid: &Grid| grid.cells(|tile| tile != WALL).count();
    let letters = |grid: &Grid| grid.cells(|tile| tile.is_ascii_alphabetic()).count();
    open(cut) < open(grid)
        && letters(cut) == letters(grid)
        && edges(cut) + open(grid) == edges(grid) + open(cut)
        && is_connected(cut)
}

fn edges(grid: &Grid) -> usize {
    grid.cells(|tile| tile != WALL).flat_map(|cell| grid.open_neighbours(cell)).count() / 2
}

fn is_connected(grid: &Grid) -> bool {
    let mut unreached = grid.clone();
    let mut stack = grid.cells(|tile| tile == ROBOT).collect_vec();
    while let Some(cell) = stack.pop() {
        unreached.tiles[cell] = WALL;
        stack.extend(unreached.open_neighbours(cell));
    }
    unreached.tiles.iter().all(|&tile| tile == WALL)
}

/// The maze with its empty dead ends filled with wall.
fn without_dead_ends(mut grid: Grid) -> Grid {
    let mut stack = grid.cells(|tile| tile == FLOOR).collect_vec();
    while let Some(cell) = stack.pop() {
        if grid.tiles[cell] == FLOOR && grid.is_dead_end(cell) {
            grid.tiles[cell] = WALL;
            stack.extend(grid.open_neighbours(cell));
        }
    }
    grid
}

/// The maze with at most one whole ring of wall round it.
fn cropped(grid: Grid) -> Grid {
    let from_edge = |cell| {
        let (row, column) = grid.row_and_column(cell);
        row.min(column).min(grid.height() - 1 - row).min(grid.width - 1 - column)
    };
    let rings = grid.cells(|tile| tile != WALL).map(from_edge).min().unwrap_or(0);
    let spare = rings.saturating_sub(1);
    let kept = (0..grid.tiles.len()).filter(|&cell| from_edge(cell) >= spare);
    Grid { tiles: kept.map(|cell| grid.tiles[cell]).collect(), width: grid.width - 2 * spare }
}
