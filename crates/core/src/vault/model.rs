//! The vault as the puzzle states it: a grid of cells, keys and doors, and the rules of one step.

pub(crate) mod build;
pub(crate) mod fixed_point;
pub(crate) mod flood_fill;
pub(crate) mod grid;
pub(crate) mod keys;
pub(crate) mod leg;
pub(crate) mod obstacle;
pub(crate) mod position;
pub(crate) mod robot_cells;
pub(crate) mod rules;
pub(crate) mod vault;
