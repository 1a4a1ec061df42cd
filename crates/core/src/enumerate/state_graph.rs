//! [`StateGraph`]: every state of either puzzle with its true distances, as plain data.

use rtg_search::{Edge, Graph, Monitor, Space, Stop};
use serde::{Serialize, Serializer};

use super::enumeration::count;
use super::plain_state::PlainState;
use crate::facility::method::heuristics;
use crate::facility::model::building::Rules;
use crate::facility::solve::estimate;
use crate::facility::space::facility_space::FacilitySpace;
use crate::facility::space::selection::FacilitySpaceVisitor;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::grid::Grid;
use crate::vault::model::keys::KeySet;
use crate::vault::model::position::Position;
use crate::vault::model::vault::Vault;
use crate::vault::space::cell_space::{CellSpace, CellSpaceVisitor, CellState};
use crate::vault::space::landmark_space::{LandmarkSpace, Landmarks};
use crate::{ExploreError, Heuristic, Puzzle};

/// No state takes less memory in a graph, with its place in the index and its two distances.
const LEAST_BYTES_PER_STATE: u128 = 48;

/// The states that [`Enumeration`](crate::enumerate::Enumeration) counts, with their moves.
pub struct StateGraph {
    pub(super) puzzle: Puzzle,
    pub(super) graph: Graph<()>,
    heuristics: &'static [Heuristic],
    states: Box<dyn States>,
}

/// The states of a graph by their numbers. This trait hides the type that they are stored as.
trait States {
    fn describe(&self, id: usize) -> String;
    fn plain(&self, id: usize) -> PlainState;
    fn estimate(&self, id: usize, heuristic: Heuristic) -> Option<u32>;
}

/// The moves between numbered states, and those states.
type Explored = (Graph<()>, Box<dyn States>);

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
    /// With `symmetry`, a facility's states are taken up to renaming of elements. A vault's go from
    /// key to key: a move is one robot's walk to its next key.
    #[inline]
    pub fn new(puzzle: &Puzzle, symmetry: bool, monitor: &Monitor) -> Result<Self, ExploreError> {
        let least_bytes = least_states(puzzle, monitor)?.saturating_mul(LEAST_BYTES_PER_STATE);
        monitor.check(least_bytes.try_into().unwrap_or(usize::MAX))?;
        let ((graph, states), heuristics) = match puzzle {
            Puzzle::Facility(facility) => {
                if let Some(answer) = facility.unsafe_start() {
                    return Err(ExploreError::UnsafeStart(answer));
                }
                let explorer = FacilityExplorer { rules: facility.rules, monitor };
                (facility.on_space(symmetry, explorer)??, heuristics(facility.rules))
            }
            Puzzle::Vault(vault) => (by_keys(vault, monitor)?, crate::vault::method::HEURISTICS),
        };
        // The first heuristic is `none`.
        Ok(Self { puzzle: puzzle.clone(), graph, heuristics: &heuristics[1..], states })
    }

    /// The graph in which a move is one step of one robot.
    #[inline]
    pub fn by_cells(vault: &Vault, monitor: &Monitor) -> Result<Self, Stop> {
        let (graph, states) = vault.on_cells(VaultExplorer { vault, monitor })?;
        Ok(Self { puzzle: vault.clone().into(), graph, heuristics: &[Heuristic::Span], states })
    }

    /// The heuristics that each state has a value for.
    pub fn heuristics(&self) -> &'static [Heuristic] {
        self.heuristics
    }

    /// The numbers of its states. The start has 0.
    pub fn ids(&self) -> std::ops::Range<u32> {
        self.graph.ids()
    }

    /// The state with that `id`, in plain numbers.
    ///
    /// # Panics
    /// If the `id` is not among the [`ids`](Self::ids).
    pub fn plain_state(&self, id: u32) -> PlainState {
        self.states.plain(id as usize)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.graph.bytes()
    }

    /// Its states, in the order of their numbers.
    pub fn states(&self) -> impl ExactSizeIterator<Item = GraphState> {
        self.ids().map(|id| {
            let successor = |&Edge { id, cost }| Successor { id, cost };
            let mut successors: Vec<_> = self.graph.successors(id).iter().map(successor).collect();
            successors.sort_unstable();
            successors.dedup();
            let estimate = |&name| (name, self.states.estimate(id as usize, name));
            GraphState {
                id,
                state: self.states.describe(id as usize),
                depth: self.graph.depth(id).unwrap_or(0),
                remaining: self.graph.remaining(id),
                heuristics: self.heuristics.iter().map(estimate).collect(),
                successors,
            }
        })
    }
}

