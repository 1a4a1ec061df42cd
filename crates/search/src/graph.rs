//! A space made explicit: every state, every move, and the true distances.
//!
//! States are numbered in breadth-first order. Dijkstra's algorithm from the starts gives each
//! state's *depth*. Run from the goals against the moves, it gives the cost that is *remaining*.
//!
//! A graph holds all successors of its states. So a state that is added later is no successor of
//! an earlier one, and changes none of their distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use crate::memory::budget::Budget;
use crate::memory::registry::{Id, Node, Registry};
use crate::{Cost, Monitor, Space, Stop};

/// A move, as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The state at its other end.
    pub id: u32,
    /// The cost of the move.
    pub cost: Cost,
}

/// All the states that can be reached from a space's starts, which have the first numbers.
pub struct Graph<State> {
    /// Each state is stored with the index at which its edges end. They begin where those of the
    /// state before it end.
    registry: Registry<State, usize>,
    edges: Vec<Edge>,
    depths: Vec<Option<Cost>>,
    remaining: Vec<Option<Cost>>,
    bytes: usize,
}

impl<State: Copy + Eq + Hash> Graph<State> {
    /// A graph without states, to [`add`](Self::add) to.
    pub fn empty() -> Self {
        Self {
            registry: Registry::new(),
            edges: Vec::new(),
            depths: Vec::new(),
            remaining: Vec::new(),
            bytes: 0,
        }
    }

    /// The whole of a `space`. It goes on through the goals.
    pub fn explore(space: &impl Space<State = State>, monitor: &Monitor) -> Result<Self, Stop> {
        let mut graph = Self::empty();
        let mut budget = Budget::new(monitor, 0);
        let starts: Result<Vec<_>, _> =
            space.starts().map(|start| graph.number(start, &mut budget)).collect();
        let starts = starts?.into_iter().map(|id| Edge { id, cost: 0 });
        graph.complete(space, &mut budget)?;
        let mut depths = std::mem::take(&mut graph.depths);
        dijkstra(starts, &mut depths, |id| graph.successors(id).iter().copied(), &mut budget)?;
        Ok(Self { depths, bytes: budget.bytes(), ..graph })
    }

    /// The number of `state`. If it is new, it is added with all that it leads to, and those states
    /// have no depth. After an error the graph is empty.
    pub fn add(
        &mut self,
        space: &impl Space<State = State>,
        state: State,
        monitor: &Monitor,
    ) -> Result<u32, Stop> {
        if let Some(id) = self.find(&state) {
            return Ok(id);
        }
        let mut graph = std::mem::replace(self, Self::empty());
        let mut budget = Budget::new(monitor, graph.bytes);
        let id = graph.number(state, &mut budget)?;
        graph.complete(space, &mut budget)?;
        *self = Self { bytes: budget.bytes(), ..graph };
        Ok(id)
    }

