//! Grades a facility's first moves, by solving what is left after each.

use std::collections::HashMap;

use itertools::Itertools;
use rtg_search::{Monitor, Stop};

use super::model::building::Direction;
use super::model::facility::Facility;
use super::model::item::Move;
use super::solve::distance;

/// The memory of a graded move, with the copy that sorting makes.
const BYTES_PER_CHOICE: usize = 512;

/// A first move, and the fewest moves left after it.
type Graded<'a> = (Move<'a>, Option<u32>);

/// Each legal first move, up to renaming.
pub(crate) fn choices<'a>(
    facility: &'a Facility,
    monitor: &Monitor,
) -> Result<Vec<Graded<'a>>, Stop> {
    if facility.unsafe_start().is_some() {
        return Ok(Vec::new());
    }
    let graded = |(ride, next)| Ok((ride, distance(&next, facility.rules, monitor)?));
    facility.start().moves_with_censuses().into_iter().map(graded).collect()
}

/// Each legal first move, however it names its items. It has the grade of the one among the
/// [`choices`] that leads to the same census.
pub(crate) fn named_choices<'a>(
    facility: &'a Facility,
    monitor: &Monitor,
) -> Result<Vec<Graded<'a>>, Stop> {
    let start = facility.start();
    let census_after = |ride: &Move<'a>| {
        let mut next = start.clone();
        next.apply(ride).ok().map(|()| next.census())
    };
    let distances: HashMap<_, _> = choices(facility, monitor)?
        .into_iter()
        .filter_map(|(ride, remaining)| Some((census_after(&ride)?, remaining)))
        .collect();
    if distances.is_empty() {
        return Ok(Vec::new());
    }
    let at_hand =
        start.items().filter(|&(_, floor)| floor == start.elevator()).map(|(item, _)| item);
    let at_hand = at_hand.collect_vec();
    let loads = (1..=facility.capacity())
        .flat_map(|size| at_hand.iter().copied().combinations(size.into()));
    let mut named = Vec::new();
    for (items, direction) in loads.cartesian_product([Direction::Up, Direction::Down]) {
        monitor.check(0)?;
        let ride = Move::new(direction, items);
        if let Some(&remaining) = census_after(&ride).and_then(|next| distances.get(&next)) {
            if named.len().is_power_of_two() {
                monitor.reserve(2 * named.len() * BYTES_PER_CHOICE)?;
            }
            named.push((ride, remaining));
        }
    }
    Ok(named)
}
