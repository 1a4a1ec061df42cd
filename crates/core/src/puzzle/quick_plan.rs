//! A plan that is quick to find but need not be a best one, for a search that was stopped without.

use std::time::Duration;

use rtg_search::Monitor;

use super::step::Step;
use crate::facility::Facility;
use crate::facility::heuristic::crossings::crossings;
use crate::vault::{Flooder, Vault};
use crate::{Method, Weight, facility};

/// No plan with more moves is looked for.
const MOST_MOVES: u32 = 1 << 20;
/// The search for a facility's plan gets this many expansions, and more for each of its moves.
const LEAST_EXPANSIONS: u64 = 10_000;
const EXPANSIONS_PER_MOVE: u64 = 10;
/// These generous estimates are for one move of a facility, and for one cell of a flood.
const TIME_PER_MOVE: Duration = Duration::from_micros(300);
const TIME_PER_CELL: Duration = Duration::from_nanos(30);

/// The fewest moves that a plan can have, unless they are too many.
fn least_moves(facility: &Facility) -> Option<u32> {
    crossings(&facility.census(), facility.rules).filter(|&moves| moves <= MOST_MOVES)
}

/// About how long [`of_facility`] takes.
pub(super) fn time_for_facility(facility: &Facility) -> Duration {
    TIME_PER_MOVE * least_moves(facility).unwrap_or(0)
}

/// About how long [`of_vault`] takes, which at worst floods the maze once for each robot and key.
pub(super) fn time_for_vault(vault: &Vault) -> Duration {
    let grid = vault.grid();
    TIME_PER_CELL * grid.bytes.len() as u32 * grid.robots.len() as u32 * grid.keys.len()
}

/// The plan of greedy best-first search.
pub(super) fn of_facility<'a>(facility: &'a Facility, monitor: &Monitor) -> Option<Vec<Step<'a>>> {
    let expansions = LEAST_EXPANSIONS + EXPANSIONS_PER_MOVE * u64::from(least_moves(facility)?);
    let limits = monitor.with_expansion_limit(expansions);
    let greedy = Method::default().with_weight(Weight::GREEDY);
    let solved = facility::solve::solve(facility, &greedy, &limits).ok()?;
    Some(solved.plan?.moves().map(Step::Move).collect())
}

/// The plan in which some robot always goes for the nearest key. It never gets stuck in a maze that
/// can be solved, because collecting a key never puts another out of reach.
pub(super) fn of_vault(vault: &Vault, monitor: &Monitor) -> Option<Vec<Step<'static>>> {
    let mut position = vault.start();
    let mut plan = Vec::new();
    while !position.is_goal() {
        let leg =
            Flooder::run(vault.grid(), monitor, |flooder| position.nearest_leg(flooder)).ok()??;
        leg.moves().try_for_each(|step| position.apply(&step)).ok()?;
        plan.push(Step::Leg(leg));
    }
    Some(plan)
}
