//! The tables in which a search keeps its states, and the `budget` that they grow within.

pub(crate) mod budget;
mod hash_index;
pub(crate) mod open_list;
pub(crate) mod registry;
