//! Reads and prints puzzles, move lists and logs.
//!
//! The worst outcome is an answer for a puzzle that was not meant. So a text follows the grammar in
//! the manual or is a `ReadError`, and whatever is ignored or assumed is a `Note`. Start at `read`
//! for puzzles, at `list` for move lists, and at `log` for a solver's log. All three read a
//! facility's `position` in the same way.

pub(crate) mod error;
pub(crate) mod lines;
pub(crate) mod list;
pub(crate) mod log;
pub(crate) mod name_lookup;
pub(crate) mod notes;
pub(crate) mod pddl;
pub(crate) mod position;
pub(crate) mod print;
pub(crate) mod read;
#[cfg(test)]
mod tests;
