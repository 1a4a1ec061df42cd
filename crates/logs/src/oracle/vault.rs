//! The oracle for a vault.
//!
//! A state's distance to the goal comes from the graph of legs, which grows as states are asked
//! about. If that graph is too large, the solver is asked instead. A state's distance from the
//! start comes from `vault_costs`.

use itertools::Itertools;
use rtg_search::{Cost, Graph, Monitor, Space, Stop};

use crate::oracle::vault_costs::{Costs, VaultState, differences};
use crate::oracle::{BestMove, Oracle, Remaining, Unread};
use crate::read::entry::{Claim, LogEntry};
use crate::read::vault_state::{Coordinates, Place, WrittenState, has_place_for_each_robot};
use crate::report::Fault;
use rtg_core::ReadError;
use rtg_core::text::english::{count, list};
use rtg_core::vault::KeySet;
use rtg_core::vault::RobotCells;
use rtg_core::vault::Vault;
use rtg_core::vault::{Cell, Grid, Tile};
use rtg_core::vault::{FloodFill, FloodRules};
use rtg_core::vault::{LandmarkSpace, Landmarks, LegState};

/// The graph is given up if one question would add more states than this to it.
const MOST_STATES_ADDED: u64 = 500_000;
const MOST_CELLS_DRAWN: usize = 128 * 128;
/// Where robots can meet, a log's `@` or digit may be any of the starts. This cell, which lies in the
/// wall round the maze, stands for such a start. A line is only false if it is false of them all.
const SOME_START: Cell = 0;

pub(crate) struct VaultOracle<'a> {
    /// The whole vault. The `space` lacks the keys that the log calls free.
    vault: &'a Vault,
    space: LandmarkSpace<'a>,
    monitor: &'a Monitor<'a>,
    costs: Costs<'a>,
    /// The graph of legs, or `None` once it has grown too large.
    graph: Option<Graph<LegState>>,
    /// Where each robot can get with every door open.
    regions: Vec<FloodFill<'a>>,
}

impl<'a> VaultOracle<'a> {
    pub fn new(vault: &'a Vault, landmarks: &'a Landmarks<'a>, monitor: &'a Monitor<'a>) -> Self {
        let grid = landmarks.grid();
        let regions =
            grid.robots.iter().map(|&robot| landmarks.flooder.region(robot)).collect_vec();
        Self {
            vault,
            space: LandmarkSpace { landmarks, wanted: grid.keys },
            monitor,
            costs: Costs::new(landmarks, monitor),
            graph: Some(Graph::empty()),
            regions,
        }
    }

