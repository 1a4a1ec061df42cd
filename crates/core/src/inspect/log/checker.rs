//! Tests each line of a log as it comes.
//!
//! A line is only called false if the true distances prove it so. A cost may be higher than the
//! least, and a state may come many times or never, since right solvers do all that.

use rtg_search::{Cost, Monitor, Stop};

use super::habits::habits;
use super::halt::Halt;
use super::missed_move::judge_answer;
use super::notation::{ChosenNotation, choose_notation};
use super::oracle::{Oracle, Remaining};
use super::report::{Fault, Finding, LogOptions, LogReport, LogVerdict};
use super::visited::{Arrival, Visited};
use crate::ReadError;
use crate::formats::log::entry::{Claim, LogEntry};
use crate::formats::log::stream::Log;
use crate::formats::notes::Notes;

/// The limits are checked once in this many lines.
const CHECK_EVERY: u64 = 256;
/// At most this many earlier visits are searched for the one that a false line came from.
const MOST_PARENTS_TRIED: usize = 100_000;

/// Checks the search that `log` goes on with. It has at least one entry.
///
/// If the user has named no part, then `is_part_open` is set, and the answer may be for either.
pub(super) fn check<O: Oracle>(
    mut oracle: O,
    log: &mut Log,
    is_part_open: bool,
    options: &LogOptions,
    monitor: &Monitor,
) -> Result<LogReport, Halt> {
    let ChosenNotation { notation, read_as, alternative, .. } =
        choose_notation(&mut oracle, &log.sample()?)?;
    let mut checker = LogChecker {
        oracle,
        notation,
        options,
        monitor,
        visited: Visited::new(),
        notes: Notes::default(),
        optimum: None,
        last_goal: None,
        other_search: None,
    };
    let mut finding = checker.take_all(log).map_err(|halt| match halt {
        Halt::Unreadable(error) => log.with_truncation_help(error).into(),
        halt => halt,
    })?;
    let answer =
        options.answer.map(|guess| guess.0).or(checker.last_goal.map(|cost| Some(cost.into())));
    let optimum = answer.filter(|_| finding.is_none()).map(|_| checker.optimum()).transpose()?;
    if let Some((answer, optimum)) = answer.zip(optimum) {
        if is_part_open {
            checker.require_own_answer(answer, optimum)?;
        }
        let LogChecker { oracle, visited, .. } = &mut checker;
        finding = judge_answer(answer, optimum, oracle, visited, options, monitor)?;
    }
    let LogChecker { oracle, visited, notes, .. } = checker;
    if let Some((finding, other)) = finding.as_mut().zip(alternative) {
        finding
            .clues
            .push(format!("The first lines fit as well if the states are read as {other}."));
    }
    let (habits, savings) = habits(&oracle, &visited).into_iter().unzip();
    Ok(LogReport {
        optimal_steps: optimum.flatten().filter(|_| !options.hides_answers),
        habits,
        savings,
        visits: visited.visits,
        written_states: visited.texts(),
        states: visited.records.len() as u64,
        read_as,
        notes: notes.finish(),
        ..finding.map_or_else(|| consistent(answer.is_some()), LogReport::faulty)
    })
}

fn consistent(has_answer: bool) -> LogReport {
    if has_answer {
        return LogReport::new(LogVerdict::Consistent, "no line is false, and the answer is right");
    }
    let clue = "So it does not show that the search is complete, or that its answer is right. To \
                have a move found that was never made, give your solver's answer with `--answer`.";
    let report = LogReport::new(
        LogVerdict::Consistent,
        "no line is false, but the log does not end on a goal",
    );
    LogReport { clues: vec![clue.to_owned()], ..report }
}

/// The refusal of a false `entry` in case it is the log's last line and has no line break. It is
/// `None` if the entry ends in a way that shows it to be whole, as `keys=ab` does not.
fn maybe_cut_off(entry: &LogEntry) -> Option<ReadError> {
    let could_go_on = entry.line.text.ends_with(entry.state)
        && entry.state.ends_with(|c: char| c.is_alphanumeric() || c == '=');
    let error = ReadError::syntax("the log ends in this line, which may be cut off");
    could_go_on.then(|| entry.locate(error))
}

