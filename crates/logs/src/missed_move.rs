//! Explains a wrong answer from a log in which no line is false.
//!
//! A visit is *on a best plan* if its cost and its distance to the goal add up to the optimum. The
//! visit to the start always is. If the answer is too high, the deepest such visit is not a goal.
//! So a best plan goes on from it, and that plan's next state was never visited at its true cost.
//! That is where the search went wrong.

use rtg_search::{Cost, Monitor, Stop};

use crate::oracle::{BestMove, Oracle};
use crate::report::{Fault, Finding, LogOptions};
use crate::visited::{Arrival, Visited};

const WHAT_IS_UNKNOWN: &str = "The log does not show whether the search made that move, or at what \
    cost. To tell, log each state when it is queued too.";

/// The fault that an `answer` shows, if it is not the `optimum`.
pub(crate) fn judge_answer<O: Oracle>(
    answer: Option<u64>,
    optimum: Option<Cost>,
    oracle: &mut O,
    visited: &Visited<O::State>,
    options: &LogOptions,
    monitor: &Monitor,
) -> Result<Option<Finding>, Stop> {
    let wrong = |reason: &str| Ok(Some(Finding::new(Fault::WrongAnswer, None, reason)));
    let optimum = match optimum {
        _ if answer == optimum.map(u64::from) => return Ok(None),
        None => {
            return wrong(
                "the solver gave a number, but this puzzle cannot be solved, and no line of the \
                 log is false; check the test for the goal",
            );
        }
        Some(optimum) if answer.is_some_and(|answer| answer < optimum.into()) => {
            return wrong(
                "the answer is too low, though no cost in the log is too low; check the test for \
                 the goal, and which number is printed",
            );
        }
        Some(optimum) => optimum,
    };
    let deepest = deepest_on_best_plans(optimum, oracle, visited, monitor)?;
    let mut moves = Vec::new();
    for (state, arrival) in deepest {
        if oracle.is_goal(state) {
            let reason = "the goal is visited here at its least cost, but the solver gave another \
                          answer; check the test for the goal, and which number is printed";
            return Ok(Some(Finding::new(Fault::WrongAnswer, arrival.line, reason)));
        }
        moves.extend(oracle.best_moves(state)?.into_iter().map(|best| (state, arrival, best)));
    }
    let came_late = moves.iter().position(|(_, _, best)| visited.arrival(&best.next).is_some());
    let Some((state, arrival, best)) = moves.into_iter().nth(came_late.unwrap_or(0)) else {
        return wrong("the answer is too high, and no visit of the log shows why");
    };
    let goes_further = visited.reached().any(|(_, other)| other.cost > arrival.cost + best.cost);
    if answer.is_some() && !goes_further && came_late.is_none() && !oracle.is_goal(&best.next) {
        return wrong("the answer is too high, but the log ends before the search goes wrong");
    }
    Ok(Some(explain(state, arrival, &best, oracle, visited, options)))
}

/// Of the visits that are on a best plan, those with the highest cost.
fn deepest_on_best_plans<'v, O: Oracle>(
    optimum: Cost,
    oracle: &mut O,
    visited: &'v Visited<O::State>,
    monitor: &Monitor,
) -> Result<Vec<(&'v O::State, Arrival)>, Stop> {
    let mut visits: Vec<_> =
        visited.reached().filter(|(_, arrival)| arrival.cost <= optimum).collect();
    visits.sort_by_key(|(_, arrival)| std::cmp::Reverse(arrival.cost));
    let mut deepest = Vec::new();
    for equally_deep in visits.chunk_by(|(_, a), (_, b)| a.cost == b.cost) {
        for &(state, arrival) in equally_deep {
            monitor.check(visited.bytes() + oracle.bytes())?;
            if oracle.remaining(state)?.least.is_some_and(|least| least <= optimum - arrival.cost) {
                deepest.push((state, arrival));
            }
        }
        if !deepest.is_empty() {
            break;
        }
    }
    Ok(deepest)
}

/// The finding that the `best` move from the `state` of that `arrival` was lost.
fn explain<O: Oracle>(
    state: &O::State,
    arrival: Arrival,
    best: &BestMove<O::State>,
    oracle: &O,
    visited: &Visited<O::State>,
    options: &LogOptions,
) -> Finding {
    let Arrival { cost, line } = arrival;
    let due = cost + best.cost;
    let late = visited.arrival(&best.next);
    let finding = match late {
        Some(late) => {
            let reason = format!(
                "this state is visited at a cost of {} at best, but it can be reached in {}",
                late.cost,
                options.steps_or(due, "fewer")
            );
            Finding::new(Fault::CostTooHigh, late.line, reason)
        }
        None => {
            let reason = "the search follows a best plan as far as this state, but it never visits \
                          a state with which such a plan goes on";
            Finding::new(Fault::MissedMove, line, reason)
        }
    };
    let mut finding = finding
        .with_clue(format!("From line {line}, a best plan goes on with: {}.", best.words))
        .with_clue(WHAT_IS_UNKNOWN);

    let no_costlier = visited.reached().filter(|(_, other)| other.cost <= due);
    let mut clue = lookalike(&best.next, "the state after that move", no_costlier, oracle);
    if clue.is_none() && late.is_none() {
        // A state may be logged, and then not be expanded because it looks like an earlier one.
        let earlier = visited.reached().filter(|(_, other)| other.line < line);
        clue = lookalike(state, &format!("line {line}"), earlier, oracle);
    }
    finding.clues.extend(clue);
    let seen_on = late.map(|late| format!(", as on line {}", late.line)).unwrap_or_default();
    finding
        .with_state_on(line, oracle.draw(state))
        .with_picture(&format!("After that move{seen_on}"), best.picture.clone())
}

/// A clue about the first of the `visits` that a faulty visited set would confuse with `state`,
/// which the clue calls by that `name`.
fn lookalike<'v, O: Oracle<State: 'v>>(
    state: &O::State,
    name: &str,
    mut visits: impl Iterator<Item = (&'v O::State, Arrival)>,
    oracle: &O,
) -> Option<String> {
    visits.find_map(|(other, Arrival { line, .. })| {
        let difference = oracle.only_difference(state, other)?;
        Some(format!(
            "The visit on line {line} differs from {name} only in {difference}. A visited set that \
             leaves that out would confuse them."
        ))
    })
}
