//! The facility's mistakes. A search is `solver` with a choice of `safety` test, `loads` and
//! `visited` set. The `formulas` need none.

pub(super) mod formulas;
mod layout;
pub(super) mod loads;
pub(super) mod safety;
pub(super) mod solver;
pub(super) mod visited;
