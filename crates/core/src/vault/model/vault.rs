//! [`Vault`]: a maze at its start, and its split for part 2.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rtg_search::{Monitor, Stop};

use super::build::BuildError;
use super::grid::Grid;
use crate::NoSuchPart;
use crate::vault::graph::contraction::Graph;

/// Part 2 copies the graph of part 1 if that has at most this many nodes. A copy cannot be stopped
/// at a limit, so a larger graph is built anew.
const MOST_NODES_SHARED: usize = 1 << 18;

/// A maze with its robots, keys and doors at the start.
#[derive(Clone, Debug)]
pub struct Vault(Arc<Maze>);

#[derive(Debug)]
struct Maze {
    grid: Grid,
    /// A cache for the solver. It is filled on first use, and part 2 derives its own from it.
    graph: OnceLock<Graph>,
}

impl Vault {
    /// A vault from its `rows`: `#` is wall, `.` floor, `@` or a digit a robot, `a` to `z` a key,
    /// and `A` to `Z` a door. Rows may differ in length, and all round them is wall. The limits are
    /// 8 robots and 4,096 cells a side.
    ///
    /// ```
    /// use rtg_core::vault::{BuildError, Vault};
    ///
    /// assert_eq!(Vault::new(&["b.A@.a"])?.start().legal_moves().len(), 1);
    /// assert_eq!(Vault::new(&["b.A..a"]).unwrap_err(), BuildError::NoRobot);
    /// # Ok::<(), BuildError>(())
    /// ```
    pub fn new(rows: &[impl AsRef<[u8]>]) -> Result<Self, BuildError> {
        Grid::from_rows(rows).map(Self::from_grid)
    }

    pub(crate) fn from_grid(grid: Grid) -> Self {
        Self(Arc::new(Maze { grid, graph: OnceLock::new() }))
    }

    /// The maze as rows of equal length, with `@` for each robot.
    pub fn rows(&self) -> Vec<String> {
        self.grid().rows()
    }

    /// The maze, cell by cell.
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// The maze with its corridors contracted. It is built on first use.
    pub fn graph(&self, monitor: &Monitor) -> Result<&Graph, Stop> {
        if let Some(graph) = self.0.graph.get() {
            return Ok(graph);
        }
        let graph = Graph::of(self.grid(), monitor)?;
        Ok(self.0.graph.get_or_init(|| graph))
    }

    pub(crate) fn is_part_two(&self) -> bool {
        self.grid().robots.len() > 1
    }

    pub(crate) fn joined(&self) -> Result<Self, NoSuchPart> {
        self.grid().joined().map(Self::from_grid).ok_or(NoSuchPart::CannotJoin)
    }

    pub(crate) fn split(&self) -> Result<Self, NoSuchPart> {
        let grid = self.grid().split().ok_or(NoSuchPart::CannotSplit)?;
        let shared = self.0.graph.get().filter(|graph| graph.nodes.len() <= MOST_NODES_SHARED);
        let graph = shared.map_or_else(OnceLock::new, |graph| graph.split(&grid).into());
        Ok(Self(Arc::new(Maze { grid, graph })))
    }
}

impl fmt::Display for Vault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        // The reader knows a row of a maze by its wall. So if a row has none, one more column of
        // wall is added, which changes nothing.
        let edge = if rows.iter().all(|row| row.contains('#')) { "" } else { "#" };
        rows.iter().try_for_each(|row| writeln!(f, "{row}{edge}"))
    }
}
