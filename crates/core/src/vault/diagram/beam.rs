//! Beam search for a better plan: backwards over exact states, along the diagram's arcs.
//!
//! The diagram's costs to go are lower bounds, so they rank the candidates, and rule out those that
//! cannot beat the best plan. A candidate is also dropped if one that is kept dominates it. If a
//! completion of that one beats the best plan it is a path of the diagram, and so goes on from that
//! one's node. So if no layer had to be cut to the beam's width, no better plan was missed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rtg_search::{Budget, Cost, Stop};
use rustc_hash::FxHashMap;

use super::ending::Ending;
use super::layers::{Layers, NodeId, ROOT, route_of_arc};
use super::legs::{Legs, Route};
use crate::vault::greedy::Tour;
use crate::vault::model::fixed_point::{FixedPoint, fixed_point, whole_steps};
use crate::vault::model::keys::KeySet;
use crate::vault::model::leg::Pickup;

/// An ending that has been kept, and the index of the one that it extends.
struct Kept {
    ending: Ending,
    parent: usize,
}

/// One more leg before a kept ending. Candidates are ordered by their first field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// A lower bound on any whole plan that ends like this.
    bound: FixedPoint,
    /// Which leg it is, and what its route had to avoid.
    choice: Choice,
    route: Route,
}

/// The routes of one leg that avoid some keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    parent: usize,
    node: NodeId,
    /// The bound of a candidate, less the steps of its route.
    bound_without_route: FixedPoint,
    shut: KeySet,
    /// The keys that it may pay to avoid as well.
    costly: KeySet,
}

struct Beam<'a, 'b> {
    layers: &'a Layers,
    legs: &'a mut Legs<'b>,
    steps_to_beat: Cost,
    /// The endings of all layers so far.
    kept: Vec<Kept>,
    candidates: BinaryHeap<Reverse<Candidate>>,
}

/// Replaces the `best` plan if it finds a shorter one. Returns whether the search was exhaustive.
pub(super) fn search(
    layers: &Layers,
    width: usize,
    best: &mut Tour,
    legs: &mut Legs,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let steps_to_beat = best.steps;
    let mut beam =
        Beam { layers, legs, steps_to_beat, kept: Vec::new(), candidates: BinaryHeap::new() };
    budget.push(&mut beam.kept, Kept { ending: Ending::empty(beam.legs), parent: 0 })?;
    let mut is_exhaustive = true;
    let mut layer = 0..1;
    for _ in 0..beam.legs.last_layer() {
        for parent in layer.clone() {
            beam.extend(parent, budget)?;
        }
        is_exhaustive &= beam.keep_best(width, budget)?;
        layer = layer.end..beam.kept.len();
    }
    if !layer.is_empty() {
        *best = beam.tour(layer.start);
    }
    budget.free(beam.kept);
    budget.free(beam.candidates.into_vec());
    Ok(is_exhaustive)
}

impl Beam<'_, '_> {
    /// Makes a candidate of each way to put one more leg before the ending at `parent`.
    fn extend(&mut self, parent: usize, budget: &mut Budget) -> Result<(), Stop> {
        let layers = self.layers;
        let ending = self.kept[parent].ending;
        let node = layers.node(ending.node);
        let costly = ending.costly_needs(node.label, self.legs);
        let keys_of_rest = self.legs.keys_of_rest(node.label.walks_read);
        let penalties_left = layers.total_penalty(ending.left);
        for arc in layers.arcs_of(node) {
            let from = layers.node(arc.to).label.point.key();
            let overdue = from.map_or(KeySet::ALL, |key| self.legs.successors[key]) - keys_of_rest;
            let is_possible =
                from.is_none_or(|key| ending.left.contains(key)) && !overdue.meets(ending.left);
            let bound_without_route =
                fixed_point(ending.steps) + layers.to_go[arc.to as usize] - penalties_left;
            let choice =
                Choice { parent, node: arc.to, bound_without_route, shut: ending.shut(), costly };
            if is_possible && self.bound(choice, arc.steps).is_some() {
                self.add_shortest(choice, budget)?;
            }
        }
        Ok(())
    }

    /// The bound if the leg of `choice` took that many `steps`, unless it shows the best plan unbeaten.
    fn bound(&self, choice: Choice, steps: Cost) -> Option<FixedPoint> {
        let bound = choice.bound_without_route + fixed_point(steps);
        (whole_steps(bound) < self.steps_to_beat).then_some(bound)
    }

