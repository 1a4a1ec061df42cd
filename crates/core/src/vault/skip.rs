//! Skips orders of keys that some other order matches.
//!
//! Each rule comes with an exchange: a way to turn an optimal plan that breaks it into one that
//! keeps it, at the same cost and with the same last keys. Collecting a key earlier never hurts.

use super::keys::KeySet;
use super::legs::State;
use super::map::{Map, Point, Region};

/// How far a robot's next leg may go.
pub(super) struct Horizon {
    /// The keys that it may go to, as far as its own site and theirs can tell.
    pub targets: KeySet,
    /// It may not pass through a site that has one of these keys.
    pub stops: KeySet,
}

/// A region's only robot never passes the top of a branch that it could empty now.
///
/// Take a branch that the robot is not in, whose keys wait for nothing outside it, and that cannot
/// hold the region's last key. Every plan goes into it and comes back out, perhaps several times.
/// Those round trips cost the same now, while the robot is at its top anyway, and all are possible.
///
/// Two such branches at one fork would each forbid the other, so a branch that an earlier one has
/// put out of bounds forbids nothing. Then every exchange leads to a fork that is nearer, or to one
/// inside the branch chosen, and exchanging comes to an end.
pub(super) fn horizon(map: &Map, state: &State, region: &Region, from: Point) -> Horizon {
    let mut horizon =
        Horizon { targets: region.keys & state.left, stops: map.trees.core_keys & state.left };
    if region.is_shared {
        return horizon;
    }
    let must_not_hold = from.key().into_iter().collect::<KeySet>() | state.ends(region);
    for branch in &map.trees.branches {
        let can_be_emptied = !branch.keys.meets(must_not_hold) & !branch.needs.meets(state.left);
        if can_be_emptied & branch.keys.meets(horizon.targets) {
            horizon.targets -= map.trees.past_the_top(branch, map.seat(from));
            if branch.hangs_from_site() {
                horizon.stops |= branch.keys;
            }
        }
    }
    horizon
}

/// One of the `robots` that can gain nothing by waiting for the others. Then only it has to move.
///
/// Such a robot can go now, by a way that no door would shorten, to every key that could be its
/// next. So whatever its next leg is in an optimal plan, that leg can be made first. Alone in its
/// region, its next key is one that no other key of the region has to precede. In a shared region
/// it can be any, or there may be none, so the space also lets this robot retire.
pub(super) fn robot_that_need_not_wait<'a>(
    map: &Map,
    state: &State,
    ready: KeySet,
    mut robots: impl Iterator<Item = (&'a Region, Point)>,
) -> Option<(&'a Region, Point)> {
    if let [only] = map.regions.as_slice()
        && !only.is_shared
    {
        return robots.next();
    }
    robots.find(|&(region, at)| {
        let left = region.keys & state.left;
        let next = if region.is_shared { left } else { map.first_of(left) };
        let ways = map.routes.all_open(map.seat(at).site);
        let is_open =
            |key| !ways[usize::from(map.trees.key_seats[key].site)].doors.meets(state.left);
        (next - ready).is_empty() && next.into_iter().all(is_open)
    })
}
