//! A diagnosis from a single answer: every faulty solver is run on the user's own puzzle.
//!
//! Many mistakes give the same number on one puzzle, and so do many that are not known here. A
//! match is therefore only a candidate, and `diagnose` is the way to test it.

mod summary;

use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use rtg_core::{Answer, Guess, Method, Monitor, NoSuchPart, Part, Puzzle, PuzzleKind, Variant};
use serde::Serialize;

use self::summary::summary;
use crate::matching::{Comparison, Fit, fits};
use crate::mistakes::{FaultySolver, Trial};

/// The time that each mistake gets, unless the caller sets one.
const USUAL_TIME: Duration = Duration::from_secs(2);
/// The expansions that each vault mistake gets. A real vault has up to some 50,000 states from key
/// to key, while a solver that moves four robots by smaller steps would not finish in minutes.
const USUAL_VAULT_EXPANSIONS: u64 = 100_000;

/// What is known about one wrong number.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// How the number relates to the answer, in a sentence or two.
    pub summary: String,
    /// The mistakes that give it. Each is a candidate, and none need be the cause.
    pub explanations: Vec<&'static str>,
    /// More on each of those, in the same order.
    pub findings: Vec<Fit>,
    /// The mistakes that did not finish within their limit.
    pub not_tried: Vec<&'static str>,
    /// Whether the number is the right answer.
    #[serde(skip)]
    pub(crate) is_right: bool,
}

/// Tries each mistake on that `variant` of the puzzle as it was `given`. `answer` is the right one
/// for it, and `guess` is what has to be explained. If a time for `each` mistake is given, it takes
/// the place of the usual limits.
pub fn explain(
    given: &Puzzle,
    variant: Variant,
    answer: &Answer,
    Guess(guess): Guess,
    each: Option<Duration>,
    monitor: &Monitor,
) -> Result<Explanation, NoSuchPart> {
    let puzzle = given.part(variant)?;
    // If the text leaves its part open, no other part can be derived from it.
    let given = if variant.form.is_some() { &puzzle } else { given };
    let part = if variant.form.is_some() { puzzle.first_variant(None).part } else { variant.part };
    let is_right = answer.distance().is_ok_and(|steps| steps.map(u64::from) == guess);
    let solvers = if is_right { Vec::new() } else { FaultySolver::all(puzzle.kind()) };
    let limits = || limits_of_a_mistake(puzzle.kind(), each, monitor);
    let run = |ways: &[FaultySolver]| {
        let monitor = limits().shared_by(rayon::current_num_threads());
        ways.iter().map(|solver| solver.runs(given, part, answer, &monitor)).collect_vec()
    };
    let mistakes = solvers.chunk_by(|a, b| a.mistake() == b.mistake()).collect_vec();
    let runs: Vec<_> = mistakes.into_par_iter().with_max_len(1).flat_map_iter(run).collect();
    let findings = matching_mistakes(&solvers, &runs, answer, guess);
    let explanations = findings.iter().map(|fit| fit.mistake).collect_vec();
    let unfinished = runs
        .iter()
        .positions(|trials| trials.iter().any(Result::is_err))
        .map(|solver| solvers[solver].mistake());
    let not_tried =
        unfinished.dedup().filter(|mistake| !explanations.contains(mistake)).collect_vec();

    let other = part.other();
    let is_for_other_part = !is_right
        && variant.form.is_none()
        && guess.is_some()
        && steps(given, other, &limits()) == guess;
    let is_unexplained = !is_for_other_part && findings.is_empty() && not_tried.is_empty();
    let mut summary = summary(&puzzle, answer, guess, is_unexplained);
    if is_for_other_part {
        summary =
            format!("That is the right answer to part {other}, but not to this one. {summary}");
    }
    Ok(Explanation { summary, explanations, findings, not_tried, is_right })
}

/// The part of the `given` puzzle whose answer is nearest to a `guess`, and so is likely to be meant.
pub fn nearer_part(given: &Puzzle, Guess(guess): Guess, monitor: &Monitor) -> Part {
    let monitor = monitor.with_time_limit(USUAL_TIME);
    let miss = |part| Some(steps(given, part, &monitor)?.abs_diff(guess?));
    match (miss(Part::One), miss(Part::Two)) {
        (Some(first), Some(second)) if second < first => Part::Two,
        _ => Part::One,
    }
}

/// The mistakes that gave the `guess`. `runs` has the trials of each of the `solvers`.
fn matching_mistakes(
    solvers: &[FaultySolver],
    runs: &[Vec<Trial>],
    answer: &Answer,
    guess: Option<u64>,
) -> Vec<Fit> {
    let printed = |solver: usize| runs[solver].iter().flatten().flatten();
    let steps_of = |solver| printed(solver).map(|printed| printed.steps).collect();
    let predictions = &(0..runs.len()).map(steps_of).collect_vec();
    // No solver gives `u32::MAX`, so too large a guess matches nothing.
    let steps = guess.map(|steps| u32::try_from(steps).unwrap_or(u32::MAX));
    let expected = answer.distance().ok();
    let mut findings =
        fits(&[Comparison { answer: steps, expected, size: 0, predictions }], solvers);
    findings.retain(|fit| fit.predicted > 0);
    for fit in &mut findings {
        let all = fit.solvers.iter().flat_map(|&solver| printed(solver));
        let mut matching = all.filter(|printed| printed.steps == steps);
        fit.first_illegal_move = matching.find_map(|printed| printed.first_illegal_move.clone());
    }
    findings
}

fn limits_of_a_mistake<'a>(
    kind: PuzzleKind,
    time: Option<Duration>,
    monitor: &Monitor<'a>,
) -> Monitor<'a> {
    let is_by_work = time.is_none() && kind == PuzzleKind::Vault;
    let expansions = if is_by_work { USUAL_VAULT_EXPANSIONS } else { u64::MAX };
    monitor.with_time_limit(time.unwrap_or(USUAL_TIME)).with_expansion_limit(expansions)
}

fn steps(given: &Puzzle, part: Part, monitor: &Monitor) -> Option<u64> {
    let puzzle = given.part(part).ok()?;
    puzzle.solve(&Method::default(), monitor).ok()?.answer.steps().map(u64::from)
}
