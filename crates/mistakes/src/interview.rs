//! A diagnosis by question and answer, for a solver that only its author can run.

use itertools::Itertools;
use rtg_core::Part;

use crate::catalogue::Catalogue;
use crate::catalogue::case::Question;
use crate::evidence::{Evidence, Observation, Reply, Severity};
use crate::report::Report;
use crate::report::verdict::LEAST_RIGHT_TO_PASS;
use crate::suspects::Suspects;

/// An interview is kept short, since each answer costs a person an edit and a run.
const MOST_QUESTIONS: usize = 30;
/// A suspected mistake is tested until it has predicted this many wrong answers.
const CONFIRMATIONS: usize = 5;
/// How many official puzzles are asked for the first part that is judged, and for the second.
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
        let suspects = Suspects::given(&self.evidence, self.catalogue);
        suspects.best_question(&open, CONFIRMATIONS).or_else(|| {
            let mut parts = self.catalogue.parts.iter().zip(OFFICIAL_QUESTIONS);
            parts.find_map(|(&part, wanted)| self.official_question(&open, part, wanted))
        })
    }

    /// An `open` question on that `part` of an official puzzle, until as many as are `wanted` have
    /// been asked and the part can pass, or one has gone wrong.
    fn official_question(&self, open: &[Question], part: Part, wanted: usize) -> Option<Question> {
        let is_such =
            |question: &Question| question.part() == part && question.case().is_official();
        let asked = self.evidence.all().filter(|seen| is_such(&seen.question)).count();
        let can_pass = self.evidence.of_part(part).count() >= LEAST_RIGHT_TO_PASS;
        if (asked >= wanted && can_pass) || self.evidence.severity() == Some(Severity::Official) {
            return None;
        }
        open.iter().find(|question| is_such(question)).cloned()
    }

    /// Takes the solver's `reply` to a `question`.
    pub fn record(&mut self, question: Question, reply: Reply) {
        self.evidence.record(Observation { question, reply, time: None });
    }

    /// The report on the answers so far.
    pub fn report(&self) -> Report {
        Report::new(self.catalogue, &self.evidence, None, Vec::new())
    }
}
