//! The vault's mistakes. A search is `solver` with a choice of `moves`, queue and visited set. The
//! mistakes about `doors` solve an easier maze exactly.

pub(super) mod doors;
mod maze;
pub(super) mod moves;
pub(super) mod solver;
