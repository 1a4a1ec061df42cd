//! [`StateGraph`]: every state of either puzzle with its true distances, as plain data.

use std::hash::Hash;
use std::rc::Rc;

use rtg_search::{Edge, Graph, Monitor, Space, Stop};
use serde::{Serialize, Serializer};

use crate::facility::method::heuristics;
use crate::facility::model::facility::Facility;
use crate::facility::solve::estimate;
use crate::facility::space::facility_space::FacilitySpace;
use crate::facility::space::selection::FacilitySpaceVisitor;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::position::Position;
use crate::vault::model::vault::Vault;
use crate::vault::space::cell_space::{CellSpace, CellSpaceVisitor, CellState};
use crate::vault::space::landmark_space::{LandmarkSpace, Landmarks, LegState};
use crate::{ExploreError, Heuristic, Puzzle};

/// The states that [`Enumeration`](crate::enumerate::Enumeration) counts, with their moves.
pub struct StateGraph {
    count: u32,
    heuristics: &'static [Heuristic],
    /// Makes the state with an id. The closure hides the type that the graph stores its states as.
    state: Box<dyn Fn(u32) -> GraphState>,
}

/// One state of a [`StateGraph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GraphState {
    /// Its number. The start has 0.
    pub id: u32,
    /// The state as its space describes it.
    pub state: String,
    /// The fewest steps from the start.
    pub depth: u32,
    /// The fewest steps to the goal; `None` for a dead end.
    pub remaining: Option<u32>,
    /// What each heuristic says is left; `None` if it sees a dead end.
    #[serde(serialize_with = "as_map")]
    pub heuristics: Vec<(Heuristic, Option<u32>)>,
    /// Where its moves lead, each state once.
    pub successors: Vec<Successor>,
}

fn as_map<S: Serializer>(values: &[(Heuristic, Option<u32>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(values.iter().copied())
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Successor {
    /// The number of that state.
    pub id: u32,
    /// The steps that the move takes.
    pub cost: u32,
}

impl StateGraph {
    /// With `symmetry`, a facility's states are taken up to renaming of elements. A vault's are
    /// each robot's cell and the keys held.
    #[inline]
    pub fn new(puzzle: &Puzzle, symmetry: bool, monitor: &Monitor) -> Result<Self, ExploreError> {
        Ok(match puzzle {
            Puzzle::Facility(facility) => match facility.unsafe_start() {
                Some(answer) => return Err(ExploreError::UnsafeStart(answer)),
                None => facility.on_space(symmetry, FacilityExplorer { facility, monitor })??,
            },
            Puzzle::Vault(vault) => vault.on_cells(VaultExplorer { vault, monitor })?,
        })
    }

    /// The graph in which a move is one robot's walk to its next key.
    #[inline]
    pub fn by_keys(vault: &Vault, monitor: &Monitor) -> Result<Self, Stop> {
        let graph = Flooder::run(vault.grid(), monitor, |flooder| {
            let landmarks = &Landmarks::new(flooder);
            Graph::explore(&LandmarkSpace { landmarks, wanted: vault.grid().keys }, monitor)
        })??;
        let heuristics = &[Heuristic::Span, Heuristic::Cut, Heuristic::Forest];
        let own = vault.clone();
        let describe = move |state: &LegState| state.by_keys(own.grid());
        Ok(Self::of(graph, describe, heuristics, vault_estimate(vault)))
    }

    fn of<State: Copy + Eq + Hash + 'static>(
        graph: Graph<State>,
        describe: impl Fn(&State) -> String + 'static,
        heuristics: &'static [Heuristic],
        estimate: impl Fn(Heuristic, &State) -> Option<u32> + 'static,
    ) -> Self {
        let count = graph.ids().end;
        let state = move |id| {
            let successor = |&Edge { id, cost }| Successor { id, cost };
            let mut successors: Vec<_> = graph.successors(id).iter().map(successor).collect();
            successors.sort_unstable();
            successors.dedup();
            let depth = graph.depth(id).unwrap_or(0);
            let remaining = graph.remaining(id);
            let state = graph.state(id);
            let heuristics = heuristics.iter().map(|&name| (name, estimate(name, state))).collect();
            GraphState { id, state: describe(state), depth, remaining, heuristics, successors }
        };
        Self { count, heuristics, state: Box::new(state) }
    }

    /// The heuristics that each state has a value for.
    pub fn heuristics(&self) -> &'static [Heuristic] {
        self.heuristics
    }

    /// Its states, in the order of their numbers.
    pub fn states(&self) -> impl ExactSizeIterator<Item = GraphState> {
        (0..self.count).map(&self.state)
    }
}

impl std::fmt::Debug for StateGraph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StateGraph").field("count", &self.count).finish_non_exhaustive()
    }
}

fn vault_estimate<const ROBOTS: usize>(
    vault: &Vault,
) -> impl Fn(Heuristic, &CellState<ROBOTS>) -> Option<u32> + use<ROBOTS> {
    let vault = vault.clone();
    move |heuristic, state| {
        let robots = state.robots.as_slice().iter().copied().collect();
        Position { vault: &vault, robots, held: state.held }.estimate(heuristic)
    }
}

struct FacilityExplorer<'a> {
    facility: &'a Facility,
    monitor: &'a Monitor<'a>,
}

impl FacilitySpaceVisitor for FacilityExplorer<'_> {
    type Output = Result<StateGraph, Stop>;

    fn visit(self, space: impl FacilitySpace) -> Self::Output {
        let graph = Graph::explore(&space, self.monitor)?;
        let rules = self.facility.rules;
        let space = Rc::new(space);
        let shared = Rc::clone(&space);
        let estimate =
            move |heuristic, state: &_| estimate(heuristic, &shared.census(state), rules);
        // The first heuristic is `none`.
        let heuristics = &heuristics(self.facility.rules)[1..];
        Ok(StateGraph::of(graph, move |state| space.describe(state), heuristics, estimate))
    }
}

struct VaultExplorer<'a> {
    vault: &'a Vault,
    monitor: &'a Monitor<'a>,
}

impl CellSpaceVisitor for VaultExplorer<'_> {
    type Output = Result<StateGraph, Stop>;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Self::Output {
        let graph = Graph::explore(&space, self.monitor)?;
        let describe = move |state: &_| space.describe(state);
        Ok(StateGraph::of(graph, describe, &[Heuristic::Span], vault_estimate(self.vault)))
    }
}
