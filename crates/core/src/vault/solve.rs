//! Solves a vault: picks the state space and the bound, and runs the search.

use std::collections::BTreeMap;

use rtg_search::{Blind, Monitor, Stop};
use web_time::Instant;

use super::graph::key_map::{KeyMap, NoKeyMap};
use super::greedy::nearest_first;
use super::heuristic::cut::Cuts;
use super::heuristic::span::span;
use super::method::VaultMethod;
use super::model::flood_fill::Flooder;
use super::model::grid::Grid;
use super::model::keys::KeySet;
use super::model::leg::Leg;
use super::model::obstacle::why_out_of_reach;
use super::model::position::Position;
use super::model::vault::Vault;
use super::plan::VaultPlan;
use super::searcher::{Searcher, Solution};
use super::space::cell_space::CellState;
use super::space::key_space::KeySpace;
use super::turns::take_turns;
use crate::common::solved::Solved;
use crate::{Algorithm, Answer, Heuristic, Method, MethodError, Technique};

pub(crate) fn solve<'a>(
    vault: &'a Vault,
    method: &Method,
    monitor: &Monitor,
) -> Result<Solved<VaultPlan<'a>>, MethodError> {
    let checked = VaultMethod::of(*method)?;
    let searcher = Searcher { method: method.with_symmetry(true), monitor };
    let start = Instant::now();
    let solved = searcher.solve(vault, checked).map_plan(|pickups| VaultPlan { vault, pickups });
    Ok(Solved { time: start.elapsed(), ..solved })
}

fn solve_fastest(vault: &Vault, monitor: &Monitor) -> Solution {
    Searcher { method: Method::default(), monitor }.solve(vault, VaultMethod::Turns)
}

impl Searcher<'_> {
    fn solve(&self, vault: &Vault, method: VaultMethod) -> Solution {
        let answer = match self.search(vault, method) {
            Ok(found) => return found,
            Err(NoKeyMap::Unsolvable(held)) => {
                Answer::Unsolvable { reason: why_unsolvable(vault, held, self.monitor) }
            }
            Err(NoKeyMap::Stopped(cause)) => {
                let grid = vault.grid();
                Answer::Stopped { lower_bound: span(grid, &grid.robots, grid.keys), cause }
            }
        };
        Solved::without_search(answer, Technique::Reachability)
    }

    fn search(&self, vault: &Vault, method: VaultMethod) -> Result<Solution, NoKeyMap> {
        // Building the map shows whether the maze can be solved, so even a search of the cells does
        // that first.
        let map = KeyMap::new(vault, self.monitor)?;
        let searcher = Searcher { monitor: &map.limits_left(self.monitor)?, ..*self };
        let mut found = match method {
            VaultMethod::Turns => take_turns(&searcher, &map),
            VaultMethod::Diagram => {
                searcher.by_diagram(&map, &mut nearest_first(&map, self.monitor)?)
            }
            VaultMethod::ByCells => vault.on_cells(&searcher),
            VaultMethod::ByAllLegs => searcher.by_all_legs(vault)?,
            VaultMethod::ByKeys(Heuristic::None) => {
                searcher.by_keys(&KeySpace::new(&map), Blind, Heuristic::None)
            }
            VaultMethod::ByKeys(heuristic) => searcher.by_bound(&map, &Cuts::new(&map), heuristic),
        };
        found.stats.peak_bytes += map.bytes;
        Ok(found)
    }
}

/// Why a key is out of reach once all the others that can be `held` are.
fn why_unsolvable(vault: &Vault, held: KeySet, monitor: &Monitor) -> String {
    let position = Position { held, ..vault.start() };
    let why = |key| {
        let explain =
            |flooder: &_| why_out_of_reach(&position, key, "cannot be reached either", flooder);
        Flooder::run(vault.grid(), monitor, explain)
            .unwrap_or_else(|_| format!("key {key} cannot be reached"))
    };
    position.keys_left().first().map(why).unwrap_or_default()
}

impl Position<'_> {
    /// The fewest steps from here to the goal, or `None` if there is no way. It is a search, which
    /// the `monitor` can stop.
    pub fn distance(&self, monitor: &Monitor) -> Result<Option<u32>, Stop> {
        solve_fastest(&self.remainder(), monitor).answer.distance()
    }

    /// What a search that starts here would take as its first estimate, under that `heuristic`.
    pub(crate) fn estimate(&self, heuristic: Heuristic) -> Option<u32> {
        if heuristic == Heuristic::Span || self.is_goal() {
            return Some(span(self.grid(), &self.robots, self.keys_left()));
        }
        let method = Method::default().with_algorithm(Algorithm::AStar);
        let monitor = &Monitor::unlimited().with_expansion_limit(0);
        Searcher { method, monitor }
            .solve(&self.remainder(), VaultMethod::ByKeys(heuristic))
            .stats
            .start_bound
    }

    /// An optimal plan from here, or `None` if there is no way.
    pub fn best_plan(&self, monitor: &Monitor) -> Result<Option<Vec<Leg>>, Stop> {
        let vault = &self.remainder();
        let Solved { answer, plan: pickups, .. } = solve_fastest(vault, monitor);
        answer.distance()?;
        pickups.map(|pickups| VaultPlan { vault, pickups }.legs(monitor)).transpose()
    }
}

impl<const ROBOTS: usize> CellState<ROBOTS> {
    /// The fewest steps from this state of the maze `grid` to the goal, like [`Position::distance`].
    pub fn distance(&self, grid: &Grid, monitor: &Monitor) -> Result<Option<u32>, Stop> {
        let vault = &Vault::from_grid(grid.clone());
        let robots = self.robots.as_slice().iter().copied().collect();
        Position { vault, robots, held: self.held }.distance(monitor)
    }
}

/// For each key that can come first, its best leg and the fewest steps left after it.
pub(crate) fn choices(vault: &Vault, monitor: &Monitor) -> Result<Vec<(Leg, Option<u32>)>, Stop> {
    let start = vault.start();
    let total = |leg: &Leg, remaining: Option<u32>| leg.steps() + remaining.unwrap_or(0);
    let mut best = BTreeMap::new();
    for leg in start.next_legs(monitor)? {
        let mut next = Position { held: leg.key.into(), ..start.clone() };
        next.robots[leg.robot] = vault.grid().key_cells[leg.key];
        let remaining = next.distance(monitor)?;
        let is_better = |(rival, left): &_| total(&leg, remaining) < total(rival, *left);
        if best.get(&leg.key).is_none_or(is_better) {
            best.insert(leg.key, (leg, remaining));
        }
    }
    Ok(best.into_values().collect())
}
