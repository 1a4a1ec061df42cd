//! Chooses the small puzzle that best tells apart the mistakes which all give one number.

use std::cmp::Reverse;

use rtg_core::{Part, PuzzleKind};
use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::matching::Fit;
use crate::suspects::Suspects;

/// Up to this many pairs, or cells a side, a puzzle is small enough to be shown.
const LARGEST_SHOWN: usize = 13;

/// A puzzle to run the solver on.
#[derive(Clone, Debug, Serialize)]
pub struct NextStep {
    /// The part to ask for.
    pub part: Part,
    /// The puzzle, in its part-1 form.
    pub text: String,
    /// The right answer.
    pub expected: Option<u32>,
    /// What the candidates give on it.
    pub outcomes: Vec<Outcome>,
}

/// One answer to a [`NextStep`], and what it would point to.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// `None` for no plan.
    pub steps: Option<u32>,
    /// The candidates that give it.
    pub mistakes: Vec<&'static str>,
}

/// The next step for the `candidates` in that `part`; `None` if no small puzzle tests them.
pub(super) fn next_step(kind: PuzzleKind, part: Part, candidates: &[Fit]) -> Option<NextStep> {
    let catalogue = Catalogue::new(kind, &[part], 1, Vec::new());
    let suspects = Suspects::these(candidates.iter().flat_map(|fit| fit.solvers.clone()).collect());
    let is_useful = |question: &Question| {
        question.case().size() <= LARGEST_SHOWN && suspects.caught_by(question) > 0
    };
    let question = catalogue.questions().filter(is_useful).min_by_key(|question| {
        (Reverse(suspects.pairs_split_by(question)), question.difficulty())
    })?;

    let mut answers = Vec::new();
    for &solver in &suspects.faulty {
        let mistake = catalogue.solvers[solver].mistake();
        answers.extend(question.predictions()[solver].iter().map(|&steps| (steps, mistake)));
    }
    answers.sort_by_key(|&(steps, _)| steps);
    answers.dedup();
    let outcome = |same: &[(Option<u32>, &'static str)]| Outcome {
        steps: same[0].0,
        mistakes: same.iter().map(|&(_, mistake)| mistake).collect(),
    };
    let outcomes = answers.chunk_by(|(a, _), (b, _)| a == b).map(outcome).collect();
    Some(NextStep {
        part,
        text: question.case().text.clone(),
        expected: question.expected(),
        outcomes,
    })
}
