//! Exact shortest-path searches that know no puzzle.
//!
//! Describe a problem as a [`Space`], pick a [`Heuristic`], and run [`bfs`], [`astar`] or
//! [`idastar`] under a [`Monitor`]. Every search ends in one of three [`Outcome`]s, with [`Stats`].
//! [`Walk`] counts the states at each depth instead, on all cores, and a [`Graph`] holds them all
//! with their true distances.
//!
//! ```
//! use rtg_search::{Cost, Monitor, Space, astar, bfs, idastar};
//!
//! /// From 1 to 100 by adding one or doubling.
//! struct Doubling;
//!
//! impl Space for Doubling {
//!     type State = u32;
//!
//!     fn starts(&self) -> impl Iterator<Item = u32> {
//!         std::iter::once(1)
//!     }
//!
//!     fn is_goal(&self, &number: &u32) -> bool {
//!         number == 100
//!     }
//!
//!     fn successors<E>(
//!         &self,
//!         &number: &u32,
//!         mut visit: impl FnMut(u32, Cost) -> Result<(), E>,
//!     ) -> Result<(), E> {
//!         visit(number + 1, 1)?;
//!         visit(number * 2, 1)
//!     }
//! }
//!
//! // No move does better than doubling, and past 100 there is no way back.
//! let doublings = |&number: &u32| (100 / number).checked_ilog2();
//! let monitor = Monitor::unlimited();
//! assert_eq!(bfs(&Doubling, &monitor).outcome.cost(), Some(8));
//! assert_eq!(astar(&Doubling, doublings, &monitor).outcome.cost(), Some(8));
//! assert_eq!(idastar(&Doubling, doublings, &monitor).outcome.cost(), Some(8));
//! ```

mod astar;
mod bfs;
mod diving;
mod graph;
mod idastar;
mod layers;
mod memory;
mod monitor;
mod outcome;
mod space;
mod weight;

pub use self::astar::{astar, diving_astar, weighted_astar};
pub use self::bfs::bfs;
pub use self::diving::Guide;
pub use self::graph::{Edge, Graph};
pub use self::idastar::idastar;
pub use self::layers::{Recall, Walk};
pub use self::memory::budget::Budget;
pub use self::monitor::{Frontier, Monitor, Progress, Stop, Visit};
pub use self::outcome::{Outcome, Search, Stats};
pub use self::space::{Blind, Cost, Estimate, Heuristic, Ranking, Space};
pub use self::weight::{NotAWeight, Weight};
