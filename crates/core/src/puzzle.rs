//! The entry points for either puzzle: its parts, solving it, and the solution.

pub(crate) mod any_puzzle;
mod quick_plan;
pub(crate) mod solution;
pub(crate) mod step;
#[cfg(test)]
mod tests;
