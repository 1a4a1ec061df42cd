//! IDA* (iterative-deepening A*), with a bounded transposition table and an explicit stack.
//!
//! Each round is a depth-first search that cuts off states whose f = cost + bound exceeds a
//! threshold. The next threshold is the least f that was cut off; it cannot exceed the optimum,
//! because an optimal path was cut off somewhere. A round that cuts nothing off has seen every
//! state.
//!
//! The transposition table holds the least cost at which each state was entered. A visit at a
//! higher cost is on no optimal path, and a second visit in one round at the same cost finds
//! nothing new, so both are pruned. Once the table is full, a state that is not in it is only
//! checked against the current path, to avoid cycles.

use std::cmp::Reverse;

use crate::memory::budget::Budget;
use crate::memory::registry::{Node, Registry};
use crate::{Cost, Estimate, Frontier, Heuristic, Monitor, Outcome, Search, Space, Stop};

/// The table stops growing at this size, or at a quarter of the memory limit.
const TABLE_BYTES: usize = 128 << 20;

/// Finds a cheapest path by deepening depth-first searches, in bounded memory.
pub fn idastar<S: Space, H: Heuristic<S::State>>(
    space: &S,
    heuristic: H,
    monitor: &Monitor,
) -> Search<S::State> {
    let search = IdaStar {
        space,
        heuristic,
        table: Registry::new(),
        pending: Vec::new(),
        path: Vec::new(),
        threshold: 0,
        least_cut_off: None,
    };
    Budget::run(monitor, |budget| search.run(budget))
}

/// An entry of the transposition table: the cheapest visit to a state, and the threshold of the
/// round that made it.
#[derive(Clone, Copy)]
struct BestVisit {
    cost: Cost,
    threshold: Cost,
}

/// A state on the depth-first stack, generated but not yet entered.
struct Pending<State, Memo> {
    state: State,
    cost: Cost,
    depth: usize,
    estimate: Estimate<Memo>,
}

impl<State, Memo> Pending<State, Memo> {
    fn total(&self) -> Cost {
        self.cost.saturating_add(self.estimate.bound)
    }
}

struct IdaStar<'a, S: Space, H: Heuristic<S::State>> {
    space: &'a S,
    heuristic: H,
    table: Registry<S::State, BestVisit>,
    pending: Vec<Pending<S::State, H::Memo>>,
    path: Vec<S::State>,
    threshold: Cost,
    least_cut_off: Option<Cost>,
}

impl<S: Space, H: Heuristic<S::State>> IdaStar<'_, S, H> {
    fn run(mut self, budget: &mut Budget) -> Result<Outcome<S::State>, Stop> {
        let estimates = self.space.starts().filter_map(|s| self.heuristic.estimate(&s, None));
        self.least_cut_off = estimates.map(|estimate| estimate.bound).min();
        budget.stats.start_bound = self.least_cut_off;
        while let Some(threshold) = self.least_cut_off.take() {
            self.threshold = threshold;
            budget.prove(threshold);
            if let Some(cost) = self.round(budget)? {
                return Ok(Outcome::Solved { cost, path: self.path });
            }
        }
        Ok(Outcome::Unsolvable)
    }

    /// One depth-first search. If it finds a goal, `path` leads there.
    fn round(&mut self, budget: &mut Budget) -> Result<Option<Cost>, Stop> {
        for start in self.space.starts() {
            self.offer(start, 0, None, budget)?;
        }
        while let Some(next) = self.pending.pop() {
            self.path.truncate(next.depth);
            if !self.enter(next.state, next.cost, budget)? {
                continue;
            }
            budget.push(&mut self.path, next.state)?;
            budget.trace(self.space, &next.state, next.cost, Some(next.estimate.bound), || {
                Frontier {
                    waiting: self.pending.iter().map(Pending::total).collect(),
                    threshold: Some(self.threshold),
                }
            });
            if self.space.is_goal(&next.state) {
                return Ok(Some(next.cost));
            }
            self.expand(&next, budget)?;
        }
        Ok(None)
    }

    /// Pushes the children of `parent` on the stack, the most promising on top.
    fn expand(
        &mut self,
        parent: &Pending<S::State, H::Memo>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.count_expansion()?;
        let first = self.pending.len();
        self.space.successors(&parent.state, |state, step| {
            budget.count_successor()?;
            self.offer(state, parent.cost.saturating_add(step), Some(parent), budget)
        })?;
        self.pending[first..].sort_by_key(|next| Reverse((next.total(), next.estimate.tie_break)));
        Ok(())
    }

    /// Pushes `state` on the stack, unless it is dominated, a dead end, or past the threshold.
    fn offer(
        &mut self,
        state: S::State,
        cost: Cost,
        parent: Option<&Pending<S::State, H::Memo>>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.table.find(&state).is_ok_and(|id| self.is_dominated(self.table[id].data, cost)) {
            return Ok(());
        }
        let from = parent.map(|parent| (&parent.state, &parent.estimate.memo));
        let Some(estimate) = self.heuristic.estimate(&state, from) else { return Ok(()) };
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let next = Pending { state, cost, depth, estimate };
        let total = next.total();
        if total <= self.threshold {
            return budget.push(&mut self.pending, next);
        }
        self.least_cut_off = Some(self.least_cut_off.map_or(total, |least| least.min(total)));
        Ok(())
    }

    /// Whether the `best` visit so far makes another one at this `cost` pointless.
    fn is_dominated(&self, best: BestVisit, cost: Cost) -> bool {
        best.cost < cost || (best.cost == cost && best.threshold == self.threshold)
    }

    /// Records a visit to `state` in the table. Returns `false` if the visit is to be pruned.
    fn enter(&mut self, state: S::State, cost: Cost, budget: &mut Budget) -> Result<bool, Stop> {
        let visit = BestVisit { cost, threshold: self.threshold };
        match self.table.find(&state) {
            Ok(id) if self.is_dominated(self.table[id].data, cost) => return Ok(false),
            Ok(id) => self.table[id].data = visit,
            Err(_) if self.table.bytes() >= TABLE_BYTES.min(budget.memory_limit() / 4) => {
                return Ok(!self.path.contains(&state));
            }
            Err(vacancy) => {
                self.table.insert(vacancy, Node { state, data: visit }, budget)?;
            }
        }
        Ok(true)
    }
}
