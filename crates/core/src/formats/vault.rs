//! Reads a vault from a drawing of its maze.

pub(crate) mod parse;
pub(crate) mod redraw;
pub(crate) mod rows;
#[cfg(test)]
mod tests;
