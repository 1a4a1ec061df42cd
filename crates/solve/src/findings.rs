//! All that the flags ask about one part, worked out before any of it is printed.

use std::time::{Duration, Instant};

use rtg_cli::{Failure, Status};
use rtg_core::mistakes::{self, Diagnosis};
use rtg_core::{
    Answer, Choice, Method, MethodError, Monitor, NoPartTwo, Part, Puzzle, Solution, Stop,
};

use crate::args::Args;
use crate::compare;

/// A solution, and how long it took.
pub struct Run<'a> {
    pub solution: Solution<'a>,
    pub time: Duration,
}

impl<'a> Run<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        method: &Method,
        monitor: &Monitor,
    ) -> Result<Self, MethodError> {
        let start = Instant::now();
        let solution = puzzle.solve(method, monitor)?;
        let time = start.elapsed();
        tracing::info!(method = %solution.method, answer = %solution.answer, ?time, "search ended");
        Ok(Self { solution, time })
    }
}

pub struct Findings<'a> {
    pub part: Part,
    pub answer: Answer,
    /// `None` if the puzzle has no such part.
    pub run: Option<(&'a Puzzle, Run<'a>)>,
    pub moves: Option<Result<Vec<Choice<'a>>, Stop>>,
    pub diagnosis: Option<Diagnosis>,
    pub comparison: Option<Vec<compare::Row<'a>>>,
}

impl<'a> Findings<'a> {
    /// Works on `puzzle`, which is that `part` of the one `given`.
    pub fn gather(
        args: &Args,
        given: &Puzzle,
        part: Part,
        puzzle: &'a Result<Puzzle, NoPartTwo>,
        monitor: &Monitor,
    ) -> Result<Self, Failure> {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            &Err(error) => {
                return Ok(Self {
                    part,
                    answer: error.into(),
                    run: None,
                    moves: None,
                    diagnosis: None,
                    comparison: None,
                });
            }
        };
        let run = Run::new(puzzle, &args.method(), monitor)?;
        let answer = run.solution.answer.clone();
        let explain = |guess| {
            mistakes::explain(given, part, &answer, guess, args.time_per_mistake(), monitor).ok()
        };
        let can_start = !matches!(answer, Answer::UnsafeStart { .. });
        Ok(Self {
            moves: args.moves.then(|| puzzle.choices(monitor)),
            diagnosis: args.explain.and_then(explain),
            comparison: (args.compare && can_start)
                .then(|| compare::rows(puzzle, args.time_per_row(puzzle.methods().len()), monitor))
                .transpose()?,
            part,
            answer,
            run: Some((puzzle, run)),
        })
    }

    pub fn puzzle(&self) -> Option<&'a Puzzle> {
        self.run.as_ref().map(|&(puzzle, _)| puzzle)
    }

    /// The puzzle and its solution, if there is a plan.
    pub fn solved(&self) -> Option<(&'a Puzzle, &Solution<'a>)> {
        self.answer.steps().and(self.run.as_ref()).map(|(puzzle, run)| (*puzzle, &run.solution))
    }

    /// A part that `is_optional` was not asked for by name, so it may fail to exist.
    pub fn status(&self, is_optional: bool) -> Status {
        match (&self.answer, &self.moves) {
            (&Answer::Stopped { cause, .. }, _) | (_, &Some(Err(cause))) => cause.into(),
            (Answer::Solved { .. }, _) => Status::Answered,
            (Answer::UnsafeStart { .. } | Answer::NotApplicable { .. }, _) if is_optional => {
                Status::Answered
            }
            _ => Status::No,
        }
    }
}