impl std::fmt::Debug for StateGraph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.graph.fmt(f)
    }
}

/// A lower bound on the number of states that is quick to find, so that a hopeless graph is refused
/// at once. A robot can go back after a key, so any subset of the first keys can be held.
fn least_states(puzzle: &Puzzle, monitor: &Monitor) -> Result<u128, Stop> {
    let Puzzle::Vault(vault) = puzzle else { return Ok(count(puzzle, true).unwrap_or(1)) };
    let first_keys: KeySet = vault.start().next_legs(monitor)?.iter().map(|leg| leg.key).collect();
    Ok(1 << first_keys.len())
}

struct FacilityExplorer<'a> {
    rules: Rules,
    monitor: &'a Monitor<'a>,
}

impl FacilitySpaceVisitor for FacilityExplorer<'_> {
    type Output = Result<Explored, Stop>;

    fn visit(self, space: impl FacilitySpace) -> Self::Output {
        let (states, graph) = Graph::explore(&space, self.monitor)?.into_numbered();
        Ok((graph, Box::new(FacilityStates { space, rules: self.rules, states })))
    }
}

struct FacilityStates<S: Space> {
    space: S,
    rules: Rules,
    states: Vec<S::State>,
}

impl<S: FacilitySpace> States for FacilityStates<S> {
    fn describe(&self, id: usize) -> String {
        self.space.describe(&self.states[id])
    }

    fn plain(&self, id: usize) -> PlainState {
        PlainState::of_facility(&self.space, &self.states[id])
    }

    fn estimate(&self, id: usize, heuristic: Heuristic) -> Option<u32> {
        estimate(heuristic, &self.space.census(&self.states[id]), self.rules)
    }
}

#[inline]
fn by_keys(vault: &Vault, monitor: &Monitor) -> Result<Explored, Stop> {
    let (states, graph) = Flooder::run(vault.grid(), monitor, |flooder| {
        let landmarks = &Landmarks::new(flooder);
        Graph::explore(&LandmarkSpace { landmarks, wanted: vault.grid().keys }, monitor)
    })??
    .into_numbered();
    let describe = CellState::by_keys;
    Ok((graph, Box::new(VaultStates { vault: vault.clone(), states, describe })))
}

struct VaultExplorer<'a> {
    vault: &'a Vault,
    monitor: &'a Monitor<'a>,
}

impl CellSpaceVisitor for VaultExplorer<'_> {
    type Output = Result<Explored, Stop>;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Self::Output {
        let (states, graph) = Graph::explore(&space, self.monitor)?.into_numbered();
        let describe = CellState::by_cells;
        Ok((graph, Box::new(VaultStates { vault: self.vault.clone(), states, describe })))
    }
}

struct VaultStates<const ROBOTS: usize> {
    vault: Vault,
    states: Vec<CellState<ROBOTS>>,
    describe: fn(&CellState<ROBOTS>, &Grid) -> String,
}

impl<const ROBOTS: usize> States for VaultStates<ROBOTS> {
    fn describe(&self, id: usize) -> String {
        (self.describe)(&self.states[id], self.vault.grid())
    }

    fn plain(&self, id: usize) -> PlainState {
        PlainState::of_vault(self.vault.grid(), &self.states[id])
    }

    fn estimate(&self, id: usize, heuristic: Heuristic) -> Option<u32> {
        let CellState { robots, held } = self.states[id];
        let robots = robots.as_slice().iter().copied().collect();
        Position { vault: &self.vault, robots, held }.estimate(heuristic)
    }
}
