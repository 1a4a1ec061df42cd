//! The maze cell by cell. A ring of wall surrounds it, so every open cell has four neighbours.

use arrayvec::ArrayVec;

use super::keys::{ByKey, Key, KeySet};

pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';

/// An index into the grid, ring included.
pub type Cell = u32;

/// What a cell holds. Robots stand on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// No robot can enter it.
    Wall,
    /// Any robot can enter it.
    Floor,
    /// Entering it picks the key up.
    Key(Key),
    /// It can be entered once its key is held.
    Door(Key),
}

/// The direction of a step, as the maze is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Heading {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in row and in column.
    pub fn change(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

/// A maze. Its methods take only cells that it has given out.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Walls, floor, keys and doors as their letters, row by row.
    pub bytes: Vec<u8>,
    /// The length of a row, ring included.
    pub stride: u32,
    /// The robots' cells, in reading order.
    pub robots: ArrayVec<Cell, MAX_ROBOTS>,
    /// The keys that lie in the maze.
    pub keys: KeySet,
    /// The cell of each of those.
    pub key_cells: ByKey<Cell>,
}

impl Grid {
    /// A grid that is all wall.
    pub(crate) fn solid(rows: usize, columns: usize) -> Self {
        Self {
            bytes: vec![WALL; (rows + 2) * (columns + 2)],
            stride: columns as u32 + 2,
            robots: ArrayVec::new(),
            keys: KeySet::EMPTY,
            key_cells: ByKey::default(),
        }
    }

    /// What `cell` holds.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        let byte = self.bytes[cell as usize];
        match Key::of(byte) {
            Some(key) if byte.is_ascii_lowercase() => Tile::Key(key),
            Some(key) => Tile::Door(key),
            None if byte == WALL => Tile::Wall,
            None => Tile::Floor,
        }
    }

    /// The keys that lie on these `cells`.
    pub fn keys_on(&self, cells: impl IntoIterator<Item = Cell>) -> KeySet {
        let key = |cell| if let Tile::Key(key) = self.tile(cell) { Some(key) } else { None };
        cells.into_iter().filter_map(key).collect()
    }

    /// What a step adds to a cell's index.
    #[inline]
    pub(crate) fn offset(&self, heading: Heading) -> i32 {
        let (rows, columns) = heading.change();
        rows * self.stride as i32 + columns
    }

    /// The cell one step from an open `cell`.
    #[inline]
    pub fn neighbour(&self, cell: Cell, heading: Heading) -> Cell {
        cell.wrapping_add_signed(self.offset(heading))
    }

    /// The cell at a row and a column of the text, counted from 0.
    pub fn cell(&self, row: u32, column: u32) -> Cell {
        (row + 1) * self.stride + column + 1
    }

    /// The inverse of `cell`.
    pub(crate) fn row_and_column(&self, cell: Cell) -> (u32, u32) {
        (cell / self.stride - 1, cell % self.stride - 1)
    }

    /// The row and the column of `cell`, as the public API gives them.
    pub fn coordinates(&self, cell: Cell) -> (usize, usize) {
        let (row, column) = self.row_and_column(cell);
        (row as usize, column as usize)
    }

    /// The maze as text, with `@` for each robot.
    pub fn rows(&self) -> Vec<String> {
        let mut bytes = self.bytes.clone();
        for &robot in &self.robots {
            bytes[robot as usize] = b'@';
        }
        let rows = bytes.chunks(self.stride as usize);
        let height = rows.len() - 2;
        let inside = |row: &[u8]| row[1..row.len() - 1].iter().copied().map(char::from).collect();
        rows.skip(1).take(height).map(inside).collect()
    }

    /// The nine cells round the only robot, in reading order, if all of them are floor.
    pub(crate) fn centre(&self) -> Option<[Cell; 9]> {
        let &[robot] = self.robots.as_slice() else { return None };
        let corner = robot - self.stride - 1;
        let cells =
            std::array::from_fn(|nth| corner + nth as u32 / 3 * self.stride + nth as u32 % 3);
        cells.iter().all(|&cell| self.bytes[cell as usize] == FLOOR).then_some(cells)
    }

    /// Part 2: a cross of wall in the centre, and a robot in each of its corners.
    pub(crate) fn split(&self) -> Option<Self> {
        let [north_west, north, north_east, west, middle, east, south_west, south, south_east] =
            self.centre()?;
        let mut split = self.clone();
        for cell in [north, west, middle, east, south] {
            split.bytes[cell as usize] = WALL;
        }
        split.robots = [north_west, north_east, south_west, south_east].into_iter().collect();
        Some(split)
    }

    /// The inverse of `split`, if the robots stand in the four corners of a cross of wall.
    pub(crate) fn joined(&self) -> Option<Self> {
        let middle = self.robots.first()? + self.stride + 1;
        let mut joined = Self { robots: [middle].into_iter().collect(), ..self.clone() };
        // With a robot in the opposite corner, all nine cells lie inside the grid.
        self.robots.last().filter(|&&last| last == middle + self.stride + 1)?;
        for cell in
            Heading::ALL.map(|heading| self.neighbour(middle, heading)).into_iter().chain([middle])
        {
            joined.bytes[cell as usize] = FLOOR;
        }
        let split = joined.split()?;
        (split.robots == self.robots && split.bytes == self.bytes).then_some(joined)
    }

    /// This maze with floor in place of the keys `taken`, and of the doors for which `is_open`.
    pub fn without(&self, taken: KeySet, is_open: impl Fn(Cell, Key) -> bool) -> Self {
        let mut grid = Self { keys: self.keys - taken, ..self.clone() };
        for (cell, byte) in (0..).zip(&mut grid.bytes) {
            match self.tile(cell) {
                Tile::Key(key) if taken.contains(key) => *byte = FLOOR,
                Tile::Door(key) if is_open(cell, key) => *byte = FLOOR,
                _ => {}
            }
        }
        grid
    }
}

/// The most robots that a vault may have.
pub const MAX_ROBOTS: usize = 8;

/// The most rows, and the most cells in a row.
pub(crate) const MAX_SIDE: usize = 4096;
