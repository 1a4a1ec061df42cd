//! Counts the states that can be reached, depth by depth.
//!
//! The walk prunes nothing, goes on through the goal, and compares whole states, so its counts are
//! the ones that any correct breadth-first search gives. It runs on rayon's current thread pool.
//!
//! [`StateGraph`] gives every state with its true distance, and [`count_plans`] counts the optimal
//! plans along them.
//!
//! ```
//! use rtg_core::enumerate::Enumeration;
//! use rtg_core::{Monitor, Settings};
//!
//! let puzzle = rtg_core::read(b"#a.@.#", &Settings::default())?.puzzle;
//! let mut walk = Enumeration::new(&puzzle, true)?;
//! while !walk.is_complete() {
//!     walk.advance(&Monitor::unlimited())?;
//! }
//! assert_eq!(walk.layers(), [1, 2, 1, 1, 1, 1]);
//! assert_eq!(walk.goal_depth(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The constructors here are `#[inline]`. Each makes a copy of the walk or the graph for every state
// space, and so only the programs that call it have to compile those.

mod census_graph;
mod checkpoint;
mod enumeration;
mod farthest;
mod frames;
mod plans;
mod state_graph;
#[cfg(test)]
mod tests;
mod walker;

pub use self::census_graph::CensusGraph;
pub use self::enumeration::Enumeration;
pub use self::farthest::{Farthest, farthest};
pub use self::frames::CheckpointError;
pub use self::plans::count_plans;
pub use self::state_graph::{GraphState, StateGraph, Successor};
use crate::Puzzle;
use crate::facility::heuristic::exact::table::Table;

/// The number of reachable states, if the distance table gives it with no walk: with `symmetry`,
/// for a facility that has one and whose start is safe and can reach the goal.
pub fn count(puzzle: &Puzzle, symmetry: bool) -> Option<u128> {
    match puzzle {
        Puzzle::Facility(facility) if symmetry => {
            Table::of(facility.rules)?.reachable_from(&facility.census())
        }
        _ => None,
    }
}
