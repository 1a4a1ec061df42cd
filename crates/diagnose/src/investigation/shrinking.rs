//! Shrinks a puzzle on which a solver fails, for as long as it fails in the same way.

use std::collections::HashSet;
use std::sync::Arc;

use rtg_core::Monitor;
use rtg_mistakes::{Case, Group, Observation, Question};

use crate::solver::Solver;

const MOST_RUNS: usize = 250;
/// Shrinking ends after this many runs without an answer, since each may cost a whole time limit.
const MOST_UNFINISHED_RUNS: usize = 2;
/// What our own solver may spend on one version, which matters only for a user's own puzzle.
const MOST_EXPANSIONS: u64 = 100_000;

/// The smallest version of a `failure` that was found.
pub fn shrink(solver: &impl Solver, mut failure: Observation) -> Observation {
    let kind = failure.failure();
    let part = failure.question.part();
    let group = match failure.question.case().group {
        Group::Own => Group::Official,
        group => group,
    };
    let monitor = Monitor::unlimited().with_expansion_limit(MOST_EXPANSIONS);
    let mut tried = HashSet::new();
    let mut runs = 0;
    let mut unfinished = 0;
    // After a success it goes on from the same place in the new list, since the versions before
    // that have just been tried on a puzzle that was nearly the same.
    let mut place = 0;
    'shrinking: loop {
        let case = Arc::clone(failure.question.case());
        let mut versions =
            rtg_random::smaller(&case.puzzle).into_iter().enumerate().collect::<Vec<_>>();
        let start = place.min(versions.len());
        versions.rotate_left(start);
        for (index, puzzle) in versions {
            if runs == MOST_RUNS || unfinished == MOST_UNFINISHED_RUNS || solver.time_left() == 0.0
            {
                break;
            }
            let version = Case::solve(group, puzzle, &monitor);
            if !has_the_same_plans(&version, &case) || !tried.insert(version.text.clone()) {
                continue;
            }
            runs += 1;
            let Some(observation) =
                solver.ask(Question::new(&Arc::new(version), part).as_slice()).pop()
            else {
                continue;
            };
            unfinished += usize::from(observation.reply.answer().is_none());
            if observation.failure() == kind {
                failure = observation;
                place = index;
                continue 'shrinking;
            }
        }
        return failure;
    }
}

/// Whether each part that can be judged in `case` can be judged in `version` too, and has a plan in
/// both or in neither.
fn has_the_same_plans(version: &Case, case: &Case) -> bool {
    let has_plan = |case: &Case, part| Some(case.part(part)?.expected.is_some());
    case.parts.iter().all(|answers| has_plan(version, answers.part) == has_plan(case, answers.part))
}
