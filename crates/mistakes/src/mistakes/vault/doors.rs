//! The mistakes that take doors away. Each solves the maze that is left exactly.

use itertools::Itertools;
use rtg_core::vault::{Leg, Position, Vault};
use rtg_core::{Method, Monitor, Puzzle, Step};

use super::maze::{Barrier, DIRECTION_ORDERS, Maze, letter};
use crate::mistakes::trial::{Printed, Trial};

pub(in crate::mistakes) fn no_doors(vault: &Vault, monitor: &Monitor) -> Trial {
    solve_with_only(vault, &[], monitor)
}

/// With the doors of other regions' keys gone, no robot ever waits, so each is solved alone.
pub(in crate::mistakes) fn quadrants_alone(vault: &Vault, monitor: &Monitor) -> Trial {
    if vault.start().robots().count() == 1 {
        return Ok(None);
    }
    let maze = Maze::new(vault, DIRECTION_ORDERS[0], monitor);
    let mut own_doors = Vec::new();
    for robot in maze.cells(|tile| tile == b'@') {
        let routes = maze.routes(robot, Barrier::Doors(0));
        let (keys, mut doors): (Vec<_>, Vec<_>) = routes
            .all
            .iter()
            .map(|route| route.to)
            .partition(|&cell| maze.tile(cell).is_ascii_lowercase());
        doors.retain(|&door| {
            keys.iter().any(|&key| letter(maze.tile(key)) == letter(maze.tile(door)))
        });
        own_doors.extend(doors.into_iter().map(|door| maze.row_and_column(door)));
    }
    maze.check_limits()?;
    own_doors.sort_unstable();
    solve_with_only(vault, &own_doors, monitor)
}

/// Solves the `vault` without any door but those in the sorted list of rows and columns.
fn solve_with_only(vault: &Vault, doors: &[(u32, u32)], monitor: &Monitor) -> Trial {
    let mut rows = vault.rows().into_iter().map(String::into_bytes).collect_vec();
    for (row, tiles) in (0..).zip(&mut rows) {
        for (column, tile) in (0..).zip(tiles) {
            if tile.is_ascii_uppercase() && doors.binary_search(&(row, column)).is_err() {
                *tile = b'.';
            }
        }
    }
    let Ok(easier) = Vault::new(&rows).map(Puzzle::from) else { return Ok(None) };
    let Ok(solution) = easier.solve(&Method::default(), monitor) else { return Ok(None) };
    let legs =
        solution.plan().filter_map(|step| if let Step::Leg(leg) = step { Some(leg) } else { None });
    Ok(Some(Printed {
        steps: solution.answer.distance()?,
        first_illegal_move: first_illegal_leg(vault, legs.collect()),
    }))
}

/// Walks `legs` in the real maze, letting a robot wait while another can go on, until none can.
fn first_illegal_leg(vault: &Vault, mut legs: Vec<Leg>) -> Option<String> {
    let mut position = vault.start();
    for number in 1.. {
        let next_of_each = (0..legs.len()).unique_by(|&nth| legs[nth].robot());
        let tries = next_of_each.map(|nth| (nth, walk(&position, &legs[nth])));
        match tries.find_or_first(|(_, walked)| walked.is_ok())? {
            (nth, Ok(next)) => {
                position = next;
                legs.remove(nth);
            }
            (nth, Err(obstacle)) => {
                return Some(format!("move {number}, `{}`: {obstacle}", legs[nth]));
            }
        }
    }
    None
}

/// The position after the `leg`, or what stands in its way.
fn walk<'a>(position: &Position<'a>, leg: &Leg) -> Result<Position<'a>, String> {
    let mut position = position.clone();
    for (step, (row, column)) in leg.moves().zip(leg.cells().skip(1)) {
        let place = || format!("at row {}, column {}", row + 1, column + 1);
        position.apply(&step).map_err(|violation| format!("{}, {violation}", place()))?;
    }
    Ok(position)
}
