//! The vault: walk the robots through a maze until they hold every key.
//!
//! The `model` states the rules a step at a time. The fast solver goes a key at a time instead: it
//! reduces the maze to a `graph`, searches a `space` over it under a `heuristic`, and walks the
//! resulting `plan` out on the grid again. Where the heuristics are too weak, A* takes `turns` with
//! a decision `diagram`.
//!
//! ```
//! use rtg_core::Monitor;
//! use rtg_core::vault::{Heading, Move, Vault, Violation};
//!
//! let vault = Vault::new(&["bA@.a"])?;
//! let mut position = vault.start();
//! assert_eq!(position.distance(&Monitor::unlimited())?, Some(6));
//!
//! assert_eq!(position.apply(&Move::new(1, Heading::Left)), Err(Violation::ShutDoor('a')));
//! position.apply(&Move::new(1, Heading::Right))?;
//! assert_eq!(position.distance(&Monitor::unlimited())?, Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod diagram;
pub(crate) mod graph;
mod greedy;
pub(crate) mod heuristic;
pub(crate) mod method;
pub(crate) mod model;
pub(crate) mod plan;
mod searcher;
pub(crate) mod solve;
pub(crate) mod space;
#[cfg(test)]
mod tests;
mod turns;

pub use self::graph::contraction::{Edge, Graph, Node};
pub use self::model::build::BuildError;
pub use self::model::flood_fill::{FloodFill, FloodRules, Flooder};
pub use self::model::grid::{Cell, Grid, Heading, MAX_ROBOTS, Tile};
pub use self::model::keys::{ByKey, Key, KeySet, Keys};
pub use self::model::leg::Leg;
pub use self::model::position::{Move, Position, Violation};
pub use self::model::robot_cells::RobotCells;
pub use self::model::vault::Vault;
pub use self::space::cell_space::{CellSpace, CellState};
pub use self::space::landmark_space::{LandmarkSpace, Landmarks, LegState};
