//! A*, with reopening of closed states.
//!
//! A state that is reached again more cheaply is reopened. So some state of an optimal path is
//! always open with its true cost g, and the least f = g + h among the open states never exceeds
//! the optimum. That makes the first goal popped optimal, and each f popped a proven lower bound,
//! even when the heuristic is not consistent.
//!
//! A bound that is slow to work out can be *deferred* until its state is popped (lazy A*). If it
//! raises f, the state goes back on the open list.
//!
//! In the code, g is `cost`, h is `bound` and f is `total`.

use crate::diving::{DivingList, Guide};
use crate::memory::budget::Budget;
use crate::memory::open_list::{Heap, Open, OpenList};
use crate::memory::registry::{Id, Node, Parent, Registry};
use crate::{
    Cost, Estimate, Frontier, Heuristic, Monitor, Outcome, Search, Space, Stats, Stop, Weight,
};

/// The first attempt of a diving search gets this many expansions, and more for each step of its bound.
const LEAST_ALLOWANCE: u64 = 2000;
const ALLOWANCE_PER_STEP: u64 = 3;

/// Finds a cheapest path, expanding the most promising state first.
pub fn astar<S: Space, H: Heuristic<S::State>>(
    space: &S,
    heuristic: H,
    monitor: &Monitor,
) -> Search<S::State> {
    weighted_astar(space, heuristic, Weight::ONE, monitor)
}

/// [`astar`] with f = g + W × h. The path that it finds costs at most W times the optimum, since
/// an open state of an optimal path always has an f of no more than that.
pub fn weighted_astar<S: Space, H: Heuristic<S::State>>(
    space: &S,
    heuristic: H,
    weight: Weight,
    monitor: &Monitor,
) -> Search<S::State> {
    let search = AStar { heuristic, weight, registry: Registry::new(), open: Heap::default() };
    Budget::run(monitor, |budget| search.run(space, budget))
}

/// [`astar`] for a bound that is nearly always exact, where the work is to find one path among the
/// very many states with the same f. It tries them depth first.
///
/// A dive cannot pass through the states of an earlier one, so a poor first dive can stand in the
/// way of all others. The search therefore starts afresh from time to time, with other preferences.
/// Each attempt may do half as much work again as the last, so one of them ends.
pub fn diving_astar<S: Space, H: Heuristic<S::State> + Copy>(
    space: &S,
    heuristic: H,
    guide: &impl Guide<S::State>,
    monitor: &Monitor,
) -> Search<S::State> {
    let depth = space.starts().filter_map(|start| guide.deferred_bound(&start)).min().unwrap_or(0);
    let mut allowance = LEAST_ALLOWANCE + ALLOWANCE_PER_STEP * u64::from(depth);
    let (mut stats, mut proven, mut attempt) = (Stats::default(), 0, 0);
    loop {
        let open = DivingList::new(guide, attempt, proven);
        let search = AStar { heuristic, weight: Weight::ONE, registry: Registry::new(), open };
        let limits = monitor.after_expansions(stats.expanded).with_expansion_limit(allowance);
        let Search { outcome, stats: own } = Budget::run(&limits, |budget| {
            budget.prove(proven);
            search.run(space, budget)
        });
        stats = stats.then(own);
        match outcome {
            Outcome::Stopped { cause: Stop::Expansions, lower_bound }
                if own.expanded == allowance =>
            {
                proven = lower_bound;
            }
            outcome => return Search { outcome, stats },
        }
        allowance = allowance.saturating_add(allowance / 2);
        attempt += 1;
    }
}

/// What A* stores for each state.
struct Record<Memo> {
    cost: Cost,
    parent: Parent,
    closed: bool,
    estimate: Estimate<Memo>,
}

struct AStar<State, H: Heuristic<State>, L> {
    heuristic: H,
    weight: Weight,
    registry: Registry<State, Record<H::Memo>>,
    open: L,
}

