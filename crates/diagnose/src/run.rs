//! Runs the solver on one puzzle: in a `workspace` that is a `copy` of the `original` folder, as a
//! `process` of its own, and under the limits of the `runner`.

mod copy;
pub mod original;
pub mod process;
pub mod runner;
pub mod workspace;
