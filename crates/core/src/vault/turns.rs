//! The default method for a vault: several exact methods take turns, until one of them finishes.
//!
//! No method is best on every maze. `cut` is the quickest where it is strong. `forest` copes with
//! loops and with robots that wait for each other, and the diagram with detours round shut doors.
//! Each turn starts afresh, and may do twice the work of that method's last one. So the whole costs
//! at most a constant times what the best method would. Work is counted in expansions and not in
//! time, so that every machine finds the same plan.

use arrayvec::ArrayVec;
use rtg_search::Stop;

use super::graph::key_map::KeyMap;
use super::greedy::{Tour, nearest_first};
use super::heuristic::cut::Cuts;
use super::searcher::{Searcher, Solution};
use crate::{Answer, Heuristic, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    AStar(Heuristic),
    Diagram,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    engine: Engine,
    expansions: u64,
    /// Whether the method gets further turns.
    repeats: bool,
}

/// The first round. Mazes of the usual kind need under a tenth of the first turn. The first two turns
/// take milliseconds, and the others about a second each.
const SCHEDULE: [Turn; 4] = [
    Turn { engine: Engine::AStar(Heuristic::Cut), expansions: 2000, repeats: false },
    Turn { engine: Engine::AStar(Heuristic::Forest), expansions: 500, repeats: false },
    Turn { engine: Engine::Diagram, expansions: 2_000_000, repeats: true },
    Turn { engine: Engine::AStar(Heuristic::Forest), expansions: 32_000, repeats: true },
];

impl Turn {
    /// `cut` counts nothing for a region that robots share, so its turn would be wasted there.
    fn suits(&self, map: &KeyMap) -> bool {
        self.engine != Engine::AStar(Heuristic::Cut) || !map.has_shared_region()
    }

    fn next(self) -> Option<Self> {
        self.repeats.then(|| Self { expansions: self.expansions.saturating_mul(2), ..self })
    }
}

/// Solves the maze, or stops with the best bound of any turn and the best plan that is known.
pub(super) fn take_turns(searcher: &Searcher, map: &KeyMap) -> Solution {
    // A stopped search still gives a plan. In a very large maze even the greedy one takes long, so it
    // is made first, before a limit has been reached.
    let mut best =
        map.site_paths.is_slow().then(|| nearest_first(map, searcher.monitor).ok()).flatten();
    let cuts = Cuts::new(map);
    let mut turns = ArrayVec::from(SCHEDULE);
    turns.retain(|turn| turn.suits(map));
    let mut so_far = stopped(Stop::Expansions);
    while let Some(turn) = turns.pop_at(0) {
        let left = searcher.monitor.after_expansions(so_far.stats.expanded);
        let limited =
            Searcher { monitor: &left.with_expansion_limit(turn.expansions), ..*searcher };
        let found = match turn.engine {
            Engine::AStar(heuristic) => limited.by_bound(map, &cuts, heuristic),
            Engine::Diagram => match best.take().map_or_else(|| nearest_first(map, &left), Ok) {
                Ok(tour) => limited.by_diagram(map, best.insert(tour)),
                Err(cause) => stopped(cause),
            },
        };
        let is_used_up = found.stats.expanded >= turn.expansions;
        so_far = so_far.then(found);
        match so_far.answer.distance() {
            Ok(_) => return so_far,
            Err(Stop::Expansions) if is_used_up => turns.extend(turn.next()),
            // Another method may need less memory.
            Err(Stop::Memory) => {}
            Err(_) => break,
        }
        tracing::info!(?turn, "this turn did not finish");
    }
    let best = best.or_else(|| nearest_first(map, searcher.monitor).ok());
    Solution { plan: best.map(|Tour { pickups, .. }| pickups), ..so_far }
}

/// The result of a turn that was stopped before it had proven anything.
fn stopped(cause: Stop) -> Solution {
    Solution::without_search(Answer::Stopped { lower_bound: 0, cause }, Technique::Reachability)
}
