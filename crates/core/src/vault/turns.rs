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

#[derive(Clone, Copy)]
struct Turn {
    engine: Engine,
    expansions: u64,
    /// Whether the method gets further turns.
    repeats: bool,
    /// Whether the turn is worth taking on this maze.
    suits: fn(&KeyMap) -> bool,
}

const CUT: Engine = Engine::AStar(Heuristic::Cut);
const FOREST: Engine = Engine::AStar(Heuristic::Forest);

/// The first round. Mazes of the usual kind need under a tenth of the first turn. The first two turns
/// take milliseconds, the next two a few tenths of a second at most, and the others about a second.
const SCHEDULE: [Turn; 6] = [
    Turn { engine: CUT, expansions: 2000, repeats: false, suits: has_only_lone_robots },
    Turn { engine: FOREST, expansions: 500, repeats: false, suits: |_| true },
    Turn { engine: Engine::Diagram, expansions: 100_000, repeats: false, suits: few_robots_meet },
    Turn { engine: FOREST, expansions: 9000, repeats: false, suits: few_robots_meet },
    Turn { engine: Engine::Diagram, expansions: 2_000_000, repeats: true, suits: |_| true },
    Turn { engine: FOREST, expansions: 32_000, repeats: true, suits: |_| true },
];

/// `cut` counts nothing for a region that robots share, so its turn would be wasted there.
fn has_only_lone_robots(map: &KeyMap) -> bool {
    !map.has_shared_region()
}

/// A few robots often wait for each other, which the diagram's bound does not see. Many robots seldom
/// have to, and they make each expansion of `forest` slow.
fn few_robots_meet(map: &KeyMap) -> bool {
    map.has_shared_region() && map.trees.robot_locations.len() <= 4
}

impl Turn {
    fn next(self) -> Option<Self> {
        self.repeats.then(|| Self { expansions: self.expansions.saturating_mul(2), ..self })
    }
}

/// Solves the maze, or stops with the best bound of any turn and the best plan that is known.
pub(super) fn take_turns(searcher: &Searcher, map: &KeyMap) -> Solution {
    let mut best = None;
    let cuts = Cuts::new(map);
    let mut turns = ArrayVec::from(SCHEDULE);
    turns.retain(|turn| (turn.suits)(map));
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
        tracing::info!(?turn.engine, turn.expansions, "this turn did not finish");
    }
    Solution { plan: best.map(|Tour { pickups, .. }| pickups), ..so_far }
}

/// The result of a turn that was stopped before it had proven anything.
fn stopped(cause: Stop) -> Solution {
    Solution::without_search(Answer::Stopped { lower_bound: 0, cause }, Technique::Reachability)
}
