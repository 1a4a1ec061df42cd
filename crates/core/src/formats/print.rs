//! Prints a facility in words or as a picture of its floors, and a vault's graph in Graphviz DOT.

pub(crate) mod dot;
mod facility;
pub(crate) mod floor_picture;
