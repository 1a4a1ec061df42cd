//! Compares a solver's answers with those of each faulty solver.
//!
//! Where both are right, nothing is learnt, since most mistakes are harmless on most puzzles. A
//! faulty solver has a *miss* where none of its orders of search gives the solver's answer. It has
//! a *hit* where all its orders go wrong, and one of them gives the solver's very number.
//!
//! Finding no plan fits most mistakes, so such a *lost plan* is no hit. A mistake is named for lost
//! plans alone only if it has no miss at all, and if it also foretells which of the equally hard
//! puzzles keep their plans, in so many cases that this is unlikely to be chance. Any search that
//! gives up early keeps the plans that are short or have few items, so those count for nothing.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use crate::evidence::Observation;
use crate::mistakes::{FaultySolver, Prediction};

/// A mistake needs this many hits to be named. Two different bugs often agree on one or two
/// puzzles, by both being 2 too high.
const LEAST_HITS: usize = 3;
/// Without hits, it needs this many lost plans, and as many right answers on puzzles as hard.
const LEAST_CONTRASTS: usize = 3;
/// The odds against guessing which of those puzzles lose their plans must be at least this.
const LEAST_ODDS: usize = 250;
/// A mistake is the likely cause if its hits make up this percentage of its hits and misses.
const EXPLAINS: usize = 80;

/// How well one mistake accounts for a solver's answers.
#[derive(Clone, Debug, Serialize)]
pub struct Fit {
    /// The mistake's name.
    pub mistake: &'static str,
    /// Where it is made, such as `floor 4`, if the name leaves that open.
    pub detail: Option<String>,
    /// The wrong answers that it was compared with.
    pub wrong_answers: usize,
    /// How many of those it gives exactly.
    pub predicted: usize,
    /// The right answers that a solver with this mistake would have got wrong.
    pub contradicted: usize,
    /// What to look for in the code.
    pub check: &'static str,
    /// The first illegal move of the plan that the mistake leads to, if that is known.
    pub first_illegal_move: Option<String>,
    /// The faulty solvers that fit this well, as indices into [`FaultySolver::all`].
    #[serde(skip)]
    pub(crate) solvers: Vec<usize>,
    #[serde(skip)]
    score: Score,
}

/// One answer of a solver, beside what each faulty solver gives for the same question.
pub(crate) struct Comparison<'a> {
    /// `None` stands for no plan.
    pub answer: Option<u32>,
    /// The right answer, if it is known.
    pub expected: Option<Option<u32>>,
    pub size: usize,
    pub predictions: &'a [Prediction],
}

/// How one faulty solver compares with a solver's answers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub hits: usize,
    /// The wrong answers that it can give too, whether they are hits or not.
    pub predicted: usize,
    /// The right answers that it can give too.
    pub agreed: usize,
    /// The misses where the solver is wrong.
    unexplained: usize,
    /// The misses where the solver is right.
    contradicted: usize,
    /// The puzzles with a plan for which neither finds one.
    pub lost_plans: usize,
    /// The least size of those puzzles, and the fewest steps of their plans.
    least_lost: Option<(usize, Option<u32>)>,
    /// How many lost plans can each be paired with a right answer on a puzzle that is as hard.
    pub contrasts: usize,
    /// The number of ways to choose the lost plans from among them and those right answers.
    odds: usize,
}

impl Score {
    fn of(solver: usize, comparisons: &[Comparison]) -> Self {
        let mut score = Self::default();
        let mut lost = Vec::new();
        let mut right = Vec::new();
        for Comparison { answer, expected, size, predictions } in comparisons {
            let prediction = &predictions[solver];
            match (*expected == Some(*answer), prediction.contains(answer)) {
                _ if prediction.is_empty() => {}
                (true, true) => right.push((*size, *answer)),
                (true, false) => score.contradicted += 1,
                (false, false) => score.unexplained += 1,
                (false, true) => {
                    score.predicted += 1;
                    match answer {
                        _ if expected.is_some_and(|right| prediction.contains(&right)) => {}
                        Some(_) => score.hits += 1,
                        None => lost.push((*size, expected.flatten())),
                    }
                }
            }
        }
        score.agreed = right.len();
        score.lost_plans = lost.len();
        score.least_lost = lost.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        right.retain(|&(size, steps)| score.is_as_hard_as_a_lost_plan(size, steps));
        score.contrasts = score.lost_plans.min(right.len());
        let puzzles = score.lost_plans + right.len();
        score.odds = (0..score.contrasts)
            .fold(1, |ways: usize, chosen| ways.saturating_mul(puzzles - chosen) / (chosen + 1));
        score
    }

