//! A diagnosis by question and answer, for a solver that only its author can run.

use itertools::Itertools;
use rtg_core::Part;

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::evidence::{Evidence, Observation, Reply, Severity};
use crate::report::Report;
use crate::suspects::Suspects;

/// Each answer costs a person an edit and a run.
const MOST_QUESTIONS: usize = 25;
/// A suspected mistake is tested until it has predicted this many wrong answers.
const CONFIRMATIONS: usize = 5;
/// The official puzzles that are asked for the first part, and for a second, unless one goes wrong.
const OFFICIAL_QUESTIONS: [usize; 2] = [10, 3];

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
        if self.evidence.all().count() >= MOST_QUESTIONS {
            return None;
        }
        let is_open = |question: &Question| {
            !self.evidence.has_asked(question) && !self.evidence.is_too_slow_for(question, 2)
        };
        let open = self.catalogue.questions().filter(is_open).collect_vec();
        let is_official = |question: &Question| question.case().group.looks_official();
        let official_question = |(&part, wanted): (&Part, usize)| {
            let asked =
                self.evidence.of_part(part).filter(|earlier| is_official(&earlier.question));
            let is_wanted =
                asked.count() < wanted && self.evidence.severity() < Some(Severity::Official);
            open.iter()
                .find(|question| is_wanted && question.part() == part && is_official(question))
                .cloned()
        };
        let suspects = Suspects::given(&self.evidence, self.catalogue);
        suspects.best_question(&open, CONFIRMATIONS).or_else(|| {
            self.catalogue.parts.iter().zip(OFFICIAL_QUESTIONS).find_map(official_question)
        })
    }

    /// Takes the solver's `reply` to a `question`.
    pub fn record(&mut self, question: Question, reply: Reply) {
        self.evidence.record(Observation { question, reply, time: None });
    }

    /// What the answers so far come to.
    pub fn report(&self) -> Report {
        Report::new(self.catalogue, &self.evidence, None, Vec::new())
    }
}
