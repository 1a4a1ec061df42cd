//! All that the flags ask about one part, worked out before any of it is printed.

use std::cell::OnceCell;

use rtg_cli::{Failure, Status};
use rtg_core::enumerate::count_plans;
use rtg_core::{
    Answer, Choice, Method, Monitor, NoSuchPart, Part, Puzzle, Solution, Stop, Technique, Unproven,
    Variant,
};
use rtg_mistakes::{Explanation, explain, nearer_part};
use rtg_render::report::Run;

use crate::args::{Args, USUAL_TIME_PER_ROW};
use crate::grading;

/// One part of a puzzle, which is made only when its turn comes. That lets part 2 of a vault reuse
/// the graph that solving part 1 has built.
pub struct LazyPart<'a> {
    given: &'a Puzzle,
    variant: Variant,
    puzzle: OnceCell<Result<Puzzle, NoSuchPart>>,
}

impl<'a> LazyPart<'a> {
    /// What there is to solve in the `given` puzzle: that `part`, or else each one.
    pub fn all(given: &'a Puzzle, part: Option<Part>) -> Vec<Self> {
        let lazy = |variant| Self { given, variant, puzzle: OnceCell::new() };
        given.variants(part).into_iter().map(lazy).collect()
    }

    pub fn puzzle(&self) -> Result<&Puzzle, NoSuchPart> {
        self.puzzle.get_or_init(|| self.given.part(self.variant)).as_ref().map_err(|&error| error)
    }
}

/// The results for one part. Those from `moves` on are `None` unless their flag is given.
pub struct Findings<'a> {
    pub variant: Variant,
    pub answer: Answer,
    /// The puzzle and its solution are `None` if there is no such part.
    pub puzzle: Option<&'a Puzzle>,
    pub solution: Option<Solution<'a>>,
    pub unproven: Option<Unproven<'a>>,
    pub moves: Option<Result<Vec<Choice<'a>>, Stop>>,
    /// The number of optimal plans, in decimal digits.
    pub plans: Option<Result<String, Stop>>,
    pub explanation: Option<Explanation>,
    pub comparison: Option<Vec<Run>>,
    /// The exit status that the heuristic programs call for.
    programs: Status,
}

impl<'a> Findings<'a> {
    /// Solves a `part`, and works out whatever else the flags ask about it.
    pub fn gather(args: &Args, part: &'a LazyPart, monitor: &Monitor<'a>) -> Result<Self, Failure> {
        let &LazyPart { given, variant, .. } = part;
        let puzzle = match part.puzzle() {
            Ok(puzzle) => puzzle,
            Err(error @ NoSuchPart::TooManyPairs) if args.flags.part.is_some() => {
                return Err(error.into());
            }
            Err(error) => return Ok(Self::without_puzzle(variant, error)),
        };
        let solution = puzzle.solve(&args.method(), &args.limit(monitor))?;
        tracing::info!(method = %solution.technique, answer = %solution.answer, time = ?solution.time, "search ended");
        let unproven = if args.csv { None } else { solution.unproven_plan() };
        // An answer that comes before any search is the same for every method.
        let (comparison, programs) = match (solution.technique, &solution.answer) {
            _ if !args.compares() => None,
            (Technique::SafetyCheck, _) => None,
            (Technique::Reachability, Answer::Unsolvable { .. }) if args.programs.is_empty() => {
                Some((vec![Run::new(&solution, puzzle.kind())], Status::Answered))
            }
            _ => Some(compare(args, puzzle, monitor)?),
        }
        .unzip();
        let is_meant = |&guess: &_| {
            let is_only = given.variants(args.flags.part).len() == 1 || variant.form.is_some();
            is_only || nearer_part(given, guess, monitor) == variant.part
        };
        Ok(Self {
            variant,
            answer: solution.answer.clone(),
            puzzle: Some(puzzle),
            moves: args.moves.then(|| puzzle.choices(!args.no_symmetry, monitor)),
            plans: args.count_plans.then(|| match solution.answer.distance()? {
                Some(_) => count_plans(puzzle, monitor),
                None => Ok("0".to_owned()),
            }),
            explanation: args.explain.filter(is_meant).and_then(|guess| {
                explain(given, variant, &solution.answer, guess, args.trial_limit, monitor).ok()
            }),
            comparison,
            unproven,
            programs: programs.unwrap_or(Status::Answered),
            solution: Some(solution),
        })
    }

