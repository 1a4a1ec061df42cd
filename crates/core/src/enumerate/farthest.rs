//! The hardest starts of a facility's size and rules.
//!
//! A move between safe positions can be undone. So a position's depth in the graph that begins at
//! the goal is its distance to the goal.

use itertools::Itertools;
use rtg_search::{Monitor, Stop};
use serde::Serialize;

use crate::enumerate::census_graph::CensusGraph;
use crate::facility::canonical::census::Census;
use crate::facility::model::facility::Facility;
use crate::facility::model::placement::Placement;

/// The solvable starts that are furthest from the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Farthest {
    /// Their optimum; `None` if no start can be solved.
    pub steps: Option<u32>,
    /// The starts in the format `pairs`, sorted as text.
    pub starts: Vec<String>,
}

/// Of all safe starts with the pairs and the rules of `facility`, and with the elevator and
/// something to carry on the first floor, those with the longest best plans.
pub fn farthest(facility: &Facility, monitor: &Monitor) -> Result<Farthest, Stop> {
    let top = facility.rules.top();
    let mut goal = Census::empty(top);
    goal[Placement::new(top, top)] = facility.pairs();
    let censuses = CensusGraph::explore(&goal, facility.rules, monitor)?;
    let starts = censuses.graph.ids().filter(|&id| censuses.graph.state(id).elevator() == 0);
    let ids = starts.max_set_by_key(|&id| censuses.graph.depth(id));
    Ok(Farthest {
        steps: ids.first().and_then(|&id| censuses.graph.depth(id)),
        starts: ids.into_iter().map(|id| censuses.census(id).to_string()).sorted().collect(),
    })
}
