//! Finds a solver's answers in what it prints.
//!
//! A `transcript` keeps the output, and `numbers` says what each number in it is labelled as. The
//! first runs `settle` on one `reading` for each part, among the `columns` of numbers that recur in
//! them. All later runs are read in that way, whatever their right answers are.

mod columns;
pub mod crash;
pub mod numbers;
pub mod reading;
pub mod settle;
#[cfg(test)]
mod tests;
pub mod transcript;
