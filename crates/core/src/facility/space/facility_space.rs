//! The trait that the census space and the labelled space have in common.

use crate::common::state_codec::StateCodec;
use crate::facility::canonical::census::Census;
use crate::facility::model::placement::Placement;

/// A state space whose states can be read as censuses, which is all that the bounds look at.
pub trait FacilitySpace: StateCodec {
    /// The canonical form of `state`.
    fn census(&self, state: &Self::State) -> Census;

    /// The placement of each pair in `state`.
    fn placements(&self, state: &Self::State) -> Vec<Placement> {
        self.census(state).placements().collect()
    }
}
