//! The Held–Karp forest bound for a region that several robots share.
//!
//! Good penalties change as the robots divide the work, so each state warm-starts from its parent's
//! penalties and runs a few more subgradient steps.

use arrayvec::ArrayVec;

use super::penalties::{Lengths, Penalties, Schedule, Subgradient};
use crate::vault::graph::key_map::{KeyMap, POINTS, Point, Points, Region};
use crate::vault::model::fixed_point::{FixedPoint, fixed_point, whole_steps};
use crate::vault::model::keys::KeySet;
use crate::vault::space::key_state::KeyState;

/// The length of a leg that cannot be made: more than any plan, whatever the penalties.
const IMPOSSIBLE: FixedPoint = 1 << 48;

pub(crate) struct SharedRegionForest<'a> {
    region: &'a Region,
    lengths: Lengths,
    /// The lengths for a robot that waits, whose next leg can only go to a gated key.
    after_waiting: Lengths,
    /// The mean length of a leg in the spanning forest at the start. It scales the step size.
    usual_leg: FixedPoint,
}

impl<'a> SharedRegionForest<'a> {
    pub fn new(map: &KeyMap, region: &'a Region) -> Self {
        let points = region.keys.into_iter().map(Point::from).chain(region.starts.iter());
        let lengths = Lengths::new(points.clone(), region.keys, |from, to| {
            fixed_point(map.distance(from, to))
        });
        let after_waiting = Lengths::new(points, region.keys, |from, to| {
            if map.gated(from, region).contains(to) {
                fixed_point(map.distance(from, to))
            } else {
                IMPOSSIBLE
            }
        });
        let roots = region.starts.iter().map(|start| lengths.legs_from(start));
        let forest = lengths.forest(roots, region.keys, &Penalties::NONE, &mut Subgradient::new());
        Self {
            region,
            lengths,
            after_waiting,
            usual_leg: forest / FixedPoint::from(region.keys.len()),
        }
    }

    /// The bound for `state`, or `None` if no robot can go on. It also tunes this region's
    /// `penalties`.
    pub fn bound(
        &self,
        state: &KeyState,
        penalties: &mut Penalties,
        is_start: bool,
    ) -> Option<u32> {
        let robots = state.robots.within(self.region);
        let left = state.left & self.region.keys;
        if left.is_empty() {
            return Some(0);
        }
        let warm_start = Schedule { rounds: 3, step_size: self.usual_leg / 10, decay: 70 };
        let schedule = if is_start { Schedule::thorough(self.usual_leg) } else { warm_start };
        let bound = penalties.tune(schedule, |penalties, subgradient| {
            self.lagrangian(robots, state.waiting, left, penalties, subgradient)
        });
        (bound < IMPOSSIBLE / 2).then(|| whole_steps(bound))
    }

    /// The bound under fixed `penalties`: the cheapest forest, with the points of lowest penalty as
    /// the ends, one for each robot.
    fn lagrangian(
        &self,
        robots: Points,
        waiting: Points,
        left: KeySet,
        penalties: &Penalties,
        subgradient: &mut Subgradient,
    ) -> FixedPoint {
        let root = |robot| {
            let lengths = if waiting.contains(robot) { &self.after_waiting } else { &self.lengths };
            lengths.legs_from(robot)
        };
        let mut total = self.lengths.forest(robots.iter().map(root), left, penalties, subgradient);
        let mut ends: ArrayVec<_, POINTS> =
            robots.iter().chain(left.into_iter().map(Point::from)).collect();
        for robot in robots.iter() {
            let cheapest = (0..ends.len()).min_by_key(|&place| penalties.at(ends[place]));
            let end = cheapest.map_or(robot, |place| ends.swap_remove(place));
            total += penalties.at(end) - penalties.at(robot);
            subgradient.add(end, 1);
            subgradient.add(robot, -1);
        }
        total
    }
}
