//! All that the flags ask about one part, worked out before any of it is printed.

use std::time::Instant;

use rtg_cli::{Failure, Status};
use rtg_core::{
    Answer, Choice, Method, MethodError, Monitor, NoSuchPart, Puzzle, Solution, Stop, Technique,
    Variant,
};
use rtg_render::report::comparison::Run;

use crate::args::Args;
use crate::explanation::Explanation;

fn run<'a>(puzzle: &'a Puzzle, method: Method, monitor: &Monitor) -> Result<Run<'a>, MethodError> {
    let start = Instant::now();
    let solution = puzzle.solve(&method, monitor)?;
    let time = start.elapsed();
    tracing::info!(method = %solution.technique, answer = %solution.answer, ?time, "search ended");
    Ok(Run { method, solution, time })
}

/// Runs each method that the flags leave open, under its own time limit.
fn compare<'a>(
    args: &Args,
    puzzle: &'a Puzzle,
    monitor: &Monitor,
) -> Result<Vec<Run<'a>>, MethodError> {
    let mut methods = puzzle.methods();
    methods.retain(|&method| args.allows(method));
    if methods.is_empty() {
        methods.push(args.method());
    }
    let each = args.time_per_row(methods.len());
    methods.into_iter().map(|method| run(puzzle, method, &monitor.with_time_limit(each))).collect()
}

pub struct Findings<'a> {
    pub variant: Variant,
    pub answer: Answer,
    /// `None` if the puzzle has no such part.
    pub run: Option<(&'a Puzzle, Run<'a>)>,
    pub moves: Option<Result<Vec<Choice<'a>>, Stop>>,
    pub explanation: Option<Explanation>,
    pub comparison: Option<Vec<Run<'a>>>,
}

impl<'a> Findings<'a> {
    /// Works on `puzzle`, which is that `variant` of the one `given`.
    pub fn gather(
        args: &Args,
        given: &Puzzle,
        variant: Variant,
        puzzle: &'a Result<Puzzle, NoSuchPart>,
        monitor: &Monitor,
    ) -> Result<Self, Failure> {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            &Err(error @ NoSuchPart::TooManyPairs) if args.flags.part.is_some() => {
                return Err(error.into());
            }
            &Err(error) => {
                return Ok(Self {
                    variant,
                    answer: error.into(),
                    run: None,
                    moves: None,
                    explanation: None,
                    comparison: None,
                });
            }
        };
        let run = run(puzzle, args.method(), monitor)?;
        let answer = run.solution.answer.clone();
        // The other part of a text that leaves its part open is unknown.
        let given = if variant.form.is_some() { puzzle } else { given };
        let explain = |guess| {
            Explanation::new(given, variant.part, &answer, guess, args.time_per_mistake(), monitor)
        };
        // An answer that comes before any search is the same for every method.
        let comparison = match run.solution.technique {
            _ if !args.compare => None,
            Technique::SafetyCheck => None,
            Technique::Reachability if matches!(answer, Answer::Unsolvable { .. }) => {
                Some(vec![run.clone()])
            }
            _ => Some(compare(args, puzzle, monitor)?),
        };
        Ok(Self {
            moves: args.moves.then(|| puzzle.choices(!args.no_symmetry, monitor)),
            explanation: args.explain.and_then(explain),
            comparison,
            variant,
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
