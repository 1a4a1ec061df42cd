//! The `cut` bound: a weighted count of how often a lone robot still has to cross each cut.
//!
//! A *cut* splits a region's keys in two and has a weight. Each branch is a cut, weighted by its
//! length. Each site is one too, weighted by half the distance to the nearest other site that has
//! keys. The weights of the cuts between two keys add up to their *tree distance*, a tree metric
//! that never exceeds the true distance. So a walk costs at least the sum of each cut's weight
//! times the number of times it is crossed.
//!
//! Precedence forces crossings. Say the walk ends on key t; call t's side of a cut *home* and the
//! other *away*. Let L0 be the keys away, L1 the keys at home that must precede one of L0, L2 those
//! away that must precede one of L1, and so on. If a key of Lj is left, so is a chain of keys that
//! changes sides j + 1 times up to t. A robot at home needs a round trip for each such even j. A
//! robot that is away needs one crossing, and a round trip for each such odd j.
//!
//! ```text
//! ############     the order is forced: a, b, c, d
//! #cBa.@.AbCd#     the cut is the branch from @ to b, of weight 3
//! ############     home = {b, d}   L0 = {a, c}   L1 = {b}   L2 = {a}
//! ```
//!
//! Once the robot is on `a` it is away, and `b` of L1 is left. That makes one crossing and one
//! round trip, so this cut adds 3 × 3 = 9 to the bound.
//!
//! Regions have separate robots, so their bounds add up. A shared region counts as 0.

use std::ops::Range;

use itertools::izip;
use rtg_search::{Estimate, Heuristic};

use crate::vault::graph::key_map::{KeyMap, Point, Region};
use crate::vault::model::grid::MAX_ROBOTS;
use crate::vault::model::keys::{ByKey, Key, KeySet};
use crate::vault::space::key_state::KeyState;

/// Each region's round trips are padded to a multiple of this, to be summed in whole SIMD vectors.
const LANES: usize = 8;
/// The initial capacity of [`RoundTrips`].
const USUAL_TRIPS: usize = 160;

/// A table of round trips over cuts, as a struct of arrays. Trip `i` is *due*, and adds `cost[i]`,
/// if a key of `left[i]` is left, the robot is on a key of `robot[i]`, and the walk ends on a key
/// of `end[i]`.
struct RoundTrips {
    left: Vec<KeySet>,
    robot: Vec<KeySet>,
    end: Vec<KeySet>,
    cost: Vec<u32>,
}

impl RoundTrips {
    fn new() -> Self {
        let column = || Vec::with_capacity(USUAL_TRIPS);
        Self {
            left: column(),
            robot: column(),
            end: column(),
            cost: Vec::with_capacity(USUAL_TRIPS),
        }
    }

    fn len(&self) -> usize {
        self.cost.len()
    }

    fn push(&mut self, left: KeySet, robot: KeySet, end: KeySet, cost: u32) {
        self.left.push(left);
        self.robot.push(robot);
        self.end.push(end);
        self.cost.push(cost);
    }

    /// Adds the trips for the cut of this `weight` between the keys `inside` and the region's
    /// others.
    fn add_cut(&mut self, map: &KeyMap, region: &Region, inside: KeySet, weight: u32) {
        let outside = region.keys - inside;
        for (home, away) in [(inside, outside), (outside, inside)] {
            if weight == 0 || !home.meets(region.ends) {
                continue;
            }
            // `layer` is L0, L1, … in turn. It lies on the `far` side, and forces a round trip on a
            // robot on the `near` side.
            let mut near = home;
            let mut far = away;
            let mut layer = away;
            while !layer.is_empty() {
                self.push(layer, near, home, 2 * weight);
                std::mem::swap(&mut near, &mut far);
                layer = map.predecessors.union(layer) & far;
            }
        }
    }

    fn pad(&mut self) {
        while !self.len().is_multiple_of(LANES) {
            self.push(KeySet::EMPTY, KeySet::EMPTY, KeySet::EMPTY, 0);
        }
    }

    /// The cost of the trips in `range` that are due.
    fn due(&self, range: Range<usize>, left: KeySet, robot: Key, end: Key) -> u32 {
        let conditions =
            izip!(&self.left[range.clone()], &self.robot[range.clone()], &self.end[range.clone()]);
        let is_due = conditions
            .map(|(keys, on, last)| keys.meets(left) & on.contains(robot) & last.contains(end));
        is_due
            .zip(&self.cost[range])
            .map(|(is_due, &cost)| if is_due { cost } else { 0 })
            .fold(0, u32::wrapping_add)
    }
}

