//! The corridors of a maze like the real ones: a random tree in each quadrant, round an open
//! centre.
//!
//! A *room* is a cell whose row and column are both odd, and a *gap* lies between two rooms. Each
//! tree is carved by a randomised depth-first search from room to room.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::grid::{FLOOR, Grid, ROBOT, WALL};

const SMALLEST_SIDE: usize = 9;

pub(crate) struct Trees {
    pub grid: Grid,
    /// For each cell of a tree but its root, the next cell on the way to the centre.
    parents: Vec<Option<usize>>,
}

/// The side of a maze is odd, so a cell's index is odd if just one of its row and column is.
pub(crate) fn is_gap(cell: usize) -> bool {
    cell % 2 == 1
}

impl Trees {
    /// The `side` is rounded up to one more than a multiple of 4, so that the corners of the centre
    /// are rooms.
    pub fn new(side: u16, random: &mut impl Rng) -> Self {
        let side = usize::from(side).max(SMALLEST_SIDE);
        let grid = Grid::solid((side - 1).next_multiple_of(4) + 1);
        let centre = grid.block(grid.centre());
        let mut trees = Self { parents: vec![None; grid.tiles.len()], grid };
        for cell in centre {
            trees.grid.tiles[cell] = FLOOR;
        }
        trees.grid.tiles[centre[4]] = ROBOT;
        for corner in [0, 2, 6, 8] {
            trees.carve(centre[corner], random);
        }
        trees
    }

    fn carve(&mut self, root: usize, random: &mut impl Rng) {
        let mut stack = vec![root];
        while let Some(&room) = stack.last() {
            let beyond = |gap| 2 * gap - room;
            let gaps = self.grid.neighbours(room).filter(|&gap| self.is_in_a_quadrant(gap));
            let to_new_rooms = gaps.filter(|&gap| self.grid.tiles[beyond(gap)] == WALL);
            let Some(&gap) = to_new_rooms.collect_vec().choose(random) else {
                stack.pop();
                continue;
            };
            for (cell, parent) in [(gap, room), (beyond(gap), gap)] {
                self.grid.tiles[cell] = FLOOR;
                self.parents[cell] = Some(parent);
            }
            stack.push(beyond(gap));
        }
    }

    /// Whether `cell` is inside the outer wall, and off the two lines between the quadrants.
    pub fn is_in_a_quadrant(&self, cell: usize) -> bool {
        let side = self.grid.width;
        let (row, column) = self.grid.row_and_column(cell);
        [row, column].iter().all(|&line| line > 0 && line < side - 1 && line != side / 2)
    }

    /// The cells of the trees, without their roots, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.parents.iter().positions(Option::is_some)
    }

    /// The way from `cell` back to the root of its tree, without that root.
    pub fn way_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        let way = std::iter::successors(Some(cell), |&cell| self.parents[cell]);
        way.take_while(|&cell| self.parents[cell].is_some())
    }
}