    /// The numbers of all its states.
    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.registry.len() as Id
    }

    /// The number of `state`, if it is in the graph.
    pub fn find(&self, state: &State) -> Option<u32> {
        self.registry.find(state).ok()
    }

    /// The state with this number.
    pub fn state(&self, id: u32) -> &State {
        &self.registry[id].state
    }

    /// The moves from a state, in the order of its space.
    pub fn successors(&self, id: u32) -> &[Edge] {
        let start = id.checked_sub(1).map_or(0, |before| self.registry[before].data);
        &self.edges[start..self.registry[id].data]
    }

    /// The least cost from a start to this state.
    pub fn depth(&self, id: u32) -> Option<Cost> {
        self.depths[id as usize]
    }

    /// The least cost from this state to a goal, or `None` for a dead end.
    pub fn remaining(&self, id: u32) -> Option<Cost> {
        self.remaining[id as usize]
    }

    /// The memory that the graph takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The states in the order of their numbers, and the graph of those numbers alone.
    pub fn into_numbered(self) -> (Vec<State>, Graph<()>) {
        let Self { registry, edges, depths, remaining, bytes } = self;
        let (states, registry) = registry.split();
        (states, Graph { registry, edges, depths, remaining, bytes })
    }

    fn number(&mut self, state: State, budget: &mut Budget) -> Result<Id, Stop> {
        let found = self.registry.find(&state);
        found.or_else(|vacancy| self.registry.insert(vacancy, Node { state, data: 0 }, budget))
    }

    /// Expands the states that have only been numbered, and all that they lead to.
    fn complete(
        &mut self,
        space: &impl Space<State = State>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let first = self.remaining.len() as Id;
        let mut id = first;
        while self.ids().contains(&id) {
            budget.count_expansion()?;
            let state = *self.state(id);
            space.successors(&state, |next, cost| {
                budget.count_successor()?;
                let id = self.number(next, budget)?;
                budget.push(&mut self.edges, Edge { id, cost })
            })?;
            self.registry[id].data = self.edges.len();
            budget.push(&mut self.depths, None)?;
            budget.push(&mut self.remaining, None)?;
            id += 1;
        }
        self.find_remaining(first, space, budget)
    }

    /// Works out the remaining costs of the states from `first` on. A path from one of them ends
    /// on a goal among them, or goes on to an earlier state, whose remaining cost is known.
    fn find_remaining(
        &mut self,
        first: Id,
        space: &impl Space<State = State>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut ends = Vec::new();
        let mut reversed = Vec::new();
        for id in first..self.ids().end {
            if space.is_goal(self.state(id)) {
                budget.push(&mut ends, Edge { id, cost: 0 })?;
            }
            for &Edge { id: next, cost } in self.successors(id) {
                match self.remaining(next) {
                    Some(rest) => {
                        budget.push(&mut ends, Edge { id, cost: cost.saturating_add(rest) })?
                    }
                    None => budget.push(&mut reversed, (next, Edge { id, cost }))?,
                }
            }
        }
        reversed.sort_unstable_by_key(|&(next, _)| next);
        let predecessors = |id| {
            let from = &reversed[reversed.partition_point(|&(next, _)| next < id)..];
            from.iter().take_while(move |&&(next, _)| next == id).map(|&(_, edge)| edge)
        };
        dijkstra(ends.iter().copied(), &mut self.remaining, predecessors, budget)?;
        budget.free(ends);
        budget.free(reversed);
        Ok(())
    }
}

/// A graph's numbers are a space with the same moves in the same order. So a search of it does just
/// what it would do on the original, provided that no move is free.
impl Space for Graph<()> {
    type State = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        self.ids().take_while(|&id| self.depth(id) == Some(0))
    }

    fn is_goal(&self, &id: &u32) -> bool {
        self.remaining(id) == Some(0)
    }

    fn successors<E>(
        &self,
        &id: &u32,
        mut visit: impl FnMut(u32, Cost) -> Result<(), E>,
    ) -> Result<(), E> {
        Graph::successors(self, id).iter().try_for_each(|edge| visit(edge.id, edge.cost))
    }
}

impl<State> std::fmt::Debug for Graph<State> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Graph").field("states", &self.depths.len()).finish_non_exhaustive()
    }
}

/// Fills in the `distances` from the `sources`, each of which begins at its own cost.
fn dijkstra<Edges: Iterator<Item = Edge>>(
    sources: impl Iterator<Item = Edge>,
    distances: &mut [Option<Cost>],
    edges: impl Fn(Id) -> Edges,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut open = BinaryHeap::new();
    for Edge { id, cost } in sources {
        if lower(&mut distances[id as usize], cost) {
            budget.push(&mut open, Reverse((cost, id)))?;
        }
    }
    while let Some(Reverse((distance, from))) = open.pop() {
        budget.check_now_and_then()?;
        if distances[from as usize] != Some(distance) {
            continue;
        }
        for edge in edges(from) {
            let cost = distance.saturating_add(edge.cost);
            if lower(&mut distances[edge.id as usize], cost) {
                budget.push(&mut open, Reverse((cost, edge.id)))?;
            }
        }
    }
    budget.free(open.into_vec());
    Ok(())
}

/// Lowers the `known` distance to `cost`, and returns whether that changed it.
fn lower(known: &mut Option<Cost>, cost: Cost) -> bool {
    let is_lower = known.is_none_or(|known| cost < known);
    if is_lower {
        *known = Some(cost);
    }
    is_lower
}
