//! Beam search for a better plan: backwards over exact states, along the diagram's arcs.
//!
//! The diagram's costs to go are lower bounds, so they rank the candidates, and rule out those that
//! cannot beat the best plan. Of two candidates with the same keys placed and the same point, the
//! shorter can be completed in every way that the other can. If that beats the best plan it is a path
//! of the diagram, and so goes on from the shorter one's node. So if no layer had to be cut to the
//! beam's width, no better plan was missed.

use rtg_search::{Budget, Cost, Stop};

use super::layers::{Layers, NodeId, ROOT, leg_steps};
use super::legs::{Legs, Tour};
use crate::vault::heuristic::forest::penalties::{FixedPoint, fixed_point, whole_steps};
use crate::vault::model::keys::KeySet;

/// The end of a plan, from some key on.
#[derive(Clone, Copy)]
struct Ending {
    node: NodeId,
    placed: KeySet,
    steps: Cost,
    /// A lower bound on any whole plan that ends like this.
    bound: FixedPoint,
    /// The index of the same ending without its first key.
    rest: usize,
}

/// Replaces the `best` plan if it finds a shorter one. Returns whether the search was exhaustive.
pub(super) fn search(
    layers: &Layers,
    width: usize,
    best: &mut Tour,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let mut kept = Vec::new();
    let mut candidates = Vec::new();
    let mut is_exhaustive = true;
    budget.push(
        &mut kept,
        Ending { node: ROOT, placed: KeySet::EMPTY, steps: 0, bound: 0, rest: 0 },
    )?;
    let mut beam = 0..1;
    for _ in 0..=legs.map.keys.len() {
        for rest in beam.clone() {
            extend(layers, kept[rest], rest, best.steps, &mut candidates, legs, budget)?;
        }
        rank(&mut candidates, layers);
        is_exhaustive &= candidates.len() <= width;
        for ending in candidates.drain(..).take(width) {
            budget.push(&mut kept, ending)?;
        }
        beam = beam.end..kept.len();
    }
    if let Some(whole) = kept[beam].first() {
        let endings = std::iter::successors(Some(whole), |ending| {
            (ending.node != ROOT).then(|| &kept[ending.rest])
        });
        let keys = endings.filter_map(|ending| layers.node(ending.node).point.key()).collect();
        *best = Tour { keys, steps: whole.steps };
    }
    budget.free(kept);
    budget.free(candidates);
    Ok(is_exhaustive)
}

/// Adds to the `candidates` each way to put one more leg before `ending`, whose index is `rest`.
fn extend(
    layers: &Layers,
    ending: Ending,
    rest: usize,
    steps_to_beat: Cost,
    candidates: &mut Vec<Ending>,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.count_expansion()?;
    let node = layers.node(ending.node);
    let left = legs.map.keys - ending.placed;
    let penalties_left = layers.total_penalty(left);
    for arc in layers.arcs_of(node) {
        let earlier = layers.node(arc.to).point;
        let bound_with = |steps| {
            fixed_point(ending.steps + steps) + layers.to_go[arc.to as usize] - penalties_left
        };
        let can_win = |&steps: &Cost| whole_steps(bound_with(steps)) < steps_to_beat;
        let is_too_early = earlier.key().is_some_and(|key| legs.successors[key].meets(left));
        if is_too_early || !can_win(&arc.steps) {
            continue;
        }
        if let Some(steps) =
            leg_steps(earlier, node.point, ending.placed, legs, budget)?.filter(can_win)
        {
            budget.count_successor()?;
            let placed = ending.placed | earlier.keys();
            let bound = bound_with(steps);
            budget.push(
                candidates,
                Ending { node: arc.to, placed, steps: ending.steps + steps, bound, rest },
            )?;
        }
    }
    Ok(())
}

/// Keeps the shortest candidate for each state, and puts the most promising first.
fn rank(candidates: &mut Vec<Ending>, layers: &Layers) {
    let state = |ending: &Ending| (ending.placed.bits(), layers.node(ending.node).point.index());
    candidates.sort_by_key(|ending| (state(ending), ending.steps));
    candidates.dedup_by_key(|ending| state(ending));
    candidates.sort_by_key(|ending| ending.bound);
}
