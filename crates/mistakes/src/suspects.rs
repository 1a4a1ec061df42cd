//! Chooses what to ask next, so as to tell the remaining suspects apart and then to test them.
//!
//! The *suspects* are the faulty solvers that fit the answers so far best, and also the right
//! solver until an answer is wrong. Hits and misses are as in `matching`.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::evidence::{Evidence, Severity};
use crate::matching::{Score, comparisons, scores};

/// The solvers that the one under test may be.
pub struct Suspects<'a> {
    /// Indices into the catalogue's solvers.
    pub(crate) faulty: Vec<usize>,
    /// The severity of the worst failure so far.
    severity: Option<Severity>,
    /// The score of the first of the `faulty` ones.
    score: Score,
    /// The evidence, if the suspects fit only its typical questions. No others can then test them.
    typical_only: Option<&'a Evidence>,
}

impl<'a> Suspects<'a> {
    /// The suspects that fit the `evidence` best.
    pub fn given(evidence: &'a Evidence, catalogue: &Catalogue) -> Self {
        let all = scores(&comparisons(evidence.all()), &catalogue.solvers);
        let typical = scores(&comparisons(evidence.typical()), &catalogue.solvers);
        let typical_only = (fewest_misses(&typical) < fewest_misses(&all)).then_some(evidence);
        let scores = if typical_only.is_some() { typical } else { all };
        let severity = evidence.severity();
        let is_possible = |score: &Score| match severity {
            None => score.misses() == 0,
            Some(_) => score.predicted > 0,
        };
        let faulty =
            scores.iter().positions(is_possible).min_set_by_key(|&solver| scores[solver].misses());
        let score = faulty.first().map(|&solver| scores[solver]).unwrap_or_default();
        Self { faulty, severity, score, typical_only }
    }

    /// How many pairs of suspects cannot give the same answer to `question`.
    fn pairs_split_by(&self, question: &Question) -> usize {
        let from_the_right_one = if self.severity.is_none() { self.caught_by(question) } else { 0 };
        let pairs = self.faulty.iter().copied().array_combinations();
        from_the_right_one + pairs.filter(|&[a, b]| question.answers().splits(a, b)).count()
    }

    /// How many suspects are sure to get `question` wrong.
    fn caught_by(&self, question: &Question) -> usize {
        self.faulty.iter().filter(|&&solver| question.answers().catches(solver)).count()
    }

    /// Of the `open` questions, the one whose answer would tell most, and a small one if any helps.
    /// It is `None` if none helps, or the suspects have had that many `confirmations`.
    pub fn best_question(&self, open: &[Question], confirmations: usize) -> Option<Question> {
        let can_test =
            |question: &&Question| self.typical_only.is_none_or(|seen| seen.is_typical(question));
        let open = &open.iter().filter(can_test).collect_vec();
        self.best_split(open)
            .or_else(|| self.possible_split(open, confirmations))
            .or_else(|| self.confirmation(open, confirmations))
            .or_else(|| self.control(open))
            .or_else(|| self.official_failure(open))
    }

    /// A question that is sure to tell some suspects apart. Small puzzles and part 1 are preferred,
    /// since they are quick.
    fn best_split(&self, open: &[&Question]) -> Option<Question> {
        let splits = open.iter().map(|&question| (question, self.pairs_split_by(question)));
        let best = splits.filter(|&(_, pairs)| pairs > 0).min_by_key(|&(question, pairs)| {
            let is_large = !question.case().is_undersized();
            (is_large, u8::from(question.part()), Reverse(pairs), question.difficulty())
        });
        best.map(|(question, _)| question.clone())
    }

    /// A question that one suspect must get wrong and another may get right. With several orders of
    /// search, two suspects often differ in no other way.
    fn possible_split(&self, open: &[&Question], confirmations: usize) -> Option<Question> {
        if self.severity.is_none() || self.score.hits >= 4 * confirmations {
            return None;
        }
        easiest(open, |question| {
            let may_be_right =
                |&solver: &usize| question.predictions()[solver].contains(&question.expected());
            self.caught_by(question) > 0 && self.faulty.iter().any(may_be_right)
        })
    }

    /// A question on which a suspect gives a wrong number, and so can score a hit. If there is
    /// none, the questions that lose their plan take turns with equally hard ones that do not.
    fn confirmation(&self, open: &[&Question], confirmations: usize) -> Option<Question> {
        let Score { hits, lost_plans, contrasts, .. } = self.score;
        if self.severity.is_none() || self.faulty.is_empty() || hits.max(contrasts) >= confirmations
        {
            return None;
        }
        let gives_a_wrong_number = |question: &Question, solver| {
            question.answers().catches(solver) && !question.predictions()[solver].contains(&None)
        };
        let predicted =
            || open.iter().copied().filter(|question| !question.predictions().is_empty());
        // The easier a puzzle that loses its plan is, the more others can be contrasted with it.
        let lost = predicted().filter(|question| self.caught_by(question) > 0);
        let lost = lost.min_by_key(|question| (question.expected(), question.difficulty()));
        let is_contrast = |question: &&Question| {
            self.caught_by(question) == 0
                && self.score.is_as_hard_as_a_lost_plan(question.size(), question.expected())
        };
        let kept = predicted().filter(is_contrast).min_by_key(|question| question.difficulty());
        let turn = if lost_plans <= contrasts || kept.is_none() { lost } else { kept };
        easiest(open, |question| {
            self.faulty.iter().any(|&solver| gives_a_wrong_number(question, solver))
        })
        .or_else(|| turn.or(kept).cloned())
    }

    /// A question that every suspect gets right, if they have been tested only where they go wrong.
    /// Without one, a solver that is always 2 too high would fit any mistake that tends to cost 2.
    fn control(&self, open: &[&Question]) -> Option<Question> {
        if !self.score.would_be_named() || self.score.agreed > 0 {
            return None;
        }
        easiest(open, |question| {
            self.faulty.iter().all(|&solver| {
                let prediction = question.answers().prediction(solver);
                prediction.is_some_and(|answers| answers.iter().eq([&question.expected()]))
            })
        })
    }

    /// An official puzzle that a suspect gets wrong, if the solver has so far failed only on
    /// others.
    fn official_failure(&self, open: &[&Question]) -> Option<Question> {
        if self.severity != Some(Severity::Unofficial) {
            return None;
        }
        easiest(open, |question| self.caught_by(question) > 0 && question.case().is_official())
    }
}

fn easiest(questions: &[&Question], is_wanted: impl Fn(&Question) -> bool) -> Option<Question> {
    let wanted = questions.iter().copied().filter(|question| is_wanted(question));
    wanted.min_by_key(|question| question.difficulty()).cloned()
}

/// The fewest misses of any faulty solver that predicts a wrong answer.
fn fewest_misses(scores: &[Score]) -> usize {
    let predicting = scores.iter().filter(|score| score.predicted > 0);
    predicting.map(|score| score.misses()).min().unwrap_or(usize::MAX)
}