struct LogChecker<'a, O: Oracle> {
    oracle: O,
    notation: O::Notation,
    options: &'a LogOptions,
    monitor: &'a Monitor<'a>,
    visited: Visited<O::State>,
    notes: Notes,
    /// The puzzle's optimum, once it has been needed.
    optimum: Option<Option<Cost>>,
    /// If the latest entry is a goal, the least cost of any goal. A search that ends there has that
    /// for its answer.
    last_goal: Option<Cost>,
    /// The line on which the next search begins, if there is one.
    other_search: Option<usize>,
}

impl<O: Oracle> LogChecker<'_, O> {
    /// The first fault in the lines of this search.
    fn take_all(&mut self, log: &mut Log) -> Result<Option<Finding>, Halt> {
        let mut cheapest_goal = Cost::MAX;
        while let Some(entry) = log.next()? {
            if self.oracle.begins_other_search(self.notation, &entry) {
                let line = entry.line.number;
                self.notes.add(format!("another search begins on line {line}; it was not checked"));
                self.other_search = Some(line);
                break;
            }
            let index = self.index_of(&entry).map_err(|error| entry.locate(error))?;
            self.visited.visits += 1;
            if self.visited.visits.is_multiple_of(CHECK_EVERY) {
                self.monitor.check(self.visited.bytes() + self.oracle.bytes())?;
            }
            if let Some(finding) = self.test(&entry, index)? {
                let Some(error) = maybe_cut_off(&entry) else { return Ok(Some(finding)) };
                let line = entry.line.number;
                let is_unended = log.unended_line == Some(line);
                return if is_unended { Err(error.into()) } else { Ok(Some(finding)) };
            }
            self.last_goal = match entry.claim {
                Claim::Reached(cost) if self.oracle.is_goal(&self.visited.records[index].state) => {
                    cheapest_goal = cheapest_goal.min(cost);
                    Some(cheapest_goal)
                }
                _ => None,
            };
        }
        Ok(None)
    }

    /// Refuses to call an `answer` wrong that may belong to the next search of the log. It belongs
    /// to this one if it is the `optimum`, or the cost of the goal on which this search ends.
    fn require_own_answer(
        &self,
        answer: Option<u64>,
        optimum: Option<Cost>,
    ) -> Result<(), ReadError> {
        let is_own = answer == optimum.map(u64::from)
            || self.last_goal.is_some_and(|cost| answer == Some(cost.into()));
        let Some(line) = self.other_search.filter(|_| !is_own) else { return Ok(()) };
        Err(ReadError::inconsistent(
            "a second search begins here, so it is unclear which one the answer is for",
        )
        .with_help("choose the part with `--part`")
        .near(line, 1))
    }

    /// The index of the entry's state in `visited`, to which it is added if it is new.
    fn index_of(&mut self, entry: &LogEntry) -> Result<usize, ReadError> {
        if let Some(index) = self.visited.find_text(entry.state) {
            return Ok(index);
        }
        let state = self.oracle.read(self.notation, entry)?;
        Ok(self.visited.add(entry.state, state))
    }

    /// The fault in an `entry` about the state with that `index`, if it has one.
    fn test(&mut self, entry: &LogEntry, index: usize) -> Result<Option<Finding>, Stop> {
        let line = entry.line.number;
        match entry.claim {
            Claim::Reached(cost) => match self.test_cost(cost, line, index)? {
                None => self.test_estimate(entry, index),
                finding => Ok(finding),
            },
            Claim::Left(left) => self.test_left(left, line, index),
        }
    }

    /// A finding on a `line`, with a picture of its state, which has that `index`.
    fn finding(&self, fault: Fault, reason: String, line: usize, index: usize) -> Finding {
        let picture = self.oracle.draw(&self.visited.records[index].state);
        Finding::new(fault, line, reason).with_state_on(line, picture)
    }

    fn test_cost(
        &mut self,
        cost: Cost,
        line: usize,
        index: usize,
    ) -> Result<Option<Finding>, Stop> {
        let record = &mut self.visited.records[index];
        if record.best.is_some_and(|best| best.cost <= cost) {
            return Ok(None);
        }
        let (fault, reason) = match self.oracle.cost_of(&record.state, cost)? {
            Some(least) if least <= cost => {
                record.best = Some(Arrival { cost, line });
                return Ok(None);
            }
            Some(least) => {
                let least = self.options.steps_or(least, "more");
                let reason = format!(
                    "this state is visited at a cost of {cost}, but the shortest legal play to it \
                     takes {least}"
                );
                (Fault::CostTooLow, reason)
            }
            None => self.oracle.broken_rule(&record.state).unwrap_or_else(|| {
                (Fault::UnreachableState, "no legal play leads to this state".to_owned())
            }),
        };
        let mut finding = self.with_parent(self.finding(fault, reason, line, index), cost, index);
        if fault == Fault::UnsafeState {
            finding = finding.with_clue(
                "If your solver only tests safety after it prints a state, print after that test.",
            );
        }
        Ok(Some(finding))
    }

    /// Adds the earlier visit from which one illegal move would lead to a state at that `cost`.
    fn with_parent(&self, finding: Finding, cost: Cost, index: usize) -> Finding {
        let state = &self.visited.records[index].state;
        let parents = self.visited.reached().rev().take(MOST_PARENTS_TRIED);
        let moves = parents.filter_map(|(parent, arrival)| {
            let steps = cost.checked_sub(arrival.cost)?;
            let (rank, words) = self.oracle.illegal_move(parent, state, steps)?;
            Some((rank, words, parent, arrival.line))
        });
        let Some((_, words, parent, line)) = moves.min_by_key(|&(rank, ..)| rank) else {
            return finding;
        };
        finding
            .with_clue(format!("The nearest earlier visit is on line {line}. From there, {words}."))
            .with_state_on(line, self.oracle.draw(parent))
    }

    fn optimum(&mut self) -> Result<Option<Cost>, Stop> {
        let optimum = self.optimum.map_or_else(|| self.oracle.optimum(), Ok)?;
        Ok(*self.optimum.insert(optimum))
    }

    fn remaining(&mut self, index: usize) -> Result<Remaining, Stop> {
        let record = &mut self.visited.records[index];
        let remaining =
            record.remaining.map_or_else(|| self.oracle.remaining(&record.state), Ok)?;
        Ok(*record.remaining.insert(remaining))
    }

    fn test_estimate(&mut self, entry: &LogEntry, index: usize) -> Result<Option<Finding>, Stop> {
        let Some(estimate @ 1..) = entry.estimate else { return Ok(None) };
        if entry.is_committed {
            self.notes.add(
                "an estimate after `last=` or `waiting=` is about a narrower problem, and was not \
                 checked",
            );
            return Ok(None);
        }
        // What is left is at least the optimum less this cost, so most estimates need no search.
        let least = self.visited.records[index].best.map_or(0, |best| best.cost);
        if self.optimum()?.is_none_or(|optimum| least.saturating_add(estimate) <= optimum) {
            return Ok(None);
        }
        let Some(left) = self.remaining(index)?.most.filter(|&left| left < estimate) else {
            return Ok(None);
        };
        let reason = format!(
            "the estimate is {estimate}, but the goal can be reached from this state in {}",
            self.options.steps_or(left, "fewer")
        );
        let finding = self.finding(Fault::EstimateTooHigh, reason, entry.line.number, index);
        Ok(Some(finding.with_clue(
            "A* is only sure to find a shortest plan if no estimate is more than the true distance \
             to the goal.",
        )))
    }

    /// Tests a line that gives the cost still `left` from a state. A memoised solver logs a state
    /// after its successors, so the first wrong cost was worked out from right ones.
    fn test_left(
        &mut self,
        left: Option<Cost>,
        line: usize,
        index: usize,
    ) -> Result<Option<Finding>, Stop> {
        let Remaining { least, most } = self.remaining(index)?;
        let claim = || match left {
            Some(left) => format!("the log gives {left} as the cost from this state to the goal"),
            None => "the log says that this state is a dead end".to_owned(),
        };
        if let Some(most) = most.filter(|&most| left.is_none_or(|left| left > most)) {
            let steps = self.options.steps_or(most, "fewer");
            let reason = format!("{}, but the goal can be reached in {steps}", claim());
            let mut finding = self.finding(Fault::CostTooHigh, reason, line, index);
            if let Some(best) = self.oracle.best_moves(&self.visited.records[index].state)?.first()
            {
                finding.clues.push(format!("A best plan from here begins with: {}.", best.words));
            }
            return Ok(Some(finding));
        }
        // Solvers return all sorts of large numbers for a dead end, so none of them is a fault.
        let too_low = least.filter(|&least| left.is_some_and(|left| left < least));
        Ok(too_low.map(|least| {
            let steps = self.options.steps_or(least, "more");
            let reason = format!("{}, but the shortest way there takes {steps}", claim());
            self.finding(Fault::CostTooLow, reason, line, index)
        }))
    }
}
