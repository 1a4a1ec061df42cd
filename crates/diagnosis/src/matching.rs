//! Compares a solver's answers with those of each faulty solver.
//!
//! Where both are right, nothing is learnt, since most mistakes are harmless on most puzzles. So a
//! faulty solver is scored only on the questions that it or the solver gets wrong. It has a *hit*
//! if both give the same wrong answer, and a *miss* if they differ.

use itertools::Itertools;
use serde::Serialize;

use crate::catalogue::case::Group;
use crate::evidence::{Evidence, Observation, Reply};
use crate::mistakes::FaultySolver;

/// Two different bugs often agree on one or two puzzles, by both being 2 too high.
const LEAST_HITS: usize = 3;
/// The share of hits, in percent, that makes an explanation; and that makes a partial fit.
const EXPLAINS: usize = 80;
const FITS_IN_PART: usize = 65;
const MOST_PARTIAL_FITS: usize = 2;

/// How well one mistake accounts for a solver's answers.
#[derive(Clone, Debug, Serialize)]
pub struct Fit {
    /// Which one.
    pub mistake: &'static str,
    /// Where it is made, if it leaves that open: `floor 4`.
    pub detail: Option<String>,
    /// The wrong answers that it was compared with.
    pub wrong_answers: usize,
    /// How many of those it gives too, to the number.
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
    pub is_wrong: bool,
    pub predictions: &'a [Option<u32>],
}

/// The hits and misses of one faulty solver.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub hits: usize,
    /// Misses where the solver is wrong.
    unexplained: usize,
    /// Misses where the solver is right.
    contradicted: usize,
}

impl Score {
    fn of(solver: usize, comparisons: &[Comparison]) -> Self {
        let mut score = Self::default();
        for comparison in comparisons {
            match (comparison.is_wrong, comparison.answer == comparison.predictions[solver]) {
                (true, true) => score.hits += 1,
                (true, false) => score.unexplained += 1,
                (false, false) => score.contradicted += 1,
                (false, true) => {}
            }
        }
        score
    }

    pub fn misses(self) -> usize {
        self.unexplained + self.contradicted
    }

    /// The share of hits in percent, or 0 if there are too few to go by.
    fn percent(self) -> usize {
        if self.hits < LEAST_HITS { 0 } else { 100 * self.hits / (self.hits + self.misses()) }
    }

    pub fn is_conclusive(self) -> bool {
        self.hits >= LEAST_HITS
    }
}

/// Those of the `observations` that the faulty solvers can be compared with.
fn comparisons<'a>(observations: impl Iterator<Item = &'a Observation>) -> Vec<Comparison<'a>> {
    let compare = |observation: &'a Observation| {
        let predictions = observation.question.predictions();
        let comparison = Comparison {
            answer: observation.reply.answer()?,
            is_wrong: observation.failure().is_some(),
            predictions,
        };
        (!predictions.is_empty() && !observation.is_below_its_size).then_some(comparison)
    };
    observations.filter_map(compare).collect()
}

/// The score of each of that many `solvers`, on all the `evidence`.
pub(crate) fn scores(evidence: &Evidence, solvers: usize) -> Vec<Score> {
    let comparisons = comparisons(evidence.all());
    (0..solvers).map(|solver| Score::of(solver, &comparisons)).collect()
}

/// How well each mistake fits the `comparisons`, in the order of the `solvers`.
pub(crate) fn fits(comparisons: &[Comparison], solvers: &[FaultySolver]) -> Vec<Fit> {
    let scores = (0..solvers.len()).map(|solver| Score::of(solver, comparisons)).collect_vec();
    let indices = (0..solvers.len()).collect_vec();
    let fit = |ways: &[usize]| {
        let best = ways
            .iter()
            .copied()
            .min_set_by_key(|&solver| (100 - scores[solver].percent(), scores[solver].misses()));
        let first = *best.first()?;
        let score = scores[first];
        let details = best.iter().filter_map(|&solver| solvers[solver].detail()).join(" or ");
        Some(Fit {
            mistake: solvers[first].mistake(),
            detail: Some(details).filter(|details| !details.is_empty()),
            wrong_answers: score.hits + score.unexplained,
            predicted: score.hits,
            contradicted: score.contradicted,
            check: solvers[first].check(),
            first_illegal_move: None,
            solvers: best,
            score,
        })
    };
    indices
        .chunk_by(|&a, &b| solvers[a].mistake() == solvers[b].mistake())
        .filter_map(fit)
        .collect()
}

/// The mistakes that account for all or nearly all wrong answers, or else those that do in part.
#[derive(Default)]
pub(crate) struct Causes {
    /// If there are several, these answers do not tell them apart.
    pub explanations: Vec<Fit>,
    pub partial_fits: Vec<Fit>,
    /// Whether they were compared with the official-looking puzzles alone.
    pub is_official_only: bool,
}

impl Causes {
    pub fn find(evidence: &Evidence, solvers: &[FaultySolver]) -> Self {
        let on_all = Self::on(&comparisons(evidence.all()), solvers);
        if !on_all.explanations.is_empty() {
            return on_all;
        }
        // A second weakness, on puzzles that no real input is like, must not hide the first. A
        // crash on all official puzzles has too many causes to be matched with finding no plan.
        let is_plain = |observation: &&Observation| {
            let group = observation.question.case().group;
            matches!(group, Group::Official | Group::FullSize)
                && !matches!(observation.reply, Reply::Crashed(_))
        };
        let on_official = Self::on(&comparisons(evidence.all().filter(is_plain)), solvers);
        if on_official.explanations.is_empty() {
            on_all
        } else {
            Self { is_official_only: true, ..on_official }
        }
    }

    fn on(comparisons: &[Comparison], solvers: &[FaultySolver]) -> Self {
        let mut ranked = fits(comparisons, solvers);
        ranked.sort_by_key(|fit| (100 - fit.score.percent(), fit.score.misses()));
        match ranked.first().map(|fit| fit.score) {
            Some(best) if best.percent() >= EXPLAINS => {
                ranked.retain(|fit| {
                    fit.score.percent() >= EXPLAINS && fit.score.misses() == best.misses()
                });
                Self { explanations: ranked, ..Self::default() }
            }
            _ => {
                ranked.retain(|fit| fit.score.percent() >= FITS_IN_PART);
                ranked.truncate(MOST_PARTIAL_FITS);
                Self { partial_fits: ranked, ..Self::default() }
            }
        }
    }
}
