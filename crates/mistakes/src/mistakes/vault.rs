//! The vault's mistakes. Most are made by the plain `solver`, with a faulty choice of `moves`,
//! queue or visited set. Those about `doors` solve an easier maze exactly.

pub(super) mod doors;
mod maze;
pub(super) mod moves;
pub(super) mod solver;
