//! The states a search has met, each stored once under a small number.
//!
//! Numbers follow the order of discovery and whole states are compared, so no result depends on a
//! hash value.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use rustc_hash::FxBuildHasher;

use crate::Stop;
use crate::memory::budget::{Budget, FIRST_CAPACITY};
use crate::memory::hash_index::HashIndex;

pub(crate) type Id = u32;

pub(crate) struct Node<State, Data> {
    pub state: State,
    pub data: Data,
}

/// What a failed look-up hands on to `insert`, so that the state is hashed once.
pub(crate) struct Vacancy {
    hash: u32,
}

pub(crate) struct Registry<State, Data> {
    nodes: Vec<Node<State, Data>>,
    index: HashIndex,
    index_bytes: usize,
}

impl<State: Copy + Eq + Hash, Data> Registry<State, Data> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), index: HashIndex::default(), index_bytes: 0 }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<State, Data>>() + self.index_bytes
    }

    #[inline]
    pub fn find(&self, state: &State) -> Result<Id, Vacancy> {
        let hash = FxBuildHasher.hash_one(state) as u32;
        self.index.find(hash, |id| self[id].state == *state).ok_or(Vacancy { hash })
    }

    #[inline]
    pub fn insert(
        &mut self,
        vacancy: Vacancy,
        node: Node<State, Data>,
        budget: &mut Budget,
    ) -> Result<Id, Stop> {
        if self.index.is_full() {
            self.grow_index(budget)?;
        }
        let id = self.nodes.len() as Id;
        budget.push(&mut self.nodes, node)?;
        self.index.insert(vacancy.hash, id);
        budget.stats.stored += 1;
        Ok(id)
    }

    #[cold]
    fn grow_index(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let more = self.len().max(FIRST_CAPACITY);
        let capacity = self.len() + more;
        Id::try_from(capacity).map_err(|_| Stop::Memory)?;
        // The old table lives on until the new one is filled, so it is released afterwards.
        let bytes = HashIndex::bytes_for(capacity);
        budget.reserve(bytes)?;
        self.index.try_reserve(more).map_err(|_| Stop::Memory)?;
        budget.release(std::mem::replace(&mut self.index_bytes, bytes));
        Ok(())
    }

    /// Takes the states out, and leaves each one's data under its number.
    pub fn split(self) -> (Vec<State>, Registry<(), Data>) {
        let split = |Node { state, data }| (state, Node { state: (), data });
        let (states, nodes) = self.nodes.into_iter().map(split).unzip();
        (states, Registry { nodes, ..Registry::new() })
    }

    /// The states from a start to `end`, following `parent` back.
    pub fn path(&self, end: Id, parent: impl Fn(&Data) -> Parent) -> Vec<State> {
        let ids = std::iter::successors(Some(end), |&id| parent(&self[id].data).id());
        let mut path: Vec<_> = ids.map(|id| self[id].state).collect();
        path.reverse();
        path
    }
}

impl<State, Data> Index<Id> for Registry<State, Data> {
    type Output = Node<State, Data>;

    fn index(&self, id: Id) -> &Self::Output {
        &self.nodes[id as usize]
    }
}

impl<State, Data> IndexMut<Id> for Registry<State, Data> {
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.nodes[id as usize]
    }
}

/// An optional [`Id`] in four bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Parent(pub Id);

impl Parent {
    pub const NONE: Self = Self(Id::MAX);

    pub fn id(self) -> Option<Id> {
        (self != Self::NONE).then_some(self.0)
    }
}
