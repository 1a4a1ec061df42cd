//! The facility's mistakes. Most are made by the plain `solver`, with a faulty `safety` test,
//! choice of `loads` or `visited` set. Those in `formulas` need no search of their own.

pub(super) mod formulas;
mod layout;
pub(super) mod loads;
pub(super) mod safety;
pub(super) mod solver;
pub(super) mod visited;
