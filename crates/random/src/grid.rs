//! A maze that can be edited. A cell is an index into its tiles, which are in reading order.

use itertools::Itertools;
use rtg_core::vault::{BuildError, Vault};

pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';
pub(crate) const ROBOT: u8 = b'@';

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Grid {
    pub tiles: Vec<u8>,
    pub width: usize,
}

impl Grid {
    /// A square of solid wall.
    pub fn solid(side: usize) -> Self {
        Self { tiles: vec![WALL; side * side], width: side }
    }

    pub fn of(vault: &Vault) -> Self {
        let rows = vault.rows();
        Self { tiles: rows.concat().into_bytes(), width: rows.first().map_or(1, String::len) }
    }

    pub fn vault(&self) -> Result<Vault, BuildError> {
        Vault::new(&self.tiles.chunks(self.width).collect_vec())
    }

    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub fn cell(&self, row: usize, column: usize) -> usize {
        row * self.width + column
    }

    pub fn row_and_column(&self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    pub fn centre(&self) -> usize {
        self.cell(self.height() / 2, self.width / 2)
    }

    /// The cells whose tile `is_wanted`, in reading order.
    pub fn cells(&self, is_wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
        self.tiles.iter().positions(move |&tile| is_wanted(tile))
    }

    /// The cells to the left of `cell`, to its right, above it and below it, as far as they exist.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let column = cell % self.width;
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.width).then_some(cell + 1);
        let below = Some(cell + self.width).filter(|&below| below < self.tiles.len());
        [left, right, cell.checked_sub(self.width), below].into_iter().flatten()
    }

    pub fn open_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.neighbours(cell).filter(|&next| self.tiles[next] != WALL)
    }

    pub fn is_dead_end(&self, cell: usize) -> bool {
        self.open_neighbours(cell).count() <= 1
    }

    /// The 3 × 3 cells round a `centre` that is not on the edge, in reading order.
    pub fn block(&self, centre: usize) -> [usize; 9] {
        std::array::from_fn(|nth| centre + self.cell(nth / 3, nth % 3) - self.cell(1, 1))
    }

    /// A copy in which each tile is what `change` makes of it.
    pub fn map(&self, change: impl Fn(u8) -> u8) -> Self {
        Self { tiles: self.tiles.iter().copied().map(change).collect(), width: self.width }
    }

    /// A copy with floor in place of each tile that is `unwanted`.
    pub fn without(&self, unwanted: u8) -> Self {
        self.map(|tile| if tile == unwanted { FLOOR } else { tile })
    }
}