/// A choice of a region's first and last key, and the bound on a whole walk that makes it.
pub(crate) struct Opening {
    pub first: Key,
    pub end: Key,
    pub bound: u32,
}

/// The cuts of all regions that have a lone robot.
pub(crate) struct Cuts<'a> {
    map: &'a KeyMap,
    /// For each key, the weight of its site's cut and of all branches above it.
    heights: ByKey<u32>,
    /// The round trips of all regions, and where each region's are.
    trips: RoundTrips,
    ranges: [Range<usize>; MAX_ROBOTS],
    /// The bound for a robot that has not moved yet, by the key it ends on.
    from_start: ByKey<u32>,
}

impl<'a> Cuts<'a> {
    pub fn new(map: &'a KeyMap) -> Self {
        let mut cuts = Self {
            map,
            heights: ByKey::default(),
            trips: RoundTrips::new(),
            ranges: Default::default(),
            from_start: ByKey::filled(u32::MAX),
        };
        for (nth, region) in map.regions.iter().enumerate().filter(|(_, region)| !region.is_shared)
        {
            cuts.add_region(nth, region);
            let mut from_start = cuts.from_start;
            for Opening { end, bound, .. } in cuts.openings(nth) {
                from_start[end] = from_start[end].min(bound);
            }
            cuts.from_start = from_start;
        }
        cuts
    }

    fn add_region(&mut self, nth: usize, region: &Region) {
        let trees = &self.map.trees;
        let first = self.trips.len();

        for (id, site) in (0..).zip(&trees.sites).filter(|(_, site)| site.keys.meets(region.keys)) {
            let others = trees.sites.iter().zip(self.map.site_paths.all_open(id));
            let others = others.filter(|(other, _)| other.keys.meets(region.keys - site.keys));
            let weight = others.map(|(_, path)| path.length / 2).min().unwrap_or(0);
            for key in site.keys {
                self.heights[key] = weight + trees.key_locations[key].depth;
            }
            self.trips.add_cut(self.map, region, site.keys, weight);
        }
        for branch in trees.branches.iter().filter(|branch| branch.keys.meets(region.keys)) {
            self.trips.add_cut(self.map, region, branch.keys, branch.length);
        }
        self.trips.pad();
        self.ranges[nth] = first..self.trips.len();
    }

    /// The sum of the weights of the cuts between two keys of a region.
    pub fn tree_distance(&self, a: Key, b: Key) -> u32 {
        let locations = &self.map.trees.key_locations;
        if locations[a].site == locations[b].site {
            self.map.trees.within_site(locations[a], b)
        } else {
            self.heights[a] + self.heights[b]
        }
    }

    /// The bound for the robot of the `nth` region on `key`, if it is to end on `end`.
    pub fn bound_on_key(&self, nth: usize, key: Key, left: KeySet, end: Key) -> u32 {
        self.tree_distance(key, end) + self.trips.due(self.ranges[nth].clone(), left, key, end)
    }

    /// Every [`Opening`] of the `nth` region. Cuts only split keys, so a robot's start is on
    /// neither side of them, and is bounded by looking one leg ahead.
    pub fn openings(&self, nth: usize) -> impl Iterator<Item = Opening> {
        let Region { keys, ends, starts, .. } = self.map.regions[nth];
        let firsts = starts.iter().flat_map(move |start| {
            self.map
                .ready_among(keys)
                .into_iter()
                .map(move |first| (first, self.map.distance(start, first)))
        });
        firsts.flat_map(move |(first, distance)| {
            let ends = if keys == first.into() { ends } else { ends - first };
            ends.into_iter().map(move |end| {
                let bound = distance + self.bound_on_key(nth, first, keys - first, end);
                Opening { first, end, bound }
            })
        })
    }

    /// The bound for the robot of the `nth` region at `robot`, if it is to end on `end`.
    pub fn bound(&self, nth: usize, robot: Point, left: KeySet, end: Key) -> u32 {
        robot.key().map_or(self.from_start[end], |key| self.bound_on_key(nth, key, left, end))
    }
}

impl Heuristic<KeyState> for &Cuts<'_> {
    type Memo = ();

    fn estimate(&mut self, state: &KeyState, _: Option<(&KeyState, &())>) -> Option<Estimate> {
        let regions = self.map.regions.iter().enumerate().filter(|(_, region)| !region.is_shared);
        let bounds = regions.filter_map(|(nth, region)| {
            let robot = state.robots.within(region).first()?;
            state.ends(region).into_iter().map(|end| self.bound(nth, robot, state.left, end)).min()
        });
        Some(Estimate::new(bounds.sum()).with_tie_break(state.left.len()))
    }
}
