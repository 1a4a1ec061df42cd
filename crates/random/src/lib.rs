//! Seeded random puzzles, and smaller versions of a given one. The same seed gives the same puzzle
//! on every machine.
//!
//! This crate serves this workspace's programs, tests and benchmarks, and changes with them.
//!
//! ```
//! let vault = rtg_random::maze(21, 0, 7, 3)?;
//! assert_eq!(vault.rows().len(), 21);
//! # Ok::<(), rtg_core::vault::BuildError>(())
//! ```

mod facility;
mod grid;
mod maze_edits;
mod official;
mod seeds;
mod shrink;
#[cfg(test)]
mod tests;
mod trees;
mod vault;

pub use self::facility::{every_facility, facility, under_rules, whole_pairs};
pub use self::maze_edits::{with_a_key_locked_in, with_other_letters};
pub use self::official::official_maze;
pub use self::seeds::tries;
pub use self::shrink::smaller;
pub use self::vault::{grid_of_rooms, maze, room};
