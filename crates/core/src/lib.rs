//! Exact answers, plans and explanations for two shortest-path puzzles: the [`facility`] (Advent of
//! Code 2016, day 11) and the [`vault`] (2019, day 18).
//!
//! [`read`] turns a file's bytes into a [`Puzzle`], and [`Puzzle::solve`] solves it. The modules
//! [`verify`], [`enumerate`] and [`mistakes`] check a move list, count states, and explain a wrong
//! answer. Nothing here opens a file or prints.
//!
//! ```
//! use rtg_core::{Method, Monitor, Part, Settings};
//!
//! let text = "The first floor contains a tin generator and a tin-compatible microchip.";
//! let puzzle = rtg_core::read(text.as_bytes(), &Settings::default())?.puzzle;
//!
//! let solution = puzzle.solve(&Method::default(), &Monitor::unlimited())?;
//! assert_eq!(solution.answer.steps(), Some(3));
//! let plan: Vec<_> = solution.plan().map(|step| step.to_string()).collect();
//! assert_eq!(plan, ["up tin generator, tin microchip"; 3]);
//!
//! let part_two = puzzle.part(Part::Two)?;
//! assert_eq!(part_two.solve(&Method::default(), &Monitor::unlimited())?.answer.steps(), Some(27));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod enumerate;
pub mod facility;
mod input;
mod method;
pub mod mistakes;
mod puzzle;
mod solution;
#[cfg(test)]
mod testing;
#[cfg(feature = "tooling")]
#[doc(hidden)]
pub mod tooling;
pub mod vault;
pub mod verify;
mod words;

pub use rtg_search::{Monitor, Progress, Stats, Stop};

pub use self::input::{
    MAX_INPUT_BYTES, Note, Place, ReadError, ReadErrorKind, Reading, Settings, escape, read,
};
pub use self::method::{Algorithm, Heuristic, Method, MethodError};
pub use self::puzzle::{NoPartTwo, Part, Puzzle, PuzzleKind};
pub use self::solution::{Answer, Choice, Solution, Step};
