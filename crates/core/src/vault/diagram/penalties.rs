//! Tunes the diagram's Lagrangian penalties by subgradient ascent, with momentum.
//!
//! A key that the cheapest path repeats gets dearer, and one that it misses cheaper. Any penalties
//! give a true bound, so nothing here can make an answer wrong. All arithmetic is fixed-point, and
//! the same on every machine.

use itertools::Itertools;
use rtg_search::{Budget, Cost, Stop};

use super::layers::{Layers, ROOT};
use super::legs::Legs;
use crate::vault::model::fixed_point::{FixedPoint, fixed_point, whole_steps};
use crate::vault::model::keys::{ByKey, KeySet};

/// A direction is in fixed point, and this is its value for one visit too many.
const ONE_VISIT: i64 = 256;
/// The percentage of the last direction that the next one keeps.
const MOMENTUM: i64 = 60;
/// The percentage of the gap between the bound and the best plan that a step aims to close.
const STEP_SIZE: i64 = 10;
/// Using a key before it is fetched counts as this many wrong visits.
const EARLY_USE_WEIGHT: u32 = 2;

pub(super) struct Tuning {
    /// No plan that is a path of the diagram is shorter.
    pub bound: Cost,
    /// For each key, how often the cheapest paths repeated it, missed it or used it too early.
    pub cheating: ByKey<u32>,
}

/// Takes up to that many `steps`, and leaves the `layers` with the best penalties and their costs.
pub(super) fn tune(
    layers: &mut Layers,
    steps: u32,
    steps_to_beat: Cost,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<Tuning, Stop> {
    let keys = legs.map.keys;
    let mut best_bound = FixedPoint::MIN;
    let mut best_penalties = layers.penalties;
    let mut cheating = ByKey::<u32>::default();
    let mut direction = ByKey::<i64>::default();
    for step in 0..steps {
        budget.check()?;
        layers.update_costs(legs);
        let bound = layers.to_go[ROOT as usize] - layers.total_penalty(keys);
        if whole_steps(bound) >= steps_to_beat {
            return Ok(Tuning { bound: whole_steps(bound), cheating });
        }
        if bound > best_bound {
            best_bound = bound;
            best_penalties = layers.penalties;
        }
        let Faults { visits, used_early } = faults_of_cheapest_path(layers, legs, budget)?;
        let kept = if step == 0 { 0 } else { MOMENTUM };
        for key in keys {
            direction[key] =
                (kept * direction[key] + (100 - kept) * (visits[key] - 1) * ONE_VISIT) / 100;
            cheating[key] += u32::from(visits[key] != 1)
                + EARLY_USE_WEIGHT * u32::from(used_early.contains(key));
        }
        // Polyak's step size: the gap, over the square of the direction's length.
        let square =
            keys.into_iter().map(|key| direction[key].pow(2)).sum::<i64>().max(ONE_VISIT.pow(2));
        let aim = (fixed_point(steps_to_beat) - best_bound) * STEP_SIZE / 100;
        for key in keys {
            layers.penalties[key] += aim * direction[key] * ONE_VISIT / square;
        }
    }
    layers.penalties = best_penalties;
    layers.update_costs(legs);
    Ok(Tuning { bound: whole_steps(best_bound), cheating })
}

/// What keeps a path from being a plan.
struct Faults {
    /// How often the path visits each key. A plan visits each once.
    visits: ByKey<i64>,
    /// The keys that a leg needs, although the same robot collects them later.
    used_early: KeySet,
}

fn faults_of_cheapest_path(
    layers: &Layers,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<Faults, Stop> {
    let mut faults = Faults { visits: ByKey::default(), used_early: KeySet::EMPTY };
    let mut later_keys = KeySet::EMPTY;
    for (node, earlier) in layers.cheapest_path().tuple_windows() {
        let Some(key) = node.label.point.key() else {
            later_keys = KeySet::EMPTY;
            continue;
        };
        faults.visits[key] += 1;
        later_keys |= key;
        let route = legs.route(earlier.label.point, key, node.label.shut, budget)?;
        let needs = route.map_or(KeySet::EMPTY, |route| route.needs);
        faults.used_early |= (needs | legs.map.predecessors.union(needs | key)) & later_keys;
    }
    Ok(faults)
}