    fn grid(&self) -> &'a Grid {
        self.space.landmarks.grid()
    }

    /// The state with these `places`, in which each `@` is the start of a robot that has no other.
    /// If no two robots can meet, the cells show which robots those are.
    fn state(&self, places: &[Place], held: KeySet) -> VaultState {
        let starts = &self.grid().robots;
        if self
            .regions
            .iter()
            .any(|region| starts.iter().filter(|&&start| region.reaches(start)).count() > 1)
        {
            let cell = |place: &Place| match *place {
                Place::Cell(cell) => Some(cell),
                Place::Start => Some(SOME_START),
                Place::Done => None,
            };
            return VaultState::new(places.iter().map(cell), held);
        }
        let mut owned = vec![None; places.len()];
        let is_cell = |(_, place): &(usize, &Place)| matches!(place, Place::Cell(_));
        let (cells, others): (Vec<_>, Vec<_>) = places.iter().enumerate().partition(is_cell);
        for (nth, &place) in cells.into_iter().chain(others) {
            let fits = |&robot: &usize| match place {
                Place::Cell(cell) => self.regions[robot].reaches(cell),
                _ => true,
            };
            let free =
                std::iter::once(nth).chain(0..places.len()).filter(|&robot| owned[robot].is_none());
            let robot = free.find_or_first(fits).unwrap_or(nth);
            owned[robot] = Some(place);
        }
        let cell = |(place, &start)| match place {
            Some(Place::Cell(cell)) => Some(cell),
            Some(Place::Start) => Some(start),
            _ => None,
        };
        VaultState::new(owned.into_iter().zip(&self.grid().robots).map(cell), held)
    }

    /// Each state that `state` may stand for. There is at least one.
    fn meanings(&self, state: &VaultState) -> Vec<VaultState> {
        let known = || state.places.iter().copied().filter(|&place| place != Some(SOME_START));
        let starts = self
            .grid()
            .robots
            .iter()
            .copied()
            .map(Some)
            .combinations(state.places.len() - known().count());
        starts.map(|starts| VaultState::new(known().chain(starts), state.held)).collect()
    }

    /// The distance from a state without an unknown start to the goal.
    fn left(&mut self, state: &VaultState) -> Result<Option<Cost>, Stop> {
        let settled = self.settled(state);
        let cells = settled.robots.as_slice();
        let is_on_landmarks = cells.iter().all(|&cell| self.space.landmarks.index(cell).is_some());
        if self.space.is_goal(&settled) {
            Ok(Some(0))
        } else if cells.is_empty() || cells.iter().any(|&cell| self.is_wall(cell)) {
            Ok(None)
        } else if is_on_landmarks || self.graph.is_none() {
            self.left_from(settled)
        } else {
            // The many states with a robot between two landmarks are kept out of the graph.
            Ok(self.legs(&settled)?.into_iter().map(|(.., total)| total).min())
        }
    }

    /// The state without the robots that are done, and with the keys that the others stand on.
    fn settled(&self, state: &VaultState) -> LegState {
        let cells = state.places.iter().flatten().copied().collect_vec();
        LegState { robots: RobotCells::new(&cells), held: state.held | self.grid().keys_on(cells) }
    }

    /// The distance from `state` to the goal.
    fn left_from(&mut self, state: LegState) -> Result<Option<Cost>, Stop> {
        if let Some(graph) = &mut self.graph {
            let monitor = self.monitor.with_expansion_limit(MOST_STATES_ADDED);
            match graph.add(&self.space, state, &monitor) {
                Err(Stop::Expansions) => self.graph = None,
                id => return Ok(graph.remaining(id?)),
            }
        }
        state.distance(self.grid(), self.monitor)
    }

    /// The legs from `state` after which the goal can be reached, each with its length and with the
    /// least total from `state` to the goal.
    fn legs(&mut self, state: &LegState) -> Result<Vec<(LegState, Cost, Cost)>, Stop> {
        let mut found = Vec::new();
        self.space.successors(state, |next, cost| {
            found.push((next, cost));
            Ok::<_, Stop>(())
        })?;
        let graded = |(next, cost)| Ok(self.left_from(next)?.map(|left| (next, cost, cost + left)));
        found.into_iter().map(graded).filter_map(Result::transpose).collect()
    }

    fn name(&self, cell: Cell) -> String {
        match self.grid().tile(cell) {
            Tile::Key(key) => format!("key {key}"),
            _ if self.grid().robots.contains(&cell) => "the start".to_owned(),
            _ => {
                let (row, column) = self.grid().coordinates(cell);
                format!("row {}, column {} (from 1)", row + 1, column + 1)
            }
        }
    }

    fn walk_in_words(&self, steps: Cost, from: Cell, to: Cell) -> String {
        format!("{} from {} to {}", count(steps, "step"), self.name(from), self.name(to))
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.grid().tile(cell) == Tile::Wall
    }

    /// If just one robot's place differs between two states, its cell in each.
    fn only_walk(from: &VaultState, to: &VaultState) -> Option<(Cell, Cell)> {
        let [from, to] = differences(&from.places, &to.places);
        from.into_iter().zip(to).exactly_one().ok().and_then(|(from, to)| from.zip(to))
    }
}

