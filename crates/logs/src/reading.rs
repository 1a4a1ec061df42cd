//! Tests each line of a log under one reading of its states.
//!
//! A line is only called false if the true distances prove it so. A cost may be higher than the
//! least, and a state may come many times or never, since right solvers do all that.

use rtg_search::{Cost, Monitor, Stop};

use crate::habits::habits;
use crate::missed_move::judge_answer;
use crate::oracle::{Oracle, Remaining, Unread};
use crate::read::entry::{Claim, LogEntry};
use crate::report::{Fault, Finding, LogOptions, LogReport, LogVerdict};
use crate::visited::{Arrival, Visited};
use rtg_core::text::notes::Notes;
use rtg_core::{ReadError, Variant};

/// The limits are checked once in this many lines.
const CHECK_EVERY: u64 = 256;
/// At most this many earlier visits are searched for the one that a false line came from.
const MOST_PARENTS_TRIED: usize = 100_000;

/// One way to read a log: the puzzle that it is for, and how its states are written.
pub(crate) struct Reading<O: Oracle> {
    pub variant: Variant,
    /// The index of the oracle for that variant.
    pub oracle: usize,
    pub convention: O::Convention,
    read_as: String,
    visited: Visited<O::State>,
    pub notes: Notes,
    /// The puzzle's optimum, once it has been needed.
    optimum: Option<Option<Cost>>,
    cheapest_goal: Option<Cost>,
    /// Whether the latest entry is a goal. A search that ends there has the cheapest for its answer.
    is_at_goal: bool,
}

/// How a reading comes to an end before the log does.
pub(crate) enum End {
    Fault(Finding),
    Unreadable(ReadError),
}

impl<O: Oracle> Reading<O> {
    pub fn new(
        variant: Variant,
        oracle: usize,
        (convention, read_as): (O::Convention, String),
    ) -> Self {
        let (visited, notes) = (Visited::new(), Notes::default());
        Self {
            variant,
            oracle,
            convention,
            read_as,
            visited,
            notes,
            optimum: None,
            cheapest_goal: None,
            is_at_goal: false,
        }
    }

    /// The cost of the goal on which the search has ended, if it has.
    pub fn last_goal(&self) -> Option<u64> {
        self.cheapest_goal.filter(|_| self.is_at_goal).map(u64::from)
    }

    /// The report on the log as this reading has it.
    pub fn report(self, finding: Option<Finding>, oracle: &O, options: &LogOptions) -> LogReport {
        let has_answer = options.answer.is_some() || self.is_at_goal;
        let (habits, savings) = habits(oracle, &self.visited).into_iter().unzip();
        LogReport {
            variant: self.variant,
            optimal_steps: self.optimum.flatten().filter(|_| has_answer && !options.hides_answers),
            habits,
            savings,
            visits: self.visited.visits,
            written_states: self.visited.texts(),
            states: self.visited.records.len() as u64,
            read_as: self.read_as,
            notes: self.notes.finish(),
            ..finding.map_or_else(|| consistent(has_answer), LogReport::faulty)
        }
    }
}

fn consistent(has_answer: bool) -> LogReport {
    if has_answer {
        return LogReport::new(LogVerdict::Consistent, "no line is false, and the answer is right");
    }
    let clue = "So it does not show that the search is complete, or that its answer is right.";
    let report = LogReport::new(
        LogVerdict::Consistent,
        "no line is false, but the log does not end on a goal",
    );
    LogReport { clues: vec![clue.to_owned()], needs_answer: true, ..report }
}

/// A reading, with all that it takes to test a line under it.
pub(crate) struct Tester<'a, O: Oracle> {
    pub reading: &'a mut Reading<O>,
    pub oracle: &'a mut O,
    pub options: &'a LogOptions,
    pub monitor: &'a Monitor<'a>,
}

