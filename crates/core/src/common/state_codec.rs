//! How a state space stores its states, for `enumerate`.

use rtg_search::Space;

/// A space whose states can be stored in a form that does not depend on their layout.
pub trait StateCodec: Space<State: Send + Sync> + Send + Sync + 'static {
    /// Appends `state` as numbers, equally many for every state of this space.
    fn write(&self, state: &Self::State, numbers: &mut Vec<u32>);

    /// The state that `write` gave as `numbers`, if they could be one of this space.
    fn read(&self, numbers: &[u32]) -> Option<Self::State>;
}
