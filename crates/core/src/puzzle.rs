//! The entry points for either puzzle: its parts, solving it, and the solution.

pub(crate) mod any_puzzle;
pub(crate) mod solution;
#[cfg(test)]
mod tests;