    fn without_puzzle(variant: Variant, error: NoSuchPart) -> Self {
        Self {
            variant,
            answer: error.into(),
            puzzle: None,
            solution: None,
            unproven: None,
            moves: None,
            plans: None,
            explanation: None,
            comparison: None,
            programs: Status::Answered,
        }
    }

    /// The puzzle and its solution, if there is an optimal plan.
    pub fn solved(&self) -> Option<(&'a Puzzle, &Solution<'a>)> {
        self.answer.steps().and(self.puzzle).zip(self.solution.as_ref())
    }

    /// The limit at which the plan ended early while it was written, if it did.
    pub fn plan_cut_short(&self) -> Option<Stop> {
        self.solution.as_ref()?.plan_cut_short()
    }

    /// The rows of `--compare`, or else the one solution.
    pub fn runs(&self) -> Vec<Run> {
        self.comparison.clone().unwrap_or_else(|| self.run().into_iter().collect())
    }

    /// The run that gave the answer.
    pub fn run(&self) -> Option<Run> {
        Some(Run::new(self.solution.as_ref()?, self.puzzle?.kind()))
    }

    /// The exit status for this part. If it `is_optional`, it may be missing or start unsafely.
    fn status(&self, is_optional: bool) -> Status {
        let moves_stopped = self.moves.as_ref().and_then(|moves| moves.as_ref().err());
        let count_stopped = self.plans.as_ref().and_then(|plans| plans.as_ref().err());
        let stopped = moves_stopped.copied().or(self.plan_cut_short()).or(count_stopped.copied());
        match (&self.answer, stopped) {
            (&Answer::Stopped { cause, .. }, _) | (_, Some(cause)) => cause.into(),
            (Answer::Solved { .. } | Answer::Bounded { .. }, _) => Status::Answered,
            (Answer::UnsafeStart { .. } | Answer::NotApplicable { .. }, _) if is_optional => {
                Status::Answered
            }
            _ => Status::No,
        }
    }
}

/// The worst status of `all` the parts of a puzzle. Every part after the first is optional.
pub fn status(all: &[Findings]) -> Status {
    let statuses = all
        .iter()
        .enumerate()
        .map(|(nth, findings)| findings.status(nth > 0).max(findings.programs));
    statuses.max().unwrap_or(Status::Answered)
}

/// Runs each method that the flags leave open, and then each program, under its own time limit.
/// Also returns the exit status that the programs call for.
fn compare(args: &Args, puzzle: &Puzzle, monitor: &Monitor) -> Result<(Vec<Run>, Status), Failure> {
    let methods = args.rows(puzzle)?;
    let time = args.time_per_row(methods.len() + args.programs.len());
    let (graded, status) = grading::run_all(args, puzzle, time, monitor)?;
    // If the states are too many for the programs, they are too many for a blind search.
    let usual =
        if status == Status::Limit { USUAL_TIME_PER_ROW } else { args.usual_time_per_row() };
    let run = |method: &Method| {
        let monitor = args.limit(monitor).with_time_limit(time.unwrap_or(usual));
        Ok(Run::new(&puzzle.solve(method, &monitor)?, puzzle.kind()))
    };
    Ok((
        methods
            .iter()
            .map(run)
            .chain(graded.into_iter().map(Ok))
            .collect::<Result<_, Failure>>()?,
        status,
    ))
}
