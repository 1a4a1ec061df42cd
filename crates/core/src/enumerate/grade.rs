//! Grades anyone's heuristic on a [`StateGraph`], which has the true distance of every state.
//!
//! Admissibility is decided on all states, and consistency on all moves. The search is the A* of
//! our own heuristics, on the same moves in the same order, so equal estimates give equal counts.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rtg_search::{Cost, Edge, Monitor, Outcome, Stats, Visit, astar};
use serde::Serialize;
use web_time::Instant;

use super::plain_state::PlainState;
use super::state_graph::StateGraph;
use crate::Answer;

/// An estimate may be this much above a whole number, and still count as that number.
const ROUNDING_ERROR: f64 = 1e-9;

/// How good a heuristic is on one puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    /// Whether no estimate is above the true distance.
    pub admissible: bool,
    /// Whether it is admissible, and no move lowers the estimate by more than the move costs.
    pub consistent: bool,
    /// The state nearest to the goal that is overestimated, or else the nearest inconsistent move.
    pub counterexample: Option<Counterexample>,
    /// The mean of the estimate over the true distance, on all states that are neither goals nor
    /// dead ends. It is `None` if there is no such state, or one is taken for a dead end.
    pub mean_ratio: Option<f64>,
    /// What A* found. A longer plan than the best gives bounds, and a missed one gives `None`.
    #[serde(skip)]
    pub answer: Option<Answer>,
    /// The work of that search.
    #[serde(skip)]
    pub stats: Stats,
    /// The time of that search, without that of working out the estimates.
    #[serde(skip)]
    pub time: Duration,
}

/// A state whose estimate is too high: above its true distance, or above a `cost` plus the
/// estimate of the `next` state.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the sentence above says what each field is")]
pub struct Counterexample {
    #[serde(flatten)]
    pub at: Estimated,
    pub cost: Option<Cost>,
    pub next: Option<Estimated>,
}

/// A state with its estimate and its true distance. `None` stands for a dead end.
#[derive(Clone, Debug, Serialize)]
pub struct Estimated {
    /// The state.
    pub state: PlainState,
    /// The estimate, rounded up.
    pub estimate: Option<Cost>,
    /// The fewest steps to the goal.
    pub remaining: Option<Cost>,
    /// The state, drawn.
    #[serde(skip)]
    pub picture: String,
}

/// A cost as a number that can be compared, with a dead end above all others.
fn ordered(cost: Option<Cost>) -> u64 {
    cost.map_or(u64::MAX, u64::from)
}

impl StateGraph {
    /// Grades a `heuristic`, which gives infinity for a dead end. Costs are whole numbers, so each
    /// estimate is rounded up. One that is negative or no number counts as 0.
    pub fn grade(&self, mut heuristic: impl FnMut(PlainState) -> f64, monitor: &Monitor) -> Grade {
        self.grade_by_id(|id| heuristic(self.plain_state(id)), monitor)
    }

    /// Like [`grade`](Self::grade), for a `heuristic` that is given each state's number.
    pub fn grade_by_id(&self, heuristic: impl FnMut(u32) -> f64, monitor: &Monitor) -> Grade {
        let whole =
            |value: f64| (value != f64::INFINITY).then(|| (value - ROUNDING_ERROR).ceil() as Cost);
        let estimates: Vec<_> = self.graph.ids().map(heuristic).map(whole).collect();
        let counterexample = self.counterexample(&estimates);
        let start = Instant::now();
        let (answer, stats) = self.search(&estimates, monitor);
        Grade {
            time: start.elapsed(),
            admissible: counterexample.as_ref().is_none_or(|found| found.next.is_some()),
            consistent: counterexample.is_none(),
            counterexample,
            mean_ratio: self.mean_ratio(&estimates),
            answer,
            stats,
        }
    }

    fn counterexample(&self, estimates: &[Option<Cost>]) -> Option<Counterexample> {
        let graph = &self.graph;
        let estimate = |id: u32| ordered(estimates[id as usize]);
        let remaining = |id: u32| ordered(graph.remaining(id));
        let too_high = graph.ids().filter(|&id| estimate(id) > remaining(id)).map(|id| (id, None));
        let too_steep = graph.ids().filter_map(|id| {
            let is_steep =
                |edge: &&Edge| estimate(id) > estimate(edge.id).saturating_add(edge.cost.into());
            Some((id, Some(graph.successors(id).iter().find(is_steep)?)))
        });
        let (id, edge) =
            too_high.chain(too_steep).min_by_key(|&(id, edge)| (edge.is_some(), remaining(id)))?;
        let estimated = |id: u32| Estimated {
            state: self.plain_state(id),
            estimate: estimates[id as usize],
            remaining: graph.remaining(id),
            picture: self.plain_state(id).draw(&self.puzzle),
        };
        let (cost, next) = edge.map(|edge| (edge.cost, estimated(edge.id))).unzip();
        Some(Counterexample { at: estimated(id), cost, next })
    }

    fn mean_ratio(&self, estimates: &[Option<Cost>]) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0);
        for (id, &estimate) in (0..).zip(estimates) {
            if let Some(remaining @ 1..) = self.graph.remaining(id) {
                sum += f64::from(estimate?) / f64::from(remaining);
                count += 1;
            }
        }
        (count > 0).then(|| sum / f64::from(count))
    }

    /// Runs A*, which proves nothing if the estimates are too high. So what it finds is held
    /// against the true optimum.
    fn search(&self, estimates: &[Option<Cost>], monitor: &Monitor) -> (Option<Answer>, Stats) {
        let optimum = self.graph.remaining(0);
        let below = AtomicU64::new(0);
        let count = |Visit { cost, bound, .. }: Visit| {
            let total = cost.saturating_add(bound.unwrap_or(0));
            below.fetch_add((Some(total) < optimum).into(), Ordering::Relaxed);
        };
        let heuristic = |&id: &u32| estimates[id as usize];
        let mut search = astar(&self.graph, heuristic, &monitor.with_sink(&count));
        search.stats.expanded_below_optimum = search.outcome.cost().map(|_| below.into_inner());
        let answer = match (search.outcome, optimum) {
            (Outcome::Solved { cost, .. }, Some(steps)) if cost > steps => {
                Some(Answer::Bounded { lower_bound: steps, upper_bound: cost })
            }
            (Outcome::Solved { cost, .. }, _) => Some(Answer::Solved { steps: cost }),
            (Outcome::Stopped { cause, lower_bound }, _) => {
                let lower_bound = lower_bound.min(optimum.unwrap_or(Cost::MAX));
                Some(Answer::Stopped { lower_bound, cause })
            }
            (Outcome::Unsolvable, Some(_)) => None,
            (Outcome::Unsolvable, None) => {
                Some(Answer::Unsolvable { reason: "no state leads to the goal".to_owned() })
            }
        };
        (answer, search.stats)
    }
}
