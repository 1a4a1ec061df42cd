//! Type erasure for the breadth-first walk: [`Walker`] is a trait object that holds a [`Walk`] and
//! its space, so that one `Enumeration` type serves every state type.

use itertools::Itertools;
use rtg_search::{Monitor, Recall, Stop, Walk};

use crate::common::state_codec::StateCodec;
use crate::facility::space::facility_space::FacilitySpace;
use crate::facility::space::selection::FacilitySpaceVisitor;
use crate::vault::space::cell_space::{CellSpace, CellSpaceVisitor};
use crate::vault::space::leg_space::LegSpace;

/// The most numbers in one exported batch of states.
const BATCH: usize = 1 << 16;

/// The two sets of states that a walk holds: its current layer, and the earlier states that it
/// keeps for duplicate detection.
#[derive(Clone, Copy)]
pub(super) enum StateSet {
    Layer,
    Recalled,
}

pub(super) trait Walker: Send + Sync {
    fn advance(&mut self, monitor: &Monitor) -> Result<(), Stop>;
    fn width(&self) -> usize;
    /// The memory of the states that it holds.
    fn bytes(&self) -> usize;
    fn has_goal(&self) -> bool;
    fn describe_layer(&self) -> Vec<String>;

    /// The states of a `set` as numbers, in batches of whole states.
    fn export(&self, set: StateSet) -> Box<dyn Iterator<Item = Vec<u32>> + '_>;

    /// Forgets all states, to `import` those of a walk at `depth`.
    fn clear(&mut self, depth: u32);

    /// Adds a batch to a `set`. Returns `None` if the numbers do not encode states of this space.
    fn import(&mut self, set: StateSet, numbers: &[u32]) -> Option<()>;
}

struct SpaceWalker<S: StateCodec> {
    space: S,
    recall: Recall,
    walk: Walk<S::State>,
    numbers_per_state: usize,
}

impl<S: StateCodec> Walker for SpaceWalker<S> {
    fn advance(&mut self, monitor: &Monitor) -> Result<(), Stop> {
        self.walk.advance(&self.space, monitor)
    }

    fn width(&self) -> usize {
        self.walk.width()
    }

    fn bytes(&self) -> usize {
        (self.walk.width() + self.walk.recalled().count()) * size_of::<S::State>()
    }

    fn has_goal(&self) -> bool {
        self.walk.has_goal(&self.space)
    }

    fn describe_layer(&self) -> Vec<String> {
        self.walk.layer().map(|state| self.space.describe(state)).collect()
    }

    fn export(&self, set: StateSet) -> Box<dyn Iterator<Item = Vec<u32>> + '_> {
        let states: Box<dyn Iterator<Item = _>> = match set {
            StateSet::Layer => Box::new(self.walk.layer()),
            StateSet::Recalled => Box::new(self.walk.recalled()),
        };
        Box::new(states.batching(|states| {
            let mut numbers = Vec::new();
            for state in states.take(BATCH / self.numbers_per_state) {
                self.space.write(state, &mut numbers);
            }
            (!numbers.is_empty()).then_some(numbers)
        }))
    }

    fn clear(&mut self, depth: u32) {
        self.walk = Walk::resume(self.recall, depth);
    }

    fn import(&mut self, set: StateSet, numbers: &[u32]) -> Option<()> {
        if !numbers.len().is_multiple_of(self.numbers_per_state) {
            return None;
        }
        let states = numbers.chunks(self.numbers_per_state).map(|state| self.space.read(state));
        let states: Vec<_> = states.collect::<Option<_>>()?;
        match set {
            StateSet::Layer => self.walk.restore_layer(states),
            StateSet::Recalled => self.walk.restore_recalled(states),
        }
        Some(())
    }
}

/// A visitor that makes a [`Walker`] for whichever space a puzzle selects.
pub(super) struct WalkerFactory {
    pub recall: Recall,
}

impl WalkerFactory {
    fn on(self, space: impl StateCodec) -> Box<dyn Walker> {
        let mut numbers = Vec::new();
        if let Some(start) = space.starts().next() {
            space.write(&start, &mut numbers);
        }
        let walk = Walk::new(&space, self.recall);
        Box::new(SpaceWalker { space, recall: self.recall, walk, numbers_per_state: numbers.len() })
    }
}

impl FacilitySpaceVisitor for WalkerFactory {
    type Output = Box<dyn Walker>;

    fn visit(self, space: impl FacilitySpace) -> Self::Output {
        self.on(space)
    }
}

impl CellSpaceVisitor for WalkerFactory {
    type Output = Box<dyn Walker>;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Self::Output {
        self.on(space)
    }
}

/// A visitor that makes a [`Walker`] that goes from key to key.
pub(super) struct ByKeys<'a>(pub &'a Monitor<'a>);

impl CellSpaceVisitor for ByKeys<'_> {
    type Output = Result<Box<dyn Walker>, Stop>;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Self::Output {
        // Each layer holds one key more than the last, so no state can come again.
        Ok(WalkerFactory { recall: Recall::PreviousLayer }.on(LegSpace::new(space, self.0)?))
    }
}
