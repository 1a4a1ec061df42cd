//! Replays a list under the plain rules, and grades its legal moves with the solvers.

pub(crate) mod facility;
pub(crate) mod facility_grader;
pub(crate) mod losses;
mod schedule;
pub(crate) mod vault;
pub(crate) mod vault_steps;
