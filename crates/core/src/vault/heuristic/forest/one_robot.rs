//! The Held–Karp forest bound for a region with one robot, added on top of the `cut` bound.
//!
//! A leg's length is its tree distance (see `cut`) plus a *slack*. The `cut` bound covers the tree
//! distances of a walk, so the spanning tree is built over the slacks alone, and the two bounds add
//! up. The walk is a first leg to a key that can come next, then a path through all keys left,
//! which is a spanning tree of them. Penalties are tuned once for each last key, so that tree's
//! bound depends only on the keys left and the last key, and is cached.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::penalties::{Lengths, Penalties, Schedule, Subgradient};
use crate::vault::graph::key_map::{KeyMap, Point};
use crate::vault::heuristic::cut::{Cuts, Opening};
use crate::vault::model::fixed_point::{FixedPoint, fixed_point, whole_steps};
use crate::vault::model::keys::{ByKey, Key, KeySet};
use crate::vault::space::key_state::KeyState;

/// The size of the direct-mapped cache of trees. On a collision the newer tree replaces the older.
const CACHE_SLOTS: usize = 1 << 15;

/// What is tuned for the walks that end on one key.
#[derive(Clone, Copy)]
struct Tuned {
    penalties: Penalties,
    /// The bound that the penalties give while the robot is at its start.
    start_bound: FixedPoint,
}

/// A result of [`OneRobotForest::tree`], with its arguments.
#[derive(Clone, Copy)]
struct CachedTree {
    keys: KeySet,
    end: Key,
    bound: FixedPoint,
}

pub(crate) struct OneRobotForest<'a> {
    map: &'a KeyMap,
    cuts: &'a Cuts<'a>,
    /// The index of the region.
    nth: usize,
    slacks: Lengths,
    /// What was tuned for each key that the walk can end on.
    tuned: ByKey<Tuned>,
    cache: Vec<Option<CachedTree>>,
}

impl<'a> OneRobotForest<'a> {
    pub fn new(map: &'a KeyMap, cuts: &'a Cuts, nth: usize) -> Self {
        let keys = map.regions[nth].keys;
        let slacks = Lengths::new(keys.into_iter().map(Point::from), keys, |from, to| {
            fixed_point(
                from.key().map_or(0, |key| map.distance(from, to) - cuts.tree_distance(key, to)),
            )
        });
        let tuned = ByKey::filled(Tuned { penalties: Penalties::NONE, start_bound: 0 });
        let cache = vec![None; CACHE_SLOTS.min(1 << keys.len())];
        let mut forest = Self { map, cuts, nth, slacks, tuned, cache };
        for end in map.regions[nth].ends {
            forest.tuned[end] = forest.tune(end);
        }
        forest
    }

    /// The best penalties for the whole walk that ends on `end`, and the bound they give.
    fn tune(&self, end: Key) -> Tuned {
        let keys = self.map.regions[self.nth].keys;
        let openings: Vec<_> =
            self.cuts.openings(self.nth).filter(|opening| opening.end == end).collect();
        let bound = |penalties: &Penalties, subgradient: &mut Subgradient| {
            let costs = openings.iter().map(|&Opening { first, bound, .. }| {
                (fixed_point(bound) + penalties.at(first), first)
            });
            let Some((opening, first)) = costs.min() else { return 0 };
            subgradient.add(first, 1);
            opening + self.tree(keys, end, penalties, subgradient)
        };
        let mut penalties = Penalties::NONE;
        let usual_leg =
            bound(&penalties, &mut Subgradient::new()) / FixedPoint::from(2 * keys.len());
        let start_bound = penalties.tune(Schedule::thorough(usual_leg), bound);
        Tuned { penalties, start_bound }
    }

    /// A lower bound on the slack of a path through `keys` to `end`. The caller must still add the
    /// penalty of the path's first key.
    fn tree(
        &self,
        keys: KeySet,
        end: Key,
        penalties: &Penalties,
        subgradient: &mut Subgradient,
    ) -> FixedPoint {
        // The end has degree 1 in a plan. As the root it is left out of the two penalties that
        // `forest` subtracts for each key, so its single one is subtracted here.
        subgradient.add(end, -1);
        let root = std::iter::once(self.slacks.legs_from(end.into()));
        self.slacks.forest(root, keys - end, penalties, subgradient) - penalties.at(end)
    }

    fn cached_tree(&mut self, keys: KeySet, end: Key) -> FixedPoint {
        let place = FxBuildHasher.hash_one((keys, end)) as usize % self.cache.len();
        let known = self.cache[place].filter(|tree| tree.keys == keys && tree.end == end);
        let bound = known.map_or_else(
            || self.tree(keys, end, &self.tuned[end].penalties, &mut Subgradient::new()),
            |tree| tree.bound,
        );
        self.cache[place] = Some(CachedTree { keys, end, bound });
        bound
    }

    pub fn bound(&mut self, state: &KeyState) -> u32 {
        let region = &self.map.regions[self.nth];
        let Some(robot) = state.robots.within(region).first() else { return 0 };
        let left = state.left & region.keys;
        state
            .ends(region)
            .into_iter()
            .map(|end| self.ending_on(end, robot, left))
            .min()
            .unwrap_or(0)
    }

    /// The bound for the walks from `robot` through the keys `left` that end on `end`.
    fn ending_on(&mut self, end: Key, robot: Point, left: KeySet) -> u32 {
        let crossings = self.cuts.bound(self.nth, robot, left, end);
        let steps = if robot.key().is_some() {
            let next = if left == end.into() { left } else { self.map.ready_among(left) - end };
            let first_leg =
                |key| self.slacks.legs_from(robot).lengths[key] + self.tuned[end].penalties.at(key);
            let first_leg = next.into_iter().map(first_leg).min().unwrap_or(0);
            crossings + whole_steps(first_leg + self.cached_tree(left, end))
        } else {
            crossings.max(whole_steps(self.tuned[end].start_bound))
        };
        // The grid is bipartite, so the lengths of all walks to `end` have the same parity. Round
        // up to it.
        steps + (steps + self.map.distance(robot, end)) % 2
    }
}
