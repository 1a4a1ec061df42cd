//! Explains a wrong answer: which well-known mistakes give that very number on this puzzle.
//!
//! Each puzzle has one plain solver, written the way people write theirs, and each mistake is a
//! setting of its switches. They borrow from the exact code, which never imports this module, so
//! no answer can come from here.
//!
//! ```
//! use std::time::Duration;
//!
//! use rtg_core::mistakes::{Mistake, explain};
//! use rtg_core::{Answer, Monitor, Part, Settings};
//!
//! let puzzle = rtg_core::read(b"#b.A.@.a#", &Settings::default())?.puzzle;
//! let (answer, each) = (Answer::Solved { steps: 8 }, Duration::from_secs(1));
//! let diagnosis = explain(&puzzle, Part::One, &answer, 9, each, &Monitor::unlimited())?;
//! assert_eq!(diagnosis.explanations, [Mistake::OffByOne]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod explain;
mod facility;
mod faulty_solver;
mod filtered;
mod mistake;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod vault;

pub use self::explain::{Diagnosis, Finding, explain, explain_no_plan};
/// Shared with `rtg-diagnosis`. Not part of the public API.
pub use self::faulty_solver::FaultySolver;
pub use self::mistake::Mistake;