impl Oracle for VaultOracle<'_> {
    type Convention = Coordinates;
    type State = VaultState;

    fn conventions(&self, first: &LogEntry) -> Result<Vec<(Coordinates, String)>, ReadError> {
        let grid = self.vault.grid();
        let start = VaultState::new(grid.robots.iter().copied().map(Some), KeySet::EMPTY);
        let readings =
            Coordinates::all().map(|way| Ok((way, WrittenState::parse(first.state, way, grid)?)));
        let (readings, errors): (Vec<_>, Vec<ReadError>) = readings.partition_result();
        let mut fitting = Vec::new();
        for (way, written) in &readings {
            let is_start =
                self.meanings(&self.state(&written.places, written.held)).contains(&start);
            // A memoised solver logs its start last.
            if is_start || matches!(first.claim, Claim::Left(_)) {
                if !written.has_coordinates {
                    return Ok(vec![(*way, "the keys that the robots stand on".to_owned())]);
                }
                fitting.push((*way, way.to_string()));
            }
        }
        if !fitting.is_empty() {
            return Ok(fitting);
        }
        let places = grid.robots.iter().map(|&robot| grid.coordinates(robot));
        let places = list(places.map(|(row, column)| format!("({},{})", row + 1, column + 1)));
        let differs = ReadError::inconsistent("the first visit is not the puzzle's start")
            .with_help(format!(
                "the start is at {places}, by row and column from 1, and has no keys. If your solver has this input, check its parser"
            ));
        Err(errors.into_iter().next().filter(|_| readings.is_empty()).unwrap_or(differs))
    }

    fn read(&self, coordinates: Coordinates, entry: &LogEntry) -> Result<VaultState, Unread> {
        let written = WrittenState::parse(entry.state, coordinates, self.vault.grid())?;
        Ok(self.state(&written.places, written.held & self.grid().keys))
    }

    fn begins_other_search(&self, coordinates: Coordinates, entry: &LogEntry) -> bool {
        match entry.claim {
            Claim::Reached(cost) => cost == 0 && self.read(coordinates, entry).is_err(),
            Claim::Left(_) => has_place_for_each_robot(entry.state, self.grid()) == Some(false),
        }
    }

    fn broken_rule(&self, state: &VaultState) -> Option<(Fault, String)> {
        let &wall = state
            .places
            .iter()
            .flatten()
            .find(|&&cell| cell != SOME_START && self.is_wall(cell))?;
        let reason = format!("a robot stands in the wall at {}", self.name(wall));
        Some((Fault::UnreachableState, reason))
    }

    fn cost_of(&mut self, state: &VaultState, claimed: Cost) -> Result<Option<Cost>, Stop> {
        if self.broken_rule(state).is_some() {
            return Ok(None);
        }
        let mut costs = Vec::new();
        for meaning in self.meanings(state) {
            costs.extend(self.costs.of(&meaning, claimed)?);
        }
        Ok(costs.into_iter().min())
    }

    fn remaining(&mut self, state: &VaultState) -> Result<Remaining, Stop> {
        let all: Vec<_> =
            self.meanings(state).iter().map(|meaning| self.left(meaning)).try_collect()?;
        Ok(Remaining::over(&all))
    }

    fn optimum(&mut self) -> Result<Option<Cost>, Stop> {
        self.vault.start().distance(self.monitor)
    }

    fn is_goal(&self, state: &VaultState) -> bool {
        self.space.is_goal(&self.settled(state))
    }

    fn best_moves(&mut self, state: &VaultState) -> Result<Vec<BestMove<VaultState>>, Stop> {
        let mut legs = Vec::new();
        for meaning in self.meanings(state) {
            // Only where there is a choice does it matter what each state costs.
            let cost = if meaning == *state { Some(0) } else { self.costs.of(&meaning, 0)? };
            let Some(cost) = cost else { continue };
            let found = self.legs(&self.settled(&meaning))?;
            legs.extend(
                found
                    .into_iter()
                    .map(|(next, steps, left)| (cost + left, meaning.clone(), next, steps)),
            );
        }
        let best_move = |(_, from, next, cost): (Cost, VaultState, LegState, Cost)| {
            let done = from.places.iter().copied().filter(Option::is_none);
            let next = VaultState::new(
                done.chain(next.robots.as_slice().iter().copied().map(Some)),
                next.held,
            );
            let (here, there) = Self::only_walk(&from, &next)?;
            let is_hidden = |cell: &Cell| from != *state && self.grid().robots.contains(cell);
            let as_shown = next
                .places
                .iter()
                .map(|place| place.map(|cell| if is_hidden(&cell) { SOME_START } else { cell }));
            let words = self.walk_in_words(cost, here, there);
            Some(BestMove {
                words,
                cost,
                picture: self.draw(&next),
                next: VaultState::new(as_shown, next.held),
            })
        };
        Ok(legs
            .into_iter()
            .min_set_by_key(|&(total, ..)| total)
            .into_iter()
            .filter_map(best_move)
            .collect())
    }

    fn illegal_move(
        &self,
        from: &VaultState,
        to: &VaultState,
        steps: Cost,
    ) -> Option<(u32, String)> {
        let grid = self.grid();
        let (here, there) =
            Self::only_walk(from, to).filter(|&(here, there)| here.min(there) != SOME_START)?;
        if from.held != to.held && from.held != to.held - grid.keys_on([there]) {
            return None;
        }
        let walk = self.walk_in_words(steps, here, there);
        let flooder = self.space.landmarks.flooder;
        let Some(route) = flooder.route(here, there, FloodRules::through(KeySet::ALL)) else {
            return Some((Cost::MAX, format!("it counts {walk}, but walls are in the way")));
        };
        let cells = route.iter().scan(here, |cell, &heading| {
            *cell = grid.neighbour(*cell, heading);
            Some(grid.tile(*cell))
        });
        let shut = cells.filter_map(|tile| match tile {
            Tile::Door(key) if !from.held.contains(key) => Some(format!("door {}", key.door())),
            _ => None,
        });
        let shut = list(shut);
        let length = route.len() as Cost;
        let words = if shut.is_empty() {
            format!("it counts {walk}, but the shortest way takes {length}")
        } else {
            let length = count(length, "step");
            format!("it counts {walk}, but the shortest way ({length}) is barred by {shut}")
        };
        Some((length.abs_diff(steps), words))
    }

    fn only_difference(&self, first: &VaultState, second: &VaultState) -> Option<&'static str> {
        let is_shared_key = |place: &Option<Cell>| {
            !self.grid().keys_on(*place).is_empty() && second.places.contains(place)
        };
        let shares_a_key = first.places.iter().any(is_shared_key);
        match first.places.len() {
            _ if first.held != second.held || first.places == second.places => None,
            1 => Some("where the robot stands"),
            _ if shares_a_key => Some("where the other robots stand"),
            _ => Some("where the robots stand"),
        }
    }

    /// A robot steps to a neighbouring cell, or walks to a key or a door.
    fn most_moves(&self, state: &VaultState) -> u64 {
        2 * u64::from(self.grid().keys.len()) + 4 * state.places.len() as u64
    }

    fn draw(&self, state: &VaultState) -> Vec<String> {
        let grid = self.grid();
        if grid.bytes.len() > MOST_CELLS_DRAWN || state.places.contains(&Some(SOME_START)) {
            return Vec::new();
        }
        let robots = state.places.iter().flatten().copied().collect();
        Grid { robots, ..grid.without(state.held, |_, key| state.held.contains(key)) }.rows()
    }

    fn bytes(&self) -> usize {
        self.costs.bytes() + self.graph.as_ref().map_or(0, Graph::bytes)
    }
}
