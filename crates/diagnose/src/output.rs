//! Finds a solver's answers in what it prints.
//!
//! A `transcript` keeps the output, and `numbers` finds the numbers on each line. The
//! numbers that recur in the same place in the first runs form `columns`. Those runs `settle` which
//! column is each part's answer, as a `selector`. All later runs are read with that selector,
//! whatever their right answers are.

mod columns;
pub mod crash;
pub mod numbers;
pub mod selector;
pub mod settle;
#[cfg(test)]
mod tests;
pub mod transcript;
