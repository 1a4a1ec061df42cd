//! Exact answers, plans and explanations for two shortest-path puzzles: the [`facility`] (Advent of
//! Code 2016, day 11) and the [`vault`] (2019, day 18).
//!
//! [`read`] turns a file's bytes into a [`Puzzle`], and [`Puzzle::solve`] solves it. The modules
//! [`verify`] and [`enumerate`] check a move list and count states. Each puzzle's
//! module also has its state spaces, for a search or a heuristic of your own. Nothing here opens a file or prints.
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

mod common;
pub mod enumerate;
pub mod facility;
mod puzzle;
mod read;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;
pub mod vault;
pub mod verify;

pub use rtg_search::{Frontier, Monitor, Progress, Stats, Stop, Visit, Weight};

pub use self::common::advice::Advice;
pub use self::common::answer::Answer;
pub use self::common::explore_error::ExploreError;
pub use self::common::guess::{Guess, NotAGuess};
pub use self::common::method::{Algorithm, Heuristic, Method, MethodError, Technique};
pub use self::common::part::{Form, NoSuchPart, Part, Variant};
pub use self::common::periodic_check::PeriodicCheck;
pub use self::common::quote::escape;
pub use self::common::settings::{Format, PuzzleKind, Settings};
pub use self::common::solved::Solved;
pub use self::puzzle::any_puzzle::Puzzle;
pub use self::puzzle::solution::{Solution, StoredPlan, Unproven};
pub use self::puzzle::step::{Choice, Step};
pub use self::read::{Reading, decode, read};
pub use self::text::error::{MAX_INPUT_BYTES, Place, ReadError, ReadErrorKind};
pub use self::text::notes::Note;