impl<O: Oracle> Tester<'_, O> {
    /// Tests the next `entry`, and says how it ends the reading if it does.
    pub fn take(&mut self, entry: &LogEntry) -> Result<Option<End>, Stop> {
        let visited = &mut self.reading.visited;
        visited.visits += 1;
        if visited.visits.is_multiple_of(CHECK_EVERY) {
            self.monitor.check(visited.bytes() + self.oracle.bytes())?;
        }
        let added = || self.oracle.read(self.reading.convention, entry);
        let index = match visited.find_text(entry.state).ok_or_else(added) {
            Ok(known) => known,
            Err(Ok(state)) => visited.add(entry.state, state),
            Err(Err(Unread::Error(error))) => {
                return Ok(Some(End::Unreadable(entry.locate(error))));
            }
            Err(Err(Unread::Damaged(reason))) => {
                return Ok(Some(End::Fault(Finding::new(
                    Fault::UnreachableState,
                    entry.line.number,
                    reason,
                ))));
            }
        };
        let is_goal = self.oracle.is_goal(&visited.records[index].state);
        self.reading.is_at_goal = is_goal && matches!(entry.claim, Claim::Reached(_));
        if let (true, Claim::Reached(cost)) = (is_goal, entry.claim) {
            self.reading.cheapest_goal = self.reading.cheapest_goal.into_iter().chain([cost]).min();
        }
        Ok(self.test(entry, index)?.map(End::Fault))
    }

    /// The fault that the solver's answer shows, once no line has been false.
    pub fn judge_answer(&mut self) -> Result<Option<Finding>, Stop> {
        let answer =
            self.options.answer.map(|guess| guess.0).or(self.reading.last_goal().map(Some));
        let Some(answer) = answer else { return Ok(None) };
        let optimum = self.optimum()?;
        judge_answer(
            answer,
            optimum,
            self.oracle,
            &self.reading.visited,
            self.options,
            self.monitor,
        )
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
        let picture = self.oracle.draw(&self.reading.visited.records[index].state);
        Finding::new(fault, line, reason).with_state_on(line, picture)
    }

    fn test_cost(
        &mut self,
        cost: Cost,
        line: usize,
        index: usize,
    ) -> Result<Option<Finding>, Stop> {
        let record = &mut self.reading.visited.records[index];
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
        if cost == 0 && self.oracle.is_goal(&self.reading.visited.records[index].state) {
            finding = finding.with_clue("If your solver also searches back from the goal, write those lines with `left` in place of `visit`.");
        }
        if fault == Fault::UnsafeState {
            finding = finding.with_clue(
                "If your solver only tests safety after it prints a state, print after that test.",
            );
        }
        Ok(Some(finding))
    }

    /// Adds the earlier visit from which one illegal move would lead to a state at that `cost`.
    fn with_parent(&self, finding: Finding, cost: Cost, index: usize) -> Finding {
        let state = &self.reading.visited.records[index].state;
        let parents = self.reading.visited.reached().rev().take(MOST_PARENTS_TRIED);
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

    pub fn optimum(&mut self) -> Result<Option<Cost>, Stop> {
        let optimum = self.reading.optimum.map_or_else(|| self.oracle.optimum(), Ok)?;
        Ok(*self.reading.optimum.insert(optimum))
    }

    fn remaining(&mut self, index: usize) -> Result<Remaining, Stop> {
        let record = &mut self.reading.visited.records[index];
        let remaining =
            record.remaining.map_or_else(|| self.oracle.remaining(&record.state), Ok)?;
        Ok(*record.remaining.insert(remaining))
    }

    fn test_estimate(&mut self, entry: &LogEntry, index: usize) -> Result<Option<Finding>, Stop> {
        let Some(estimate @ 1..) = entry.estimate else { return Ok(None) };
        if entry.is_committed {
            self.reading.notes.add(
                "an estimate after `last=` or `waiting=` is about a narrower problem, and was not \
                 checked",
            );
            return Ok(None);
        }
        // What is left is at least the optimum less this cost, so most estimates need no search.
        let least = self.reading.visited.records[index].best.map_or(0, |best| best.cost);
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
            if let Some(best) =
                self.oracle.best_moves(&self.reading.visited.records[index].state)?.first()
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
