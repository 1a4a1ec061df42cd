//! Checks one search of a log under every reading that fits its first line.
//!
//! A fault is reported only once each reading has met one. It is then that of the reading which
//! lasted longest, and among those the most usual.

use itertools::Itertools;
use rtg_search::Monitor;

use crate::halt::Halt;
use crate::oracle::Oracle;
use crate::read::entry::{Claim, LogEntry};
use crate::read::stream::Log;
use crate::reading::{End, Reading, Tester};
use crate::report::{Finding, LogOptions, LogReport};
use rtg_core::{Advice, ReadError, Variant};

pub(crate) struct Checker<'a, O: Oracle> {
    /// The puzzles that the search may be for.
    pub oracles: Vec<(Variant, O)>,
    /// Whether the user has named no part, so that the answer may be for either.
    pub is_part_open: bool,
    pub options: &'a LogOptions,
    pub monitor: &'a Monitor<'a>,
}

impl<O: Oracle> Checker<'_, O> {
    /// Checks the search that `log` goes on with.
    pub fn check(mut self, log: &mut Log) -> Result<LogReport, Halt> {
        let mut readings = Vec::new();
        let mut other_search = None;
        while let Some(entry) = log.peek()? {
            if readings.is_empty() {
                readings = self.readings(&entry)?;
            } else if readings.iter().all(|reading| {
                self.oracles[reading.oracle].1.begins_other_search(reading.convention, &entry)
            }) {
                other_search = Some(entry.line.number);
                break;
            }
            let mut ended = Vec::new();
            for mut reading in std::mem::take(&mut readings) {
                match self.tester(&mut reading).take(&entry)? {
                    None => readings.push(reading),
                    Some(end) => ended.push((reading, end)),
                }
            }
            let last = ended.into_iter().find_or_first(|(_, end)| matches!(end, End::Fault(_)));
            match last.filter(|_| readings.is_empty()) {
                Some((reading, End::Fault(finding))) => {
                    return Ok(self.report(reading, Some(finding)));
                }
                Some((_, End::Unreadable(error))) => return Err(error.into()),
                None => log.pass(),
            }
        }
        self.judge_answer(readings, other_search)
    }

    /// The readings under which the `first` entry is the start of one of the puzzles.
    fn readings(&self, first: &LogEntry) -> Result<Vec<Reading<O>>, Halt> {
        let found = self.oracles.iter().enumerate().map(|(index, (variant, oracle))| {
            Ok(oracle
                .conventions(first)?
                .into_iter()
                .map(move |convention| Reading::new(*variant, index, convention)))
        });
        let (readings, errors): (Vec<_>, Vec<ReadError>) = found.flatten_ok().partition_result();
        if let Some(error) = errors.into_iter().next().filter(|_| readings.is_empty()) {
            return Err(Halt::OtherStart(first.locate(error)));
        }
        let Claim::Reached(cost @ 1..) = first.claim else { return Ok(readings) };
        Err(Halt::OtherStart(first.locate(ReadError::inconsistent(format!(
            "the start is visited at a cost of {cost}, not 0"
        )))))
    }

    /// The report on a search in which these `readings` have found no false line. The next search may
    /// begin on the line `other_search`.
    fn judge_answer(
        &mut self,
        readings: Vec<Reading<O>>,
        other_search: Option<usize>,
    ) -> Result<LogReport, Halt> {
        let mut judged = Vec::new();
        for mut reading in readings {
            if let Some(line) = other_search {
                reading
                    .notes
                    .add(format!("another search begins on line {line}; it was not checked"));
                self.require_own_answer(&mut reading, line)?;
            }
            let finding = self.tester(&mut reading).judge_answer()?;
            judged.push((reading, finding));
        }
        let best = judged.into_iter().find_or_first(|(_, finding)| finding.is_none());
        let (reading, finding) = best.ok_or_else(|| ReadError::empty("the log has no visit"))?;
        Ok(self.report(reading, finding))
    }

    /// Refuses to call an answer wrong that may belong to the search on that `line`. It belongs to
    /// this one if it is the optimum, or the cost of the goal on which this search ends.
    fn require_own_answer(&mut self, reading: &mut Reading<O>, line: usize) -> Result<(), Halt> {
        let Some(answer) = self.options.answer.filter(|_| self.is_part_open) else { return Ok(()) };
        let is_last_goal = answer.0.is_some() && answer.0 == reading.last_goal();
        if is_last_goal || answer.0 == self.tester(reading).optimum()?.map(u64::from) {
            return Ok(());
        }
        let error = ReadError::inconsistent(
            "a second search begins here, so it is unclear which one the answer is for",
        );
        Err(error.with_advice("choose the part", [Advice::Part(None)]).near(line, 1).into())
    }

    fn tester<'t>(&'t mut self, reading: &'t mut Reading<O>) -> Tester<'t, O> {
        let oracle = &mut self.oracles[reading.oracle].1;
        Tester { reading, oracle, options: self.options, monitor: self.monitor }
    }

    fn report(&self, reading: Reading<O>, finding: Option<Finding>) -> LogReport {
        let oracle = &self.oracles[reading.oracle].1;
        reading.report(finding, oracle, self.options)
    }
}