impl<State: Copy + Eq + std::hash::Hash, H: Heuristic<State>, L: OpenList<State>>
    AStar<State, H, L>
{
    fn run<S>(mut self, space: &S, budget: &mut Budget) -> Result<Outcome<State>, Stop>
    where
        S: Space<State = State>,
    {
        for start in space.starts() {
            self.reach(start, 0, Parent::NONE, budget)?;
        }
        budget.stats.start_bound = self.least_start_bound();
        // The highest f so far, and the expansions with that f. In the end it is the optimum.
        let (mut highest, mut at_highest) = (0, 0);
        while let Some((id, total)) = self.open.pop(budget)? {
            if !self.close(id, total, budget)? {
                continue;
            }
            let Node { state, data: Record { cost, estimate, .. } } = self.registry[id];
            budget.trace(space, &state, cost, Some(estimate.bound), || self.frontier());
            if total > highest {
                (highest, at_highest) = (total, 0);
            }
            if space.is_goal(&state) {
                budget.stats.expanded_below_optimum =
                    (self.weight == Weight::ONE).then_some(budget.stats.expanded - at_highest);
                let path = self.registry.path(id, |record| record.parent);
                return Ok(Outcome::Solved { cost, path });
            }
            budget.prove(self.weight.least_optimum(total));
            self.open.note_expansion(cost);
            budget.count_expansion()?;
            at_highest += u64::from(total == highest);
            space.successors(&state, |next, step| {
                budget.count_successor()?;
                self.reach(next, cost.saturating_add(step), Parent(id), budget)
            })?;
        }
        Ok(Outcome::Unsolvable)
    }

    /// The least bound in the registry, while that holds only the starts.
    fn least_start_bound(&self) -> Option<Cost> {
        let bound = |id| {
            let Node { state, data } = &self.registry[id];
            Some(self.open.deferred_bound(state)?.max(data.estimate.bound))
        };
        (0..self.registry.len() as Id).filter_map(bound).min()
    }

    fn frontier(&self) -> Frontier {
        let records = (0..self.registry.len() as Id).map(|id| &self.registry[id].data);
        let open = records.filter(|record| !record.closed);
        let waiting = open.map(|record| record.cost.saturating_add(record.estimate.bound));
        Frontier { waiting: waiting.collect(), threshold: None }
    }

    /// Closes a state that was popped with this `total`. Returns whether it is to be expanded now.
    #[inline]
    fn close(&mut self, id: Id, total: Cost, budget: &mut Budget) -> Result<bool, Stop> {
        let Node { state, data: record } = &mut self.registry[id];
        // Lazy deletion: a state that got cheaper has two entries, and one has been popped already.
        if std::mem::replace(&mut record.closed, true) {
            return Ok(false);
        }
        let Some(bound) = self.open.deferred_bound(state) else { return Ok(false) };
        record.estimate.bound = record.estimate.bound.max(bound);
        if record.cost.saturating_add(bound) <= total {
            return Ok(true);
        }
        record.closed = false;
        self.push(id, budget).map(|()| false)
    }

    /// Opens `state`, unless it is a dead end or was already reached as cheaply.
    #[inline]
    fn reach(
        &mut self,
        state: State,
        cost: Cost,
        parent: Parent,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let id = match self.registry.find(&state) {
            Ok(id) => {
                let record = &mut self.registry[id].data;
                if record.cost <= cost {
                    return Ok(());
                }
                record.cost = cost;
                record.parent = parent;
                record.closed = false;
                id
            }
            Err(vacancy) => {
                let from = parent.id().map(|id| &self.registry[id]);
                let from = from.map(|node| (&node.state, &node.data.estimate.memo));
                let Some(estimate) = self.heuristic.estimate(&state, from) else { return Ok(()) };
                let data = Record { cost, parent, closed: false, estimate };
                self.registry.insert(vacancy, Node { state, data }, budget)?
            }
        };
        self.push(id, budget)
    }

    #[inline]
    fn push(&mut self, id: Id, budget: &mut Budget) -> Result<(), Stop> {
        let Node { state, data: Record { cost, estimate, .. } } = &self.registry[id];
        let total = cost.saturating_add(self.weight.times(estimate.bound));
        self.open.push(
            Open { id, cost: *cost, total, tie_break: estimate.tie_break },
            state,
            budget,
        )
    }
}
