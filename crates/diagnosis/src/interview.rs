//! A diagnosis by question and answer, for a solver that only its author can run.

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::evidence::{Evidence, Observation, Reply};
use crate::report::Report;
use crate::suspects::Suspects;

/// Each answer costs a person an edit and a run.
const MOST_QUESTIONS: usize = 10;

/// The questions so far, and their answers.
pub struct Interview<'a> {
    catalogue: &'a Catalogue,
    evidence: Evidence,
}

impl<'a> Interview<'a> {
    /// An interview on the puzzles of that `catalogue`.
    pub fn new(catalogue: &'a Catalogue) -> Self {
        Self { catalogue, evidence: Evidence::default() }
    }

    /// The question whose answer would tell most; `None` once more would not help.
    pub fn next_question(&self) -> Option<Question> {
        if self.evidence.all().filter(|observation| observation.is_answered()).count()
            >= MOST_QUESTIONS
        {
            return None;
        }
        let suspects = Suspects::given(&self.evidence, self.catalogue);
        let open =
            || self.catalogue.questions().filter(|question| !self.evidence.has_asked(question));
        // A start that is written into the code is easiest to change if it keeps its size.
        let official = || open().filter(|question| question.case().group.looks_official());
        let confirmation = || {
            let is_settled = suspects.score.is_conclusive();
            (!is_settled)
                .then(|| suspects.best_test(official()).or_else(|| suspects.best_test(open())))?
        };
        suspects.best_split(open()).or_else(confirmation)
    }

    /// Takes the solver's `reply` to a `question`.
    pub fn record(&mut self, question: Question, reply: Reply) {
        self.evidence.record(Observation { question, reply, is_below_its_size: false });
    }

    /// What the answers so far come to.
    pub fn report(&self) -> Report {
        Report::new(self.catalogue, &self.evidence, None)
    }
}
