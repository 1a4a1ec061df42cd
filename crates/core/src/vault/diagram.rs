//! An exact method for one robot that sees detours round shut doors: a relaxed decision diagram
//! with Lagrangian penalties, refined until its bound meets the best plan.
//!
//! It reads a plan **backwards**, from the last key to the start. A key that is *placed* already is
//! collected later, so its doors are known to be shut, and a leg can be given its true length.
//!
//! Each round has four steps.
//!
//! 1. `refine` builds a layered graph (`layers`) in which every plan that beats the best one so far
//!    is a path, with arcs no longer than its `legs`. Other paths repeat or miss keys.
//! 2. `penalties` charges for each key, so that those other paths gain less. Every plan pays each
//!    penalty once, so the cheapest path, less that sum, is a lower bound, unless the best plan
//!    is shorter still.
//! 3. `beam` looks for a better plan along the graph.
//! 4. The two keys that the cheapest paths cheat on most become *critical*: from the next round on,
//!    each node knows exactly whether they are placed.
//!
//! It ends when the bound meets the best plan, or when the beam had room for every candidate. Each
//! round adds a critical key or doubles the beam, so one of them happens. Wherever it is stopped,
//! the bound holds and the best plan is legal.

mod beam;
mod layers;
mod legs;
mod penalties;
mod refine;

use std::cmp::Reverse;

use itertools::Itertools;
use rtg_search::{Budget, Cost, Monitor, Outcome, Search, Stop};

use self::layers::Layers;
use self::legs::{Legs, Tour};
use self::penalties::Tuning;
use self::refine::Refinement;
use super::graph::key_map::{KeyMap, Point};
use super::model::keys::{ByKey, Key, KeySet};

const FIRST_TUNING_STEPS: u32 = 50;
const TUNING_STEPS: u32 = 12;
const NEW_CRITICAL_KEYS: usize = 2;
const LEAST_BEAM_WIDTH: usize = 30;
/// The beam widens with the graph, so that the two take about equally long.
const ARCS_PER_BEAM_PLACE: usize = 1000;

/// The best order of the keys for the robot at `start`, and the best one found even if the search
/// was stopped.
pub(crate) fn search(
    map: &KeyMap,
    start: Point,
    monitor: &Monitor,
) -> (Search<Key>, Option<Vec<Key>>) {
    let mut best = None;
    let search = Budget::run(monitor, |budget| {
        let mut legs = Legs::new(map, start, budget)?;
        let Some(greedy) = legs.nearest_first(budget)? else { return Ok(Outcome::Unsolvable) };
        let best = best.insert(greedy);
        budget.prove(legs.farthest_key());
        improve_until_proven(best, &mut legs, budget)?;
        Ok(Outcome::Solved { cost: best.steps, path: best.keys.clone() })
    });
    (search, best.map(|tour| tour.keys))
}

fn improve_until_proven(best: &mut Tour, legs: &mut Legs, budget: &mut Budget) -> Result<(), Stop> {
    let mut layers = Layers::unrefined(legs, budget)?;
    let mut critical = KeySet::EMPTY;
    let mut width = LEAST_BEAM_WIDTH;
    let mut steps = FIRST_TUNING_STEPS;
    loop {
        layers = Refinement::run(layers, critical, best.steps, legs, budget)?;
        let Tuning { bound, cheating } =
            penalties::tune(&mut layers, steps, best.steps, legs, budget)?;
        record(bound.min(best.steps), &layers, budget);
        if bound >= best.steps {
            return Ok(());
        }
        width = width.max(layers.arcs.len() / ARCS_PER_BEAM_PLACE);
        let was_exhaustive = beam::search(&layers, width, best, legs, budget)?;
        tracing::debug!(critical = critical.len(), arcs = layers.arcs.len(), bound, best.steps);
        if was_exhaustive || bound >= best.steps {
            return Ok(());
        }
        let new = most_cheated(&cheating, critical, legs);
        if new.is_empty() {
            width = width.saturating_mul(2);
        }
        critical |= new;
        steps = TUNING_STEPS;
    }
}

fn record(bound: Cost, layers: &Layers, budget: &mut Budget) {
    budget.prove(bound);
    budget.stats.start_bound.get_or_insert(bound);
    budget.stats.stored = budget.stats.stored.max(layers.nodes.len() as u64);
}

/// The keys to make critical next. A key counts for more if it is ordered against many others, since
/// knowing whether it is placed then rules out more paths.
fn most_cheated(cheating: &ByKey<u32>, critical: KeySet, legs: &Legs) -> KeySet {
    let ordered_against = |key| (legs.successors[key] | legs.map.predecessors[key]).len();
    let cheated = (legs.map.keys - critical).into_iter().filter(|&key| cheating[key] > 0);
    let worst_first =
        cheated.sorted_by_key(|&key| Reverse(cheating[key] * (1 + ordered_against(key))));
    worst_first.take(NEW_CRITICAL_KEYS).collect()
}
