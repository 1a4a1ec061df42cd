//! Says what keeps the robots from a key.

use super::flood_fill::{FloodRules, Flooder};
use super::grid::{Cell, Grid, Tile};
use super::keys::{Key, KeySet};
use super::position::{Move, Position};

/// A door that is shut.
#[derive(Clone, Copy)]
pub(crate) struct Door {
    pub key: Key,
    pub cell: Cell,
}

impl Door {
    pub fn describe(self, grid: &Grid) -> String {
        let (row, column) = grid.row_and_column(self.cell);
        format!("door {} (row {}, column {})", self.key.door(), row + 1, column + 1)
    }
}

/// The shortest way to `key` with all doors open, as far as its first shut door, and that door. It
/// is `None` if there is no way. A way on which every door has a key in the maze is preferred.
pub(crate) fn way_to_door(
    position: &Position,
    key: Key,
    flooder: &Flooder,
) -> Option<(Vec<Move>, Door)> {
    let grid = position.grid();
    let (robot, route) = [grid.keys, KeySet::ALL].into_iter().find_map(|open| {
        let route = |&cell| flooder.route(cell, grid.key_cells[key], FloodRules::through(open));
        let routes = position.robots.iter().enumerate();
        let routes = routes.filter_map(|(robot, cell)| Some((robot, route(cell)?)));
        routes.min_by_key(|(_, route)| route.len())
    })?;
    let mut cell = position.robots[robot];
    let mut steps = Vec::new();
    for heading in route {
        cell = grid.neighbour(cell, heading);
        steps.push(Move::new(robot + 1, heading));
        if let Tile::Door(key) = grid.tile(cell)
            && !position.held.contains(key)
        {
            return Some((steps, Door { key, cell }));
        }
    }
    None
}

/// Why no robot can get to `key` from `position`. `unheld` completes the sentence about the
/// key of a door in the way, as in "key b *has not been collected*".
pub(crate) fn why_out_of_reach(
    position: &Position,
    key: Key,
    unheld: &str,
    flooder: &Flooder,
) -> String {
    let grid = position.grid();
    let cause = match way_to_door(position, key, flooder) {
        None => "walls cut it off from every robot".to_owned(),
        Some((_, door)) => {
            let its_key = match door.key {
                needed if !grid.keys.contains(needed) => format!("the maze has no key {needed}"),
                needed if needed == key => "it needs that very key".to_owned(),
                needed => format!("key {needed} {unheld}"),
            };
            format!("{} is in the way, and {its_key}", door.describe(grid))
        }
    };
    format!("key {key} cannot be reached: {cause}")
}
