//! One slice of the state space in a layered walk: it tells new states from known ones.
//!
//! The lists are the truth and the hash table is only an index over them, so a layer that is
//! abandoned halfway leaves nothing behind.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::Recall;
use crate::Stop;

/// Enough that a shard's table fits a core's cache for layers of a million states.
pub(super) const SHARDS: usize = 64;

/// Uses the middle of the hash, since the tables use both of its ends.
pub(super) fn shard_of(state: &impl Hash) -> usize {
    (FxBuildHasher.hash_one(state) >> 48) as usize % SHARDS
}

/// Aligned so that two threads never write to the same cache line.
#[repr(align(128))]
pub(super) struct Shard<State> {
    /// States of earlier layers that a move can lead back to.
    recalled: Vec<State>,
    /// The next layer, so far.
    fresh: Vec<State>,
    /// Every state that must not join `fresh`; or nothing, until `prepare` has run.
    known: HashSet<State, FxBuildHasher>,
}

impl<State: Copy + Eq + Hash> Shard<State> {
    pub fn new() -> Self {
        Self { recalled: Vec::new(), fresh: Vec::new(), known: HashSet::default() }
    }

    pub fn recalled(&self) -> &[State] {
        &self.recalled
    }

    pub fn restore(&mut self, state: State) {
        self.recalled.push(state);
        self.known.clear();
    }

    /// Indexes the states that the layer after `layer` must leave out, unless that is done, and
    /// takes the memory that `commit` will need.
    pub fn prepare(&mut self, layer: &[State], recall: Recall) -> Result<(), Stop> {
        let layer = if recall == Recall::AllLayers { layer } else { &[] };
        self.recalled.try_reserve(layer.len()).map_err(|_| Stop::Memory)?;
        if self.known.is_empty() {
            self.known.try_reserve(self.recalled.len() + layer.len()).map_err(|_| Stop::Memory)?;
            self.known.extend(self.recalled.iter().chain(layer));
        }
        Ok(())
    }

    pub fn take_in(&mut self, states: &[State]) -> Result<(), Stop> {
        self.fresh.try_reserve(states.len()).map_err(|_| Stop::Memory)?;
        for &state in states {
            self.known.try_reserve(1).map_err(|_| Stop::Memory)?;
            if self.known.insert(state) {
                self.fresh.push(state);
            }
        }
        Ok(())
    }

    /// Makes the states taken in the new `layer`, and recalls the old one.
    pub fn commit(&mut self, layer: &mut Vec<State>, recall: Recall) {
        match recall {
            Recall::AllLayers => self.recalled.extend_from_slice(layer),
            Recall::PreviousLayer => {
                std::mem::swap(&mut self.recalled, layer);
                self.known.clear();
            }
        }
        std::mem::swap(layer, &mut self.fresh);
        self.fresh.clear();
    }

    pub fn abandon(&mut self) {
        self.fresh = Vec::new();
        self.known = HashSet::default();
    }

    /// The memory of this shard and its `layer`, should all of `incoming` states be new.
    pub fn bytes_after(&self, incoming: usize, layer: &Vec<State>, recall: Recall) -> usize {
        let kept = self.recalled.len() + if recall == Recall::AllLayers { layer.len() } else { 0 };
        let fresh = self.fresh.len() + incoming;
        let slots = grown(self.known.capacity(), kept + fresh) * 8 / 7;
        let lists = grown(self.recalled.capacity(), kept)
            + grown(self.fresh.capacity(), fresh)
            + layer.capacity();
        lists * size_of::<State>() + slots * (size_of::<State>() + 1)
    }
}

/// The capacity of a collection that doubles until it holds `needed`.
fn grown(capacity: usize, needed: usize) -> usize {
    capacity.max(1) * needed.div_ceil(capacity.max(1)).next_power_of_two()
}
