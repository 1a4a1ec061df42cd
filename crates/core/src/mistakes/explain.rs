//! Runs every faulty solver on one puzzle, and keeps those that print a given number.
//!
//! Many mistakes give the same number on one puzzle, and so do many that are not known here. A
//! match is therefore only a candidate.

use std::time::Duration;

use rtg_search::Monitor;
use serde::Serialize;

use super::faulty_solver::FaultySolver;
use super::mistake::Mistake;
use super::summary::summary;
use crate::{Answer, Method, NoSuchPart, Part, Puzzle};

/// What is known about one wrong number.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    /// How the number relates to the answer, in a sentence or two.
    pub summary: String,
    /// The mistakes that give it. Each is a candidate, and none need be the cause.
    pub explanations: Vec<Mistake>,
    /// More on each of those, in the same order.
    pub findings: Vec<Finding>,
    /// The mistakes that did not finish within their limit.
    pub not_tried: Vec<Mistake>,
}

/// A mistake that gives the number.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// Which one.
    pub mistake: Mistake,
    /// Where it has to be made to give the number, if it leaves that open: `floor 4`.
    pub detail: Option<String>,
    /// What to look for in one's own program.
    pub check: &'static str,
    /// The first illegal move of the plan that it leads to, if it leads to one and there is one.
    pub first_illegal_move: Option<String>,
    /// The ways of making it that give the number.
    #[serde(skip)]
    pub solvers: Vec<FaultySolver>,
}

/// Tries each mistake, for at most the time `each`, on that `part` of the puzzle as it was `given`.
/// `answer` is the right one for that part, and `guess` the number to be explained.
pub fn explain(
    given: &Puzzle,
    part: Part,
    answer: &Answer,
    guess: u64,
    each: Duration,
    monitor: &Monitor,
) -> Result<Diagnosis, NoSuchPart> {
    Question { given, part, answer, guess: Some(guess) }.diagnose(each, monitor)
}

/// Like [`explain`], for a program that finds no plan.
pub fn explain_no_plan(
    given: &Puzzle,
    part: Part,
    answer: &Answer,
    each: Duration,
    monitor: &Monitor,
) -> Result<Diagnosis, NoSuchPart> {
    Question { given, part, answer, guess: None }.diagnose(each, monitor)
}

struct Question<'a> {
    given: &'a Puzzle,
    part: Part,
    answer: &'a Answer,
    /// `None` for no plan.
    guess: Option<u64>,
}

impl Question<'_> {
    fn diagnose(&self, each: Duration, monitor: &Monitor) -> Result<Diagnosis, NoSuchPart> {
        let puzzle = self.given.part(self.part)?;
        let is_right = self.answer.distance().is_ok_and(|steps| steps.map(u64::from) == self.guess);
        let solvers = if is_right { Vec::new() } else { FaultySolver::all(puzzle.kind()) };
        let (mut findings, mut not_tried) = (Vec::new(), Vec::new());
        for ways in solvers.chunk_by(|a, b| a.mistake() == b.mistake()) {
            match self.try_mistake(ways, &monitor.with_time_limit(each)) {
                Ok(finding) => findings.extend(finding),
                Err(mistake) => not_tried.push(mistake),
            }
        }
        let mut summary = summary(&puzzle, self.answer, self.guess, findings.is_empty());
        if !is_right && self.answers_the_other_part(&monitor.with_time_limit(each)) {
            summary += &format!(" It is the right answer to part {}.", self.part.other());
        }
        let explanations = findings.iter().map(|finding| finding.mistake).collect();
        Ok(Diagnosis { summary, explanations, findings, not_tried })
    }

    /// Runs the `ways` of making one mistake. The error is that mistake, if no way gave the guess
    /// and some did not finish.
    fn try_mistake(
        &self,
        ways: &[FaultySolver],
        monitor: &Monitor,
    ) -> Result<Option<Finding>, Mistake> {
        let (mut solvers, mut first_illegal_move, mut unfinished) = (Vec::new(), None, None);
        for &solver in ways {
            match solver.run(self.given, self.part, self.answer, monitor) {
                Ok(Some(printed)) => {
                    tracing::info!(mistake = %solver.mistake(), gives = ?printed.steps);
                    if printed.steps.map(u64::from) == self.guess {
                        solvers.push(solver);
                        first_illegal_move = first_illegal_move.or(printed.first_illegal_move);
                    }
                }
                Ok(None) => {}
                Err(_) => unfinished = Some(solver.mistake()),
            }
        }
        let Some(mistake) = solvers.first().map(|solver| solver.mistake()) else {
            return unfinished.map_or(Ok(None), Err);
        };
        let detail = FaultySolver::details(&solvers);
        Ok(Some(Finding { mistake, detail, check: mistake.advice(), first_illegal_move, solvers }))
    }

    fn answers_the_other_part(&self, monitor: &Monitor) -> bool {
        let steps = |puzzle: Puzzle| puzzle.solve(&Method::default(), monitor).ok()?.answer.steps();
        let other = self.given.part(self.part.other()).ok().and_then(steps);
        other.is_some_and(|steps| Some(steps.into()) == self.guess)
    }
}
