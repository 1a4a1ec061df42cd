//! Chooses what to ask next, so as to tell the remaining suspects apart.
//!
//! The *suspects* are the faulty solvers that fit the answers so far best, and the right solver
//! until an answer is wrong.

#![allow(missing_docs)]

use std::cmp::Reverse;

use itertools::Itertools;
use rtg_core::Part;

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::evidence::Evidence;
use crate::matching::{Score, scores};

pub struct Suspects {
    /// Indices into the catalogue's solvers.
    pub faulty: Vec<usize>,
    /// Whether no answer has been wrong.
    may_be_right: bool,
    /// The score of each of the `faulty` ones, as far as hits and misses go.
    pub(crate) score: Score,
}

impl Suspects {
    pub fn given(evidence: &Evidence, catalogue: &Catalogue) -> Self {
        let scores = scores(evidence, catalogue.solvers.len());
        let may_be_right = evidence.severity().is_none();
        let is_possible = |&solver: &usize| {
            if may_be_right { scores[solver].misses() == 0 } else { scores[solver].hits > 0 }
        };
        let rank = |&solver: &usize| (scores[solver].misses(), Reverse(scores[solver].hits));
        let faulty = (0..scores.len()).filter(is_possible).min_set_by_key(rank);
        let score = faulty.first().map(|&solver| scores[solver]).unwrap_or_default();
        Self { faulty, may_be_right, score }
    }

    /// Those `faulty` solvers, and the right one.
    pub fn these(faulty: Vec<usize>) -> Self {
        Self { faulty, may_be_right: true, score: Score::default() }
    }

    /// The wrong answers that the suspects give too.
    pub fn hits(&self) -> usize {
        self.score.hits
    }

    /// How many pairs of suspects give different answers to `question`.
    pub fn pairs_split_by(&self, question: &Question) -> usize {
        let faulty =
            self.faulty.iter().filter_map(|&solver| question.predictions().get(solver).copied());
        let answers = faulty.chain(self.may_be_right.then(|| question.expected())).collect_vec();
        answers.iter().array_combinations().filter(|[a, b]| a != b).count()
    }

    /// How many suspects get `question` wrong.
    pub fn caught_by(&self, question: &Question) -> usize {
        let answers = self.faulty.iter().filter_map(|&solver| question.predictions().get(solver));
        answers.filter(|&&answer| answer != question.expected()).count()
    }

    /// Of the `questions`, the one that splits the suspects best. Part 1 of an official puzzle goes
    /// first if it splits any, since every solver can do that, and soonest.
    pub fn best_split(&self, questions: impl Iterator<Item = Question>) -> Option<Question> {
        let rank = |question: &Question| {
            let is_official = question.case().group.looks_official();
            Reverse((is_official, question.part() == Part::One, self.pairs_split_by(question)))
        };
        questions.filter(|question| self.pairs_split_by(question) > 0).min_by_key(rank)
    }

    /// Of the `questions`, the smallest that the suspects get wrong. It can confirm them.
    pub fn best_test(&self, questions: impl Iterator<Item = Question>) -> Option<Question> {
        questions.filter(|question| self.caught_by(question) > 0).min_by_key(Question::difficulty)
    }
}
