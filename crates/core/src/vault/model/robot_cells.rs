//! The robots' cells as a small `Copy` value, which a search state has to be.

use std::hash::{Hash, Hasher};

use super::grid::{Cell, MAX_ROBOTS};

/// Fills the places that no robot takes. Cell 0 is a corner of the ring of wall.
const NO_ROBOT: Cell = 0;

/// The cells of at most `ROBOTS` robots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RobotCells<const ROBOTS: usize = MAX_ROBOTS>([Cell; ROBOTS]);

impl<const ROBOTS: usize> RobotCells<ROBOTS> {
    /// The first `ROBOTS` of these `cells`.
    pub fn new(cells: &[Cell]) -> Self {
        Self(std::array::from_fn(|robot| cells.get(robot).copied().unwrap_or(NO_ROBOT)))
    }

    /// The cell of each robot.
    #[inline]
    pub fn as_slice(&self) -> &[Cell] {
        let robots = self.0.iter().filter(|&&cell| cell != NO_ROBOT).count();
        &self.0[..robots]
    }

    /// These cells after `robot` has gone to `cell`.
    #[inline]
    pub fn with(mut self, robot: usize, cell: Cell) -> Self {
        self.0[robot] = cell;
        self
    }
}

/// Hashes the cells as numbers, which is quicker than as a slice with its length.
impl<const ROBOTS: usize> Hash for RobotCells<ROBOTS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for cell in self.0 {
            hasher.write_u32(cell);
        }
    }
}
