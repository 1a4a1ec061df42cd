//! Makes a grid from rows of characters, and checks it. Both `Vault::new` and the parser use it.

use super::grid::{Cell, FLOOR, Grid, MAX_ROBOTS, MAX_SIDE, WALL};
use super::keys::Key;

/// Most chunks of this many cells hold only wall and floor, and are passed over at once.
const CHUNK: usize = 16;

/// Why [`Vault::new`](crate::vault::Vault::new) refused its rows. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "`row` and `column` are always the place of the fault")]
pub enum BuildError {
    /// This row is too long, or is one too many.
    #[error("the maze is past the limit of {MAX_SIDE} × {MAX_SIDE} cells")]
    TooLarge { row: usize },
    /// This cell is no wall, floor, robot, key or door.
    #[error("the maze has a character without a meaning")]
    UnknownTile { row: usize, column: usize },
    /// The `key` is here, and in the `first_row` already.
    #[error("the key `{key}` is given twice")]
    DuplicateKey { key: char, row: usize, column: usize, first_row: usize },
    /// This robot is one too many.
    #[error("the maze is past the limit of {MAX_ROBOTS} robots")]
    TooManyRobots { row: usize, column: usize },
    /// There is no `@`.
    #[error("the maze has no robot")]
    NoRobot,
}

/// Whether `byte` has a meaning in a maze. A digit is a robot.
pub(crate) fn is_maze_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, WALL | FLOOR | b'@')
}

impl Grid {
    /// The grid of `rows`. All other cells are wall.
    pub(crate) fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, BuildError> {
        let mut width = 0;
        for (row, cells) in rows.iter().enumerate() {
            width = width.max(cells.as_ref().len());
            if width > MAX_SIDE || row == MAX_SIDE {
                return Err(BuildError::TooLarge { row });
            }
        }
        let mut grid = Self::solid(rows.len(), width);
        for (row, cells) in (0..).zip(rows.iter().map(AsRef::as_ref)) {
            let start = grid.cell(row, 0) as usize;
            grid.bytes[start..][..cells.len()].copy_from_slice(cells);
        }
        for start in (0..grid.bytes.len()).step_by(CHUNK) {
            grid.register_chunk(start)?;
        }
        if grid.robots.is_empty() { Err(BuildError::NoRobot) } else { Ok(grid) }
    }

    fn register_chunk(&mut self, start: usize) -> Result<(), BuildError> {
        // Without short-circuits, the compiler tests a whole chunk with vector code.
        let is_plain = |&byte: &u8| (byte == WALL) | (byte == FLOOR);
        let is_all_plain =
            |chunk: &[u8; CHUNK]| chunk.iter().fold(true, |plain, byte| plain & is_plain(byte));
        let rest = &self.bytes[start..];
        if rest.first_chunk().is_some_and(is_all_plain) {
            return Ok(());
        }
        for cell in start..start + rest.len().min(CHUNK) {
            if !is_plain(&self.bytes[cell]) {
                self.register(cell as Cell)?;
            }
        }
        Ok(())
    }

    /// Records the key or the robot at `cell`. A door needs no record.
    fn register(&mut self, cell: Cell) -> Result<(), BuildError> {
        let byte = self.bytes[cell as usize];
        match Key::of(byte) {
            Some(_) if byte.is_ascii_uppercase() => {}
            Some(key) if self.keys.contains(key) => {
                let (row, column) = self.coordinates(cell);
                let (first_row, _) = self.coordinates(self.key_cells[key]);
                return Err(BuildError::DuplicateKey { key: key.letter(), row, column, first_row });
            }
            Some(key) => {
                self.keys |= key;
                self.key_cells[key] = cell;
            }
            None => {
                let (row, column) = self.coordinates(cell);
                if !is_maze_byte(byte) {
                    return Err(BuildError::UnknownTile { row, column });
                }
                self.bytes[cell as usize] = FLOOR;
                self.robots
                    .try_push(cell)
                    .map_err(|_| BuildError::TooManyRobots { row, column })?;
            }
        }
        Ok(())
    }
}
