//! Reads the plan that a planner has found for a puzzle in the PDDL of `rtg-render`.

pub(crate) mod action;
pub(crate) mod facility;
pub(crate) mod vault;