    /// Whether a puzzle of that `size`, with a best plan of that many `steps`, is neither smaller nor
    /// shorter than all whose plans were lost.
    pub fn is_as_hard_as_a_lost_plan(self, size: usize, steps: Option<u32>) -> bool {
        self.least_lost.is_none_or(|(least, fewest)| size >= least && steps >= fewest)
    }

    pub fn misses(self) -> usize {
        self.unexplained + self.contradicted
    }

    /// Whether it fits well enough to be named.
    pub fn would_be_named(self) -> bool {
        self.percent() >= EXPLAINS
    }

    /// How well it fits in percent, or 0 if there is too little to go by.
    fn percent(self) -> usize {
        if self.hits >= LEAST_HITS {
            100 * self.hits / (self.hits + self.misses())
        } else if self.contrasts >= LEAST_CONTRASTS && self.odds >= LEAST_ODDS && self.misses() == 0
        {
            100
        } else {
            0
        }
    }

    /// A key for sorting, by which the best score comes first.
    fn rank(self) -> impl Ord {
        (Reverse(self.percent()), self.misses(), Reverse(self.predicted))
    }
}

/// Those of the `observations` that the faulty solvers can be compared with.
pub(crate) fn comparisons<'a>(
    observations: impl Iterator<Item = &'a Observation>,
) -> Vec<Comparison<'a>> {
    let compare = |Observation { question, reply, .. }: &'a Observation| {
        let predictions = Some(question.predictions()).filter(|known| !known.is_empty())?;
        Some(Comparison {
            answer: reply.answer()?,
            expected: Some(question.expected()),
            size: question.size(),
            predictions,
        })
    };
    observations.filter_map(compare).collect()
}

/// The score of each of the `solvers`.
pub(crate) fn scores(comparisons: &[Comparison], solvers: &[FaultySolver]) -> Vec<Score> {
    (0..solvers.len()).map(|solver| Score::of(solver, comparisons)).collect()
}

/// How well each mistake fits the `comparisons`, in the order of the `solvers`.
pub(crate) fn fits(comparisons: &[Comparison], solvers: &[FaultySolver]) -> Vec<Fit> {
    let scores = scores(comparisons, solvers);
    let by_mistake = (0..solvers.len()).chunk_by(|&solver| solvers[solver].mistake());
    let mut fits = Vec::new();
    for (mistake, ways) in &by_mistake {
        let best = ways.min_set_by_key(|&solver| scores[solver].rank());
        let score = scores[best[0]];
        let details = best.iter().filter_map(|&solver| solvers[solver].detail()).join(" or ");
        fits.push(Fit {
            mistake,
            detail: Some(details).filter(|details| !details.is_empty()),
            wrong_answers: score.predicted + score.unexplained,
            predicted: score.predicted,
            contradicted: score.contradicted,
            check: solvers[best[0]].check(),
            first_illegal_move: None,
            solvers: best,
            score,
        });
    }
    fits
}

/// The mistakes that account for all or nearly all wrong answers among the `observations`. If there
/// are several, these answers do not tell them apart.
pub(crate) fn causes<'a>(
    observations: impl Iterator<Item = &'a Observation>,
    solvers: &[FaultySolver],
) -> Vec<Fit> {
    let mut named = fits(&comparisons(observations), solvers);
    named.retain(|fit| fit.score.would_be_named());
    named.sort_by_key(|fit| fit.score.rank());
    let fewest_misses = named.first().map(|best| best.score.misses());
    named.retain(|fit| Some(fit.score.misses()) <= fewest_misses);
    named
}
