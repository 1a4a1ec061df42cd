//! The forest bound for a region that several robots share.
//!
//! Good tolls change as the robots divide the work, so each state tunes its parent's a little more.

use arrayvec::ArrayVec;

use super::tolls::{Excess, Fine, Lengths, Schedule, Tolls, fine, whole_steps};
use crate::vault::keys::KeySet;
use crate::vault::legs::State;
use crate::vault::map::{Map, POINTS, Point, Points, Region};

pub(super) struct Shared<'a> {
    region: &'a Region,
    lengths: Lengths,
    usual_leg: Fine,
}

impl<'a> Shared<'a> {
    pub fn new(map: &Map, region: &'a Region) -> Self {
        let points = region.keys.into_iter().map(Point::from).chain(region.starts.iter());
        let lengths = Lengths::new(points, region.keys, |from, to| fine(map.distance(from, to)));
        let forest =
            lengths.forest(region.starts.iter(), region.keys, &Tolls::NONE, &mut Excess::new());
        Self { region, lengths, usual_leg: forest / Fine::from(region.keys.len()) }
    }

    /// The bound for `state`. It improves this region's `tolls` on the way.
    pub fn bound(&self, state: &State, tolls: &mut Tolls, is_start: bool) -> u32 {
        let (robots, left) = (state.robots.within(self.region), state.left & self.region.keys);
        if left.is_empty() {
            return 0;
        }
        let touch_up = Schedule { rounds: 3, stride: self.usual_leg / 10, decay: 70 };
        let schedule = if is_start { Schedule::thorough(self.usual_leg) } else { touch_up };
        whole_steps(tolls.tune(schedule, |tolls, excess| self.relax(robots, left, tolls, excess)))
    }

    fn relax(&self, robots: Points, left: KeySet, tolls: &Tolls, excess: &mut Excess) -> Fine {
        let mut total = self.lengths.forest(robots.iter(), left, tolls, excess);
        let mut ends: ArrayVec<_, POINTS> =
            robots.iter().chain(left.into_iter().map(Point::from)).collect();
        for robot in robots.iter() {
            let cheapest = (0..ends.len()).min_by_key(|&place| tolls.at(ends[place]));
            let end = cheapest.map_or(robot, |place| ends.swap_remove(place));
            total += tolls.at(end) - tolls.at(robot);
            excess.add(end, 1);
            excess.add(robot, -1);
        }
        total
    }
}
