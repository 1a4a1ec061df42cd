//! Solvers that each make one known mistake.
//!
//! Each puzzle has one plain solver, written the way people write theirs, and most mistakes in the
//! `table` are a setting of its switches. The exact solvers are in another crate, so no right
//! answer can come from here.

mod facility;
mod faulty_solver;
mod filtered;
mod shuffle;
mod table;
#[cfg(test)]
mod tests;
mod trial;
mod vault;

pub use self::faulty_solver::{FaultySolver, Prediction};
pub(crate) use self::trial::Trial;
