//! Puzzles and searches in formats that other programs read.

pub mod dot;
pub mod pddl;
pub mod trace;
