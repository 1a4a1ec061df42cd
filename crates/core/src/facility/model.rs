//! The facility as the puzzle states it: its floors, named items, and the rules of one move.

pub(crate) mod build_error;
pub(crate) mod building;
pub(crate) mod facility;
pub(crate) mod item;
pub(crate) mod names;
pub(crate) mod placement;
pub(crate) mod position;