    /// Makes a candidate of the shortest route of `choice`.
    fn add_shortest(&mut self, choice: Choice, budget: &mut Budget) -> Result<(), Stop> {
        budget.count_successor()?;
        let from = self.layers.node(choice.node).label.point;
        let to = self.layers.node(self.kept[choice.parent].ending.node).label.point;
        if let Some(route) = route_of_arc(from, to, choice.shut, self.legs, budget)?
            && let Some(bound) = self.bound(choice, route.steps)
        {
            budget.push(&mut self.candidates, Reverse(Candidate { bound, choice, route }))?;
        }
        Ok(())
    }

    /// Makes candidates of the detours that could be better than the route of `candidate`.
    ///
    /// A longer route can be better only if it spares one of the costly needs. Such routes are
    /// divided by the first need that they spare. They have all the needs before that one, so those
    /// are no longer a reason to look further.
    fn add_detours(&mut self, candidate: Candidate, budget: &mut Budget) -> Result<(), Stop> {
        let Candidate { mut choice, route, .. } = candidate;
        for spared in route.needs & choice.costly {
            self.add_shortest(Choice { shut: choice.shut | spared, ..choice }, budget)?;
            choice.costly -= spared;
        }
        Ok(())
    }

    /// Keeps the most promising candidates that are not dominated, up to the beam's `width`.
    /// Returns whether that was all of them.
    fn keep_best(&mut self, width: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let end = self.kept.len().saturating_add(width);
        let mut by_state = FxHashMap::<_, Vec<usize>>::default();
        while let Some(Reverse(candidate)) = self.candidates.pop() {
            budget.count_expansion()?;
            self.add_detours(candidate, budget)?;
            let Candidate { choice: Choice { parent, node, .. }, route, .. } = candidate;
            let label = self.layers.node(node).label;
            let ending = self.kept[parent].ending.with_leg(label.point, route, node);
            let rivals =
                by_state.entry((ending.left, label.point.index(), label.walks_read)).or_default();
            let dominates =
                |&rival: &usize| self.kept[rival].ending.dominates(&ending, label, self.legs);
            if rivals.iter().any(dominates) {
                continue;
            }
            if self.kept.len() == end {
                self.candidates.clear();
                return Ok(false);
            }
            rivals.push(self.kept.len());
            budget.push(&mut self.kept, Kept { ending, parent })?;
        }
        Ok(true)
    }

    /// The plan of the whole ending at index `whole`, in an order that meets all its demands.
    fn tour(&self, whole: usize) -> Tour {
        let whole = &self.kept[whole];
        let trail = std::iter::successors(Some(whole), |kept| {
            (kept.ending.node != ROOT).then(|| &self.kept[kept.parent])
        });
        let pickup = |kept: &Kept| {
            let label = self.layers.node(kept.ending.node).label;
            let key = label.point.key()?;
            let robot = self.legs.robots[usize::from(label.walks_read)].start.robot()?;
            Some(Pickup { robot, key })
        };
        let mut pickups: Vec<_> = trail.filter_map(pickup).collect();
        pickups.sort_by_key(|pickup| Reverse(whole.ending.keys_after(pickup.key)));
        Tour { pickups, steps: whole.ending.steps }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rtg_search::{Monitor, Outcome};

    use super::*;
    use crate::testing::Model;
    use crate::testing::vault;
    use crate::vault::graph::key_map::KeyMap;
    use rtg_naive::seeded;
    use rtg_naive::vault::Naive;

    /// The steps of the plan that a beam of unlimited width finds, with no other help.
    fn by_beam_alone(map: &KeyMap) -> Option<Cost> {
        let search = Budget::run::<()>(&Monitor::unlimited(), |budget| {
            let legs = &mut Legs::new(map, budget)?;
            let layers = Layers::unrefined(legs, budget)?;
            let mut best = Tour { pickups: Vec::new(), steps: 10_000 };
            assert!(search(&layers, usize::MAX, &mut best, legs, budget)?);
            Ok(Outcome::Solved { cost: best.steps, path: Vec::new() })
        });
        search.outcome.cost()
    }

    #[test]
    fn of_two_robots_that_wait_for_each_other_either_may_take_the_detour() {
        let short = ["#@Ba#", "#...#", "#####"];
        let long = ["#@Ab#", "#.#.#", "#...#", "#####"];
        for rows in [[&short[..], &long].concat(), [&long[..], &short].concat()] {
            let vault = crate::vault::Vault::new(&rows).unwrap();
            let map = KeyMap::new(&vault, &Monitor::unlimited()).ok().unwrap();
            assert_eq!(by_beam_alone(&map), Some(4 + 2));
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn an_exhaustive_beam_finds_the_optimum(maze in Naive::interlocked()) {
            let Ok(map) = KeyMap::new(vault(&maze.puzzle()), &Monitor::unlimited()) else { return Ok(()) };
            assert_eq!(by_beam_alone(&map), maze.distance_by_legs(&maze.start()));
        }
    }
}
