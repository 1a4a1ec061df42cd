//! A quick plan that need not be a best one: some robot always goes for the nearest key.
//!
//! The decision diagram starts from it. It always completes, because collecting a key never puts another out of reach.

use rtg_search::{Cost, Monitor, Stop};

use super::graph::key_map::{KeyMap, Point};
use super::model::keys::{Key, KeySet};
use super::model::leg::Pickup;

/// A plan as the order of its pickups. Walking it takes no more than its `steps`.
#[derive(Clone, Default)]
pub(crate) struct Tour {
    pub pickups: Vec<Pickup>,
    pub steps: Cost,
}

/// The greedy plan. Only in a very large maze is this slow enough to heed the `monitor`.
pub(crate) fn nearest_first(map: &KeyMap, monitor: &Monitor) -> Result<Tour, Stop> {
    let mut places: Vec<_> = (0..map.trees.robot_locations.len()).map(Point::start).collect();
    let mut left = map.keys;
    let mut tour = Tour::default();
    loop {
        let mut options = Vec::new();
        for (robot, &place) in places.iter().enumerate() {
            map.site_paths.check(monitor)?;
            options.extend(nearest_key(map, place, left).map(|(steps, key)| (steps, key, robot)));
        }
        let Some((steps, key, robot)) = options.into_iter().min() else { return Ok(tour) };
        tour.pickups.push(Pickup { robot, key });
        tour.steps += steps;
        places[robot] = key.into();
        left -= key;
    }
}

/// The nearest of the keys `left` that the robot at `from` can fetch now, and the steps to it.
fn nearest_key(map: &KeyMap, from: Point, left: KeySet) -> Option<(Cost, Key)> {
    let location = map.location(from);
    let mut path_to = map.site_paths.with_shut(location.site, left);
    let leg = |key| {
        let path = path_to(map.trees.key_locations[key].site);
        Some((map.trees.steps(location, path, key)?, key))
    };
    map.ready_among(left).into_iter().filter_map(leg).min()
}
