//! [`Enumeration`]: a breadth-first walk over either puzzle, a layer at a time.

use std::fmt;

use rtg_search::{Monitor, Recall, Stop};
use sha2::{Digest, Sha256};

use super::walker::{ByKeys, StateSet, Walker, WalkerFactory};
use crate::facility::heuristic::exact::table::Table;
use crate::facility::model::building::Rules;
use crate::vault::model::vault::Vault;
use crate::{ExploreError, Puzzle};

/// The number of reachable states, if the distance table gives it with no walk: with `symmetry`,
/// for a facility that has one and whose start is safe and can reach the goal.
pub fn count(puzzle: &Puzzle, symmetry: bool) -> Option<u128> {
    match puzzle {
        Puzzle::Facility(facility) if symmetry => {
            Table::of(facility.rules)?.reachable_from(&facility.census())
        }
        _ => None,
    }
}

/// A walk in progress.
pub struct Enumeration {
    pub(super) walker: Box<dyn Walker>,
    /// A digest of the puzzle and the flags, by which a checkpoint of another walk is refused.
    pub(super) fingerprint: [u8; 32],
    pub(super) layers: Vec<u64>,
    pub(super) goal_depth: Option<u32>,
}

impl Enumeration {
    /// A walk at depth 0. With `symmetry`, a facility's states are counted up to renaming of
    /// elements. A vault's are each robot's cell and the keys held.
    #[inline]
    pub fn new(puzzle: &Puzzle, symmetry: bool) -> Result<Self, ExploreError> {
        let (walker, rules) = match puzzle {
            Puzzle::Facility(facility) => {
                if let Some(answer) = facility.unsafe_start() {
                    return Err(ExploreError::UnsafeStart(answer));
                }
                // A move can be undone and changes the parity of the elevator's floor, so only the
                // previous layer can hold duplicates. A move from an unsafe start cannot be undone,
                // but nothing leads back to that start.
                let walker =
                    facility.on_space(symmetry, WalkerFactory { recall: Recall::PreviousLayer })?;
                let Rules { floors, capacity } = facility.rules;
                (walker, format!("facility {floors} {capacity} {symmetry}\n"))
            }
            // Picking up a key cannot be undone.
            Puzzle::Vault(vault) => (
                vault.on_cells(WalkerFactory { recall: Recall::AllLayers }),
                format!("vault\n{vault}"),
            ),
        };
        Ok(Self::start(walker, &rules))
    }

    /// A walk at depth 0 that goes from key to key. A state is each robot's last key, or its start,
    /// and the keys held; layer d has the states with d keys. The `monitor` can refuse a very
    /// large maze.
    #[inline]
    pub fn by_keys(vault: &Vault, monitor: &Monitor) -> Result<Self, Stop> {
        Ok(Self::start(vault.on_cells(ByKeys(monitor))?, &format!("vault by keys\n{vault}")))
    }

    fn start(walker: Box<dyn Walker>, rules: &str) -> Self {
        let fingerprint = fingerprint(rules, &*walker);
        let goal_depth = walker.has_goal().then_some(0);
        Self { walker, fingerprint, layers: vec![1], goal_depth }
    }

    /// For each depth so far, the number of states first reached there.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The depth of the first goal, if one has been reached.
    pub fn goal_depth(&self) -> Option<u32> {
        self.goal_depth
    }

    /// Whether it is known that there are no more states.
    pub fn is_complete(&self) -> bool {
        self.walker.width() == 0
    }

    /// Adds the next layer, or finds that there is none. After an error nothing has changed.
    pub fn advance(&mut self, monitor: &Monitor) -> Result<(), Stop> {
        self.walker.advance(monitor)?;
        if self.goal_depth.is_none() && self.walker.has_goal() {
            self.goal_depth = Some(self.layers.len() as u32);
        }
        if !self.is_complete() {
            self.layers.push(self.walker.width() as u64);
        }
        Ok(())
    }

    /// The states of the newest layer, sorted as text; none once the walk is complete.
    pub fn states(&self) -> Vec<String> {
        let mut states = self.walker.describe_layer();
        states.sort_unstable();
        states
    }
}

impl fmt::Debug for Enumeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Enumeration").field("layers", &self.layers).finish_non_exhaustive()
    }
}

/// The SHA-256 digest of the `rules` and of the start state. `walker` must still be at depth 0.
fn fingerprint(rules: &str, walker: &dyn Walker) -> [u8; 32] {
    let mut digest = Sha256::new_with_prefix(rules);
    for number in walker.export(StateSet::Layer).flatten() {
        digest.update(number.to_le_bytes());
    }
    digest.finalize().into()
}
