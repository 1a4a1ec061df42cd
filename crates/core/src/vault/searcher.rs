//! The exact methods for a vault. Each searches its own state space, and all give a plan in one form.

use rtg_search::{Blind, Monitor, Search, Stop};

use super::diagram;
use super::graph::key_map::KeyMap;
use super::greedy::Tour;
use super::heuristic::cut::Cuts;
use super::heuristic::forest::{Forests, OneRobotForests};
use super::heuristic::span::span;
use super::model::flood_fill::Flooder;
use super::model::leg::Pickup;
use super::model::vault::Vault;
use super::space::cell_space::{CellSpace, CellSpaceVisitor, CellState};
use super::space::key_space::KeySpace;
use super::space::key_state::KeyState;
use super::space::landmark_space::{LandmarkSpace, Landmarks};
use crate::common::solved::Solved;
use crate::{Algorithm, Answer, Heuristic, Method, Technique};

/// A result whose plan does not depend on the space that was searched.
pub(super) type Solution = Solved<Vec<Pickup>>;

impl Solution {
    fn new<S>(
        search: Search<S>,
        method: Method,
        pickups: impl FnOnce(&[S]) -> Vec<Pickup>,
    ) -> Self {
        let why_unsolvable = || "no order of the keys can be walked".to_owned();
        Solved::of(search, Technique::Search(method), why_unsolvable)
            .map_plan(|path| pickups(&path))
    }

    /// This search followed by a `later` one of the same maze.
    pub(super) fn then(self, mut later: Self) -> Self {
        if let (Answer::Stopped { lower_bound: earlier, .. }, Answer::Stopped { lower_bound, .. }) =
            (self.answer, &mut later.answer)
        {
            *lower_bound = earlier.max(*lower_bound);
        }
        Self { stats: self.stats.then(later.stats), ..later }
    }
}

pub(super) struct Searcher<'a> {
    pub method: Method,
    pub monitor: &'a Monitor<'a>,
}

impl Searcher<'_> {
    /// Searches from key to key under the `heuristic`, which is `cut` or `forest`.
    pub fn by_bound(&self, map: &KeyMap, cuts: &Cuts, heuristic: Heuristic) -> Solution {
        let space = KeySpace::with_fixed_last_key(map);
        match heuristic {
            Heuristic::Cut => self.by_keys(&space, cuts, heuristic),
            _ if map.has_shared_region() => {
                self.by_keys(&space, Forests::new(map, cuts), heuristic)
            }
            _ => self.by_keys(&space, OneRobotForests::new(map, cuts), heuristic),
        }
    }

    /// Searches the `space` under the `bound` of that `name`.
    pub fn by_keys(
        &self,
        space: &KeySpace,
        bound: impl rtg_search::Heuristic<KeyState>,
        name: Heuristic,
    ) -> Solution {
        let search = self.method.run(space, bound, self.monitor);
        Solution::new(search, self.method.searched_with(name), |path| space.pickups(path))
    }

    /// Searches from key to key, and prunes nothing.
    pub fn by_all_legs(&self, vault: &Vault) -> Result<Solution, Stop> {
        let search = Flooder::run(vault.grid(), self.monitor, |flooder| {
            let space =
                LandmarkSpace { landmarks: &Landmarks::new(flooder), wanted: vault.grid().keys };
            self.method.run(&space, Blind, self.monitor)
        })?;
        Ok(Solution::new(search, self.method.searched_with(Heuristic::None), CellState::pickups))
    }

    /// Improves the `best` plan with the decision diagram.
    pub fn by_diagram(&self, map: &KeyMap, best: &mut Tour) -> Solution {
        let search = diagram::search(map, best, self.monitor);
        let method = self.method.with_algorithm(Algorithm::Diagram).with_heuristic(Heuristic::None);
        Solved { plan: Some(best.pickups.clone()), ..Solution::new(search, method, |_| Vec::new()) }
    }
}

impl CellSpaceVisitor for &Searcher<'_> {
    type Output = Solution;

    fn visit<const ROBOTS: usize>(self, space: CellSpace<ROBOTS>) -> Solution {
        let grid = space.grid();
        let bound = |state: &CellState<ROBOTS>| {
            Some(span(grid, state.robots.as_slice(), grid.keys - state.held))
        };
        let search = self.method.run(&space, bound, self.monitor);
        let is_blind = self.method.algorithm == Algorithm::Bfs;
        let heuristic = if is_blind { Heuristic::None } else { Heuristic::Span };
        Solution::new(search, self.method.searched_with(heuristic), CellState::pickups)
    }
}
