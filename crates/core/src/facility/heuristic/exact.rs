//! The `exact` heuristic: a perfect heuristic for three or four floors and a capacity of 2, which
//! reads the distance of any position from a finite, precomputed table.
//!
//! ```text
//! distance = crossings + 4 × (pairs whose chip is above their generator) + residue
//! ```
//!
//! The first two terms, the *growing part*, are all that grows with the number of pairs. The
//! *residue* is small, and stops changing once a placement holds a few pairs, so it is stored for
//! counts up to a cap. `layout` maps a census to its entry, `table` looks it up, `build` derives
//! the entries from the rules, and `proof` shows that they hold at every size.

pub(crate) mod build;
pub(crate) mod count;
pub(crate) mod layout;
pub(crate) mod proof;
pub(crate) mod table;
