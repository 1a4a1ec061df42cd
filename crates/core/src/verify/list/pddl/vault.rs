//! Reads a planner's plan for a vault. Each of its actions walks a robot to a key or a door.

use std::collections::HashMap;

use itertools::Itertools;

use super::action::{inapplicable, next_action};
use crate::ReadError;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::grid::Tile;
use crate::vault::model::keys::KeySet;
use crate::vault::space::landmark_space::Landmarks;
use crate::verify::list::sections::Section;
use crate::verify::list::vault::plan::{KeyOrders, ListedLeg, RobotName};

/// A planner's plan as an order of keys. Each leg counts as all that its robot has walked since
/// its last new key.
pub(crate) fn read_plan(section: &mut Section, flooder: &Flooder) -> Result<KeyOrders, ReadError> {
    let grid = flooder.grid;
    let landmarks = Landmarks::new(flooder);
    let cells: HashMap<_, _> =
        landmarks.cells().iter().map(|&cell| (landmarks.name(cell), cell)).collect();
    // Each robot has a cell, and the steps that it has walked since its last new key.
    let mut robots = grid.robots.iter().map(|&cell| (cell, 0_u32)).collect_vec();
    let mut held = KeySet::EMPTY;
    let mut order = Vec::new();
    let mut total = 0;
    while let Some(words) = next_action(section)? {
        let walk = || {
            let [_, robot, from, to, ..] = &words[..] else { return None };
            let robot = robot.strip_prefix('r')?.parse::<usize>().ok()?.checked_sub(1)?;
            let from = cells
                .get(from)
                .filter(|&&from| robots.get(robot).is_some_and(|&(at, _)| at == from))?;
            let (to, steps) =
                landmarks.neighbours(*from).find(|(cell, _)| Some(cell) == cells.get(to))?;
            let is_allowed = match grid.tile(to) {
                Tile::Door(key) => words[0] == "pass" && held.contains(key),
                tile => words[0] == "collect" && tile != Tile::Floor,
            };
            is_allowed.then_some((robot, to, steps))
        };
        let (robot, to, steps) = walk().ok_or_else(|| inapplicable(section))?;
        robots[robot] = (to, robots[robot].1.saturating_add(steps));
        total += u64::from(steps);
        if let Some(key) = (grid.keys_on([to]) - held).first() {
            held |= key;
            let steps = Some(std::mem::take(&mut robots[robot].1));
            let robot = Some(RobotName::Number(robot as u32 + 1));
            order.push(ListedLeg { key, line: section.line().number, robot, steps });
        }
    }
    Ok(KeyOrders { orders: vec![order], steps: Some(total) })
}
