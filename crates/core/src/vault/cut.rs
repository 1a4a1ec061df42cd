//! The `cut` bound: how often a lone robot still has to cross each branch.
//!
//! A *cut* parts a region's keys in two and has a weight. Each branch is one, with its length. Each
//! site is one too, with half the distance to the nearest other site that has keys. The weights of
//! the cuts between two keys add up to their *tree distance*, which is never more than the true one.
//! So a walk costs at least the sum of each cut's weight times the number of times it is crossed.
//!
//! Say the walk ends on key t, and call t's side of a cut home. Let L0 be the keys away from home,
//! L1 the keys at home that must precede one of L0, L2 those away that must precede one of L1, and
//! so on. If a key of Lj is left, so is a chain of keys that changes sides j + 1 times before t.
//! From home that costs a round trip for each such even j. From away it costs one crossing, and a
//! round trip for each such odd j. Regions have separate robots, so their bounds add up.

use rtg_search::{Estimate, Heuristic};

use super::keys::{ByKey, Key, KeySet};
use super::legs::State;
use super::map::{Map, Point, Region};

/// Round trips are stored in columns of this length, and summed as vectors.
const LANES: usize = 8;

/// Some round trips over cuts. One is due if a key of its `left` is left, the robot is on one of
/// its `robot` keys, and the walk ends on one of its `end` keys.
#[derive(Clone, Copy, Default)]
struct RoundTrips {
    left: [KeySet; LANES],
    robot: [KeySet; LANES],
    end: [KeySet; LANES],
    cost: [u32; LANES],
}

pub(super) struct Cuts<'a> {
    map: &'a Map,
    /// For each key, the weight of its site's cut and of all branches above it.
    heights: ByKey<u32>,
    /// The round trips of all regions, and where each region's are.
    trips: Vec<RoundTrips>,
    ranges: [std::ops::Range<usize>; super::MAX_ROBOTS],
    /// For a robot that has not moved, by the key it ends on.
    from_start: ByKey<u32>,
}

impl<'a> Cuts<'a> {
    pub fn new(map: &'a Map) -> Self {
        let mut cuts = Self {
            map,
            heights: ByKey::default(),
            trips: Vec::with_capacity(32),
            ranges: Default::default(),
            from_start: ByKey::filled(u32::MAX),
        };
        for (nth, region) in map.regions.iter().enumerate().filter(|(_, region)| !region.is_shared)
        {
            cuts.add_region(nth, region);
            let mut from_start = cuts.from_start;
            cuts.openings(nth)
                .for_each(|(_, end, bound)| from_start[end] = from_start[end].min(bound));
            cuts.from_start = from_start;
        }
        cuts
    }

    fn add_region(&mut self, nth: usize, region: &Region) {
        let (trees, first) = (&self.map.trees, self.trips.len());
        let mut builder = Builder { map: self.map, region, trips: &mut self.trips, lane: LANES };
        for (id, site) in (0..).zip(&trees.sites).filter(|(_, site)| site.keys.meets(region.keys)) {
            let others = trees.sites.iter().zip(self.map.routes.all_open(id));
            let others = others.filter(|(other, _)| other.keys.meets(region.keys - site.keys));
            let weight = others.map(|(_, way)| way.length / 2).min().unwrap_or(0);
            site.keys
                .into_iter()
                .for_each(|key| self.heights[key] = weight + trees.key_seats[key].depth);
            builder.add_cut(site.keys, weight);
        }
        for branch in trees.branches.iter().filter(|branch| branch.keys.meets(region.keys)) {
            builder.add_cut(branch.keys, branch.length);
        }
        self.ranges[nth] = first..self.trips.len();
    }

    /// The sum of the weights of the cuts between two keys of a region.
    pub fn tree_distance(&self, a: Key, b: Key) -> u32 {
        let seats = &self.map.trees.key_seats;
        if seats[a].site == seats[b].site {
            self.map.trees.within_site(seats[a], b)
        } else {
            self.heights[a] + self.heights[b]
        }
    }

    /// The bound for the robot of the `nth` region on `key`, if it is to end on `end`.
    pub fn bound_on_key(&self, nth: usize, key: Key, left: KeySet, end: Key) -> u32 {
        let mut due = [0; LANES];
        for trips in &self.trips[self.ranges[nth].clone()] {
            for (lane, due) in due.iter_mut().enumerate() {
                let is_due = trips.left[lane].meets(left)
                    & trips.robot[lane].contains(key)
                    & trips.end[lane].contains(end);
                *due += if is_due { trips.cost[lane] } else { 0 };
            }
        }
        self.tree_distance(key, end) + due.iter().sum::<u32>()
    }

    /// A start is on neither side of the cuts, so it is bounded by looking one leg ahead. This is
    /// each first key and last key that the `nth` region can have, with the bound for that pair.
    pub fn openings(&self, nth: usize) -> impl Iterator<Item = (Key, Key, u32)> {
        let Region { keys, ends, starts, .. } = self.map.regions[nth];
        let firsts = starts.iter().flat_map(move |start| {
            self.map
                .first_of(keys)
                .into_iter()
                .map(move |first| (first, self.map.distance(start, first)))
        });
        firsts.flat_map(move |(first, distance)| {
            let ends = if keys == first.into() { ends } else { ends - first };
            ends.into_iter().map(move |end| {
                (first, end, distance + self.bound_on_key(nth, first, keys - first, end))
            })
        })
    }

    /// The bound for the robot of the `nth` region at `robot`, if it is to end on `end`.
    pub fn bound(&self, nth: usize, robot: Point, left: KeySet, end: Key) -> u32 {
        robot.key().map_or(self.from_start[end], |key| self.bound_on_key(nth, key, left, end))
    }
}

impl Heuristic<State> for &Cuts<'_> {
    type Memo = ();

    fn estimate(&mut self, state: &State, _: Option<(&State, &())>) -> Option<Estimate> {
        let regions = self.map.regions.iter().enumerate().filter(|(_, region)| !region.is_shared);
        let bounds = regions.filter_map(|(nth, region)| {
            let robot = state.robots.within(region).first()?;
            state.ends(region).into_iter().map(|end| self.bound(nth, robot, state.left, end)).min()
        });
        Some(Estimate::new(bounds.sum()).with_tie_break(state.left.len()))
    }
}

/// Writes down the round trips of one region.
struct Builder<'a> {
    map: &'a Map,
    region: &'a Region,
    trips: &'a mut Vec<RoundTrips>,
    /// The next free place in the last column.
    lane: usize,
}

impl Builder<'_> {
    fn add_cut(&mut self, inside: KeySet, weight: u32) {
        let outside = self.region.keys - inside;
        for (home, away) in [(inside, outside), (outside, inside)] {
            if weight == 0 || !home.meets(self.region.ends) {
                continue;
            }
            // The robot is on `near`, and `layer` holds the keys that draw it across.
            let (mut near, mut far, mut layer) = (home, away, away);
            while !layer.is_empty() {
                self.add_trip(layer, near, home, 2 * weight);
                (near, far) = (far, near);
                layer = self.map.must.union(layer) & far;
            }
        }
    }

    fn add_trip(&mut self, left: KeySet, robot: KeySet, end: KeySet, cost: u32) {
        if self.lane == LANES {
            self.trips.push(RoundTrips::default());
            self.lane = 0;
        }
        if let Some(trips) = self.trips.last_mut() {
            (trips.left[self.lane], trips.robot[self.lane]) = (left, robot);
            (trips.end[self.lane], trips.cost[self.lane]) = (end, cost);
        }
        self.lane += 1;
    }
}
