//! Plan reconstruction: turns the search's result into walks on the grid, with every key in the
//! order it is really picked up.
//!
//! A search only says which robot goes for which key. For each such pickup, a flood fill finds a
//! shortest route on the grid. The route is split wherever it picks up another key, such as one
//! that the search had left out.

use rtg_search::{Monitor, Stop};

use super::model::flood_fill::{FloodRules, Flooder};
use super::model::grid::Heading;
use super::model::keys::KeySet;
use super::model::leg::{Leg, Pickup};
use super::model::position::{Move, Position};
use super::model::vault::Vault;

/// An optimal series of pickups.
#[derive(Clone, Debug)]
pub(crate) struct VaultPlan<'a> {
    pub(super) vault: &'a Vault,
    pub(super) pickups: Vec<Pickup>,
}

impl VaultPlan<'_> {
    pub fn legs(&self, monitor: &Monitor) -> Result<Vec<Leg>, Stop> {
        Flooder::run(self.vault.grid(), monitor, |flooder| self.legs_by(flooder))
    }

    fn legs_by(&self, flooder: &Flooder) -> Vec<Leg> {
        let grid = self.vault.grid();
        // The doors of keys that were left out are open by the time a robot gets to them.
        let left_out = grid.keys - self.pickups.iter().map(|pickup| pickup.key).collect::<KeySet>();
        let mut position = self.vault.start();
        let mut legs = Vec::new();
        for &Pickup { robot, key } in &self.pickups {
            if !position.held.contains(key) {
                let flood_rules = FloodRules::through(position.held | left_out);
                let route = flooder.route(position.robots[robot], grid.key_cells[key], flood_rules);
                walk(&mut position, robot, &route.unwrap_or_default(), &mut legs);
            }
        }
        legs
    }
}

/// Walks `route` under the plain rules, and adds a leg for each key that it picks up.
fn walk(position: &mut Position, robot: usize, route: &[Heading], legs: &mut Vec<Leg>) {
    let mut before = position.clone();
    let mut first = 0;
    for (nth, &heading) in route.iter().enumerate() {
        let stepped = position.apply(&Move::new(robot + 1, heading));
        debug_assert_eq!(stepped, Ok(()));
        if let Some(key) = (position.held - before.held).first() {
            legs.push(Leg::new(&before, Pickup { robot, key }, route[first..=nth].to_vec()));
            before = position.clone();
            first = nth + 1;
        }
    }
}
