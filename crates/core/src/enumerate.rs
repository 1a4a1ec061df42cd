//! Counts the states that can be reached, depth by depth.
//!
//! The walk prunes nothing, goes on through the goal, and compares whole states, so its counts are
//! the ones that any correct breadth-first search gives. It runs on rayon's current thread pool.
//!
//! [`StateGraph`] gives every state with its true distance, and so can [`Grade`] a heuristic.
//! [`count_plans`] counts the optimal plans along those states.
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
mod grade;
mod plain_state;
mod plans;
mod state_graph;
#[cfg(test)]
mod tests;
mod walker;

pub use self::census_graph::CensusGraph;
pub use self::enumeration::{Enumeration, count};
pub use self::farthest::{Farthest, farthest};
pub use self::frames::CheckpointError;
pub use self::grade::{Counterexample, Estimated, Grade};
pub use self::plain_state::PlainState;
pub use self::plans::count_plans;
pub use self::state_graph::{GraphState, StateGraph, Successor};
