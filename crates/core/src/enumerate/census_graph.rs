//! The graph of a facility's censuses, in which a census can be looked up.

use rtg_search::{Graph, Monitor, Stop};

use crate::facility::canonical::census::Census;
use crate::facility::canonical::packed_census::PackedCensus;
use crate::facility::model::building::{MAX_FLOORS, Rules};
use crate::facility::space::census_space::CensusSpace;

/// Every census that can be reached from a start, with its distances.
pub struct CensusGraph {
    /// The moves and the distances, by the id of each census.
    pub graph: Graph<PackedCensus<u16, MAX_FLOORS>>,
    pairs: u32,
}

impl CensusGraph {
    /// Explores all that can be reached from `start`.
    pub fn explore(start: &Census, rules: Rules, monitor: &Monitor) -> Result<Self, Stop> {
        let pairs = u16::try_from(start.pairs()).map_err(|_| Stop::Memory)?.into();
        let space = CensusSpace::new(start, rules);
        Ok(Self { graph: Graph::explore(&space, monitor)?, pairs })
    }

    /// The id of `census`, if it can be reached.
    pub fn find(&self, census: &Census) -> Option<u32> {
        self.graph.find(&PackedCensus::new(census))
    }

    /// The census with that `id`.
    pub fn census(&self, id: u32) -> Census {
        self.graph.state(id).census(self.pairs)
    }
}
